"""Seats strategies at a table, and reads off how they did."""

from concurrent.futures import ProcessPoolExecutor

from balance.resident_evil.engine.ending import WHOLE_WIN
from balance.resident_evil.learning.home import home_setup
from balance.resident_evil.simulator.kernel import kernel
from balance.resident_evil.simulator.simulate import play, prepare
from balance.stats.intervals import Estimate, rate, share
from tests.resident_evil.setups import CATALOG, built_in

# Whatever is chosen on one seed is scored on another, so that luck is not counted twice.
CHOOSING_SEED, SCORING_SEED = 1, 2


def in_own_mode(scenario, goal="compete"):
    scenario = CATALOG.scenarios[scenario]
    return home_setup(CATALOG, scenario, scenario.mode, goal)


def bot(name, setup, **changes):
    return built_in(name, setup).model_copy(update=changes)


def table(setup, strategies, games, seed=SCORING_SEED):
    return play(prepare(setup, strategies), seed, 0, games)


def share_of(counts, player="1"):
    total, squares = (
        counts[key].get(player, 0) for key in ("player_share", "player_share_squared")
    )
    return share(total, squares, counts["totals"]["games"], WHOLE_WIN)


def duel(setup, first, second, games):
    """The first's share, seats rotated. An unfinished game counts for neither."""
    return share_of(table(setup, [first, second], games))


def ending_rate(counts, ending):
    return rate(counts["ending"][ending], counts["totals"]["games"])


def win_rate(setup, strategy, games, seed=SCORING_SEED):
    return ending_rate(table(setup, [strategy] * len(setup.players), games, seed), "win")


def shifted(estimate, by):
    return Estimate(*(number + by for number in estimate))


def on_all_cores(function, items):
    kernel().load()
    with ProcessPoolExecutor() as pool:
        return dict(zip(items, pool.map(function, items), strict=True))
