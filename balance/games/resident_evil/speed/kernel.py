"""The one compiled entry point, for sweeps, replays and tests alike."""

import os
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Annotated

from balance.compiled.kernel import Kernel, digest_of
from balance.compiled.records import rule
from balance.compiled.sums import Sums, add
from balance.games.resident_evil.speed.bots import choose
from balance.games.resident_evil.speed.deal import deal
from balance.games.resident_evil.speed.ending import score_of, win_share
from balance.games.resident_evil.speed.race import begin_move, land_next_move
from balance.games.resident_evil.speed.state import Game
from balance.games.resident_evil.speed.vocabulary import (
    MAX_SECONDS,
    MILLISECONDS,
    PLAYERS,
    Ending,
    Stance,
)


class Task(IntEnum):
    PLAY_GAMES = 0
    DEAL = 1
    STEP = 2  # the bots choose, and one move lands
    BEGIN = 3  # the move written for `seat`
    LAND = 4


class Tally:
    turns: int
    kills: int
    mulligans: int
    endings: Annotated[list[int], int, len(Ending)]
    seconds: Sums
    winning_score: Sums
    reloads: Sums
    seat_shares: Annotated[list[Sums], Sums, PLAYERS]
    player_shares: Annotated[list[Sums], Sums, PLAYERS]
    player_scores: Annotated[list[Sums], Sums, PLAYERS]
    # Games, by their length in seconds.
    decided: Annotated[list[int], int, MAX_SECONDS + 1]
    unfinished: Annotated[list[int], int, MAX_SECONDS + 1]


class Job:
    task: int
    seed: int
    first: int
    count: int
    seat: int
    tally: Tally
    game: Game


@rule
def run(job: Job) -> None:
    game = job.game
    if job.task == Task.DEAL:
        deal(game, job.seed, job.first)
    elif job.task == Task.STEP:
        _step(game)
    elif job.task == Task.BEGIN:
        begin_move(game, job.seat)
    elif job.task == Task.LAND:
        land_next_move(game)
    else:
        while job.count > 0 and not game.illegal:
            _play(game, job.seed, job.first)
            _record(game, job.tally)
            job.first += 1
            job.count -= 1


@rule
def _play(game: Game, seed: int, number: int) -> None:
    deal(game, seed, number)
    while game.ending == Ending.NOT_YET and not game.illegal:
        _step(game)


@rule
def _step(game: Game) -> None:
    for seat in range(PLAYERS):
        if game.players[seat].stance == Stance.CHOOSING:
            choose(game, seat)
            begin_move(game, seat)
    if not game.illegal:
        land_next_move(game)


@rule
def _record(game: Game, tally: Tally) -> None:
    seconds = game.time // MILLISECONDS
    add(tally.seconds, seconds)
    tally.endings[game.ending] += 1
    if game.ending == Ending.UNFINISHED:
        tally.unfinished[seconds] += 1
    else:
        tally.decided[seconds] += 1
    first, second = game.players[0], game.players[1]
    add(tally.winning_score, max(score_of(game, first), score_of(game, second)))
    add(tally.reloads, first.reloads + second.reloads)
    for seat in range(PLAYERS):
        _record_player(game, seat, tally)


@rule
def _record_player(game: Game, seat: int, tally: Tally) -> None:
    player = game.players[seat]
    tally.turns += player.defeated.count + player.reloads + player.mulligans
    tally.kills += player.defeated.count
    tally.mulligans += player.mulligans
    share = win_share(game, seat)
    add(tally.seat_shares[seat], share)
    add(tally.player_shares[player.entrant], share)
    add(tally.player_scores[player.entrant], score_of(game, player))


def kernel_sources() -> list[Path]:
    """The whole package: it compiles so quickly that a needless build costs little."""
    return list(Path(__file__).parent.rglob("*.py"))


@cache
def engine_digest() -> str:
    return digest_of(kernel_sources())


@cache
def kernel(check_bounds: bool = os.environ.get("NUMBA_BOUNDSCHECK") == "1") -> Kernel:
    return Kernel(run, engine_digest(), check_bounds)
