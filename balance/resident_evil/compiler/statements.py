"""Compiles a card's text: its triggers, its passives, and the statements within them."""

import ast
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import combinations

from balance.compiled.masks import has, mask_of
from balance.resident_evil.compiler.block import Block
from balance.resident_evil.compiler.calls import act
from balance.resident_evil.compiler.expressions import EVENT_NAMES, YOU, Expressions, group_of
from balance.resident_evil.compiler.filters import word
from balance.resident_evil.compiler.program import Exit, Program
from balance.resident_evil.compiler.rewriting import for_settings, with_diversions
from balance.resident_evil.compiler.syntax import (
    EffectError,
    Header,
    Unreadable,
    header_of,
    name_of,
    on_line,
)
from balance.resident_evil.compiler.values import (
    NOT_NEGATIVE,
    Cards,
    Token,
    Value,
    ValueType,
    number,
    variable,
)
from balance.resident_evil.engine.effect_words import (
    CARD_TRIGGERS,
    OWN_TRIGGERS,
    PASSIVE_SWITCHES,
    PASSIVES,
    CardFact,
    GameFact,
    Hook,
    Limit,
    Operation,
    PlayerFact,
    Symbol,
    Variable,
)
from balance.resident_evil.engine.tables import Effect
from balance.resident_evil.engine.vocabulary import OWNED_PLACES, Place, section

_THIS = variable(Variable.THIS, ValueType.CARD)
_CARD = variable(Variable.CARD, ValueType.CARD)
_SELF = variable(Variable.SELF, ValueType.PLAYER)
_RIVAL = variable(Variable.DETAIL, ValueType.PLAYER)
_AMOUNT = Value((Token(Symbol.GAME_FACT, GameFact.AMOUNT),), bounds=NOT_NEGATIVE)
_MODIFIERS = {"anyone", "once", "undoubled", "repeatedly"}
_DETAILS = {
    Hook.WOULD_TAKE_DAMAGE: {"amount": _AMOUNT},
    Hook.WOULD_HEAL: {"amount": _AMOUNT},
    Hook.WOULD_SUFFER: {"on_character": _AMOUNT},
    Hook.ATTACKED: {"rival": _RIVAL},
    Hook.BEATS: {"rival": _RIVAL},
    Hook.INFECTION_CHANGES: {"change": variable(Variable.DETAIL)},
    Hook.WOULD_TRASH: {"batch": variable(Variable.DETAIL)},
    Hook.TRASHES: {"from_hand": variable(Variable.DETAIL)},
    Hook.USES: {"from_hand": variable(Variable.DETAIL)},
}
_ON_WEAPONS = (Hook.DAMAGE, Hook.WEAPON_DAMAGE, Hook.HARMLESS_WEAPON, Hook.DOUBLE_DAMAGE)
_ON_FOES = (Hook.INFECTED_HEALTH, Hook.INFECTED_DAMAGE, Hook.HARMLESS_INFECTED)
_TOTALS = {GameFact.TOTAL_DAMAGE: _ON_WEAPONS + _ON_FOES, GameFact.FOE_HEALTH: _ON_FOES}
_SCORES = (
    Token(Symbol.PLAYER_FACT, PlayerFact.DECORATIONS),
    Token(Symbol.PLAYER_FACT, PlayerFact.LEVEL),
    Token(Symbol.GAME_FACT, GameFact.MOST_DECORATIONS),
    Token(Symbol.GAME_FACT, GameFact.FEWEST_DECORATIONS),
)
_CHANGES = {
    **dict.fromkeys((Hook.WEAPON_DAMAGE, Hook.HARMLESS_WEAPON), CardFact.DAMAGE),
    **dict.fromkeys((Hook.INFECTED_DAMAGE, Hook.HARMLESS_INFECTED), CardFact.DAMAGE),
    Hook.DAMAGE: CardFact.DAMAGE,
    Hook.INFECTED_HEALTH: CardFact.HEALTH,
    Hook.AMMO_NEEDED: CardFact.AMMO,
}
_LISTENING_PLACES = section(Place.CHARACTER, Place.ASIDE) | mask_of(Place.COMBO)


