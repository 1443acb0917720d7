"""Compiles the calls that do something: draw(2), trash(hand), choose_player(others)."""

import ast
from difflib import get_close_matches

from balance.compiled.masks import has, lowest
from balance.inputs.names import listed
from balance.resident_evil.compiler.block import Block
from balance.resident_evil.compiler.expressions import group_of
from balance.resident_evil.compiler.filters import word
from balance.resident_evil.compiler.picking import PICKING_OPTIONS, Picking
from balance.resident_evil.compiler.syntax import EffectError, name_of
from balance.resident_evil.compiler.values import (
    NOT_NEGATIVE,
    TRUTH,
    Bounds,
    Cards,
    Value,
    ValueType,
    number,
    variable,
)
from balance.resident_evil.compiler.verbs import VERBS, Form, verb_named
from balance.resident_evil.engine.effect_words import PASSIVES, Hook, Operation, Symbol, Variable
from balance.resident_evil.engine.limits import MAX_TOTAL
from balance.resident_evil.engine.vocabulary import (
    DECK_KINDS,
    NOBODY,
    Counter,
    Destination,
    Place,
    WeaponType,
)

_NOTHING = number(0)


def act(block: Block, call: ast.Call) -> Value:
    """Emit the steps of a call, and return where its result will be."""
    name = name_of(call)
    done = _emit(block, name, call)
    if done is None:
        raise EffectError(
            f"`{ast.unparse(call)}` is no step that can be used here; {_usage(name)}", call
        )
    if block.unread is call and verb_named(name).only_yields:
        raise EffectError(
            f"`{name}` only yields an answer; use it after `if`, `with` or `name =`", call
        )
    if block.unread is not call and done is _NOTHING:
        raise EffectError(
            f"`{name}` yields nothing. Give it a line of its own, after any test such as "
            "`if ammo >= 20:`",
            call,
        )
    return done


def _emit(block: Block, name: str, call: ast.Call) -> Value | None:
    form = verb_named(name).form
    if form == Form.MOVE:
        return _move(block, call)
    if form in (Form.ON_CARDS, Form.AMOUNT_ON_CARDS):
        return _act_on_cards(block, call)
    _options(call, set())
    done = _change(block, name, call.args) or _choose(block, name, call.args)
    return done or _uncover(block, name, call.args) or _divert(block, name, call.args)


def _usage(name: str) -> str:
    if verb := VERBS.get(name):
        return verb.usage or (
            f"write {name}()" if verb.form == Form.BARE else f"write it like {name}(1)"
        )
    if (hook := word(Hook, name)) is not None and has(PASSIVES, hook):
        return "it is a passive, so put it under `always:`"
    near = get_close_matches(name, VERBS, 1)
    return f"the nearest is `{near[0]}`" if near else "docs/reference/effects.md lists the steps"


def _change(block: Block, name: str, arguments: list[ast.expr]) -> Value | None:
    verb, emit, given = verb_named(name), block.program.step, block.expressions.given
    match arguments:
        case [] if verb.form == Form.BARE:
            emit(_operation_of(name))
        case [] if name == "cancel" and block.trigger == Hook.PLAYS:
            emit(Operation.CANCEL)
        case [size] if name == "draw":
            emit(Operation.DRAW, amount=block.expressions.how_many(size))
        case [size] if verb.form in (Form.AMOUNT, Form.ON_CHARACTER):
            _change_by(block, name, given(size))
        case [size] if block.trigger in verb.under:
            amount = given(size)
            emit(Operation.PREVENT, amount=amount if name == "prevent" else amount.negated())
        case _:
            return None
    return _NOTHING


def _operation_of(name: str) -> Operation:
    operation = VERBS[name].operation
    assert operation is not None
    return operation


def _change_by(block: Block, name: str, amount: Value) -> None:
    if VERBS[name].opposite and amount.is_negative:
        name, amount = VERBS[name].opposite, amount.negated()
    on_character = VERBS[name].form == Form.ON_CHARACTER
    character = block.slot_of(block.names["self"]) if on_character else None
    block.program.step(
        _operation_of(name), amount=amount, other=character, value=word(Counter, name)
    )


def _choose(block: Block, name: str, arguments: list[ast.expr]) -> Value | None:
    def between(low: Value, high: Value, value_type: ValueType) -> Value:
        bounds = Bounds(low.bounds.low, max(low.bounds.high, high.bounds.high))
        # The step's value says how to word its answers.
        return block.yielding(
            value_type, Operation.CHOOSE_NUMBER, None, bounds, where=low, amount=high,
            value=list(ValueType).index(value_type),
        )  # fmt: skip

    match name, arguments:
        case "may", []:
            return _may(block)
        case "choose_number", [_, _]:
            low, high = block.expressions.in_turn(arguments, block.expressions.given)
            if low.bounds.low > high.bounds.high:
                raise EffectError("write the lowest number first, as in choose_number(0, 3)")
            return between(_within_limits(low), _within_limits(high), ValueType.NUMBER)
        case "choose_kind", []:
            return between(
                number(lowest(DECK_KINDS)), number(DECK_KINDS.bit_length() - 1), ValueType.KIND
            )
        case "choose_type", []:
            return between(number(WeaponType.UNTYPED + 1), number(max(WeaponType)), ValueType.TYPE)
        case "choose_player", [players, *filters] if group_of(players) and len(filters) <= 1:
            about = block.expressions.about(variable(Variable.IT, ValueType.PLAYER))
            where = about.test_of_it(filters[0]) if filters else None
            return block.yielding(
                ValueType.PLAYER, Operation.CHOOSE_PLAYER, value=group_of(players), where=where
            )
    return None


