"""Turns one row into the [[card]] entry that a house-rule file would hold."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from balance.inputs.errors import InputError, blame, shown
from balance.inputs.names import check_is_meant, fold, unknown
from balance.inputs.values import one_line
from balance.resident_evil.content.card_names import CardFinder, spellings_of
from balance.resident_evil.content.catalog import Catalog
from balance.resident_evil.content.schema import Card
from balance.resident_evil.house_rules.sheets.columns import (
    BLANK,
    COLUMNS,
    KEYS,
    REQUIRED,
    Value,
    flatten,
    nest,
)
from balance.resident_evil.house_rules.sheets.pages import Page, Row

_KEEP = "same"
_CLEAR = ("none", "-", "\u2013", "\u2014")


@dataclass(frozen=True)
class CardRow:
    page: Page
    row: Row
    # Of each column that is read, from 0.
    positions: Mapping[str, int]

    def text(self, column: str) -> str:
        return self.row.cells.get(self.positions.get(column, -1), "")

    def place(self, column: str | None = None) -> str:
        if column is None:
            return self.page.place(self.row)
        return f"{self.page.place(self.row, self.positions[column])} ({column})"

    @property
    def name(self) -> str:
        return one_line(self.text("name"))


def _name_forms(name: str) -> set[str]:
    """A name, and what is left of it when saved in an encoding that lacks some of its letters."""
    lossy = [name.encode(code, "replace").decode(code) for code in ("cp1252", "ascii")]
    # Windows picks a look-alike where it has one.
    return {form.casefold() for form in (name, *lossy, name.replace("β", "ß"))}


class SheetFinder(CardFinder):
    """Also finds a card whose name the sheet's encoding has damaged."""

    def __init__(self, catalog: Catalog) -> None:
        super().__init__(catalog.cards.values())
        self._exact: dict[str, list[str]] = defaultdict(list)
        for card in self.cards.values():
            for form in _name_forms(card.name):
                self._exact[form].append(card.id)

    def matches(self, name: str) -> list[str]:
        # Exact forms go first, because "Licker ?" folds to the name of another card.
        return self._exact.get(name.casefold()) or super().matches(name)

    def card_named(self, name: str) -> Card | None:
        found = self.matches(name)
        if len(found) > 1:
            raise InputError(
                f"{name!r} is ambiguous. In a column named id, give one of {', '.join(found)}."
            )
        return self.cards[found[0]] if found else None


def card_of(row: CardRow, finder: SheetFinder) -> Card | None:
    """The card that the row changes, or None if it adds one."""
    if row.text("id"):
        with blame(row.place("id")):
            if card := finder.card_named(row.text("id")):
                return card
            error = unknown("id", row.text("id")[:80], finder.cards)
            raise InputError(f"{error} For a new card, leave id empty.")
    if not row.name:
        raise InputError(f"{row.place()}: it names no card. Give a name or an id, or delete it.")
    with blame(row.place("name")):
        card = finder.card_named(row.name)
        if card is None and not row.text("kind"):
            raise InputError(f"{finder.unknown(row.name[:80])} To add a new card, give it a kind.")
        if card and row.text("kind") and row.name.casefold() not in _name_forms(card.name):
            check_is_meant(row.name, spellings_of(card))
    return card


def new_entry(row: CardRow) -> dict[str, Any]:
    given = {name: value for name, value in _given(row, BLANK).items() if value is not None}
    with blame(row.place()):
        return {"name": row.name} | nest(given, BLANK)


def changed_entry(row: CardRow, card: Card) -> dict[str, Any] | None:
    before = flatten(card)
    changes = {n: v for n, v in _given(row, before).items() if not _alike(v, before[n])}
    if _renames(row, card):
        changes = {"name": row.name, **changes}
    with blame(row.place()):
        return {"id": card.id} | nest(changes, before) if changes else None


def _renames(row: CardRow, card: Card) -> bool:
    known = _name_forms(one_line(card.name))
    return bool(row.text("id") and row.name) and row.name.casefold() not in known


def _given(row: CardRow, before: Mapping[str, Value]) -> dict[str, Value]:
    given = {}
    for name in row.positions:
        text = row.text(name)
        if name in KEYS or text.casefold() == _KEEP:
            continue
        if text:
            with blame(row.place(name)):
                given[name] = _value(name, text)
        elif name not in REQUIRED and before[name] != BLANK[name]:
            raise InputError(f"{row.place(name)}: {_why_not_empty(before[name])}")
    return given


def _value(name: str, text: str) -> Value:
    if text.casefold() in _CLEAR and name not in REQUIRED:
        return BLANK[name]
    value: Value = COLUMNS[name].read(text)
    return value


def _alike(one: Value, other: Value) -> bool:
    """Whether they differ by no more than letter case, padding and blank lines."""
    if isinstance(one, str) and isinstance(other, str):
        return _plain_lines(one) == _plain_lines(other)
    if isinstance(one, tuple) and isinstance(other, tuple):
        return list(map(fold, one)) == list(map(fold, other))
    return one == other


def _plain_lines(text: str) -> list[str]:
    return [line.expandtabs(4) for line in text.casefold().splitlines() if line]


def _why_not_empty(printed: Value) -> str:
    """People leave a cell empty both to keep a value and to take it away."""
    has = "yes" if printed is True else printed
    text = "; ".join(has) if isinstance(has, tuple) else one_line(str(has))
    return (
        f"it is empty, but the card has {shown(text)}. "
        f"Write {_KEEP} to keep that, or {_CLEAR[0]} to take it away."
    )
