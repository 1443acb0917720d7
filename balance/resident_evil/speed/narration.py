"""Tells a game from the events that the kernel logged."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from balance.compiled.records import Snapshots
from balance.core.story import with_summary
from balance.resident_evil.speed.rules import decorations_of, score_of, unplayed, win_share
from balance.resident_evil.speed.setup import Decks, SpeedSetup
from balance.resident_evil.speed.state import (
    MAX_MOVES,
    MILLISECONDS,
    WHOLE_WIN,
    Ending,
    Event,
    Game,
    LogEntry,
)

_LINES = {
    Event.DREW: "P{subject} draws {what}",
    Event.PLAYED: "P{subject} plays {what}",
    Event.DEFEATED: "P{subject} defeats {what}",
    Event.RELOADED: "P{subject} takes a Reload Counter: now {what}",
    Event.MULLIGANED: "P{subject} takes a mulligan",
    Event.PASSED: "P{subject} passes",
    Event.BEATEN: "P{subject} went for the same Infected, and must react again",
    Event.TURNED_UP: "Mansion {subject} shows {what}",
    Event.REBUILT: "Mansion {subject} is rebuilt from its face-up pile of {what}",
}
_ENDINGS = {
    Ending.PLAYED_OUT: "A player ran out of cards after {time}.",
    Ending.CLEARED: "The last Infected fell after {time}.",
    Ending.STANDSTILL: "Both players had passed on every Infected left after {time}.",
    Ending.UNFINISHED: f"The game met its cap of {MAX_MOVES} moves after {{time}}, unfinished.",
}
_VERDICTS = {0: "", WHOLE_WIN // 2: " and ties", WHOLE_WIN: " and wins"}


def narrate(game: Game, decks: Decks, setup: SpeedSetup) -> list[str]:
    logged = Snapshots(game.log.events)
    events = [logged[number] for number in range(game.log.count)]
    result = list(_result(game))
    moves = [*_introductions(game, setup), "", *_story(events, decks), "", *result]
    return with_summary(result, [], moves)


def _introductions(game: Game, setup: SpeedSetup) -> Iterator[str]:
    for seat, player in enumerate(game.players, 1):
        bot, reaction = setup.bots[player.entrant], setup.reactions[player.entrant]
        yield f"P{seat} is the {bot} bot, with a mean reaction time of {reaction} ms."


def _story(events: Sequence[LogEntry], decks: Decks) -> Iterator[str]:
    """Cards drawn or played together share a line."""
    for (time, event, subject), run in groupby(events, _line_of):
        what = ", ".join(_detail(entry, decks) for entry in run)
        line = _LINES[Event(event)].format(subject=subject + 1, what=what)
        yield f"{_seconds(time):>10}  {line}"


def _line_of(entry: LogEntry) -> tuple[int, int, int]:
    return entry.time, entry.event, entry.subject


def _detail(entry: LogEntry, decks: Decks) -> str:
    if entry.event in (Event.DREW, Event.PLAYED):
        return decks.resources[entry.detail].name
    if entry.event in (Event.DEFEATED, Event.TURNED_UP):
        infected = decks.infected[entry.detail]
        return f"{infected.name}, {infected.health} health"
    return str(entry.detail)


def _seconds(time: int) -> str:
    return f"{time / MILLISECONDS:.3f} s"


def _result(game: Game) -> Iterator[str]:
    yield _ENDINGS[Ending(game.ending)].format(time=_seconds(game.time))
    for seat, player in enumerate(game.players):
        yield (
            f"P{seat + 1} ends on {score_of(game, player)}{_VERDICTS[win_share(game, seat)]}: "
            f"{decorations_of(game, player)} for kills, minus {player.reloads} for Reload Counters "
            f"and {unplayed(player)} for unplayed cards."
        )
