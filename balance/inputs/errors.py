"""The errors that users are meant to see."""


class InputError(ValueError):
    """Bad input. The message names the cause and the fix."""


class CardError(InputError):
    """A card's text failed in a game, and would fail again if the run were resumed."""
