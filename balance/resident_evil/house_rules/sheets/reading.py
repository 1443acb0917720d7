"""Reads a spreadsheet of cards as entries of house rules."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from balance.inputs.errors import InputError, blame, shown
from balance.inputs.names import fold, unknown
from balance.resident_evil.content.catalog import Catalog
from balance.resident_evil.house_rules.sheets.columns import (
    COLUMNS,
    KEYS,
    LONGEST_HEADING,
    SKIP_MARK,
    column_named,
    header_score,
)
from balance.resident_evil.house_rules.sheets.csv_file import read_csv
from balance.resident_evil.house_rules.sheets.pages import MAX_BYTES, Page, Row, column_letters
from balance.resident_evil.house_rules.sheets.rows import (
    CardRow,
    SheetFinder,
    card_of,
    changed_entry,
    new_entry,
)
from balance.resident_evil.house_rules.sheets.xlsx_file import read_xlsx

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f]")
_NOTES = ("note", "notes", "comment", "comments", "remark", "remarks")
# What the files of these formats start with.
_ZIP = b"PK\x03\x04"
_OLD_OR_LOCKED_EXCEL = b"\xd0\xcf\x11\xe0"


def read_sheet(path: Path, catalog: Catalog) -> dict[str, dict[str, Any]]:
    """A [[card]] entry for each card that the file changes or adds, by its place, such as "row 12".

    Ranges and effects are not checked here.
    """
    finder = SheetFinder(catalog)
    with blame(str(path)):
        return dict(_entries(_card_rows(_pages(path), finder), finder))


def _pages(path: Path) -> list[Page]:
    """The content decides the format, since people rename files."""
    data = _bytes(path)
    if data.startswith(_OLD_OR_LOCKED_EXCEL):
        raise InputError("it is an old or a locked workbook. Save it as xlsx with no password.")
    if data.startswith(_ZIP):
        return read_xlsx(data)
    return [read_csv(data)]


def _bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(
            f"cannot read this spreadsheet ({error.strerror}). Give the path of a CSV or xlsx file."
        ) from None
    if len(data) > MAX_BYTES:
        raise InputError(f"it is over {MAX_BYTES // 10**6} MB. Save a copy with only the cards.")
    return data


def _card_rows(pages: list[Page], finder: SheetFinder) -> Iterator[CardRow]:
    headed = [(page, header) for page in pages if (header := _find_header(page))]
    if not headed:
        raise InputError(
            "no row names the columns. Put one such as name,cost above the cards, "
            "or start from: balance export cards.xlsx"
        )
    for page, header in headed:
        positions = _read_header(page, header)
        for row in (CardRow(page, row, positions) for row in page.rows):
            if row.row.number < header.number:
                _check_is_title(row, header, finder)
            elif row.row.cells != header.cells:
                _check_cells(row, header)
                if any(map(row.text, positions)):
                    yield row


def _find_header(page: Page) -> Row | None:
    best = max(page.rows, key=lambda row: header_score(row.cells.values()), default=None)
    return best if best and header_score(best.cells.values()) else None


def _read_header(page: Page, header: Row) -> dict[str, int]:
    """The position of each column that is read."""
    positions: dict[str, int] = {}
    for position, heading in header.cells.items():
        if heading.startswith(SKIP_MARK) or fold(heading) in _NOTES:
            continue
        name = column_named(heading)
        if name is None:
            raise InputError(f"{page.place(header, position)}: {_unknown_column(page, heading)}")
        if name in positions:
            raise InputError(
                f"{page.place(header, position)}: {shown(heading)} is also column "
                f"{column_letters(positions[name])}. Rename or delete one of the two."
            )
        positions[name] = position
    if positions.keys().isdisjoint(KEYS):
        raise InputError(f"{page.place(header)}: no column says which card. Add name or id.")
    return positions


def _unknown_column(page: Page, heading: str) -> str:
    what = "a column or a sheet" if page.title else "a column"
    error = unknown("column", heading[:LONGEST_HEADING], COLUMNS)
    return f"{error} To have {what} skipped, start its name with {SKIP_MARK}."


def _check_is_title(row: CardRow, header: Row, finder: SheetFinder) -> None:
    """Sorting a whole sheet can move the header down among the cards."""
    named = any(finder.matches(row.text(key)) for key in KEYS)
    if len(row.row.cells) > 1 and (named or (row.name and row.text("kind"))):
        raise InputError(
            f"{row.place()}: this card is above the column names in row {header.number}. "
            "Move that row to the top."
        )


def _check_cells(row: CardRow, header: Row) -> None:
    for position, text in row.row.cells.items():
        if position not in header.cells:
            raise InputError(
                f"{row.page.place(row.row, position)}: {shown(text)} is in a column with no name. "
                f"Name the column in row {header.number} (notes, to have it skipped), or in a "
                "CSV file put quotes around a cell that holds the separator."
            )
    for position in row.positions.values():
        if fault := _fault(row.row, position):
            raise InputError(f"{row.page.place(row.row, position)}: {fault}")


def _fault(row: Row, position: int) -> str | None:
    """A terminal would obey a control character in a name."""
    if _CONTROL.search(text := row.cells.get(position, "")):
        return f"{shown(text)} has a control character. Type it again."
    return row.faults.get(position)


def _entries(rows: Iterator[CardRow], finder: SheetFinder) -> Iterator[tuple[str, dict[str, Any]]]:
    seen: dict[str, str] = {}
    for row in rows:
        card = card_of(row, finder)
        key = card.id if card else fold(row.name) or row.name
        if key in seen:
            raise InputError(
                f"{row.place()}: {shown(card.name if card else row.name)} is also in {seen[key]}. "
                "Delete one of the two, or to add a card give it no id and a name that differs "
                "by a letter, a digit or a +."
            )
        seen[key] = row.place()
        if entry := changed_entry(row, card) if card else new_entry(row):
            yield row.place(), entry
