"""The search and its confirmation, on made-up responses and on coins."""

import itertools

import numpy as np
import pytest

import balance
from balance.commands.tune.findings import conclusion, tuning_findings
from balance.commands.tune.plan import TuningPlan
from balance.commands.tune.result import Tuned
from balance.commands.tune.rounds import most_games, narrow_down, plan_rounds
from balance.commands.tune.search import confirmation, estimate, run_search
from balance.commands.tune.target import Parameter, Target, Trial
from balance.runs.execution import execute
from balance.stats.intervals import rate
from tests.coin_game import CoinGame, CoinOptions, plan_coins, with_odds
from tests.runs.commands import resume_coins

HEALTH = Parameter("health", 80, list(range(60, 125, 5)), 5)


def raced(dials, truth, target, seed=0):
    """The values that the search chooses."""
    points = [
        list(point) for point in itertools.product(*(parameter.values for parameter in dials))
    ]
    luck = np.random.default_rng(seed).random(20_000)

    def measure(numbers, games):
        wins = {n: int((luck[:games] < truth(*points[n])).sum()) for n in numbers}
        return [Trial(points[n], games, *rate(wins[n], games), target) for n in numbers]

    planned = plan_rounds(len(points), len(luck))
    trials, answer = narrow_down(dials, planned, measure, 0.03)
    assert sum(trial.games for trial in trials) <= most_games(planned)
    return trials[answer].values


def stairs(health):
    return 1 - 0.05 * -(-health // 10)


@pytest.mark.parametrize(("known", "nearest"), [(65, 70), (80, 80), (100, 95), (120, 115)])
def test_it_takes_the_end_of_the_right_stair_that_is_nearest_the_start(known, nearest):
    answers = [raced([HEALTH], stairs, stairs(known), seed) for seed in range(50)]
    assert answers == [[nearest]] * 50


def test_it_assumes_no_slope():
    assert raced([HEALTH], lambda health: 0.7 if health == 110 else 0.4, 0.7) == [110]


def test_a_number_that_does_nothing_is_left_alone():
    idle = Parameter("idle", 30, list(range(0, 130, 10)), 10)
    assert raced([HEALTH], lambda health: 0.4, 0.9) == [80]
    answers = [raced([HEALTH, idle], lambda h, _: stairs(h), 0.5, seed) for seed in range(20)]
    assert answers == [[95, 30]] * 20


class CoinTuning(CoinOptions):
    command = "tune"


def request_for(tmp_path, odds, target, **options):
    flags = {"games": 2000, "quiet": True, "out": tmp_path, "workers": 1}
    plan = plan_coins(CoinGame(), flags | options, CoinTuning)
    start, *cells = (with_odds(plan.grid.cells[0], value) for value in (50, *odds))
    aim, dials = Target("win_rate", target), [Parameter("odds", 50, odds, 10)]
    return TuningPlan(plan, plan.options, aim, dials, start, cells)


def tune(request):
    search = run_search(request)
    plan = confirmation(request, request.candidates[search.answer], search)
    return Tuned(balance.open_run(execute(plan)))


@pytest.mark.parametrize(
    ("odds", "target", "answer", "verdict", "words"),
    [
        ([10, 20, 30], 0.488, 20, "met", "is met by odds = 20"),
        ([40, 50, 60], 0.875, 50, "met", "already met"),
        ([10, 20, 30], 0.9, 30, "out of reach", "widen the range"),
        ([10, 40], 0.6, 40, "out of reach", "between two steps"),
    ],
)
def test_verdicts(tmp_path, odds, target, answer, verdict, words):
    found = tune(request_for(tmp_path, odds, target, margin=0.05))
    assert (found.values, found.verdict) == ({"odds": answer}, verdict)
    assert words in conclusion(found)


def test_the_answer_is_confirmed_on_other_games(tmp_path):
    found = tune(request_for(tmp_path, [10, 20], 0.488, games=200))
    chosen = found.response[found.response["chosen"]].iloc[0]
    assert chosen["games"] == found.results["games"][0] == 200
    assert chosen["level"] != found.results["level"][0]
    assert found.verdict == "inconclusive" and "more --games" in conclusion(found)


def test_adapting_confirms_over_five_searches(tmp_path):
    request = request_for(tmp_path, [10, 20], 0.488, adapt=True, games=500)
    assert estimate(request).total_games == most_games(plan_rounds(2, 500)) + 1000
    assert list(tune(request).results["searches"]) == [5, 5]


@pytest.mark.parametrize(("odds", "end", "bound"), [(0, "level_low", 0), (100, "level_high", 1)])
def test_a_rate_stays_between_0_and_1_and_a_miss_is_not_called_tuned(tmp_path, odds, end, bound):
    found = tune(request_for(tmp_path, [odds], 0.5, games=100))
    assert found.results[end][0] == bound
    assert tuning_findings(found.run, with_titles=True).title.endswith("tuning for 50.0%")


def test_an_extended_run_keeps_the_command_of_its_search(tmp_path):
    first = tune(request_for(tmp_path, [10, 20], 0.488, games=200)).run.record.header.command
    for games in (300, 400):
        found = Tuned(resume_coins(tmp_path, games=games))
        assert (found.response["games"].max(), found.results["games"][0]) == (200, games)
        again = f"balance sweep --resume RUN_DIR --games {games}"
        assert found.run.record.header.command.splitlines() == [first, again]
