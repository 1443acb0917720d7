"""Picks a game by its name. Every `--help` reads this, so a game is imported only once picked."""

from importlib import import_module
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import PlainValidator

from balance.inputs.axes import Names
from balance.inputs.errors import InputError
from balance.inputs.options import Bots, Options, Values, one, several
from balance.resident_evil.options import ResidentEvilOptions
from balance.zombicide.options import ZombicideOptions

if TYPE_CHECKING:
    from balance.core.game import Game

DEFAULT_GAME = "resident-evil"
# Each game is a package of that name, with a game.py that defines GAME.
_OPTIONS: dict[str, type[Options]] = {
    DEFAULT_GAME: ResidentEvilOptions,
    "zombicide": ZombicideOptions,
}


def game_name(value: Any) -> str:
    return Names.of("game", _OPTIONS).find(str(value))


def load_game(name: str) -> "Game[Any]":
    folder = game_name(name).replace("-", "_")
    game: Game[Any] = import_module(f"balance.{folder}.game").GAME
    return game


class AnyGameOptions(ZombicideOptions, ResidentEvilOptions):
    """For the commands that can play every game."""

    game: Annotated[str, PlainValidator(game_name)] = one(
        "NAME", f"{' or '.join(_OPTIONS)}. Default: {DEFAULT_GAME}.", DEFAULT_GAME
    )
    bot: Bots = several(
        "BOTS",
        "random, novice, casual, skilled, expert, tuned or a strategy file. Default: expert. "
        "Zombicide: novice and expert, both by default.",
    )
    ruling: Values = several("NAME=A,B", "A disputed rule. See: balance list rulings.")

    def chosen_game(self) -> "Game[Any]":
        """The options of any other game are refused."""
        for name in self.names():
            owners = [game for game, options in _OPTIONS.items() if name in options.model_fields]
            if owners and self.game not in owners:
                raise InputError(
                    f"{self.origin(name)}: that is an option of {owners[0]}, and the game is "
                    f"{self.game}. Remove it, or give --game {owners[0]}."
                )
        return load_game(self.game)
