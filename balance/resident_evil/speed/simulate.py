"""Plays a set-up of the Speed Mini-Game on its compiled kernel, and counts the results."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import numpy as np

from balance.compiled.jobs import BaseJob, run_games
from balance.compiled.kernel import CHECK_BOUNDS, Kernel, digest_of
from balance.compiled.records import new_record, rule
from balance.compiled.sums import Sums, add, totals_of
from balance.core.cells import LOST, WON, Counts
from balance.core.game import Simulator
from balance.core.record import Brief
from balance.resident_evil.content.boxes import boxes_needed
from balance.resident_evil.content.catalog import speed_cards
from balance.resident_evil.speed.bots import choose
from balance.resident_evil.speed.narration import narrate
from balance.resident_evil.speed.rules import begin_move, deal, land_next_move, score_of, win_share
from balance.resident_evil.speed.setup import SpeedSetup, gather_decks, load_lists, write_tables
from balance.resident_evil.speed.state import (
    MAX_SECONDS,
    MILLISECONDS,
    PLAYERS,
    Ending,
    Game,
    Status,
)


class Task(IntEnum):
    """All but the first let a test play a game one step at a time."""

    PLAY_GAMES = 0
    DEAL = 1
    STEP = 2  # the bots choose, and one move lands
    BEGIN = 3  # start the move written for `seat`
    LAND = 4  # finish the move that is due first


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
    won: Annotated[list[int], int, MAX_SECONDS + 1]  # by player 1
    lost: Annotated[list[int], int, MAX_SECONDS + 1]


class Job(BaseJob):
    seat: int  # for Task.BEGIN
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
        if game.players[seat].status == Status.CHOOSING:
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
    if player.entrant == 0:
        tally.won[game.time // MILLISECONDS] += share > 0
        tally.lost[game.time // MILLISECONDS] += share == 0
    add(tally.seat_shares[seat], share)
    add(tally.player_shares[player.entrant], share)
    add(tally.player_scores[player.entrant], score_of(game, player))


def kernel_sources() -> list[Path]:
    """The whole package: it compiles so quickly that a needless build costs little."""
    return list(Path(__file__).parent.rglob("*.py"))


@cache
def kernel(check_bounds: bool = CHECK_BOUNDS) -> Kernel:
    return Kernel(run, digest_of(kernel_sources()), check_bounds)


def read_counts(tally: Tally) -> Counts:
    games, unfinished = int(sum(tally.endings)), int(tally.endings[Ending.UNFINISHED])
    counts = {
        "totals": {"games": games, "capped": unfinished, **_totals(tally)},
        "ending": {"decided": games - unfinished, "unfinished": unfinished},
        "length/decided": _histogram(tally.decided),
        "length/unfinished": _histogram(tally.unfinished),
        WON: _histogram(tally.won),
        LOST: _histogram(tally.lost),
    }
    for name, sums in (
        ("seat_share", tally.seat_shares),
        ("player_share", tally.player_shares),
        ("player_score", tally.player_scores),
    ):
        counts[name] = {str(n): int(each.total) for n, each in enumerate(sums, 1)}
        counts[f"{name}_squared"] = {str(n): int(each.squares) for n, each in enumerate(sums, 1)}
    return counts


def _totals(tally: Tally) -> dict[str, int]:
    totals = {"turns": tally.turns, "kills": tally.kills, "mulligans": tally.mulligans}
    # The game has no rounds, so seconds stand in for them as its length.
    for name, sums in (
        ("rounds", tally.seconds),
        ("winning_score", tally.winning_score),
        ("reloads", tally.reloads),
    ):
        totals |= totals_of(name, sums)
    return {name: int(total) for name, total in totals.items()}


def _histogram(games: Sequence[int]) -> dict[str, int]:
    return {str(seconds): int(games[seconds]) for seconds in np.flatnonzero(games).tolist()}


class SpeedSimulator(Simulator):
    def __init__(self, setup: SpeedSetup) -> None:
        self.setup, self.decks = setup, gather_decks(setup.catalog)
        # Never run itself: each batch of games works on a copy.
        self.job = new_record(Job)
        write_tables(self.job.game.tables, setup, self.decks)

    def load(self, on_compile: Callable[[], None]) -> None:
        kernel().load(on_compile)

    def play(self, seed: int, first: int, count: int) -> Counts:
        return read_counts(run_games(kernel(), self.job, seed, first, count).tally)

    def replay(self, seed: int, number: int) -> list[str]:
        job = run_games(kernel(), self.job, seed, number, 1, logged=True)
        return narrate(job.game, self.decks, self.setup)

    def content(self) -> dict[str, Any]:
        cards = [self.setup.catalog.cards[card_id] for card_id in speed_cards()]
        players = zip(self.setup.bots, self.setup.reactions, strict=True)
        return {
            "cards": [card.model_dump(mode="json") for card in cards],
            "lists": [load_lists().model_dump(mode="json")],
            "players": [{"bot": bot, "reaction": reaction} for bot, reaction in players],
            "names": {card.id: card.name for card in cards},
        }

    def brief(self) -> Brief:
        boxes = boxes_needed(self.setup.catalog, speed_cards())
        return Brief({"Boxes": ", ".join(map(str.capitalize, boxes))})


# docs/reference/python.md shows these two to users.
def prepare(setup: SpeedSetup) -> SpeedSimulator:
    return SpeedSimulator(setup)


def play(prepared: SpeedSimulator, seed: int, first: int, count: int) -> Counts:
    """Play games `first` to `first + count - 1`."""
    return prepared.play(seed, first, count)
