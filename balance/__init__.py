"""A balance analyzer for the Resident Evil Deck Building Game.

Only the names here are public. Each is imported when it is first used, to keep `--help` quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from balance.api import (
        cards,
        characters,
        compare,
        environment,
        evolve,
        ladder,
        play,
        price,
        start,
        sweep,
        tune,
    )
    from balance.commands.cards.result import CardValues
    from balance.commands.characters.result import Characters
    from balance.commands.check import check
    from balance.commands.compare.result import Comparison
    from balance.commands.evolve.result import Evolved
    from balance.commands.ladder.result import Ladder
    from balance.commands.lookup import export, list_entries, show
    from balance.commands.price.result import Pricing
    from balance.commands.resuming import replay, single_games
    from balance.commands.runs import open_run, render
    from balance.commands.tune.result import Tuned
    from balance.inputs.errors import InputError
    from balance.resident_evil.stepping.live_game import Game
    from balance.runs.run import Run

__all__ = [
    "CardValues", "Characters", "Comparison", "Evolved", "Game", "InputError", "Ladder", "Pricing",
    "Run", "Tuned", "cards", "characters", "check", "compare", "environment", "evolve", "export",
    "ladder", "list_entries", "open_run", "play", "price", "render", "replay", "show",
    "single_games", "start", "sweep", "tune",
]  # fmt: skip

_MODULES = {
    "api": (
        "cards", "characters", "compare", "environment", "evolve", "ladder", "play", "price",
        "start", "sweep", "tune",
    ),
    "commands.cards.result": ("CardValues",),
    "commands.characters.result": ("Characters",),
    "commands.check": ("check",),
    "commands.compare.result": ("Comparison",),
    "commands.evolve.result": ("Evolved",),
    "commands.ladder.result": ("Ladder",),
    "commands.lookup": ("export", "list_entries", "show"),
    "commands.price.result": ("Pricing",),
    "commands.resuming": ("replay", "single_games"),
    "commands.runs": ("open_run", "render"),
    "commands.tune.result": ("Tuned",),
    "inputs.errors": ("InputError",),
    "resident_evil.stepping.live_game": ("Game",),
    "runs.run": ("Run",),
}  # fmt: skip


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"balance.{module}"), name)
    raise AttributeError(f"module 'balance' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
