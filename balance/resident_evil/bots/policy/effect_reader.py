"""Reads compiled effects before any game: their steps, and what their formulas usually come to."""

import operator
from collections.abc import Callable, Iterator

from balance.compiled.masks import has
from balance.compiled.records import Snapshots
from balance.resident_evil.engine.effect_words import (
    PASSIVES,
    WITH_NO_OPERAND,
    WITH_ONE_OPERAND,
    CardFact,
    Operation,
    Symbol,
)
from balance.resident_evil.engine.limits import MAX_AMOUNT
from balance.resident_evil.engine.queries import is_printed
from balance.resident_evil.engine.tables import Design, Step, Tables, Term
from balance.resident_evil.engine.vocabulary import Place

# That a condition holds, or that an option is taken.
USUAL_CHANCE = 0.6

_TYPICAL_COUNTS = {Place.DECK: 6, Place.DISCARD: 6, Place.HAND: 3, Place.PLAY: 5, Place.FOES: 1}
_TYPICAL_FACTS = {CardFact.DAMAGE: 12, CardFact.COST: 30}
_ARITHMETIC: dict[int, Callable[[float, float], float]] = {
    Symbol.ADD: operator.add,
    Symbol.SUBTRACT: operator.sub,
    Symbol.MULTIPLY: operator.mul,
    Symbol.DIVIDE: lambda left, right: left / right if right else 0,
    Symbol.MIN: min,
    Symbol.MAX: max,
    Symbol.AND: min,
    Symbol.OR: max,
}


class EffectReader:
    def __init__(self, tables: Tables) -> None:
        self.effects = Snapshots(tables.effects)
        self._steps = Snapshots(tables.steps)
        self._terms = Snapshots(tables.terms)

    def printed(self, design: Design) -> list[int]:
        """The numbers of a design's own effects, without those that they set up."""
        numbers = range(design.first_effect, design.end_effect)
        return [number for number in numbers if is_printed(self.effects[number])]

    def walk(self, position: int) -> Iterator[Step]:
        """An effect's steps, without those of the effects that it sets up."""
        while (step := self._steps[position]).operation != Operation.STOP:
            yield step
            position = self._after(position)

    def _after(self, position: int) -> int:
        step = self._steps[position]
        if step.operation != Operation.ADD_LASTING:
            return position + 1
        if step.following > position:
            return step.following
        # It ends a loop over players and leads back, so step over its own clause instead.
        position += 1
        if has(PASSIVES, self.effects[step.value].hook):
            return position
        while self._steps[position].operation != Operation.STOP:
            position = self._after(position)
        return position + 1

    def terms(self, position: int) -> Iterator[Term]:
        while not (term := self._terms[position]).last:
            yield term
            position += 1
        yield term

    def typical(self, formula: int) -> float:
        stack: list[float] = []
        for term in self.terms(formula):
            symbol = term.symbol
            if has(WITH_NO_OPERAND, symbol):
                stack.append(term.value if symbol == Symbol.NUMBER else 1.5)
            elif has(WITH_ONE_OPERAND, symbol):
                stack[-1] = _typical_fact(term)
            else:
                right = stack.pop()
                stack[-1] = _ARITHMETIC.get(symbol, lambda *_: USUAL_CHANCE)(stack[-1], right)
                stack[-1] = max(-MAX_AMOUNT, min(stack[-1], MAX_AMOUNT))
        return stack[0]


def _typical_fact(term: Term) -> float:
    if term.symbol == Symbol.CARD_FACT:
        return _TYPICAL_FACTS.get(CardFact(term.value), 1)
    if term.symbol != Symbol.COUNT:
        return 1 if term.symbol == Symbol.IS else USUAL_CHANCE
    cards = sum(count for place, count in _TYPICAL_COUNTS.items() if has(term.cards.places, place))
    return (cards or 1.5) * (0.4 if term.cards.tag else 1)
