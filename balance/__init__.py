"""A balance analyzer for the Resident Evil Deck Building Game.

Only the names here are public. Each is imported when it is first used, to keep `--help` quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from balance.api import cards, characters, compare, evolve, ladder, price, sweep, tune
    from balance.commands.cards.result import CardValues
    from balance.commands.characters.result import Characters
    from balance.commands.check import check
    from balance.commands.compare.result import Comparison
    from balance.commands.evolve.result import Evolved
    from balance.commands.ladder.result import Ladder
    from balance.commands.lookup import export, list_entries, show
    from balance.commands.price.result import Pricing
    from balance.commands.resuming import replay
    from balance.commands.runs import open_run, render
    from balance.commands.tune.result import Tuned
    from balance.inputs.errors import InputError
    from balance.runs.run import Run

__all__ = [
    "CardValues", "Characters", "Comparison", "Evolved", "InputError", "Ladder", "Pricing", "Run",
    "Tuned", "cards", "characters", "check", "compare", "evolve", "export", "ladder",
    "list_entries", "open_run", "price", "render", "replay", "show", "sweep", "tune",
]  # fmt: skip

_MODULES = {
    "api": ("cards", "characters", "compare", "evolve", "ladder", "price", "sweep", "tune"),
    "commands.cards.result": ("CardValues",),
    "commands.characters.result": ("Characters",),
    "commands.check": ("check",),
    "commands.compare.result": ("Comparison",),
    "commands.evolve.result": ("Evolved",),
    "commands.ladder.result": ("Ladder",),
    "commands.lookup": ("export", "list_entries", "show"),
    "commands.price.result": ("Pricing",),
    "commands.resuming": ("replay",),
    "commands.runs": ("open_run", "render"),
    "commands.tune.result": ("Tuned",),
    "inputs.errors": ("InputError",),
    "runs.run": ("Run",),
}


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"balance.{module}"), name)
    raise AttributeError(f"module 'balance' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
