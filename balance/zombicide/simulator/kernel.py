"""The one compiled entry point, for sweeps, replays and tests alike."""

from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Annotated

from balance.compiled.jobs import BaseJob
from balance.compiled.kernel import CHECK_BOUNDS, Kernel, digest_of
from balance.compiled.records import rule
from balance.compiled.sums import Sums, add
from balance.zombicide.engine.deal import deal
from balance.zombicide.engine.ending import is_over
from balance.zombicide.engine.game import Game
from balance.zombicide.engine.rounds import play_round
from balance.zombicide.engine.vocabulary import MAX_ROUNDS, Ending


class Task(IntEnum):
    """All but the first let a test play a game one step at a time."""

    PLAY_GAMES = 0
    DEAL = 1
    PLAY_ROUND = 2


class Lengths:
    """Games, by their number of rounds."""

    games: Annotated[list[int], int, MAX_ROUNDS + 1]


class Tally:
    lengths: Annotated[list[Lengths], Lengths, len(Ending)]
    turns: int
    rounds: Sums
    deaths: Sums
    kills: Sums
    escapes: Sums
    necromancers_killed: Sums
    dragon_fires: Sums
    ballista_shots: Sums
    dragons_driven_off: Sums


class Job(BaseJob):
    tally: Tally
    game: Game


@rule
def run(job: Job) -> None:
    game = job.game
    if job.task == Task.DEAL:
        deal(game, job.seed, job.first)
    elif job.task == Task.PLAY_ROUND:
        play_round(game)
    else:
        while job.count > 0 and not game.illegal:
            deal(game, job.seed, job.first)
            while not is_over(game):
                play_round(game)
            _record(game, job.tally)
            job.first += 1
            job.count -= 1


@rule
def _record(game: Game, tally: Tally) -> None:
    board, history = game.board, game.board.history
    tally.lengths[board.ending].games[board.round_number] += 1
    tally.turns += history.turns
    add(tally.rounds, board.round_number)
    add(tally.deaths, history.deaths)
    add(tally.kills, history.kills)
    add(tally.escapes, history.escapes)
    add(tally.necromancers_killed, history.necromancers_killed)
    add(tally.dragon_fires, history.dragon_fires)
    add(tally.ballista_shots, history.ballista_shots)
    add(tally.dragons_driven_off, history.dragons_driven_off)


def kernel_sources() -> list[Path]:
    here = Path(__file__)
    return [here, *here.parents[1].glob("engine/**/*.py")]


@cache
def kernel(check_bounds: bool = CHECK_BOUNDS) -> Kernel:
    return Kernel(run, digest_of(kernel_sources()), check_bounds)
