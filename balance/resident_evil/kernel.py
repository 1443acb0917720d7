"""The one compiled entry point, for sweeps, replays and tests alike."""

import os
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Annotated

from balance.compiled.kernel import Kernel, digest_of
from balance.compiled.records import rule
from balance.resident_evil.bots.answers import decide
from balance.resident_evil.bots.mind import Mind
from balance.resident_evil.engine.advance import advance
from balance.resident_evil.engine.deal import deal
from balance.resident_evil.engine.ending import win_share
from balance.resident_evil.engine.limits import MAX_FACES, MAX_PLAYERS, MAX_ROUNDS
from balance.resident_evil.engine.queries import top_of
from balance.resident_evil.engine.state import Game
from balance.resident_evil.engine.vocabulary import Ending, Place, Status


class Task(IntEnum):
    PLAY_GAMES = 0
    DEAL = 1
    ADVANCE = 2  # to the next question
    DECIDE = 3  # answer it


class Sums:
    """Enough for a mean and its interval."""

    count: int
    total: int
    squares: int


class Lengths:
    games: Annotated[list[int], int, MAX_ROUNDS + 1]


class Tally:
    turns: int
    explores: int
    kills: int
    capped: int
    rounds: Sums
    falls: Sums
    eliminations: Sums
    lengths: Annotated[list[Lengths], Lengths, len(Ending)]
    seat_shares: Annotated[list[Sums], Sums, MAX_PLAYERS]
    player_shares: Annotated[list[Sums], Sums, MAX_PLAYERS]
    character_shares: Annotated[list[Sums], Sums, MAX_FACES]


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
            _record(game, job.tally)
            job.first += 1
            job.count -= 1


@rule
def _play(game: Game, mind: Mind, seed: int, number: int) -> None:
    deal(game, seed, number)
    while True:
        advance(game)
        if game.ending != Ending.NOT_YET:
            return
        decide(game, mind)


@rule
def _add(sums: Sums, value: int) -> None:
    sums.count += 1
    sums.total += value
    sums.squares += value * value


@rule
def _record(game: Game, tally: Tally) -> None:
    tally.turns += game.turn.number
    tally.explores += game.explores
    tally.kills += game.kills
    tally.capped += game.capped
    tally.lengths[game.ending].games[game.round_number] += 1
    falls = eliminations = 0
    for seat in range(game.tables.rules.players):
        player = game.players[seat]
        falls += player.falls
        eliminations += player.status == Status.OUT
        share = win_share(game, seat)
        _add(tally.seat_shares[seat], share)
        _add(tally.player_shares[player.entrant], share)
        _add(tally.character_shares[game.cards[top_of(player.zones[Place.CHARACTER])].face], share)
    _add(tally.rounds, game.round_number)
    _add(tally.falls, falls)
    _add(tally.eliminations, eliminations)


_HERE = Path(__file__)


def kernel_sources() -> list[Path]:
    return [_HERE, *_HERE.parent.glob("engine/*.py"), *_HERE.parent.glob("bots/*.py")]


@cache
def engine_digest() -> str:
    """Of all the code that a game's course depends on, compiled or not."""
    preparation = [*_HERE.parent.glob("content/**/*.py"), *_HERE.parent.glob("bots/*/*.py")]
    return digest_of([*kernel_sources(), *preparation])


@cache
def kernel(check_bounds: bool = os.environ.get("NUMBA_BOUNDSCHECK") == "1") -> Kernel:
    return Kernel(run, digest_of(kernel_sources()), check_bounds)
