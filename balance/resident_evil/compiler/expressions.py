"""Compiles amounts, conditions and descriptions of cards."""

import ast
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import pairwise

from balance.compiled.masks import has, mask_of
from balance.resident_evil.compiler.filters import name_test, names_read, word, word_test
from balance.resident_evil.compiler.program import Program
from balance.resident_evil.compiler.syntax import EffectError, has_step, name_of
from balance.resident_evil.compiler.values import (
    ANY,
    NOT_NEGATIVE,
    TRUTH,
    Bounds,
    Cards,
    Token,
    Value,
    ValueType,
    number,
    variable,
)
from balance.resident_evil.engine.effect_words import (
    CardFact,
    GameFact,
    PlayerFact,
    Symbol,
    Variable,
)
from balance.resident_evil.engine.limits import MAX_PLAYERS, MAX_TOTAL
from balance.resident_evil.engine.vocabulary import (
    ANY_CARD,
    NOBODY,
    SIGNED_COUNTERS,
    TABLE_PLACES,
    Counter,
    Group,
    Kind,
    Place,
    WeaponType,
)

YOU = variable(Variable.YOU, ValueType.PLAYER)
_OF_NO_PLAYER = TABLE_PLACES & ~mask_of(Place.WIELDED)
_NOT = Token(Symbol.NOT)
_OF_A_CHARACTER = {"health", "max_health", "xp", "leading"}
_FACT_TYPES = {
    **dict.fromkeys(("left", "partner", "target", "holder", "user"), ValueType.PLAYER),
    **{"kind": ValueType.KIND, "type": ValueType.TYPE},
}
_FACTS = {
    ValueType.CARD: list(CardFact.__members__),
    ValueType.PLAYER: list(PlayerFact.__members__),
}
_BOUNDS = {
    **dict.fromkeys(("standing", "your_turn", "exploring", "turned", "leading"), TRUTH),
    **dict.fromkeys(("night", "settled", "in_play", "in_battle"), TRUTH),
    "partner_room": ANY,
}
# What triggers call the parts of their events. So is `rival`, but a variable may have that name.
EVENT_NAMES = {"card", "player", "amount", "batch", "from_hand", "on_character", "change"}
_OPERATORS = "Formulas have whole numbers, + - * //, comparisons, and, or, not, min and max"
_ARITHMETIC = {
    ast.Add: Symbol.ADD,
    ast.Sub: Symbol.SUBTRACT,
    ast.Mult: Symbol.MULTIPLY,
    ast.FloorDiv: Symbol.DIVIDE,
}
# Each comparison as (symbol, swap the sides, negate).
_COMPARISONS = {
    ast.Eq: (Symbol.EQUAL, False, False),
    ast.NotEq: (Symbol.EQUAL, False, True),
    ast.Lt: (Symbol.LESS, False, False),
    ast.Gt: (Symbol.LESS, True, False),
    ast.LtE: (Symbol.LESS, True, True),
    ast.GtE: (Symbol.LESS, False, True),
}


def group_of(node: ast.expr) -> Group | None:
    return word(Group, node.id) or None if isinstance(node, ast.Name) else None


