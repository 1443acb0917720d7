"""A run as tables that fit a terminal."""

from collections.abc import Iterable, Iterator, Sequence

import pandas as pd
from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from balance.core.scorecard import Chart, Figure, Panel
from balance.report import figures
from balance.report.findings import Findings
from balance.report.rankings import rank
from balance.report.sections import Section

_MOST_PIVOT_COLUMNS = 4
_MOST_PIVOT_ROWS = 48
_MOST_LABEL_COLUMNS = 2


def plain_table(headings: Sequence[str], rows: Iterable[Sequence[str]], labels: int) -> Table:
    """The first `labels` columns are text, the rest numbers. Nothing is read as markup."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    body = [[Text(text) for text in row] for row in rows]
    for place, heading in enumerate(headings):
        if place < labels:
            table.add_column(Text(heading), overflow="fold")
        else:
            # Numbers keep their width, so a narrow terminal folds the labels instead.
            table.add_column(Text(heading), justify="right", no_wrap=True)
    for row in body:
        table.add_row(*row)
    return table


def section_view(section: Section) -> Iterator[RenderableType]:
    yield Text(section.question, style="bold")
    yield Text(section.caption())
    if not section.lists_cells:
        yield from _pivot(section)
    for panel in section.panels:
        yield from _overview(section, panel)
    for chart in section.charts:
        if chart.headline:
            yield from _ranking(section, chart)


def findings_view(findings: Findings) -> Iterator[RenderableType]:
    yield Text(findings.title, style="bold")
    yield from map(Text, findings.captions)
    for exhibit in findings.exhibits:
        table = plain_table(exhibit.headings, exhibit.rows, exhibit.labels)
        yield from _titled(exhibit.title, table)
        yield Text(exhibit.key, style="dim")
    yield Text()
    yield from (Text(conclusion, style="bold") for conclusion in findings.conclusions)
    yield Text(findings.method)


def _titled(title: str, table: Table) -> Iterator[RenderableType]:
    yield Text()
    yield Text(title, style="bold")
    yield table


def _pivot(section: Section) -> Iterator[RenderableType]:
    across = section.short_axis(_MOST_PIVOT_COLUMNS)
    down = [axis for axis in section.varied if axis != across]
    keys = section.cells[down].drop_duplicates()
    if across is None or len(keys) > _MOST_PIVOT_ROWS:
        return
    points = map(tuple, section.cells[[*down, across]].to_numpy())
    texts = dict(zip(points, figures.with_margins(section.headline, section.cells), strict=True))
    headings, labels = _labels(section, keys)
    columns = section.values(across)
    rows = [
        [*label, *(texts.get((*key, column), "") for column in columns)]
        for label, key in zip(labels, keys.to_numpy(), strict=True)
    ]
    table = plain_table([*headings, *columns], rows, len(headings))
    yield from _titled(f"{figures.titled(section.headline)}, by {across}", table)


def _overview(section: Section, panel: Panel) -> Iterator[RenderableType]:
    title, shown = panel.title, section.shown_in(panel)
    frame = section.overview([figure.column for figure in shown])
    if section.lists_cells:
        headings, labels = _labels(section, frame[section.varied])
        cells = section.numbered(frame)
        headings = [str(cells.name), *headings]
        labels = [[cell, *label] for cell, label in zip(cells, labels, strict=True)]
    else:
        title += ", averaged over cells"
        headings, labels = ["axis", "value"], _labels(section, frame[["group", "label"]])[1]
    lead, *others = shown
    texts = [figures.with_margins(lead, frame), *(figures.values(f, frame) for f in others)]
    numbers = zip(*texts, strict=True)
    rows = [[*label, *row] for label, row in zip(labels, numbers, strict=True)]
    headings_and_figures = [*headings, *(figure.heading for figure in shown)]
    yield from _titled(title, plain_table(headings_and_figures, rows, len(headings)))
    yield Text(f"{panel.key} {_widest_margins(frame, others)}".strip(), style="dim")


def _ranking(section: Section, chart: Chart) -> Iterator[RenderableType]:
    if ranking := rank(section, chart):
        (heading,) = chart.series.values()
        texts = figures.with_margins(ranking.figure, ranking.rows)
        rows = zip(ranking.rows["label"], texts, strict=True)
        yield from _titled(ranking.title, plain_table(["name", f"{heading} %"], rows, labels=1))


def _labels(section: Section, keys: pd.DataFrame) -> tuple[list[str], list[list[str]]]:
    """Headings and row labels, leaving out a first label that repeats the row above."""
    headings, rows = list(keys.columns), keys.to_numpy().tolist()
    if len(headings) > _MOST_LABEL_COLUMNS:
        headings = [headings[0], ", ".join(headings[1:])]
        rest = section.labels(keys, list(keys.columns[1:])).to_numpy()
        rows = [[row[0], ", ".join(others)] for row, others in zip(rows, rest, strict=True)]
    if len(headings) > 1:
        above = [None, *(row[0] for row in rows)]
        rows = [["" if r[0] == a else r[0], *r[1:]] for r, a in zip(rows, above, strict=False)]
    return headings, rows


def _widest_margins(frame: pd.DataFrame, shown: Sequence[Figure]) -> str:
    widest = {figures.short(f): figures.margin(f, figures.margins(f, frame).max()) for f in shown}
    parts = [f"{heading} {margin}" for heading, margin in widest.items() if margin]
    return f"Other intervals are within: {', '.join(parts)}." if parts else ""
