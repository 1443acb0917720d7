"""Opens a replay with how the game ended, and with its turning points."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from balance.core.story import TurningPoint, with_summary
from balance.resident_evil.content.schema import Card
from balance.resident_evil.content.setup import Setup
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.history import leading_team
from balance.resident_evil.engine.vocabulary import NOBODY, Event
from balance.resident_evil.simulator.kernel import Job
from balance.resident_evil.simulator.narration import (
    Logged,
    ending_of,
    events_of,
    narrate,
    seat_name,
)
from balance.resident_evil.simulator.outcome import PlayerOutcome, outcome_of

# Each with its weight. Where there are too many, the lightest are left out.
_SETBACKS = {
    Event.ELIMINATED: ("{who} is permanently defeated", 3),
    Event.TURNED: ("{who} turns", 3),
    Event.BEAT: ("{who} beats {card}", 2),
    Event.FELL: ("{who} falls to {card}", 1),
    Event.PARTNER_LOST: ("{who} loses their partner, {card}", 1),
}
_LONG_WAIT = 5


def story_of(
    job: Job, cards: Sequence[Card], setup: Setup, notes: Mapping[int, list[str]] | None = None
) -> list[str]:
    game = job.game
    return with_summary(
        summary_of(game, cards, setup),
        turning_points(job, cards, setup),
        narrate(game, cards, setup, notes),
    )


def summary_of(game: Game, cards: Sequence[Card], setup: Setup) -> list[str]:
    players = outcome_of(game, cards, setup).players
    lines = (_player_line(players[seat], setup) for seat in sorted(players))
    return [ending_of(game, setup), *lines]


def _player_line(player: PlayerOutcome, setup: Setup) -> str:
    result = "" if setup.is_to_clear else {0.0: "lost, ", 1.0: "won, "}.get(player.win, "tied, ")
    deck = " + ".join(f"{copies} {name}" for name, copies in player.deck.items())
    return (
        f"  {player.seat} {player.character}: {result}decorations {player.score}, "
        f"falls {player.falls}. Final deck: {deck or 'empty'}."
    )


def turning_points(job: Job, cards: Sequence[Card], setup: Setup) -> list[TurningPoint]:
    game, names = job.game, ["an effect", *(card.name for card in cards)]
    events = list(_by_round(events_of(game)))
    points = [
        TurningPoint(number, text.format(who=seat_name(e.seat), card=names[e.design]), weight)
        for number, e in events
        for text, weight in filter(None, [_SETBACKS.get(Event(e.kind))])
    ]
    if job.bot.ready_round:
        points.insert(0, TurningPoint(job.bot.ready_round, "a hand could first kill the boss", 2))
    points += [*_boss_battles(game, events, names), *_best_combos(events), *_waits(events)]
    return points if setup.is_to_clear or len(setup.players) == 1 else [*points, *_last_lead(game)]


def _by_round(events: list[Logged]) -> Iterator[tuple[int, Logged]]:
    number = 1
    for event in events:
        number = event.amount if event.kind == Event.TURN else number
        yield number, event


def _boss_battles(
    game: Game, events: list[tuple[int, Logged]], names: list[str]
) -> Iterator[TurningPoint]:
    designs: Any = game.tables.designs
    is_boss, boss = designs["boss"], 0
    for number, event in events:
        who = seat_name(event.seat)
        if event.kind in (Event.EXPLORED, Event.ATTACKED, Event.REVEALED):
            is_new_battle = event.kind != Event.REVEALED
            boss = event.design if is_boss[event.design] else 0 if is_new_battle else boss
        elif event.kind == Event.FOUGHT and boss and event.amount < event.total:
            numbers = f"{event.amount} damage against {event.total} health"
            yield TurningPoint(number, f"{who} meets {names[boss]}, and fails: {numbers}", 2)
        elif event.kind == Event.DEFEATED and is_boss[event.design]:
            yield TurningPoint(number, f"{who} defeats {names[event.design]}", 4)


def _best_combos(events: list[tuple[int, Logged]]) -> Iterator[TurningPoint]:
    combos = [(number, e) for number, e in events if e.kind == Event.COMBO_SCORED]
    best = {e.seat: (number, e) for number, e in sorted(combos, key=lambda each: each[1].amount)}
    for number, event in best.values():
        text = f"{seat_name(event.seat)} scores their best combo: {event.amount} decorations"
        yield TurningPoint(number, text, 2)


def _waits(events: list[tuple[int, Logged]]) -> Iterator[TurningPoint]:
    """Each player's longest row of turns with no Explore, if it is long."""
    turns: dict[int, list[tuple[int, bool]]] = {}
    for number, event in events:
        if event.kind == Event.TURN:
            turns.setdefault(event.seat, []).append((number, False))
        elif event.kind in (Event.EXPLORED, Event.ATTACKED):
            turns[event.seat][-1] = (number, True)
    for seat, own in turns.items():
        rows = (list(row) for explored, row in groupby(own, lambda turn: turn[1]) if not explored)
        if len(longest := max(rows, key=len, default=[])) >= _LONG_WAIT:
            text = f"{seat_name(seat)} begins {len(longest)} turns without an Explore"
            yield TurningPoint(longest[0][0], text, 2)


def _last_lead(game: Game) -> Iterator[TurningPoint]:
    leader, since = leading_team(game), int(game.round_number)
    while since > 1 and game.history.rounds[since - 1].leader == leader:
        since -= 1
    if leader != NOBODY:
        yield TurningPoint(since, f"{seat_name(leader)} takes the lead for good", 3)
