"""What a reader must know before trusting a run's figures."""

from collections.abc import Iterator, Sequence

import pandas as pd

from balance.core.scorecard import Figure

_NEAR = 0.05
_MOST_CELLS = 0.8
_WIDE_INTERVAL = 0.10


def cautions(
    cells: pd.DataFrame,
    setups: pd.DataFrame,
    leads: Sequence[Figure],
    planned_games: int,
    widest_difference: float,
) -> list[str]:
    """`leads` has the leading figure of each set-up. A run with no differences gives 0."""
    found = (
        _partial(cells, planned_games),
        _unfinished(cells),
        *_at_the_ends(setups, leads),
        _few_games("a difference", widest_difference)
        or _few_games("a leading figure", _widest_lead(setups, leads)),
    )
    return [text for text in found if text]


def _partial(results: pd.DataFrame, planned: int) -> str | None:
    played = int(results["games"].sum())
    if played >= planned:
        return None
    return (
        f"This run is partial: it holds {played:,} of {planned:,} games. Cells that it never "
        "reached are left out, so averages may not compare like with like."
    )


def _unfinished(results: pd.DataFrame) -> str | None:
    games = round((results["unfinished_rate"] * results["games"]).sum())
    if not games:
        return None
    worst = results.iloc[int(results["unfinished_rate"].argmax())]
    where = f"; cell {worst['cell']} has the most, {100 * worst['unfinished_rate']:.3g}%"
    return (
        f"Unfinished games: {games:,} of {results['games'].sum():,} met a cap"
        f"{where if len(results) > 1 else ''}. None counts as a win."
    )


def _at_the_ends(results: pd.DataFrame, leads: Sequence[Figure]) -> Iterator[str]:
    """Of leading rates only: bots that play for a share don't play for the clock."""
    for column, title in {f.column: f.title for f in leads if f.kind == "rate"}.items():
        rates = results.loc[[lead.column == column for lead in leads], column]
        low, high = int((rates < _NEAR).sum()), int((rates > 1 - _NEAR).sum())
        if low + high >= _MOST_CELLS * len(rates):
            ends = [f"under {_NEAR:.0%}"] * bool(low) + [f"over {1 - _NEAR:.0%}"] * bool(high)
            where = f" in {low + high:,} of {len(rates):,} set-ups" if len(rates) > 1 else ""
            has_clock = "round_limit" in results and results["round_limit"].notna().any()
            clock = ", or change the clock with --rounds" if has_clock else ""
            yield (
                f"The {title.lower()} is {' or '.join(ends)}{where}, where differences hardly "
                f"show. Compare the other figures{clock}."
            )


def _widest_lead(results: pd.DataFrame, leads: Sequence[Figure]) -> float:
    widths = [
        (results[f"{column}_high"] - results[f"{column}_low"])[
            [lead.column == column for lead in leads]
        ].max()
        for column in {lead.column for lead in leads if lead.percent}
    ]
    return float(max(widths, default=0))


def _few_games(subject: str, widest: float) -> str | None:
    if widest <= _WIDE_INTERVAL:
        return None
    return (
        f"Few games: {subject}'s interval is up to {100 * widest:.0f} points wide. "
        "Four times the --games halves it."
    )
