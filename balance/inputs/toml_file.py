"""Reads a TOML file of a user's, and says how to mend one that is not valid."""

import re
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from balance.inputs.errors import InputError
from balance.inputs.files import as_text

_MAX_BYTES = 1_000_000
_MAX_DEPTH = 20
_MAX_DIGITS = 30
_TOO_DEEP = f"its brackets or dotted keys nest over {_MAX_DEPTH} deep. Remove some."
_TOO_LONG = f"a number in it has over {_MAX_DIGITS} digits. Give a smaller one."
# TOML reads this as a decimal, but much of the world writes thousands so.
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}\.000")


class Kind(NamedTuple):
    """The words that messages use for one kind of file."""

    name: str
    # What to do in place of giving a file, and a line that one could hold.
    instead: str
    example: str


def read_text(path: Path, kind: Kind) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
    except OSError as error:
        raise InputError(
            f"{path}: cannot read this {kind.name} ({error.strerror}). "
            f"Give the path of a TOML file, or {kind.instead}."
        ) from None
    if len(data) > _MAX_BYTES:
        raise InputError(
            f"{path}: it is over {_MAX_BYTES // 10**6} MB, the limit for a {kind.name}. "
            "Shorten it, or check that this is the right file."
        )
    if (text := as_text(data)) is None:
        raise InputError(
            f"{path}: this is not a {kind.name}, or it is in an unusual encoding. "
            "Write it in TOML, and save it as plain text in UTF-8."
        )
    return text


def load(path: Path, kind: Kind) -> dict[str, Any]:
    text = read_text(path, kind)
    try:
        table = tomllib.loads(text, parse_float=_decimal)
        _check_values(table)
    except RecursionError:
        raise InputError(f"{path}: {_TOO_DEEP}") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: not valid TOML: {error}. {_advice(text, str(error))}") from None
    except ValueError:
        # Python will not read thousands of digits.
        raise InputError(f"{path}: {_TOO_LONG}") from None
    if not table:
        raise InputError(f"{path}: it sets no option. Add one, such as {kind.example}.")
    return table


def _decimal(text: str) -> float:
    if _THOUSANDS.fullmatch(text):
        raise _ambiguous(text)
    return float(text)


def _ambiguous(number: str) -> InputError:
    return InputError(
        f"{number} may have a decimal mark or a thousands mark. "
        f"Write {number.removesuffix('.000')} or {number.replace('.', '')}."
    )


def _check_values(value: Any, depth: int = 0) -> None:
    """Refuse what is too deep to walk, too long to print, or ambiguous as a number."""
    if depth > _MAX_DEPTH:
        raise InputError(_TOO_DEEP)
    if isinstance(value, int) and abs(value) >= 10**_MAX_DIGITS:
        raise InputError(_TOO_LONG)
    if isinstance(value, str) and _THOUSANDS.fullmatch(value.strip()):
        raise _ambiguous(value.strip())
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            _check_values(item, depth + 1)


def _advice(text: str, complaint: str) -> str:
    place = re.search(r"at line (\d+)", complaint)
    line = text.split("\n")[int(place[1]) - 1] if place else text.rstrip().rpartition("\n")[2]
    if "overwrite" in complaint or "twice" in complaint:
        fix = 'Give each key once, with several values as ["a", "b"].'
    elif re.search("[\u2018\u2019\u201c\u201d]", line):
        fix = 'Use straight quotes (") in place of curly ones.'
    elif re.search(r"\d,\d{3}\b", line):
        fix = "Write a number with no commas, such as 10000, and several as [100, 200]."
    elif "\\" in line:
        fix = "Write paths with / in place of \\."
    else:
        fix = 'Write key = "name", key = ["a", "b"] or key = 1000.'
    return f"The line is {line.strip()[:80]!r}. {fix}"
