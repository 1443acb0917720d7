"""Plays a set-up on the compiled kernel."""

from collections.abc import Callable
from typing import Any, get_type_hints

import numpy as np

from balance.compiled.jobs import run_games
from balance.compiled.records import new_record
from balance.compiled.sums import Sums, totals_of
from balance.core.cells import Counts
from balance.core.game import Simulator
from balance.core.record import Annotations, Brief
from balance.zombicide.compiler import write_tables
from balance.zombicide.content.catalog import BOT_SUMMARIES, Setup, policies
from balance.zombicide.engine.vocabulary import Ending
from balance.zombicide.simulator.kernel import Job, Tally, kernel
from balance.zombicide.simulator.narration import narrate

# The fields that a report gives as means.
_SUMS = [name for name, hint in get_type_hints(Tally).items() if hint is Sums]


class QuestSimulator(Simulator):
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        # Never run itself: each batch of games works on a copy.
        self.job = new_record(Job)
        write_tables(self.job.game, setup)

    def load(self, on_compile: Callable[[], None]) -> None:
        kernel().load(on_compile)

    def play(self, seed: int, first: int, count: int) -> Counts:
        return _read_counts(run_games(kernel(), self.job, seed, first, count).tally)

    def replay(self, seed: int, number: int) -> list[str]:
        job = run_games(kernel(), self.job, seed, number, 1, logged=True)
        return narrate(job.game, self.setup)

    def content(self) -> dict[str, Any]:
        setup = self.setup
        return {
            "components": [setup.components.model_dump(mode="json")],
            "quest": [setup.quest.model_dump(mode="json")],
            "bots": [policies()[setup.bot]],
            "names": {key: card.name for key, card in setup.components.equipment.items()},
        }

    def annotations(self) -> Annotations:
        return Annotations(doubts=self.setup.doubts)

    def brief(self) -> Brief:
        setup = self.setup
        boxes = "Black Plague, No Rest for the Wicked" if setup.threats else "Black Plague"
        facts = {"Boxes": boxes}
        if setup.quest.rating:
            facts["Rated"] = setup.quest.rating
        return Brief(facts, {setup.bot: list(BOT_SUMMARIES[setup.bot])})


def _read_counts(tally: Tally) -> Counts:
    counts: Counts = {"ending": {}}
    for ending in Ending:
        if ending == Ending.NOT_YET:
            continue
        name, games = ending.name.lower(), tally.lengths[ending].games
        counts[f"length/{name}"] = {str(n): int(games[n]) for n in np.flatnonzero(games).tolist()}
        counts["ending"][name] = sum(counts[f"length/{name}"].values())
    counts["totals"] = {
        "games": int(tally.rounds.count),
        "turns": int(tally.turns),
        "capped": counts["ending"]["unfinished"],
    }
    for name in _SUMS:
        counts["totals"] |= totals_of(name, getattr(tally, name))
    return counts
