"""Finds the strategies for a variant: first the rivals', and then player 1's against them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from balance.resident_evil.bots.strategies.book import (
    Precedent,
    games_to_meet,
    market_of,
    nearest_in_book,
)
from balance.resident_evil.bots.strategies.strategy import Strategy
from balance.resident_evil.house.overlay import lay_over
from balance.resident_evil.market.terms import TABLE_BUDGETS, Terms, on_terms, terms_of
from balance.resident_evil.search.arena import Problem
from balance.resident_evil.search.auditions import newcomers_to, without
from balance.resident_evil.search.training import Lesson
from balance.resident_evil.setups import build_setup
from balance.resident_evil.simulate import play, prepare
from balance.study.game import Cell
from balance.study.pools.base import Pool

# While the table learns, closed cards cost this, so what they cost later cannot sway it.
_OUT_OF_REACH = 9_999
# The games that show what is bought, and the copies a game that count as seldom.
_GLIMPSE, _SELDOM = 200, 0.25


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
