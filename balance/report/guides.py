"""What helps to pick a set-up to play: a row for each featured value, and its guide."""

from dataclasses import dataclass

import pandas as pd

from balance.report.findings import Exhibit
from balance.report.page_tables import figure_table
from balance.report.sections import Section
from balance.study.game import NONE, Guide


@dataclass(frozen=True)
class Guides:
    table: Exhibit
    # The values of the other axes that the rows were played with.
    where: str
    named: list[tuple[str, Guide]]


def guides_of(section: Section) -> Guides | None:
    by_cell = {guide.cell: guide for guide in section.run.record.guides}
    cells = section.cells[section.cells["cell"].isin(by_cell)]
    panel = section.scorecards[0].guide
    if cells.empty or not panel:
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
    shown = [section.figures[column] for column in columns]
    return Guides(
        figure_table(panel.title, labels, cells, shown, panel.key),
        ", ".join(section.phrase(axis, cells[axis].iloc[0]) for axis in shared),
        list(zip(names, guides, strict=True)),
    )
