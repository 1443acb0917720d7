"""Ranks a sweep's set-ups along one axis, with every other axis held at one value."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import pandas as pd

from balance.core.scorecard import Figure
from balance.inputs.names import listed
from balance.report import formatting
from balance.report.findings import Dot, DotChart
from balance.report.sections import Section
from balance.stats.intervals import Estimate

# An average over this axis describes no game.
DIFFICULTY = "difficulty"

# Rates rank nothing once their median is this near to 0 or 1, and all are within the second.
_EXTREME, _NEAR_EXTREME = 0.05, 0.15
_ROUNDS, _BOSS_FELL, _SCORE = "mean_rounds", "boss_fell_rate", "winning_score"
_MAX_ROWS = 40


@dataclass(frozen=True)
class Measure:
    """What the set-ups are ranked by."""

    figure: Figure
    # Whether more of it means an easier game.
    more_is_easier: bool = True
    # Why it stands in for the leading figure.
    reason: str = ""


def ranked_axis(section: Section) -> str:
    """The featured one if it varies, and else the longest, preferring one with no order."""
    if section.legend.featured in section.varied:
        return section.legend.featured
    return max(
        section.varied,
        key=lambda axis: (len(section.in_order(axis)) < 2, len(section.values(axis))),
        default="",
    )


def rankings_of(section: Section) -> Iterator["Ranking"]:
    """One for each setting of the other axes, the most usual first."""
    axis = ranked_axis(section)
    others = [other for other in section.varied if other != axis]
    if not others:
        yield Ranking(section, axis, {})
        return
    usual = [section.as_shown(other).get(section.legend.axis(other).usual) for other in others]
    groups = list(section.cells.groupby(others, sort=False))
    # A whole ranking comes before a part of one, as where a run was stopped.
    groups.sort(
        key=lambda g: (len(g[1]) == 1, sum(a != b for a, b in zip(g[0], usual, strict=True)))
    )
    for values, cells in groups:
        where = dict(zip(others, map(str, values), strict=True))
        yield Ranking(replace(section, cells=cells), axis, where)


@dataclass(frozen=True)
class Ranking:
    # With only the cells that are ranked.
    section: Section
    axis: str
    # The values of the other axes that vary in the run.
    where: dict[str, str]

    @cached_property
    def measure(self) -> Measure:
        section, lead = self.section, self.section.lead
        rates, figures = section.cells[lead.column], section.figures
        if lead.kind != "rate" or len(rates) == 1:
            return Measure(lead)
        soon = "how soon the boss falls" if _BOSS_FELL in figures else "how soon games end"
        if _are_near(1, rates) and _ROUNDS in figures:
            return Measure(
                figures[_ROUNDS], False, f"Nearly every game is won, so they are ranked by {soon}"
            )
        if not _are_near(0, rates) or _BOSS_FELL not in figures:
            return Measure(lead)
        few, fell = (
            "Hardly any game is won in time, so they are ranked by",
            section.cells[_BOSS_FELL],
        )
        if _are_near(1, fell):
            return Measure(figures[_ROUNDS], False, f"{few} {soon}")
        if _are_near(0, fell):
            return Measure(
                figures[_SCORE], True, f"{few} how far the table gets, in the best score"
            )
        return Measure(figures[_BOSS_FELL], True, f"{few} how often the boss falls at all")

    @cached_property
    def rows(self) -> pd.DataFrame:
        """Easiest or highest first."""
        column, ascending = self.measure.figure.column, not self.measure.more_is_easier
        cells = self.section.cells_with([column])
        return cells.sort_values(column, ascending=ascending, kind="stable")

    @property
    def is_ordered(self) -> bool:
        return bool(self.axis) and len(self.section.in_order(self.axis)) == len(self.rows)

    def estimate(self, place: int) -> Estimate:
        return Estimate.from_row(self.rows.iloc[place].to_dict(), self.measure.figure.column)

    def name(self, place: int) -> str:
        return str(self.rows[self.axis].iloc[place])

    def level_with(self, place: int) -> list[str]:
        """The others whose intervals overlap this one's, as a reader sees in the chart."""
        own, others = self.estimate(place), range(len(self.rows))
        return [
            self.name(other)
            for other in (others if place == 0 else reversed(others))
            if other != place % len(self.rows) and overlap(own, self.estimate(other))
        ]

    def amount(self, place: int) -> str:
        figure, estimate = self.measure.figure, self.estimate(place)
        unit = " rounds" if figure.column == _ROUNDS else ""
        text = formatting.with_unit(figure, estimate.value) + unit
        return formatting.with_brackets(text, formatting.interval(figure, estimate))

    @property
    def conditions(self) -> str:
        """As in ", with normal difficulty and standard inventories"."""
        phrases = [self.section.phrase(axis, value) for axis, value in self.where.items()]
        return f", with {listed(phrases, 'and')}" if phrases else ""

    def chart(self) -> DotChart:
        section, figure, panel = self.section, self.measure.figure, self.section.panels[0]
        fair = (
            None
            if not panel.fair or section.fair_share_varies
            else section.cells[panel.fair].mean()
        )
        rows = self.rows
        if self.is_ordered:
            rows = rows.set_index(self.axis, drop=False).loc[section.in_order(self.axis)]
        dots = [self._dot(row) for row in rows.to_dict("records")]
        if len(rows) == 1:
            (row,) = rows.to_dict("records")
            alike = (section.figures[c] for c in panel.columns if pd.notna(row[c]))
            dots = [
                Dot(formatting.title(each), *Estimate.from_row(row, each.column))
                for each in alike
                if each == figure or (each.percent and figure.percent)
            ]
        title = formatting.title(figure) if len(rows) > 1 else panel.title.removesuffix(" (%)")
        if len(rows) > 1 and section.scorecards[0].extremes and not self.is_ordered:
            title = f"From easiest to hardest: {title[0].lower()}{title[1:]}"
        if len(dots) > _MAX_ROWS:
            title += f" (the first and last {_MAX_ROWS // 2} of {len(dots):,})"
            dots = dots[: _MAX_ROWS // 2] + dots[-_MAX_ROWS // 2 :]
        note = f"{self.measure.reason}." if self.measure.reason else ""
        return DotChart(title + self.conditions, figure, dots, fair, "fair", note=note)

    def _dot(self, row: dict[object, object]) -> Dot:
        section, figure = self.section, self.measure.figure
        label = section.label(self.axis, str(row[self.axis])) if self.axis else ""
        lead, fair = section.lead, section.panels[0].fair
        note = f"{row[lead.column]:.1%} won" if figure != lead else ""
        note = f"fair {row[fair]:.0%}" if section.fair_share_varies else note
        return Dot(label, *Estimate.from_row(row, figure.column), note, int(str(row["cell"])))


def overlap(one: Estimate, other: Estimate) -> bool:
    return not (one.low > other.high or other.low > one.high)


def _are_near(end: int, rates: "pd.Series[float]") -> bool:
    gaps = (rates - end).abs()
    return bool(gaps.median() < _EXTREME and gaps.max() < _NEAR_EXTREME)
