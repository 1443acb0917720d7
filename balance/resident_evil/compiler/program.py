"""Appends effects, steps, formulas and tags to the engine's tables."""

import ast
from collections.abc import Callable, Sequence
from typing import NamedTuple

from balance.compiled.masks import has
from balance.compiled.records import Snapshots
from balance.resident_evil.compiler.syntax import EffectError
from balance.resident_evil.compiler.values import Cards, Token, Value, number
from balance.resident_evil.content.schema import Card
from balance.resident_evil.engine.effect_words import (
    CHOICES,
    WITH_NO_OPERAND,
    WITH_TWO_OPERANDS,
    Hook,
    Operation,
    Symbol,
    Variable,
)
from balance.resident_evil.engine.limits import MAX_OPERANDS
from balance.resident_evil.engine.tables import Effect, Selection, Step, Tables


class Exit(NamedTuple):
    """A way out of a step, which leads to whichever step is made next."""

    step: Step
    way: str


class Program:
    def __init__(self, tables: Tables, designs: Sequence[Card], known_names: set[str]) -> None:
        """`designs[i]` is design i + 1. `known_names` holds the folded name of every card."""
        self.known_names = known_names
        self.designs = designs
        # The design whose text is being compiled.
        self.design = 0
        # The statement being compiled, and that of each step that asks, to word its question.
        self.statement: ast.stmt = ast.Pass()
        self.asking: dict[int, ast.stmt] = {}
        self.steps, self.effects = tables.steps, tables.effects
        self._terms, self._tags = tables.terms, tables.tags
        self.step_count = self.effect_count = self._term_count = 0
        self.loose: list[Exit] = []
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
                self._terms[operands[-2]].skip = operands[-2] - position
            elif token.symbol in (Symbol.AND, Symbol.MULTIPLY):
                # A product that a designer wrote must not hide a division by 0.
                hides = token.value and last_division > operands[-2]
                self._terms[operands[-2]].skip = 0 if hides else position - operands[-2]
            if has(WITH_TWO_OPERANDS, token.symbol):
                operands.pop()
            if not has(WITH_NO_OPERAND, token.symbol):
                operands.pop()
            operands.append(position)
            if len(operands) > MAX_OPERANDS:
                raise EffectError("this formula nests too deeply; split it with a variable")
        term.last = True

    def step(
        self, operation: Operation, cards: Cards | None = None, **fields: Value | int | None
    ) -> Step:
        _check_room(self.step_count, len(self.steps), "steps")
        step = self.steps[self.step_count]
        if has(CHOICES, operation):
            self.asking[self.step_count] = self.statement
        self.step_count += 1
        step.operation = operation
        self.tie(self.cut(), self.step_count - 1)
        if operation != Operation.STOP:
            self.loose = [Exit(step, "following"), Exit(step, "otherwise")]
        if cards:
            _write_cards(step.cards, cards)
        for name, given in fields.items():
            if isinstance(given, Value):
                step.reads_battle |= given.reads_battle
                setattr(step, name, self.formula(given))
            elif given is not None:
                setattr(step, name, given)
        return step

    def cut(self) -> list[Exit]:
        """Take the loose exits, so that they do not lead to the next step."""
        loose, self.loose = self.loose, []
        return loose

    def tie(self, ends: list[Exit], position: int) -> None:
        for step, way in ends:
            setattr(step, way, position)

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
            self._tags[tag].matches[1 : len(self.designs) + 1] = list(map(matches, self.designs))
        return self._tag_numbers[key]


def _write_cards(selection: Selection, cards: Cards) -> None:
    selection.places, selection.group, selection.tag = cards


def _check_room(used: int, limit: int, what: str) -> None:
    if used >= limit:
        raise EffectError(f"the cards of one game may have {limit} {what} in all; use fewer")


def skip_idle_steps(tables: Tables, step_count: int, effect_count: int) -> None:
    """Points each jump past the steps that could change nothing. The steps keep their places."""
    steps, terms = Snapshots(tables.steps), Snapshots(tables.terms)
    effects = Snapshots(tables.effects)
    # Only an effect that may save a card from the trash asks what went with it.
    batches_matter = any(effects[n].hook == Hook.WOULD_TRASH for n in range(effect_count))

    def tests(position: int, variable: int) -> bool:
        step = steps[position]
        term = terms[step.amount]
        only_branches = step.operation == Operation.SET and step.result == Variable.UNUSED
        return (
            only_branches and term.last and (term.symbol, term.value) == (Symbol.VARIABLE, variable)
        )

    def landing(position: int, variable: int = Variable.UNUSED, way: str = "") -> int:
        """Where a jump ends up, if the way that it took tells whether a variable is 0."""
        while True:
            if steps[position].operation == Operation.NEW_BATCH and not batches_matter:
                position = steps[position].following
            elif tests(position, variable):
                position = getattr(steps[position], way)
            else:
                return position

    for position in range(step_count):
        for way in ("following", "otherwise"):
            target = getattr(steps[position], way)
            if (sooner := landing(target, steps[position].result, way)) != target:
                setattr(tables.steps[position], way, sooner)
    for index in range(effect_count):
        if (sooner := landing(effects[index].first_step)) != effects[index].first_step:
            tables.effects[index].first_step = sooner
