"""What a cell plays, as a run stores it: by names, with its house rules and its strategies."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from pydantic import PlainSerializer

from balance.core.cells import NONE, Cell
from balance.inputs.names import look_up
from balance.resident_evil.bots.defaults import EXPERT
from balance.resident_evil.bots.policy.strategy import LearnedStrategy, Strategy
from balance.resident_evil.content.catalog import Catalog
from balance.resident_evil.content.lookup import build_mansion
from balance.resident_evil.content.rulings import Rulings
from balance.resident_evil.content.schema import Card, Mansion, ModeName
from balance.resident_evil.content.setup import Goal, PlayerSetup, Ratings, Setup, Teams
from balance.resident_evil.house_rules.overlay import Overlay, catalog_with, merged

# The value of --rules and --set that changes nothing.
PRINTED = "printed"

_NO_MANSION = Mansion(slug=NONE, boss=(), cards={})

# A run stores only its name, and its answers.
OwnBot = Annotated[Callable[[Any], object] | None, PlainSerializer(lambda bot: None)]


@dataclass(frozen=True)
class BuyLimits:
    """Cards, by id, that the bots may not buy."""

    # Nobody may buy these, except the one that player 1 is `allowed`.
    closed: tuple[str, ...] = ()
    allowed: str = ""
    # Player 1 alone may not buy this.
    barred: str = ""


@dataclass(frozen=True)
class CellSetup:
    """For every mode but the Speed Mini-Game, which has a `SpeedCellSetup`."""

    mode: ModeName
    # Several are joined by +. Versus Mode has none.
    mansion: str | None
    scenario: str
    difficulty: str
    players: tuple[PlayerSetup, ...]
    roster: tuple[str, ...]
    goal: Goal
    round_limit: int
    rulings: Rulings
    rotate_seats: bool
    teams: Teams
    skills: bool
    partner: bool
    house_rules: Overlay = field(default_factory=dict)
    # The file that --rules named.
    rules_file: str = PRINTED
    # The users' own strategies, by the names of their files.
    strategy_files: Mapping[str, Strategy] = field(default_factory=dict)
    # The users' own Python functions, by name. The expert answers what they leave to it.
    own_bots: Mapping[str, OwnBot] = field(default_factory=dict)
    # The games in a tuned bot's search, or 0 where no bot is tuned.
    budget: int = 0
    # Those of the expert's search, for each set-up. At 0 they follow from the grid.
    expert_budget: int = 0
    buy_limits: BuyLimits = BuyLimits()
    # By player. Both are empty until the bots have learned.
    strategies: tuple[LearnedStrategy | Strategy, ...] = ()
    ratings: tuple[Ratings, ...] = ()

    @property
    def catalog(self) -> Catalog:
        return catalog_with(self.house_rules)

    @property
    def market(self) -> dict[str, Card]:
        """The cards on sale, by id."""
        catalog = self.catalog
        return catalog.market(catalog.scenarios[self.scenario])

    @property
    def games_per_second(self) -> tuple[int, int]:
        return (5, 300) if self.own_bots else (1_500, 8_000)

    @property
    def own_players(self) -> dict[int, str]:
        return {n: each.bot for n, each in enumerate(self.players) if each.bot in self.own_bots}

    @property
    def compiled_bots(self) -> list[str]:
        """By player."""
        return [EXPERT if each.bot in self.own_bots else each.bot for each in self.players]

    @property
    def bots(self) -> set[str]:
        return set(self.compiled_bots)

    def strategies_in_play(self) -> list[Strategy]:
        """Before the bots have learned, a stand-in lets the set-up be checked."""
        return list(self.strategies) or [Strategy()] * len(self.players)

    def resolved(self) -> Setup:
        """With each name looked up in the catalog."""
        catalog = self.catalog
        return Setup(
            catalog=catalog,
            mansion=build_mansion(catalog, self.mansion) if self.mansion else _NO_MANSION,
            scenario=look_up("scenario", self.scenario, catalog.scenarios),
            difficulty=look_up("difficulty", self.difficulty, catalog.difficulties),
            players=self.players,
            roster=self.roster,
            goal=self.goal,
            round_limit=self.round_limit,
            rulings=self.rulings,
            rotate_seats=self.rotate_seats,
            mode=self.mode,
            teams=self.teams,
            skills=self.skills,
            partner=self.partner,
            ratings=self.ratings,
        )


DeckCell = Cell[CellSetup]


def with_setup(cell: DeckCell, **changes: Any) -> DeckCell:
    return replace(cell, setup=replace(cell.setup, **changes))


def with_first_player(cell: DeckCell, **changes: Any) -> DeckCell:
    first, *rivals = cell.setup.players
    return with_setup(cell, players=(replace(first, **changes), *rivals))


def lay_over(cell: DeckCell, overlay: Overlay) -> DeckCell:
    """With more house rules, such as {"card": {id: {"cost": 80}}}. Nothing else changes."""
    return with_setup(cell, house_rules=merged(cell.setup.house_rules, overlay))


def deck_cells(cells: Iterable[Cell]) -> list[DeckCell]:
    """Those in which players build decks, and so have a market and house rules."""
    return [cell for cell in cells if isinstance(cell.setup, CellSetup)]


def map_deck_cells(
    cells: Iterable[Cell], change: Callable[[DeckCell], Iterable[DeckCell]], axis: str = ""
) -> Iterator[Cell]:
    """Each deck cell's variants. The others stay in their places, and lack any new `axis`."""
    for cell in cells:
        if isinstance(cell.setup, CellSetup):
            yield from change(cell)
        else:
            yield cell.labelled({axis: NONE}) if axis else cell
