"""Tells a game from the events that the kernel logged."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from balance.games.resident_evil.speed.ending import decorations_of, score_of, unplayed, win_share
from balance.games.resident_evil.speed.setup import SpeedSetup
from balance.games.resident_evil.speed.state import Game
from balance.games.resident_evil.speed.tables import Decks
from balance.games.resident_evil.speed.vocabulary import (
    MAX_MOVES,
    MILLISECONDS,
    WHOLE_WIN,
    Ending,
    Happening,
)

_LINES = {
    Happening.DREW: "P{subject} draws {what}",
    Happening.PLAYED: "P{subject} plays {what}",
    Happening.DEFEATED: "P{subject} defeats {what}",
    Happening.RELOADED: "P{subject} takes a Reload Counter: now {what}",
    Happening.MULLIGANED: "P{subject} takes a mulligan",
    Happening.PASSED: "P{subject} passes",
    Happening.BEATEN: "P{subject} went for the same Infected, and must react again",
    Happening.TURNED_UP: "Mansion {subject} shows {what}",
    Happening.REBUILT: "Mansion {subject} is rebuilt from its face-up pile of {what}",
}
_ENDINGS = {
    Ending.PLAYED_OUT: "A player ran out of cards after {time}.",
    Ending.CLEARED: "The last Infected fell after {time}.",
    Ending.STANDSTILL: "Both players had passed on every Infected left after {time}.",
    Ending.UNFINISHED: f"The game met its cap of {MAX_MOVES} moves after {{time}}, unfinished.",
}
_VERDICTS = {0: "", WHOLE_WIN // 2: " and ties", WHOLE_WIN: " and wins"}


class _Event(NamedTuple):
    time: int
    happening: int
    subject: int
    detail: int


def narrate(game: Game, decks: Decks, setup: SpeedSetup) -> list[str]:
    logged: Any = game.log.events[: game.log.count]
    events = [_Event(*event) for event in logged.tolist()]
    return [*_introductions(game, setup), "", *_story(events, decks), "", *_result(game)]


def _introductions(game: Game, setup: SpeedSetup) -> Iterator[str]:
    for seat, player in enumerate(game.players, 1):
        bot, reaction = setup.bots[player.entrant], setup.reactions[player.entrant]
        yield f"P{seat} is the {bot} bot, with a mean reaction time of {reaction} ms."


def _story(events: Sequence[_Event], decks: Decks) -> Iterator[str]:
    """Cards drawn or played together share a line."""
    for (time, happening, subject), run in groupby(events, _line_of):
        what = ", ".join(_detail(event, decks) for event in run)
        line = _LINES[Happening(happening)].format(subject=subject + 1, what=what)
        yield f"{_seconds(time):>10}  {line}"


def _line_of(event: _Event) -> tuple[int, int, int]:
    return event.time, event.happening, event.subject


def _detail(event: _Event, decks: Decks) -> str:
    if event.happening in (Happening.DREW, Happening.PLAYED):
        return decks.resources[event.detail].name
    if event.happening in (Happening.DEFEATED, Happening.TURNED_UP):
        infected = decks.infected[event.detail]
        return f"{infected.name}, {infected.health} health"
    return str(event.detail)


def _seconds(time: int) -> str:
    return f"{time / MILLISECONDS:.3f} s"


def _result(game: Game) -> Iterator[str]:
    yield _ENDINGS[Ending(game.ending)].format(time=_seconds(game.time))
    for seat, player in enumerate(game.players):
        yield (
            f"P{seat + 1} ends on {score_of(game, player)}{_VERDICTS[win_share(game, seat)]}: "
            f"{decorations_of(game, player)} for kills, less {player.reloads} for Reload Counters "
            f"and {unplayed(player)} for unplayed cards."
        )
