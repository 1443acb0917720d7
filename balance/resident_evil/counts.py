"""The kernel's tally, as labelled integers that add up across batches of games."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from balance.resident_evil.content.schema import Card
from balance.resident_evil.engine.vocabulary import Ending
from balance.resident_evil.kernel import Job
from balance.study.game import Counts


def read_counts(job: Job, cards: Sequence[Card]) -> Counts:
    tally: Any = job.tally
    observed = job.game.observed
    ids = ["", *(card.id for card in cards)]
    seats = [str(seat + 1) for seat in range(len(tally.seat_shares))]
    totals = {name: int(tally[name]) for name in ("turns", "explores", "kills", "capped")}
    for name in ("rounds", "falls", "eliminations"):
        totals |= {name: int(tally[name].total), f"{name}_squared": int(tally[name].squares)}
    counts = {
        "totals": {"games": int(tally.rounds.count), **totals},
        "ending": {},
        "character_games": _labelled(ids, tally.character_shares["count"]),
        "bought": _labelled(ids, observed.bought),
        "felled_by": _labelled(ids, observed.felled_by),
    }
    for ending in list(Ending)[1:]:
        games = tally.lengths[ending].games
        counts["ending"][ending.name.lower()] = int(games.sum())
        counts[f"length/{ending.name.lower()}"] = _labelled(range(len(games)), games)
    for name, labels in (("seat", seats), ("player", seats), ("character", ids)):
        counts[f"{name}_share"] = _labelled(labels, tally[f"{name}_shares"]["total"])
        counts[f"{name}_share_squared"] = _labelled(labels, tally[f"{name}_shares"]["squares"])
    return counts


def _labelled(labels: Sequence[object], values: Iterable[int]) -> dict[str, int]:
    array = np.asarray(values)
    return {str(labels[index]): int(array[index]) for index in np.flatnonzero(array).tolist()}
