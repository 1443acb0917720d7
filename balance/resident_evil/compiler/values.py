"""A compiled formula, with its type and the least and most that it could come to."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from balance.compiled.masks import has
from balance.resident_evil.compiler.syntax import EffectError
from balance.resident_evil.engine.effect_words import BATTLE_CARD_FACTS, GameFact, Symbol
from balance.resident_evil.engine.limits import MAX_IN_FORMULA
from balance.resident_evil.engine.vocabulary import ANY_CARD, Group


class Bounds(NamedTuple):
    low: int
    high: int


ANY = Bounds(-MAX_IN_FORMULA, MAX_IN_FORMULA)
NOT_NEGATIVE = Bounds(0, MAX_IN_FORMULA)
TRUTH = Bounds(0, 1)

_OPERATORS: dict[Symbol, Callable[[int, int], int]] = {
    Symbol.ADD: operator.add,
    Symbol.SUBTRACT: operator.sub,
    Symbol.MULTIPLY: operator.mul,
    Symbol.DIVIDE: operator.floordiv,
    Symbol.MIN: min,
    Symbol.MAX: max,
}
_BATTLE_FACTS = (GameFact.TOTAL_DAMAGE, GameFact.FOE_HEALTH)
_MAX_TOKENS = 500


def _combined_bounds(symbol: Symbol, left: Bounds, right: Bounds) -> Bounds:
    if symbol == Symbol.AND:
        return Bounds(min(0, right.low), max(0, right.high))
    if symbol == Symbol.OR:
        return Bounds(min(left.low, right.low), max(left.high, right.high))
    if symbol not in _OPERATORS:
        return TRUTH
    # Each result is most extreme at the ends, and a quotient also at the divisors nearest 0.
    ends = [*right]
    if symbol == Symbol.DIVIDE:
        ends = [end for end in (*right, -1, 1) if end and right.low <= end <= right.high]
    results = [_OPERATORS[symbol](first, second) for first in left for second in ends]
    # A game stops if it goes past the limit, so only a formula that always would keeps such bounds.
    return Bounds(max(min(results), ANY.low), min(max(results), ANY.high))


class ValueType(Enum):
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
    """A formula in postfix order. Its type is checked so that no number is used as an index."""

    tokens: tuple[Token, ...]
    type: ValueType = ValueType.NUMBER
    bounds: Bounds = field(default=ANY, compare=False)

    def __post_init__(self) -> None:
        # Each count of players repeats its condition, so nested ones multiply.
        if len(self.tokens) > _MAX_TOKENS:
            raise EffectError("this formula is too long; split it with a variable")

    def then(
        self, token: Token, value_type: ValueType = ValueType.NUMBER, bounds: Bounds = NOT_NEGATIVE
    ) -> "Value":
        is_test = token.symbol in (Symbol.NOT, Symbol.IS)
        return Value((*self.tokens, token), value_type, TRUTH if is_test else bounds)

    def join(self, symbol: Symbol, other: "Value", design: int = 0) -> "Value":
        """`design` is the card to blame for arithmetic that has no answer."""
        tokens = (*self.tokens, *other.tokens, Token(symbol, design))
        return Value(tokens, ValueType.NUMBER, _combined_bounds(symbol, self.bounds, other.bounds))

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
            (token.symbol == Symbol.CARD_FACT and has(BATTLE_CARD_FACTS, token.value))
            or (token.symbol == Symbol.GAME_FACT and token.value in _BATTLE_FACTS)
            for token in self.tokens
        )


def number(value: int, value_type: ValueType = ValueType.NUMBER) -> Value:
    return Value((Token(Symbol.NUMBER, value),), value_type, Bounds(value, value))


def variable(slot: int, value_type: ValueType = ValueType.NUMBER, bounds: Bounds = ANY) -> Value:
    return Value((Token(Symbol.VARIABLE, slot),), value_type, bounds)
