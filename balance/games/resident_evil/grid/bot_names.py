"""The bots that users name: built in, tuned, or their own files."""

from dataclasses import dataclass, field, replace
from typing import Any

from balance.core.game import Cell
from balance.games.resident_evil.bots import BOTS, TUNED
from balance.games.resident_evil.bots.policy.book import market_of
from balance.games.resident_evil.bots.policy.files import (
    for_market,
    is_file_name,
    read_strategy,
    unsold,
)
from balance.games.resident_evil.bots.policy.strategy import Strategy
from balance.games.resident_evil.content.catalog import Catalog
from balance.games.resident_evil.content.schema import Card
from balance.games.resident_evil.house_rules.overlay import catalog_with, overlay_of
from balance.inputs.axes import Names
from balance.inputs.errors import InputError
from balance.inputs.options import path_of

NAMES = Names.of("bot", (*BOTS, TUNED))


@dataclass
class Casting:
    catalog: Catalog
    notes: list[str] = field(default_factory=list)
    _files: dict[str, Strategy] = field(default_factory=dict)
    _fitted: dict[tuple[str, ...], dict[str, Any]] = field(default_factory=dict)

    def find(self, name: str) -> str:
        """A file is read at once, so that a fault in it is met before any game."""
        if not is_file_name(name):
            return NAMES.find(name)
        self._files[name] = read_strategy(path_of(name), self.catalog)
        return name

    def cast(self, cell: Cell) -> Cell:
        """The cell with those of its bots that are files, as data, fitted to its market."""
        bots = [p["bot"] for p in cell.setup.get("players", ()) if p["bot"] in self._files]
        if not bots:
            return cell
        catalog, scenario = catalog_with(overlay_of(cell)), str(cell.axes["scenario"])
        # Under the names of all the rules together, so that a file buys the same under each.
        on_sale = market_of(catalog, catalog.scenarios[scenario])
        market = {card: self.catalog.cards[card] for card in on_sale}
        files = {}
        for bot in bots:
            key = bot, scenario, *market
            if key not in self._fitted:
                self._fitted[key] = self._fit(bot, scenario, market).model_dump(mode="json")
            files[bot] = self._fitted[key]
        return replace(cell, setup=cell.setup | {"files": files})

    def _fit(self, bot: str, scenario: str, market: dict[str, Card]) -> Strategy:
        strategy, absent = for_market(self._files[bot], market)
        if absent and not strategy.buy:
            raise InputError(
                f"--bot {bot}: {scenario} sells none of its cards. Add some, or change --scenario."
            )
        self.notes += unsold(scenario, absent, bot)
        origin = strategy.trained_on or "written by its user"
        return strategy.model_copy(update={"trained_on": origin})
