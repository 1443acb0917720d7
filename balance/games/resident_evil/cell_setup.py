"""Turns a stored cell back into what an engine plays."""

from typing import cast

from balance.core.game import NONE, Cell
from balance.games.resident_evil.bots import EXPERT
from balance.games.resident_evil.bots.policy.book import market_of
from balance.games.resident_evil.bots.policy.strategy import Strategy, load_strategy
from balance.games.resident_evil.content.catalog import Catalog
from balance.games.resident_evil.content.lookup import build_mansion
from balance.games.resident_evil.content.modes import FREE_FOR_ALL, ON
from balance.games.resident_evil.content.rulings import rulings_at
from balance.games.resident_evil.content.schema import Card, Mansion, ModeName
from balance.games.resident_evil.content.setup import Goal, PlayerSetup, Setup, Teams
from balance.games.resident_evil.engine.limits import MAX_ROUNDS
from balance.games.resident_evil.grid import reactions
from balance.games.resident_evil.house_rules.overlay import catalog_with, overlay_of
from balance.games.resident_evil.speed.setup import SpeedSetup
from balance.inputs.names import look_up

_NO_MANSION = Mansion(slug=NONE, boss=(), cards={})


def catalog_of(cell: Cell) -> Catalog:
    """The cards and set-ups that a cell is played with."""
    return catalog_with(overlay_of(cell))


def build_setup(cell: Cell) -> Setup:
    catalog = catalog_of(cell)
    axes = {axis: str(value) for axis, value in cell.axes.items()}
    return Setup(
        catalog=catalog,
        mansion=_NO_MANSION if axes["mansion"] == NONE else build_mansion(catalog, axes["mansion"]),
        scenario=look_up("scenario", axes["scenario"], catalog.scenarios),
        difficulty=look_up("difficulty", axes["difficulty"], catalog.difficulties),
        players=tuple(PlayerSetup(**player) for player in cell.setup["players"]),
        roster=tuple(cell.setup["roster"]),
        goal=cast(Goal, axes["goal"]),
        round_limit=cell.round_limit or MAX_ROUNDS,
        rulings=rulings_at(axes),
        rotate_seats=cell.setup["rotate_seats"],
        mode=cast(ModeName, axes["mode"]),
        teams=cast(Teams, FREE_FOR_ALL if axes["teams"] == NONE else axes["teams"]),
        skills=axes["skills"] == ON,
        partner=axes["partner"] == ON,
        ratings=tuple(cell.setup.get("ratings", ())),
    )


def build_speed_setup(cell: Cell) -> SpeedSetup:
    catalog = catalog_of(cell)
    first, second = (int(cell.axes[axis]) for axis in reactions.AXES)
    return SpeedSetup(
        catalog, tuple(cell.setup["bots"]), (first, second), cell.setup["rotate_seats"]
    )


def own_strategies(cell: Cell) -> dict[str, Strategy]:
    """The users' own, by the names of their files."""
    return {bot: Strategy.model_validate(data) for bot, data in cell.setup["files"].items()}


def strategies_of(cell: Cell) -> list[Strategy]:
    """By player. Until the cell is trained, they only stand in."""
    if "strategies" not in cell.setup:
        return [load_strategy(EXPERT)] * len(cell.setup["players"])
    return [Strategy.model_validate(data) for data in cell.setup["strategies"]]


def on_sale(cell: Cell) -> dict[str, Card]:
    catalog = catalog_of(cell)
    return market_of(catalog, catalog.scenarios[str(cell.axes["scenario"])])
