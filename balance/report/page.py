"""Fills in templates/report.html, a page that needs no other file."""

import math
import re
from base64 import b64encode
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib import resources
from pathlib import PurePath
from typing import Any

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from balance.core.cells import NONE
from balance.core.record import Download, Guide
from balance.core.scorecard import Figure
from balance.report import formatting
from balance.report.card_links import CardLinks
from balance.report.charts import Image
from balance.report.findings import Dot, DotChart, Findings, TextTable, Tiles
from balance.report.formatting import capital, count_range, short_list
from balance.report.sections import Section, readable
from balance.report.tables import as_csv, chart_table, figure_table, panel_tables, panel_tiles
from balance.runs.run import Run
from balance.stats.intervals import Estimate

_VENDOR = resources.files("balance.report") / "templates" / "vendor"
_LIBRARIES = ("d3.min.js", "plot.umd.min.js")
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_FLAG = re.compile(r"(?<!\S)--[a-z][a-z-]*")

_MAX_FILES_OF_A_KIND = 60
_MAX_RESULTS_LENGTH = 300_000
_MIN_CASES_IN_A_GUIDE = 10


def render_page(
    run: Run,
    findings: Findings,
    finding_images: Sequence[Image],
    sections: Sequence[tuple[Section, Sequence[Image]]],
) -> str:
    cards = CardLinks(run.record)
    template = _environment(cards).get_template("report.html")
    page = template.render(
        charts=[(chart, _chart_data(chart)) for chart in findings.charts if chart.dots],
        orders=_orders([section for section, _ in sections]),
        licences=(_VENDOR / "LICENSES.txt").read_text("utf-8"),
        libraries=Markup("\n".join((_VENDOR / name).read_text("utf-8") for name in _LIBRARIES)),
        header=run.record.header,
        setups=len(run.by_setup.results),
        games=int(run.results["games"].sum()),
        searches=run.by_setup.cells_per_row,
        findings=findings,
        finding_images=finding_images,
        warnings=run.warnings,
        disputed_rules=disputed_rules(run),
        sections=[_section_parts(section, images) for section, images in sections],
        glossary={
            term: meaning
            for section, _ in sections
            for scorecard in section.scorecards
            for term, meaning in scorecard.glossary.items()
        },
        settings=_settings(run),
        downloads=downloads(run),
        cards=cards,
    )
    # The command that the page quotes may hold whatever was typed.
    return _CONTROL_CHARACTER.sub(lambda found: repr(found[0])[1:-1], page)


def _chart_data(chart: DotChart) -> dict[str, Any]:
    """For charts.js."""
    explorer = chart.explorer()
    return {"chart": _plain(chart), "explorer": explorer and _plain(explorer)}


def _plain(value: Any) -> Any:
    """As JSON data, with fewer digits. What is missing is null."""
    match value:
        case Figure():
            scale = {"percent": value.percent, "scale": 100 if value.percent else 1}
            return {"title": formatting.title(value), "decimals": value.decimals, **scale}
        case DotChart():
            fields = {name: part for name, part in vars(value).items() if not callable(part)}
            return _plain(fields | {"key": f"{value.note} Bars are 95% intervals.".strip()})
        case Estimate() | list():
            return list(map(_plain, value))
        case tuple():
            return _plain(value._asdict() if hasattr(value, "_asdict") else list(value))
        case dict():
            return {str(key): _plain(part) for key, part in value.items()}
        case float():
            return round(value, 6) if math.isfinite(value) else None
    return value


def _orders(sections: Sequence[Section]) -> dict[str, list[str]]:
    """By an axis's name or noun: its values, if they have an order that is not the alphabet's."""
    return {
        name.lower(): order
        for section in sections
        for axis in section.varied
        if section.legend.axis(axis).steps and (order := section.in_order(axis))
        for name in (axis, section.noun(axis))
    }


