"""CSV, written for Excel and read however it was saved."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from balance.inputs.errors import InputError
from balance.inputs.files import as_text
from balance.resident_evil.house_rules.sheets.columns import header_score
from balance.resident_evil.house_rules.sheets.pages import Page, Row, filled_rows

_SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=([,;\t|])"?[,;\t ]*\n', re.IGNORECASE)
_HEADER_WITHIN_LINES = 100
_MAX_COLUMNS = 16_384
# Text that already starts with quotes gets one more, so that taking one off is always right.
_FORMULA = re.compile(r"'*[=+\-@]")


def csv_bytes(rows: Iterable[Sequence[int | str | None]]) -> bytes:
    """Excel takes a file for UTF-8 only if it starts with a byte order mark."""
    text = io.StringIO()
    csv.writer(text).writerows([_kept_as_text(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _kept_as_text(cell: int | str | None) -> int | str | None:
    """A leading ' stops a spreadsheet program from running text as a formula."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _as_typed(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def read_csv(data: bytes) -> Page:
    text = as_text(data)
    if text is None:
        raise InputError(
            "this is not a spreadsheet, or it is in an unusual encoding. "
            "Save it as xlsx or as CSV UTF-8."
        )
    if stated := _SEPARATOR_LINE.match(text):
        separator, text = stated[1], text[stated.end() :]
    else:
        separator = _likeliest_separator(text)
    return Page(filled_rows(_rows(_unpadded(text, separator), separator)))


def _likeliest_separator(text: str) -> str:
    """The one that makes a header. Counting would be misled by the commas in effects."""
    lines = text.lstrip().split("\n", _HEADER_WITHIN_LINES)[:_HEADER_WITHIN_LINES]
    return max(_SEPARATORS, key=lambda s: max(header_score(line[:2000].split(s)) for line in lines))


def _unpadded(text: str, separator: str) -> str:
    """Padding around a quoted cell would fail the strict reading that catches a lost quote."""
    pad, edge = " " if separator == "\t" else r" \t", re.escape(separator) + r"\n"
    quoted = rf'(?<![^{edge}])[{pad}]*+("(?:[^"]++|"")*+")[{pad}]*+'
    return re.sub(quoted, r"\1", text)


def _rows(text: str, separator: str) -> Iterator[Row]:
    number = 0
    try:
        for number, cells in enumerate(
            csv.reader(io.StringIO(text), delimiter=separator, strict=True), 1
        ):
            if len(cells) > _MAX_COLUMNS:
                raise InputError(f"row {number}: it has over {_MAX_COLUMNS:,} cells. Delete some.")
            yield Row(number, {i: _as_typed(c.strip()) for i, c in enumerate(cells) if c.strip()})
    except csv.Error:
        raise InputError(
            f"row {number + 1}: a cell has a quote that is not closed, or is over "
            f"{csv.field_size_limit():,} characters long. "
            'Put " at both ends of the cell, and write each quote within it as "".'
        ) from None
