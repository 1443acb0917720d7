"""Splits a run into sections, and says how each one's axes and figures are named and ordered."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

import pandas as pd

from balance.core.cells import NONE, Legend
from balance.core.scorecard import Chart, Figure, Panel, Scorecard, Table
from balance.report.formatting import capital, count_range
from balance.runs.run import Run
from balance.stats.averages import averaged, ratio_weights

T = TypeVar("T")

_MAX_CELLS_TO_LIST = 24
# Fair shares that differ by less than this count as the same.
_SAME_SHARE = 0.005
_NUMBER = re.compile(r"-?\d+(\.\d+)?")


@dataclass(frozen=True)
class Section:
    """The cells that ask one question. Those that ask different ones are never averaged together.

    It shows whatever any of its cells' scorecards asks for.
    """

    run: Run
    # The axis values that tell it from the run's other sections.
    name: tuple[str, ...]
    # Its rows of the results, with each axis value as readable text.
    cells: pd.DataFrame

    @cached_property
    def scorecards(self) -> list[Scorecard]:
        """Each distinct one. Cells share the same object, which cannot be hashed."""
        scorecards = (self.run.record.cells[number].scorecard for number in self.cells["cell"])
        return list({id(each): each for each in scorecards}.values())

    @property
    def legend(self) -> Legend:
        return self.run.record.header.legend

    @property
    def question(self) -> str:
        return self.scorecards[0].question

    @cached_property
    def figures(self) -> dict[str, Figure]:
        return {
            figure.column: figure for scorecard in self.scorecards for figure in scorecard.figures
        }

    @cached_property
    def panels(self) -> list[Panel]:
        return _merge_panels([scorecard.panels for scorecard in self.scorecards])

    @cached_property
    def asides(self) -> list[Panel]:
        return _merge_panels([scorecard.asides for scorecard in self.scorecards])

    @property
    def guide(self) -> Panel | None:
        panels = _merge_panels(
            [[scorecard.guide] for scorecard in self.scorecards if scorecard.guide]
        )
        return panels[0] if panels else None

    @cached_property
    def charts(self) -> list[Chart]:
        merged = []
        for name in _merge([c.name for c in scorecard.charts] for scorecard in self.scorecards):
            alike = [c for scorecard in self.scorecards for c in scorecard.charts if c.name == name]
            series = {column: text for chart in alike for column, text in chart.series.items()}
            merged.append(replace(alike[0], series=series))
        return merged

    @property
    def lead(self) -> Figure:
        """The figure that answers the question."""
        return self.figures[self.panels[0].columns[0]]

    @property
    def fair_share_varies(self) -> bool:
        """It varies with the number of players, and then the leading shares cannot be averaged."""
        column = self.panels[0].fair
        return bool(column) and self.cells[column].max() - self.cells[column].min() > _SAME_SHARE

    def figures_in(self, panel: Panel) -> list[Figure]:
        return [self.figures[column] for column in (*panel.columns, panel.fair) if column]

    @cached_property
    def varied(self) -> list[str]:
        """The axes that have several values."""
        return [axis for axis in self.run.axes if self.cells[axis].nunique() > 1]

    @property
    def lists_cells(self) -> bool:
        """Whether the overview has a row for each cell, or averages for each axis value."""
        return len(self.cells) <= _MAX_CELLS_TO_LIST or len(self.varied) == 1

    def table(self, name: str) -> pd.DataFrame | None:
        """This section's rows of a tidy table."""
        table = self.run.tables.get(name)
        rows = None if table is None else table[table["cell"].isin(self.cells["cell"])]
        return None if rows is None or rows.empty else rows

    def layout(self, name: str) -> Table:
        """What the scorecards say of a tidy table."""
        return next(t for scorecard in self.scorecards for t in scorecard.tables if t.name == name)

    def values(self, axis: str) -> list[str]:
        return list(self.cells[axis].unique())

    def as_shown(self, axis: str) -> dict[str, str]:
        """Each value as it is stored -> as it is shown."""
        stored = self.run.results.loc[self.cells.index, axis].map(str)
        return dict(zip(stored, self.cells[axis], strict=True))

    def numbers(self, axis: str) -> dict[str, float]:
        """Those of the axis's values that are numbers."""
        return {text: float(v) for v, text in self.as_shown(axis).items() if _NUMBER.fullmatch(v)}

    def in_order(self, axis: str) -> list[str]:
        """Those of the axis's values that have an order, in it."""
        texts, numbers = self.as_shown(axis), self.numbers(axis)
        steps = [texts[step] for step in self.legend.axis(axis).steps if step in texts]
        return steps or sorted(numbers, key=numbers.__getitem__)

    def noun(self, axis: str) -> str:
        return self.legend.noun(axis)

    def phrase(self, axis: str, value: str) -> str:
        """A value as it reads after "with"."""
        phrase = self.legend.axis(axis).phrase
        if not phrase and "." in axis:
            return f"the {self.noun(axis)} at {value}"
        return phrase.format(value) if phrase else f"{self.noun(axis)} {value}"

    def cells_with(self, columns: Sequence[str]) -> pd.DataFrame:
        """The cells that have any of these figures."""
        return self.cells.dropna(subset=list(columns), how="all")

    def overview(self, columns: Sequence[str]) -> pd.DataFrame:
        """Rows with a `label`: each cell, or each value of each axis with that axis as `group`."""
        cells = self.cells_with(columns)
        if self.lists_cells:
            rows = cells[self.varied].to_numpy()
            labels = [", ".join(map(self.label, self.varied, row)) for row in rows]
            return cells.assign(group="", label=labels)
        parts = [
            averaged(cells, [axis], columns).reset_index(names="label").assign(group=axis)
            for axis in self.varied
        ]
        return pd.concat(parts, ignore_index=True)

    def cell_numbers(self, cells: pd.DataFrame) -> "pd.Series[str]":
        """The column that says which cells of results.csv each row holds: "3", or "5 to 9"."""
        if more := self.run.cells_per_row - 1:
            return cells["cell"].map(lambda first: f"{first} to {first + more}").rename("cells")
        return cells["cell"].map(str)

    def label(self, axis: str, value: str) -> str:
        """A value as it reads alone. A scenario's name is clear, but "on" needs its axis."""
        legend = self.legend
        unclear = axis in legend.unremarkable and value not in legend.labels.values()
        return f"{axis} {value}" if unclear or axis in legend.units else value

    def is_worth_naming(self, axis: str, value: str) -> bool:
        return value not in (NONE, readable(self.legend, axis, self.legend.unremarkable.get(axis)))

    def caption(self, intervals: bool = True) -> str:
        """What was played, in one line."""
        fixed = {axis: self.values(axis)[0] for axis in self.run.axes if axis not in self.varied}
        parts = [
            value if axis == "players" else f"{axis} {value}"
            for axis, value in fixed.items()
            if self.is_worth_naming(axis, value)
        ]
        for axis in ("bot", "opponent"):
            if axis in self.varied:
                parts.append(f"{axis}s {', '.join(self.values(axis))}")
        games, searches = count_range(self.cells["games"], "game"), self.run.cells_per_row
        pooled = f"{games} a set-up, in {searches} cells of one search each"
        parts.append(pooled if searches > 1 else f"{games} a cell")
        if self.clocks:
            parts.append(f"clock {count_range(self.clocks, 'round')}")
        if intervals:
            parts.append("95% intervals")
        caveats = dict.fromkeys(scorecard.caveat for scorecard in self.scorecards)
        return " ".join([capital("; ".join(parts)) + ".", *caveats]).strip()

    @property
    def clocks(self) -> list[int]:
        limits = (self.run.record.cells[number].round_limit for number in self.cells["cell"])
        return [limit for limit in limits if limit is not None]