def _environment(cards: CardLinks) -> Environment:
    environment = Environment(
        loader=PackageLoader("balance.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["base64"] = lambda data: b64encode(data).decode()
    environment.filters["capital"] = capital
    environment.filters["link_cards"] = cards.link
    environment.filters["dot_text"] = _dot_text
    environment.filters["mark_flags"] = _mark_flags
    return environment


def _dot_text(dot: Dot, chart: DotChart) -> str:
    """For a reader without JavaScript."""
    write = formatting.change if chart.signed else formatting.with_interval
    return write(chart.figure, Estimate(dot.value, dot.low, dot.high))


def _mark_flags(text: str) -> Markup:
    """This stops a line from breaking between a flag's two hyphens."""
    return Markup(_FLAG.sub(r'<span class="flag">\g<0></span>', str(escape(text))))


def _section_parts(section: Section, images: Sequence[Image]) -> dict[str, Any]:
    return {
        "question": section.question,
        "caption": section.caption(),
        "topics": _topics(section, images),
        "guides": _guides(section),
    }


def disputed_rules(run: Run) -> dict[str, str]:
    """The rulings that bear on the run and that it played one way only: "axis=value" -> why."""
    doubts = {axis: why for _, part in run.record.annotations for axis, why in part.doubts.items()}
    played = {axis: set(run.results[axis]) - {NONE} for axis in doubts}
    return {f"{a}={played[a].pop()}": why for a, why in doubts.items() if len(played[a]) == 1}


@dataclass
class _Topic:
    """What goes under one heading of the page's "Evidence"."""

    # Each row has a heading, which may be empty.
    tile_rows: list[tuple[str, Tiles]] = field(default_factory=list)
    images: list[Image] = field(default_factory=list)
    tables: list[TextTable] = field(default_factory=list)
    # Tables whose labels are cards' names.
    card_tables: list[TextTable] = field(default_factory=list)


def _topics(section: Section, images: Sequence[Image]) -> dict[str, _Topic]:
    """By heading. The leading figures come first, under none."""
    topics: dict[str, _Topic] = defaultdict(_Topic, {"": _Topic()})
    for image in images:
        topics[image.topic].images.append(image)
    for panel in (*section.panels, *section.asides):
        topic, heading = (panel.title, "") if panel in section.asides else ("", panel.title)
        if tiles := panel_tiles(section, panel):
            topics[topic].tile_rows.append((heading, tiles))
        if len(section.cells) > 1:
            topics[topic].tables += panel_tables(section, panel)
    for chart in section.charts:
        if table := chart_table(section, chart):
            topics[chart.topic].card_tables.append(table)
    return topics


@dataclass(frozen=True)
class _Guides:
    """The page's "At the table": a row and a guide for each value of the featured axis."""

    table: TextTable
    # The values of the other axes that the rows were played with.
    where: str
    named: list[tuple[str, Guide]]


def _guides(section: Section) -> _Guides | None:
    by_cell = {guide.cell: guide for guide in section.run.record.guides}
    cells = section.cells[section.cells["cell"].isin(by_cell)]
    if cells.empty or not (panel := section.guide):
        return None
    guides = [by_cell[number] for number in cells["cell"]]
    featured = section.legend.featured
    others = [axis for axis in section.varied if axis != featured]
    shared = {axis: cells[axis].iloc[0] for axis in others if cells[axis].nunique() == 1}
    names = cells[featured] if featured else pd.Series(NONE, cells.index)
    names = names.replace(NONE, "This set-up").rename(featured or "set-up")
    facts = pd.DataFrame([guide.brief.facts for guide in guides], cells.index).fillna("")
    labels = pd.concat([names, cells[[a for a in others if a not in shared]], facts], axis=1)
    columns = dict.fromkeys((section.lead.column, *panel.columns))
    cells = cells.assign(**{column: _if_common_enough(cells, column) for column in columns})
    figures = [section.figures[column] for column in columns if cells[column].notna().any()]
    where = [section.phrase(*pair) for pair in shared.items() if section.is_worth_naming(*pair)]
    return _Guides(
        figure_table(panel.title, labels, cells, figures, panel.key),
        ", ".join(where),
        list(zip(names, guides, strict=True)),
    )


def _if_common_enough(cells: pd.DataFrame, column: str) -> "pd.Series[float]":
    """A mean over a handful of rare games would mislead."""
    cases = cells.get(f"{column}_weight", cells["games"])
    return cells[column].where(cases >= cells["games"].clip(upper=_MIN_CASES_IN_A_GUIDE))


def _settings(run: Run) -> dict[str, str]:
    """For the page's "Method": every axis's values, and what else the figures depend on."""
    header, results = run.record.header, run.results
    settings = {"seed": str(header.seed), "games a cell": count_range(results["games"], "game")}
    if clocks := [cell.round_limit for cell in run.record.cells if cell.round_limit]:
        settings["clock"] = count_range(clocks, "round")
    for axis in run.axes:
        if values := [value for value in results[axis].unique() if value != NONE]:
            settings[axis] = short_list([readable(header.legend, axis, value) for value in values])
    return settings


@dataclass(frozen=True)
class Link:
    """A file that the page carries within itself."""

    filename: str
    uri: str


def downloads(run: Run) -> dict[str, list[Link]]:
    """By heading."""
    kinds: dict[str, dict[Download, int]] = {}
    parts = [(cell, part.downloads) for cell, part in run.record.annotations]
    for cell, files in parts + [(guide.cell, guide.brief.downloads) for guide in run.record.guides]:
        for file in files:
            kinds.setdefault(file.kind, {}).setdefault(file, cell)
    links = {}
    for kind, first_cells in kinds.items():
        heading = capital(kind)
        if len(first_cells) > _MAX_FILES_OF_A_KIND:
            heading += f" (the first {_MAX_FILES_OF_A_KIND} of {len(first_cells):,})"
        links[heading] = _links(first_cells)
    if len(results := as_csv(run.results)) <= _MAX_RESULTS_LENGTH:
        links["Every figure of every cell"] = [_link("results.csv", results)]
    return links


def _links(first_cells: dict[Download, int]) -> list[Link]:
    """Files of one name are told apart by the first cell that played each."""
    uses = Counter(file.filename for file in first_cells)
    links = []
    for file, cell in list(first_cells.items())[:_MAX_FILES_OF_A_KIND]:
        path = PurePath(file.filename)
        name = f"{path.stem}-cell-{cell}{path.suffix}" if uses[file.filename] > 1 else file.filename
        links.append(_link(name, file.text))
    return links


def _link(filename: str, text: str) -> Link:
    data = b64encode(text.encode("utf-8", "replace")).decode()
    return Link(filename, f"data:application/octet-stream;base64,{data}")
