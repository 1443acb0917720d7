"""Says what each axis of a sweep does to the leading figure.

An axis with a baseline gets what each value changes from it. One with an order gets what each step
changes. Any other gets its lowest and highest values.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import pandas as pd

from balance.commands.sweep.ranking import DIFFICULTY, overlap
from balance.core.scorecard import DEFAULT_MARGIN, Figure
from balance.inputs.names import listed
from balance.report import formatting
from balance.report.findings import Statement
from balance.report.formatting import capital, short_list
from balance.report.sections import Section
from balance.stats.averages import marginal_means
from balance.stats.intervals import Estimate
from balance.stats.verdicts import DIFFERENT, EQUIVALENT, ties, unpaired_difference, verdicts

# With more steps than this, only the change from first to last is told. A curve shows the rest.
_MAX_STEPS = 4


def axis_statements(section: Section) -> Iterator[Statement]:
    """An axis is judged on the difficulty whose games are nearest to even, where it shows most."""
    narrowed, where = section, ""
    if DIFFICULTY in section.varied and not section.panels[0].fair:
        rates = section.cells.groupby(DIFFICULTY, sort=False)[section.lead.column].mean()
        telling = (rates - 0.5).abs().idxmin()
        narrowed = replace(section, cells=section.cells[section.cells[DIFFICULTY] == telling])
        where = f", on {telling}"
    for axis in section.varied:
        if axis == DIFFICULTY:
            yield from _AxisEffects(section, axis).statements()
        elif axis in narrowed.varied:
            over = [section.noun(other) for other in narrowed.varied if other != axis]
            more = f", averaged over {listed(over, 'and')}" if where and over else ""
            statements = _AxisEffects(narrowed, axis).statements()
            yield from (replace(each, topic=each.topic + where + more) for each in statements)


@dataclass(frozen=True)
class _AxisEffects:
    section: Section
    axis: str

    def statements(self) -> Iterator[Statement]:
        section, axis = self.section, self.axis
        if baseline := section.as_shown(axis).get(section.legend.axis(axis).baseline):
            yield from self._from_baseline(baseline)
            return
        order, values = section.in_order(axis), section.values(axis)
        if len(values) == 2 and len(order) < 2:
            order = values
        if len(order) > _MAX_STEPS + 1:
            yield from self._steps([order[0], order[-1]])
            return
        yield from self._steps(order)
        if len(order) < len(values):
            means = self._means(section.cells, values, section.lead, self._fair)
            if len(means) > 1:
                yield self._extremes(means)

    @property
    def _fair(self) -> str:
        """The column of the fair share, if that varies and so must be subtracted."""
        return self.section.panels[0].fair if self.section.fair_share_varies else ""

    @property
    def _margin(self) -> float:
        return DEFAULT_MARGIN if self.section.lead.percent else 0.0

    @property
    def _subject(self) -> str:
        subject = formatting.subject(self.section.lead)
        return f"{subject} minus a fair share" if self._fair else subject

    @property
    def _noun(self) -> str:
        return self.section.noun(self.axis)

    def _phrase(self, value: str) -> str:
        return self.section.phrase(self.axis, value)

    def _means(
        self, cells: pd.DataFrame, values: list[str], figure: Figure, minus: str
    ) -> dict[str, Estimate]:
        others = [axis for axis in self.section.varied if axis != self.axis]
        cells = cells[cells[self.axis].isin(values)]
        return marginal_means(cells, self.axis, others, figure.column, minus)

    def _changes(
        self, cells: pd.DataFrame, pairs: list[tuple[str, str]], figure: Figure, minus: str = ""
    ) -> dict[tuple[str, str], Estimate]:
        """From the first value of each pair to the second, if they have set-ups in common."""
        return {
            (start, end): unpaired_difference(means[end], means[start])
            for start, end in pairs
            if len(means := self._means(cells, [start, end], figure, minus)) == 2
        }

    def _verdicts(self, changes: dict[tuple[str, str], Estimate]) -> dict[tuple[str, str], str]:
        return dict(zip(changes, verdicts(list(changes.values()), self._margin), strict=True))

    def _from_baseline(self, baseline: str) -> Iterator[Statement]:
        """One statement for each combination of the axes that the legend lists as `within`."""
        section = self.section
        within = [axis for axis in section.legend.axis(self.axis).within if axis in section.varied]
        groups = section.cells.groupby(within, sort=False) if within else [((), section.cells)]
        pairs = [(baseline, value) for value in section.values(self.axis) if value != baseline]
        figures = section.figures_in(section.panels[0])
        for values, cells in groups:
            changes = {figure: self._changes(cells, pairs, figure) for figure in figures}
            if not (leading := changes[section.lead]):
                continue
            judged = self._verdicts(leading)
            sentences = [
                self._effect(*pair, {figure: changes[figure][pair] for figure in figures}, verdict)
                for pair, verdict in judged.items()
            ]
            sizes = [abs(leading[pair].value) for pair in judged if judged[pair] == DIFFERENT]
            where = [section.phrase(a, str(value)) for a, value in zip(within, values, strict=True)]
            topic = ", ".join([capital(self._noun), *where])
            yield Statement(topic, sentences, max(sizes, default=0.0))

    def _effect(self, start: str, end: str, changes: dict[Figure, Estimate], verdict: str) -> str:
        amounts = [
            f"{formatting.subject(figure)} by {formatting.change(figure, change)}"
            for figure, change in changes.items()
        ]
        old, new = self._phrase(start), self._phrase(end)
        sentence = f"Going from {old} to {new} changes {listed(amounts, 'and')}."
        if verdict == DIFFERENT:
            return sentence
        how = "much the same" if verdict == EQUIVALENT else "not clearly different"
        return f"{sentence} {capital(formatting.subject(self.section.lead))} is {how}."

    def _steps(self, order: list[str]) -> Iterator[Statement]:
        section = self.section
        if changes := self._changes(section.cells, list(pairwise(order)), section.lead, self._fair):
            judged = self._verdicts(changes)
            sentences = [self._step(*step, changes[step], judged[step]) for step in changes]
            size = sum(abs(changes[step].value) for step in changes if judged[step] == DIFFERENT)
            yield Statement(capital(self._noun), sentences, size)

    def _step(self, start: str, end: str, change: Estimate, verdict: str) -> str:
        old, new = self._phrase(start), self._phrase(end)
        if verdict == DIFFERENT:
            amount = formatting.higher_or_lower(self.section.lead, change)
            return f"With {new}, {self._subject} is {amount} than with {old}."
        amount = formatting.change(self.section.lead, change)
        if verdict == EQUIVALENT:
            return f"With {new}, {self._subject} is much the same as with {old}: {amount}."
        return f"Going from {old} to {new} does not clearly change {self._subject}: {amount}."

    def _extremes(self, means: dict[str, Estimate]) -> Statement:
        tied, topic = ties(means, self._margin), capital(self._noun)
        least, most = means[tied.lowest[0]], means[tied.highest[0]]
        if len(tied.lowest) == len(tied.highest) == len(means):
            how = "clearly differs from another"
            if tied.all_equivalent:
                how = f"differs from another by as much as {formatting.points(self._margin)}"
            span = f"from {self._amount(least)} to {self._amount(most)}"
            return Statement(topic, [f"No {self._noun} {how}: {self._subject} runs {span}."])
        # A scorecard may have its own words for these, such as "hardest" and "easiest".
        low_word, high_word = self.section.scorecards[0].extremes or ("lowest", "highest")
        sentences = [
            self._extreme(tied.lowest, means, low_word),
            self._extreme(tied.highest, means, high_word),
        ]
        return Statement(topic, sentences, most.value - least.value)

    def _extreme(self, group: list[str], means: dict[str, Estimate], word: str) -> str:
        """Only those whose intervals overlap the extreme's are called tied with it."""
        group = [value for value in group if overlap(means[value], means[group[0]])]
        first, last = map(self._amount, sorted((means[group[0]], means[group[-1]])))
        alone = len(group) == 1
        if self.section.scorecards[0].extremes:
            rank = f"is the {word} {self._noun}" if alone else f"are tied for {word}"
            amount = f"is {first}" if alone else f"runs from {first} to {last}"
            return f"{short_list(group)} {rank}: {self._subject} {amount}."
        names = short_list([self._phrase(value) for value in group])
        amount = f": {first}" if alone else f", which are tied: from {first} to {last}"
        return f"{capital(self._subject)} is {word} with {names}{amount}."

    def _amount(self, mean: Estimate) -> str:
        if self._fair:
            return formatting.change(self.section.lead, mean)
        return formatting.with_interval(self.section.lead, mean)
