"""What a user waits for, and the memory needed, each measured in a new process."""

import os
import subprocess
import sys
import tempfile
import time
from statistics import median

from balance.resident_evil.bots.defaults import LEAST_BUDGET
from balance.resident_evil.simulator.kernel import kernel
from benchmarks.figures import Figure, skipped

_COMPILE_SECONDS, _HELP_SECONDS, _MEGABYTES = 120, 0.5, 500
_MEGABYTES_FOR_CELLS = 350
_EVOLVE_SECONDS, _MAIN_JOB_SECONDS, _SMALL_SWEEP_SECONDS = 30, 60, 2
# How far from linear time and from flat memory a tenfold run may be.
_LINEAR, _FLAT = 1.2, 1.25
_ONE_CELL = "--scenario neophyte --difficulty normal --inventory standard"
_BALANCE = [sys.executable, "-m", "balance"]
_LOAD = "from balance.resident_evil.simulator.kernel import kernel; kernel().load()"
# Memory does not depend on the cell, so this is the one whose games are over soonest.
_SHORTEST_GAMES = (
    "--mansion majini-rock --scenario neophyte --inventory standard "
    "--difficulty professional --players 1 --bot random"
)
# A child inherits its parent's peak, so a small process in between does the measuring.
_PEAK_OF_CHILD = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def _seconds(command, **environment):
    # A warm start has Python's bytecode cached, which some machines turn off.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""} | environment
    started = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=environment)
    return time.perf_counter() - started


def _timed(name, seconds, target):
    note = f"the median of {len(seconds)}, from {min(seconds):.2f} to {max(seconds):.2f} s"
    middle = median(seconds)
    return Figure(name, f"{middle:.2f} s", f"within {target} s", middle <= target, note)


def _compile_seconds():
    with tempfile.TemporaryDirectory() as empty:
        return _seconds([sys.executable, "-c", _LOAD], BALANCE_CACHE=empty)


def first_compile(scale):
    yield _timed("first compile", [_compile_seconds() for _ in range(scale(3))], _COMPILE_SECONDS)


def help_time(scale):
    seconds = [_seconds([*_BALANCE, "--help"]) for _ in range(scale(9))]
    yield _timed("balance --help", seconds, _HELP_SECONDS)


def _command_seconds(*words, out):
    kernel().load()
    with tempfile.TemporaryDirectory() as folder:
        return _seconds([*_BALANCE, *words, "--quiet", f"--out={folder}/{out}"])


def evolve_time(scale):
    seconds = [_command_seconds("evolve", out="found.toml") for _ in range(scale(3))]
    yield _timed("balance evolve", seconds, _EVOLVE_SECONDS)


def main_job_time(scale):
    job = ("sweep", "--mansion=majini-rock")
    seconds = [_command_seconds(*job, out="run") for _ in range(scale(3))]
    yield _timed("the main job, already compiled", seconds, _MAIN_JOB_SECONDS)


def small_sweep_time(scale):
    job = ("sweep", *_ONE_CELL.split(), "--games=1000", "--no-report")
    seconds = [_command_seconds(*job, out="run") for _ in range(scale(7))]
    yield _timed("a warm sweep of 1,000 games, with no report", seconds, _SMALL_SWEEP_SECONDS)


def _cost_of_sweep(*words):
    """In seconds and megabytes, with the engine compiled but no search cached."""
    with tempfile.TemporaryDirectory() as folder:
        cache = {"BALANCE_CACHE": f"{folder}/cache"}
        # Adapting has a kernel of its own, so a short search compiles both.
        first = ["--rounds=9", f"--budget={LEAST_BUDGET}", "--games=10", f"--out={folder}/first"]
        _seconds([*_BALANCE, "sweep", *_ONE_CELL.split(), *first, "--quiet"], **cache)
        sweep = ["sweep", *words, f"--out={folder}/run", "--quiet"]
        started = time.perf_counter()
        command = [sys.executable, "-c", _PEAK_OF_CHILD, *_BALANCE, *sweep]
        peak = int(subprocess.check_output(command, env=os.environ | cache))
    return time.perf_counter() - started, peak * (1 if sys.platform == "darwin" else 1024) / 1e6


def _growth(what, small, large, times):
    """`large` does `times` the work of `small`."""
    note = "; ".join(f"{seconds:.0f} s and {size:.0f} MB" for seconds, size in (small, large))
    time_each, memory = large[0] / small[0] / times, large[1] / small[1]
    name, target = f"time for each of {what}", f"at most {_LINEAR}x"
    yield Figure(name, f"{time_each:.2f}x", target, time_each <= _LINEAR, note)
    yield Figure(f"peak memory of {what}", f"{memory:.2f}x", f"at most {_FLAT}x", memory <= _FLAT)


def more_games(scale):
    if sys.platform == "win32":
        yield skipped("growth with games", "linear and flat", "It needs getrusage.")
        return
    games = scale(1_000_000)
    small, large = (
        _cost_of_sweep(*_SHORTEST_GAMES.split(), f"--games={n}") for n in (games, 10 * games)
    )
    yield from _growth(f"{10 * games:,} games against {games:,}", small, large, 10)
    note = f"with the report, and the engine already compiled: {_SHORTEST_GAMES}"
    name, target = f"peak memory of {10 * games:,} games", f"under {_MEGABYTES} MB"
    yield Figure(name, f"{large[1]:.0f} MB", target, large[1] < _MEGABYTES, note)


def more_cells(scale):
    if sys.platform == "win32":
        yield skipped("growth with cells", "linear and flat", "It needs getrusage.")
        return
    cells = scale(200)
    small, large = (
        _cost_of_sweep(
            *_ONE_CELL.split(),
            f"--set=Red Executioner.health={','.join(str(1 + n) for n in range(cells))}",
            f"--set=Red Executioner.damage={','.join(str(1 + n) for n in range(times))}",
            "--games=100",
            f"--budget={LEAST_BUDGET}",
            "--no-report",
        )
        for times in (1, 10)
    )
    yield from _growth(f"{10 * cells:,} cells against {cells:,}", small, large, 10)
    name, target = f"peak memory of {10 * cells:,} cells", f"within {_MEGABYTES_FOR_CELLS} MB"
    yield Figure(name, f"{large[1]:.0f} MB", target, large[1] <= _MEGABYTES_FOR_CELLS)
