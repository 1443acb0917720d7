"""Each mode's figures, from games that are made up so that the answers can be worked out."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass

import pandas as pd
import pytest

import balance
from balance.commands.sweep.options import SweepOptions
from balance.core.game import Simulator
from balance.report.sections import sections_of
from balance.resident_evil.game import ResidentEvil
from balance.runs.execution import execute
from tests.coin_game import plan_coins
from tests.report.test_outputs import in_terminal

pytestmark = pytest.mark.filterwarnings("error::pandas.errors.PerformanceWarning")

# Two games of each mode, played in turn. Shares are in twelfths, for each seat and player.
GAMES = {
    "story": [
        {"ending": "win", "rounds": 20, "shares": [12, 0], "scores": [9, 4]},
        {"ending": "late", "rounds": 40, "shares": [0, 12], "scores": [5, 11]},
    ],
    "mercenary": [
        {"ending": "decided", "rounds": 15, "shares": [6, 0, 6, 0], "scores": [30, 10, 30, 10]}
        | {"combos": [1, 2, 6]},
        {"ending": "last_standing", "rounds": 9, "shares": [3, 3, 3, 3], "scores": [8, 8, 8, 8]}
        | {"combos": [3]},
    ],
    "versus": [
        {"ending": "decided", "rounds": 10, "shares": [12, 0], "scores": [3, 1], "attacks": 12},
        {"ending": "decided", "rounds": 14, "shares": [12, 0], "scores": [3, 2], "attacks": 16},
    ],
    "outbreak": [
        {"ending": "wipe", "rounds": 18, "shares": [12, 0], "scores": [4, 2], "turned": [10, 18]},
        {"ending": "win", "rounds": 20, "shares": [0, 12], "scores": [1, 9], "turned": [14]},
    ],
    "speed": [
        {"ending": "decided", "rounds": 100, "shares": [12, 0], "scores": [6, -5]},
        {"ending": "decided", "rounds": 140, "shares": [6, 6], "scores": [-1, -1]},
    ],
}


class MadeUp(ResidentEvil):
    def simulator(self, setup):
        return MadeUpGames(getattr(setup, "mode", "speed"))


@dataclass
class MadeUpGames(Simulator):
    mode: str

    def content(self):
        return {"names": {"medic": "Medic"}}

    def replay(self, seed, number):
        return []

    def load(self, on_compile):
        pass

    def play(self, seed, first, count):
        counts = defaultdict(Counter)
        for number in range(first, first + count):
            _count(counts, **GAMES[self.mode][number % 2])
        return counts


def _count(counts, ending, rounds, shares, scores, combos=(), turned=(), attacks=0):
    def add(table, label, value):
        counts[table][label] += value
        squares = (table, f"{label}_squared") if table == "totals" else (f"{table}_squared", label)
        counts[squares[0]][squares[1]] += value**2

    counts["ending"][ending] += 1
    counts[f"length/{ending}"][str(rounds)] += 1
    counts["combo_length"].update(map(str, combos))
    counts["turned_round"].update(map(str, turned))
    # The first players are the ones who turn, player 1 keeps the Skill, and loses the Partner.
    won = sum(shares[: len(turned)])
    totals = {"rounds": rounds, "winning_score": max(scores), "attacks": attacks}
    totals |= {"combos": len(combos), "combo_kills": sum(combos), "partners_lost": 1}
    totals |= {"turned": len(turned), "turned_rounds": sum(turned), "turned_share": won}
    for name, value in totals.items():
        add("totals", name, value)
    counts["totals"].update(
        games=1,
        combo_cross=len(combos) * sum(combos),
        turned_cross=len(turned) * won,
        turned_rounds_cross=len(turned) * sum(turned),
    )
    for place, (share, score) in enumerate(zip(shares, scores, strict=True), start=1):
        add("seat_share", str(place), share)
        add("player_share", str(place), share)
        add("player_score", str(place), score)
    for team in (0, 1):
        add("team_share", str(team + 1), sum(shares[team::2]))
        add("team_score", str(team + 1), scores[team])
    counts["skill_games"]["medic"] += 1
    counts["skill_trained"]["medic"] += ending == "win"
    add("skill_share", "medic", shares[0])


def run_of(folder, games=100, draw=False, **options):
    flags = {"games": games, "quiet": True, "out": folder} | options
    return balance.render(execute(plan_coins(MadeUp(), flags, SweepOptions)), no_report=not draw)


ONE_CELL = {"scenario": "neophyte", "difficulty": "normal", "inventory": "custom"}


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (
            {"mode": "mercenary", "teams": "2v2"},
            {"team_1_share": 3 / 4, "team_2_share": 1 / 4, "fair_team_share": 1 / 2}
            | {"seat_1_share": 3 / 8, "fair_share": 1 / 4, "team_1_score": 19, "team_2_score": 9}
            | {"combo_length": 12 / 4, "combos_per_game": 2, "decided_rate": 1 / 2}
            | {"round_limit": 15, "mean_rounds": 12},
        ),
        (
            {"mode": "versus"},
            {"seat_1_share": 1, "median_rounds": 12, "attacks_per_player": 7, "decided_rate": 1},
        ),
        (
            {"mode": "outbreak"},
            {"win_rate": 1 / 2, "wipe_rate": 1 / 2, "turned_rate": 3 / 4, "turned_round": 42 / 3}
            | {"turned_share": 1 / 3},
        ),
        ({"partner": "on"}, {"partner_lost_rate": 1 / 2, "winning_score": 10}),
    ],
)
def test_each_figure_is_what_the_games_add_up_to(tmp_path, options, expected):
    row = run_of(tmp_path, **ONE_CELL, **options).results.iloc[0]
    assert row[list(expected)].to_dict() == pytest.approx(expected)


def test_ratios_have_the_delta_methods_interval(tmp_path):
    """Games of 9 kills in 3 combos and of 3 in 1 have one ratio. Only unseen games could differ."""
    combos = run_of(tmp_path / "a", **ONE_CELL, mode="mercenary", teams="2v2").results.iloc[0]
    # 3.69 of them, each off by (81 + 9) / (9 + 3) kills.
    reach = math.log(40) * 7.5 / (2 * combos["games"])
    assert combos["combo_length_low"] < combos["combo_length"] == 3
    assert combos["combo_length_high"] == pytest.approx(3 + reach)
    # The games miss a third of a win for each who turned by 1 - 2/3 and by 0 - 1/3.
    turned = run_of(tmp_path / "b", 10_000, **ONE_CELL, mode="outbreak").results.iloc[0]
    error = math.sqrt(10_000 / 9) / 15_000
    width = turned["turned_share_high"] - turned["turned_share_low"]
    assert width == pytest.approx(2 * math.hypot(1.96 * error, math.log(40) / 15_000), rel=1e-3)


def test_the_speed_game_is_timed_in_seconds_and_may_score_under_zero(tmp_path):
    run = run_of(tmp_path, mode="speed")
    row = run.results.iloc[0]
    assert row[["player_1_share", "player_2_score", "mean_seconds"]].tolist() == [0.75, -3, 120]
    assert row["player_2_score_low"] < -3
    assert math.isnan(row["mean_rounds"])
    assert "Reaction time is a model" in in_terminal(run, width=300)
    assert "clock" not in in_terminal(run)


def test_the_modes_own_tables(tmp_path):
    tables = run_of(
        tmp_path, **ONE_CELL, mode="mercenary,outbreak", teams="2v2", skills="on"
    ).tables
    combos = tables["combos"].set_index("length")["combos"]
    assert combos.to_dict() == {1: 50, 2: 50, 3: 50, 6: 50}
    assert tables["turnings"]["round"].tolist() == [10, 14, 18]
    assert tables["teams"][["share", "score"]].to_numpy().tolist() == [[0.75, 19], [0.25, 9]]
    medic = tables["skills"].set_index("mode").loc["outbreak"]
    assert medic[["name", "games", "share", "trained_rate"]].tolist() == ["Medic", 100, 0.5, 0.5]


@pytest.mark.parametrize(("goal", "heading"), [("clear", "activated"), ("compete", "win share")])
def test_the_terminal_ranks_the_skills(tmp_path, goal, heading):
    shown = in_terminal(run_of(tmp_path, **ONE_CELL, skills="on", goal=goal))
    *_, headings, _, medic = (" ".join(line.split()) for line in shown.splitlines())
    assert (headings, medic) == (f"name {heading} %", "Medic 50.0 ±9.7")


@pytest.mark.parametrize("mode", ["mercenary", "versus"])
def test_without_a_boss_there_is_no_win_rate(tmp_path, mode):
    run = run_of(tmp_path, 1000, **ONE_CELL, mode=mode)
    saved = pd.read_csv(tmp_path / "results.csv")
    assert saved[["win_rate", "win_rate_low", "boss_fell_rate"]].isna().all(axis=None)
    assert "win %" not in in_terminal(run)
    assert run.warnings == []


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    return run_of(tmp_path_factory.mktemp("run"), **ONE_CELL, mode="all", teams="2v2", draw=True)


def test_each_mode_of_a_mixed_run_leads_with_its_own_figure(mixed):
    leads = [section.lead.column for section in sections_of(mixed)]
    assert leads == ["win_rate", "team_1_share", "seat_1_share", "win_rate", "player_1_share"]
    assert mixed.results["win_rate"].isna().tolist() == [False, True, True, False, True]
    assert "none" not in in_terminal(mixed)


def test_every_figure_shown_has_an_interval(mixed):
    for section in sections_of(mixed):
        for column in (column for panel in section.panels for column in panel.columns):
            low, value, high = (section.cells[column + end] for end in ("_low", "", "_high"))
            assert ((low <= value) & (value <= high)).all(), column


def test_a_mixed_run_keeps_whole_numbers_whole_and_its_plots_apart(mixed):
    saved = pd.read_csv(mixed.folder / "results.csv", dtype=str, keep_default_na=False)
    assert saved["round_limit"].tolist() == ["23", "15", "", "23", ""]
    page = (mixed.folder / "report.html").read_text("utf-8")
    assert page.count("data:image/png") == len(list(mixed.folder.glob("*.png")))
    assert "Reaction time is a model" in page
