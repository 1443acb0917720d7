"""Marks where an Infected's text affects a player, so that a skill can step in.

Each such line becomes `with sufferer(you):` and the line.
"""

import ast
from copy import deepcopy

from balance.games.resident_evil.compiler.syntax import header_of, name_of

_ON_CHARACTER = {"hurt", "heal", "set_health", "max_health", "xp"}
_ON_PLAYER = {
    "draw", "skip_turn", "extra_turn", "end_turn", "infect", "cure", "gain", "gold", "ammo",
    "actions", "buys", "explores", "damage", "next_hand", "pay_ammo",
}  # fmt: skip
_OWN_PLACES = {"hand", "deck", "discard", "play", "attached", "stored", "aside", "combo", "skills"}
_ONLY_LOOKS = {"count", "kinds", "types", "min", "max"}
# Changing a weapon's numbers affects the weapon; taking it away affects its owner.
_ON_NUMBERS = {"boost", "disable"}


def exposed(clause: ast.With) -> ast.With:
    clause = deepcopy(clause)
    for call in [node for node in ast.walk(clause) if isinstance(node, ast.Call)]:
        for option in call.keywords:
            if option.arg == "to":
                option.value = _sufferer(option.value, False)
    clause.body = _guarded(clause.body)
    return ast.fix_missing_locations(clause)


def _sufferer(player: ast.expr, on_character: bool) -> ast.Call:
    return ast.Call(ast.Name("sufferer"), [player, ast.Constant(on_character)], [])


def _guarded(body: list[ast.stmt]) -> list[ast.stmt]:
    guarded: list[ast.stmt] = []
    for index, statement in enumerate(body):
        if isinstance(statement, ast.Assign) and _is_personal(statement):
            # The lines after it need the name that it gives.
            return [*guarded, _guard(body[index:])]
        guarded.append(_guard([statement]) if _is_personal(statement) else _inside(statement))
    return guarded


def _guard(lines: list[ast.stmt]) -> ast.With:
    on_character = isinstance(lines[0], ast.Expr) and name_of(lines[0].value) in _ON_CHARACTER
    guard = ast.With([ast.withitem(_sufferer(ast.Name("you"), on_character))], lines)
    return ast.copy_location(guard, lines[0])


def _inside(statement: ast.stmt) -> ast.stmt:
    if isinstance(statement, ast.If):
        statement.orelse = _guarded(statement.orelse)
    if isinstance(statement, ast.If | ast.With) and not header_of(statement):
        statement.body = _guarded(statement.body)
    return statement


def _is_personal(statement: ast.stmt) -> bool:
    match statement:
        case ast.With() if header := header_of(statement):
            return "next_turn" in header.words
        case ast.Expr(step) | ast.Assign(value=step) | ast.If(test=step):
            return _affects_you(step)
    return False


def _affects_you(node: ast.AST) -> bool:
    if not isinstance(node, ast.Call):
        return any(map(_affects_you, ast.iter_child_nodes(node)))
    name = name_of(node)
    if name in _ONLY_LOOKS or name in _ON_NUMBERS:
        return False
    places = {part.id for given in node.args for part in _named(given)}
    own = bool(places & {*_OWN_PLACES, "weapons"})
    return own or name in _ON_CHARACTER or name in _ON_PLAYER or any(map(_affects_you, node.args))


def _named(node: ast.expr) -> list[ast.Name]:
    """The names in `hand` or `hand + discard`."""
    if isinstance(node, ast.BinOp):
        return _named(node.left) + _named(node.right)
    return [node] if isinstance(node, ast.Name) else []
