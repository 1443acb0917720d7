"""Reads and writes xlsx workbooks."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import Any, get_args

from openpyxl import Workbook, load_workbook
from openpyxl.cell.cell import Cell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils.exceptions import IllegalCharacterError
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from balance.inputs.errors import InputError, shown
from balance.inputs.files import tidy
from balance.resident_evil.content.schema import CardKind, WeaponKind
from balance.resident_evil.house_rules.sheets.columns import COLUMNS, SKIP_MARK
from balance.resident_evil.house_rules.sheets.pages import (
    MAX_ROWS,
    Page,
    Row,
    column_letters,
    filled_rows,
)

MAX_UNPACKED_BYTES = 20_000_000
# Empty cells and rows count too: they take no room in the file, but take time to pass over.
MAX_CELLS = 2_000_000

_UNCALCULATED = (
    "its formula was saved without a result that can be trusted. Type the value, or open the file "
    "in a spreadsheet program, recalculate (Ctrl+Alt+F9 in Excel, Ctrl+Shift+F9 in LibreOffice) "
    "and save it."
)
# How a workbook or a sheet says that its results are only placeholders, or may be out of date.
_CALCULATION = re.compile(rb"<(?:\w+:)?(?:calcPr|sheetCalcPr)\b[^<>]*")
_STALE = re.compile(
    rb"""fullCalcOnLoad=["'](1|true)|calcCompleted=["'](0|false)"""
    rb"""|^(?=.*calcMode=["']manual).*calcOnSave=["'](0|false)""",
    re.DOTALL,
)

_WIDEST = 70
_ROOM_FOR_FILTER_BUTTON = 4
_TOP = Alignment(vertical="top")
_WRAPPED = Alignment(vertical="top", wrap_text=True)
_MENUS: dict[str, Sequence[str]] = {
    "kind": get_args(CardKind),
    "weapon_type": (*get_args(WeaponKind), "none"),
    **{name: ("yes", "no") for name, column in COLUMNS.items() if column.blank is False},
}


def read_xlsx(data: bytes) -> list[Page]:
    try:
        _check_unpacked_size(data)
        with warnings.catch_warnings():
            # They are about styles and extensions, which are not read.
            warnings.simplefilter("ignore")
            return _pages(data)
    except InputError:
        raise
    except Exception:
        # On a damaged file, openpyxl lets through whatever zip, XML or its own classes raise.
        raise InputError(
            "it is damaged, or is not an xlsx workbook. "
            "Open it in a spreadsheet program, and save it as xlsx or CSV."
        ) from None


def _check_unpacked_size(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(
                f"it unpacks to over {MAX_UNPACKED_BYTES // 10**6} MB. "
                "Save a copy with only the cards."
            )


def _results_are_stale(data: bytes) -> bool:
    """openpyxl cannot tell: it reports a wish for recalculation where the file has none."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = (archive.read(name) for name in archive.namelist() if name.endswith(".xml"))
        return any(_STALE.search(tag) for part in parts for tag in _CALCULATION.findall(part))


def _pages(data: bytes) -> list[Page]:
    """openpyxl gives results or formulas, and it takes both to see that a result is missing."""
    stale = _results_are_stale(data)
    with (
        closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as results,
        closing(load_workbook(io.BytesIO(data), read_only=True)) as formulas,
    ):
        pages: list[Page] = []
        for sheet, typed in zip(results.worksheets, formulas.worksheets, strict=True):
            if not sheet.title.startswith(SKIP_MARK):
                room = MAX_ROWS - sum(len(page.rows) for page in pages)
                rows = filled_rows(_rows(sheet, typed, stale), room)
                pages.append(Page(rows, sheet.title))
    pages = [page for page in pages if page.rows]
    return [Page(pages[0].rows)] if len(pages) == 1 else pages


def _rows(results: Any, formulas: Any, stale: bool) -> Iterator[Row]:
    # Some programs state a sheet's size wrongly, and openpyxl would cut it off there.
    results.reset_dimensions()
    formulas.reset_dimensions()
    passed = 0
    for number, (cells, typed) in enumerate(zip(results.rows, formulas.rows, strict=True), 1):
        passed += len(cells) or 1
        if passed > MAX_CELLS:
            raise InputError(
                f"sheet {results.title!r} spans over {MAX_CELLS:,} cells. "
                "Copy the cards into a new workbook."
            )
        if cells:
            yield _row(number, cells, typed, stale)


def _row(number: int, results: Any, formulas: Any, stale: bool) -> Row:
    row = Row(number, {})
    for position, (result, typed) in enumerate(zip(results, formulas, strict=True)):
        if fault := _fault(result, typed, stale):
            row.faults[position] = fault
            row.cells[position] = _text(typed.value)
        elif text := _text(result.value):
            row.cells[position] = text
    return row


def _fault(result: Any, typed: Any, stale: bool) -> str | None:
    # A formula whose result is empty text is marked as giving text.
    missing = result.value is None and result.data_type != "str"
    if typed.data_type == "f" and (stale or missing):
        return _UNCALCULATED
    if result.value is None:
        return None
    if result.data_type == "e":
        return f"it shows the error {result.value}. Mend the formula, or type the value."
    if result.data_type == "d":
        return "it holds a date or a time. Set its format to General or Text, and type it again."
    return None


def _text(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        # As many digits as Excel shows, so that 0.1 * 3 * 100 is 30.
        return f"{value:.15g}"
    return tidy(str(value).replace("_x000D_", "\r")).strip()


def xlsx_bytes(rows: Sequence[Sequence[int | str | None]]) -> bytes:
    """A workbook that is laid out for editing."""
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Cards"
    for number, row in enumerate(rows, 1):
        for position, value in enumerate(row, 1):
            if value is not None:
                _put(sheet, number, position, value)
    for position, name in enumerate(COLUMNS):
        _format_column(sheet, column_letters(position), name)
    # The header, and each card's id and name, stay in view.
    sheet.freeze_panes = "C2"
    sheet.auto_filter.ref = sheet.dimensions
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def _put(sheet: Worksheet, number: int, position: int, value: int | str) -> None:
    try:
        cell = sheet.cell(number, position, value)
    except IllegalCharacterError:
        raise InputError(
            f"{shown(str(value))} has a control character, which xlsx cannot hold. Remove it."
        ) from None
    if isinstance(cell, Cell) and cell.data_type in ("f", "e"):
        # openpyxl took it for a formula or an error. The prefix keeps it text through an edit.
        cell.data_type = "s"
        cell.quotePrefix = True


def _format_column(sheet: Worksheet, letter: str, name: str) -> None:
    cells = sheet[letter]
    longest = max(len(line) for cell in cells for line in str(cell.value or "").split("\n"))
    sheet.column_dimensions[letter].width = min(longest + _ROOM_FOR_FILTER_BUTTON, _WIDEST)
    for cell in cells:
        cell.alignment = _WRAPPED if name.endswith("effect") else _TOP
    cells[0].font = Font(bold=True)
    cells[0].fill = PatternFill("solid", fgColor="DDDDDD")
    if choices := _MENUS.get(name):
        menu = DataValidation(type="list", formula1=f'"{",".join(choices)}"', allow_blank=True)
        menu.add(f"{letter}2:{letter}{MAX_ROWS}")
        sheet.add_data_validation(menu)
