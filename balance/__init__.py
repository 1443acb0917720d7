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
from balance.errors import InputError

if TYPE_CHECKING:
    from balance.analysis.card_values import CardValues
    from balance.analysis.characters import Characters
    from balance.analysis.comparison import Comparison
    from balance.analysis.ladder import Ladder
    from balance.analysis.pricing import Pricing
    from balance.analysis.run import Run
    from balance.analysis.tuned import Tuned
    from balance.resident_evil.search.evolved import Evolved

__all__ = [
    "CardValues", "Characters", "Comparison", "Evolved", "InputError", "Ladder", "Pricing", "Run",
    "Tuned", "cards", "characters", "check", "compare", "evolve", "export", "ladder",
    "list_entries", "open_run", "price", "render", "replay", "show", "sweep", "tune",
]  # fmt: skip

# These need pandas, which `balance --help` should not wait for.
_LAZY = {
    "CardValues": "balance.analysis.card_values",
    "Characters": "balance.analysis.characters",
    "Comparison": "balance.analysis.comparison",
    "Evolved": "balance.resident_evil.search.evolved",
    "Ladder": "balance.analysis.ladder",
    "Pricing": "balance.analysis.pricing",
    "Run": "balance.analysis.run",
    "Tuned": "balance.analysis.tuned",
}


def __getattr__(name: str) -> Any:
    if name in _LAZY:
        return getattr(import_module(_LAZY[name]), name)
    raise AttributeError(f"module 'balance' has no attribute {name!r}")
