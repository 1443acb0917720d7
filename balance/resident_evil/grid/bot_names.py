"""The bots that users name: built in, or their own files."""

from dataclasses import dataclass, field
from typing import Any

from balance.inputs.axes import Names
from balance.inputs.errors import InputError
from balance.inputs.inline import with_labels
from balance.inputs.values import path_of
from balance.resident_evil.bots.defaults import BOTS
from balance.resident_evil.bots.policy.files import (
    for_market,
    is_file_name,
    read_strategy,
    strategy_from,
    unsold,
)
from balance.resident_evil.bots.policy.strategy import Strategy
from balance.resident_evil.cell_setup import DeckCell, with_setup
from balance.resident_evil.content.catalog import Catalog
from balance.resident_evil.content.schema import Card

NAMES = Names.of("bot", BOTS)


@dataclass
class BotFinder:
    catalog: Catalog
    notes: list[str] = field(default_factory=list)
    _files: dict[str, Strategy] = field(default_factory=dict)
    _fitted: dict[tuple[str, ...], Strategy] = field(default_factory=dict)

    def labelled(self, value: Any) -> Any:
        """The option, with a name that `find` knows in place of each strategy given whole."""
        value, tables = with_labels(value, "bot")
        self._files |= {name: strategy_from(table, self.catalog) for name, table in tables.items()}
        return value

    def find(self, name: str) -> str:
        """A file is read at once, so that a fault in it is met before any game."""
        if name in self._files:
            return name
        if not is_file_name(name):
            return NAMES.find(name)
        self._files[name] = read_strategy(path_of(name), self.catalog)
        return name

    def with_files(self, cell: DeckCell) -> list[DeckCell]:
        """The cell with the strategies of its bots' files, each fitted to its market."""
        setup, files = cell.setup, {}
        for bot in (player.bot for player in setup.players if player.bot in self._files):
            # Cards go by their names under all the rules together, so that a file buys the same
            # under each.
            market = {card: self.catalog.cards[card] for card in setup.market}
            key = bot, setup.scenario, *market
            if key not in self._fitted:
                self._fitted[key] = self._fit(bot, setup.scenario, market)
            files[bot] = self._fitted[key]
        return [with_setup(cell, strategy_files=files) if files else cell]

    def _fit(self, bot: str, scenario: str, market: dict[str, Card]) -> Strategy:
        strategy, absent = for_market(self._files[bot], market)
        if absent and not strategy.buy:
            raise InputError(
                f"--bot {bot}: {scenario} sells none of its cards. Add some, or change --scenario."
            )
        self.notes += unsold(scenario, absent, bot)
        origin = strategy.trained_on or "written by its user"
        return strategy.model_copy(update={"trained_on": origin})
