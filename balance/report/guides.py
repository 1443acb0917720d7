"""What helps to pick a set-up to play: a row for each featured value, and its guide."""

from dataclasses import dataclass

import pandas as pd

from balance.core.cells import NONE
from balance.core.record import Guide
from balance.report.findings import Exhibit
from balance.report.page_tables import figure_table
from balance.report.sections import Section

_FEWEST_CASES = 10


@dataclass(frozen=True)
class Guides:
    table: Exhibit
    # The values of the other axes that the rows were played with.
    where: str
    named: list[tuple[str, Guide]]


def guides_of(section: Section) -> Guides | None:
    by_cell = {guide.cell: guide for guide in section.run.record.guides}
    cells = section.cells[section.cells["cell"].isin(by_cell)]
    if cells.empty or not (panel := section.guide):
        return None
    guides = [by_cell[number] for number in cells["cell"]]
    featured = section.legend.featured
    others = [axis for axis in section.varied if axis != featured]
    shared = [axis for axis in others if cells[axis].nunique() == 1]
    names = cells[featured] if featured else pd.Series(NONE, cells.index)
    names = names.replace(NONE, "This set-up").rename(featured or "set-up")
    facts = pd.DataFrame([guide.brief.facts for guide in guides], cells.index).fillna("")
    labels = pd.concat([names, cells[[a for a in others if a not in shared]], facts], axis=1)
    columns = dict.fromkeys((section.headline.column, *panel.columns))
    cells = cells.assign(**{column: _if_common_enough(cells, column) for column in columns})
    shown = [section.figures[column] for column in columns if cells[column].notna().any()]
    where = {axis: cells[axis].iloc[0] for axis in shared}
    return Guides(
        figure_table(panel.title, labels, cells, shown, panel.key),
        ", ".join(section.phrase(*pair) for pair in where.items() if section.is_remarkable(*pair)),
        list(zip(names, guides, strict=True)),
    )


def _if_common_enough(cells: pd.DataFrame, column: str) -> "pd.Series[float]":
    """A mean over a handful of rare games would mislead more than it tells."""
    cases = cells.get(f"{column}_weight", cells["games"])
    return cells[column].where(cases >= cells["games"].clip(upper=_FEWEST_CASES))
