"""When a run with `--precision` has played enough. It depends on the counts alone."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from balance.core.record import BLOCK_GAMES, LEAST_GAMES_FOR_PRECISION, Record
from balance.stats.contrasts import measure
from balance.stats.figures import played_cells

# An early guess at the games needed is rough, so a step stops short of trusting it far.
_LONGEST_STEP = 4
# Once the shuffle is this small a part of an interval, endless games would narrow it by only 6%.
_NEGLIGIBLE = 1 / 3


class _Interval(NamedTuple):
    cells: list[int]
    games: int
    half: float
    shuffle: float


def next_games(games: int, half: ArrayLike, shuffle: ArrayLike, target: float) -> NDArray[np.int64]:
    """The games after which to look again, or `games` itself to stop.

    Searches that agree by chance do not stop it: the shuffle's own part must be tight too.
    """
    half, shuffle = np.asarray(half), np.asarray(shuffle)
    widest = np.maximum(half, shuffle)
    done = (widest <= target) | (shuffle <= _NEGLIGIBLE * half)
    # fmin passes over the NaN of a figure that has had no events yet.
    wanted = games * np.fmin(np.square(widest / target), _LONGEST_STEP)
    return np.where(done, games, BLOCK_GAMES * np.ceil(wanted / BLOCK_GAMES)).astype(np.int64)


def first_look(searches: int) -> int:
    """The games in each cell before any interval is trusted."""
    return BLOCK_GAMES * math.ceil(LEAST_GAMES_FOR_PRECISION / searches / BLOCK_GAMES)


def games_wanted(record: Record) -> list[int]:
    """For each cell, as far as its counts can tell. A finished run has played just these."""
    header = record.header
    if header.precision is None:
        return [header.games] * len(record.cells)
    least = first_look(header.experiment.searches if header.experiment else 1)
    wanted = [max(least, games) for games in record.games_played]
    for cells, games, half, shuffle in _intervals(record):
        more = int(next_games(games, half, shuffle, header.precision))
        for cell in cells:
            wanted[cell] = max(wanted[cell], more)
    return [min(games, header.games) for games in wanted]


def shortfalls(record: Record) -> Iterator[str]:
    """Why any intervals are wider than was asked."""
    if (target := record.header.precision) is None:
        return
    intervals = list(_intervals(record))
    wide = [each for each in intervals if not each.half <= target]
    lucky = [each for each in wide if each.shuffle <= _NEGLIGIBLE * each.half]
    capped = [each for each in wide if each.games >= record.header.games and each not in lucky]
    for missed, why in (
        (lucky, "Search luck is the cause, so more games would not help. Give more --searches."),
        (capped, "They met the cap on games. Raise it with --games."),
    ):
        if missed:
            yield (
                f"--precision {target:g} was not reached in {len(missed):,} of {len(intervals):,} "
                f"intervals; the widest is ±{max(each.half for each in missed):.2g}. {why}"
            )


def _intervals(record: Record) -> Iterator[_Interval]:
    """Of an experiment's differences, or else of each cell's leading figure."""
    if experiment := record.header.experiment:
        for each in measure(record, experiment):
            half, shuffle = float(each.difference.half), float(each.difference.shuffle)
            yield _Interval(experiment.cells_in(each.contrast), each.games, half, shuffle)
        return
    for played in played_cells(record):
        value, low, high = played.columns([played.cell.scorecard.lead]).values()
        half = max(value - low, high - value)
        yield _Interval([played.number], played.games, half, half)
