"""Fits a card's text to one game's mode, so that text for other modes costs nothing."""

import ast
from copy import deepcopy
from functools import lru_cache
from itertools import combinations

from balance.games.resident_evil.compiler.assignments import with_steps_for_assignments
from balance.games.resident_evil.compiler.syntax import (
    has_step,
    header_of,
    name_of,
    parse,
    with_condition,
)

SETTINGS = (
    "story_mode", "mercenary_mode", "versus_mode", "outbreak_mode",
    "with_partners", "with_skills", "with_infection", "secret_buries",
)  # fmt: skip
_SPECIAL_WORDS = {*SETTINGS, "wields", "wielded"}


@lru_cache(maxsize=4096)
def tailor(text: str, settings: frozenset[str]) -> list[ast.stmt]:
    """Parsed, with the settings decided, less whatever they rule out. Callers share the result."""
    body = _read(text)
    if not any(name_of(node) in _SPECIAL_WORDS for line in body for node in ast.walk(line)):
        return body
    tailored = _Tailor(settings).visit(ast.Module(deepcopy(body), []))
    return list(ast.fix_missing_locations(tailored).body)


@lru_cache(maxsize=4096)
def _read(text: str) -> list[ast.stmt]:
    return with_steps_for_assignments(parse(text))


def every_setting(text: str) -> list[frozenset[str]]:
    """The combinations of settings that may compile a text differently."""
    matter = {word for word in SETTINGS if word in text} | {"with_partners", "with_skills"}
    modes, switches = SETTINGS[:4], SETTINGS[4:]
    chosen = (on for count in range(len(switches) + 1) for on in combinations(switches, count))
    return list(dict.fromkeys(frozenset({mode, *on} & matter) for on in chosen for mode in modes))


def _truth(node: ast.AST | None) -> bool | None:
    """None unless it is known before the game."""
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, bool) else None


def _as_test(node: ast.expr) -> ast.expr:
    """Where only true or false matters, a known last operand folds away as well."""
    if not isinstance(node, ast.BoolOp):
        return node
    decisive = isinstance(node.op, ast.Or)
    node.values = [
        part for part in map(_as_test, node.values) if _truth(part) is not (not decisive)
    ]
    if not node.values:
        return ast.Constant(not decisive)
    rest = _cut_short(node)
    decided = _truth(node.values[-1]) is decisive and not has_step(rest)
    return ast.Constant(decisive) if decided else rest


def _cut_short(node: ast.BoolOp) -> ast.expr:
    """Less the operands that are known to be passed over, or never to be reached."""
    decisive = isinstance(node.op, ast.Or)
    kept = []
    for part in node.values:
        if _truth(part) is not (not decisive) or part is node.values[-1]:
            kept.append(part)
        if _truth(part) is decisive:
            break
    node.values = kept
    return node if len(kept) > 1 else kept[0]


class _Tailor(ast.NodeTransformer):
    def __init__(self, settings: frozenset[str]) -> None:
        self._settings = settings
        self._partners = "with_partners" in settings

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id in SETTINGS:
            return ast.Constant(node.id in self._settings)
        if node.id == "wielded":
            return (
                ast.Attribute(ast.Name("self"), node.id) if self._partners else ast.Name("weapons")
            )
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if name_of(node) != "wields" or len(node.args) != 1:
            return self.generic_visit(node)
        user = ast.Attribute(self.visit(node.args[0]), "user")
        return (
            ast.Compare(user, [ast.Eq()], [ast.Name("self")])
            if self._partners
            else ast.Constant(True)
        )

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.expr:
        self.generic_visit(node)
        if not isinstance(node.op, ast.Not):
            return node
        node.operand = _as_test(node.operand)
        known = _truth(node.operand)
        return node if known is None else ast.Constant(not known)

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.expr:
        self.generic_visit(node)
        return _cut_short(node)

    def visit_If(self, node: ast.If) -> ast.stmt | list[ast.stmt]:
        self.generic_visit(node)
        node.test = _as_test(node.test)
        known = _truth(node.test)
        return node if known is None else node.body if known else node.orelse

    def visit_With(self, node: ast.With) -> ast.stmt | None:
        self.generic_visit(node)
        known = None
        if (header := header_of(node)) and header.condition:
            condition = _as_test(header.condition)
            known = _truth(condition)
            node = with_condition(node, None if known else condition)
        return None if not node.body or known is False else node
