"""Tells a game from the events that the kernel logged."""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from balance.compiled.masks import has
from balance.resident_evil.content.schema import Card
from balance.resident_evil.content.setup import Setup
from balance.resident_evil.engine.effect_words import PASSIVES, Hook
from balance.resident_evil.engine.ending import win_share
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.limits import MAX_EVENTS, MAX_SEATS
from balance.resident_evil.engine.queries import is_partner, partner_seat
from balance.resident_evil.engine.vocabulary import (
    NOBODY,
    TO_DECK,
    TO_MANSION,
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
    Event.BOOSTED: "{card} gets {amount:+} damage",
    Event.TOUGHENED: "{card} gets {amount:+} health",
    Event.DISABLED: "{card} deals no damage",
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
# These happen to a card, so their lines name no player.
_TO_A_CARD = (Event.BOOSTED, Event.TOUGHENED, Event.DISABLED)
_FACE_DOWN = TO_DECK | TO_MANSION


class Logged(NamedTuple):
    position: int
    kind: int
    seat: int
    design: int
    detail: int
    amount: int
    total: int
    known_to: int


def events_of(game: Game) -> list[Logged]:
    logged: Any = game.log.events[: game.log.count]
    return [Logged(position, *event) for position, event in enumerate(logged.tolist())]


def narrate(
    game: Game, cards: Sequence[Card], setup: Setup, notes: Mapping[int, list[str]] | None = None
) -> list[str]:
    """Each of the `notes` goes before the event at its position in the log."""
    narrator, lines = Narrator(game, cards, setup), list[str]()
    waiting = sorted((notes or {}).items(), reverse=True)
    for position, line in narrator.tell(sorted(notes or ())):
        while waiting and waiting[-1][0] <= position:
            lines += waiting.pop()[1]
        lines.append(line)
    lines += [line for _, note in reversed(waiting) for line in note]
    if game.log.count == MAX_EVENTS:
        lines.append(f"(The narration stops after {MAX_EVENTS} events.)")
    return [*lines, "", *narrator.result()]


def ending_of(game: Game, setup: Setup) -> str:
    ending = Ending(game.ending)
    line = _MODE_ENDINGS.get((setup.mode, ending)) or _ENDINGS[ending]
    return line.format(round=game.round_number, limit=setup.round_limit)


class Narrator:
    def __init__(
        self,
        game: Game,
        cards: Sequence[Card],
        setup: Setup,
        viewer: int | None = None,
        people: Collection[int] = (),
    ) -> None:
        """With a `viewer`, it tells only what that seat saw. `people` are seats with no bot."""
        self._game, self._cards, self._setup = game, cards, setup
        self._viewer, self._people = viewer, people
        self._players = {seat: seat_name(seat) for seat in range(game.tables.rules.players)}
        self._seats = {seat: seat_name(seat) for seat in range(MAX_SEATS)}
        self._names = ["a copied effect", *(card.name for card in cards)]
        self._active = NOBODY

    def tell(self, breaks: Sequence[int] = ()) -> Iterator[tuple[int, str]]:
        """Each line, with the position of its first event.

        Like events in a row share a line, unless one of the sorted `breaks` lies between them. An
        effect's are tagged with its card, and name whoever receives it.
        """

        def line_of(entry: tuple[int | None, Logged]) -> tuple[int | None, int, int, object]:
            cause, event = entry
            route = (event.amount, event.total, event.detail) if event.kind == Event.MOVED else ()
            return cause, event.kind, event.seat, (route, bisect_right(breaks, event.position))

        for (cause, kind, seat, _), group in groupby(_with_causes(events_of(self._game)), line_of):
            run = [event for _, event in group]
            for text in self._texts(Event(kind), run):
                if kind not in _HEADINGS:
                    tag = "" if cause is None else f"[{self._names[cause]}] "
                    unnamed = kind in _TO_A_CARD or (seat == self._active and not tag)
                    text = f"  {tag}{'' if unnamed else f'{self._seats[seat]} '}{text}"
                yield from ((run[0].position, line) for line in text.split("\n"))

    def _texts(self, kind: Event, run: list[Logged]) -> list[str]:
        if kind not in _LISTS and kind != Event.MOVED:
            return [text for event in run if (text := self._text(kind, event))]
        names = [self._names[event.design] for event in run if self._is_seen(event)]
        if unseen := len(run) - len(names):
            names.append("a card" if unseen == 1 else f"{unseen} cards")
        cards = ", ".join(names)
        return [self._move(run[0], cards) if kind == Event.MOVED else f"{_LISTS[kind]} {cards}"]

    def _is_seen(self, event: Logged) -> bool:
        if self._viewer is None or has(event.known_to, self._viewer):
            return True
        if event.kind != Event.MOVED or has(_FACE_DOWN, event.amount):
            return False
        return event.amount != Destination.HAND or event.seat == self._viewer

    def _text(self, kind: Event, event: Logged) -> str:
        card = self._names[event.design]
        match kind:
            case Event.BOOSTED | Event.TOUGHENED if event.amount == 0:
                return ""
            case Event.DEALT:
                bot = f"{self._setup.players[event.detail].bot} bot"
                who = "you" if event.seat in self._people else bot
                teams = self._setup.teams != "free-for-all"
                team = f", team {self._setup.team_of(event.detail) + 1}" if teams else ""
                return f"P{event.seat + 1} is {card}, with {event.amount} health ({who}{team})."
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
                what = what.removesuffix("s") if abs(event.amount) == 1 else what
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

    def _move(self, event: Logged, card: str) -> str:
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
        yield ending_of(game, self._setup)
        for seat, name in self._players.items():
            won = " and wins" if win_share(game, seat) and not self._setup.is_to_clear else ""
            yield f"{name} ends on {game.players[seat].decorations}{won}."


def seat_name(seat: int) -> str:
    if is_partner(seat):
        return f"P{seat - NOBODY}'s partner"
    return "nobody" if seat == NOBODY else f"P{seat + 1}"


def _without_new_hands(events: list[Logged]) -> Iterator[Logged]:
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


def _with_causes(events: list[Logged]) -> Iterator[tuple[int | None, Logged]]:
    """Pairs each event with the design whose effect brought it about, if any."""
    cause = None
    for event in _without_new_hands(events):
        if event.kind == Event.EFFECT:
            cause = event.design
        elif event.kind == Event.EFFECT_DONE:
            cause = None
        else:
            yield cause, event
