"""Speed against the last release, which is taken from git and run beside this code."""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from benchmarks.figures import Figure, skipped
from benchmarks.speed import interleaved

_RELEASE = "8227279"
_ROOT = Path(__file__).parents[1]
_COMPILE_SHARE = 0.5
_ONE_CELL = {"difficulty": "normal", "inventory": "standard", "games": 4_000}
_COMPETING = _ONE_CELL | {"goal": "compete"}
# name: (the options of `sweep`, the most of the release's time that its games may take)
_SWEEPS = {
    "the main job": ({"mansion": "majini-rock", "games": 500}, 0.5),
    "Partners": (_COMPETING | {"scenario": "partners-in-escape", "partner": "on"}, 0.5),
    "Skills": (_COMPETING | {"scenario": "additional-benefits", "skills": "on"}, 0.5),
    "Mercenary": (
        _ONE_CELL | {"mode": "mercenary", "scenario": "quick-tactics", "inventory": "custom"},
        1,
    ),
    "Versus": (_ONE_CELL | {"mode": "versus", "scenario": "quick-and-easy"}, 1),
    "Outbreak": (_COMPETING | {"mode": "outbreak", "scenario": "outbreak"}, 1),
}
# For each line of options, it prints the CPU seconds that a game of that sweep spent in the kernel.
_PLAYER = """
import json, sys, tempfile, time
import balance
from balance.compiled.kernel import Kernel

seconds, call = [], Kernel.__call__

def timed(kernel, job):
    started = time.thread_time()
    call(kernel, job)
    seconds.append(time.thread_time() - started)

Kernel.__call__ = timed
for line in sys.stdin:
    seconds.clear()
    with tempfile.TemporaryDirectory() as out:
        run = balance.sweep(**json.loads(line), out=out, workers=1, no_report=True, quiet=True)
    print(sum(seconds) / run.results["games"].sum(), flush=True)
"""


@contextmanager
def _player(tree, cache):
    """Gives a function from a sweep's options to the seconds that each of its games takes."""
    settings = os.environ | {"PYTHONPATH": str(tree), "BALANCE_CACHE": str(cache)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", _PLAYER], cwd=tree, env=settings, **pipes) as run:

        def seconds(options):
            print(json.dumps(options), file=run.stdin, flush=True)
            return float(run.stdout.readline())

        yield seconds


def _first_wait(play):
    """How much longer a first run takes than a second."""
    times = [time.perf_counter()]
    for _ in range(2):
        play(_ONE_CELL | {"scenario": "neophyte", "games": 10, "bot": "novice"})
        times.append(time.perf_counter())
    return 2 * times[1] - times[0] - times[2]


def against_release(scale):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        archive = ["git", "-C", _ROOT, "archive", _RELEASE]
        if (packed := subprocess.run(archive, capture_output=True, check=False)).returncode:
            yield skipped(f"speed against {_RELEASE}", "half", "It needs the git history.")
            return
        subprocess.run(["tar", "-x", "-C", folder], input=packed.stdout, check=True)
        with _player(_ROOT, folder / "new") as new, _player(folder, folder / "old") as old:
            now, then = _first_wait(new), _first_wait(old)
            note = f"{now:.0f} s against {then:.0f} s"
            yield _share("a first run's wait", now / then, _COMPILE_SHARE, note)
            for name, (usual, most) in _SWEEPS.items():
                options = usual | {"games": scale(usual["games"])}
                # The first time, the bots also adapt and rate the characters.
                new(options), old(options)
                now, then, ratio = interleaved(partial(new, options), partial(old, options), 3)
                note = f"{1e6 * now:.0f} against {1e6 * then:.0f} microseconds a game"
                yield _share(f"the games of {name}", ratio, most, note)


def _share(name, ratio, most, note):
    name = f"{name}, against {_RELEASE}"
    return Figure(name, f"{ratio:.2f}x", f"at most {most}x", ratio <= most, note)
