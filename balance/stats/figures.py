"""Computes a cell's figures from its counts."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from balance.core.cells import Cell, Counts, count_in
from balance.core.record import Record
from balance.core.scorecard import GAMES, Figure
from balance.stats import intervals
from balance.stats.intervals import Estimate, RatioSums

_UNKNOWN = Estimate(math.nan, math.nan, math.nan)


@dataclass(frozen=True)
class PlayedCell:
    """A cell with at least one game. `row` is the label that * stands for in a count's name."""

    number: int
    cell: Cell
    counts: Counts

    @property
    def games(self) -> int:
        return self.count(GAMES)

    def count(self, name: str, row: str = "") -> int:
        return count_in(self.counts, name, row)

    def columns(self, figures: Iterable[Figure], row: str = "") -> dict[str, float]:
        """Each figure, and the bounds of those that have an interval."""
        columns: dict[str, float] = {}
        for figure in figures:
            total = sum(self.count(name, row) for name in figure.total)
            over = self.count(figure.over, row)
            if figure.kind == "count":
                columns[figure.column] = total
            elif figure.kind == "quotient":
                columns[figure.column] = total / (over * figure.per) if over else math.nan
            else:
                estimate = self._estimate(figure, total, over, row) if over else _UNKNOWN
                columns |= estimate.columns(figure.column)
        return columns

    def _estimate(self, figure: Figure, total: int, over: int, row: str) -> Estimate:
        if figure.kind == "rate":
            return intervals.rate(total, over)
        if figure.kind == "median":
            histogram = self._histogram(figure)
            return intervals.quantile(histogram, figure.quantile) if histogram else _UNKNOWN
        sums = self._sums(figure, row)
        if figure.kind in ("share", "ratio_share"):
            return intervals.ratio_share(sums, figure.per)
        return intervals.ratio(sums, figure.per, figure.may_be_negative).divided_by(figure.per)

    def outlier_size(self, figure: Figure) -> float:
        """How far an unusual game lies from the rest, in the figure's units."""
        if figure.kind not in ("mean", "ratio"):
            return 1.0
        return self._sums(figure).outlier_size(figure.per, figure.may_be_negative) / figure.per

    def _sums(self, figure: Figure, row: str = "") -> RatioSums:
        total = sum(self.count(name, row) for name in figure.total)
        over, squares = self.count(figure.over, row), self.count(figure.squares, row)
        if not figure.cross:
            return RatioSums.per_game(total, squares, over)
        over_squares, cross = self.count(figure.over_squares, row), self.count(figure.cross, row)
        return RatioSums(total, over, squares, over_squares, cross)

    def _histogram(self, figure: Figure) -> Counter[int]:
        histogram: Counter[int] = Counter()
        for table in figure.total:
            histogram.update({int(label): n for label, n in self.counts.get(table, {}).items()})
        # Unary plus drops the values that no game had.
        return +histogram


def played_cells(record: Record) -> Iterator[PlayedCell]:
    for number, (cell, counts) in enumerate(zip(record.cells, record.counts, strict=True)):
        if (played := PlayedCell(number, cell, counts)).games:
            yield played
