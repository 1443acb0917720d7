"""Writes an overlay as a file of house rules."""

from collections.abc import Mapping, Sequence
from typing import Any

import tomlkit
from tomlkit.items import Table

from balance.games.resident_evil.content.catalog import load_catalog
from balance.games.resident_evil.house_rules.cards import with_removal_stated
from balance.games.resident_evil.house_rules.loader import FORMAT
from balance.games.resident_evil.house_rules.overlay import PARTS, Fields, Overlay, entries
from balance.games.resident_evil.house_rules.values import printable


def as_toml(overlay: Overlay, comments: Sequence[str] = ()) -> str:
    """The text of a file that `read_rules` reads back."""
    document = tomlkit.document()
    for comment in comments:
        document.add(tomlkit.comment(printable(comment)))
    document["format"] = FORMAT
    for part in PARTS:
        if changes := overlay.get(part):
            document[part] = [_entry(part, key, fields) for key, fields in changes.items()]
    return document.as_string()


def _entry(part: str, key: str, fields: Fields) -> Table:
    printed = entries(load_catalog(), part).get(key)
    table = tomlkit.table()
    table["id" if part == "card" else "slug"] = key
    if part == "card" and printed:
        table["id"].comment(printed.name)
        fields = with_removal_stated(printed, fields)
    for name, value in fields.items():
        if isinstance(counts := getattr(printed, name, None), dict):
            # Counts are laid over the printed ones, so a card that is gone needs its 0.
            value = dict.fromkeys(counts, 0) | value
        table[name] = _laid_out(value)
    return table


def _laid_out(value: Any) -> Any:
    """An effect keeps its lines, and a table stays with its key."""
    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update({key: _laid_out(item) for key, item in value.items()})
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(_laid_out, value))
        return array.multiline(len(array) > 1 and not isinstance(array[0], str))
    if isinstance(value, str) and "\n" in value:
        return tomlkit.string(value, multiline=True)
    # TOML has no null. The reader takes empty text for it.
    return "" if value is None else value