@dataclass(frozen=True)
class Expressions:
    _program: Program
    _names: dict[str, Value]
    # These compile a call that does something, and put a value in a variable. A formula that is
    # worked out again and again, such as a filter, has neither.
    _act: Callable[[ast.Call], Value] | None = None
    _keep: Callable[[Value], Value] | None = None
    # The number that a passive is changing, which it must read as printed.
    changing: CardFact | None = None

    def about(self, it: Value) -> "Expressions":
        """For a filter, in which `it` is the candidate."""
        return replace(self._pure, _names={**self._names, "it": it})

    @property
    def _pure(self) -> "Expressions":
        return replace(self, _act=None, _keep=None) if self._act else self

    def of_type(self, node: ast.expr, value_type: ValueType) -> Value:
        value = self.value(node)
        if value.type != value_type:
            raise EffectError(
                f"`{ast.unparse(node)}` is {value.type.value}, not {value_type.value}", node
            )
        return value

    def amount(self, node: ast.expr) -> Value:
        return self.of_type(node, ValueType.NUMBER)

    def given(self, node: ast.expr) -> Value:
        """The amount of a step or a passive."""
        value = self.amount(node)
        if value.bounds.low > MAX_TOTAL or value.bounds.high < -MAX_TOTAL:
            raise EffectError(f"this amount is past the limit; use at most {MAX_TOTAL:,}", node)
        return value

    def how_many(self, node: ast.expr) -> Value:
        value = self.given(node)
        if value.is_negative:
            raise EffectError(
                f"`{ast.unparse(node)}` is never above 0, so this would do nothing. Give a number "
                "above 0, to a step that goes the other way, such as discard(hand)",
                node,
            )
        return value

    def in_turn(
        self, nodes: Sequence[ast.expr], compile_one: Callable[[ast.expr], Value]
    ) -> list[Value]:
        """From left to right: each is worked out before a later one's step can change it."""
        values = []
        for index, node in enumerate(nodes):
            value = compile_one(node)
            varies = value.bounds.low != value.bounds.high
            if self._keep and varies and any(map(has_step, nodes[index + 1 :])):
                value = self._keep(value)
            values.append(value)
        return values

    def condition(self, node: ast.expr) -> Value:
        """Zero for false: for 0, no card or nobody."""
        if isinstance(node, ast.BoolOp):
            return self._connected(node, self._pure.condition)
        it = self._names.get("it")
        is_variable = isinstance(node, ast.Name) and node.id in self._names
        if (
            it
            and it.type == ValueType.CARD
            and not is_variable
            and (tag := self.tag(node)) is not None
        ):
            return it.then(Token(Symbol.IS, tag))
        return _as_condition(self.value(node))

    def test_of_it(self, node: ast.expr) -> Value:
        """A condition that tells candidates apart. A card stands for `it == that`."""
        it, test = self._names["it"], self.condition(node)
        if test.type == it.type == ValueType.CARD and not self._is_about_it(node):
            return it.join(Symbol.EQUAL, test)
        if test.bounds.high > 1 or self._own_fact(node):
            self._check_about_it(node)
        return test

    def rank_of_it(self, node: ast.expr) -> Value:
        rank = self.amount(node)
        self._check_about_it(node, False)
        return rank

    def _check_about_it(self, node: ast.expr, is_test: bool = True) -> None:
        if not (self._is_about_it(node) if is_test else _mentions_it(node)):
            fact = self._own_fact(node)
            fix = f"it.{fact}" if fact else "a test of `it`, or for how many cards, count=2"
            raise EffectError(
                f"`{ast.unparse(node)}` is the same whichever is looked at; write {fix}", node
            )

    def _is_about_it(self, node: ast.expr) -> bool:
        if isinstance(node, ast.BoolOp):
            return any(map(self._is_about_it, node.values))
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            return self._is_about_it(node.operand)
        is_filter = self._names["it"].type == ValueType.CARD and self.tag(node) is not None
        return is_filter or _mentions_it(node)

    def _own_fact(self, node: ast.expr) -> str:
        """A bare name that is yours, though `it` has one too."""
        enums = (CardFact,) if self._names["it"].type == ValueType.CARD else (PlayerFact, Place)
        bare = (name for name in names_read(node) if name not in self._names)
        return next((name for name in bare if any(word(e, name) is not None for e in enums)), "")

    def value(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant(int(constant)):
                return number(int(constant))
            case ast.UnaryOp(ast.USub(), operand):
                return self.amount(operand).negated()
            case ast.UnaryOp(ast.UAdd(), operand):
                return self.amount(operand)
            case ast.UnaryOp(ast.Not(), operand):
                return self.condition(operand).then(_NOT)
            case ast.BinOp(_, operator) if type(operator) in _ARITHMETIC:
                return self._arithmetic(node)
            case ast.BoolOp():
                return self._connected(node, self._pure._as_number)
            case ast.Compare(left, [comparison], [right]):
                return self._compare(left, comparison, right)
            case ast.Compare(left, comparisons, later):
                sides = zip(pairwise([left, *later]), comparisons, strict=True)
                tests = [self._pure._compare(a, comparison, b) for (a, b), comparison in sides]
                return reduce(lambda a, b: a.join(Symbol.AND, b), tests)
            case ast.Name():
                return self._named(node)
            case ast.Attribute():
                return self._fact(node)
            case ast.Call(ast.Name()):
                return self._call(node)
        raise EffectError(
            f"`{ast.unparse(node)}` is no whole number, card or player. {_OPERATORS}", node
        )

    def _arithmetic(self, node: ast.BinOp) -> Value:
        symbol = _ARITHMETIC[type(node.op)]
        left, right = self.in_turn([node.left, node.right], self.amount)
        if symbol == Symbol.DIVIDE and right.bounds == (0, 0):
            raise EffectError("this divides by 0; write max(1, ...) around the divisor", node)
        result = left.join(symbol, right, self._program.design)
        if result.bounds.low > result.bounds.high:
            raise EffectError("this number is far too large; use at most 18 digits", node)
        return result

    def _as_number(self, node: ast.expr) -> Value:
        """A card or a player counts as 1, and none as 0."""
        value = self.value(node)
        return value if value.type == ValueType.NUMBER else _as_condition(value).as_truth()

    def _connected(self, node: ast.BoolOp, operand: Callable[[ast.expr], Value]) -> Value:
        """As in Python, `and` and `or` yield the operand that decides them."""
        symbol = Symbol.AND if isinstance(node.op, ast.And) else Symbol.OR
        for first, second in pairwise(node.values if symbol == Symbol.OR else ()):
            match first:
                case ast.Compare(card, [ast.Is() | ast.IsNot()]) if self.tag(second) is not None:
                    whole = f"{ast.unparse(card)} is {ast.unparse(second)}"
                    raise EffectError(f"write each test in full, as in `{whole}`", second)
        return reduce(lambda a, b: a.join(symbol, b), map(operand, node.values))

    def _compare(self, left: ast.expr, comparison: ast.cmpop, right: ast.expr) -> Value:
        if isinstance(comparison, ast.Is | ast.IsNot):
            tag = self.tag(right)
            if tag is None:
                raise EffectError("`is` needs a card kind, a weapon type or a name", right)
            matches = self.of_type(left, ValueType.CARD).then(Token(Symbol.IS, tag))
            return matches if isinstance(comparison, ast.Is) else matches.then(_NOT)
        if type(comparison) not in _COMPARISONS:
            raise EffectError("compare with ==, !=, <, <=, >, >= or is", left)
        symbol, swap, negate = _COMPARISONS[type(comparison)]
        first = self.value(left)
        if self._keep and has_step(right):
            first = self._keep(first)
        second = self._kind_or_type(right, first.type) or self.of_type(right, first.type)
        if symbol == Symbol.LESS and first.type != ValueType.NUMBER:
            raise EffectError(f"compare {first.type.value} with == or !=", left)
        compared = second.join(symbol, first) if swap else first.join(symbol, second)
        return compared.then(_NOT) if negate else compared

    def _kind_or_type(self, node: ast.expr, value_type: ValueType) -> Value | None:
        """The `ammo` of `card.kind == ammo`."""
        if value_type not in (ValueType.KIND, ValueType.TYPE) or not isinstance(node, ast.Name):
            return None
        member = word(Kind, node.id) if value_type == ValueType.KIND else word(WeaponType, node.id)
        return None if member is None or node.id in self._names else number(member, value_type)

    def _named(self, node: ast.Name) -> Value:
        if node.id in self._names:
            return self._names[node.id]
        if (counter := word(Counter, node.id)) is not None:
            bounds = ANY if has(SIGNED_COUNTERS, counter) else NOT_NEGATIVE
            return Value((Token(Symbol.COUNTER, counter),), bounds=bounds)
        if (fact := word(GameFact, node.id)) not in (None, GameFact.AMOUNT):
            return Value((Token(Symbol.GAME_FACT, fact or 0),), *_type_and_bounds(node.id))
        if word(PlayerFact, node.id) is not None:
            return _player_fact(self._names["self"] if node.id in _OF_A_CHARACTER else YOU, node.id)
        raise EffectError(f"`{node.id}` means nothing here; {_way_to_write(node.id)}", node)

    def _fact(self, node: ast.Attribute) -> Value:
        subject = self.value(node.value)
        if subject.type == ValueType.CARD and (fact := word(CardFact, node.attr)) is not None:
            symbol = Symbol.PRINTED if fact == self.changing else Symbol.CARD_FACT
            return subject.then(Token(symbol, fact), *_type_and_bounds(node.attr))
        if subject.type == ValueType.PLAYER and word(PlayerFact, node.attr) is not None:
            return _player_fact(subject, node.attr)
        facts = _FACTS.get(subject.type)
        known = f"; it has {', '.join(facts).lower()}" if facts else ""
        raise EffectError(f"{subject.type.value} has no `{node.attr}`{known}", node)

    def _call(self, node: ast.Call) -> Value:
        match name_of(node), node.args:
            case "count", [players, condition] if (group := group_of(players)) is not None:
                return self._count_players(group, condition)
            case (("count" | "kinds" | "types") as name, [source, *filters]):
                return self._count_cards(Symbol[name.upper()], source, filters)
            case (("min" | "max") as name, [_, _, *_]):
                amounts = self.in_turn(node.args, self.amount)
                return reduce(lambda a, b: a.join(Symbol[name.upper()], b), amounts)
        if self._act is None:
            raise EffectError(
                f"`{name_of(node)}` cannot be used inside this condition; give a step a line of "
                "its own first, as in `heads = coin()`",
                node,
            )
        return self._act(node)

    def _count_players(self, group: Group, condition: ast.expr) -> Value:
        if group in (Group.NEIGHBOURS, Group.CHARACTERS):
            raise EffectError("count `everyone` or `others`", condition)
        total = number(0)
        for seat in range(MAX_PLAYERS):
            player = number(seat, ValueType.PLAYER)
            counts = _player_fact(player, "standing")
            if group == Group.OTHERS:
                counts = counts.join(Symbol.AND, player.join(Symbol.EQUAL, YOU).then(_NOT))
            counts = counts.join(Symbol.AND, self.about(player).test_of_it(condition).as_truth())
            total = total.join(Symbol.ADD, counts)
        return total

    def _count_cards(self, symbol: Symbol, source: ast.expr, filters: list[ast.expr]) -> Value:
        found = self.selection(source)
        tag = self.tag(filters[0]) if filters else ANY_CARD
        if found is None or tag is None or len(filters) > (symbol == Symbol.COUNT):
            raise EffectError("write it like count(hand), count(hand, weapon), kinds(play)", source)
        cards, whose = found
        if symbol != Symbol.COUNT and (cards.group != Group.ONE or cards.places & _OF_NO_PLAYER):
            raise EffectError("kinds and types look at one player's cards: kinds(hand)", source)
        return whose.then(Token(symbol, cards=cards._replace(tag=tag)))

    def selection(self, node: ast.expr) -> tuple[Cards, Value] | None:
        """The places that a node names, and whose they are."""
        match node:
            case ast.Name(name) if (place := word(Place, name)) is not None:
                return Cards(1 << place), YOU
            case ast.Attribute(owner, name) if (place := word(Place, name)) is not None:
                if (group := group_of(owner)) == Group.CHARACTERS:
                    raise EffectError("write `everyone` here, or `partner`", owner)
                if group is not None and place == Place.WIELDED:
                    raise EffectError("only one player has weapons in use; write `weapons`", owner)
                if group is not None:
                    return Cards(1 << place, group), YOU
                return Cards(1 << place), self.of_type(owner, ValueType.PLAYER)
            case ast.BinOp(left, ast.Add(), right):
                first, second = self.selection(left), self.selection(right)
                if first and second and (first[0].group, first[1]) == (second[0].group, second[1]):
                    return first[0]._replace(places=first[0].places | second[0].places), first[1]
                if first and second:
                    raise EffectError("add up one owner's places, as in hand + discard", node)
        return None

    def tag(self, node: ast.expr) -> int | None:
        """The table of designs for a kind, a weapon type or a name."""
        program = self._program
        if isinstance(node, ast.Name):
            test = word_test(node.id)
            return program.tag(node.id, test) if test else None
        named = name_test(
            node, program.designs[program.design - 1], program.designs, program.known_names
        )
        return program.tag(*named) if named else None


def _mentions_it(node: ast.expr) -> bool:
    return any(name_of(part) == "it" for part in ast.walk(node))


def _as_condition(value: Value) -> Value:
    if value.type == ValueType.PLAYER:
        return value.join(Symbol.EQUAL, number(NOBODY)).then(_NOT)
    return value


def _type_and_bounds(fact: str) -> tuple[ValueType, Bounds]:
    return _FACT_TYPES.get(fact, ValueType.NUMBER), _BOUNDS.get(fact, NOT_NEGATIVE)


def _player_fact(player: Value, name: str) -> Value:
    return player.then(Token(Symbol.PLAYER_FACT, PlayerFact[name.upper()]), *_type_and_bounds(name))


def _way_to_write(name: str) -> str:
    if name in EVENT_NAMES or name == "rival":
        return "docs/reference/effects.md lists the triggers that name it"
    if word(Place, name) is not None:
        return f"for how many cards are there, write count({name})"
    if word_test(name):
        return f"to test a card, write `card is {name}`"
    if word(CardFact, name) is not None:
        return f"say whose, as in this.{name} or it.{name}"
    return "use a name from docs/reference/effects.md, or a variable set earlier in this block"
