"""Reads the keys and values of house rules, as people type them."""

import re
import textwrap
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from balance.games.resident_evil.engine.limits import MAX_AMOUNT
from balance.games.resident_evil.house_rules.limits import MAX_EFFECT, MAX_ENTRIES, MAX_NAME
from balance.inputs.errors import InputError, blame
from balance.inputs.names import fold, look_up

Reader = Callable[[Any], Any]

_WHOLE = re.compile(r"([+-]?[0-9]{1,9})(\.0{0,2})?")
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def refusal(value: Any, fix: str) -> InputError:
    return InputError(f"{_shown(value)} won't do. {fix}.")


def _shown(value: Any) -> str:
    if isinstance(value, Mapping | list):
        return "a list" if isinstance(value, list) else "a table"
    # Python refuses to write out a huge number.
    if isinstance(value, int) and value.bit_length() > 64:
        return "so large a number"
    return repr(value[:40]) if isinstance(value, str) else str(value)


def printable(text: str) -> str:
    """Control characters are spelled out, so that no name can steer a terminal."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def whole(low: int, high: int) -> Callable[[Any], int]:
    def read(value: Any) -> int:
        typed = _WHOLE.fullmatch(value.strip()) if isinstance(value, str) else None
        number = int(typed[1]) if typed else value
        if type(number) in (int, float) and low <= number <= high and number == int(number):
            return int(number)
        raise refusal(value, f"Give a whole number from {low} to {high}")

    return read


amount = whole(0, MAX_AMOUNT)


def amount_or_x(value: Any) -> int | str:
    return "X" if isinstance(value, str) and value.strip() in ("x", "X") else amount(value)


def truth(value: Any) -> bool:
    if isinstance(value, bool):
        return value
    if isinstance(value, str) and fold(value) in _TRUTHS:
        return _TRUTHS[fold(value)]
    raise refusal(value, "Give true or false")


def name(value: Any) -> str:
    if not isinstance(value, str) or len(value) > MAX_NAME or not fold(value):
        raise refusal(
            value, f"Give a name in quotes, with a letter or digit and at most {MAX_NAME} long"
        )
    return printable(unicodedata.normalize("NFC", " ".join(value.split())))


def effect(value: Any) -> str:
    if not isinstance(value, str):
        raise refusal(value, "Write the effect between ''' and '''")
    if len(value) > MAX_EFFECT:
        raise InputError(f"it has {len(value):,} characters. Shorten it to {MAX_EFFECT:,}.")
    text = textwrap.dedent("\n".join(line.rstrip() for line in value.splitlines())).strip("\n")
    return text and f"{text}\n"


def one_of(what: str, choices: Iterable[str]) -> Callable[[Any], str]:
    spellings = {choice: choice for choice in choices}
    return lambda value: look_up(what, name(value), spellings)


def list_of(read: Reader) -> Callable[[Any], list[Any]]:
    """One value stands for a list of one."""

    def read_all(value: Any) -> list[Any]:
        items = list(value) if isinstance(value, list | tuple) else [value]
        if len(items) > MAX_ENTRIES:
            raise InputError(f"there are {len(items):,}. Give at most {MAX_ENTRIES:,}.")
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
        key = look_up("key", typed[:MAX_NAME], spellings)
        if key in found:
            raise InputError(f"key {key} is there twice. Keep one.")
        found[key] = item
    return found


def read_table(value: Any, readers: Mapping[str, Reader]) -> dict[str, Any]:
    found = {}
    for key, item in keyed(value, readers).items():
        with blame(f"key {key}"):
            found[key] = readers[key](item)
    return found
