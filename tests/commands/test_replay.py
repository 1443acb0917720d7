"""Picking a game by what happened, its summary and explanations, and the table of single games."""

import io
import re
import statistics

import pandas as pd
import pytest
from typer.testing import CliRunner

import balance
from balance import InputError
from balance.cli.commands import app

GAMES = 600


def sweep(folder, **options):
    return balance.sweep(**{"games": GAMES, "no_report": True, "quiet": True} | options, out=folder)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    axes = {"scenario": "neophyte", "difficulty": "easy,professional", "inventory": "standard"}
    return sweep(tmp_path_factory.mktemp("run"), **axes)


@pytest.fixture(scope="module")
def games(run):
    return balance.single_games(run).set_index(["cell", "number"])


def picked(run, **options):
    title = re.match(r"Game (\d+) of cell (\d+)", balance.replay(run, **options)[0])
    return int(title[2]), int(title[1])


def test_the_single_games_add_up_to_the_results(run, games):
    for row in run.results.to_dict("records"):
        own = games.loc[row["cell"]]
        assert len(own) == GAMES and set(own["difficulty"]) == {row["difficulty"]}
        assert own["rounds"].mean() == pytest.approx(row["mean_rounds"])
        assert own["win_1"].mean() == pytest.approx(row["win_rate"])
        falls = (own["falls_1"] + own["falls_2"]).mean() / 2
        assert falls == pytest.approx(row["falls_per_player"])
    assert list(games.loc[0, "seat_1"][:3]) == ["P1", "P2", "P1"]


def test_a_final_deck_is_the_first_with_what_was_gained_and_lost(tmp_path):
    run = sweep(
        tmp_path, games=1, mode="versus", scenario="neophyte", inventory="standard", bot="novice"
    )
    (row,), story = balance.single_games(run).to_dict("records"), "\n".join(balance.replay(run))
    # The novice never trashes by choice, and nobody starts with this card.
    decks = row["deck_1"], row["deck_2"]
    assert sum(deck.get("Ammo x20", 0) for deck in decks) > 0
    for name in {name for deck in decks for name in deck if not re.search("Ammo|Blade|Side", name)}:
        assert sum(deck.get(name, 0) for deck in decks) == story.count(f"buys {name} for")


def test_a_game_is_picked_by_what_happened(run, games):
    wins, losses = games[games["ending"] == "win"], games[games["ending"] != "win"]
    assert picked(run, ending="win", pick="fastest") == wins["rounds"].idxmin()
    assert picked(run, pick="slowest") == games["rounds"].idxmax()
    assert picked(run, ending="late") == games[games["ending"] == "late"].index[0]
    typical = games.loc[picked(run, cell=1, ending="loss", pick="typical")]
    assert typical["ending"] != "win"
    assert typical["rounds"] == statistics.median_low(losses.loc[1, "rounds"])


def test_where_players_compete_a_loss_is_player_ones(tmp_path):
    run = sweep(tmp_path, games=40, mode="mercenary", scenario="neophyte")
    games = balance.single_games(run).set_index(["cell", "number"])
    assert picked(run, ending="loss") == games[games["win_1"] == 0].index[0]
    assert picked(run, ending="win") == games[games["win_1"] > 0].index[0]


def test_a_replay_leads_with_its_summary_and_turning_points(run, games):
    fell = games[(games["ending"] == "win") & (games["falls_1"] == 1) & (games["falls_2"] == 0)]
    (cell, number), row = next(fell.iterrows())
    lines = balance.replay(run, cell=cell, number=number)
    assert lines[1].startswith(f"The boss fell in round {row['rounds']}")
    assert any(
        f"{row['character_1']} (player 1, expert): decorations {row['score_1']}, falls 1" in x
        for x in lines[2:4]
    )
    points = "\n".join(lines[lines.index("Turning points:") :]).partition("\n\n")[0]
    assert len(re.findall(rf"Round \d+: {row['seat_1']} falls to", points)) == 1
    assert re.search(rf"Round {row['rounds']}: P\d defeats Red Executioner\.$", points)


def test_a_lost_game_names_no_winner_and_its_turning_points_are_in_order(run, games):
    lost = games[games["ending"] == "last_standing"].index[:10]
    stories = ["\n".join(balance.replay(run, cell=cell, number=number)) for cell, number in lost]
    assert all("The game is lost." in story and "wins" not in story for story in stories)
    cause = r"Round (\d+): (P\d) meets Red Executioner.*\n  Round \1: \2 falls to Red Executioner"
    assert any(re.search(cause, story) for story in stories)


def test_explaining_tells_the_same_game_with_a_reason_for_each_purchase(run):
    plain, explained = balance.replay(run, number=5), balance.replay(run, number=5, explain=True)
    purchases = [found[1] for x in plain if (found := re.match(r"  buys (.*) for", x))]
    reasons = [found[1] for x in explained if (found := re.match(r"    > P\d: buy (.*?)\. It", x))]
    assert purchases == reasons and purchases
    assert explained[-4:] == plain[-4:]
    assert any(re.match(r" +Worth: buy .* \+\d+, ", line) for line in explained)


def test_one_round_can_be_told_alone(run):
    lines = balance.replay(run, round=3, explain=True)
    assert {line.split(",")[0] for line in lines if line.startswith("Round")} == {"Round 3"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"ending": "wip"}, "--ending: .*wipe"),
        ({"ending": "wipe", "cell": 0}, "no game of cell 0 .* Give .*win"),
        ({"ending": "win", "number": 3}, "Remove one"),
        ({"pick": "best"}, "--pick: .*fastest"),
        ({"round": 199}, "--round: .* 1 to"),
    ],
)
def test_replay_refuses(run, options, message):
    with pytest.raises(InputError, match=message):
        balance.replay(run, **options)


def test_the_command_prints_single_games_with_decks_as_text(run, games):
    printed = CliRunner().invoke(app, ["games", str(run.folder), "--cell", "1", "--games", "3"])
    table = pd.read_csv(io.StringIO(printed.stdout))
    assert list(table["rounds"]) == list(games.loc[1, "rounds"][:3])
    cards = sum(int(part.split()[0]) for part in table["deck_1"][0].split(" + "))
    assert cards == sum(games.loc[(1, 0), "deck_1"].values())


def test_the_other_games_have_single_games_and_picks_too(tmp_path):
    quest = sweep(tmp_path / "quest", games=60, game="zombicide", bot="novice", threats="none")
    games = balance.single_games(quest, cell=0)
    assert (games["ending"] == "win").mean() == pytest.approx(quest.results["win_rate"][0])
    lost = games[games["ending"] != "win"].iloc[0]
    lines = balance.replay(quest, cell=0, ending="loss")
    assert (
        lines[0].startswith(f"Game {lost['number']} of") and f"round {lost['rounds']}." in lines[1]
    )
    assert sum("dies in" in line for line in lines) == 2 * lost["deaths"]
    with pytest.raises(InputError, match="--explain: only"):
        balance.replay(quest, explain=True)
    speed = sweep(tmp_path / "speed", games=20, mode="speed")
    seconds = balance.single_games(speed)["rounds"]
    assert picked(speed, pick="fastest") == (0, seconds.idxmin())
    assert picked(speed, ending="loss") != picked(speed, ending="win")
