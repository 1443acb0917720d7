"""What a page opens with: a sweep's findings, its leading figures, and its doubtful rules."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from balance.core.cells import NONE
from balance.core.scorecard import Figure
from balance.report import figures, sentences
from balance.report.axis_points import axis_points
from balance.report.fairness import fairness_points
from balance.report.findings import Point
from balance.report.sections import Section
from balance.runs.run import Run
from balance.stats.averages import averaged


@dataclass(frozen=True)
class Tile:
    title: str
    value: str
    margin: str


def by_size(points: Iterable[Point]) -> list[Point]:
    return sorted(points, key=lambda point: -point.size)


def sweep_points(section: Section) -> list[Point]:
    return by_size([*fairness_points(section), *axis_points(section)])


def overall(section: Section) -> str:
    """Nothing where the lead is a share, since the findings judge that against the fair one."""
    if section.panels[0].fair:
        return ""
    figure, cells = section.headline, len(section.cells)
    (row,) = averaged(section.cells.assign(all=0), ["all"], [figure.column]).to_dict("records")
    level = sentences.level(figure, sentences.estimate_in(row, figure.column))
    amount = f"is {level}" if cells == 1 else f"averages {level} over {cells:,} set-ups"
    return f"{sentences.capital(sentences.subject(figure))} {amount}."


def tiles(section: Section, shown: Sequence[Figure]) -> list[Tile]:
    """Those of the figures that every cell has, averaged."""
    mean = averaged(section.cells.assign(all=0), ["all"], [figure.column for figure in shown])
    return [
        Tile(
            figure.title or figure.column,
            value + "%" * figure.percent,
            figures.margin(figure, figures.margins(figure, mean).iloc[0]),
        )
        for figure in shown
        if (value := figures.values(figure, mean)[0])
    ]


def doubts(run: Run) -> dict[str, str]:
    """The disputed rules that bear on the run and that it did not sweep, each with its value."""
    found = {axis: why for _, part in run.record.annotations for axis, why in part.doubts.items()}
    played = {axis: set(run.results[axis]) - {NONE} for axis in found}
    return {f"{a}={played[a].pop()}": why for a, why in found.items() if len(played[a]) == 1}
