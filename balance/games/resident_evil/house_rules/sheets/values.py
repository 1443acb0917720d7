"""Reads the text of one cell as a value of each type."""

import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal
from typing import get_args

from balance.games.resident_evil.content.schema import CardKind, WeaponKind
from balance.inputs.errors import InputError
from balance.inputs.names import fold, look_up

Value = int | str | bool | tuple[str, ...] | None
Parser = Callable[[str], Value]

# Excel writes TRUE and FALSE in the language that it runs in.
_YES = ("yes", "y", "true", "x", "on", "✓", "✔", "wahr", "vrai", "verdadero", "vero", "waar")
_NO = ("no", "n", "false", "off", "falsch", "faux", "falso", "onwaar")
_NUMBER = re.compile(r"[+-]?[0-9]+([.,][0-9]{0,15})?([eE][+-]?[0-9]{1,3})?")
_THOUSANDS_SPACE = re.compile(r"(?<=[0-9])[ '](?=[0-9]{3}\b)")
_GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")


def shown(text: str) -> str:
    return repr(text if len(text) <= 40 else text[:40] + "...")


def number(text: str) -> int:
    plain = _THOUSANDS_SPACE.sub("", unicodedata.normalize("NFKC", text))
    if _GROUPED.fullmatch(plain):
        raise InputError(
            f"{shown(text)} may have a decimal mark or a thousands mark. "
            "Write a whole number with neither, such as 80 or 1000."
        )
    if _NUMBER.fullmatch(plain) and (value := Decimal(plain.replace(",", "."))) == int(value):
        return int(value)
    raise InputError(f"{shown(text)} won't do. Write a whole number, such as 80.")


def number_or_x(text: str) -> int | str:
    return "X" if text.upper() == "X" else number(text)


def flag(text: str) -> bool:
    if text.casefold() in _YES + _NO:
        return text.casefold() in _YES
    if re.fullmatch(r"[01]([.,]0+)?", text):
        return text.startswith("1")
    raise InputError(f"{shown(text)} won't do. Write yes or no.")


def line(text: str) -> str:
    """macOS may save an accent apart from its letter."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def effect(text: str) -> str:
    """As a TOML block would give it: indented as typed, and ending in a line break."""
    return "".join(f"{part.rstrip()}\n" for part in text.strip().splitlines())


def card_list(text: str) -> tuple[str, ...]:
    return tuple(line(part) for part in re.split(r"[;\n]", text) if part.strip())


def card_kind(text: str) -> str:
    if fold(text) in map(fold, get_args(WeaponKind)):
        raise InputError(
            f"{shown(text)} is a type of weapon. Put it in a column named weapon_type, "
            "and weapon in one named kind."
        )
    return look_up("kind", text, {kind: str(kind) for kind in get_args(CardKind)})


def weapon_kind(text: str) -> str:
    return look_up("weapon type", text, {kind: str(kind) for kind in get_args(WeaponKind)})


def alike(one: Value, other: Value) -> bool:
    """Whether they differ by no more than letter case, padding and blank lines."""
    if isinstance(one, str) and isinstance(other, str):
        return _gist(one) == _gist(other)
    if isinstance(one, tuple) and isinstance(other, tuple):
        return list(map(fold, one)) == list(map(fold, other))
    return one == other


def _gist(text: str) -> list[str]:
    return [part.expandtabs(4) for part in effect(text).casefold().splitlines() if part]
