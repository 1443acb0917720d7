"""The one compiled entry point, for sweeps, replays and tests alike."""

import os
from enum import IntEnum
from functools import cache
from pathlib import Path

from balance.compiled.kernel import Kernel, digest_of
from balance.compiled.records import rule
from balance.games.resident_evil.bots.answers import decide
from balance.games.resident_evil.bots.mind import Mind
from balance.games.resident_evil.engine.advance import advance
from balance.games.resident_evil.engine.deal import deal
from balance.games.resident_evil.engine.state import Game
from balance.games.resident_evil.engine.tally import Tally, record
from balance.games.resident_evil.engine.vocabulary import Ending


class Task(IntEnum):
    PLAY_GAMES = 0
    DEAL = 1
    ADVANCE = 2  # to the next question
    DECIDE = 3  # answer it


class Job:
    task: int
    seed: int
    first: int
    count: int
    tally: Tally
    mind: Mind
    game: Game


@rule
def run(job: Job) -> None:
    game = job.game
    if job.task == Task.DEAL:
        deal(game, job.seed, job.first)
    elif job.task == Task.ADVANCE:
        advance(game)
    elif job.task == Task.DECIDE:
        decide(game, job.mind)
    else:
        while job.count > 0 and not game.illegal:
            _play(game, job.mind, job.seed, job.first)
            record(game, job.tally, job.mind.stalls)
            job.first += 1
            job.count -= 1


@rule
def _play(game: Game, mind: Mind, seed: int, number: int) -> None:
    deal(game, seed, number)
    mind.stalls = 0
    while True:
        advance(game)
        if game.ending != Ending.NOT_YET:
            return
        decide(game, mind)


_HERE = Path(__file__)
BRANCHES = _HERE.with_name("branches.json")


def kernel_sources() -> list[Path]:
    return [_HERE, *_HERE.parents[1].glob("engine/**/*.py"), *_HERE.parents[1].glob("bots/**/*.py")]


@cache
def engine_digest() -> str:
    """Of all the code that a game's course and its counts depend on, compiled or not."""
    folders = ("engine", "bots", "content", "compiler", "simulator")
    deep = (path for name in folders for path in (_HERE.parents[1] / name).rglob("*.py"))
    return digest_of(deep)


@cache
def kernel(check_bounds: bool = os.environ.get("NUMBA_BOUNDSCHECK") == "1") -> Kernel:
    return Kernel(run, digest_of(kernel_sources()), check_bounds, BRANCHES)
