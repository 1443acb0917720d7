"""The one compiled entry point, for sweeps, replays and tests alike."""

import os
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Annotated

from balance.compiled.kernel import Kernel, digest_of
from balance.compiled.masks import has
from balance.compiled.records import rule, slow_path
from balance.compiled.sums import Sums, add
from balance.games.zombicide.bots.planner import choose_action, open_mind, take_bearings
from balance.games.zombicide.bots.whims import choose_at_random
from balance.games.zombicide.engine.actions import perform
from balance.games.zombicide.engine.deal import deal
from balance.games.zombicide.engine.figures import is_over
from balance.games.zombicide.engine.rounds import (
    begin_round,
    begin_turn,
    end_phase,
    seat_to_play,
    zombie_phase,
)
from balance.games.zombicide.engine.state import Game, Survivor
from balance.games.zombicide.engine.vocabulary import MAX_ROUNDS, Ending


class Task(IntEnum):
    PLAY_GAMES = 0
    DEAL = 1
    PLAY_ROUND = 2


class Lengths:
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


class Job:
    task: int
    seed: int
    first: int
    count: int
    tally: Tally
    game: Game


@rule
def run(job: Job) -> None:
    game = job.game
    if job.task == Task.DEAL:
        _set_up(game, job.seed, job.first)
    elif job.task == Task.PLAY_ROUND:
        _play_round(game)
    else:
        while job.count > 0 and not game.illegal:
            _set_up(game, job.seed, job.first)
            while not is_over(game):
                _play_round(game)
            _record(game, job.tally)
            job.first += 1
            job.count -= 1


@slow_path
def _set_up(game: Game, seed: int, number: int) -> None:
    open_mind(game)
    deal(game, seed, number)


@slow_path
def _play_round(game: Game) -> None:
    begin_round(game)
    for place in range(game.tables.team_size):
        seat = seat_to_play(game, place)
        if has(game.living, seat) and not is_over(game):
            play_turn(game, game.survivors[seat])
    if not is_over(game):
        zombie_phase(game)
        end_phase(game)


@rule
def play_turn(game: Game, survivor: Survivor) -> None:
    begin_turn(game, survivor)
    take_bearings(game, survivor)
    while has(game.living & ~game.done, survivor.seat) and not is_over(game):
        if game.mind.traits.at_random:
            choose_at_random(game, survivor)
        else:
            choose_action(game, survivor)
        perform(game, survivor, game.action)


@rule
def _record(game: Game, tally: Tally) -> None:
    board, progress = game.board, game.board.progress
    tally.lengths[board.ending].games[board.round_number] += 1
    tally.turns += progress.turns
    add(tally.rounds, board.round_number)
    add(tally.deaths, progress.deaths)
    add(tally.kills, progress.kills)
    add(tally.escapes, progress.escapes)
    add(tally.necromancers_killed, progress.necromancers_killed)
    add(tally.dragon_fires, progress.dragon_fires)
    add(tally.ballista_shots, progress.ballista_shots)
    add(tally.dragons_driven_off, progress.dragons_driven_off)


@cache
def engine_digest() -> str:
    here = Path(__file__)
    folders = (here.parent / "engine", here.parent / "bots")
    return digest_of([here, *(path for folder in folders for path in folder.rglob("*.py"))])


@cache
def kernel(check_bounds: bool = os.environ.get("NUMBA_BOUNDSCHECK") == "1") -> Kernel:
    return Kernel(run, engine_digest(), check_bounds)
