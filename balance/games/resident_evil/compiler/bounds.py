"""The least and the most that a formula could come to, in any game."""

import operator
from collections.abc import Callable
from typing import NamedTuple

from balance.games.resident_evil.engine.limits import MAX_IN_FORMULA
from balance.games.resident_evil.engine.vocabulary import Symbol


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


def combined(symbol: Symbol, left: Bounds, right: Bounds) -> Bounds:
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
