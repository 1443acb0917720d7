"""Options as the user gave them, each remembering where it came from."""

import math
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from balance.inputs.errors import InputError
from balance.inputs.names import look_up

T = TypeVar("T")

_WHOLE_NUMBER = re.compile(r"[+-]?(\d{1,30}|[1-9]\d{0,2}([,_]\d{3}){1,9})")


@contextmanager
def blame(origin: str) -> Iterator[None]:
    """Say which option or key an InputError is about."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{origin}: {error}") from None


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


@dataclass(frozen=True)
class Given:
    name: str
    value: Any
    origin: str


class Options:
    """A study file's keys, with the flags laid over them."""

    def __init__(self, given: Iterable[Given]) -> None:
        self._given = list(given)

    def __contains__(self, name: str) -> bool:
        return bool(self.layers(name))

    def layers(self, name: str) -> list[Given]:
        """Each time the option was given, the one that wins last."""
        return [given for given in self._given if given.name == name]

    def origin(self, name: str) -> str:
        return self.layers(name)[-1].origin if name in self else flag(name)

    def changed(self, name: str, change: Callable[[Any], Any]) -> "Options":
        return Options(
            replace(given, value=change(given.value)) if given.name == name else given
            for given in self._given
        )

    def read(self, name: str, parse: Callable[[Any], T], default: T) -> T:
        if name not in self:
            return default
        given = self.layers(name)[-1]
        with blame(given.origin):
            return parse(given.value)


def from_flags(flags: Mapping[str, Any], known: Iterable[str]) -> list[Given]:
    spellings = {name: name for name in known}
    named = {look_up("option", key, spellings): value for key, value in flags.items()}
    return [Given(name, value, flag(name)) for name, value in named.items() if value is not None]


def from_table(table: Mapping[str, Any], known: Iterable[str], where: str) -> list[Given]:
    spellings = {name: name for name in known}
    found: dict[str, Given] = {}
    for key, value in table.items():
        with blame(where):
            name = look_up("key", key, spellings)
            if name in found:
                raise InputError(f"key {name} is there twice. Keep one.")
        found[name] = Given(name, value, f"{where}, key {name}")
    return list(found.values())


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