@dataclass(frozen=True)
class Text:
    """One piece of a card's text, and where it holds."""

    source: str
    design: int
    home: Place
    # The words of `rewriting.SETTINGS` that are true in this game.
    settings: frozenset[str]
    level: int = 0
    # A repeat for a harder difficulty, which leaves out what is marked `undoubled`.
    repeated: bool = False


def compile_text(program: Program, text: Text) -> None:
    compiler = _Compiler(program, text)
    program.design = text.design
    divertible = text.home == Place.FOES and "with_skills" in text.settings
    for statement in for_settings(text.source, text.settings):
        header = header_of(statement)
        if header is None or not isinstance(statement, ast.With):
            raise Unreadable("start with `when ...:` or `always:`", statement)
        names = {"you": YOU, "self": _SELF, "this": _THIS}
        block = Block(program, names, act, divertible=divertible)
        with on_line(statement):
            compiler.clause(
                block, with_diversions(statement) if divertible else statement, header, False
            )


@dataclass
class _Compiler:
    program: Program
    text: Text

    def clause(self, outer: Block, node: ast.With, header: Header, lasting: bool) -> None:
        """A clause inside another is set up by it, and lasts for the turn."""
        if self.text.repeated and "undoubled" in header.words:
            return
        if lasting and header.places:
            raise EffectError("`from` belongs on the outermost line", node)
        block = outer.inner()
        for name in EVENT_NAMES:
            block.names.pop(name, None)
        if block.names.get("rival") is _RIVAL:
            del block.names["rival"]
        places = 0 if lasting else self._places(block, header)
        if header.words == ("always",):
            self._passives({**block.names, "card": _CARD}, node.body, header, places)
        else:
            self._trigger(block, node, header, places)

    def _places(self, block: Block, header: Header) -> int:
        if header.places is None:
            return 1 << self.text.home
        found = block.expressions.selection(header.places)
        if found is None or found[0].places & ~_LISTENING_PLACES:
            raise EffectError("`from` names a player's places, such as hand + play", header.places)
        return found[0].places

    def _new_effect(self, hook: Hook, places: int, formula: Value | None) -> Effect:
        if places == 0 and not has(OWN_TRIGGERS, hook):
            self.program.step(Operation.ADD_LASTING, value=self.program.effect_count)
        effect = self.program.effect()
        effect.hook = hook
        effect.places = places
        effect.design = self.text.design
        effect.level = self.text.level
        effect.formula = self.program.formula(formula)
        effect.reads_battle = formula is not None and formula.reads_battle
        return effect

    def _passives(
        self, names: dict[str, Value], body: list[ast.stmt], header: Header, places: int
    ) -> None:
        condition = header.condition
        in_a_deck = self.text.home in (Place.PLAY, Place.WEAPONS) and not header.places
        for statement in body:
            hook = word(Hook, name_of(statement.value)) if isinstance(statement, ast.Expr) else None
            if hook is None or not has(PASSIVES, hook):
                raise EffectError(
                    "`always` holds passives, such as weapon_damage(5). A condition goes on its "
                    "line, as in `always if health <= 30:`, and a step goes under `when`",
                    statement,
                )
            assert isinstance(statement, ast.Expr)
            about = Expressions(self.program, names, changing=_CHANGES.get(hook))
            given = about.condition(condition) if condition else None
            with on_line(statement):
                amount = _passive_amount(about, names, hook, statement.value, given)
                _check_not_circular(hook, amount)
            scores = hook == Hook.DECORATIONS and in_a_deck
            self._new_effect(hook, OWNED_PLACES if scores and places else places, amount)

    def _trigger(self, block: Block, node: ast.With, header: Header, places: int) -> None:
        lasting = places == 0
        hook = _hook_of(node, header, lasting)
        block.names.update(_event_names(hook))
        condition = header.condition
        formula = Expressions(self.program, block.names).condition(condition) if condition else None
        # The next turn comes only once, whatever is then found or chosen.
        waits = hook == Hook.NEXT_TURN
        effect = self._new_effect(
            hook, 0 if has(OWN_TRIGGERS, hook) else places, None if waits else formula
        )
        effect.hears_anyone = "anyone" in header.words
        effect.cancels = hook == Hook.PLAYS and _calls("cancel", node.body)
        optional = _calls("may", node.body)
        effect.limit = self._limit(hook, header, optional)
        block.spends_on_may = (
            effect.limit != Limit.NONE and optional and hook != Hook.ACTIVATED and not waits
        )
        block.trigger = hook
        around = self.program.cut()
        effect.first_step = self.program.step_count
        if effect.limit != Limit.NONE and not block.spends_on_may:
            self.program.step(Operation.SPEND)
        failed = block.skip_unless(formula) if waits and formula else []
        self._body(block, node.body)
        block.land(failed)
        _mark_competing_choices(self.program, effect.first_step)
        self.program.step(Operation.STOP)
        block.land(around)

    def _limit(self, hook: Hook, header: Header, optional: bool) -> Limit:
        """A character's or a skill's "may" works once a turn."""
        if "repeatedly" in header.words:
            return Limit.NONE
        on_character = self.text.home == Place.CHARACTER
        if "once" in header.words or hook == Hook.NEXT_TURN or (on_character and optional):
            return Limit.PER_PLAYER
        once = hook == Hook.ACTIVATED or (self.text.home == Place.SKILLS and optional)
        return Limit.PER_CARD if once else Limit.NONE

    def _body(self, outer: Block, body: list[ast.stmt]) -> None:
        block = outer.inner()
        for statement in body:
            self.program.statement = statement
            with on_line(statement):
                if isinstance(statement, ast.Assign):
                    _assign(block, statement)
                    continue
                first_free = block.next_slot
                self._statement(block, statement)
                block.next_slot = first_free

    def _statement(self, block: Block, statement: ast.stmt) -> None:
        match statement:
            case ast.With() if header := header_of(statement):
                self.clause(block, statement, header, True)
            case ast.With([ast.withitem(players, None)], body):
                self._acting_as(block, players, body)
            case ast.If(test, body, otherwise):
                first_free = block.next_slot
                failed = _jumps_unless(block, test)
                block.next_slot = first_free
                self._body(block, body)
                over = self.program.cut()
                block.land(failed)
                self._body(block, otherwise)
                block.land(over)
            case ast.Expr(ast.Call() as call):
                block.unread = call
                before = self.program.step_count
                block.expressions.value(call)
                if self.program.step_count == before:
                    raise EffectError("this line does nothing", statement)
            case _:
                raise Unreadable("expected a step, `if`, `may`, `with` or `when`", statement)

    def _acting_as(self, block: Block, players: ast.expr, body: list[ast.stmt]) -> None:
        """Run the body once for each standing player named, as "you"."""
        program = self.program
        saved = block.new_slot()
        if (group := group_of(players)) is None:
            seat = block.slot_of(block.expressions.of_type(players, ValueType.PLAYER))
            program.step(Operation.ACT_AS, other=seat, subject=saved)
            skipped = [program.loose.pop()]
            self._body(block.as_another(), body)
        else:
            block.assign(saved, YOU)
            passed = block.assign(block.new_slot(), number(0))
            start = program.step_count
            program.step(Operation.NEXT_PLAYER, Cards(group=group), other=saved, subject=passed)
            skipped = [program.loose.pop()]
            self._body(block.as_another(), body)
            program.tie(program.cut(), start)
        block.land(skipped)
        block.assign(Variable.YOU, variable(saved))