def _within_limits(amount: Value) -> Value:
    if amount.bounds.high > MAX_TOTAL:
        amount = amount.join(Symbol.MIN, number(MAX_TOTAL))
    return amount.join(Symbol.MAX, number(-MAX_TOTAL)) if amount.bounds.low < -MAX_TOTAL else amount


def _may(block: Block) -> Value:
    accepted = block.yielding(ValueType.NUMBER, Operation.MAY, None, TRUTH)
    if block.spends_on_may:
        declined = block.skip_unless(accepted)
        block.program.step(Operation.SPEND)
        block.land(declined)
    return accepted


def _uncover(block: Block, name: str, arguments: list[ast.expr]) -> Value | None:
    match name, arguments:
        case "coin", []:
            return block.yielding(ValueType.NUMBER, Operation.COIN, None, TRUTH)
        case "dig", [wanted] if (tag := block.expressions.tag(wanted)) is not None:
            block.names["flipped"] = variable(
                block.assign(Variable.FLIPPED, _NOTHING), bounds=NOT_NEGATIVE
            )
            return block.yielding(ValueType.CARD, Operation.DIG, Cards(tag=tag))
        case "top" | "bottom" | "show" | "peek", [ast.Name("deck" | "mansion" as pile), *more]:
            if len(more) <= (name == "peek"):
                depth = block.expressions.how_many(more[0]) if more else number(1)
                operation, place = _operation_of(name), Place[pile.upper()]
                return block.yielding(ValueType.CARD, operation, value=place, amount=depth)
        case "top", [ast.Name("infection_deck")]:
            return block.yielding(ValueType.CARD, Operation.TOP, value=Place.INFECTION_DECK)
    return None


def _divert(block: Block, name: str, arguments: list[ast.expr]) -> Value | None:
    match name, arguments:
        case "sufferer", [player, ast.Constant(bool(on_character))] if block.divertible:
            return block.sufferer(block.expressions.of_type(player, ValueType.PLAYER), on_character)
        case "ignore", [] if "on_character" in block.names:
            other = number(NOBODY)
        case "redirect", [player] if "on_character" in block.names:
            other = block.expressions.of_type(player, ValueType.PLAYER)
        case _:
            return None
    block.program.step(Operation.DIVERT, other=block.slot_of(other))
    return _NOTHING


def _options(call: ast.Call, allowed: set[str]) -> dict[str, ast.expr]:
    options = {keyword.arg or "**": keyword.value for keyword in call.keywords}
    if unknown := sorted(options.keys() - allowed):
        fix = f"it takes {listed(sorted(allowed), 'and')}" if allowed else "remove that"
        raise EffectError(f"`{name_of(call)}` takes no `{unknown[0]}`; {fix}", call)
    return options


def _move(block: Block, call: ast.Call) -> Value:
    name = name_of(call)
    extras = {"trash": {"together"}, "gain": {"into"}, "give": {"to", "into"}}.get(name, set())
    options = _options(call, PICKING_OPTIONS | extras)
    destination = VERBS[name].destination
    if "into" in options:
        if ast.unparse(options["into"]) not in ("hand", "attached", "aside"):
            raise EffectError("`into` is hand, attached or aside", call)
        destination = Destination[name_of(options["into"]).upper()]
    if name == "give" and "to" not in options:
        raise EffectError("`give` needs `to=`, a player", call)
    together = ast.unparse(options["together"]) if "together" in options else "False"
    if together not in ("True", "False", "1", "0"):
        raise EffectError("`together` is True or False", call)
    if name == "trash" and together in ("False", "0"):
        block.program.step(Operation.NEW_BATCH)

    def emit(card: int) -> None:
        receiver = Variable.YOU if name == "gain" else None
        to = ast.Name("partner") if name == "equip" else options.get("to")
        other = block.slot_of(block.expressions.of_type(to, ValueType.PLAYER)) if to else receiver
        operation = _operation_of(name)
        # A variable of the effect's own keeps its card even if the move fails.
        result = None if variable(card, ValueType.CARD) in block.names.values() else card
        block.program.step(operation, subject=card, result=result, value=destination, other=other)

    return Picking(block, call, call.args, options, emit, destination).compile()


def _act_on_cards(block: Block, call: ast.Call) -> Value:
    name, arguments = name_of(call), call.args
    options = _options(call, PICKING_OPTIONS)
    first = None
    if VERBS[name].form == Form.AMOUNT_ON_CARDS and arguments:
        first, arguments = arguments[0], arguments[1:] or [ast.Name("this")]
    is_read = block.unread is not call

    def emit(card: int) -> None:
        result = card if is_read else None
        if name == "lend_effect" and first:
            lender = block.slot_of(block.expressions.of_type(first, ValueType.CARD))
            block.program.step(Operation.LEND_EFFECT, subject=lender, other=card, result=result)
        elif name != "choose":
            compiled = block.expressions.how_many if name == "drain" else block.expressions.given
            amount = compiled(first) if first else None
            block.program.step(_operation_of(name), subject=card, amount=amount, result=result)

    return Picking(block, call, arguments, options, emit, None).compile()
