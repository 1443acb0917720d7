"""evolve, ladder and the bots that a sweep can name, as users call them."""

import pandas as pd
import pytest
from typer.testing import CliRunner

import balance
from balance.cli.commands import app
from balance.report.sections import captions_of

CELL = {"scenario": "neophyte", "difficulty": "normal", "inventory": "standard"}


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch, own_strategy_cache):
    monkeypatch.chdir(tmp_path)


def sweep(**options):
    return balance.sweep(**CELL | {"games": 200, "no_report": True, "quiet": True} | options)


def evolve(**options):
    return balance.evolve(**{"budget": 400, "games": 200, "quiet": True} | options)


def write(path, text):
    with open(path, "w", encoding="utf-8") as file:
        file.write(text)


def test_evolve_writes_the_same_file_for_the_same_seed():
    texts = [
        evolve(out=f"{n}.toml", seed=seed, workers=workers).path.read_text("utf-8")
        for n, (seed, workers) in enumerate([(1, 1), (1, 2), (2, 2)])
    ]
    assert texts[0] == texts[1] != texts[2]
    assert texts[0].startswith("# Buy the first card")


@pytest.mark.parametrize(
    ("options", "sweep_only", "column"),
    [
        ({"goal": "compete"}, {"opponent": "expert"}, "player_1_share"),
        ({"goal": "compete", "opponent": "novice", "players": 3}, {}, "player_1_share"),
        ({"goal": "clear"}, {}, "win_rate"),
        (
            {"mode": "mercenary", "teams": "2v2", "scenario": "weapon-club", "inventory": "custom"},
            {"opponent": "expert"},
            "team_1_share",
        ),
    ],
)
def test_the_file_plays_as_evolve_scored_it(options, sweep_only, column):
    found = evolve(out="mine.toml", **options)
    (row,) = sweep(bot="mine.toml", **options, **sweep_only).results.to_dict("records")
    assert row[column] == found.results["value"][0]
    assert row["trained_on"].startswith("search of 400 games")


@pytest.mark.parametrize("options", [{"mode": "versus"}, {"mode": "outbreak"}, {"players": 1}])
def test_evolve_searches_other_set_ups(options):
    assert "The search never saw those games" in evolve(**options).summary.replace("\n", " ")


def test_evolve_reads_its_own_options_from_a_study():
    write("study.toml", 'start = "scratch"\nout = "found.toml"')
    assert balance.evolve("study.toml", budget=200, games=20, quiet=True).path.name == "found.toml"


def test_evolve_starts_where_it_is_told():
    first = evolve(out="first.toml", goal="clear")
    starts = {"scratch": "scratch", "file": "first.toml"}
    values = {
        n: evolve(start=s, out=f"{n}.toml", goal="clear").results["value"][0]
        for n, s in starts.items()
    }
    assert values["scratch"] < 0.1 < 0.3 < min(values["file"], first.results["value"][0])


