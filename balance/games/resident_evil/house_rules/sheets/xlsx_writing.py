"""Lays out cards as a workbook that is pleasant to edit."""

import io
from collections.abc import Sequence
from typing import get_args

from openpyxl import Workbook
from openpyxl.cell.cell import Cell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils.exceptions import IllegalCharacterError
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from balance.games.resident_evil.content.schema import CardKind, WeaponKind
from balance.games.resident_evil.house_rules.sheets import values
from balance.games.resident_evil.house_rules.sheets.columns import COLUMNS
from balance.games.resident_evil.house_rules.sheets.pages import MAX_ROWS, letters
from balance.inputs.errors import InputError

_WIDEST = 70
_ROOM_FOR_FILTER_BUTTON = 4
_TOP = Alignment(vertical="top")
_WRAPPED = Alignment(vertical="top", wrap_text=True)
_CHOICES: dict[values.Parser, Sequence[str]] = {
    values.card_kind: get_args(CardKind),
    values.weapon_kind: (*get_args(WeaponKind), "none"),
    values.flag: ("yes", "no"),
}


def xlsx_bytes(rows: Sequence[Sequence[int | str | None]]) -> bytes:
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Cards"
    for number, row in enumerate(rows, 1):
        for position, value in enumerate(row, 1):
            if value is not None:
                _put(sheet, number, position, value)
    for position, column in enumerate(COLUMNS.values()):
        _dress_column(sheet, letters(position), column.parse)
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
            f"{values.shown(str(value))} has a control character, which xlsx cannot hold. "
            "Remove it."
        ) from None
    if isinstance(cell, Cell) and cell.data_type in ("f", "e"):
        # openpyxl took it for a formula or an error. The prefix keeps it text through an edit.
        cell.data_type = "s"
        cell.quotePrefix = True


def _dress_column(sheet: Worksheet, letter: str, parse: values.Parser) -> None:
    cells = sheet[letter]
    longest = max(len(line) for cell in cells for line in str(cell.value or "").split("\n"))
    sheet.column_dimensions[letter].width = min(longest + _ROOM_FOR_FILTER_BUTTON, _WIDEST)
    for cell in cells:
        cell.alignment = _WRAPPED if parse is values.effect else _TOP
    cells[0].font = Font(bold=True)
    cells[0].fill = PatternFill("solid", fgColor="DDDDDD")
    if choices := _CHOICES.get(parse):
        menu = DataValidation(type="list", formula1=f'"{",".join(choices)}"', allow_blank=True)
        menu.add(f"{letter}2:{letter}{MAX_ROWS}")
        sheet.add_data_validation(menu)
