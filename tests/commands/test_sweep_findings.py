"""A coin with odds p wins within the clock with a chance of 1 - (1 - p)^3, wherever it is."""

import re
from dataclasses import replace

import pandas as pd
import pytest

import balance
from balance.commands.runs import findings_of
from balance.core.cells import Axis
from balance.inputs.errors import InputError
from balance.report.charts import to_images
from balance.report.page import disputed_rules
from balance.report.plots import plots_of
from balance.report.sections import sections_of
from balance.stats.averages import marginal_means
from balance.stats.intervals import Estimate
from balance.stats.verdicts import ties
from tests.coin_game import CoinGame, play_coins

ODDS = {"cave": 20, "pit": 20, "hall": 40, "lawn": 90}


class Places(CoinGame):
    """Each place has its own odds, and an order."""

    def __init__(self, steps=()):
        super().__init__()
        self.steps = steps

    def grid(self, options):
        grid = super().grid(options)
        axes = {"place": Axis(phrase="the {}", steps=self.steps)}
        return replace(grid, legend=replace(grid.legend, axes=axes))

    def prepare(self, setup):
        return ODDS[setup.place] / 100


def statements_of(run):
    (summary,) = findings_of(run).summaries()
    return {statement.topic: statement for statement in summary.statements}


def chance(odds):
    return 100 * (1 - (1 - odds / 100) ** 3)


def interval_in(sentence):
    return tuple(map(float, re.search(r"\((\S+) to (\S+)\)", sentence).groups()))


def test_the_tied_group_is_named_with_its_figure(tmp_path):
    run = play_coins(tmp_path, Places(), place=list(ODDS))
    hardest, easiest = statements_of(run)["Place"].sentences
    assert hardest.startswith("cave and pit are tied for hardest")
    rate = run.results["win_rate"].iloc[-1]
    assert easiest.startswith(f"lawn is the easiest place: the win rate is {rate:.1%}")


def test_each_step_is_told_in_the_games_order(tmp_path):
    steps = ("lawn", "hall", "pit", "cave")
    *real, none = statements_of(play_coins(tmp_path, Places(steps), place=list(ODDS)))[
        "Place"
    ].sentences
    for sentence, old, new in zip(real, steps, steps[1:], strict=False):
        assert re.match(f"With the {new}, .* points lower .* than with the {old}", sentence)
        low, high = interval_in(sentence)
        assert low < chance(ODDS[old]) - chance(ODDS[new]) < high
    assert "from the pit to the cave does not clearly change" in none


def test_numbers_are_ordered_and_findings_ranked_by_size(tmp_path):
    run = play_coins(tmp_path, draw=True, place=["a", "b", "c"], odds=[100, 9])
    found = statements_of(run)
    assert re.findall(r"<li.*><strong>(\w+)</strong>", run.page.read_text("utf-8")) == [
        "Odds",
        "Place",
    ]
    assert re.match("With odds of 100, .* higher .* odds of 9", found["Odds"].sentences[0])
    assert found["Place"].sentences[0].startswith("No place clearly differs")


def test_with_enough_games_it_says_that_nothing_differs(tmp_path):
    run = play_coins(tmp_path, place=["a", "b", "c"], odds=100)
    assert "by as much as 3 points" in statements_of(run)["Place"].sentences[0]


def test_an_unfair_seat_is_named_and_a_fair_one_is_not(tmp_path):
    class Rigged(CoinGame):
        def play(self, prepared, seed, first, count):
            won = {"seat_share": {"1": 12 * count}, "seat_share_squared": {"1": 144 * count}}
            return super().play(prepared, seed, first, count) | won

    fair = statements_of(play_coins(tmp_path / "a", goal="compete"))["Shares"]
    rigged = statements_of(play_coins(tmp_path / "b", Rigged(), goal="compete"))["Shares"]
    assert (fair.size, rigged.size) == (0, 0.5)
    assert rigged.sentences[0].endswith("is 100.0% (99.4 to 100.0), against a fair 50.0%.")


def test_a_gap_that_one_test_would_pass_is_luck_among_many():
    usual, lucky = Estimate(0.5, 0.48, 0.52), Estimate(0.545, 0.525, 0.565)
    assert ties({"a": usual, "z": lucky}, 0.03).highest == ["z"]
    assert len(ties(dict.fromkeys("abcdefgh", usual) | {"z": lucky}, 0.03).highest) == 9


def test_values_are_compared_only_where_all_were_played():
    cells = pd.DataFrame(
        {"x": ["a", "a", "b"], "y": ["easy", "hard", "easy"], "r": [0.9, 0.1, 0.9]}
    )
    found = marginal_means(cells.assign(r_low=cells["r"], r_high=cells["r"]), "x", ["y"], "r")
    assert found["a"] == found["b"]


def test_a_typical_game_is_of_median_length_and_is_kept_without_a_report(tmp_path):
    run = play_coins(tmp_path, place=["a", "b"], odds=[90, 50], seed=3)
    assert [guide.cell for guide in run.record.guides] == [1, 3]
    wins = CoinGame().play(0.5, 3, 0, 600)["length/win"]
    median = pd.Series([int(n) for n, games in wins.items() for _ in range(games)]).median()
    guide = run.record.guides[0]
    assert guide.story == CoinGame().replay(0.5, 3, guide.number)
    assert guide.story[:2] == [f"{median:.0f}", "win"]
    assert disputed_rules(run) == {"bot=flipper": "Who flips is disputed."}


def test_a_long_axis_gets_a_curve_and_plots_of_bounded_height(tmp_path):
    (section,) = sections_of(play_coins(tmp_path, odds=list(range(1, 301)), games=2))
    images = to_images(lambda: plots_of(section))
    heights = {image.filename: int.from_bytes(image.png[20:24]) for image in images}
    assert "by-odds.png" in heights
    assert max(heights.values()) < 4000


def test_open_shows_the_page_or_says_where_it_is(tmp_path, monkeypatch, capsys):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    balance.render(play_coins(tmp_path, games=5).folder, open=True)
    assert opened == [(tmp_path / "report.html").as_uri()]
    assert "no browser" in capsys.readouterr().err
    with pytest.raises(InputError, match=r"--open: .* --no-report"):
        balance.sweep(open=True, no_report=True)


def test_opposite_unfairness_is_not_averaged_away(tmp_path):
    class Tilted(CoinGame):
        def play(self, prepared, seed, first, count):
            seat = "1" if prepared > 0.5 else "2"
            won = {"seat_share": {seat: 12 * count}, "seat_share_squared": {seat: 144 * count}}
            return super().play(prepared, seed, first, count) | won

    run = play_coins(tmp_path, Tilted(), goal="compete", odds=[40, 60])
    assert "unfair in 2 of 2 set-ups" in statements_of(run)["Shares"].sentences[0]
