"""Fills in templates/report.html, a page that needs no other file."""

import re
from base64 import b64encode
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from balance.core.cells import NONE
from balance.core.record import Download, Guide, Record
from balance.report.charts import Image
from balance.report.findings import Findings, TextTable, Tiles
from balance.report.formatting import capital, count_range, short_list
from balance.report.sections import Section, readable
from balance.report.tables import as_csv, chart_table, figure_table, panel_tables, panel_tiles
from balance.runs.run import Run

_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_FLAG = re.compile(r"(?<!\S)--[a-z][a-z-]*")

# House rules may sweep a card through any number of versions.
_MAX_CARD_VERSIONS = 4
_MAX_FILES_OF_A_KIND = 60
_MAX_RESULTS_LENGTH = 300_000
_MIN_CASES_IN_A_GUIDE = 10


def render_page(
    run: Run,
    findings: Findings,
    finding_images: Sequence[Image],
    sections: Sequence[tuple[Section, Sequence[Image]]],
) -> str:
    cards = _CardLinks(run.record)
    question = sections[0][0].question if len(sections) == 1 else f"{len(sections)} ways to play"
    template = _environment(cards).get_template("report.html")
    page = template.render(
        title=findings.title or question,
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


def _environment(cards: "_CardLinks") -> Environment:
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
    environment.filters["mark_flags"] = _mark_flags
    return environment


def _mark_flags(text: str) -> Markup:
    """This stops a line from breaking between a flag's two hyphens."""
    return Markup(_FLAG.sub(r'<span class="flag">\g<0></span>', str(escape(text))))


def _section_parts(section: Section, images: Sequence[Image]) -> dict[str, Any]:
    return {
        "question": section.question,
        "caption": section.caption(),
        "tiles": panel_tiles(section, section.panels[0]),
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
        # The first panel's tiles are shown higher up.
        if panel != section.panels[0] and (tiles := panel_tiles(section, panel)):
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


class _CardLinks:
    """Links the names of cards to their numbers and effects, which the page lists at its end."""

    def __init__(self, record: Record) -> None:
        # For each name, the (id, text) of every card and version, as an ordered set.
        self._versions: dict[str, dict[tuple[str, str], None]] = {}
        for _, part in record.annotations:
            for card, text in part.texts.items():
                self._versions.setdefault(record.names.get(card, card), {})[card, text] = None
        longest_first = sorted(filter(None, self._versions), key=len, reverse=True)
        # With no names, (?!) matches nothing.
        names = "|".join(map(re.escape, longest_first)) or "(?!)"
        self._pattern = re.compile(rf"(?<!\w)({names})(?!\w)")
        self._anchors: dict[str, str] = {}

    def link(self, text: str) -> Markup:
        # Every second piece is a name.
        pieces = self._pattern.split(text)
        return Markup("").join(self._link_to(p) if n % 2 else p for n, p in enumerate(pieces))

    def _link_to(self, name: str) -> Markup:
        anchor = self._anchors.setdefault(name, f"c{len(self._anchors)}")
        return Markup(f'<a href="#{anchor}">{escape(name)}</a>')

    def linked(self) -> list[tuple[str, str, str]]:
        """The name, anchor and text of every card that has been linked so far."""
        return [(name, anchor, self._text(name)) for name, anchor in sorted(self._anchors.items())]

    def _text(self, name: str) -> str:
        versions = list(self._versions[name])
        if len(versions) == 1:
            return versions[0][1]
        texts = [f"{card}: {text}" for card, text in versions[:_MAX_CARD_VERSIONS]]
        if more := len(versions) - len(texts):
            texts.append(f"This run played {more:,} more versions.")
        return "\n\n".join(texts)