def test_evolve_names_the_cards_of_its_start_that_are_not_on_sale(capsys):
    write("poor.toml", 'buy = ["Longbow", "Reliable Blade"]')
    evolve(start="poor.toml")
    assert "neophyte doesn't sell Longbow, which poor.toml wants" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("call", "options", "message"),
    [
        (evolve, {"difficulty": "easy,hard"}, "difficulty: balance evolve plays one set-up"),
        (evolve, {"mode": "speed"}, "no market"),
        (evolve, {"out": "taken.toml"}, "--out: taken.toml already exists"),
        (evolve, {"out": "folder"}, "ends in .toml"),
        (evolve, {"budget": 3}, "--budget: 3 won't do"),
        (evolve, {"start": "novice"}, "--start: 'novice' won't do"),
        (balance.evolve, {"bot": "novice"}, "takes no bot"),
        (sweep, {"bot": "absent.toml"}, "--bot: absent.toml: cannot read this strategy file"),
        (sweep, {"bot": "taken.toml", "scenario": "first-timer"}, "sells none of its cards"),
        (sweep, {"budget": 500, "bot": "novice"}, "none of these bots searches"),
        (balance.sweep, {"budget": 500, "mode": "speed"}, "no bot searches in the Speed"),
        (sweep, {"opponent": "novice", "players": 1}, "a lone player has no opponent"),
        (sweep, {"opponent": "novice", "seat": [{"bot": "expert"}]}, "already fix the bots"),
        (balance.ladder, {"bot": "expert"}, "give two or more"),
        (balance.ladder, {"players": 1}, "a ladder needs rivals"),
        (balance.ladder, {"mode": "mercenary", "teams": "1v3"}, "--teams: a ladder needs rivals"),
        (balance.ladder, {"mode": "speed", "reaction": 900}, "--reaction: in a ladder"),
        (balance.ladder, {"character": "Hunk"}, "--character: in a ladder"),
        (evolve, {"start": "taken.toml", "scenario": "first-timer"}, "none of the cards"),
        (balance.ladder, {"goal": "clear"}, "--goal: in a ladder"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_lost(call, options, message, tmp_path):
    write("taken.toml", 'buy = ["Hunting Bow"]')
    with pytest.raises(balance.InputError) as refusal:
        call(**options)
    assert message in str(refusal.value)
    assert [path.name for path in tmp_path.iterdir()] == ["taken.toml"]
    assert (tmp_path / "taken.toml").read_text() == 'buy = ["Hunting Bow"]'


def test_a_run_keeps_its_strategies_when_their_file_is_gone(tmp_path):
    write("mine.toml", 'trained_on = "=1+1"\nbuy = ["Hunting Bow", "Longbow", "Ammo x30"]')
    run = sweep(bot="mine.toml", games=20)
    assert any("doesn't sell Longbow" in note for note in run.record.header.notes)
    assert set(run.tables["purchases"]["name"]) == {"Hunting Bow", "Ammo x30"}
    assert pd.read_csv(run.folder / "results.csv")["trained_on"][0] == "'=1+1"
    told = balance.replay(run.folder, number=3)
    (tmp_path / "mine.toml").unlink()
    assert balance.replay(run.folder, number=3) == told


@pytest.mark.parametrize(
    ("options", "games"),
    [
        ({}, 0),
        ({"bot": "novice", "players": 3}, 0),
        ({"budget": 900}, 900),
        ({"players": 3}, 50_000),
        ({"players": 3, "bot": "casual,skilled,expert", "opponent": "same,novice"}, 50_000),
        ({"players": "2,3"}, 50_000),
        ({"players": 3, "difficulty": "easy,normal,hard", "inventory": "standard,custom"}, 60_000),
        ({"bot": "tuned", "goal": "clear,compete"}, 300_000),
        ({"bot": "tuned", "opponent": "expert", "players": 3, "budget": 900}, 50_900),
    ],
)
def test_a_dry_run_counts_the_searches(options, games, usual_budgets):
    plan = sweep(dry_run=True, **options)
    assert plan.search_games == games
    assert min(plan.seconds) * plan.backend.workers > games / 10_000


def test_tuned_searches_each_cell_and_says_so(own_strategy_cache):
    run = sweep(bot="tuned,expert", difficulty="easy,hard", budget=400, games=20)
    origins = run.results.set_index(["bot", "difficulty"])["trained_on"]
    assert "a search of 400 games" in origins["tuned", "hard"]
    assert origins["expert", "hard"] == "the shipped model"
    assert len(list(own_strategy_cache.iterdir())) == 2


def test_the_cells_of_a_sweep_adapt_together_and_only_once(capsys):
    options = {"players": "2,3", "budget": 200, "games": 20, "quiet": False}
    run = sweep(**options)
    assert capsys.readouterr().err.count("Adapting the bots, in 400 games.") == 1
    assert run.results["trained_on"].str.contains("400 games over 2 set-ups").all()
    sweep(seed=2, **options)
    assert "Adapting" not in capsys.readouterr().err


def test_skill_is_a_dial():
    run = sweep(bot="novice,casual,skilled,expert", players=3, games=1_000)
    assert run.results["win_rate"].diff()[1:].min() > 0.15


@pytest.mark.parametrize(
    ("teams", "bots"),
    [("2v2", "expert novice expert novice"), ("1v3", "expert novice novice novice")],
)
def test_the_opponent_takes_every_seat_of_the_other_side(teams, bots):
    plan = balance.sweep(mode="mercenary", teams=teams, opponent="novice", dry_run=True)
    assert [player.bot for player in plan.grid.cells[0].setup.players] == bots.split()


def test_the_ladder_ranks_the_built_in_bots():
    ladder = balance.ladder(games=200, no_report=True, quiet=True)
    assert ladder.ranking == ["expert", "novice", "random"]
    assert list(ladder.results["verdict"]) == ["stronger"] * 3


def test_a_ladder_names_every_bot_and_says_which_are_untrained():
    run = balance.ladder(games=20, no_report=True, quiet=True).run
    assert "bots novice, expert; opponents random, novice" in captions_of(run)[0].lower()
    origins = run.results.set_index(["bot", "opponent"])["trained_on"]
    assert origins["novice", "random"] == "none"
    assert origins["expert", "novice"].endswith(" vs untrained")


def test_with_uneven_sides_the_ladder_plays_both_ways():
    rows = balance.ladder(bot="random,expert", players=3, games=90, no_report=True).results
    assert list(zip(rows["bot"], rows["opponent"], rows["verdict"], strict=True)) == [
        ("random", "expert", "weaker"),
        ("expert", "random", "stronger"),
    ]
    assert rows["fair_share"].tolist() == pytest.approx([1 / 3] * 2, abs=0.01)


def test_the_commands_print_their_findings():
    def printed(line):
        result = CliRunner().invoke(app, line.split(), catch_exceptions=False)
        return result.stdout

    assert "Buy the first card" in printed("evolve --budget 200 --games 50 --out a.toml")
    assert "The strongest bot is a.toml, then random." in printed(
        "ladder --bot random --bot a.toml --games 50 --no-report"
    )
