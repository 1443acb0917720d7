"""Decides what to show of a run. The terminal, the plots and the page all follow it."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from balance.analysis.averages import averaged
from balance.analysis.run import Run
from balance.report.figures import FAIR_SHARE, OUTCOMES, PLAYER_SHARE, Figure, seat_share

_MOST_CELLS_TO_LIST = 24
_QUESTIONS = {"clear": "How hard is it?", "compete": "How fair is it?"}


@dataclass(frozen=True)
class Section:
    """The cells of one goal. Goals ask different questions, so they are never averaged together."""

    run: Run
    goal: str
    # Its rows of the results, with each axis value as readable text.
    cells: pd.DataFrame

    @property
    def question(self) -> str:
        return _QUESTIONS.get(self.goal, self.goal)

    @property
    def varied(self) -> list[str]:
        return [axis for axis in self.run.axes if self.cells[axis].nunique() > 1]

    @property
    def lists_cells(self) -> bool:
        """Whether the overview has a row for each cell, or averages for each axis value."""
        return len(self.cells) <= _MOST_CELLS_TO_LIST or len(self.varied) == 1

    @property
    def shares(self) -> list[Figure]:
        if self.goal != "compete":
            return []
        cells = [self.run.record.cells[number] for number in self.cells["cell"]]
        seats = [seat_share(seat + 1) for seat in range(max(cell.players for cell in cells))]
        return [PLAYER_SHARE] * any(cell.players_differ for cell in cells) + [*seats, FAIR_SHARE]

    @property
    def figures(self) -> list[Figure]:
        return [*self.shares, *OUTCOMES]

    @property
    def headline(self) -> Figure:
        return self.figures[0]

    def table(self, name: str) -> pd.DataFrame | None:
        """This section's rows of a tidy table."""
        table = self.run.tables.get(name)
        rows = None if table is None else table[table["cell"].isin(self.cells["cell"])]
        return None if rows is None or rows.empty else rows

    def values(self, axis: str) -> list[str]:
        return list(self.cells[axis].unique())

    def overview(self, columns: Sequence[str]) -> pd.DataFrame:
        """Rows with a `label`: each cell, or each value of each axis with that axis as `group`."""
        if self.lists_cells:
            rows = self.cells[self.varied].to_numpy()
            labels = [", ".join(map(self._standing_alone, self.varied, row)) for row in rows]
            return self.cells.assign(group="", label=labels)
        parts = [
            averaged(self.cells, [axis], columns).reset_index(names="label").assign(group=axis)
            for axis in self.varied
        ]
        return pd.concat(parts, ignore_index=True)

    def _standing_alone(self, axis: str, value: str) -> str:
        """A scenario's name speaks for itself, but a ruling's "on" does not."""
        legend = self.run.record.header.legend
        obscure = axis in legend.unremarkable and value not in legend.labels.values()
        return f"{axis} {value}" if obscure else value

    def short_axis(self, most_values: int) -> str | None:
        """The varied axis with the most values that still fit side by side."""
        fitting = [axis for axis in self.varied if len(self.values(axis)) <= most_values]
        return max(reversed(fitting), key=lambda axis: len(self.values(axis)), default=None)

    def caption(self, intervals: bool = True) -> str:
        unremarkable = self.run.record.header.legend.unremarkable
        fixed = {axis: self.values(axis)[0] for axis in self.run.axes if axis not in self.varied}
        parts = [
            _in_words(axis, value)
            for axis, value in fixed.items()
            if value != _readable(self.run, axis, unremarkable.get(axis))
        ]
        if "bot" in self.varied:
            parts.append(f"bots {' and '.join(self.values('bot'))}")
        games, clock = _span(self.cells["games"], "game"), _span(self.cells["round_limit"], "round")
        text = f"{'; '.join(parts)}; {games} a cell; clock {clock}"
        return text[0].upper() + text[1:] + ("; 95% intervals." if intervals else ".")


def sections_of(run: Run) -> list[Section]:
    cells = run.results.assign(
        **{axis: [_readable(run, axis, value) for value in run.results[axis]] for axis in run.axes}
    )
    return [Section(run, str(goal), rows) for goal, rows in cells.groupby("goal", sort=False)]


def _readable(run: Run, axis: str, value: object) -> str:
    legend, text = run.record.header.legend, str(value)
    if axis == "players":
        return f"{text} player{'' if text == '1' else 's'}"
    return legend.labels.get(text, text)


def _in_words(axis: str, value: str) -> str:
    return value if axis == "players" else f"{axis} {value}"


def _span(numbers: "pd.Series[int]", noun: str) -> str:
    low, high = numbers.min(), numbers.max()
    return f"{f'{low:,} to ' if low < high else ''}{high:,} {noun}{'' if high == 1 else 's'}"