def _mark_competing_choices(program: Program, first: int) -> None:
    """A card chosen for one destination cannot go to another, so the choices affect each other."""
    steps = (program.steps[position] for position in range(first, program.step_count))
    choices = [step for step in steps if step.operation == Operation.CHOOSE_CARD.value]
    for earlier, later in combinations(choices, 2):
        same_destination = (
            program.steps[earlier.purpose].value == program.steps[later.purpose].value
        )
        if earlier.cards.places & later.cards.places and not same_destination:
            earlier.contested = True


def _hook_of(node: ast.With, header: Header, lasting: bool) -> Hook:
    names = [name for name in header.words[1:] if name not in _MODIFIERS]
    hook = word(Hook, names[0]) if len(names) == 1 else None
    if hook is None or has(PASSIVES, hook):
        triggers = [each.name.lower() for each in Hook if not has(PASSIVES, each)]
        near = get_close_matches("_".join(names), triggers, 1)
        fix = f"the nearest is `{near[0]}`" if near else "docs/reference/effects.md lists them"
        raise EffectError(f"`{' '.join(header.words)}` names no trigger; {fix}", node)
    if {"once", "repeatedly"} <= {*header.words}:
        raise EffectError("write `once` or `repeatedly`, not both", node)
    if has(OWN_TRIGGERS, hook) and (
        lasting or header.places or {"anyone", "once"} & {*header.words}
    ):
        raise EffectError(f"`when {names[0]}` takes no `from`, `anyone`, `once` or nesting", node)
    if "repeatedly" in header.words and hook != Hook.ACTIVATED:
        raise EffectError("`repeatedly` goes only with `when activated`", node)
    if hook == Hook.NEXT_TURN and not lasting:
        raise EffectError("`when next_turn` goes inside the effect that sets it up", node)
    return hook


