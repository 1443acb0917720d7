"""Speed, as ratios of runs that take turns, so that a busy machine slows both sides alike."""

import logging
import os
import shutil
import subprocess
import tempfile
import time
from functools import partial
from importlib.util import find_spec
from itertools import count
from pathlib import Path
from statistics import median

import balance
from balance.resident_evil.game import GAME
from balance.resident_evil.simulator.simulate import play
from benchmarks.figures import Figure, skipped
from benchmarks.tables import in_own_mode
from tests.resident_evil.setups import make_setup, prepare

_SHARE_OF_YARDSTICK, _SLOWEST_SHARE, _TIMES_PYMINION, _SPEED_UP = 0.15, 0.07, 100, 1.8
_TIMES_FOR_DEFERRING = 50
_STORY, _YARDSTICK, _PYMINION = "Story: neophyte", "the yardstick", "pyminion"
_OTHER_WAYS = {
    "Mercenary": "quick-tactics",
    "Versus": "quick-and-easy",
    "Outbreak": "outbreak",
    "Partners": "partners-in-escape",
    "Skills": "additional-benefits",
}
_SECONDS_A_SAMPLE = 0.3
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


def _sampler(play_some):
    """`play_some(n)` plays the nth few games and returns their turns."""

    def turns_per_second():
        started, turns = time.process_time(), 0
        for batch in count():
            turns += play_some(batch)
            if (seconds := time.process_time() - started) >= _SECONDS_A_SAMPLE:
                return turns / seconds

    play_some(0)
    return turns_per_second


def _ours(setup):
    prepared = prepare(setup)
    return _sampler(lambda batch: play(prepared, 1, 500 * batch, 500)["totals"]["turns"])


def _speed_game():
    simulator = GAME.simulator(balance.sweep(mode="speed", dry_run=True).grid.cells[0].setup)
    return _sampler(lambda batch: simulator.play(1, 2000 * batch, 2000)["totals"]["turns"])


def _pyminion():
    from pyminion.bots.examples import BigMoney, BigMoneySmithy
    from pyminion.expansions.base import base_set, smithy
    from pyminion.game import Game

    logging.disable(logging.CRITICAL)
    game = Game([BigMoney(), BigMoneySmithy()], [base_set], [smithy], log_stdout=False)
    return _sampler(lambda _: sum(player.turns for player in game.play().player_summaries))


def _peers(folder):
    peers = {_PYMINION: _pyminion()} if find_spec("pyminion") else {}
    if shutil.which("cc"):
        source, program = Path(__file__).with_name("yardstick.c"), Path(folder) / "yardstick"
        subprocess.run(["cc", "-O3", "-march=native", source, "-o", program], check=True)
        peers[_YARDSTICK] = lambda: float(subprocess.check_output([program]))
    return peers


def against_peers(scale):
    ours = {_STORY: _ours(make_setup())}
    ours |= {f"{way}: {slug}": _ours(in_own_mode(slug)) for way, slug in _OTHER_WAYS.items()}
    ours["Speed Mini-Game"] = _speed_game()
    with tempfile.TemporaryDirectory() as folder:
        samplers = ours | _peers(folder)
        rounds = [{name: run() for name, run in samplers.items()} for _ in range(scale(9))]
    speeds = {name: median(each[name] for each in rounds) for name in samplers}

    def ratio(name, peer):
        return median(each[name] / each[peer] for each in rounds)

    def lines(names):
        return "\n".join(f"{name}: {speeds[name]:,.0f} turns per CPU second" for name in names)

    name, target = "expert's speed against pyminion", f"at least {_TIMES_PYMINION}x"
    if _PYMINION in speeds:
        times = ratio(_STORY, _PYMINION)
        yield Figure(name, f"{times:.0f}x", target, times >= _TIMES_PYMINION, lines([_PYMINION]))
    else:
        yield skipped(name, target, 'It needs: pip install -e ".[bench]"')
    for name, ways, least in [
        ("expert's speed against C", [_STORY], _SHARE_OF_YARDSTICK),
        ("the slowest mode against C", list(ours), _SLOWEST_SHARE),
    ]:
        target = f"at least {least:.0%}"
        if _YARDSTICK not in speeds:
            yield skipped(name, target, f"It needs cc.\n{lines(ways)}")
            continue
        share = min(ratio(way, _YARDSTICK) for way in ways)
        yield Figure(name, f"{share:.1%}", target, share >= least, lines([*ways, _YARDSTICK]))


def _sweep_seconds(workers, games, bot="expert"):
    with tempfile.TemporaryDirectory() as folder:
        out, started = Path(folder) / "run", time.perf_counter()
        options = {"games": games, "workers": workers, "bot": bot, "out": out}
        balance.sweep(**_CELL, **options, no_report=True, quiet=True)
        return time.perf_counter() - started


def own_bot(scale):
    """A function's cost is that of being called at each question, and of what it reads."""
    bots = {
        "always defers": (lambda game: None, 2_000),
        "reads the choices at every question": (lambda game: game.choices and None, 200),
        "reads the view and the choices": (lambda game: game.view and game.choices and None, 100),
    }
    _sweep_seconds(1, 1)
    times, rates = [], []
    for name, (bot, games) in bots.items():
        count, many = scale(games), scale(20_000)
        own, _, ratio = interleaved(
            partial(_sweep_seconds, 1, count, bot), partial(_sweep_seconds, 1, many), scale(3)
        )
        times.append(ratio * many / count)
        rates.append(f"one that {name}: {times[-1]:.0f}x, or {count / own:.0f} games a second")
    target, met = f"at most {_TIMES_FOR_DEFERRING}x", times[0] <= _TIMES_FOR_DEFERRING
    name = "a function's time for a game, against the expert's"
    yield Figure(name, f"{times[0]:.0f}x", target, met, "\n".join(rates))


def two_cores(scale):
    name, target = "two cores against one", f"at least {_SPEED_UP}x"
    if (os.cpu_count() or 1) < 2:
        yield skipped(name, target, "This machine has one core.")
        return
    games = scale(40_000)
    _sweep_seconds(1, 1)  # so that neither side pays for the imports
    one, two, ratio = interleaved(
        lambda: _sweep_seconds(1, games), lambda: _sweep_seconds(2, games), scale(5)
    )
    note = f"a sweep of {games:,} games takes {one:.1f} s on one and {two:.1f} s on two"
    yield Figure(name, f"{ratio:.2f}x", target, ratio >= _SPEED_UP, note)
