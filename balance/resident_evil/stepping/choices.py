"""Puts the engine's question, and each answer that it lists, into plain words."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple, Self

from balance.compiled.masks import has, mask_of
from balance.resident_evil.compiler.values import ValueType
from balance.resident_evil.engine.effect_words import CARD_TRIGGERS, Hook, Operation, Variable
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.queries import character_of, holder_of, is_in_use, known_to
from balance.resident_evil.engine.skills import DRAFT_PACK
from balance.resident_evil.engine.state import Frame
from balance.resident_evil.engine.vocabulary import (
    NO_CARD,
    NOBODY,
    Ask,
    Destination,
    Kind,
    Move,
    Phase,
    Place,
    WeaponType,
)
from balance.resident_evil.simulator.kernel import Job
from balance.resident_evil.simulator.narration import seat_name
from balance.resident_evil.stepping.cards import Card, Cards
from balance.resident_evil.text.effect_text import statement_in_words

NONE, YES, NO, NUMBER, PLAYER = "none", "yes", "no", "number", "player"

# In the order of a turn, which is how they are listed.
_MOVES = {
    Move.TRAIN: ("train", "train {}"),
    Move.ACTIVATE: ("activate", "activate {}"),
    Move.PLAY_ALL_AMMO: ("play all ammo", "play all ammo"),
    Move.PLAY: ("play", "play {}"),
    Move.EXPLORE: ("explore", "explore"),
    Move.ATTACK: ("attack", "attack {}"),
    Move.BUY: ("buy", "buy {}"),
    Move.END_TURN: ("end turn", "end turn"),
}
_SENDING = {
    Destination.TRASH: "trash",
    Destination.OUTSIDE: "remove",
    Destination.DISCARD: "discard",
    Destination.HAND: "take",
}
_ORDER = [*(verb for verb, _ in _MOVES.values()), YES, NO]
_QUESTIONS = {
    Ask.MOVE: "What do you do?",
    Ask.WEAPON: "Which weapons do you use? Name one at a time.",
    Ask.X: "How much ammo does {card} fire?",
    Ask.EXPLORES: "How many Explores do you spend on this battle?",
    Ask.ANOTHER_REVEAL: "Do you spend an Explore to reveal another card?",
    Ask.PARTNER_LEADS: "Does your Partner lead?",
}
_FOR_THE_RULES = {
    Phase.DRAFT: "Which skill do you keep?",
    Phase.BURY_COMBO: "Which card of the combo goes under the Mansion next?",
    Phase.RETURN_INFECTION_CARDS: "Which Infection card do you give back?",
}
_WHICH: dict[int, str] = {Ask.CARD: "Which card?", Ask.PLAYER: "Which player?"}
_YES_OR_NO = (Ask.MAY, Ask.ANOTHER_REVEAL, Ask.PARTNER_LEADS)
_NAMED_NUMBERS: dict[ValueType, Any] = {ValueType.KIND: Kind, ValueType.TYPE: WeaponType}
# Two copies here may differ, as when only one has been used, so each is a choice of its own.
_IN_A_BATTLE = mask_of(Place.PLAY, Place.FOES, Place.ATTACHED)
_FIGHTERS = mask_of(Kind.WEAPON, Kind.INFECTED, Kind.INFECTION)


class Answer(NamedTuple):
    """As the engine takes it. Only a move has a subject."""

    value: int
    subject: int = NO_CARD


class Choice(str):
    """A legal answer. It is text, with its parts as attributes."""

    verb: str
    card: Card | None
    number: int | None

    def __new__(
        cls, text: str, verb: str = "", card: Card | None = None, number: int | None = None
    ) -> Self:
        choice = super().__new__(cls, text)
        choice.verb, choice.card, choice.number = verb or text, card, number
        return choice


def choices_of(job: Job, cards: Cards) -> dict[Answer, Choice]:
    """For the answers that have just been listed, in an order that tells nothing of hidden cards.

    Answers that come to the same, such as playing either of two copies, have equal choices.
    """
    listed: Any = job.answers.listed[: job.answers.count]
    answers = sorted(
        Answer(value, subject)
        for low, high, subject in listed.tolist()
        for value in range(low, high + 1)
    )
    choices = dict(zip(answers, _Wording(job.game, cards, answers).choices(), strict=True))
    return dict(sorted(choices.items(), key=lambda item: _place_in_list(item[1])))


def _place_in_list(choice: Choice) -> tuple[int, int, str]:
    rank = _ORDER.index(choice.verb) if choice.verb in _ORDER else choice.verb == NONE
    cost = choice.card.cost if choice.card and choice.verb == "buy" else 0
    return rank, choice.number or -cost, choice


def question_of(game: Game, cards: Cards) -> str:
    ask, frame = Ask(game.question.ask), game.frames[game.depth - 1]
    if ask == Ask.X:
        weapons = game.players[frame.seat].zones[Place.WEAPONS]
        unset = (
            card
            for card in weapons.cards[: weapons.count]
            if game.tables.designs[game.cards[card].design].x_limit
            and not game.battle_numbers[card].x
        )
        return _QUESTIONS[ask].format(card=cards.of(game, next(unset)).name)
    if ask in _QUESTIONS:
        return _QUESTIONS[ask]
    if frame.phase == Phase.DRAFT and frame.amount < DRAFT_PACK * game.tables.rules.players:
        return "Which skill do you take from this pack?"
    if not (source := source_of(game, cards)):
        return _FOR_THE_RULES[Phase(frame.phase)]
    words = statement_in_words(cards.prepared.asking[frame.step])
    return f"{_event(game, cards, frame)}{source.name}: {words}. {_prompt(game, cards, frame)}"


def source_of(game: Game, cards: Cards) -> Card | None:
    """The card whose effect is asking, if one is."""
    frame = game.frames[game.depth - 1]
    if frame.phase != Phase.RUN_EFFECT:
        return None
    return cards.by_design[game.tables.effects[frame.effect].design]


def _event(game: Game, cards: Cards, frame: Frame) -> str:
    """What an effect that reacts means by "it" or by "that card"."""
    hook, values = game.tables.effects[frame.effect].hook, frame.scope.values
    if hook == Hook.WOULD_TAKE_DAMAGE or hook == Hook.WOULD_HEAL:
        amount = game.frames[values[Variable.DETAIL]].amount
        what = f"heal {amount}" if hook == Hook.WOULD_HEAL else f"take {amount} damage"
        return f"{seat_name(values[Variable.PLAYER])} is about to {what}. "
    card = values[Variable.CARD] if has(CARD_TRIGGERS, hook) else NO_CARD
    if card == NO_CARD or not has(known_to(game, card), game.question.seat):
        return ""
    return f"This concerns {cards.of(game, card).name.removesuffix('.')}. "


def _prompt(game: Game, cards: Cards, frame: Frame) -> str:
    subject = game.tables.steps[frame.step].subject
    if game.question.ask != Ask.MAY:
        return _WHICH.get(game.question.ask, "Which?")
    if subject == Variable.UNUSED:
        return "Do you?"
    return f"Do you pick {cards.of(game, frame.scope.values[subject]).name}?"


class _Wording:
    def __init__(self, game: Game, cards: Cards, answers: list[Answer]) -> None:
        self._game, self._cards, self._answers = game, cards, answers
        self._frame = game.frames[game.depth - 1]
        self._used = Counter[str]()

    def choices(self) -> Iterator[Choice]:
        values, ask = [answer.value for answer in self._answers], self._game.question.ask
        if ask == Ask.MOVE:
            return map(self._move, self._answers)
        if ask == Ask.WEAPON:
            return map(self._weapon, values)
        if ask == Ask.CARD:
            return self._picks(values)
        if ask == Ask.PLAYER:
            return (Choice(self._character(seat), PLAYER, number=seat + 1) for seat in values)
        if ask in _YES_OR_NO:
            return (Choice(YES if value else NO) for value in values)
        return self._numbers(values)

    def _numbered(self, text: str) -> str:
        self._used[text] += 1
        return text if self._used[text] == 1 else f"{text} ({self._used[text]})"

    def _character(self, seat: int) -> str:
        card = self._cards.of(self._game, character_of(self._game, seat))
        return f"{seat_name(seat)} {card.name}"

    def _move(self, answer: Answer) -> Choice:
        game, (verb, text) = self._game, _MOVES[Move(answer.value)]
        if answer.value == Move.ACTIVATE:
            # Listing the answers has left the abilities here.
            effect = game.tables.effects[game.scratch.triggers.listeners[answer.subject].effect]
            card = self._cards.by_design[effect.design]
            level = f", level {effect.level}" if effect.level else ""
            return Choice(self._numbered(text.format(card.name + level)), verb, card)
        if answer.subject == NO_CARD:
            return Choice(text)
        card, instance = self._cards.of(game, answer.subject), game.cards[answer.subject]
        name = self._character(instance.owner) if instance.place == Place.CHARACTER else card.name
        text = text.format(name)
        return Choice(self._numbered(text) if answer.value == Move.TRAIN else text, verb, card)

    def _weapon(self, copy: int) -> Choice:
        if copy == NO_CARD:
            return Choice("no more weapons", NONE)
        game, card = self._game, self._cards.of(self._game, copy)
        place = game.cards[copy].place
        if place == Place.HAND and not is_in_use(game, copy):
            return Choice(f"use {card.name}", "use", card)
        whose = "your Partner's " if place == Place.ATTACHED else ""
        again = " again" if place == Place.PLAY or is_in_use(game, copy) else ""
        return Choice(self._numbered(f"use {whose}{card.name}{again}"), "use", card)

    def _picks(self, copies: list[int]) -> Iterator[Choice]:
        game, verb = self._game, self._verb()
        places = {copy: self._place_of(copy) for copy in copies if copy != NO_CARD}
        for copy in copies:
            if copy == NO_CARD:
                yield Choice("no card", NONE)
                continue
            card, instance = self._cards.of(game, copy), game.cards[copy]
            where = f" from {places[copy]}" if len(set(places.values())) > 1 else ""
            text = f"{verb} {card.name}{where}"
            differs = has(_IN_A_BATTLE, instance.place) and has(_FIGHTERS, instance.kind)
            yield Choice(self._numbered(text) if differs else text, verb, card)

    def _verb(self) -> str:
        if self._frame.phase != Phase.RUN_EFFECT:
            return "choose"
        steps = self._game.tables.steps
        purpose = steps[steps[self._frame.step].purpose]
        if purpose.operation == Operation.GAIN:
            return "gain"
        if purpose.operation != Operation.MOVE or purpose.other != Variable.UNUSED:
            return "choose"
        return _SENDING.get(Destination(purpose.value), "choose")

    def _place_of(self, copy: int) -> str:
        place, holder = Place(self._game.cards[copy].place), holder_of(self._game, copy)
        name = "market" if place == Place.PILES else place.name.lower().replace("_", " ")
        is_own = holder in (NOBODY, self._game.question.seat)
        return name if is_own else f"{seat_name(holder)}'s {name}"

    def _numbers(self, values: list[int]) -> Iterator[Choice]:
        named = None
        if self._game.question.ask == Ask.NUMBER:
            sort = list(ValueType)[self._game.tables.steps[self._frame.step].value]
            named = _NAMED_NUMBERS.get(sort)
        for value in values:
            text = named(value).name.lower().replace("_", " ") if named else str(value)
            yield Choice(text, NUMBER, number=value)
