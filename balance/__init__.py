"""A balance analyzer for the Resident Evil Deck Building Game."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from balance.api import (
    cards,
    characters,
    check,
    compare,
    evolve,
    export,
    ladder,
    list_entries,
    open_run,
    price,
    render,
    replay,
    show,
    sweep,
    tune,
)
from balance.inputs.errors import InputError

if TYPE_CHECKING:
    from balance.commands.cards.result import CardValues
    from balance.commands.characters.result import Characters
    from balance.commands.compare.result import Comparison
    from balance.commands.evolve.command import Evolved
    from balance.commands.ladder.result import Ladder
    from balance.commands.price.result import Pricing
    from balance.commands.tune.result import Tuned
    from balance.runs.run import Run

__all__ = [
    "CardValues", "Characters", "Comparison", "Evolved", "InputError", "Ladder", "Pricing", "Run",
    "Tuned", "cards", "characters", "check", "compare", "evolve", "export", "ladder",
    "list_entries", "open_run", "price", "render", "replay", "show", "sweep", "tune",
]  # fmt: skip

# These need pandas, which `balance --help` should not wait for.
_LAZY = {
    "CardValues": "balance.commands.cards.result",
    "Characters": "balance.commands.characters.result",
    "Comparison": "balance.commands.compare.result",
    "Evolved": "balance.commands.evolve.command",
    "Ladder": "balance.commands.ladder.result",
    "Pricing": "balance.commands.price.result",
    "Run": "balance.runs.run",
    "Tuned": "balance.commands.tune.result",
}


def __getattr__(name: str) -> Any:
    if name in _LAZY:
        return getattr(import_module(_LAZY[name]), name)
    raise AttributeError(f"module 'balance' has no attribute {name!r}")
