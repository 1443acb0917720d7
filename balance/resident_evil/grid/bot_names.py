"""The bots that users name: built in, or their own files or functions."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import count
from os import PathLike
from typing import Any

from balance.inputs.axes import Names
from balance.inputs.errors import InputError
from balance.inputs.inline import with_labels
from balance.inputs.names import fold
from balance.inputs.values import path_of, texts
from balance.resident_evil.bots.defaults import BOTS, TUNED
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
from balance.resident_evil.content.lookup import SAME
from balance.resident_evil.content.schema import Card

NAMES = Names.of("bot", BOTS)


@dataclass
class BotFinder:
    catalog: Catalog
    notes: list[str] = field(default_factory=list)
    _files: dict[str, Strategy] = field(default_factory=dict)
    _fitted: dict[tuple[str, ...], Strategy] = field(default_factory=dict)
    functions: dict[str, Callable[[Any], object]] = field(default_factory=dict)

    def labelled(self, value: Any) -> Any:
        """The option, with a name that `find` knows in place of each function or strategy."""
        value, tables = with_labels(self._with_names(value), "bot")
        self._files |= {name: strategy_from(table, self.catalog) for name, table in tables.items()}
        return value

    def _with_names(self, value: Any) -> Any:
        if callable(value):
            return self._name_of(value)
        if isinstance(value, Collection) and not isinstance(value, str | Mapping):
            is_set = isinstance(value, set | frozenset)
            items = sorted(value, key=lambda item: next(texts(item))) if is_set else value
            return list(map(self._with_names, items))
        if not isinstance(value, str | int | PathLike | Iterable):
            raise InputError(
                f"this {type(value).__name__} won't do. Give a bot's name, a strategy, or a "
                "function from a game to a choice. An object needs __call__(self, game)."
            )
        return value

    def _name_of(self, function: Callable[[Any], object]) -> str:
        """Its own name, with a number if that is taken."""
        for name, known in self.functions.items():
            if known == function:
                return name
        own, taken = next(texts(function)), {*map(fold, [*BOTS, *self.functions, SAME, "all", ""])}
        names = (own if number == 1 else f"{own}-{number}" for number in count(1))
        name = next(name for name in names if fold(name) not in taken)
        self.functions[name] = function
        return name

    def find(self, name: str) -> str:
        """A file is read at once, so that a fault in it is met before any game."""
        if name in self._files or name in self.functions:
            return name
        if not is_file_name(name):
            return NAMES.find(name)
        self._files[name] = read_strategy(path_of(name), self.catalog)
        return name

    def with_files(self, cell: DeckCell) -> list[DeckCell]:
        """The cell with its bots' functions, and their files' strategies fitted to its market."""
        setup, files = cell.setup, {}
        if own := {name: each for name, each in self.functions.items() if name in setup.bots}:
            if TUNED in setup.bots:
                raise InputError(
                    "--bot: tuned practises against its opponents, which it cannot do against a "
                    "Python function. Use expert."
                )
            cell = with_setup(cell, own_bots=own)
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
