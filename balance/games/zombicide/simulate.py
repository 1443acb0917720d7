"""Plays a set-up on the compiled kernel."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from balance.compiled.jobs import run_games
from balance.compiled.records import new_record
from balance.compiled.sums import totals_of
from balance.core.cells import Counts
from balance.games.zombicide.content.catalog import Setup
from balance.games.zombicide.content.tables import write_tables
from balance.games.zombicide.engine.vocabulary import Ending
from balance.games.zombicide.kernel import Job, Tally, kernel
from balance.games.zombicide.narration import narrate
from balance.games.zombicide.scorecard import MEANS


@dataclass(frozen=True)
class Prepared:
    setup: Setup
    # Never run itself: each batch of games works on a copy.
    job: Job


def prepare(setup: Setup) -> Prepared:
    job = new_record(Job)
    write_tables(job.game, setup)
    return Prepared(setup, job)


def play(prepared: Prepared, seed: int, first: int, count: int) -> Counts:
    """Play games `first` to `first + count - 1`. Safe to call from many threads."""
    return _read_counts(run_games(kernel(), prepared.job, seed, first, count).tally)


def replay(prepared: Prepared, seed: int, number: int) -> list[str]:
    return narrate(
        run_games(kernel(), prepared.job, seed, number, 1, logged=True).game, prepared.setup
    )


def _read_counts(tally: Tally) -> Counts:
    counts: Counts = {"ending": {}}
    for ending in list(Ending)[1:]:
        name, games = ending.name.lower(), tally.lengths[ending].games
        counts[f"length/{name}"] = {str(n): int(games[n]) for n in np.flatnonzero(games).tolist()}
        counts["ending"][name] = sum(counts[f"length/{name}"].values())
    counts["totals"] = {
        "games": int(tally.rounds.count),
        "turns": int(tally.turns),
        "capped": counts["ending"]["unfinished"],
    }
    for name in MEANS:
        counts["totals"] |= totals_of(name, getattr(tally, name))
    return counts


def describe(prepared: Prepared) -> dict[str, Any]:
    """All the content that the games depend on, fit for JSON."""
    setup = prepared.setup
    return {
        "components": [setup.components.model_dump(mode="json")],
        "quest": [setup.quest.model_dump(mode="json")],
        "bots": [setup.traits],
        "names": {key: card.name for key, card in setup.components.equipment.items()},
    }
