"""Sorts a section's plots and tables under their topics."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from balance.report.findings import Exhibit
from balance.report.page_tables import chart_table, panel_tables
from balance.report.plots import Plot
from balance.report.sections import Section
from balance.report.summary import Tile, tiles


@dataclass
class Topic:
    # A row of tiles for each panel, with its title and key.
    tiles: list[tuple[str, list[Tile], str]] = field(default_factory=list)
    plots: list[Plot] = field(default_factory=list)
    tables: list[Exhibit] = field(default_factory=list)
    # Those whose labels are cards' names.
    card_tables: list[Exhibit] = field(default_factory=list)


def topics_of(section: Section, plots: Sequence[Plot]) -> dict[str, Topic]:
    """The leading figures come first, under no title."""
    topics: dict[str, Topic] = defaultdict(Topic, {"": Topic()})
    for plot in plots:
        topics[plot.topic].plots.append(plot)
    for panel in (*section.panels, *section.asides):
        title = panel.title if panel in section.asides else ""
        # The page opens with the first panel's tiles.
        if panel != section.panels[0] and (row := tiles(section, section.shown_in(panel))):
            topics[title].tiles.append(("" if title else panel.title, row, panel.key))
        if len(section.cells) > 1:
            topics[title].tables += panel_tables(section, panel)
    for chart in section.charts:
        if table := chart_table(section, chart):
            topics[chart.topic].card_tables.append(table)
    return topics
