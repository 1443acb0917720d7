"""Turns `gold = gold + 10` into the step that does it. Any other `name = ...` is a variable."""

import ast

from balance.games.resident_evil.compiler.filters import names_read, word
from balance.games.resident_evil.compiler.syntax import EffectError
from balance.games.resident_evil.engine.vocabulary import (
    CardFact,
    Counter,
    GameFact,
    Hook,
    Operation,
    PlayerFact,
)

# The steps that add to each number.
_ADDERS = {
    **{counter.name.lower(): counter.name.lower() for counter in Counter},
    **{"health": "heal", "max_health": "max_health", "xp": "xp", "infection": "infect"},
}
_SUBTRACTERS = {"health": "hurt", "infection": "cure"}


def with_steps_for_assignments(
    body: list[ast.stmt], variables: frozenset[str] = frozenset()
) -> list[ast.stmt]:
    """Changes the blocks within `body` in place."""
    done: list[ast.stmt] = []
    for index, line in enumerate(body):
        if isinstance(line, ast.AugAssign):
            line = _at(line, ast.Assign([line.target], ast.BinOp(line.target, line.op, line.value)))
        match line:
            case ast.Assign([ast.Name(name)], value) if name not in variables:
                is_read = any(name in names_read(later) for later in body[index + 1 :])
                if step := _step_for(name, value, is_read):
                    line = _at(line, ast.Expr(step))
                else:
                    variables |= {name}
            case ast.If():
                line.body = with_steps_for_assignments(line.body, variables)
                line.orelse = with_steps_for_assignments(line.orelse, variables)
            case ast.With():
                line.body = with_steps_for_assignments(line.body, variables)
        done.append(line)
    return done


def _at(old: ast.stmt, new: ast.stmt) -> ast.stmt:
    return ast.fix_missing_locations(ast.copy_location(new, old))


def _step_for(name: str, value: ast.expr, is_read: bool) -> ast.Call | None:
    from_itself = name in names_read(value)
    if name not in _ADDERS:
        if _is_a_word(name) and (from_itself or not is_read):
            raise EffectError(
                f"`{name}` cannot be set. Use a step, such as draw(2), or for a variable choose "
                "another name",
                value,
            )
        return None
    match value:
        case ast.BinOp(ast.Name(left), ast.Add(), more) if left == name:
            return _call(_ADDERS[name], more)
        case ast.BinOp(ast.Name(left), ast.Sub(), less) if left == name and name in _SUBTRACTERS:
            return _call(_SUBTRACTERS[name], less)
        case ast.BinOp(ast.Name(left), ast.Sub(), less) if left == name:
            return _call(_ADDERS[name], ast.UnaryOp(ast.USub(), less))
    if is_read and (from_itself or isinstance(value, ast.Constant)):
        raise EffectError(
            f"this could change your {name} or make a variable. For the first, use a step or "
            f"`{name} += ...`; for the second, choose another name",
            value,
        )
    if is_read:
        return None
    if name == "health":
        return _call("set_health", value)
    if name == "infection":
        raise EffectError("write infect(1), cure(1) or cure(infection)", value)
    return _call(name, ast.BinOp(value, ast.Sub(), ast.Name(name)))


def _call(step: str, amount: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(step), [amount], [])


def _is_a_word(name: str) -> bool:
    """Whether it names something in the game, which a designer may have meant to change."""
    enums = (Counter, CardFact, PlayerFact, GameFact, Hook, Operation)
    return name.lower() == "cards" or any(word(enum, name.lower()) is not None for enum in enums)
