"""When a comparison holds its strategies, and when it searches."""

import pytest

import balance
from balance.errors import InputError


def planned(**options):
    return balance.compare(dry_run=True, **options)


@pytest.mark.parametrize(
    ("options", "budgets", "words"),
    [
        ({"difficulty": "normal,hard"}, [0] * 2, "held fixed"),
        ({"scenario": "neophyte,standard-play"}, [0] * 2, "but not search luck"),
        ({"difficulty": "normal,hard", "bot": "novice"}, [0] * 2, "No bot here"),
        ({"difficulty": "normal,hard", "adapt": True}, [20_000] * 10, "cover search luck"),
        ({"bot": "expert,tuned", "budget": 500}, [0] * 5 + [500] * 5, "Each tuned bot"),
    ],
)
def test_who_searches(options, budgets, words):
    plan = planned(**options)
    assert [cell.search_games for cell in plan.grid.cells] == budgets
    assert words in plan.experiment.method


def test_a_bot_that_cannot_adapt_is_refused():
    with pytest.raises(InputError, match="--adapt: only the expert"):
        planned(difficulty="normal,hard", bot="novice", adapt=True)


@pytest.mark.parametrize(
    ("options", "figure", "axes"),
    [
        ({"mode": "story,outbreak"}, "win_rate", ["mode"]),
        ({"mode": "story,versus", "mansion": "majini-rock,the-cult"}, "seat_1_share",
         ["mansion", "mode", "mode"]),
        ({"goal": "compete", "opponent": "same,novice"}, "player_1_share", ["opponent"]),
        ({"mode": "speed", "reaction": "4000,5000"}, "player_1_share", ["reaction"]),
    ],
)  # fmt: skip
def test_the_figure_and_the_axes_that_are_compared(options, figure, axes):
    contrasts = planned(**options).experiment.contrasts
    assert {contrast.figure for contrast in contrasts} == {figure}
    assert [contrast.labels["axis"] for contrast in contrasts] == axes


def test_each_search_finds_its_own_strategy(tmp_path):
    options = {"difficulty": "easy,hard", "adapt": True, "budget": 200, "games": 50}
    found = balance.compare(out=tmp_path, no_report=True, quiet=True, **options)
    strategies = {str(cell.setup["strategies"]) for cell in found.run.record.cells}
    assert len(strategies) == 10
    assert found.results["difference"][0] < 0
