"""Works a cell's figures out from its counts."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from balance.analysis import intervals
from balance.analysis.intervals import Estimate, Ratio
from balance.study.game import Cell, Counts, count_in
from balance.study.scorecard import GAMES, Figure
from balance.study.store import Record

_UNKNOWN = Estimate(math.nan, math.nan, math.nan)


@dataclass(frozen=True)
class Played:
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
            histogram = self._spread(figure)
            return intervals.median(histogram, figure.quantile) if histogram else _UNKNOWN
        squares = self.count(figure.squares, row)
        if figure.kind == "share":
            return intervals.share(total, squares, over, figure.per)
        if figure.kind == "mean":
            least = -math.inf if figure.may_be_negative else 0.0
            return intervals.mean(total, squares, over, least).per(figure.per)
        over_squares, cross = self.count(figure.over_squares, row), self.count(figure.cross, row)
        sums = Ratio(total, over, squares, over_squares, cross)
        if figure.kind == "ratio":
            return intervals.ratio(sums).per(figure.per)
        return intervals.ratio_share(sums, figure.per)

    def _spread(self, figure: Figure) -> Counter[int]:
        histogram: Counter[int] = Counter()
        for table in figure.total:
            histogram.update({int(label): n for label, n in self.counts.get(table, {}).items()})
        return +histogram


def played_cells(record: Record) -> Iterator[Played]:
    for number, (cell, counts) in enumerate(zip(record.cells, record.counts, strict=True)):
        if (played := Played(number, cell, counts)).games:
            yield played
