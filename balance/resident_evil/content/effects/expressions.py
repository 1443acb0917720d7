"""Compiles amounts, conditions and descriptions of cards."""

import ast
from collections.abc import Callable
from enum import IntEnum
from functools import reduce
from typing import TypeVar

from balance.names import fold
from balance.resident_evil.content.effects.program import (
    Cards,
    Program,
    Sort,
    Token,
    Value,
    number,
    variable,
)
from balance.resident_evil.content.effects.syntax import EffectError, name_of
from balance.resident_evil.content.schema import Card
from balance.resident_evil.engine.limits import MAX_AMOUNT, MAX_PLAYERS
from balance.resident_evil.engine.vocabulary import (
    ANY_CARD,
    NOBODY,
    CardFact,
    Counter,
    GameFact,
    Group,
    Kind,
    Place,
    PlayerFact,
    Symbol,
    Variable,
    WeaponType,
)

E = TypeVar("E", bound=IntEnum)

YOU = variable(Variable.YOU, Sort.PLAYER)
_NOT = Token(Symbol.NOT)
_OF_A_CHARACTER = {"health", "max_health", "xp", "leading"}
_NAMES_A_PLAYER = {"left", "partner", "target", "holder", "user"}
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


def word(enum: type[E], name: str) -> E | None:
    """The member that a word of the language names."""
    return enum.__members__.get(name.upper()) if name.islower() else None


def group_of(node: ast.expr) -> Group | None:
    return word(Group, node.id) or None if isinstance(node, ast.Name) else None


def kind_of(card: Card) -> Kind:
    return Kind[card.kind.upper()]


def weapon_type_of(card: Card) -> WeaponType:
    return WeaponType[(card.weapon_type or "untyped").upper().replace(" ", "_")]


