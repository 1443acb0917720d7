"""The variables in scope at one point of an effect, and the steps that set them."""

import ast
from collections.abc import Callable
from dataclasses import dataclass, replace

from balance.resident_evil.compiler.expressions import Expressions
from balance.resident_evil.compiler.program import Exit, Program
from balance.resident_evil.compiler.syntax import EffectError
from balance.resident_evil.compiler.values import (
    NOT_NEGATIVE,
    Bounds,
    Cards,
    Value,
    ValueType,
    variable,
)
from balance.resident_evil.engine.effect_words import Hook, Operation, Symbol, Variable
from balance.resident_evil.engine.limits import MAX_VARIABLES


@dataclass
class Block:
    program: Program
    names: dict[str, Value]
    # Compiles a call that does something.
    act: Callable[["Block", ast.Call], Value]
    trigger: Hook | None = None
    next_slot: int = Variable.FIRST_FREE
    # Whether accepting a `may` uses up the effect for the turn.
    spends_on_may: bool = False
    # Whether skills may turn this text aside.
    divertible: bool = False
    # The call whose result nothing reads.
    unread: ast.Call | None = None

    @property
    def expressions(self) -> Expressions:
        """Not kept, as the cycle would hold a cell's megabytes of tables until it was collected."""
        return Expressions(self.program, self.names, lambda call: self.act(self, call), self.keep)

    def inner(self) -> "Block":
        return replace(self, names=dict(self.names), unread=None)

    def as_another(self) -> "Block":
        """Inside `with`, the character meant is the one named."""
        block = self.inner()
        block.names["self"] = block.names["you"]
        return block

    def new_slot(self) -> int:
        if self.next_slot == MAX_VARIABLES:
            raise EffectError("too many variables at once; split the effect in two")
        self.next_slot += 1
        return self.next_slot - 1

    def assign(self, slot: int, value: Value) -> int:
        self.program.step(Operation.SET, result=slot, amount=value)
        return slot

    def keep(self, value: Value) -> Value:
        """The value as it is now, whatever later steps do."""
        return variable(self.assign(self.new_slot(), value), value.type, value.bounds)

    def slot_of(self, value: Value) -> int:
        """A variable that holds the value."""
        if len(value.tokens) == 1 and value.tokens[0].symbol == Symbol.VARIABLE:
            return value.tokens[0].value
        return self.assign(self.new_slot(), value)

    def yielding(
        self,
        value_type: ValueType,
        operation: Operation,
        cards: Cards | None = None,
        bounds: Bounds = NOT_NEGATIVE,
        **fields: Value | int | None,
    ) -> Value:
        slot = self.new_slot()
        self.program.step(operation, cards, result=slot, **fields)
        return variable(slot, value_type, bounds)

    def sufferer(self, player: Value, on_character: bool) -> Value:
        """Whom an Infected's effect hits, once the player's skills have had their say."""
        seat = self.slot_of(player)
        self.program.step(Operation.EXPOSE, other=seat, value=int(on_character))
        return self.yielding(ValueType.PLAYER, Operation.DIVERTED_TO, other=seat)

    def skip_unless(self, condition: Value) -> list[Exit]:
        """The exits that skip ahead, to wherever `land` is given them."""
        steps = [end.step for end in self.program.loose]
        just_made = len(steps) == 2 and steps[0] is steps[1]
        # Every step branches on its own result, so that needs no test of its own.
        if not (just_made and condition.tokens == variable(steps[0].result).tokens):
            self.program.step(Operation.SET, amount=condition)
        return [self.program.loose.pop()]

    def land(self, ends: list[Exit]) -> None:
        self.program.loose += ends
