"""When a run with `--precision` has played enough. It depends on the counts alone."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from balance.core.record import BLOCK_GAMES, LEAST_GAMES_FOR_PRECISION, Record
from balance.stats.differences import measure_contrasts
from balance.stats.figures import played_cells

# An early estimate of the games needed is rough, so one step multiplies the games by at most this.
_MAX_GROWTH = 4
# Once the shuffle is this small a part of an interval, endless games would narrow it by only 6%.
_NEGLIGIBLE = 1 / 3


class _Interval(NamedTuple):
    cells: list[int]
    games: int
    half_width: float
    shuffle_half_width: float


def next_games(
    games: int, half_width: ArrayLike, shuffle_half_width: ArrayLike, target: float
) -> NDArray[np.int64]:
    """The number of games at which to look again, or `games` itself to stop.

    Searches can agree by chance, so the shuffle's own half-width must meet the target too.
    """
    whole, shuffle = np.asarray(half_width), np.asarray(shuffle_half_width)
    widest = np.maximum(whole, shuffle)
    done = (widest <= target) | (shuffle <= _NEGLIGIBLE * whole)
    # fmin ignores the NaN of a figure that has had no events yet.
    wanted = games * np.fmin(np.square(widest / target), _MAX_GROWTH)
    return np.where(done, games, BLOCK_GAMES * np.ceil(wanted / BLOCK_GAMES)).astype(np.int64)


def first_look(searches: int) -> int:
    """The games that each cell plays before any interval is trusted."""
    return BLOCK_GAMES * math.ceil(LEAST_GAMES_FOR_PRECISION / searches / BLOCK_GAMES)


def games_wanted(record: Record) -> list[int]:
    """For each cell, judging by its counts so far. A finished run has played exactly these."""
    header = record.header
    if header.precision is None:
        return [header.games] * len(record.cells)
    least = first_look(header.experiment.searches if header.experiment else 1)
    wanted = [max(least, games) for games in record.games_played]
    for cells, games, half_width, shuffle_half_width in _intervals(record):
        needed = int(next_games(games, half_width, shuffle_half_width, header.precision))
        for cell in cells:
            wanted[cell] = max(wanted[cell], needed)
    return [min(games, header.games) for games in wanted]


def precision_warnings(record: Record) -> Iterator[str]:
    """Why any intervals are wider than was asked for."""
    if (target := record.header.precision) is None:
        return
    intervals = list(_intervals(record))
    # This counts a half-width of NaN as too wide.
    wide = [each for each in intervals if not each.half_width <= target]
    varying = [each for each in wide if each.shuffle_half_width <= _NEGLIGIBLE * each.half_width]
    capped = [each for each in wide if each.games >= record.header.games and each not in varying]
    for missed, why in (
        (varying, "The cause is variation between searches. Give more --searches, not more games."),
        (capped, "They reached the limit on games. Raise it with --games."),
    ):
        if missed:
            widest = max(each.half_width for each in missed)
            yield (
                f"--precision {target:g} was not reached in {len(missed):,} of {len(intervals):,} "
                f"intervals; the widest is ±{widest:.2g}. {why}"
            )


def _intervals(record: Record) -> Iterator[_Interval]:
    """Those of an experiment's differences, or else of each cell's leading figure."""
    if experiment := record.header.experiment:
        for each in measure_contrasts(record, experiment):
            yield _Interval(
                experiment.cells_in(each.contrast),
                each.games,
                float(each.difference.half_width),
                float(each.difference.shuffle_half_width),
            )
        return
    for played in played_cells(record):
        value, low, high = played.columns([played.cell.scorecard.lead]).values()
        half_width = max(value - low, high - value)
        yield _Interval([played.number], played.games, half_width, half_width)