class Expressions:
    def __init__(
        self,
        program: Program,
        names: dict[str, Value],
        act: Callable[[ast.Call], Value] | None = None,
    ) -> None:
        """`act` compiles a call that does something; without it, none is allowed."""
        self._program = program
        self._names = names
        self._act = act

    def about(self, it: Value) -> "Expressions":
        """For a filter, in which `it` is the candidate."""
        return Expressions(self._program, {**self._names, "it": it})

    def of_sort(self, node: ast.expr, sort: Sort) -> Value:
        value = self.value(node)
        if value.sort != sort:
            raise EffectError(
                f"`{ast.unparse(node)}` is {value.sort.value}, not {sort.value}", node
            )
        return value

    def amount(self, node: ast.expr) -> Value:
        return self.of_sort(node, Sort.NUMBER)

    def condition(self, node: ast.expr) -> Value:
        """Zero for false: for 0, no card or nobody."""
        value = self.value(node)
        if value.sort == Sort.PLAYER:
            return value.join(Symbol.EQUAL, number(NOBODY)).then(_NOT)
        return value

    def value(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant(int(constant)) if constant <= MAX_AMOUNT:
                return number(int(constant))
            case ast.UnaryOp(ast.USub(), ast.Constant(int(constant))) if constant <= MAX_AMOUNT:
                return number(-constant)
            case ast.UnaryOp(ast.USub(), operand):
                return number(0).join(Symbol.SUBTRACT, self.amount(operand))
            case ast.UnaryOp(ast.Not(), operand):
                return self.condition(operand).then(_NOT)
            case ast.BinOp(left, operator, right) if type(operator) in _ARITHMETIC:
                return self.amount(left).join(_ARITHMETIC[type(operator)], self.amount(right))
            case ast.BoolOp(connective, operands):
                symbol = Symbol.AND if isinstance(connective, ast.And) else Symbol.OR
                pure = Expressions(self._program, self._names)
                return reduce(lambda a, b: a.join(symbol, b), map(pure.condition, operands))
            case ast.Compare(left, [comparison], [right]):
                return self._compare(left, comparison, right)
            case ast.Name():
                return self._named(node)
            case ast.Attribute():
                return self._fact(node)
            case ast.Call(ast.Name()):
                return self._call(node)
        raise EffectError(f"`{ast.unparse(node)}` is no whole number, card or player", node)

    def _compare(self, left: ast.expr, comparison: ast.cmpop, right: ast.expr) -> Value:
        if isinstance(comparison, ast.Is | ast.IsNot):
            tag = self.tag(right)
            if tag is None:
                raise EffectError("`is` needs a card kind, a weapon type or a name", right)
            matches = self.of_sort(left, Sort.CARD).then(Token(Symbol.IS, tag))
            return matches if isinstance(comparison, ast.Is) else matches.then(_NOT)
        if type(comparison) not in _COMPARISONS:
            raise EffectError("compare with ==, !=, <, <=, >, >= or is", left)
        symbol, swap, negate = _COMPARISONS[type(comparison)]
        first = self.value(left)
        second = self.of_sort(right, first.sort)
        compared = second.join(symbol, first) if swap else first.join(symbol, second)
        return compared.then(_NOT) if negate else compared

    def _named(self, node: ast.Name) -> Value:
        if node.id in self._names:
            return self._names[node.id]
        if (counter := word(Counter, node.id)) is not None:
            return Value((Token(Symbol.COUNTER, counter),))
        if (fact := word(GameFact, node.id)) not in (None, GameFact.AMOUNT):
            return Value((Token(Symbol.GAME_FACT, fact or 0),), _sort_of(node.id))
        if word(PlayerFact, node.id) is not None:
            return _player_fact(self._names["self"] if node.id in _OF_A_CHARACTER else YOU, node.id)
        raise EffectError(f"`{node.id}` means nothing here", node)

    def _fact(self, node: ast.Attribute) -> Value:
        subject = self.value(node.value)
        if subject.sort == Sort.CARD and (fact := word(CardFact, node.attr)) is not None:
            return subject.then(Token(Symbol.CARD_FACT, fact), _sort_of(node.attr))
        if subject.sort == Sort.PLAYER and word(PlayerFact, node.attr) is not None:
            return _player_fact(subject, node.attr)
        raise EffectError(f"{subject.sort.value} has no `{node.attr}`", node)

    def _call(self, node: ast.Call) -> Value:
        match name_of(node), node.args:
            case "count", [players, condition] if (group := group_of(players)) is not None:
                return self._count_players(group, condition)
            case (("count" | "kinds" | "types") as name, [source, *filters]):
                return self._count_cards(Symbol[name.upper()], source, filters)
            case (("min" | "max") as name, [first, second]):
                return self.amount(first).join(Symbol[name.upper()], self.amount(second))
        if self._act is None:
            raise EffectError(f"`{name_of(node)}` cannot be used inside this condition", node)
        return self._act(node)

    def _count_players(self, group: Group, condition: ast.expr) -> Value:
        if group in (Group.NEIGHBOURS, Group.CHARACTERS):
            raise EffectError("count `everyone` or `others`", condition)
        total = number(0)
        for seat in range(MAX_PLAYERS):
            player = number(seat, Sort.PLAYER)
            counts = _player_fact(player, "standing")
            if group == Group.OTHERS:
                counts = counts.join(Symbol.AND, player.join(Symbol.EQUAL, YOU).then(_NOT))
            counts = counts.join(Symbol.AND, self.about(player).condition(condition))
            total = total.join(Symbol.ADD, counts)
        return total

    def _count_cards(self, symbol: Symbol, source: ast.expr, filters: list[ast.expr]) -> Value:
        found = self.selection(source)
        tag = self.tag(filters[0]) if filters else ANY_CARD
        if found is None or tag is None or len(filters) > (symbol == Symbol.COUNT):
            raise EffectError("write it like count(hand), count(hand, weapon), kinds(play)", source)
        cards, whose = found
        if symbol != Symbol.COUNT and cards.group != Group.ONE:
            raise EffectError("kinds and types look at one player's cards", source)
        return whose.then(Token(symbol, cards=cards._replace(tag=tag)))

    def selection(self, node: ast.expr) -> tuple[Cards, Value] | None:
        """The places that a node names, and whose they are."""
        match node:
            case ast.Name(name) if (place := word(Place, name)) is not None:
                return Cards(1 << place), YOU
            case ast.Attribute(owner, name) if (place := word(Place, name)) is not None:
                if (group := group_of(owner)) == Group.CHARACTERS:
                    raise EffectError("write `everyone` here, or `partner`", owner)
                if group is not None:
                    return Cards(1 << place, group), YOU
                return Cards(1 << place), self.of_sort(owner, Sort.PLAYER)
            case ast.BinOp(left, ast.Add(), right):
                first, second = self.selection(left), self.selection(right)
                if first and second and (first[0].group, first[1]) == (second[0].group, second[1]):
                    return first[0]._replace(places=first[0].places | second[0].places), first[1]
        return None

    def tag(self, node: ast.expr) -> int | None:
        """The table of faces for a kind, a weapon type or a name."""
        match node:
            case ast.Name(name) if (kind := word(Kind, name)) is not None:
                return self._program.tag(name, lambda card: kind_of(card) == kind)
            case ast.Name(name) if (sort := word(WeaponType, name)) is not None:
                return self._program.tag(
                    name, lambda card: card.kind == "weapon" and weapon_type_of(card) == sort
                )
            case ast.Name("plagas" | "boss" as name):
                return self._program.tag(name, lambda card: getattr(card, name))
            case ast.Constant(str(name)):
                if fold(name) not in self._program.known_names:
                    raise EffectError(f"no card is named {name!r}", node)
                return self._program.tag(f"={name}", lambda card: fold(card.name) == fold(name))
            case ast.Call(ast.Name("like"), [ast.Constant(str(part))]):
                return self._program.tag(f"~{part}", lambda card: fold(part) in fold(card.name))
        return None


def _sort_of(fact: str) -> Sort:
    return Sort.PLAYER if fact in _NAMES_A_PLAYER else Sort.NUMBER


def _player_fact(player: Value, name: str) -> Value:
    return player.then(Token(Symbol.PLAYER_FACT, PlayerFact[name.upper()]), _sort_of(name))
