"""Finds the strategies for a variant: first the rivals', and then player 1's against them."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace

from balance.core.game import Cell
from balance.core.pool import Pool
from balance.games.resident_evil.bots.policy.book import (
    Precedent,
    games_to_meet,
    market_of,
    nearest_in_book,
)
from balance.games.resident_evil.bots.policy.strategy import Strategy
from balance.games.resident_evil.cell_setup import build_setup
from balance.games.resident_evil.house_rules.overlay import lay_over
from balance.games.resident_evil.learning.search.arena import Problem
from balance.games.resident_evil.learning.search.auditions import newcomers_to, without
from balance.games.resident_evil.learning.search.training import Lesson
from balance.games.resident_evil.simulator.simulate import play, prepare

# While the table learns, closed cards cost this, so what they cost later cannot sway it.
_OUT_OF_REACH = 9_999
# The games that show what is bought, and the copies a game that count as seldom.
_GLIMPSE, _SELDOM = 200, 0.25


@dataclass(frozen=True)
class Terms:
    """Cards are given by their ids."""

    # Nobody may buy these, but for the one that player 1 is `allowed`.
    closed: tuple[str, ...] = ()
    allowed: str = ""
    # Player 1 alone may not buy this.
    barred: str = ""
    # Player 1 starts with a copy of this, and plays as if without.
    gift: str = ""


def _table_key(cell: Cell) -> tuple[str, tuple[str, ...]]:
    """The cells of a run that agree in this share their rivals."""
    return cell.stream, tuple(terms_of(cell).closed)


@dataclass
class School:
    seed: int
    pool: Pool
    _tables: dict[object, Strategy] = field(default_factory=dict)
    _baselines: dict[object, Strategy] = field(default_factory=dict)
    _bought: dict[object, set[str]] = field(default_factory=dict)

    def strategies(self, cell: Cell) -> list[Strategy]:
        return [self._first_player(cell), *self._rivals(cell)]

    def _first_player(self, cell: Cell) -> Strategy:
        terms = terms_of(cell)
        if terms.allowed:
            return self._reply(cell, terms)
        baseline = self._baseline(cell)
        if terms.barred and terms.barred in self._staples(cell):
            return self._reply(cell, terms)
        # There is nothing to adapt to, and another search would only add its luck.
        return without(baseline, {terms.barred})

    def _staples(self, cell: Cell) -> set[str]:
        """The cards on player 1's list that are more than seldom bought in the baseline."""
        if (key := _table_key(cell)) not in self._bought:
            baseline, setup = self._baseline(cell), build_setup(cell)
            prepared = prepare(setup, [baseline, *self._rivals(cell)])
            # A negative seed, like a search's, so that no figure comes from these games.
            bought = play(prepared, -1 - cell.seed(self.seed), 0, _GLIMPSE)["bought"]
            listed = (wish.card for wish in baseline.buy)
            self._bought[key] = {c for c in listed if bought.get(c, 0) >= _SELDOM * _GLIMPSE}
        return self._bought[key]

    def _rivals(self, cell: Cell) -> list[Strategy]:
        return [self._table(cell)] * (len(cell.setup["players"]) - 1)

    def _table(self, cell: Cell) -> Strategy:
        if (key := _table_key(cell)) not in self._tables:
            closed = terms_of(cell).closed
            prices = {"card": {card: {"cost": _OUT_OF_REACH} for card in closed}}
            setup = build_setup(lay_over(on_terms(cell, "", Terms()), prices))
            problem, start = Problem([setup], barred=frozenset(closed)), nearest_in_book(setup)
            games = TABLE_BUDGETS * cell.search_games + games_to_meet(setup)
            seed = replace(cell, stream=f"{cell.stream}/table").seed(self.seed)
            lesson = Lesson(problem, "table search", start, newcomers_to(start, setup), games, seed)
            self._tables[key] = self._learn(lesson)
        return self._tables[key]

    def _baseline(self, cell: Cell) -> Strategy:
        if (key := _table_key(cell)) not in self._baselines:
            terms = Terms(closed=terms_of(cell).closed)
            self._baselines[key] = self._reply(on_terms(cell, "", terms), terms)
        return self._baselines[key]

    def _reply(self, cell: Cell, terms: Terms) -> Strategy:
        """Player 1 starts from the table's strategy, and searches against it."""
        setup, table = build_setup(cell), self._table(cell)
        barred = {*terms.closed, terms.barred} - {terms.allowed, ""}
        rivals = dict(enumerate(self._rivals(cell), start=1))
        start = Precedent(table, market_of(setup.catalog, setup.scenario).keys())
        newcomers: Sequence[str] = [terms.allowed] if terms.allowed else []
        problem = Problem([setup], rivals, frozenset(barred))
        games, seed = cell.search_games, cell.seed(self.seed)
        return self._learn(Lesson(problem, "adapting search", start, newcomers, games, seed))

    def _learn(self, lesson: Lesson) -> Strategy:
        return lesson.recall() or lesson.learn(self.pool, lambda _: None)


# The axis that tells the variants apart, and the one that the others are measured against.
TRIAL, BASELINE = "trial", "baseline"
# Many variants rest on one search for the rivals' strategy, so that gets this many budgets.
TABLE_BUDGETS = 2
_SETUP_KEY = "terms"


def on_terms(cell: Cell, name: str, terms: Terms) -> Cell:
    first, *rivals = cell.setup["players"]
    players = [first | {"gift": terms.gift or None}, *rivals]
    setup = cell.setup | {"players": players, _SETUP_KEY: asdict(terms)}
    return replace(cell, axes=cell.axes | {TRIAL: name}, setup=setup)


def terms_of(cell: Cell) -> Terms:
    return Terms(**cell.setup[_SETUP_KEY])