def sections_of(run: Run) -> list[Section]:
    run = run.by_setup
    legend = run.record.header.legend
    texts = {
        axis: [readable(legend, axis, value) for value in run.results[axis]] for axis in run.axes
    }
    cells = run.results.join(ratio_weights(run.record)).assign(**texts)
    apart = [axis for axis in legend.apart if len(set(cells[axis]) - {NONE}) > 1]
    if not apart:
        return [Section(run, (), cells)]
    return [
        Section(run, tuple(str(value) for value in values if value != NONE), rows)
        for values, rows in cells.groupby(apart, sort=False)
    ]


def captions_of(run: Run) -> list[str]:
    return [section.caption() for section in sections_of(run)]


def readable(legend: Legend, axis: str, value: object) -> str:
    """An axis's stored value as people read it."""
    text = str(value)
    if text in legend.axis(axis).titles:
        return legend.axis(axis).titles[text]
    if axis == "players":
        return "1 player" if text == "1" else f"{text} players"
    if axis in legend.units and text != NONE:
        return f"{text} {legend.units[axis]}"
    return legend.labels.get(text, text)


def _merge_panels(lists: Sequence[Sequence[Panel]]) -> list[Panel]:
    merged = []
    for title in _merge([panel.title for panel in panels] for panels in lists):
        alike = [panel for panels in lists for panel in panels if panel.title == title]
        merged.append(replace(alike[0], columns=_merge(panel.columns for panel in alike)))
    return merged


def _merge(lists: Iterable[Sequence[T]]) -> tuple[T, ...]:
    """Every item once. A new item goes after the one that comes before it in its own list."""
    merged: list[T] = []
    for items in lists:
        place = 0
        for item in items:
            if item not in merged:
                merged.insert(place, item)
            place = merged.index(item) + 1
    return tuple(merged)
