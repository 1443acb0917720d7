"""What a reader must know before trusting a run's figures."""

from collections import Counter
from collections.abc import Iterator, Sequence

import pandas as pd

from balance.core.record import Record
from balance.core.scorecard import Figure
from balance.stats.figures import played_cells
from balance.stats.precision import games_wanted, precision_warnings

# A rate this near to 0 or 1 is extreme. It gets a warning if this fraction of the set-ups have one.
_EXTREME_RATE, _EXTREME_SETUPS = 0.05, 0.8
_WIDE_INTERVAL = 0.10
# For each game.
_NEAR_NONE = 0.01


def run_warnings(
    record: Record, cells: pd.DataFrame, setups: pd.DataFrame, differences: pd.DataFrame | None
) -> list[str]:
    """`cells` are the results, and `setups` the same with each set-up's searches added up."""
    leads = [record.cells[number].scorecard.lead for number in setups["cell"]]
    return [
        *_partial_run(record, cells),
        *_unfinished_games(cells),
        *_absent_events(record),
        *_extreme_rates(setups, leads),
        *_few_games(record, _widest_difference(record, differences), _widest_lead(setups, leads)),
        *precision_warnings(record),
    ]


def _partial_run(record: Record, cells: pd.DataFrame) -> Iterator[str]:
    played, planned = int(cells["games"].sum()), sum(games_wanted(record))
    if played < planned:
        yield (
            f"This run is partial: it holds {played:,} of {planned:,} games. Cells that it never "
            "reached are left out, so averages may not compare like with like."
        )


def _unfinished_games(cells: pd.DataFrame) -> Iterator[str]:
    if games := round((cells["unfinished_rate"] * cells["games"]).sum()):
        worst = cells.iloc[int(cells["unfinished_rate"].argmax())]
        where = f"; cell {worst['cell']} has the most, {100 * worst['unfinished_rate']:.3g}%"
        yield (
            f"Unfinished games: {games:,} of {cells['games'].sum():,} were cut off at a limit"
            f"{where if len(cells) > 1 else ''}. None counts as a win."
        )


def _absent_events(record: Record) -> Iterator[str]:
    events, games = Counter[str](), Counter[str]()
    for played in played_cells(record):
        for count, warning in played.cell.scorecard.if_absent.items():
            events[warning] += played.count(count)
            games[warning] += played.games
    return (warning for warning in games if events[warning] < _NEAR_NONE * games[warning])


def _extreme_rates(setups: pd.DataFrame, leads: Sequence[Figure]) -> Iterator[str]:
    """Only leading rates count, since bots that play for a share ignore the clock."""
    for column, title in {f.column: f.title for f in leads if f.kind == "rate"}.items():
        rates = _led_by(column, setups, leads)[column]
        counts = {
            f"under {_EXTREME_RATE:.0%}": int((rates < _EXTREME_RATE).sum()),
            f"over {1 - _EXTREME_RATE:.0%}": int((rates > 1 - _EXTREME_RATE).sum()),
        }
        if (extreme := sum(counts.values())) >= _EXTREME_SETUPS * len(rates):
            ends = " or ".join(end for end, count in counts.items() if count)
            where = f" in {extreme:,} of {len(rates):,} set-ups" if len(rates) > 1 else ""
            has_clock = "round_limit" in setups and setups["round_limit"].notna().any()
            clock = ", or change the clock with --rounds" if has_clock else ""
            yield (
                f"The {title.lower()} is {ends}{where}, where differences hardly "
                f"show. Compare the other figures{clock}."
            )


def _few_games(record: Record, widest_difference: float, widest_lead: float) -> Iterator[str]:
    # More games do nothing for the variation between searches.
    searched = record.header.experiment and record.header.experiment.searches > 1
    options = "--games and --searches" if searched else "--games"
    for subject, width in (("a difference", widest_difference), ("a leading figure", widest_lead)):
        if width > _WIDE_INTERVAL:
            yield (
                f"Few games: {subject}'s interval is up to {100 * width:.0f} points wide. "
                f"To halve that, give four times the {options}."
            )
            return


def _widest_difference(record: Record, differences: pd.DataFrame | None) -> float:
    """The width of the widest interval of a difference in a rate or share."""
    if differences is None or differences.empty:
        return 0
    rates = {f.column for cell in record.cells for f in cell.scorecard.figures if f.percent}
    return _widest(differences[differences["figure"].isin(rates)], "difference")


def _widest_lead(setups: pd.DataFrame, leads: Sequence[Figure]) -> float:
    """The width of the widest interval of a leading rate or share."""
    columns = {lead.column for lead in leads if lead.percent}
    return max((_widest(_led_by(column, setups, leads), column) for column in columns), default=0)


def _widest(rows: pd.DataFrame, column: str) -> float:
    return float(max((rows[f"{column}_high"] - rows[f"{column}_low"]).dropna(), default=0))


def _led_by(column: str, setups: pd.DataFrame, leads: Sequence[Figure]) -> pd.DataFrame:
    return setups[[lead.column == column for lead in leads]]
