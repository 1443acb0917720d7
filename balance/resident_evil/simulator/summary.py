"""Opens a replay with how the game ended, and with its turning points."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from balance.core.story import TurningPoint, with_summary
from balance.resident_evil.content.schema import Card
from balance.resident_evil.content.setup import Setup
from balance.resident_evil.engine.ending import team_size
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
    Event.FELL: ("{who} falls to {card}", 2),
    Event.PARTNER_LOST: ("{who} loses their partner, {card}", 1),
}
_LONG_WAIT = 5
_NO_WAIT = (Event.EXPLORED, Event.ATTACKED, Event.RECOVERED, Event.SKIPPED, Event.ELIMINATED)

# Each with its round.
Events = list[tuple[int, Logged]]
# With its position in the log.
Placed = tuple[int, TurningPoint]


def story_of(
    job: Job, cards: Sequence[Card], setup: Setup, notes: Mapping[int, list[str]] | None = None
) -> list[str]:
    game = job.game
    return with_summary(
        summary_of(game, cards, setup),
        turning_points(job, cards, setup),
        narrate(game, cards, setup, notes),
    )


def summary_of(
    game: Game, cards: Sequence[Card], setup: Setup, people: Collection[int] = ()
) -> list[str]:
    """`people` are the seats that no bot played."""
    players, lines = list(outcome_of(game, cards, setup).players.values()), []
    for seat in range(len(players)):
        number = int(game.players[seat].entrant)
        who = "you" if seat in people else setup.players[number].bot
        lines.append(_player_line(players[number], f"player {number + 1}, {who}", setup))
    verdict = f" The game is {'won' if players[0].win else 'lost'}." if setup.is_to_clear else ""
    return [ending_of(game, setup) + verdict, *lines]


def _player_line(player: PlayerOutcome, who: str, setup: Setup) -> str:
    result = "" if setup.is_to_clear else {0.0: "lost, ", 1.0: "won, "}.get(player.win, "tied, ")
    deck = " + ".join(f"{copies} {name}" for name, copies in player.deck.items())
    return (
        f"  {player.seat} {player.character} ({who}): {result}decorations {player.score}, "
        f"falls {player.falls}. Final deck: {deck or 'empty'}."
    )


def turning_points(job: Job, cards: Sequence[Card], setup: Setup) -> list[TurningPoint]:
    """Within a round they are in the order in which they happened."""
    game, names = job.game, ["an effect", *(card.name for card in cards)]
    events = list(_by_round(events_of(game)))
    found = [
        *_setbacks(events, names),
        *_boss_battles(game, events, names),
        *_best_combos(events),
        *_waits(events),
    ]
    points = [point for _, point in sorted(found)]
    if job.bot.ready_round:
        points.insert(0, TurningPoint(job.bot.ready_round, "a hand could first kill the boss", 2))
    is_a_race = not setup.is_to_clear and len(setup.players) > 1
    return [*points, *_last_lead(game)] if is_a_race else points


def _setbacks(events: Events, names: list[str]) -> Iterator[Placed]:
    beaten = False
    for number, event in events:
        if setback := _SETBACKS.get(Event(event.kind)):
            text = setback[0].format(who=seat_name(event.seat), card=names[event.design])
            if not (beaten and event.kind == Event.FELL):
                yield event.position, TurningPoint(number, text, setback[1])
            beaten = event.kind == Event.BEAT


def _by_round(events: list[Logged]) -> Iterator[tuple[int, Logged]]:
    number = 1
    for event in events:
        number = event.amount if event.kind == Event.TURN else number
        yield number, event


def _boss_battles(game: Game, events: Events, names: list[str]) -> Iterator[Placed]:
    designs: Any = game.tables.designs
    is_boss, boss = designs["boss"], 0
    for number, event in events:
        who = seat_name(event.seat)
        if event.kind in (Event.EXPLORED, Event.ATTACKED, Event.REVEALED):
            is_new_battle = event.kind != Event.REVEALED
            boss = event.design if is_boss[event.design] else 0 if is_new_battle else boss
        elif event.kind == Event.FOUGHT and boss and event.amount < event.total:
            numbers = f"{event.amount} damage against {event.total} health"
            text = f"{who} meets {names[boss]}, and fails: {numbers}"
            yield event.position, TurningPoint(number, text, 2)
        elif event.kind == Event.DEFEATED and is_boss[event.design]:
            yield event.position, TurningPoint(number, f"{who} defeats {names[event.design]}", 4)


def _best_combos(events: Events) -> Iterator[Placed]:
    combos = [(number, e) for number, e in events if e.kind == Event.COMBO_SCORED]
    best = {e.seat: (number, e) for number, e in sorted(combos, key=lambda each: each[1].amount)}
    for number, event in best.values():
        text = f"{seat_name(event.seat)} scores their best combo: {event.amount} decorations"
        yield event.position, TurningPoint(number, text, 2)


def _waits(events: Events) -> Iterator[Placed]:
    """Each player's longest row of turns in which they could have explored, and did not."""
    turns: dict[int, list[tuple[int, Logged, bool]]] = {}
    turned = set()
    for number, event in events:
        if event.kind == Event.TURNED:
            turned.add(event.seat)
        elif event.kind == Event.TURN:
            turns.setdefault(event.seat, []).append((number, event, event.seat not in turned))
        elif event.kind in _NO_WAIT and event.seat in turns:
            turns[event.seat][-1] = (*turns[event.seat][-1][:2], False)
    for seat, own in turns.items():
        rows = (list(row) for waited, row in groupby(own, lambda turn: turn[2]) if waited)
        if len(longest := max(rows, key=len, default=[])) >= _LONG_WAIT:
            number, event, _ = longest[0]
            text = f"{seat_name(seat)} begins {len(longest)} turns without an Explore"
            yield event.position, TurningPoint(number, text, 1 + (len(longest) >= 2 * _LONG_WAIT))


def _last_lead(game: Game) -> Iterator[TurningPoint]:
    leader, since = leading_team(game), int(game.round_number)
    while since > 1 and game.history.rounds[since - 1].leader == leader:
        since -= 1
    if leader != NOBODY:
        who = seat_name(leader) + ("'s team" if team_size(game, leader) > 1 else "")
        yield TurningPoint(since, f"{who} takes the lead for good", 3)
