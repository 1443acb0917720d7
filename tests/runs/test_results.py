import math
from pathlib import Path

import pandas as pd
import pytest

from balance.core.cells import Cell
from balance.core.record import Record
from balance.report import plots
from balance.report.sections import Section
from balance.resident_evil.grid.scorecards import GameKind, scorecard_of
from balance.runs.run import Run
from balance.stats.averages import averaged
from tests.coin_game import CLOCK, play_coins

# Four games for two: a shared win in 10 rounds, seat 1's late win in 40, seat 1 last standing
# after 20, and one unfinished.
FOUR_GAMES = {
    "totals": {"games": 4, "turns": 540, "rounds": 270, "rounds_squared": 42_100}
    | {"falls": 6, "falls_squared": 26, "eliminations": 1, "eliminations_squared": 1},
    "ending": {"win": 1, "late": 1, "last_standing": 1, "unfinished": 1},
    "length/win": {"10": 1},
    "length/late": {"40": 1},
    "length/last_standing": {"20": 1},
    "length/unfinished": {"200": 1},
    "seat_share": {"1": 30, "2": 6},
    "seat_share_squared": {"1": 324, "2": 36},
    "player_share": {"1": 18, "2": 18},
    "player_share_squared": {"1": 180, "2": 180},
    "character_games": {"c1": 2},
    "character_share": {"c1": 18},
    "character_share_squared": {"c1": 180},
    "felled_by": {"z": 6},
    "felled_by_squared": {"z": 26},
}


def four_games(players_differ=False):
    cell = Cell(
        {"goal": "compete"}, scorecard_of(GameKind("story", "compete", 2, players_differ)), None, 30
    )
    return Run(Path(), Record(None, [cell], [FOUR_GAMES], {"c1": "Hero", "z": "Zombie"}))


def test_each_column_is_what_the_games_add_up_to():
    expected = {
        "win_rate": 1 / 4,
        "wipe_rate": 0,
        "boss_fell_rate": 2 / 4,
        "mean_rounds": 270 / 4,
        "median_rounds": 30,
        "falls_per_player": 6 / 8,
        "eliminations_per_player": 1 / 8,
        "seat_1_share": 2.5 / 4,
        "seat_2_share": 0.5 / 4,
        "player_1_share": 1.5 / 4,
        "fair_share": 3 / 8,
    }
    assert four_games().results.loc[0, list(expected)].to_dict() == expected


def test_tidy_tables_name_cards_and_use_the_right_number_of_games():
    tables = four_games().tables
    assert tables["characters"].loc[0, ["name", "games", "share"]].tolist() == ["Hero", 2, 0.75]
    assert tables["falls"].loc[0, ["name", "falls_per_game"]].tolist() == ["Zombie", 1.5]
    assert "players" not in tables
    assert list(four_games(players_differ=True).tables["players"]["share"]) == [0.375, 0.375]


def test_only_a_fallen_boss_counts_towards_the_curve(monkeypatch):
    monkeypatch.setattr(
        "balance.report.charts.cumulative", lambda lines, *_: lines["all games"]["value"]
    )
    run = four_games()
    section = Section(run, (), run.results)
    (chart,) = (chart for chart in section.charts if chart.name == "boss-by-round")
    curve, _ = plots.by_round(section, chart)
    assert list(curve[[9, 10, 39, 40, curve.index[-1]]]) == [0, 0.25, 0.25, 0.5, 0.5]


def test_a_run_finds_the_odds_of_a_geometric_game(tmp_path):
    row = play_coins(tmp_path, odds=30, games=4000).results.iloc[0]
    assert row["win_rate_low"] < 1 - 0.7**CLOCK < row["win_rate_high"]
    assert row["mean_rounds_low"] < 1 / 0.3 < row["mean_rounds_high"]
    assert row["median_rounds"] == 2


def test_averages_weigh_games_and_skip_figures_that_some_cells_lack():
    cells = pd.DataFrame({"a": "x", "games": [1, 3], "rate": [1.0, 0.0], "odd": [0.5, math.nan]})
    row = averaged(cells, ["a"], ["rate", "odd"]).loc["x"]
    assert row["rate"] == 0.25
    assert math.isnan(row["odd"])


def test_a_ratio_is_averaged_over_its_events():
    cells = pd.DataFrame(
        {"a": "x", "games": 10, "when": [2.0, 6.0, math.nan], "when_weight": [3, 1, 0]}
    )
    assert averaged(cells, ["a"], ["when"]).loc["x", "when"] == 3


@pytest.mark.parametrize(
    ("options", "starts"),
    [
        ({"odds": [40, 99]}, []),
        ({"odds": [95, 99]}, ["The win rate is over 95% in 2 of 2"]),
        ({"odds": 0}, ["Unfinished games: 600 of 600", "The win rate is under 5%"]),
        ({"games": 20}, ["Few games"]),
    ],
)
def test_warnings(tmp_path, options, starts):
    warnings = play_coins(tmp_path, **options).warnings
    assert len(warnings) == len(starts)
    assert all(map(str.startswith, warnings, starts))
