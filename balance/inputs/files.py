"""Reads the shipped data, and the text of a user's file however an editor saved it."""

import logging
import re
import tomllib
from pathlib import Path
from typing import Any

# For a file with no byte order mark; the first that fits every byte is used. Latin-1 fits any
# bytes, so the library never goes on to guess, and a file that needs it is refused.
_ENCODINGS = ["utf-8", "cp1252", "latin-1"]

# The library logs a warning for an empty file, which has a message of our own.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


def as_text(data: bytes) -> str | None:
    """None unless the bytes are UTF-8, Windows-1252, or UTF-16 with its byte order mark."""
    # Imported here to keep --help quick.
    from bs4.dammit import UnicodeDammit

    decoded = UnicodeDammit(data, user_encodings=_ENCODINGS)
    text = decoded.unicode_markup or ""
    if decoded.original_encoding == "latin-1" or "\0" in text:
        return None
    return tidy(text)


def tidy(text: str) -> str:
    """The same text with plain line ends and plain spaces."""
    # Text pasted from a web page or a word processor brings no-break spaces along.
    return re.sub(r"\r+\n|\r", "\n", text).replace("\ufeff", "").replace("\xa0", " ")


def data_folder() -> Path:
    """Inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / "data" if (package / "data").is_dir() else package.parent / "data"


def read_data(name: str | Path) -> dict[str, Any]:
    """A TOML file in the data folder."""
    return tomllib.loads((data_folder() / name).read_text("utf-8"))
