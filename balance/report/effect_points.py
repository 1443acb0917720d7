"""Says what each value of an axis changes from its baseline, in every leading figure."""

from collections.abc import Iterator

import pandas as pd

from balance.core.scorecard import DEFAULT_MARGIN, Figure
from balance.inputs.names import listed
from balance.report import sentences
from balance.report.findings import Point
from balance.report.sections import Section
from balance.stats.intervals import Estimate
from balance.stats.levels import gap, levels
from balance.stats.verdicts import DIFFERENT, EQUIVALENT, verdicts


def has_baseline(section: Section, axis: str) -> bool:
    return _baseline(section, axis) in section.values(axis)


def _baseline(section: Section, axis: str) -> str | None:
    return section.as_shown(axis).get(section.legend.axis(axis).baseline)


def effect_points(section: Section, axis: str) -> Iterator[Point]:
    """One for each combination of the axes that the effects are told `within`."""
    within = [other for other in section.legend.axis(axis).within if other in section.varied]
    groups = section.cells.groupby(within, sort=False) if within else [((), section.cells)]
    for values, cells in groups:
        where = [section.phrase(a, str(value)) for a, value in zip(within, values, strict=True)]
        topic = ", ".join([sentences.capital(section.noun(axis)), *where])
        if point := _point(section, axis, cells, topic):
            yield point


def _point(section: Section, axis: str, cells: pd.DataFrame, topic: str) -> Point | None:
    baseline, lead = str(_baseline(section, axis)), section.headline
    shown = section.shown_in(section.panels[0])
    changes = {figure: _changes(section, axis, cells, figure) for figure in shown}
    if not changes[lead]:
        return None
    margin = DEFAULT_MARGIN if lead.percent else 0.0
    judged = dict(zip(changes[lead], verdicts(list(changes[lead].values()), margin), strict=True))
    texts = []
    for value, verdict in judged.items():
        amounts = [
            f"{sentences.subject(figure)} by {sentences.change(figure, changes[figure][value])}"
            for figure in shown
        ]
        how = "much the same" if verdict == EQUIVALENT else "not shown to differ"
        doubt = f" {sentences.capital(sentences.subject(lead))} is {how}."
        texts.append(
            f"Going from {section.phrase(axis, baseline)} to {section.phrase(axis, value)} "
            f"changes {listed(amounts, 'and')}.{doubt * (verdict != DIFFERENT)}"
        )
    sizes = [abs(changes[lead][value].value) for value in judged if judged[value] == DIFFERENT]
    return Point(topic, texts, max(sizes, default=0.0))


def _changes(
    section: Section, axis: str, cells: pd.DataFrame, figure: Figure
) -> dict[str, Estimate]:
    baseline, changes = str(_baseline(section, axis)), {}
    others = [other for other in section.varied if other != axis]
    for value in section.values(axis):
        found = levels(cells[cells[axis].isin([baseline, value])], axis, others, figure.column, "")
        if len(found) == 2:
            changes[value] = gap(found[value], found[baseline])
    return changes
