"""How much doubt the expert's book leaves: what simple play, and longer searches, make of it."""

import math
import random
from collections import Counter
from functools import partial
from itertools import islice, product
from statistics import median

from balance.resident_evil.bots.defaults import DEFAULT_BUDGETS
from balance.resident_evil.bots.policy.book import Precedent, market_of, nearest_in_book
from balance.resident_evil.bots.policy.strategy import ANY_NUMBER, BuyLine
from balance.resident_evil.learning.search.arena import Ground, Problem
from balance.resident_evil.learning.search.evolution import evolve
from balance.runs.pools.backend import Threads
from balance.stats.intervals import Estimate
from balance.stats.verdicts import holm, p_value
from benchmarks.figures import Figure, interval
from benchmarks.tables import (
    CHOOSING_SEED,
    bot,
    duel,
    in_own_mode,
    on_all_cores,
    share_of,
    shifted,
    table,
    win_rate,
)
from benchmarks.unfinished import official_pairs
from scripts.strategy_book import BUDGETS, keys_to_write
from tests.resident_evil.setups import CATALOG, CHARACTERS, make_setup

_DRAWN, _DRAW_SEED = 12, 1
_MEDIAN_EXPLOIT, _WORST_EXPLOIT, _FLAW_FOUND = 0.55, 0.62, 0.70
_AGREE, _NEAR_BEST = 0.05, 0.08
_LEVEL = 0.05
_TUNED_BUDGET = DEFAULT_BUDGETS["clear"]
# (the strategies that go on, the games that each plays first)
_HEATS = ((5, 60), (1, 300))


def simple_strategies(setup):
    """Ammo x30, Ammo x20 and one pile of weapons, with all the expert's tactics and risks."""
    cards = [[CATALOG.cards[card] for card in pile] for pile in CATALOG.piles(setup.scenario)]
    ammo = sorted((c for pile in cards for c in pile if c.kind == "ammo"), key=lambda c: -c.cost)
    piles = [pile for pile in cards if pile[0].kind == "weapon"]
    for pile, copies, weapons_first in product(piles, (3, ANY_NUMBER), (True, False)):
        weapons = [BuyLine(card=card.id, copies=copies) for card in pile]
        best, second = (BuyLine(card=card.id) for card in ammo[:2])
        buy = (*weapons, best, second) if weapons_first else (best, *weapons, second)
        yield bot("expert", setup, buy=buy, ammo_cover=80)


def best_simple(setup, scale):
    expert, field, first = bot("expert", setup), list(simple_strategies(setup)), 0
    ground = Ground(setup, {})
    for places, games in _HEATS:
        trials = [ground.trial(strategy, expert, first, scale(games)) for strategy in field]
        scores = dict(zip(field, ground.scores(trials, CHOOSING_SEED), strict=True))
        field, first = sorted(field, key=scores.get, reverse=True)[:places], first + scale(games)
    return field[0]


def _edge_over_simple(key, scale):
    setup, games = in_own_mode(key.scenario, key.goal), scale(1_000)
    expert, simple = bot("expert", setup), best_simple(setup, scale)
    if key.goal == "compete":
        return shifted(duel(setup, expert, simple, games), -0.5)
    # Treating matched games as independent only widens the interval.
    ours, theirs = win_rate(setup, expert, games), win_rate(setup, simple, games)
    edge = ours.value - theirs.value
    down = math.hypot(ours.value - ours.low, theirs.high - theirs.value)
    up = math.hypot(ours.high - ours.value, theirs.value - theirs.low)
    return Estimate(edge, edge - down, edge + up)


