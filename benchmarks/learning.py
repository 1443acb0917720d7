"""How much doubt the learned bot leaves: what simple play, and longer searches, make of it."""

import math
import time
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import product
from statistics import median

import balance
from balance.resident_evil.bots.defaults import LEAST_BUDGET, expert_budget
from balance.resident_evil.bots.policy.strategy import ANY_NUMBER, BuyLine, Strategy
from balance.resident_evil.content.modes import MODES
from balance.resident_evil.learning.adapting import Search
from balance.resident_evil.learning.character_ratings import ratings_for
from balance.resident_evil.learning.practice import Batch, Practice, Problem
from balance.stats.intervals import Estimate
from balance.stats.verdicts import holm, p_value
from benchmarks.figures import Figure, interval
from benchmarks.tables import CHOOSING_SEED, bot, duel, in_own_mode, on_all_cores, shifted, win_rate
from benchmarks.unseen_setups import unseen_setups
from tests.resident_evil.setups import CATALOG

_MEDIAN_GAP, _WORST_GAP = 0.02, 0.08
_ADAPTING_SECONDS = 40
_LEVEL = 0.05
# (the strategies that go on, the games that each plays first)
_HEATS = ((5, 60), (1, 300))


def simple_strategies(setup):
    """Ammo x30, Ammo x20 and one pile of weapons, with the expert's tactics and risks."""
    cards = [[CATALOG.cards[card] for card in pile] for pile in CATALOG.piles(setup.scenario)]
    ammo = sorted((c for pile in cards for c in pile if c.kind == "ammo"), key=lambda c: -c.cost)
    piles, risk = [pile for pile in cards if pile[0].kind == "weapon"], bot("expert", setup).risk
    for pile, copies, weapons_first in product(piles, (3, ANY_NUMBER), (True, False)):
        weapons = [BuyLine(card=card.id, copies=copies) for card in pile]
        best, second = (BuyLine(card=card.id) for card in ammo[:2])
        buy = (*weapons, best, second) if weapons_first else (best, *weapons, second)
        yield Strategy(buy=buy, risk=risk)


def best_simple(setup, scale):
    expert, field, first = bot("expert", setup), list(simple_strategies(setup)), 0
    practice = Practice(Problem(setup))
    for places, games in _HEATS:
        batch = Batch(CHOOSING_SEED, first, scale(games))
        scores = {each: practice.rewards(each, expert, batch).mean() for each in field}
        field, first = sorted(field, key=scores.get, reverse=True)[:places], first + batch.games
    return field[0]


def _edge(setup, ours, theirs, games):
    if not setup.is_to_clear:
        return shifted(duel(setup, ours, theirs, games), -0.5)
    # Treating matched games as independent only widens the interval.
    one, other = win_rate(setup, ours, games), win_rate(setup, theirs, games)
    edge = one.value - other.value
    down = math.hypot(one.value - one.low, other.high - other.value)
    up = math.hypot(one.high - one.value, other.value - other.low)
    return Estimate(edge, edge - down, edge + up)


def _edge_over_simple(key, scale):
    setup = in_own_mode(*key)
    return _edge(setup, bot("expert", setup), best_simple(setup, scale), scale(1_000))


def against_simple(scale):
    keys = [(slug, "compete") for slug in CATALOG.scenarios]
    keys += [(s.slug, "clear") for s in CATALOG.scenarios.values() if MODES[s.mode].has_boss]
    edges = on_all_cores(partial(_edge_over_simple, scale=scale), keys)
    adjusted = dict(zip(edges, holm([p_value(edge) for edge in edges.values()]), strict=True))
    for goal, what in (("compete", "share over a half"), ("clear", "win rate over the simple one")):
        keys = sorted((key for key in edges if key[1] == goal), key=lambda key: edges[key].value)
        clear = Counter(edges[key].value > 0 for key in keys if adjusted[key] < _LEVEL)
        lines = [f"The expert's {what}: the least, and the median"]
        lines += [f"{k[0]}: {interval(edges[k])}" for k in [*keys[:3], keys[len(keys) // 2]]]
        yield Figure(
            f"expert against the best simple strategy, {goal}",
            f"better on {clear[True]} and worse on {clear[False]} of {len(keys)}",
            "better on most, worse on none",
            clear[False] == 0 and 2 * clear[True] > len(keys),
            "\n".join(lines),
        )


def searched(setup, budget, seed):
    """With its CPU time, which is about nil if it was cached."""
    started = time.process_time()
    (found,) = Search([Problem(setup)], max(LEAST_BUDGET, budget), seed).run(1, lambda _: None)
    return found, time.process_time() - started


def unseen_setup(number):
    (cell,) = balance.sweep(**unseen_setups()[number], dry_run=True).grid.cells
    ratings = ratings_for(cell.setup, cell.setup.strategies_in_play())
    return replace(cell.setup.resolved(), ratings=ratings), cell.setup.resolved()


def _gap(number, scale):
    (played, practised), budget = unseen_setup(number), scale(expert_budget(1))
    (default, seconds), (longer, _) = (
        searched(practised, budget, 0),
        searched(practised, 3 * budget, 1),
    )
    return _edge(played, longer, default, scale(10_000)), seconds


def unseen(scale):
    """Set BALANCE_CACHE to an empty folder, or the times are those of reading the cache."""
    setups = unseen_setups()
    found = on_all_cores(partial(_gap, scale=scale), range(len(setups)))
    gaps, seconds = zip(*((gap.value, time) for gap, time in found.values()), strict=True)
    lines = [f"{' '.join(map(str, setups[n].values()))}: {interval(found[n][0])}" for n in found]
    for name, value, target, note in [
        ("median", median(gaps), _MEDIAN_GAP, ""),
        ("worst", max(gaps), _WORST_GAP, "\n".join(lines)),
    ]:
        name = f"expert's gap to a search three times as long, {name}"
        yield Figure(name, f"{value:.1%}", f"at most {target:.0%}", value <= target, note)
    value, met = (
        f"median {median(seconds):.0f}, at most {max(seconds):.0f}",
        max(seconds) <= _ADAPTING_SECONDS,
    )
    yield Figure("CPU seconds to adapt to one set-up", value, f"at most {_ADAPTING_SECONDS}", met)
