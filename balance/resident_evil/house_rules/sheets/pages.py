"""What a CSV file and a worksheet both come down to: numbered rows of text."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

from openpyxl.utils import get_column_letter

from balance.inputs.errors import InputError

MAX_BYTES = 5_000_000
MAX_ROWS = 5_000


@dataclass(frozen=True)
class Row:
    # As a spreadsheet program numbers it.
    number: int
    # Only the cells that hold something, by their position from 0.
    cells: dict[int, str]
    # Why a cell cannot be read. That matters only if its column is used.
    faults: dict[int, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Page:
    rows: list[Row]
    # Empty unless the file has several pages to tell apart.
    title: str = ""

    def place(self, row: Row, position: int | None = None) -> str:
        spot = (
            f"row {row.number}"
            if position is None
            else f"cell {column_letters(position)}{row.number}"
        )
        return f"sheet {self.title!r}, {spot}" if self.title else spot


def column_letters(position: int) -> str:
    """The name of a column, such as B."""
    return get_column_letter(position + 1)


def filled_rows(rows: Iterable[Row], room: int = MAX_ROWS) -> list[Row]:
    """The rows that hold something. It stops reading as soon as there are too many."""
    kept = list(islice((row for row in rows if row.cells), room + 1))
    if len(kept) > room:
        raise InputError(f"it has over {MAX_ROWS:,} rows. Keep only the cards that you change.")
    return kept
