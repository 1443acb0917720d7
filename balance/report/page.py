"""report.html: one file that needs nothing else."""

import re
from base64 import b64encode
from collections.abc import Sequence
from typing import Any

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined

from balance.analysis.run import Run
from balance.report import figures
from balance.report.findings import Findings
from balance.report.plots import Plot
from balance.report.sections import Section, readable
from balance.study.game import NONE
from balance.study.scorecard import Figure, Panel

# Beyond this a browser struggles, and results.csv serves better.
_MOST_CELLS = 5_000
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def render_page(
    run: Run,
    drawn: Sequence[tuple[Section, Sequence[Plot]]],
    findings: Findings | None,
    finding_plots: Sequence[Plot],
) -> str:
    environment = Environment(
        loader=PackageLoader("balance.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    page = environment.get_template("report.html").render(
        header=run.record.header,
        folder=run.folder.resolve().name,
        cells=len(run.results),
        games=int(run.results["games"].sum()),
        warnings=run.warnings,
        findings=findings,
        finding_plots=_embedded(finding_plots),
        rules=_settings(run),
        glossary={
            term: meaning
            for section, _ in drawn
            for card in section.scorecards
            for term, meaning in card.glossary.items()
        },
        sections=[_section(section, plots) for section, plots in drawn],
    )
    # The command that the page quotes may hold whatever was typed.
    return _CONTROL.sub(lambda found: repr(found[0])[1:-1], page)


def _settings(run: Run) -> dict[str, str]:
    """The values of the axes that captions may leave out."""
    legend = run.record.header.legend
    values = {
        axis: [readable(legend, axis, v) for v in run.results[axis].unique() if v != NONE]
        for axis in legend.unremarkable
    }
    return {axis: ", ".join(texts) for axis, texts in values.items() if texts}


def _embedded(plots: Sequence[Plot]) -> list[dict[str, str]]:
    return [{"title": plot.title, "png": b64encode(plot.png).decode()} for plot in plots]


def _section(section: Section, plots: Sequence[Plot]) -> dict[str, Any]:
    return {
        "question": section.question,
        "caption": section.caption(),
        "averaged": not section.lists_cells,
        "plots": _embedded(plots),
        "panels": [_panel(section, panel) for panel in section.panels],
    }


def _panel(section: Section, panel: Panel) -> dict[str, Any]:
    shown = section.shown_in(panel)
    columns = [figure.column for figure in shown]
    averages = every_cell = None
    if not section.lists_cells:
        frame = section.overview(columns)
        frame = frame.assign(axis=frame["group"].mask(frame["group"].duplicated(), ""))
        averages = _table(frame.rename(columns={"label": "value"}), ["axis", "value"], shown)
    if len(section.cells) <= _MOST_CELLS:
        every_cell = _table(section.having(columns), ["cell", *section.varied], shown)
    return {"title": panel.title, "key": panel.key, "averages": averages, "every_cell": every_cell}


def _table(frame: pd.DataFrame, labels: list[str], shown: Sequence[Figure]) -> dict[str, Any]:
    numbers = zip(*(_with_margins(figure, frame) for figure in shown), strict=True)
    return {
        "labels": labels,
        "figures": [figures.titled(figure) for figure in shown],
        "rows": list(zip(frame[labels].to_numpy().tolist(), numbers, strict=True)),
    }


def _with_margins(figure: Figure, frame: pd.DataFrame) -> list[tuple[str, str]]:
    margins = (figures.margin(figure, wide) for wide in figures.margins(figure, frame))
    return list(zip(figures.values(figure, frame), margins, strict=True))
