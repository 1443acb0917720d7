"""Fits a card's text to one game's mode, so that text for other modes costs nothing."""

import ast
from copy import deepcopy
from functools import lru_cache
from itertools import combinations

from balance.resident_evil.content.effects.syntax import header_of, name_of, parse

SETTINGS = (
    "story_mode", "mercenary_mode", "versus_mode", "outbreak_mode",
    "with_partners", "with_skills", "with_infection",
)  # fmt: skip
_SPECIAL_WORDS = {*SETTINGS, "wields", "wielded"}


@lru_cache(maxsize=4096)
def tailor(text: str, settings: frozenset[str]) -> list[ast.stmt]:
    """Parsed, with the settings decided, less whatever they rule out. Callers share the result."""
    body = parse(text)
    if not any(name_of(node) in _SPECIAL_WORDS for line in body for node in ast.walk(line)):
        return body
    tailored = _Tailor(settings).visit(ast.Module(deepcopy(body), []))
    return list(ast.fix_missing_locations(tailored).body)


def every_setting(text: str) -> list[frozenset[str]]:
    """The combinations of settings that may compile a text differently."""
    matter = {word for word in SETTINGS if word in text} | {"with_partners", "with_skills"}
    modes, switches = SETTINGS[:4], SETTINGS[4:]
    chosen = (on for count in range(len(switches) + 1) for on in combinations(switches, count))
    return list(dict.fromkeys(frozenset({mode, *on} & matter) for on in chosen for mode in modes))


def _truth(node: ast.AST | None) -> bool | None:
    """None unless it is known before the game."""
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, bool) else None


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
        user = ast.Attribute(node.args[0], "user")
        return (
            ast.Compare(user, [ast.Eq()], [ast.Name("self")])
            if self._partners
            else ast.Constant(True)
        )

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.expr:
        self.generic_visit(node)
        known = _truth(node.operand) if isinstance(node.op, ast.Not) else None
        return node if known is None else ast.Constant(not known)

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.expr:
        self.generic_visit(node)
        decisive = isinstance(node.op, ast.Or)
        if any(_truth(part) is decisive for part in node.values):
            return ast.Constant(decisive)
        node.values = [part for part in node.values if _truth(part) is None]
        return node if len(node.values) > 1 else [*node.values, ast.Constant(not decisive)][0]

    def visit_If(self, node: ast.If) -> ast.stmt | list[ast.stmt]:
        self.generic_visit(node)
        known = _truth(node.test)
        return node if known is None else node.body if known else node.orelse

    def visit_With(self, node: ast.With) -> ast.stmt | None:
        self.generic_visit(node)
        header = header_of(node)
        known = _truth(header.condition) if header else None
        if known and header and isinstance(header.condition, ast.Constant):
            header.condition.value = None
        return None if not node.body or known is False else node
