"""Finds the row that names the columns, and what each column holds."""

from collections.abc import Iterable

from balance.games.resident_evil.house_rules.sheets.columns import COLUMNS, KEYS
from balance.games.resident_evil.house_rules.sheets.pages import Page, Row, letters
from balance.games.resident_evil.house_rules.sheets.values import shown
from balance.inputs.errors import InputError
from balance.inputs.names import fold, unknown

# Starts the name of a column or a sheet that is the designer's own business.
ASIDE = "#"

_NOTES = ("note", "notes", "comment", "comments", "remark", "remarks")
_LONGEST_HEADING = 60
_USUAL_WORDS = {
    "id": ("cardid",),
    "name": ("card", "cardname"),
    "kind": ("type", "cardtype", "category"),
    "copies": ("qty", "quantity", "count"),
    "cost": ("price",),
    "damage": ("dmg",),
    "health": ("hp",),
    "icon_gold": ("gold", "plusgold"),
}
_SPELLINGS = {
    fold(spelling): name
    for name in COLUMNS
    for spelling in (name, name.replace("icon_", "icons."), name.replace("level", "levels."))
} | {word: name for name, words in _USUAL_WORDS.items() for word in words}


def _column(heading: str) -> str | None:
    if len(heading) > _LONGEST_HEADING or heading.startswith(ASIDE):
        return None
    return _SPELLINGS.get(fold(heading))


def likeness(cells: Iterable[str]) -> int:
    """How much these cells look like a header; 0 if they cannot be one."""
    known = set(filter(None, map(_column, cells)))
    if not known.isdisjoint(KEYS):
        return len(known) + len(COLUMNS)
    return len(known) if len(known) > 1 else 0


def find_header(page: Page) -> Row | None:
    best = max(page.rows, key=lambda row: likeness(row.cells.values()), default=None)
    return best if best and likeness(best.cells.values()) else None


def read_header(page: Page, header: Row) -> dict[str, int]:
    """The position of each column that is read."""
    positions: dict[str, int] = {}
    for position, heading in header.cells.items():
        if heading.startswith(ASIDE) or fold(heading) in _NOTES:
            continue
        name = _column(heading)
        if name is None:
            raise InputError(f"{page.place(header, position)}: {_unknown_column(page, heading)}")
        if name in positions:
            raise InputError(
                f"{page.place(header, position)}: {shown(heading)} is also column "
                f"{letters(positions[name])}. Rename or delete one of the two."
            )
        positions[name] = position
    if positions.keys().isdisjoint(KEYS):
        raise InputError(f"{page.place(header)}: no column says which card. Add name or id.")
    return positions


def _unknown_column(page: Page, heading: str) -> str:
    what = "a column or a sheet" if page.title else "a column"
    error = unknown("column", heading[:_LONGEST_HEADING], COLUMNS)
    return f"{error} To have {what} skipped, start its name with {ASIDE}."
