"""Matches the names that users type, whatever their case, spaces, accents and punctuation."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from balance.inputs.errors import InputError

T = TypeVar("T")

_LIST_ALL_UP_TO = 8
# Accents sit on Latin and Greek letters. In later scripts, a mark makes another letter.
_ACCENTS = re.compile(r"(?<![\u0400-\U0010ffff])[\u0300-\u0333]+|[\ufe00-\ufe0f]")
# "Bow+" and "Bow-" are not "Bow", and "Bonus -1" is not "Bonus 1". But "Bonus +1" is.
_PLUS = re.compile(r"\+(?!\s*\d)")
_MINUS = re.compile(r"(?<!\S)[-\u2013\u2212](?=\d)|(?<=.)[-\u2013\u2212](?=\s*$)")
_BETWEEN_WORDS = re.compile(r"[\s_/-]+")
_QUOTES = "'\"`\u2018\u2019\u201c\u201d"


def _is_significant(character: str) -> bool:
    """Letters, their marks, digits and symbols tell names apart. Punctuation does not."""
    category = unicodedata.category(character)
    return character != "+" and (category[0] in "LMN" or category in ("Sm", "Sc", "So"))


def _decomposed(name: str) -> str:
    return unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())


def _words(name: str) -> list[str]:
    text = _PLUS.sub(" plus ", _MINUS.sub(" minus ", _ACCENTS.sub("", _decomposed(name))))
    words = ("".join(filter(_is_significant, word)) for word in _BETWEEN_WORDS.split(text))
    return [unicodedata.normalize("NFC", word) for word in words if word]


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """The form in which names are compared."""
    return "".join(_words(name))


def slug_of(name: str) -> str:
    """A key that folds as the name does, and holds no space, slash or +."""
    return "-".join(_words(name))


def check_is_meant(name: str, spellings: Iterable[str]) -> None:
    """Refuse a name that matches a known one, but may have been meant for something new.

    People leave out accents and punctuation to save typing. They add them to tell things apart.
    """
    alike = [spelling for spelling in spellings if fold(spelling) == fold(name)]
    usual = set(_decomposed("".join(alike)) + _QUOTES)
    # Such as "Bow.", where the known name ends in a letter.
    punctuated = any(
        not _is_significant(name.strip()[end])
        and all(_is_significant(spelling[end]) for spelling in alike)
        for end in (0, -1)
    )
    if alike and (punctuated or set(_BETWEEN_WORDS.sub("", _decomposed(name))) - usual):
        raise InputError(
            f"{name!r} is too like {alike[-1]!r}, since names ignore accents and punctuation. "
            f"To change that one, write {alike[-1]!r}. To add another, give it a name that "
            "differs by a letter, a digit or a +."
        )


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


def listed(words: Sequence[str], conjunction: str) -> str:
    """Such as: a, b or c."""
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}" if len(words) > 1 else words[0]
