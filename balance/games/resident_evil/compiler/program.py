"""Appends effects, steps, formulas and tags to the engine's tables."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from balance.games.resident_evil.compiler.bounds import ANY, NOT_NEGATIVE, TRUTH, Bounds, combined
from balance.games.resident_evil.compiler.syntax import EffectError
from balance.games.resident_evil.content.schema import Card
from balance.games.resident_evil.engine.limits import MAX_OPERANDS
from balance.games.resident_evil.engine.tables import Effect, Selection, Step, Tables
from balance.games.resident_evil.engine.vocabulary import (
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
    KIND = "a card kind"
    TYPE = "a weapon type"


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
    bounds: Bounds = field(default=ANY, compare=False)

    def __post_init__(self) -> None:
        # Each count of players repeats its condition, so nested ones multiply.
        if len(self.tokens) > _MAX_TOKENS:
            raise EffectError("this formula is too long; split it with a variable")

    def then(
        self, token: Token, sort: Sort = Sort.NUMBER, bounds: Bounds = NOT_NEGATIVE
    ) -> "Value":
        is_test = token.symbol in (Symbol.NOT, Symbol.IS)
        return Value((*self.tokens, token), sort, TRUTH if is_test else bounds)

    def join(self, symbol: Symbol, other: "Value", face: int = 0) -> "Value":
        """`face` is the card to blame for arithmetic that has no answer."""
        tokens = (*self.tokens, *other.tokens, Token(symbol, face))
        return Value(tokens, Sort.NUMBER, combined(symbol, self.bounds, other.bounds))

    def negated(self) -> "Value":
        if len(self.tokens) == 1 and self.tokens[0].symbol == Symbol.NUMBER:
            return number(-self.tokens[0].value)
        return number(0).join(Symbol.SUBTRACT, self)

    def as_truth(self) -> "Value":
        """As 1 or 0."""
        is_truth = self.bounds.low >= 0 and self.bounds.high <= 1
        return self if is_truth else self.then(Token(Symbol.NOT)).then(Token(Symbol.NOT))

    @property
    def is_negative(self) -> bool:
        """Never above 0, and not just 0."""
        return self.bounds.high <= 0 and self.bounds.low < 0

    @property
    def reads_battle(self) -> bool:
        return any(
            (token.symbol == Symbol.CARD_FACT and token.value >= CardFact.HEALTH)
            or (token.symbol == Symbol.GAME_FACT and token.value in _BATTLE_FACTS)
            for token in self.tokens
        )


def number(value: int, sort: Sort = Sort.NUMBER) -> Value:
    return Value((Token(Symbol.NUMBER, value),), sort, Bounds(value, value))


def variable(slot: int, sort: Sort = Sort.NUMBER, bounds: Bounds = ANY) -> Value:
    return Value((Token(Symbol.VARIABLE, slot),), sort, bounds)


class End(NamedTuple):
    """A way out of a step, which leads to whichever step is made next."""

    step: Step
    way: str


class Program:
    def __init__(self, tables: Tables, faces: Sequence[Card], known_names: set[str]) -> None:
        """`faces[i]` is face i + 1. `known_names` holds the folded name of every card."""
        self.known_names = known_names
        self.faces = faces
        # The face whose text is being compiled.
        self.face = 0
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
        # `spared` skips what a 0 decides, or if it is negative, what any other number decides.
        # This holds the position of the term that gave each operand.
        operands: list[int] = []
        last_division = -1
        for token in tokens:
            _check_room(self._term_count, len(self._terms), "formula terms")
            position, term = self._term_count, self._terms[self._term_count]
            self._term_count += 1
            term.symbol, term.value = token.symbol, token.value
            if token.cards.places:
                _write_cards(term.cards, token.cards)
            if token.symbol == Symbol.DIVIDE:
                last_division = position
            elif token.symbol == Symbol.OR:
                self._terms[operands[-2]].spared = operands[-2] - position
            elif token.symbol in (Symbol.AND, Symbol.MULTIPLY):
                # A product that a designer wrote must not hide a division by 0.
                hides = token.value and last_division > operands[-2]
                self._terms[operands[-2]].spared = 0 if hides else position - operands[-2]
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
        for name, given in fields.items():
            if isinstance(given, Value):
                step.reads_battle |= given.reads_battle
                setattr(step, name, self.formula(given))
            elif given is not None:
                setattr(step, name, given)
        return step

    def cut(self) -> list[End]:
        """Take the loose ends, so that they do not lead to the next step."""
        loose, self.loose = self.loose, []
        return loose

    def tie(self, ends: list[End], position: int) -> None:
        for step, way in ends:
            setattr(step, way, position)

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
            self._tags[tag].matches[1 : len(self.faces) + 1] = list(map(matches, self.faces))
        return self._tag_numbers[key]


def _write_cards(selection: Selection, cards: Cards) -> None:
    selection.places, selection.group, selection.tag = cards


def _check_room(used: int, limit: int, what: str) -> None:
    if used >= limit:
        raise EffectError(f"the cards of one game may have {limit} {what} in all; use fewer")
