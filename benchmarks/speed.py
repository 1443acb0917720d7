"""Speed, as ratios of runs that take turns, so that a busy machine slows both sides alike."""

import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

import balance
from balance.resident_evil.simulate import play, prepare
from benchmarks.figures import Figure, skipped
from tests.resident_evil.setups import make_setup

_SHARE_OF_YARDSTICK, _SPEED_UP = 0.08, 1.7
_CELL = {
    "mansion": "majini-rock",
    "scenario": "neophyte",
    "difficulty": "normal",
    "inventory": "standard",
}


def interleaved(first, second, repeats):
    """The median of each, and the median of first over second."""
    pairs = [(first(), second()) for _ in range(repeats)]
    firsts, seconds = zip(*pairs, strict=True)
    return median(firsts), median(seconds), median(a / b for a, b in pairs)


def _turns_per_second(prepared, games):
    started = time.process_time()
    turns = play(prepared, 1, 0, games)["totals"]["turns"]
    return turns / (time.process_time() - started)


def against_yardstick(scale):
    name, target = "expert's speed against C", f"at least {_SHARE_OF_YARDSTICK:.0%}"
    source = Path(os.environ.get("YARDSTICK") or "../shared/yardstick.c")
    if not source.is_file() or not shutil.which("cc"):
        yield skipped(name, target, f"It needs cc, and {source}; YARDSTICK sets that path.")
        return
    prepared = prepare(make_setup())
    play(prepared, 1, 0, 1)
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "yardstick"
        subprocess.run(["cc", "-O3", "-march=native", source, "-o", program], check=True)
        ours, theirs, ratio = interleaved(
            lambda: _turns_per_second(prepared, scale(3000)),
            lambda: float(subprocess.check_output([program])),
            scale(9),
        )
    note = f"{ours:,.0f} against {theirs:,.0f} player-turns per CPU second"
    yield Figure(name, f"{ratio:.1%}", target, ratio >= _SHARE_OF_YARDSTICK, note)


def _sweep_seconds(workers, games):
    with tempfile.TemporaryDirectory() as folder:
        out, started = Path(folder) / "run", time.perf_counter()
        balance.sweep(**_CELL, games=games, workers=workers, out=out, no_report=True, quiet=True)
        return time.perf_counter() - started


def two_cores(scale):
    name, target = "two cores against one", f"at least {_SPEED_UP}x"
    if (os.cpu_count() or 1) < 2:
        yield skipped(name, target, "This machine has one core.")
        return
    games = scale(20_000)
    _sweep_seconds(1, 1)  # so that neither side pays for the imports
    one, two, ratio = interleaved(
        lambda: _sweep_seconds(1, games), lambda: _sweep_seconds(2, games), scale(5)
    )
    note = f"a sweep of {games:,} games takes {one:.1f} s on one and {two:.1f} s on two"
    yield Figure(name, f"{ratio:.2f}x", target, ratio >= _SPEED_UP, note)
