"""Turns one row into the [[card]] entry that a house-rule file would hold."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from balance.games.resident_evil.content.lookup import spellings_of
from balance.games.resident_evil.content.schema import Card
from balance.games.resident_evil.house_rules.sheets import values
from balance.games.resident_evil.house_rules.sheets.columns import (
    BLANK,
    COLUMNS,
    KEYS,
    REQUIRED,
    flatten,
    nest,
)
from balance.games.resident_evil.house_rules.sheets.matching import Matcher, name_forms
from balance.games.resident_evil.house_rules.sheets.pages import Page, Row
from balance.games.resident_evil.house_rules.sheets.values import Value
from balance.inputs.errors import InputError, blame
from balance.inputs.names import check_is_meant

_KEEP = "same"
_CLEAR = ("none", "-", "\u2013", "\u2014")


@dataclass(frozen=True)
class CardRow:
    page: Page
    row: Row
    positions: Mapping[str, int]

    def text(self, column: str) -> str:
        return self.row.cells.get(self.positions.get(column, -1), "")

    def place(self, column: str | None = None) -> str:
        if column is None:
            return self.page.place(self.row)
        return f"{self.page.place(self.row, self.positions[column])} ({column})"

    @property
    def name(self) -> str:
        return values.line(self.text("name"))


def card_of(row: CardRow, matcher: Matcher) -> Card | None:
    """The card that the row changes, or None if it adds one."""
    if row.text("id"):
        with blame(row.place("id")):
            return matcher.by_id(row.text("id"))
    if not row.name:
        raise InputError(f"{row.place()}: it names no card. Give a name or an id, or delete it.")
    with blame(row.place("name")):
        card = matcher.by_name(row.name)
        if card is None and not row.text("kind"):
            raise matcher.misspelt(row.name)
        if card and row.text("kind") and row.name.casefold() not in name_forms(card.name):
            check_is_meant(row.name, spellings_of(card))
    return card


def new_entry(row: CardRow) -> dict[str, Any]:
    given = {name: value for name, value in _given(row, BLANK).items() if value is not None}
    with blame(row.place()):
        return {"name": row.name} | nest(given, BLANK)


def changed_entry(row: CardRow, card: Card) -> dict[str, Any] | None:
    before = flatten(card)
    changes = {n: v for n, v in _given(row, before).items() if not values.alike(v, before[n])}
    if _renames(row, card):
        changes = {"name": row.name, **changes}
    with blame(row.place()):
        return {"id": card.id} | nest(changes, before) if changes else None


def _renames(row: CardRow, card: Card) -> bool:
    known = name_forms(values.line(card.name))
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
            raise InputError(f"{row.place(name)}: {_unclear(before[name])}")
    return given


def _value(name: str, text: str) -> Value:
    if text.casefold() in _CLEAR and name not in REQUIRED:
        return BLANK[name]
    return COLUMNS[name].parse(text)


def _unclear(printed: Value) -> str:
    """People leave a cell empty both to keep a value and to take it away."""
    has = "yes" if printed is True else printed
    text = "; ".join(has) if isinstance(has, tuple) else values.line(str(has))
    return (
        f"it is empty, but the card has {values.shown(text)}. "
        f"Write {_KEEP} to keep that, or {_CLEAR[0]} to take it away."
    )
