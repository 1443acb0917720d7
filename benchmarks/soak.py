"""Audits many games with bounds checks on: `python -m benchmarks.soak --games 1000000`."""

import argparse
import os
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from itertools import count

from balance.resident_evil.engine.vocabulary import Ending
from tests.resident_evil.invariants import audit_games, auditor, characters_dealt, verdict
from tests.resident_evil.setups import CATALOG, CHARACTERS, prepare
from tests.resident_evil.tour import MANSIONS, MODES, WAYS, label, tour, way_of

# Enough to make the time spent preparing a set-up small.
_GAMES_PER_SETUP = 2500
_BOTS = ("random", "novice", "expert")


@dataclass
class Findings:
    decisions: int = 0
    endings: Counter = field(default_factory=Counter)
    characters: set = field(default_factory=set)
    breaches: list = field(default_factory=list)

    def add(self, other):
        self.decisions += other.decisions
        self.endings += other.endings
        self.characters |= other.characters
        self.breaches += other.breaches


def audit_setup(setup, seed, games, thorough):
    prepared = prepare(setup)
    try:
        audit = audit_games(prepared, seed, games, cards_once_a_turn=not thorough)
    except IndexError as error:
        return Findings(breaches=[f"{error}: {label(setup)}"])
    return Findings(
        int(audit.decisions),
        Counter({ending.name.lower(): int(audit.endings[ending]) for ending in Ending}),
        characters_dealt(audit, prepared),
        [f"{verdict(audit)}: {label(setup)}"] if audit.breach else [],
    )


def split(games, ways):
    """The games of each set-up. Even a small run visits every scenario and way to play."""
    setups = min(games, max(len(CATALOG.scenarios), len(ways), games // _GAMES_PER_SETUP))
    return [games // setups + (index < games % setups) for index in range(setups)]


def soak(setups, sizes, options):
    findings = Findings()
    auditor().load(lambda: print("Compiling the audit...", file=sys.stderr))
    seeds = count(options.seed * len(setups))
    # Processes, since preparing a set-up holds the GIL.
    with ProcessPoolExecutor(options.workers) as pool:
        for found in pool.map(
            partial(audit_setup, thorough=options.thorough), setups, seeds, sizes
        ):
            findings.add(found)
            for breach in found.breaches:
                print(f"BREACH {breach}", flush=True)
    return findings


def print_summary(setups, findings, thorough):
    cards = "after every decision" if thorough else "once a turn and at the end"
    print(f"{findings.endings.total():,} games in {len(setups)} set-ups")
    print(f"{findings.decisions:,} decisions checked; cards counted {cards}")
    print("endings:", ", ".join(f"{name} {games:,}" for name, games in findings.endings.items()))
    for name, visited, whole in [
        ("ways to play", set(map(way_of, setups)), WAYS),
        ("scenarios", {setup.scenario.slug for setup in setups}, CATALOG.scenarios),
        ("Mansions, combined ones included", {setup.mansion.slug for setup in setups}, MANSIONS),
        ("characters", findings.characters, CHARACTERS),
    ]:
        print(f"{name}: {len(visited)} of {len(whole)}")
    print(f"breaches: {len(findings.breaches)}")


def read_options():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.soak", description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--bots", nargs="+", choices=_BOTS, default=["random"])
    parser.add_argument("--modes", nargs="+", choices=MODES, default=MODES)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    parser.add_argument("--thorough", action="store_true", help="count cards after every decision")
    options = parser.parse_args()
    if options.games < 1 or options.workers < 1:
        parser.error("--games and --workers must be at least 1")
    return options


def main():
    options = read_options()
    started = time.perf_counter()
    ways = [way for way in WAYS if way.mode in options.modes]
    sizes = split(options.games, ways)
    setups = list(tour(len(sizes), options.bots, options.seed, ways))
    findings = soak(setups, sizes, options)
    print_summary(setups, findings, options.thorough)
    print(f"took {time.perf_counter() - started:.0f} s")
    return 1 if findings.breaches else 0


if __name__ == "__main__":
    sys.exit(main())
