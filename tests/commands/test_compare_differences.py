import re
import shutil
from dataclasses import replace

import pandas as pd
import pytest

import balance
from balance.commands.runs import findings_of
from balance.commands.shared.experiment import plan_experiment
from balance.core.experiment import Contrast
from balance.inputs.errors import InputError
from balance.runs.execution import execute
from tests.coin_game import (
    CoinGame,
    CoinLearner,
    CoinOptions,
    plan_coin_comparison,
    plan_coins,
    play_coins,
    replay,
    with_odds,
)
from tests.report.test_outputs import in_terminal


def compare(out, game=None, draw=False, **options):
    game = game or CoinGame()
    plan = plan_coin_comparison(game, {"games": 2000, "quiet": True, "out": out} | options)
    return balance.Comparison(balance.render(execute(plan), no_report=not draw))


def in_time(odds):
    return 1 - (1 - odds / 100) ** 3


def test_matched_seeds_tighten_a_difference(tmp_path):
    found = compare(tmp_path, odds=[20, 23])
    (row,), cells = found.results.to_dict("records"), found.run.results
    assert (row["axis"], row["value"], row["baseline"]) == ("odds", "23", "20")
    assert row["difference"] == pytest.approx(cells["win_rate"].diff()[1])
    assert row["difference_low"] < in_time(23) - in_time(20) < row["difference_high"]
    width = row["difference_high"] - row["difference_low"]
    assert width < 0.6 * (cells["win_rate_high"] - cells["win_rate_low"]).min()
    assert row["verdict"] == "different"


def test_keeping_batches_changes_no_other_figure(tmp_path):
    options = {"odds": [20, 23], "games": 2013}
    found, swept = compare(tmp_path / "a", **options), play_coins(tmp_path / "b", **options)
    pd.testing.assert_frame_equal(found.run.results, swept.results)
    assert found.results["level"][0] == swept.results["win_rate"][1]


def test_each_axis_is_compared_with_the_others_held(tmp_path):
    rows = compare(tmp_path, odds=[20, 40], place=["home", "away"], games=400).results
    assert rows[["axis", "place", "odds", "verdict"]].to_numpy().tolist() == [
        ["place", "", "20", "equivalent"],
        ["place", "", "40", "equivalent"],
        ["odds", "home", "", "different"],
        ["odds", "away", "", "different"],
    ]


def test_the_report_comes_again_from_the_store_and_names_the_tied_group(tmp_path):
    found = compare(tmp_path / "run", odds=[61, 99, 60])
    assert list(found.standings.query("tied_for_lowest")["value"]) == ["60", "61"]
    (again := tmp_path / "again").mkdir()
    shutil.copy(tmp_path / "run" / "run.sqlite", again)
    balance.render(again)
    for name in ("differences.csv", "standings.csv"):
        assert (again / name).read_bytes() == (tmp_path / "run" / name).read_bytes()
    page = (again / "report.html").read_text("utf-8")
    assert "The hardest odds is 60 (with 61 close to it), and the easiest is 99" in page
    assert (again / "differences.png").exists()


def test_another_figure_with_its_own_margin(tmp_path):
    rows = compare(tmp_path, odds=[50, 25], figure="Mean Rounds", margin=3).results
    assert rows["difference_low"][0] < 2 < rows["difference_high"][0]
    assert rows["verdict"][0] == "equivalent"


