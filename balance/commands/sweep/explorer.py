"""What the page needs for a reader to pick other set-ups, and to move the clock."""

from collections.abc import Callable
from typing import Any

from balance.commands.sweep.ranking import Ranking, rankings_of
from balance.core.scorecard import DEFAULT_MARGIN
from balance.report.findings import DotChart, Explorer, SetUp, View
from balance.report.sections import Section
from balance.stats.intervals import Estimate, rate

# Each adds a kilobyte to the page.
MOST_CELLS = 400
_ROUNDS_PAST_THE_CLOCK = 20


def explorer_of(section: Section, chart_of: Callable[[Ranking], DotChart]) -> Explorer | None:
    if len(section.cells) > MOST_CELLS:
        return None
    columns = [section.lead.column, *({"mean_rounds"} & section.figures.keys())]
    views = [
        View({section.noun(axis): value for axis, value in each.where.items()}, chart_of(each))
        for each in rankings_of(section)
    ]
    wins = _wins_by_clock(section)
    setups = {
        int(row["cell"]): SetUp(
            ", ".join(section.label(axis, row[axis]) for axis in section.varied),
            [Estimate.from_row(row, column) for column in columns],
            section.run.record.cells[row["cell"]].round_limit,
            wins.get(row["cell"], []),
        )
        for row in section.cells.to_dict("records")
    }
    return Explorer(views, [section.figures[c] for c in columns], setups, DEFAULT_MARGIN)


def _wins_by_clock(section: Section) -> dict[Any, list[Estimate]]:
    """For each cell, the win rate that a clock of 0, 1, 2 and so on would give."""
    chart = next((chart for chart in section.charts if chart.kind == "by_round"), None)
    if not chart or section.panels[0].fair or not section.clocks:
        return {}
    if (table := section.table(chart.table)) is None:
        return {}
    (column,), key = chart.series, section.layout(chart.table).key
    for name, values in chart.only.items():
        table = table[table[name].isin(values)]
    clocks, found = range(max(section.clocks) + _ROUNDS_PAST_THE_CLOCK + 1), {}
    for cell, games in zip(section.cells["cell"], section.cells["games"], strict=True):
        won = table[table["cell"] == cell].groupby(key)[column].sum()
        found[cell] = [rate(int(n), int(games)) for n in won.reindex(clocks, fill_value=0).cumsum()]
    return found
