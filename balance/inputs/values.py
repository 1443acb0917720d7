"""Reads a number, a switch or a path as people type it."""

import math
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from balance.inputs.errors import InputError

PathLike = str | os.PathLike[str]

_WHOLE_NUMBER = re.compile(r"[+-]?(\d{1,30}|[1-9]\d{0,2}([,_]\d{3}){1,9})")


def whole_number(low: int, high: int) -> Callable[[Any], int]:
    # Of amounts, 2,500 is one, but 100,200 may be two. What counts from 0 is a label, such as a
    # seed, and there 2,500 may be two as well.
    like_a_list = r"\d+(,[1-9]\d\d)+" if low == 0 else r"\d{3}(,[1-9]\d\d)+"

    def parse(value: Any) -> int:
        text = str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()
        if _WHOLE_NUMBER.fullmatch(text) and low <= (number := int(text.replace(",", ""))) <= high:
            if re.fullmatch(like_a_list, text):
                raise InputError(
                    f"{text} may be one number or several, and only one fits here. "
                    f"Write {number}, or run the command once for each."
                )
            return number
        raise InputError(f"{value!r} won't do. Give a whole number from {low:,} to {high:,}.")

    return parse


def positive_number(is_fraction: bool) -> Callable[[Any], float]:
    """Reads 0.03 or 3%."""

    def parse(value: Any) -> float:
        text = str(value).strip()
        try:
            number = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
        except ValueError:
            number = math.nan
        if 0 < number < (1 if is_fraction else math.inf):
            return number
        wanted = "between 0 and 1: half a point is 0.005 or 0.5%" if is_fraction else "above 0"
        raise InputError(f"{value!r} won't do. Give a number {wanted}.")

    return parse


def yes_or_no(value: Any) -> bool:
    if not isinstance(value, bool):
        raise InputError(f"{value!r} won't do. Give true or false, without quotes.")
    return value


def path_of(value: Any) -> Path:
    text = os.fspath(value) if isinstance(value, os.PathLike) else value
    # In TOML, "reports\new" holds a line break.
    if not isinstance(text, str) or not text.strip() or any(c < " " for c in text):
        raise InputError(f"{value!r} won't do. Give a path, with / between its parts.")
    return Path(os.path.expanduser(text))


def texts(value: Any) -> Iterator[str]:
    if isinstance(value, bool):
        yield "on" if value else "off"
    elif isinstance(value, Mapping):
        raise InputError('a table won\'t do here. Give a value, or a list such as ["a", "b"].')
    elif isinstance(value, Iterable) and not isinstance(value, str):
        # A set has no order of its own, and the order of cells must repeat.
        for item in sorted(value, key=str) if isinstance(value, set | frozenset) else value:
            yield from texts(item)
    else:
        yield str(value)
