"""The errors that users are meant to see."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    # Importing it would slow `import balance`.
    from pydantic import ValidationError
    from pydantic_core import ErrorDetails

_LONGEST_SHOWN = 40


class InputError(ValueError):
    """Bad input. The message names the cause and the fix."""


class CardError(InputError):
    """A card's text failed in a game, and would fail again if the run were resumed."""


class BotError(CardError):
    """So did a bot of the user's own."""


@contextmanager
def blame(origin: str) -> Iterator[None]:
    """Say which option or key an InputError is about."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{origin}: {error}") from None


def shown(value: Any) -> str:
    """A user's value, short enough for a message."""
    if isinstance(value, str):
        return repr(value if len(value) <= _LONGEST_SHOWN else f"{value[:_LONGEST_SHOWN]}...")
    if isinstance(value, Mapping):
        return "a table"
    if isinstance(value, list):
        return "a list" if value else "an empty list"
    # Python refuses to write out a huge number.
    if isinstance(value, int) and value.bit_length() > 64:
        return "so large a number"
    return str(value)


def first_fault(error: "ValidationError") -> "ErrorDetails":
    """A misspelt key also shows up as a missing one, and is the better thing to report."""
    return max(error.errors(), key=lambda fault: fault["type"] == "extra_forbidden")


def advice_on(fault: "ErrorDetails") -> str:
    """What pydantic found wrong with one value, in words for the user."""
    if fault["type"] == "value_error":
        return str(fault["ctx"]["error"])
    if fault["type"] == "missing":
        return "it is missing. Add it."
    advice = fault["msg"].replace("Input should", "It should").replace("Tuple", "The list")
    return f"{shown(fault['input'])} won't do. {advice.replace('tuple', 'list')}."