def _event_names(hook: Hook) -> dict[str, Value]:
    names = dict(_DETAILS.get(hook, {}))
    if not has(OWN_TRIGGERS, hook) or hook == Hook.DEFEATED:
        names["player"] = variable(Variable.PLAYER, ValueType.PLAYER)
    if has(CARD_TRIGGERS, hook):
        names["card"] = _CARD
    return names


def _calls(name: str, nodes: Iterable[ast.AST]) -> bool:
    """Leaves out nested clauses, which have triggers and limits of their own."""
    own = (node for node in nodes if not (isinstance(node, ast.With) and header_of(node)))
    return any(
        (isinstance(node, ast.Call) and name_of(node) == name)
        or _calls(name, ast.iter_child_nodes(node))
        for node in own
    )


def _passive_amount(
    about: Expressions, names: dict[str, Value], hook: Hook, node: ast.expr, given: Value | None
) -> Value:
    """`weapon_damage(5, pistol)`, or a switch such as `forbid_attaching(this)`."""
    is_switch = has(PASSIVE_SWITCHES, hook)
    arguments = list(node.args) if isinstance(node, ast.Call) and not node.keywords else None
    if arguments is None or len(arguments) + is_switch not in (1, 2):
        raise EffectError("write it like weapon_damage(5, pistol) or forbid_actions()", node)
    amount = number(1) if is_switch else about.given(arguments.pop(0))
    if arguments:
        # A variable may be called `weapon`.
        if name_of(arguments[0]) not in names and (tag := about.tag(arguments[0])) is not None:
            applies = _CARD.then(Token(Symbol.IS, tag))
        else:
            applies = _CARD.join(Symbol.EQUAL, about.of_type(arguments[0], ValueType.CARD))
        given = given.join(Symbol.AND, applies) if given else applies
    return given.join(Symbol.AND, number(1)).join(Symbol.MULTIPLY, amount) if given else amount


def _check_not_circular(hook: Hook, amount: Value) -> None:
    """These passives are added up to make the battle's totals, or the score."""
    if hook == Hook.DECORATIONS and any(score in amount.tokens for score in _SCORES):
        raise EffectError("`decorations` adds to the score, so cannot read it. Count cards instead")
    for fact, hooks in _TOTALS.items():
        if hook in hooks and Token(Symbol.GAME_FACT, fact) in amount.tokens:
            name = fact.name.lower()
            raise EffectError(
                f"`{name}` is worked out after this passive. Write `when fights if {name} ...:` "
                "with a step, such as damage(10), boost(10) or toughen(10)"
            )


def _jumps_unless(block: Block, test: ast.expr) -> list[Exit]:
    """Each part of an `and` runs only if those before it held."""
    if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And):
        return [jump for part in test.values for jump in _jumps_unless(block, part)]
    return block.skip_unless(block.expressions.condition(test))


def _assign(block: Block, statement: ast.Assign) -> None:
    target = statement.targets[0]
    if len(statement.targets) > 1 or not isinstance(target, ast.Name):
        raise EffectError(
            "give the value one plain name. To change a number, use a step, such as boost(10)",
            statement,
        )
    reserved = (
        target.id in (*EVENT_NAMES, "all") or group_of(target) or word(Place, target.id) is not None
    )
    if target.id in block.names or reserved:
        raise EffectError(f"`{target.id}` is taken; choose another name", statement)
    first_free = block.next_slot
    value = block.expressions.value(statement.value)
    block.next_slot = first_free
    slot = block.new_slot()
    block.names[target.id] = variable(slot, value.type, value.bounds)
    if value != block.names[target.id]:
        block.assign(slot, value)
