"""Writes cards as a spreadsheet."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import get_args

from balance.inputs.axes import Names, choose, keys_of
from balance.inputs.errors import InputError, blame
from balance.resident_evil.content.catalog import Catalog, load_catalog
from balance.resident_evil.content.schema import BOXES, Card, CardKind
from balance.resident_evil.house_rules.sheets.columns import BLANK, COLUMNS, Value, flatten
from balance.resident_evil.house_rules.sheets.csv_file import csv_bytes
from balance.resident_evil.house_rules.sheets.xlsx_file import xlsx_bytes
from balance.runs.folder import write_new_file

Filter = str | Sequence[str] | None


def export(path: Path, boxes: Filter = None, kind: Filter = None) -> Path:
    """Write the printed cards, or those of some boxes and kinds, to a new file."""
    catalog = load_catalog()
    in_boxes = _chosen("--boxes", boxes, Names.of("box", BOXES))
    of_kinds = _chosen("--kind", kind, Names.of("kind", get_args(CardKind)))
    cards = [c for c in catalog.cards.values() if c.box in in_boxes and c.kind in of_kinds]
    if not cards:
        raise InputError("those boxes have no card of that kind. Leave out --boxes or --kind.")
    write_sheet(path, catalog, cards)
    return path


def _chosen(option: str, value: Filter, names: Names) -> list[str]:
    with blame(option):
        return names.keys if value is None else keys_of(choose(value, names))


def write_sheet(path: Path, catalog: Catalog, cards: Iterable[Card]) -> None:
    """CSV or xlsx, by the suffix. A card that the catalog lacks has no id, so it reads as new."""
    suffix = path.suffix.lower()
    if suffix not in (".csv", ".xlsx"):
        raise InputError(f"{path}: cannot tell the format. End the name in .xlsx or .csv.")
    rows: list[Sequence[int | str | None]] = [list(COLUMNS), *(_row(c, catalog) for c in cards)]
    write_new_file(path, csv_bytes(rows) if suffix == ".csv" else xlsx_bytes(rows))


def _row(card: Card, catalog: Catalog) -> list[int | str | None]:
    known = catalog.cards.get(card.id)
    flat = flatten(card) | ({} if known else {"id": None})
    before = flatten(known) if known else BLANK
    return [None if flat[n] == before[n] == BLANK[n] else _cell(flat[n]) for n in COLUMNS]


def _cell(value: Value) -> int | str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return value
    text = "; ".join(value) if isinstance(value, tuple) else value
    return text.strip() if text else "none"
