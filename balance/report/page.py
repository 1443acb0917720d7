"""report.html: one file that needs nothing else."""

from base64 import b64encode
from collections.abc import Sequence
from typing import Any

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined

from balance.analysis.run import Run
from balance.report.figures import Figure
from balance.report.plots import Plot
from balance.report.sections import Section

# Beyond this a browser struggles, and results.csv serves better.
_MOST_CELLS = 5_000


def render_page(run: Run, drawn: Sequence[tuple[Section, Sequence[Plot]]]) -> str:
    environment = Environment(
        loader=PackageLoader("balance.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("report.html").render(
        header=run.record.header,
        folder=run.folder.resolve().name,
        cells=len(run.results),
        games=int(run.results["games"].sum()),
        warnings=run.warnings,
        rules={axis: _values(run, axis) for axis in run.record.header.legend.unremarkable},
        sections=[_section(section, plots) for section, plots in drawn],
    )


def _values(run: Run, axis: str) -> str:
    labels = run.record.header.legend.labels
    return ", ".join(labels.get(str(value), str(value)) for value in run.results[axis].unique())


def _section(section: Section, plots: Sequence[Plot]) -> dict[str, Any]:
    figures = section.figures
    averages = every_cell = None
    if not section.lists_cells:
        frame = section.overview([figure.column for figure in figures])
        frame = frame.assign(axis=frame["group"].mask(frame["group"].duplicated(), ""))
        averages = _table(frame.rename(columns={"label": "value"}), ["axis", "value"], figures)
    if len(section.cells) <= _MOST_CELLS:
        every_cell = _table(section.cells, ["cell", *section.varied], figures)
    return {
        "question": section.question,
        "caption": section.caption(),
        "plots": [{"title": plot.title, "png": b64encode(plot.png).decode()} for plot in plots],
        "averages": averages,
        "every_cell": every_cell,
    }


def _table(frame: pd.DataFrame, labels: list[str], figures: Sequence[Figure]) -> dict[str, Any]:
    numbers = zip(*(_with_margins(figure, frame) for figure in figures), strict=True)
    return {
        "labels": labels,
        "figures": [figure.title + " (%)" * (figure.scale == 100) for figure in figures],
        "rows": list(zip(frame[labels].to_numpy().tolist(), numbers, strict=True)),
    }


def _with_margins(figure: Figure, frame: pd.DataFrame) -> list[tuple[str, str]]:
    margins = map(figure.margin, figure.margins(frame))
    return list(zip(figure.values(frame), margins, strict=True))
