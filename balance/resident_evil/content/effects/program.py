"""Appends effects, steps, formulas and tags to the engine's tables."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from balance.resident_evil.content.effects.syntax import EffectError
from balance.resident_evil.content.schema import Card
from balance.resident_evil.engine.limits import MAX_OPERANDS
from balance.resident_evil.engine.tables import Effect, Selection, Step, Tables
from balance.resident_evil.engine.vocabulary import (
    ANY_CARD,
    CardFact,
    GameFact,
    Group,
    Operation,
    Symbol,
)

_BATTLE_FACTS = (GameFact.TOTAL_DAMAGE, GameFact.FOE_HEALTH)
_MAX_TOKENS = 500


class Sort(Enum):
    NUMBER = "a number"
    CARD = "a card"
    PLAYER = "a player"


class Cards(NamedTuple):
    places: int = 0
    group: int = Group.ONE
    tag: int = ANY_CARD


class Token(NamedTuple):
    symbol: Symbol
    value: int = 0
    cards: Cards = Cards()


@dataclass(frozen=True)
class Value:
    """A formula in postfix order. Its sort is checked so that no number is used as an index."""

    tokens: tuple[Token, ...]
    sort: Sort = Sort.NUMBER

    def __post_init__(self) -> None:
        # Each count of players repeats its condition, so nested ones multiply.
        if len(self.tokens) > _MAX_TOKENS:
            raise EffectError("this formula is too long; split it with a variable")

    def then(self, token: Token, sort: Sort = Sort.NUMBER) -> "Value":
        return Value((*self.tokens, token), sort)

    def join(self, symbol: Symbol, other: "Value") -> "Value":
        return Value((*self.tokens, *other.tokens, Token(symbol)))

    @property
    def reads_battle(self) -> bool:
        return any(
            (token.symbol == Symbol.CARD_FACT and token.value >= CardFact.HEALTH)
            or (token.symbol == Symbol.GAME_FACT and token.value in _BATTLE_FACTS)
            for token in self.tokens
        )


def number(value: int, sort: Sort = Sort.NUMBER) -> Value:
    return Value((Token(Symbol.NUMBER, value),), sort)


def variable(slot: int, sort: Sort = Sort.NUMBER) -> Value:
    return Value((Token(Symbol.VARIABLE, slot),), sort)


class End(NamedTuple):
    """A way out of a step, which leads to whichever step is made next."""

    step: Step
    field: str


class Program:
    def __init__(self, tables: Tables, faces: Sequence[Card], known_names: set[str]) -> None:
        """`faces[i]` is face i + 1. `known_names` holds the folded name of every card."""
        self.known_names = known_names
        self._faces = faces
        self.steps, self.effects = tables.steps, tables.effects
        self._terms, self._tags = tables.terms, tables.tags
        self.step_count = self.effect_count = self._term_count = 0
        self.loose: list[End] = []
        self._formulas: dict[tuple[Token, ...], int] = {}
        self._tag_numbers: dict[str, int] = {}
        # Entry 0 of each table is its blank.
        self.formula(None)
        self.step(Operation.STOP)
        self._tags[self.tag("any", lambda card: True)].matches[0] = True

    def formula(self, value: Value | None) -> int:
        """No formula reads as 0, but as a condition it always holds."""
        tokens = value.tokens if value else ()
        if tokens not in self._formulas:
            self._formulas[tokens] = self._term_count
            self._write_formula(tokens or number(0).tokens)
        return self._formulas[tokens]

    def _write_formula(self, tokens: tuple[Token, ...]) -> None:
        # The position of the term that gave each operand.
        operands: list[int] = []
        for token in tokens:
            _check_room(self._term_count, len(self._terms), "formula terms")
            position, term = self._term_count, self._terms[self._term_count]
            self._term_count += 1
            term.symbol, term.value = token.symbol, token.value
            if token.cards.places:
                _write_cards(term.cards, token.cards)
            if token.symbol in (Symbol.AND, Symbol.MULTIPLY):
                self._terms[operands[-2]].spared = position - operands[-2]
            taken = (token.symbol >= Symbol.NOT) + (token.symbol >= Symbol.ADD)
            operands[len(operands) - taken :] = [position]
            if len(operands) > MAX_OPERANDS:
                raise EffectError("this formula nests too deeply; split it with a variable")
        term.last = True

    def step(
        self, operation: Operation, cards: Cards | None = None, **fields: Value | int | None
    ) -> Step:
        _check_room(self.step_count, len(self.steps), "steps")
        step = self.steps[self.step_count]
        self.step_count += 1
        step.operation = operation
        self.tie(self.cut(), self.step_count - 1)
        if operation != Operation.STOP:
            self.loose = [End(step, "following"), End(step, "otherwise")]
        if cards:
            _write_cards(step.cards, cards)
        for name, field in fields.items():
            if isinstance(field, Value):
                step.reads_battle |= field.reads_battle
                setattr(step, name, self.formula(field))
            elif field is not None:
                setattr(step, name, field)
        return step

    def cut(self) -> list[End]:
        """Take the loose ends, so that they do not lead to the next step."""
        loose, self.loose = self.loose, []
        return loose

    def tie(self, ends: list[End], position: int) -> None:
        for step, field in ends:
            setattr(step, field, position)

    def branch(self, condition: Value) -> list[End]:
        """Go on only if a condition holds. Returns the ends for when it does not."""
        last = self.loose[0].step if self.loose else None
        just_made = last is not None and [end.step is last for end in self.loose] == [True, True]
        if not (
            last is not None and just_made and condition.tokens == variable(last.result).tokens
        ):
            self.step(Operation.SET, amount=condition)
        return [self.loose.pop()]

    def effect(self) -> Effect:
        _check_room(self.effect_count, len(self.effects), "effects")
        self.effect_count += 1
        return self.effects[self.effect_count - 1]

    @property
    def tag_count(self) -> int:
        return len(self._tag_numbers)

    def tag(self, key: str, matches: Callable[[Card], bool]) -> int:
        if key not in self._tag_numbers:
            tag = self._tag_numbers[key] = len(self._tag_numbers)
            _check_room(tag, len(self._tags), "different card filters")
            self._tags[tag].matches[1 : len(self._faces) + 1] = list(map(matches, self._faces))
        return self._tag_numbers[key]


def _write_cards(selection: Selection, cards: Cards) -> None:
    selection.places, selection.group, selection.tag = cards


def _check_room(used: int, limit: int, what: str) -> None:
    if used >= limit:
        raise EffectError(f"the cards of one game may have {limit} {what} in all; use fewer")