def against_simple(scale):
    edges = on_all_cores(partial(_edge_over_simple, scale=scale), keys_to_write())
    adjusted = dict(zip(edges, holm([p_value(edge) for edge in edges.values()]), strict=True))
    for goal, what in (("compete", "share over a half"), ("clear", "win rate over the simple one")):
        keys = sorted((key for key in edges if key.goal == goal), key=lambda key: edges[key].value)
        clear = Counter(edges[key].value > 0 for key in keys if adjusted[key] < _LEVEL)
        lines = [f"The expert's {what}: the least, and the median"]
        lines += [f"{k.scenario}: {interval(edges[k])}" for k in [*keys[:3], keys[len(keys) // 2]]]
        yield Figure(
            f"expert against the best simple strategy, {goal}",
            f"better on {clear[True]} and worse on {clear[False]} of {len(keys)}",
            "better on most, worse on none",
            clear[False] == 0 and 2 * clear[True] > len(keys),
            "\n".join(lines),
        )


def with_a_flaw(strategy):
    """It never buys its three favourite cards."""
    return strategy.model_copy(update={"buy": strategy.buy[3:]})


def exploit(setup, victim, budget, games):
    """Half the budget starts from a copy of the victim and half from scratch; neither sees the
    book. Each result is also tried with the patience to outwait its victim, and the best is scored.
    """
    problem = Problem([setup], {1: victim})
    starts = (Precedent(victim, market_of(CATALOG, setup.scenario).keys()), None)
    found = [evolve(problem, start, budget // 2, CHOOSING_SEED, Threads(1)) for start in starts]
    found += [_more_patient(strategy) for strategy in found if setup.has_boss]

    def share(strategy):
        return share_of(table(setup, [strategy, victim], games // 2, CHOOSING_SEED)).value

    return duel(setup, max(found, key=share), victim, games)


def _more_patient(strategy):
    risk = strategy.risk.model_copy(update={"patience": 2 * strategy.risk.patience})
    return strategy.model_copy(update={"risk": risk})


def _exploit(job, scale):
    scenario, flawed = job
    setup = in_own_mode(scenario)
    victim = with_a_flaw(bot("expert", setup)) if flawed else bot("expert", setup)
    return exploit(setup, victim, scale(10 * BUDGETS["compete"]), scale(10_000))


def exploits(scale):
    drawn = random.Random(_DRAW_SEED).sample(list(CATALOG.scenarios), _DRAWN)
    jobs = [*((scenario, False) for scenario in drawn), (drawn[0], True)]
    shares = on_all_cores(partial(_exploit, scale=scale), jobs)
    flaw = shares.pop(jobs[-1])
    values = [share.value for share in shares.values()]
    lines = "\n".join(f"{scenario}: {interval(won)}" for (scenario, _), won in shares.items())
    for name, value, target, note in [
        ("median", median(values), _MEDIAN_EXPLOIT, ""),
        ("worst", max(values), _WORST_EXPLOIT, lines),
    ]:
        name = f"share that a tenfold search takes from expert, {name}"
        yield Figure(name, f"{value:.1%}", f"at most {target:.0%}", value <= target, note)
    name, target = "the same, from a flaw planted in " + drawn[0], f"over {_FLAW_FOUND:.0%}"
    yield Figure(name, interval(flaw), target, flaw.low > _FLAW_FOUND)


def _setup_at(cell):
    scenario, mansion, difficulty, players, inventory = cell
    box = CATALOG.mansions[mansion].rulebook
    roster = tuple(card for card in CHARACTERS if CATALOG.cards[card].box == box)
    return make_setup(("expert",) * players, mansion, scenario, difficulty, inventory, roster)


def _telling_cells(scale, inventory, seed):
    """Drawn by seed from the cells where the expert wins 20% to 80% of games."""
    difficulties = ("easy", "normal", "hard", "professional")
    tables = list(product(difficulties, (1, 2, 3, 4), [inventory]))
    cells = [(*pair, *rest) for pair in official_pairs() for rest in tables]

    def is_close(cell):
        setup = _setup_at(cell)
        return 0.2 <= win_rate(setup, bot("expert", setup), scale(500), CHOOSING_SEED).value <= 0.8

    return list(islice(filter(is_close, random.Random(seed).sample(cells, len(cells))), _DRAWN))


def _tuned_rates(cell, scale):
    setup, games = _setup_at(cell), scale(6_000)
    start, budget = nearest_in_book(setup), scale(_TUNED_BUDGET)
    tuned = [evolve(Problem([setup]), start, budget, seed, Threads(1)) for seed in (1, 2, 3)]
    return [win_rate(setup, strategy, games) for strategy in (bot("expert", setup), *tuned)]


def _repair(cell, scale):
    """Searches that never moved would agree too, so one must also mend a planted flaw."""
    setup, games = _setup_at(cell), scale(6_000)
    sound = nearest_in_book(setup)
    flawed = sound._replace(strategy=with_a_flaw(sound.strategy))
    mended = evolve(Problem([setup]), flawed, scale(_TUNED_BUDGET), CHOOSING_SEED, Threads(2))
    before, after = (win_rate(setup, strategy, games) for strategy in (flawed.strategy, mended))
    value = f"from {interval(before)} to {interval(after)}"
    name = f"a tuned search from a flaw planted in {cell[0]}"
    return Figure(name, value, "clearly higher", after.low > before.high)


def agreement(scale):
    cells = _telling_cells(scale, "standard", _DRAW_SEED)
    yield _repair(cells[0], scale)
    yield from _agreement_on(cells, scale)


def custom_agreement(scale):
    """Specialists mostly meet standard inventories, which flatters them in `agreement`."""
    yield from _agreement_on(_telling_cells(scale, "custom", _DRAW_SEED + 1), scale)


def _agreement_on(cells, scale):
    found = on_all_cores(partial(_tuned_rates, scale=scale), cells)
    rates = {cell: [rate.value for rate in found[cell]] for cell in cells}
    spreads = [max(tuned) - min(tuned) for _, *tuned in rates.values()]
    gaps = [max(tuned) - expert for expert, *tuned in rates.values()]
    lines = ["The expert, then three tuned searches:"]
    lines += [f"{' '.join(map(str, c))}: {', '.join(map(interval, found[c]))}" for c in cells]
    for name, values, target, note in [
        ("spread of three tuned searches", spreads, _AGREE, ""),
        ("expert's gap to the best of them", gaps, _NEAR_BEST, "\n".join(lines)),
    ]:
        value = f"at most {100 * max(values):.1f} points, median {100 * median(values):.1f}"
        yield Figure(name, value, f"within {100 * target:.0f}", max(values) <= target, note)
