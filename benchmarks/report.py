"""How long `balance report` takes in a new process, and the size of its page."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import balance
from benchmarks.figures import Figure

_DEFAULT_SECONDS, _DEFAULT_MEGABYTES, _LARGE_SECONDS = 10, 3, 60
_LARGE = {"mansion": "all", "scenario": "all", "inventory": "standard", "bot": "novice"}


def _render(**options):
    """The cells, the seconds and the page's megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        run = balance.sweep(**options, out=folder, no_report=True, quiet=True)
        started = time.perf_counter()
        command = [sys.executable, "-m", "balance", "report", folder]
        subprocess.run(command, check=True, capture_output=True)
        seconds = time.perf_counter() - started
        return len(run.results), seconds, Path(folder, "report.html").stat().st_size / 1e6


def _timed(name, seconds, target):
    return Figure(name, f"{seconds:.1f} s", f"within {target} s", seconds <= target)


def default_report(scale):
    _, seconds, size = _render(games=scale(10_000))
    yield _timed("the default report", seconds, _DEFAULT_SECONDS)
    target = f"within {_DEFAULT_MEGABYTES} MB"
    yield Figure("its page", f"{size:.2f} MB", target, size <= _DEFAULT_MEGABYTES)


def large_report(scale):
    cells, seconds, _ = _render(**_LARGE, games=scale(100))
    yield _timed(f"a report of {cells:,} cells", seconds, _LARGE_SECONDS)
