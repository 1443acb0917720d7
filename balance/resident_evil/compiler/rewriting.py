"""Rewrites a card's parsed text before it is compiled: for one game's mode, so that text for other
modes costs nothing; with steps for assignments; and so that skills can divert an Infected's effect.
"""

import ast
from copy import deepcopy
from functools import lru_cache
from itertools import combinations

from balance.resident_evil.compiler.filters import names_read, word
from balance.resident_evil.compiler.syntax import (
    ONLY_LOOK,
    EffectError,
    has_step,
    header_of,
    name_of,
    parse,
    with_condition,
)
from balance.resident_evil.compiler.verbs import Form, verb_named
from balance.resident_evil.engine.effect_words import (
    CardFact,
    GameFact,
    Hook,
    Operation,
    PlayerFact,
)
from balance.resident_evil.engine.vocabulary import Counter

SETTINGS = (
    "story_mode", "mercenary_mode", "versus_mode", "outbreak_mode",
    "with_partners", "with_skills", "with_infection", "secret_buries",
)  # fmt: skip
_SPECIAL_WORDS = {*SETTINGS, "wields", "wielded"}
# The steps that add to each number.
_ADDERS = {
    **{counter.name.lower(): counter.name.lower() for counter in Counter},
    **{"health": "heal", "max_health": "max_health", "xp": "xp", "infection": "infect"},
}
_SUBTRACTERS = {"health": "hurt", "infection": "cure"}
_OWN_PLACES = {"hand", "deck", "discard", "play", "attached", "stored", "aside", "combo", "skills"}
# Changing a weapon's numbers affects the weapon; taking it away affects its owner.
_ON_NUMBERS = {"boost", "disable"}


@lru_cache(maxsize=4096)
def for_settings(text: str, settings: frozenset[str]) -> list[ast.stmt]:
    """Parsed, with the settings decided and what they rule out removed. Do not change it."""
    body = with_steps(text)
    if not any(name_of(node) in _SPECIAL_WORDS for line in body for node in ast.walk(line)):
        return body
    rewritten = _ApplySettings(settings).visit(ast.Module(deepcopy(body), []))
    return list(ast.fix_missing_locations(rewritten).body)


@lru_cache(maxsize=4096)
def with_steps(text: str) -> list[ast.stmt]:
    """Parsed, with each assignment to a number of the game as its step. Do not change it."""
    return _with_steps_for_assignments(parse(text))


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
    """Without the operands that are known to be passed over, or never to be reached."""
    decisive = isinstance(node.op, ast.Or)
    kept = []
    for part in node.values:
        if _truth(part) is not (not decisive) or part is node.values[-1]:
            kept.append(part)
        if _truth(part) is decisive:
            break
    node.values = kept
    return node if len(kept) > 1 else kept[0]


class _ApplySettings(ast.NodeTransformer):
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


def _with_steps_for_assignments(
    body: list[ast.stmt], variables: frozenset[str] = frozenset()
) -> list[ast.stmt]:
    """Turns `gold = gold + 10` into its step. Any other `name = ...` makes a variable.

    Changes the blocks within `body` in place.
    """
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
                line.body = _with_steps_for_assignments(line.body, variables)
                line.orelse = _with_steps_for_assignments(line.orelse, variables)
            case ast.With():
                line.body = _with_steps_for_assignments(line.body, variables)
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


def with_diversions(clause: ast.With) -> ast.With:
    """Puts each line that affects a player under `with sufferer(you):`, so a skill can step in."""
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
    on_character = (
        isinstance(lines[0], ast.Expr)
        and verb_named(name_of(lines[0].value)).form == Form.ON_CHARACTER
    )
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
    if name in ONLY_LOOK or name in _ON_NUMBERS:
        return False
    places = {part.id for given in node.args for part in _named(given)}
    own = bool(places & {*_OWN_PLACES, "weapons"})
    return own or verb_named(name).affects_you or any(map(_affects_you, node.args))


def _named(node: ast.expr) -> list[ast.Name]:
    """The names in `hand` or `hand + discard`."""
    if isinstance(node, ast.BinOp):
        return _named(node.left) + _named(node.right)
    return [node] if isinstance(node, ast.Name) else []
