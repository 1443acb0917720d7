"""Which cards a kind, a weapon type or a name stands for."""

import ast
from collections.abc import Callable, Collection, Iterator, Sequence
from enum import IntEnum
from functools import cache
from typing import TypeVar

from balance.inputs.names import fold, slug_of
from balance.resident_evil.compiler.syntax import EffectError, name_of
from balance.resident_evil.content.card_names import names_from_house_rules, names_of
from balance.resident_evil.content.catalog import as_printed, load_catalog
from balance.resident_evil.content.schema import Card
from balance.resident_evil.engine.vocabulary import Kind, WeaponType

E = TypeVar("E", bound=IntEnum)
Test = Callable[[Card], bool]

# These kinds of card share their word with a number.
_ALSO_NUMBERS = {"ammo", "infection"}
_TAKE_NUMBERS = {"min", "max", "choose_number", "peek"}


def word(enum: type[E], name: str) -> E | None:
    """The member that a word of the language names."""
    return enum.__members__.get(name.upper()) if name.islower() else None


def kind_of(card: Card) -> Kind:
    return Kind[card.kind.upper()]


def weapon_type_of(card: Card) -> WeaponType:
    return WeaponType[(card.weapon_type or "untyped").upper().replace(" ", "_")]


def word_test(name: str) -> Test | None:
    if (kind := word(Kind, name)) is not None:
        return lambda card: kind_of(card) == kind
    if (sort := word(WeaponType, name)) is not None:
        return lambda card: card.kind == "weapon" and weapon_type_of(card) == sort
    return (lambda card: getattr(card, name)) if name in ("plagas", "boss") else None


def name_test(
    node: ast.expr, reader: Card, designs: Sequence[Card], known: Collection[str]
) -> tuple[str, Test] | None:
    """For "Name" or like("Part") in the text of `reader`: a key for the test, and the test.

    Renaming changes no game, so a printed card always answers to its printed name. It answers to
    a new one only where house rules wrote the name.
    """
    match node:
        case ast.Constant(str(name)):
            matches, key, problem = _is_called, f"={name}", f"no card is named {name!r}"
        case ast.Call(ast.Name("like"), [ast.Constant(str(name))]):
            matches, key, problem = _contains, f"~{name}", f"no card's name contains {name!r}"
        case _:
            return None
    wanted = fold(name)
    if not wanted or not any(
        wanted in names if matches is _is_called else any(wanted in each for each in names)
        for names in (known, _printed_names())
    ):
        raise EffectError(f"{problem}; check its spelling with `balance show`", node)
    if f'"{name}"' in as_printed(reader).all_text and reader.id in load_catalog().cards:
        return f"printed {key}", lambda card: matches(as_printed(card).name, name)
    taken = names_from_house_rules(designs)
    return key, lambda card: any(matches(each, name) for each in names_of(card, taken))


@cache
def _printed_names() -> frozenset[str]:
    return frozenset(fold(card.name) for card in load_catalog().cards.values())


def _is_called(name: str, wanted: str) -> bool:
    return fold(name) == fold(wanted)


def _contains(name: str, wanted: str) -> bool:
    """Spaces are forgiven only from the start of a word, or "Herb" would be in "Feather Boa"."""
    words = slug_of(name).split("-")
    from_a_word = any("".join(words[n:]).startswith(fold(wanted)) for n in range(len(words)))
    return from_a_word or slug_of(wanted) in slug_of(name)


def names_read(node: ast.AST) -> Iterator[str]:
    """Not those of steps, nor a filter such as the `ammo` of trash(hand, ammo)."""
    parts = list(ast.iter_child_nodes(node))
    match node:
        case ast.Name(name):
            yield name
        case ast.Call(_, arguments, options):
            numbers = len(arguments) if name_of(node) in _TAKE_NUMBERS else 1
            later = [part for part in arguments[numbers:] if not _is_filter(part)]
            parts = [*arguments[:numbers], *later, *options]
        case ast.Compare(left, [ast.Is() | ast.IsNot()]):
            parts = [left]
    for part in parts:
        yield from names_read(part)


def _is_filter(node: ast.expr) -> bool:
    return isinstance(node, ast.Name) and node.id in _ALSO_NUMBERS
