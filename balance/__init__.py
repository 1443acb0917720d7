"""A balance analyzer for the Resident Evil Deck Building Game."""

from typing import TYPE_CHECKING, Any

from balance.api import list_entries, open_run, render, replay, show, sweep
from balance.errors import InputError

if TYPE_CHECKING:
    from balance.analysis.run import Run

__all__ = ["InputError", "Run", "list_entries", "open_run", "render", "replay", "show", "sweep"]


def __getattr__(name: str) -> Any:
    # `Run` needs pandas, which `balance --help` should not wait for.
    if name == "Run":
        from balance.analysis.run import Run

        return Run
    raise AttributeError(f"module 'balance' has no attribute {name!r}")
