"""Reads numbers, switches, names, paths and tables as people type them.

A reader takes what was typed and returns a clean value, or raises InputError with the fix.
"""

import math
import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any

from balance.inputs.errors import InputError, blame, shown
from balance.inputs.names import fold, look_up

PathLike = str | os.PathLike[str]
Reader = Callable[[Any], Any]

_MAX_NAME = 80
_MAX_ITEMS = 1_000
# Excel writes TRUE and FALSE in the language that it runs in.
_YES = ("yes", "y", "true", "x", "on", "✓", "✔", "wahr", "vrai", "verdadero", "vero", "waar")
_NO = ("no", "n", "false", "off", "falsch", "faux", "falso", "onwaar")


def refusal(value: Any, fix: str) -> InputError:
    return InputError(f"{shown(value)} won't do. {fix}.")


def whole_number(low: int, high: int, decimal_comma: bool = False) -> Callable[[Any], int]:
    """Reads 80, "80.0" or "8E+01". A comma marks thousands, unless it may be a `decimal_comma`."""
    thousands, point = (r"[\s'_]", "[.,]") if decimal_comma else ("[,_]", "[.]")
    digits = rf"\d{{1,30}}|[1-9]\d{{0,2}}({thousands}\d{{3}}){{1,9}}"
    limits = f"from {low} to {high}" if decimal_comma else f"from {low:,} to {high:,}"
    # As an amount, 2,500 is one number, but 100,200 may be two. What counts from 0 is a label,
    # such as a seed, and there 2,500 may be two as well.
    like_a_list = r"\d+(,[1-9]\d\d)+" if low == 0 else r"\d{3}(,[1-9]\d\d)+"

    def number_in(text: str) -> Decimal | None:
        if re.fullmatch(rf"[+-]?[1-9]\d{{0,2}}{point}\d{{3}}", text):
            raise InputError(
                f"{text} may have a decimal mark or a thousands mark. "
                f"Give a whole number {limits}, in digits alone."
            )
        if not re.fullmatch(rf"[+-]?({digits})({point}\d{{0,20}})?([eE][+-]?\d{{1,3}})?", text):
            return None
        if not decimal_comma and re.fullmatch(like_a_list, text):
            raise InputError(
                f"{text} may be one number or several, and only one fits here. "
                f"Write {text.replace(',', '')}, or run the command once for each."
            )
        return Decimal(re.sub(thousands, "", text).replace(",", "."))

    def read(value: Any) -> int:
        number = value if type(value) is int else number_in(str(value).strip())
        if number is None or not low <= number <= high or number != int(number):
            raise refusal(value, f"Give a whole number {limits}")
        return int(number)

    return read


def positive_number(is_fraction: bool) -> Callable[[Any], float]:
    """Reads 0.03 or 3%."""

    def read(value: Any) -> float:
        text = str(value).strip()
        try:
            number = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
        except ValueError:
            number = math.nan
        if 0 < number < (1 if is_fraction else math.inf):
            return number
        wanted = "between 0 and 1: half a point is 0.005 or 0.5%" if is_fraction else "above 0"
        raise refusal(value, f"Give a number {wanted}")

    return read


def true_or_false(value: Any) -> bool:
    if not isinstance(value, bool):
        raise refusal(value, "Give true or false, without quotes")
    return value


def yes_or_no(value: Any) -> bool:
    """Reads true and false, and the words and marks that stand for them in a spreadsheet."""
    word = str(value).strip().casefold()
    if word in _YES + _NO:
        return word in _YES
    if re.fullmatch(r"[01]([.,]0+)?", word):
        return word.startswith("1")
    raise refusal(value, "Give true or false")


def name(value: Any) -> str:
    if not isinstance(value, str) or len(value) > _MAX_NAME or not fold(value):
        raise refusal(
            value, f"Give a name in quotes, with a letter or digit and at most {_MAX_NAME} long"
        )
    return printable(one_line(value))


def one_line(text: str) -> str:
    """With single spaces, and each accent joined to its letter, which macOS may save apart."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def printable(text: str) -> str:
    """Control characters are spelled out, so that no name can steer a terminal."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def path_of(value: Any) -> Path:
    text = os.fspath(value) if isinstance(value, os.PathLike) else value
    # In TOML, "reports\new" holds a line break.
    if not isinstance(text, str) or not text.strip() or any(c < " " for c in text):
        raise InputError(f"{value!r} won't do. Give a path, with / between its parts.")
    try:
        os.fsencode(text)
    except UnicodeEncodeError:
        raise refusal(
            text, "This system cannot put all of those letters in a path. Use a to z"
        ) from None
    return Path(os.path.expanduser(text))


def texts(value: Any) -> Iterator[str]:
    """One value or a nested list of them, as the texts that flags would have given."""
    if isinstance(value, bool):
        yield "on" if value else "off"
    elif callable(value):
        function = getattr(value, "func", value)
        yield re.sub(r"\W", "", getattr(function, "__name__", type(function).__name__))
    elif isinstance(value, Mapping):
        raise InputError('a table won\'t do here. Give a value, or a list such as ["a", "b"].')
    elif isinstance(value, Iterable) and not isinstance(value, str):
        # A set has no order of its own, and the order of cells must repeat.
        for item in sorted(value, key=str) if isinstance(value, set | frozenset) else value:
            yield from texts(item)
    else:
        yield str(value)


def optional(read: Reader) -> Reader:
    """Empty text stands for no value, since TOML has no null."""
    return lambda value: None if value in (None, "") else read(value)


def one_of(what: str, choices: Iterable[str]) -> Callable[[Any], str]:
    spellings = {choice: choice for choice in choices}
    return lambda value: look_up(what, name(value), spellings)


def list_of(read: Reader) -> Callable[[Any], list[Any]]:
    """One value stands for a list of one."""

    def read_all(value: Any) -> list[Any]:
        items = list(value) if isinstance(value, list | tuple) else [value]
        if len(items) > _MAX_ITEMS:
            raise InputError(f"there are {len(items):,}. Give at most {_MAX_ITEMS:,}.")
        return list(map(read, items))

    return read_all


def table(value: Any) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise refusal(value, "Give a table, such as { key = 1 }")
    return value


def keyed(value: Any, known: Iterable[str]) -> dict[str, Any]:
    """A table with its keys spelled as in `known`."""
    spellings = {key: key for key in known}
    found: dict[str, Any] = {}
    for typed, item in table(value).items():
        key = look_up("key", typed[:_MAX_NAME], spellings)
        if key in found:
            raise InputError(f"key {key} is there twice. Keep one.")
        found[key] = item
    return found


def read_table(value: Any, readers: Mapping[str, Reader]) -> dict[str, Any]:
    """Only the keys that it has, each through its reader."""
    found = {}
    for key, item in keyed(value, readers).items():
        with blame(f"key {key}"):
            found[key] = readers[key](item)
    return found