def test_one_game_settles_nothing(tmp_path):
    assert list(compare(tmp_path, odds=[1, 99], games=1).results["verdict"]) == ["inconclusive"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"odds": 50}, "nothing to compare"),
        ({"odds": range(102)}, "5,151 differences"),
        ({"figure": "win_rat"}, "--figure: unknown .* win_rate"),
        ({"figure": "median_rounds"}, "--figure: .* a median"),
        ({"figure": "mean_rounds"}, "--margin: mean_rounds is no rate"),
        ({"margin": 3}, "--margin: .* between 0 and 1"),
        ({"precision": "nan"}, "--precision: "),
        ({"precision": 0.01, "games": 50}, "--games: .* 2,000 or more"),
        ({"searches": 6}, "--searches: .* add --adapt"),
        ({"searches": 4, "adapt": True}, "--searches: .* 5 to 100"),
    ],
)
def test_bad_options_are_refused(tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        compare(tmp_path, **{"odds": [20, 30]} | options)


def test_searches_share_the_games_and_replay_their_own(tmp_path):
    found = compare(tmp_path, odds=[20, 21], adapt=True)
    assert list(found.run.results["search"]) == [1, 2, 3, 4, 5] * 2
    assert found.results[["games", "searches"]].to_numpy().tolist() == [[2000, 5]]
    assert list(found.run.by_setup.results["games"]) == [2000, 2000]
    assert "cover the variation" in found.method
    assert found.run.record.header.command.endswith("--adapt")
    told = [replay(CoinGame(), tmp_path, 3, number)[1] for number in range(400)]
    assert told.count("win") / 400 == found.run.results["win_rate"][3]


def test_precision_plays_each_cell_as_long_as_it_needs(tmp_path):
    one, two = (
        play_coins(tmp_path / str(n), odds=[20, 99], precision="1.5%", games=None, workers=n)
        for n in (1, 2)
    )
    pd.testing.assert_frame_equal(one.results, two.results)
    assert list(one.results["games"]) == [4500, 2000]
    assert (one.results["win_rate_high"] - one.results["win_rate"]).max() <= 0.015
    assert not one.warnings


def test_precision_of_differences_and_its_cap(tmp_path):
    found = compare(tmp_path, odds=[20, 21, 40], precision=0.0065, games=3500)
    reach = found.results["difference_high"] - found.results["difference"]
    assert list(reach <= 0.0065) == [True, False, False]
    assert list(found.results["games"]) == [3500] * 3
    (warning,) = found.run.warnings
    assert "not reached in 2 of 3" in warning and "limit on games" in warning


class LuckyLearner(CoinLearner):
    """Its searches differ widely in one of the places."""

    def learn(self, grid, seed, pool, quiet):
        def learned(cell):
            odds = 20 + 10 * cell.axes["search"] * (cell.setup.place == "away")
            return replace(cell, setup=replace(cell.setup, odds=odds))

        return replace(grid, cells=list(map(learned, grid.cells)))


class Lucky(CoinGame):
    learner = LuckyLearner()


def test_precision_gives_up_when_searches_vary(tmp_path):
    options = {"place": ["home", "away"], "adapt": True, "precision": 0.005, "games": None}
    found = compare(tmp_path, Lucky(), **options)
    assert found.results["games"][0] <= 10_000
    assert any(
        "The cause is variation between searches" in warning for warning in found.run.warnings
    )


class Interrupted(CoinGame):
    def play(self, prepared, seed, first, count):
        if prepared == 0.3 and first >= 500:
            raise KeyboardInterrupt
        return super().play(prepared, seed, first, count)


def test_a_stopped_run_pairs_the_games_that_both_sides_played(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        compare(tmp_path, Interrupted(), odds=[20, 30, 40], games=1000, workers=1)
    run = balance.render(tmp_path, no_report=True)
    assert list(run.differences["games"]) == [500]
    assert "partial" in run.warnings[0]


class BendOptions(CoinOptions):
    command = "bend"


def test_another_command_can_make_its_own_variants(tmp_path):
    game, flags = CoinGame(), {"games": 1000, "quiet": True, "out": tmp_path}
    plan = plan_coins(game, flags, BendOptions)
    (cell,) = plan.grid.cells
    cells = [cell, with_odds(cell, 10)]
    contrasts = [
        Contrast(1, 0, "win_rate", {"coin": "bent"}),
        Contrast(0, 0, "seat_1_share", {"seat": "first"}, against="seat_2_share"),
    ]
    plan = plan_experiment(plan, plan.options, cells, contrasts, adapt=True, details={"n": 1})
    run = balance.render(execute(plan), no_report=True)
    assert list(run.differences["verdict"]) == ["different", "inconclusive"]
    assert run.experiment.details == {"n": 1}
    assert list(pd.read_csv(tmp_path / "differences.csv")["coin"].fillna("")) == ["bent", ""]


class Parting(CoinGame):
    """Away, the boss falls in every game. At home it is late in 8."""

    def prepare(self, setup):
        return 8 * (setup.place == "home")

    def play(self, prepared, seed, first, count):
        counts = super().play(1.0, seed, first, count)
        lost = sum(number % 20 == 0 for number in range(first, min(first + count, 20 * prepared)))
        counts["ending"].update(win=-lost, late=lost)
        return counts

    def replay(self, prepared, seed, number):
        return []


def test_a_verdict_allows_for_trying_again(tmp_path):
    found = compare(tmp_path, Parting(), place=["home", "away"], margin=0.001)
    (row,) = found.results.to_dict("records")
    assert 0.005 < row["p_holm"] < 0.05
    assert row["verdict"] == "inconclusive"


def test_a_cells_number_means_the_same_games_everywhere(tmp_path):
    run = compare(tmp_path, odds=[20, 2], adapt=True, games=500, draw=True).run
    cells = pd.read_csv(tmp_path / "results.csv").set_index("cell")
    page, terminal = (tmp_path / "report.html").read_text("utf-8"), in_terminal(run, width=200)
    on_the_page = re.findall(r'<td class="w">([\d to]+)</td><td class="w">\d+</td><td>(\S+)', page)
    printed = re.findall(r"^(\d+(?: to \d+)?) +\d+ +(\S+) ±", terminal, re.MULTILINE)
    means = [f"{100 * cells.loc[first : first + 4, 'win_rate'].mean():.1f}" for first in (0, 5)]
    assert on_the_page == printed == list(zip(["0 to 4", "5 to 9"], means, strict=True))
    assert "500 games a set-up, in 5 cells" in terminal
    assert f"<dt>games a cell</dt><dd>{cells['games'][0]} games" in page
    worst = cells["unfinished_rate"]
    assert f"cell {worst.idxmax()} has the most, {100 * worst.max():.3g}%" in run.warnings[0]


class OnlyOneIsUncertain(CoinGame):
    def prepare(self, setup):
        return 0.2 if (setup.place, setup.odds) == ("away", 1) else 1.0


def test_a_pair_that_rests_on_fewer_games_than_its_cells_says_so(tmp_path):
    options = {"odds": [1, 2], "place": ["home", "away"], "precision": 0.017, "games": None}
    found = compare(tmp_path, OnlyOneIsUncertain(), **options)
    assert found.results["games"].nunique() > 1
    (table,) = findings_of(found.run).tables
    assert [row[2] for row in table.rows] == [f"{games:,}" for games in found.results["games"]]
