"""Says what each axis of a sweep does to the leading figure."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from balance.core.scorecard import DEFAULT_MARGIN, Figure
from balance.report import sentences
from balance.report.effect_points import effect_points, has_baseline
from balance.report.findings import Point
from balance.report.points import points
from balance.report.sections import Section
from balance.report.sentences import capital, some_of
from balance.stats.intervals import Estimate
from balance.stats.levels import gap, levels, ties
from balance.stats.verdicts import DIFFERENT, EQUIVALENT, verdicts

# Of a longer axis only the whole way is told, and its curve shows the rest.
_MOST_STEPS = 4


def axis_points(section: Section) -> Iterator[Point]:
    for axis in section.varied:
        if has_baseline(section, axis):
            yield from effect_points(section, axis)
        else:
            yield from _Sweep(section, axis).points()


@dataclass(frozen=True)
class _Sweep:
    section: Section
    axis: str

    @property
    def _figure(self) -> Figure:
        return self.section.headline

    @property
    def _fair(self) -> str:
        """The column that the figure is measured from, if any."""
        return self.section.panels[0].fair if self.section.fair_share_varies else ""

    @property
    def _margin(self) -> float:
        return DEFAULT_MARGIN if self._figure.percent else 0.0

    @property
    def _subject(self) -> str:
        subject = sentences.subject(self._figure)
        return f"the edge of {subject} over a fair one" if self._fair else subject

    @property
    def _noun(self) -> str:
        return self.section.noun(self.axis)

    def points(self) -> Iterator[Point]:
        order, values = self.section.in_order(self.axis), self.section.values(self.axis)
        if len(values) == 2 and len(order) < 2:
            order = values
        if len(order) > _MOST_STEPS + 1:
            yield from self._steps([order[0], order[-1]])
            return
        yield from self._steps(order)
        if len(order) < len(values) and len(found := self._levels(values)) > 1:
            yield self._extremes(found)

    def _levels(self, values: list[str]) -> dict[str, Estimate]:
        cells = self.section.cells
        others = [axis for axis in self.section.varied if axis != self.axis]
        own = cells[cells[self.axis].isin(values)]
        return levels(own, self.axis, others, self._figure.column, self._fair)

    def _level(self, estimate: Estimate) -> str:
        return (sentences.change if self._fair else sentences.level)(self._figure, estimate)

    def _steps(self, order: list[str]) -> Iterator[Point]:
        gaps = {
            (start, end): gap(found[end], found[start])
            for start, end in pairwise(order)
            if len(found := self._levels([start, end])) == 2
        }
        if not gaps:
            return
        judged = dict(zip(gaps, verdicts(list(gaps.values()), self._margin), strict=True))
        texts = [self._step(*step, gaps[step], judged[step]) for step in gaps]
        size = sum(abs(gaps[step].value) for step in gaps if judged[step] == DIFFERENT)
        yield Point(capital(self._noun), texts, size)

    def _step(self, start: str, end: str, change: Estimate, verdict: str) -> str:
        old, new = (self.section.phrase(self.axis, value) for value in (start, end))
        if verdict == DIFFERENT:
            amount = sentences.higher_or_lower(self._figure, change)
            return f"With {new}, {self._subject} is {amount} than with {old}."
        amount = sentences.change(self._figure, change)
        if verdict == EQUIVALENT:
            return f"With {new}, {self._subject} is much the same as with {old}: {amount}."
        return f"Going from {old} to {new} is not shown to change {self._subject}: {amount}."

    def _extremes(self, found: dict[str, Estimate]) -> Point:
        tied, topic = ties(found, self._margin), capital(self._noun)
        least, most = found[tied.lowest[0]], found[tied.highest[0]]
        if len(tied.lowest) == len(tied.highest) == len(found):
            how = "is shown to differ from another"
            if tied.all_equivalent:
                how = f"differs from another by as much as {points(self._margin)}"
            span = f"from {self._level(least)} to {self._level(most)}"
            return Point(topic, [f"No {self._noun} {how}: {self._subject} runs {span}."])
        texts = [self._extreme(group, found, end) for end, group in enumerate(tied[:2])]
        return Point(topic, texts, most.value - least.value)

    def _extreme(self, group: list[str], found: dict[str, Estimate], end: int) -> str:
        """`end` is 0 for the lowest, and 1 for the highest."""
        first, last = map(self._level, sorted((found[group[0]], found[group[-1]])))
        alone = len(group) == 1
        if words := self.section.scorecards[0].extremes:
            rank = f"is the {words[end]} {self._noun}" if alone else f"are tied for {words[end]}"
            amount = f"is {first}" if alone else f"runs from {first} to {last}"
            return f"{some_of(group)} {rank}: {self._subject} {amount}."
        names = some_of([self.section.phrase(self.axis, value) for value in group])
        amount = f": {first}" if alone else f", which are tied: from {first} to {last}"
        return f"{capital(self._subject)} is {('lowest', 'highest')[end]} with {names}{amount}."
