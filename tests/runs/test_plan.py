import pytest

from balance.inputs.errors import InputError
from tests.coin_game import CoinGame, plan_coins

STUDY = '# Coup de Grâce\nplace = "café"\ngames = 7\nno-report = true\n'


@pytest.fixture
def plan_of(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def plan(content, **flags):
        path = tmp_path / "study.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return plan_coins(CoinGame(), {"study": path} | flags)

    return plan


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_study_files_as_editors_save_them(plan_of, encoding, newline):
    plan = plan_of(STUDY.replace("\n", newline).encode(encoding))
    assert (plan.grid.cells[0].axes["place"], plan.games, plan.options.no_report) == (
        "café",
        7,
        True,
    )


def test_flags_override_the_file_and_are_recorded(plan_of):
    plan = plan_of(STUDY, games="9", odds=[10, 20], seed=None)
    assert (plan.games, plan.total_games) == (9, 18)
    assert plan.options.command_line.endswith("study.toml --games 9 --odds 10 --odds 20")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("games = 1\nplace = home", r"study.toml: not valid TOML.*line 2.*'place = home'"),
        ("place = \u201chome\u201d", "straight quotes"),
        ("gmes = 1", "study.toml: unknown key 'gmes'. Did you mean games"),
        ("games = 0", "study.toml, key games: 0 won't do"),
        ('no_report = "no"', "key no_report: .*true or false"),
        ("no_report = true\nno-report = false", "twice"),
        ('out = "reports\\new"', "key out: .* with /"),
        ("dry_run = true", "--dry-run"),
        ("", "sets no option"),
        (b"PK\x03\x04\x00\x00", "not a study file"),
    ],
)
def test_a_broken_study_names_the_file_the_key_and_the_fix(plan_of, content, message):
    with pytest.raises(InputError, match=message):
        plan_of(content)


def test_a_folder_with_files_is_refused_and_an_empty_one_is_not(plan_of, tmp_path):
    (tmp_path / "empty").mkdir()
    assert plan_of(STUDY, out="empty").options.out.name == "empty"
    with pytest.raises(InputError, match=r"--out: .* already holds files"):
        plan_of(STUDY, out=tmp_path)


def test_planning_writes_nothing(plan_of, tmp_path):
    plan_of(STUDY, out="a/b/c")
    assert [path.name for path in tmp_path.iterdir()] == ["study.toml"]
