"""How the built-in bots fare against one another."""

from dataclasses import replace
from functools import partial

from balance.resident_evil.content.setup import default_round_limit
from balance.stats.intervals import rate
from benchmarks.figures import Figure, interval
from benchmarks.tables import (
    CHOOSING_SEED,
    SCORING_SEED,
    bot,
    duel,
    ending_rate,
    in_own_mode,
    on_all_cores,
    share_of,
    table,
)
from tests.resident_evil.setups import CATALOG

UNFINISHED = 0.01
THRESHOLDS = range(5, 81, 5)
# A scenario printed for each, and the share that the expert must take there.
MODES = {
    "Story": ("neophyte", 0.70),
    "Mercenary": ("quick-tactics", 0.65),
    "Versus": ("quick-and-easy", 0.65),
    "Outbreak": ("outbreak", 0.65),
    "Partners": ("partners-in-escape", 0.65),
    "Skills": ("additional-benefits", 0.65),
}
_BEATS_HOMEBODY = 0.90
_FIRST_SCENARIOS = ["first-timer", "initial-horror", "outbreak", "nightmare", "neophyte"]
_RUNGS = (("novice", "random"), ("expert", "novice"))


def homebody(setup):
    """The expert, but waiting for more damage than any hand deals."""
    return bot("expert", setup, explore_from=9999)


def best_novice(setup, games):
    def novices_share(novice):
        return share_of(table(setup, [novice, bot("expert", setup)], games, CHOOSING_SEED)).value

    novices = (bot("novice", setup, explore_from=damage) for damage in THRESHOLDS)
    return max(novices, key=novices_share)


def _in_mode(mode, games):
    scenario, target = MODES[mode]
    setup = in_own_mode(scenario)
    expert, novice = bot("expert", setup), best_novice(setup, max(1, games // 8))
    won = duel(setup, expert, novice, games)
    left = ending_rate(table(setup, [expert, expert], games), "unfinished")
    note = f"{games:,} games of {scenario}"
    name = f"{mode}: expert against novice exploring from {novice.explore_from}"
    return [
        Figure(name, interval(won), f"over {target:.0%}", won.low > target, note),
        Figure(f"{mode}: unfinished", interval(left), "under 1%", left.high < UNFINISHED, note),
    ]


def against_novice(scale):
    games = scale(4_000)
    for measure in (partial(_in_mode, games=games), partial(_at_a_full_table, games=games // 2)):
        for figures in on_all_cores(measure, list(MODES)).values():
            yield from figures
    setup = in_own_mode("neophyte")
    won = duel(setup, bot("expert", setup), homebody(setup), games)
    name, target = "expert against a bot that never explores", f"over {_BEATS_HOMEBODY:.0%}"
    yield Figure(name, interval(won), target, won.low > _BEATS_HOMEBODY, f"{games:,} games")


def _at_a_full_table(mode, games):
    setup = in_own_mode(MODES[mode][0])
    clock = default_round_limit(setup.mansion, 4) if setup.has_boss else setup.round_limit
    setup = replace(setup, players=setup.players * 2, round_limit=clock)
    expert = bot("expert", setup)

    def share(damage, games, seed):
        novices = [bot("novice", setup, explore_from=damage)] * 3
        return share_of(table(setup, [expert, *novices], games, seed))

    best = min(THRESHOLDS, key=lambda damage: share(damage, games // 8, CHOOSING_SEED).value)
    won = share(best, games, SCORING_SEED)
    left = ending_rate(table(setup, [expert] * 4, games), "unfinished")
    name = f"{mode}: expert against three novices exploring from {best}"
    return [
        Figure(name, interval(won), "over a fair 25%", won.low > 0.25),
        Figure(
            f"{mode}: four experts unfinished", interval(left), "under 1%", left.high < UNFINISHED
        ),
    ]


def _rungs(scenario, games):
    setup = in_own_mode(scenario)
    return [duel(setup, bot(upper, setup), bot(lower, setup), games) for upper, lower in _RUNGS]


def ladder(scale):
    games = scale(600)
    found = on_all_cores(partial(_rungs, games=games), list(CATALOG.scenarios))
    for rung, (upper, lower) in enumerate(_RUNGS):
        ranked = sorted(found, key=lambda scenario: found[scenario][rung].value)
        failed = [scenario for scenario in ranked if found[scenario][rung].low <= 0.5]
        shown = [*ranked[: max(3, len(failed))], ranked[len(ranked) // 2]]
        lines = [f"{games:,} games each. The closest, and the median:"]
        lines += [f"{scenario}: {interval(found[scenario][rung])}" for scenario in shown]
        value = f"{len(ranked) - len(failed)} of {len(ranked)} scenarios"
        yield Figure(f"{upper} clearly beats {lower}", value, "all", not failed, "\n".join(lines))


def _stalling(scenario, games):
    setup = in_own_mode(scenario)
    expert = bot("expert", setup)
    stalled = table(setup, [expert, expert], games)["totals"]["stalled_games"]
    return rate(stalled, games), duel(setup, expert, bot("expert", setup, stalls=False), games)


def stalling(scale):
    """A finding, with no target."""
    games = scale(6_000)
    found = on_all_cores(partial(_stalling, games=games), _FIRST_SCENARIOS)
    for scenario, (stalled, won) in found.items():
        note = f"an expert that stalls takes {interval(won)} from one that doesn't; {games:,} games"
        yield Figure(f"games with stalling in {scenario}", interval(stalled), "none", True, note)
