"""report.html: one file that needs nothing else."""

import re
from base64 import b64encode
from collections.abc import Sequence
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from balance.report import method, summary
from balance.report.card_links import CardLinks
from balance.report.evidence import topics_of
from balance.report.findings import Findings
from balance.report.guides import guides_of
from balance.report.plots import Plot
from balance.report.sections import Section
from balance.report.sentences import capital
from balance.runs.run import Run

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_FLAG = re.compile(r"(?<!\S)--[a-z][a-z-]*")


def render_page(
    run: Run,
    drawn: Sequence[tuple[Section, Sequence[Plot]]],
    findings: Findings | None,
    finding_plots: Sequence[Plot],
) -> str:
    cards = CardLinks(run.record)
    questions = [section.question for section, _ in drawn]
    title = questions[0] if len(questions) == 1 else f"{len(questions)} ways to play"
    template = _environment(cards).get_template("report.html")
    page = template.render(
        title=findings.title if findings else title,
        header=run.record.header,
        cells=len(run.by_setup.results),
        games=int(run.results["games"].sum()),
        searches=run.by_setup.cells_in_a_row,
        warnings=run.warnings,
        doubts=summary.doubts(run),
        findings=findings,
        points=summary.by_size(findings.points) if findings else [],
        finding_plots=finding_plots,
        sections=[_section(section, plots, not findings) for section, plots in drawn],
        glossary={
            term: meaning
            for section, _ in drawn
            for card in section.scorecards
            for term, meaning in card.glossary.items()
        },
        settings=method.settings(run),
        downloads=method.downloads(run),
        cards=cards,
    )
    # The command that the page quotes may hold whatever was typed.
    return _CONTROL.sub(lambda found: repr(found[0])[1:-1], page)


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
    environment.filters["mark_flags"] = _mark_flags
    return environment


def _mark_flags(text: str) -> Markup:
    """Or a line could break between a flag's two hyphens."""
    return Markup(_FLAG.sub(r'<span class="flag">\g<0></span>', str(escape(text))))


def _section(section: Section, plots: Sequence[Plot], is_sweep: bool) -> dict[str, Any]:
    """An experiment's own findings are paired, and so better than a sweep's would be."""
    lead = section.panels[0]
    return {
        "question": section.question,
        "caption": section.caption(),
        "cells": len(section.cells),
        "overall": summary.overall(section) if is_sweep else "",
        "points": summary.sweep_points(section) if is_sweep else [],
        "tiles": []
        if section.fair_share_varies
        else summary.tiles(section, section.shown_in(lead)),
        "key": lead.key,
        "topics": topics_of(section, plots),
        "guides": guides_of(section),
    }
