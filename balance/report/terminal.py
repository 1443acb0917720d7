"""A run's sections and findings, as tables that fit a terminal."""

from collections.abc import Iterable, Iterator, Sequence

import pandas as pd
from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from balance.core.scorecard import Figure, Panel
from balance.report import formatting
from balance.report.findings import Findings, TextTable
from balance.report.sections import Section
from balance.report.tables import ranking_of

_MAX_PIVOT_COLUMNS = 4
_MAX_PIVOT_ROWS = 48
_MAX_LABEL_COLUMNS = 2


def plain_table(
    headings: Sequence[str], rows: Iterable[Sequence[str]], label_columns: int
) -> Table:
    """The first `label_columns` hold words, and the rest numbers. Nothing is read as markup."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for place, heading in enumerate(headings):
        if place < label_columns:
            table.add_column(Text(heading), overflow="fold")
        else:
            # Numbers keep their width, so a narrow terminal folds the labels instead.
            table.add_column(Text(heading), justify="right", no_wrap=True)
    for row in rows:
        table.add_row(*map(Text, row))
    return table


def section_view(section: Section) -> Iterator[RenderableType]:
    yield Text(section.question, style="bold")
    yield Text(section.caption())
    if not section.lists_cells and (pivot := _pivot(section)):
        yield from _table_view(pivot)
    for panel in section.panels:
        overview = _overview(section, panel)
        yield from _table_view(overview)
        yield Text(overview.key, style="dim")
    for chart in section.charts:
        if chart.headline and (ranking := ranking_of(section, chart)):
            (name,) = chart.series.values()
            yield from _table_view(ranking.as_table(f"{name} %"))


def findings_view(findings: Findings) -> Iterator[RenderableType]:
    """It ends with the answer, which is what stays on the screen."""
    if findings.tables:
        yield Text(findings.title, style="bold")
        yield from map(Text, findings.captions)
    for table in findings.tables:
        yield from _table_view(table)
        yield Text(table.key, style="dim")
    yield from [Text(findings.method, style="dim"), Text()] if findings.method else ()
    yield Text(findings.headline, style="bold")
    points = Table.grid(padding=(0, 1))
    for conclusion in findings.conclusions:
        points.add_row("-", Text(conclusion, overflow="fold"))
    yield points


def _table_view(table: TextTable) -> Iterator[RenderableType]:
    yield Text()
    yield Text(table.title, style="bold")
    yield plain_table(table.headings, table.rows, table.label_columns)


def _pivot(section: Section) -> TextTable | None:
    """Every cell's leading figure. The longest axis that fits goes across, and the rest down."""
    fitting = [axis for axis in section.varied if len(section.values(axis)) <= _MAX_PIVOT_COLUMNS]
    across = max(reversed(fitting), key=lambda axis: len(section.values(axis)), default=None)
    down = [axis for axis in section.varied if axis != across]
    keys = section.cells[down].drop_duplicates()
    if across is None or len(keys) > _MAX_PIVOT_ROWS:
        return None
    places = map(tuple, section.cells[[*down, across]].to_numpy())
    figures = formatting.column_plus_minus(section.lead, section.cells)
    texts = dict(zip(places, figures, strict=True))
    headings, labels = _labels(section, keys)
    columns = section.values(across)
    rows = [
        [*label, *(texts.get((*key, column), "") for column in columns)]
        for label, key in zip(labels, keys.to_numpy(), strict=True)
    ]
    title = f"{formatting.title_with_unit(section.lead)}, by {across}"
    return TextTable(title, [*headings, *columns], rows, len(headings))


def _overview(section: Section, panel: Panel) -> TextTable:
    """A panel's figures. To save width, only the first shows its intervals."""
    title, figures = panel.title, section.figures_in(panel)
    frame = section.overview([figure.column for figure in figures])
    if section.lists_cells:
        headings, labels = _labels(section, frame[section.varied])
        cells = section.cell_numbers(frame)
        headings = [str(cells.name), *headings]
        labels = [[cell, *label] for cell, label in zip(cells, labels, strict=True)]
    else:
        title += ", averaged over cells"
        headings, labels = ["axis", "value"], _labels(section, frame[["group", "label"]])[1]
    first, *others = figures
    columns = [formatting.column_plus_minus(first, frame)]
    columns += [formatting.column(figure, frame) for figure in others]
    rows = [[*label, *numbers] for label, *numbers in zip(labels, *columns, strict=True)]
    key = f"{panel.key} {_other_intervals(frame, others)}".strip()
    return TextTable(title, [*headings, *(f.heading for f in figures)], rows, len(headings), key)


def _labels(section: Section, keys: pd.DataFrame) -> tuple[list[str], list[list[str]]]:
    """Headings and row labels, in two columns at most. A first label is not repeated below."""
    headings, rows = list(keys.columns), keys.to_numpy().tolist()
    if len(headings) > _MAX_LABEL_COLUMNS:
        rows = [[row[0], ", ".join(map(section.label, headings[1:], row[1:]))] for row in rows]
        headings = [headings[0], ", ".join(headings[1:])]
    if len(headings) > 1:
        above = [None, *(row[0] for row in rows)]
        rows = [
            ["" if first == previous else first, second]
            for (first, second), previous in zip(rows, above, strict=False)
        ]
    return headings, rows


def _other_intervals(frame: pd.DataFrame, figures: Sequence[Figure]) -> str:
    widest = {formatting.short_title(f): formatting.widest_plus_minus(f, frame) for f in figures}
    parts = [f"{title} {plus_minus}" for title, plus_minus in widest.items() if plus_minus]
    return f"Other intervals are within: {', '.join(parts)}." if parts else ""
