"""What a user waits for, and the memory needed, each measured in a new process."""

import os
import subprocess
import sys
import tempfile
import time
from statistics import median

from balance.resident_evil.kernel import kernel
from benchmarks.figures import Figure, skipped

_COMPILE_SECONDS, _HELP_SECONDS, _MEGABYTES = 120, 0.5, 500
_EVOLVE_SECONDS, _MAIN_JOB_SECONDS = 30, 60
_BALANCE = [sys.executable, "-m", "balance"]
_LOAD = "from balance.resident_evil.kernel import kernel; kernel().load()"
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
    started = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=os.environ | environment)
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
    seconds = [_command_seconds(*job, out="run") for _ in range(scale(1))]
    yield _timed("the main job, already compiled", seconds, _MAIN_JOB_SECONDS)


def peak_memory(scale):
    games = scale(10_000_000)
    name, target = f"peak memory of {games:,} games", f"under {_MEGABYTES} MB"
    if sys.platform == "win32":
        yield skipped(name, target, "It needs getrusage.")
        return
    kernel().load()
    with tempfile.TemporaryDirectory() as folder:
        sweep = ["sweep", *_SHORTEST_GAMES.split(), f"--games={games}", f"--out={folder}/run"]
        command = [sys.executable, "-c", _PEAK_OF_CHILD, *_BALANCE, *sweep, "--quiet"]
        peak = int(subprocess.check_output(command))
    megabytes = peak * (1 if sys.platform == "darwin" else 1024) / 1e6
    note = f"with the report, and the engine already compiled: {_SHORTEST_GAMES}"
    yield Figure(name, f"{megabytes:.0f} MB", target, megabytes < _MEGABYTES, note)
