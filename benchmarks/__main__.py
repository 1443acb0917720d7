"""Prints each figure beside its target, and exits 1 if any is missed."""

import argparse
import os
import platform
import sys
from functools import partial

from benchmarks import (
    designer,
    footprint,
    learning,
    planted_cards,
    planted_numbers,
    release,
    report,
    rulings,
    speed,
    strength,
    unfinished,
    zombicide,
    zombicide_causes,
)

BENCHMARKS = {
    "speed": speed.against_peers,
    "release": release.against_release,
    "cores": speed.two_cores,
    "own-bot": speed.own_bot,
    "compile": footprint.first_compile,
    "help": footprint.help_time,
    "small-sweep": footprint.small_sweep_time,
    "more-games": footprint.more_games,
    "more-cells": footprint.more_cells,
    "evolve": footprint.evolve_time,
    "main-job": footprint.main_job_time,
    "report": report.default_report,
    "large-report": report.large_report,
    "strength": strength.against_novice,
    "ladder": strength.ladder,
    "stalling": strength.stalling,
    "unfinished": unfinished.measure,
    "simple": learning.against_simple,
    "unseen": learning.unseen,
    "rulings": rulings.measure,
    "matched-seeds": designer.matched_seeds,
    "false-alarms": designer.false_alarms,
    "planted-cards": planted_cards.measure,
    "planted-character": planted_numbers.planted_character,
    "known-answer": planted_numbers.known_answer,
    "zombicide-speed": zombicide.speed,
    "zombicide-bots": zombicide.bots,
    "zombicide-causes": zombicide_causes.measure,
}


def read_options():
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(BENCHMARKS)}; all by default")
    parser.add_argument("--scale", type=float, default=1, help="multiplies games and repeats")
    options = parser.parse_args()
    if unknown := [name for name in options.names if name not in BENCHMARKS]:
        parser.error(f"no benchmark is named {unknown[0]}; choose from {', '.join(BENCHMARKS)}")
    return options


def _scaled(scale, size):
    return max(1, round(size * scale))


def main():
    options = read_options()
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    missed = False
    for name in options.names or BENCHMARKS:
        for figure in BENCHMARKS[name](partial(_scaled, options.scale)):
            print(figure, flush=True)
            missed |= figure.met is False
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
