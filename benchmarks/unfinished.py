"""How often two experts on normal fail to finish an official Story set-up."""

from functools import partial

from balance.resident_evil.content.lookup import is_plain_story
from balance.resident_evil.simulator.simulate import play
from benchmarks.figures import Figure, interval
from benchmarks.strength import UNFINISHED
from benchmarks.tables import ending_rate, on_all_cores
from tests.resident_evil.setups import CATALOG, CHARACTERS, make_setup, prepare

_FEWEST_TO_NAME = 5
# Outbreak prints no Story scenario, so a sweep gives its Mansion those of Mercenaries.
_LISTS = {"outbreak": "mercenaries"}


def official_pairs():
    return [
        (scenario.slug, mansion.slug)
        for scenario in CATALOG.scenarios.values()
        for mansion in CATALOG.mansions.values()
        if is_plain_story(scenario)
        and scenario.rulebook == _LISTS.get(mansion.rulebook, mansion.rulebook)
    ]


def _rate(pair, games):
    scenario, mansion = pair
    rulebook = CATALOG.mansions[mansion].rulebook
    roster = tuple(card for card in CHARACTERS if CATALOG.cards[card].box == rulebook)
    setup = make_setup(scenario=scenario, mansion=mansion, roster=roster)
    return ending_rate(play(prepare(setup), 1, 0, games), "unfinished")


def measure(scale):
    pairs, games = official_pairs(), scale(2000)
    rates = on_all_cores(partial(_rate, games=games), pairs)
    worst = sorted(pairs, key=lambda pair: -rates[pair].value)
    over = sum(rate.value > UNFINISHED for rate in rates.values())
    lines = [f"{over} of {len(pairs)} set-ups are over, at {games:,} games each. The worst:"]
    lines += [
        f"{' in '.join(p)}: {interval(rates[p])}" for p in worst[: max(over, _FEWEST_TO_NAME)]
    ]
    name, target = "unfinished in the worst set-up", f"at most {UNFINISHED:.0%}"
    yield Figure(name, interval(rates[worst[0]]), target, over == 0, "\n".join(lines))
