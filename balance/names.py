"""Matches the names that users type, by their letters and digits alone."""

import difflib
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from balance.errors import InputError

T = TypeVar("T")

_LIST_ALL_UP_TO = 8


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """The form in which names are compared."""
    return "".join(c for c in unicodedata.normalize("NFKD", name).casefold() if c.isalnum())


def unknown(what: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a name that matches nothing, with the nearest ones that would."""
    spellings: dict[str, str] = {}
    for spelling in known:
        spellings.setdefault(fold(spelling), spelling)
    near = difflib.get_close_matches(fold(name), spellings, n=3)
    near = near or [key for key in spellings if fold(name) and fold(name) in key][:3]
    if near:
        fix = f"Did you mean {' or '.join(spellings[key] for key in near)}?"
    else:
        some = list(spellings.values())
        more = ", ..." if len(some) > _LIST_ALL_UP_TO else "."
        fix = f"Choose from {', '.join(some[:_LIST_ALL_UP_TO])}{more}"
    return InputError(f"unknown {what} {name!r}. {fix}")


def look_up(what: str, name: str, known: Mapping[str, T]) -> T:
    """The value of the first key of `known` that `name` spells."""
    wanted = fold(name)
    for spelling, value in known.items():
        if fold(spelling) == wanted:
            return value
    raise unknown(what, name, known)


def listed(words: Sequence[str], joint: str) -> str:
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else words[0]
