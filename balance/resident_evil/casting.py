"""The bots that users name: built in, tuned, or their own files."""

from dataclasses import dataclass, field
from typing import Any

from balance.errors import InputError
from balance.names import listed
from balance.resident_evil.bots import BOTS, TUNED
from balance.resident_evil.bots.strategies.book import market_of
from balance.resident_evil.bots.strategies.files import for_market, is_file_name, read_strategy
from balance.resident_evil.bots.strategies.strategy import Strategy
from balance.resident_evil.content.catalog import Catalog
from balance.study.axes import Names
from balance.study.options import path_of

NAMES = Names.of("bot", (*BOTS, TUNED))


@dataclass
class Casting:
    catalog: Catalog
    notes: list[str] = field(default_factory=list)
    _files: dict[str, Strategy] = field(default_factory=dict)
    _fitted: dict[tuple[str, str], dict[str, Any]] = field(default_factory=dict)

    def find(self, name: str) -> str:
        """A file is read at once, so that a fault in it is met before any game."""
        if not is_file_name(name):
            return NAMES.find(name)
        self._files[name] = read_strategy(path_of(name), self.catalog)
        return name

    def own(self, bots: list[str], scenario: str) -> dict[str, dict[str, Any]]:
        """Those of these bots that are files, as data, fitted to a scenario's market."""
        for bot in bots:
            if bot in self._files and (bot, scenario) not in self._fitted:
                self._fitted[bot, scenario] = self._fit(bot, scenario).model_dump(mode="json")
        return {bot: self._fitted[bot, scenario] for bot in bots if bot in self._files}

    def _fit(self, bot: str, scenario: str) -> Strategy:
        market = market_of(self.catalog, self.catalog.scenarios[scenario])
        strategy, absent = for_market(self._files[bot], market)
        if absent and not strategy.buy:
            raise InputError(
                f"{bot}: {scenario} sells none of its cards. Add some, or change --scenario."
            )
        if absent:
            self.notes.append(f"{scenario} doesn't sell {listed(absent, 'or')}, which {bot} wants.")
        origin = strategy.trained_on or "written by its user"
        return strategy.model_copy(update={"trained_on": origin})
