"""The errors that users are meant to see."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Bad input. The message names the cause and the fix."""


class CardError(InputError):
    """A card's text failed in a game, and would fail again if the run were resumed."""


@contextmanager
def blame(origin: str) -> Iterator[None]:
    """Say which option or key an InputError is about."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{origin}: {error}") from None
