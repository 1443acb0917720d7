"""The kernel's tally, as labelled integers that add up across batches of games."""

from collections.abc import Sequence

import numpy as np

from balance.compiled.sums import totals_of
from balance.core.cells import Counts
from balance.games.resident_evil.speed.kernel import Tally
from balance.games.resident_evil.speed.vocabulary import Ending


def read_counts(tally: Tally) -> Counts:
    games, unfinished = int(sum(tally.endings)), int(tally.endings[Ending.UNFINISHED])
    counts = {
        "totals": {"games": games, "capped": unfinished, **_totals(tally)},
        "ending": {"decided": games - unfinished, "unfinished": unfinished},
        "length/decided": _histogram(tally.decided),
        "length/unfinished": _histogram(tally.unfinished),
    }
    for name, sums in (
        ("seat_share", tally.seat_shares),
        ("player_share", tally.player_shares),
        ("player_score", tally.player_scores),
    ):
        counts[name] = {str(n): int(each.total) for n, each in enumerate(sums, 1)}
        counts[f"{name}_squared"] = {str(n): int(each.squares) for n, each in enumerate(sums, 1)}
    return counts


def _totals(tally: Tally) -> dict[str, int]:
    totals = {"turns": tally.turns, "kills": tally.kills, "mulligans": tally.mulligans}
    # The game has no rounds, so seconds stand in for them as its length.
    for name, sums in (
        ("rounds", tally.seconds),
        ("winning_score", tally.winning_score),
        ("reloads", tally.reloads),
    ):
        totals |= totals_of(name, sums)
    return {name: int(total) for name, total in totals.items()}


def _histogram(games: Sequence[int]) -> dict[str, int]:
    return {str(seconds): int(games[seconds]) for seconds in np.flatnonzero(games).tolist()}
