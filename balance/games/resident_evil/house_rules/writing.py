"""Writes an overlay as a file of house rules."""

import json
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from balance.games.resident_evil.content.catalog import load_catalog
from balance.games.resident_evil.house_rules.loader import FORMAT, overlay_from
from balance.games.resident_evil.house_rules.overlay import (
    PARTS,
    Fields,
    Overlay,
    catalog_with,
    entries,
)
from balance.games.resident_evil.house_rules.values import printable
from balance.inputs.errors import InputError


def as_toml(overlay: Overlay, comments: Sequence[str] = ()) -> str:
    lines = [*(f"# {printable(comment)}" for comment in comments), f"format = {FORMAT}"]
    for part in PARTS:
        for key, fields in overlay.get(part, {}).items():
            lines += ["", *_entry(part, key, fields)]
    return "\n".join(lines) + "\n"


def check_writable_as_toml(overlay: Overlay) -> None:
    """A spreadsheet can take away one level of two, which a TOML file cannot say."""
    read = catalog_with(overlay_from(tomllib.loads(as_toml(overlay)), load_catalog()))
    for key, card in catalog_with(overlay).cards.items():
        if len(read.cards[key].levels) != len(card.levels):
            raise InputError(
                f"{card.name} loses one of its levels, which the answer's file could not say. "
                "Keep the level, and empty its effect."
            )


def _entry(part: str, key: str, fields: Fields) -> Iterator[str]:
    old = entries(load_catalog(), part).get(key)
    yield f"[[{part}]]"
    if part == "card":
        yield f"id = {_value(key)}" + (f"  # {old.name}" if old else "")
    else:
        yield f"slug = {_value(key)}"
    for name, value in fields.items():
        if isinstance(counts := getattr(old, name, None), dict):
            # Counts are laid over the printed ones, so a card that is gone needs its 0.
            value = dict.fromkeys(counts, 0) | value
        yield f"{name} = {_value(value)}"


def _value(value: Any) -> str:
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{_value(k)} = {_value(v)}" for k, v in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_value, value)) + "]"
    # JSON's strings are TOML's, except that TOML forbids a bare delete character.
    return json.dumps("" if value is None else value, ensure_ascii=False).replace("\x7f", "\\u007f")
