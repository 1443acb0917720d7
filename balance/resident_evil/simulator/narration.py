"""Tells a game from the events that the kernel logged."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from balance.compiled.masks import has
from balance.resident_evil.content.schema import Card
from balance.resident_evil.content.setup import Setup
from balance.resident_evil.engine.effect_words import PASSIVES, Hook
from balance.resident_evil.engine.ending import win_share
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.limits import MAX_EVENTS
from balance.resident_evil.engine.queries import partner_seat
from balance.resident_evil.engine.vocabulary import (
    NOBODY,
    Counter,
    Destination,
    Ending,
    Event,
    Place,
)

_LINES = {
    Event.SKIPPED: "loses this turn",
    Event.RECOVERED: "gets up with {amount} health",
    Event.BOUGHT: "buys {card} for {amount} of {total} gold",
    Event.PAID_AMMO: "pays {amount} ammo",
    Event.EXPLORED: "explores",
    Event.BOOSTED: "gives {card} {amount:+} damage",
    Event.TOUGHENED: "gives {card} {amount:+} health",
    Event.DISABLED: "makes {card} deal no damage",
    Event.REVEALED: "reveals {card}",
    Event.FOUGHT: "deals {amount} damage against {total} health",
    Event.DEFEATED: "defeats {card}: decorations now {total}",
    Event.HURT: "takes {amount} damage from {card}: now {total} health",
    Event.HEALED: "now has {amount} health",
    Event.MAX_HEALTH: "gets {amount:+} maximum health: now {total}",
    Event.LEVELLED: "is now level {amount}",
    Event.FELL: "falls",
    Event.ELIMINATED: "is permanently defeated",
    Event.WILL_SKIP: "will lose a turn",
    Event.EXTRA_TURN: "will take another turn",
    Event.LED: "leads",
    Event.PARTNER_LOST: "loses their partner, {card}",
    Event.ATTACKED: "attacks {card}",
    Event.HIT: "deals {amount} damage to {card}",
    Event.BEAT: "beats {card}",
    Event.LEFT_FACE_UP: "leaves {card} face up",
    Event.COMBO_GREW: "defeats {card}: the combo is {amount} long",
    Event.COMBO_SCORED: "scores a combo of {detail} for {amount}: decorations now {total}",
    Event.TIME_ADDED: "moves the clock {amount:+}: the last round is now {total}",
    Event.INFECTION: "gets {amount:+} infection: now {total}",
    Event.TURNED: "turns into {card}",
    Event.XP: "gets {amount:+} XP: now {total}",
    Event.TRAINED: "puts {amount} XP on {card}",
    Event.CANCELLED: "cancels {card}",
    Event.STAYS: "keeps {card} in play",
    Event.CARDS_SCORED: "gets {amount:+} decorations from cards: now {total}",
    Event.DRAINED: "loses {amount} XP from {card}",
}
_LISTS = {
    Event.HOLDS: "holds",
    Event.PLAYED: "plays",
    Event.DREW: "draws",
    Event.PEEKED: "peeks at",
    Event.SHOWED: "shows",
}
_MOVES = {
    Destination.TRASH: "trashes {card}{origin}",
    Destination.OUTSIDE: "removes {card}{origin} from the game",
    Destination.DISCARD: "discards {card}{origin}",
    Destination.HAND: "takes {card}{origin} into hand",
    Destination.DECK_TOP: "puts {card}{origin} on top of the deck",
    Destination.DECK_BOTTOM: "puts {card}{origin} under the deck",
    Destination.DECK_SHUFFLED: "shuffles {card}{origin} into the deck",
    Destination.ATTACHED: "attaches {card}",
    Destination.STORED: "stores {card}",
    Destination.ASIDE: "sets aside {card}{origin}",
    Destination.COMBO: "adds {card} to the combo",
    Destination.MANSION_TOP: "puts {card} on top of the Mansion",
    Destination.MANSION_BOTTOM: "puts {card} under the Mansion",
    Destination.MANSION_SHUFFLED: "shuffles {card} into the Mansion",
}
_ORIGINS = {Place.HAND: "hand", Place.DISCARD: "discard", Place.DECK: "deck"}
_ENDINGS = {
    Ending.WIN: "The boss fell in round {round}, within the clock of {limit}.",
    Ending.LATE: "The boss fell in round {round}, after the clock of {limit}.",
    Ending.LAST_STANDING: "One player was left in round {round}.",
    Ending.WIPE: "Everyone was permanently defeated by round {round}.",
    Ending.UNFINISHED: "The game was cut off at a limit in round {round}, and is unfinished.",
}
_MODE_ENDINGS = {
    ("mercenary", Ending.DECIDED): "Time ran out after round {round}.",
    ("mercenary", Ending.LAST_STANDING): "One team was left in round {round}.",
    ("versus", Ending.DECIDED): "The third decoration was won in round {round}.",
    ("outbreak", Ending.WIPE): "Everyone was infected or permanently defeated by round {round}.",
}
_HEADINGS = (Event.DEALT, Event.PARTNERED, Event.KEPT_SKILL, Event.TURN)


class _Event(NamedTuple):
    kind: int
    seat: int
    design: int
    detail: int
    amount: int
    total: int


def narrate(game: Game, cards: Sequence[Card], setup: Setup) -> list[str]:
    logged: Any = game.log.events[: game.log.count]
    narrator = _Narrator(game, cards, setup)
    lines = list(narrator.tell([_Event(*event) for event in logged.tolist()]))
    if game.log.count == MAX_EVENTS:
        lines.append(f"(The narration stops after {MAX_EVENTS} events.)")
    return [*lines, "", *narrator.result()]


class _Narrator:
    def __init__(self, game: Game, cards: Sequence[Card], setup: Setup) -> None:
        self._game, self._cards, self._setup = game, cards, setup
        self._players = {seat: f"P{seat + 1}" for seat in range(game.tables.rules.players)}
        partners = {partner_seat(seat): f"{name}'s partner" for seat, name in self._players.items()}
        self._seats = {**self._players, **partners, NOBODY: "nobody"}
        self._names = ["a copied effect", *(card.name for card in cards)]
        self._active = NOBODY

    def tell(self, events: list[_Event]) -> Iterator[str]:
        """Like events in a row share a line, and an effect's are tagged with its card."""
        for (cause, kind, seat, _), group in groupby(_with_causes(events), _line_of):
            run = [event for _, event in group]
            for text in self._texts(Event(kind), run):
                if kind in _HEADINGS:
                    yield from text.split("\n")
                else:
                    tag = "" if cause is None else f"[{self._names[cause]}] "
                    who = "" if seat == self._active else f"{self._seats[seat]} "
                    yield f"  {tag}{who}{text}"

    def _texts(self, kind: Event, run: list[_Event]) -> list[str]:
        cards = ", ".join(self._names[event.design] for event in run)
        if kind in _LISTS:
            return [f"{_LISTS[kind]} {cards}"]
        if kind == Event.MOVED:
            return [self._move(run[0], cards)]
        return [text for event in run if (text := self._text(kind, event))]

    def _text(self, kind: Event, event: _Event) -> str:
        card = self._names[event.design]
        match kind:
            case Event.BOOSTED | Event.TOUGHENED if event.amount == 0:
                return ""
            case Event.DEALT:
                bot = self._setup.players[event.detail].bot
                teams = self._setup.teams != "free-for-all"
                team = f", team {self._setup.team_of(event.detail) + 1}" if teams else ""
                return f"P{event.seat + 1} is {card}, with {event.amount} health ({bot} bot{team})."
            case Event.PARTNERED:
                return f"P{event.seat + 1}'s partner is {card}, with {event.amount} health."
            case Event.KEPT_SKILL:
                return f"{self._seats[event.seat]} keeps the skill {card}."
            case Event.DIVERTED if event.amount == NOBODY:
                return f"ignores the effect of {card}"
            case Event.DIVERTED:
                return f"turns the effect of {card} on {self._seats[event.amount]}"
            case Event.STRENGTHENED:
                return f"will heal {-event.amount} more"
            case Event.TURN:
                self._active = event.seat
                state = f"health {event.total}, decorations {event.detail}"
                return f"\nRound {event.amount}, P{event.seat + 1} {card} ({state})"
            case Event.TURNED if not event.design:
                return "turns"
            case Event.USED if self._cards[event.design - 1].kind == "infection":
                return f"uses {card}"
            case Event.USED:
                x = f", with X = {event.detail}" if event.detail else ""
                times = f", {event.total} times" if event.total > 1 else ""
                return f"uses {card} for {event.amount} ammo{x}{times}"
            case Event.ADDED:
                what = Counter(event.detail).name.lower().replace("next_hand", "card next hand")
                return f"gets {event.amount:+} {what}"
            case Event.PREVENTED:
                way = "less" if event.amount >= 0 else "more"
                return f"will take {abs(event.amount)} {way} damage"
            case Event.TOSSED:
                return f"tosses {'heads' if event.amount else 'tails'}"
            case Event.LASTING_EFFECT:
                hook = Hook(self._game.tables.effects[event.amount].hook)
                # A waiting trigger speaks up when it fires.
                told = has(PASSIVES, hook) or hook == Hook.NEXT_TURN
                name = hook.name.lower().replace("_", " ")
                return f"gets a lasting effect: {name}" if told else ""
        return _LINES.get(kind, "").format(card=card, **event._asdict())

    def _move(self, event: _Event, card: str) -> str:
        destination, place, holder = Destination(event.amount), Place(event.total), event.detail
        whose = "" if holder == event.seat else f"{self._seats[holder]}'s "
        origin = f" from {whose}{_ORIGINS[place]}" if place in _ORIGINS else ""
        if holder == partner_seat(event.seat):
            origin = " from the partner"
        elif destination == Destination.DISCARD and holder != event.seat:
            return f"gains {card}{origin}"
        elif destination == Destination.ATTACHED and place == Place.ATTACHED and whose:
            return f"takes {whose}{card}"
        return _MOVES[destination].format(card=card, origin=origin)

    def result(self) -> Iterator[str]:
        game = self._game
        if game.ending == Ending.NOT_YET:
            return
        ending = Ending(game.ending)
        line = _MODE_ENDINGS.get((self._setup.mode, ending)) or _ENDINGS[ending]
        yield line.format(round=game.round_number, limit=self._setup.round_limit)
        for seat, name in self._players.items():
            won = " and wins" if win_share(game, seat) else ""
            yield f"{name} ends on {game.players[seat].decorations}{won}."


def _without_new_hands(events: list[_Event]) -> Iterator[_Event]:
    """Each hand is shown when its turn starts, so its drawing, like a purchase's gain, is noise."""
    between_turns = True
    previous = None
    for event in events:
        if event.kind in (Event.HOLDS, Event.ENDED_TURN, Event.RECOVERED):
            between_turns = event.kind != Event.HOLDS
        bought = previous == Event.BOUGHT and event.amount == Destination.DISCARD
        previous = event.kind
        if bought:
            continue
        if not (between_turns and event.kind == Event.DREW):
            yield event


def _with_causes(events: list[_Event]) -> Iterator[tuple[int | None, _Event]]:
    """Pairs each event with the design whose effect brought it about, if any."""
    cause = None
    for event in _without_new_hands(events):
        if event.kind == Event.EFFECT:
            cause = event.design
        elif event.kind == Event.EFFECT_DONE:
            cause = None
        else:
            yield cause, event


def _line_of(entry: tuple[int | None, _Event]) -> tuple[int | None, int, int, tuple[int, ...]]:
    cause, event = entry
    route = (event.amount, event.total, event.detail) if event.kind == Event.MOVED else ()
    return cause, event.kind, event.seat, route
