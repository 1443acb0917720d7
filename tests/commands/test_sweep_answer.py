"""What a sweep says first: its headline, its ranking and its three findings."""

from dataclasses import replace

import pandas as pd
import pytest

import balance
from balance.commands.runs import findings_of
from balance.core.cells import Axis
from tests.coin_game import CoinGame, play_coins

QUICK = {"inventory": "standard", "workers": 1, "quiet": True, "no_report": True}


class Places(CoinGame):
    """`odds` stands for the difficulty, and each place adds its own."""

    def __init__(self, added):
        super().__init__()
        self.added = added

    def grid(self, options):
        grid = super().grid(options)
        cells = [cell.labelled({"difficulty": cell.axes.pop("odds")}) for cell in grid.cells]
        axes = {"difficulty": Axis(phrase="{} odds", usual="30")}
        return replace(grid, cells=cells, legend=replace(grid.legend, axes=axes))

    def prepare(self, setup):
        return self.added[setup.place, setup.odds] / 100


def answer(tmp_path, added, **options):
    places, odds = (list(dict.fromkeys(each)) for each in zip(*added, strict=True))
    return findings_of(play_coins(tmp_path, Places(added), place=places, odds=odds, **options))


def test_it_ranks_at_the_usual_difficulty_and_not_by_the_average(tmp_path):
    usual = {("a", 30): 10, ("b", 30): 20, ("c", 30): 30}
    found = answer(tmp_path, {("a", 5): 90, ("b", 5): 1, ("c", 5): 1} | usual)
    assert found.headline == "On 30, a is the hardest place, and c the easiest."
    assert [dot.label for dot in found.charts[0].dots] == ["c", "b", "a"]
    assert found.charts[0].figure.column == "win_rate"


def test_where_all_are_won_it_ranks_by_how_soon_and_says_so(tmp_path):
    found = answer(tmp_path, {("a", 30): 100, ("b", 30): 80, ("c", 30): 90})
    assert found.headline == "B is the hardest place, and a the easiest."
    assert found.conclusions[0].startswith(
        "Nearly every game is won, so they are ranked by how soon"
    )
    # A coin with odds p takes 1 / p rounds.
    assert [d.value for d in found.charts[0].dots] == pytest.approx([1, 1 / 0.9, 1.25], abs=0.06)


def test_set_ups_whose_intervals_do_not_overlap_are_not_called_tied(tmp_path):
    found = answer(tmp_path, {("a", 30): 33, ("b", 30): 35, ("c", 30): 60}, games=20_000)
    hardest, next_to_it = found.charts[0].dots[:0:-1]
    assert hardest.high < next_to_it.low < hardest.value + 0.03
    (summary,) = found.summaries()
    told = " ".join([found.headline, *found.conclusions, *summary.statements[0].sentences])
    assert "tied" not in told and "too close" not in told


def test_it_says_why_and_whether_that_holds_for_weaker_players(tmp_path):
    options = {"scenario": "every-way-out,interaction", "difficulty": "normal", "games": 150}
    run = balance.sweep(out=tmp_path, **options, **QUICK)
    _, why, weaker = findings_of(run).conclusions
    assert why.startswith("In Every Way Out, winning tables buy") and "In Interaction" in why
    assert why.count("can first kill the boss") == 2 and "Red Executioner" in why
    assert (run.results["boss_ready_round"] < run.results["mean_rounds"]).all()
    casual = balance.sweep(out=tmp_path / "casual", bot="casual", **options, **QUICK).results
    assert all(f"{rate:.1%} (" in weaker.partition("casual")[2] for rate in casual["win_rate"])
    won = run.tables["purchases"].merge(run.results[["cell", "win_rate"]])
    assert (won["copies_per_win"] * won["win_rate"] <= won["copies_per_game"] + 1e-9).all()


def test_the_guides_are_of_the_bot_that_the_answer_is_about(tmp_path):
    options = {"scenario": "neophyte,control", "difficulty": "normal", "bot": "novice,expert"}
    run = balance.sweep(out=tmp_path, games=300, **options, **QUICK)
    assert [list(guide.brief.strategies) for guide in run.record.guides] == [["expert"]] * 2
    assert "the expert bot" in findings_of(run).charts[0].title
    assert "For novice bots" in findings_of(run).conclusions[2]


def test_teams_lead_and_seats_are_named_as_seats(tmp_path):
    options = {"mode": "mercenary", "teams": "free-for-all,1v3", "bot": "novice", "games": 60}
    options["inventory"] = "custom"
    found = findings_of(
        balance.sweep(out=tmp_path, scenario="neophyte", difficulty="normal", **QUICK | options)
    )
    assert found.headline.startswith("Team 2 wins") and "1v3" in found.title
    seats = [s for each in found.summaries() for s in each.statements if s.topic == "Win shares"]
    assert seats and all("eat" in statement.sentences[0] for statement in seats)


def test_of_two_it_says_which_is_harder(tmp_path):
    found = answer(tmp_path, {("a", 30): 100, ("b", 30): 85})
    assert found.headline == "The game is harder with place b than with place a."


def test_it_names_no_hardest_where_none_is_clear(tmp_path):
    found = answer(tmp_path, {("a", 30): 50, ("b", 30): 50, ("c", 30): 50})
    assert found.headline == "No place is clearly harder than another."
    assert not any("hardest" in text for text in found.conclusions)


@pytest.mark.parametrize("command", [balance.sweep, balance.compare])
def test_a_swept_clock_gets_its_report_and_is_kept_apart_from_lengths(command, tmp_path):
    options = {"scenario": "neophyte", "difficulty": "easy", "bot": "novice", "games": 40}
    command(out=tmp_path, rounds="20,40", **options, **QUICK | {"no_report": False})
    lengths = pd.read_csv(tmp_path / "lengths.csv")
    assert lengths.groupby("rounds_axis")["games"].sum().to_dict() == {20: 40, 40: 40}
    assert "rounds" in lengths and (tmp_path / "report.html").exists()
