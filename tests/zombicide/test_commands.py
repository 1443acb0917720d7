"""The second game behind the shared commands."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import balance
from balance.zombicide.simulator import kernel, simulate
from tests.zombicide.position import checked_kernel

QUIET = {"quiet": True, "workers": 1}
_DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture(autouse=True)
def _one_build(monkeypatch):
    """The other tests need the kernel with bounds checks, so these make do with it too."""
    checked = checked_kernel()
    for module in (kernel, simulate):
        monkeypatch.setattr(module, "kernel", lambda: checked)


def _plan(study=None, **options):
    return balance.sweep(study, dry_run=True, **{"game": "zombicide"} | options)


def test_the_page_gives_each_threats_effects_under_both_bots(tmp_path):
    run = balance.sweep(game="zombicide", threats="none,ratz", games=300, out=tmp_path, **QUIET)
    wins = run.results.set_index(["threats", "bot"])["win_rate"]
    page = (tmp_path / "report.html").read_text("utf-8")
    amount = r"([-+\u2212][\d.]+)(?: points)? \(\S+ to \S+\)"
    effects = re.findall(
        f"no threats to Ratz changes the win rate by {amount}, the mean rounds by {amount} "
        f"and the mean deaths by {amount}",
        page.partition("Findings in detail")[2],
    )
    told = sorted(float(effect[0].replace("\u2212", "-")) for effect in effects)
    true = sorted(100 * (wins["ratz", b] - wins["no-threats", b]) for b in ("expert", "novice"))
    assert told == pytest.approx(true, abs=0.06)
    assert "not calibrated against people" in page and "Mansion" not in page


def test_compare_pairs_the_games_and_a_run_can_be_extended(tmp_path):
    options = {"game": "zombicide", "threats": "none", "no_report": True, **QUIET}
    balance.compare(games=100, out=tmp_path / "compared", **options)
    assert len((tmp_path / "compared" / "differences.csv").read_text().splitlines()) == 2
    balance.sweep(games=20, out=tmp_path / "run", **options)
    extended = balance.sweep(resume=tmp_path / "run", games=100, no_report=True, **QUIET)
    compared = balance.open_run(tmp_path / "compared")
    assert list(extended.results["mean_deaths"]) == list(compared.results["mean_deaths"])


def test_the_manuals_quest_plays_and_replays_without_its_file(tmp_path):
    manual = (_DOCS / "how-to/zombicide.md").read_text("utf-8")
    path = tmp_path / "chapel.toml"
    path.write_text(re.search(r"```toml\n(name = .*?)```", manual, re.DOTALL)[1])
    options = {"quest": path, "threats": "none", "bot": "expert", "survivors": 4, "games": 20}
    run = balance.sweep(game="zombicide", out=tmp_path / "run", no_report=True, **options, **QUIET)
    path.unlink()
    assert list(run.results["quest"]) == ["chapel"] and run.results["win_rate"][0] > 0
    assert any(
        line.startswith("The Chapel.") for line in balance.replay(tmp_path / "run", number=3)
    )


def test_axes_combine_and_a_study_file_can_name_the_game():
    plan = _plan(threats="ratz+dragon,dragon+ratz", survivors="2,6", ruling="vulnerability=all")
    assert len(plan.grid.cells) == 2 * 3 * 2
    assert {cell.axes["threats"] for cell in plan.grid.cells} == {"dragon+ratz"}
    assert len(_plan(_DOCS.parent / "sims" / "zombicide.toml", game=None).grid.cells) == 30


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"mansion": "all"}, "--mansion: that is an option of resident-evil, and the game is zomb"),
        ({"game": None, "quest": "all"}, "Remove it, or give --game zombicide"),
        ({"game": "zombiecide"}, "--game: unknown game 'zombiecide'. Did you mean zombicide"),
        ({"threats": "rats"}, "--threats: unknown threat 'rats'. Did you mean ratz"),
        ({"threats": "none+ratz"}, "joins none to a threat"),
        ({"survivors": 7}, "Choose from 1, 2, 3, 4, 5, 6"),
        ({"bot": "tuned"}, "Choose from novice, expert"),
        ({"ruling": "night=on"}, "--ruling: unknown ruling 'night'"),
        ({"quest": "missing.toml"}, "missing.toml: cannot read this quest file"),
    ],
)
def test_bad_input_gets_one_clear_message(options, message):
    with pytest.raises(balance.InputError, match=re.escape(message)):
        _plan(**options)


def test_a_command_for_resident_evil_alone_says_so():
    with pytest.raises(balance.InputError, match="balance cards plays only resident-evil"):
        balance.cards(game="zombicide", dry_run=True)


def test_every_ruling_is_listed_and_documented():
    listed = balance.list_entries("rulings", game="zombicide")["id"]
    page = (_DOCS / "reference/zombicide.md").read_text("utf-8")
    assert len(listed) > 3 and all(f"| `{name}` |" in page for name in listed)
    for kind, rows in {"quests": 3, "threats": 3, "survivors": 6, "zombies": 8, "bots": 2}.items():
        assert len(balance.list_entries(kind, game="zombicide")) == rows


@pytest.mark.parametrize(
    ("game", "other"), [("zombicide", "resident_evil"), ("resident-evil", "zombicide")]
)
def test_neither_game_imports_the_other(game, other):
    script = f"""
import sys, balance, balance.cli.commands, balance.cli.output
plan = balance.sweep(game={game!r}, dry_run=True)
plan.game.simulator(plan.grid.cells[0].setup).annotations(), plan.game.engine_digest()
print(*sys.modules)
"""
    modules = subprocess.check_output([sys.executable, "-c", script], text=True, cwd=_DOCS.parent)
    assert f"balance.{game.replace('-', '_')}.engine" in modules
    assert f"balance.{other}.content" not in modules
