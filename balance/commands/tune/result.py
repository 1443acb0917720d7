"""A run of `balance tune`, read as an answer and the response that led to it."""

import math
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd
from pydantic import TypeAdapter

from balance.commands.tune.target import ANSWER, RULES_FILE, START, Search
from balance.runs.run import Run
from balance.stats.intervals import Estimate
from balance.stats.verdicts import INCONCLUSIVE, lies_between

MET, MISSED, OUT_OF_REACH = "met", "missed", "out of reach"

_VERDICTS = {True: MET, False: MISSED, None: INCONCLUSIVE}
_FIGURES = (
    "figure", "games", "searches", "level", "level_low", "level_high", "target", "miss",
    "miss_low", "miss_high", "verdict",
)  # fmt: skip


@dataclass(frozen=True)
class Tuned:
    """What `balance tune` found. `run` holds the games that confirm it."""

    run: Run

    @cached_property
    def search(self) -> Search:
        return TypeAdapter(Search).validate_python(self.run.experiment.details)

    @property
    def values(self) -> dict[str, int]:
        """The answer, or the nearest to one: {"Red Executioner.health": 100}."""
        return self._named(self.search.trials[self.search.answer].values)

    @property
    def start(self) -> dict[str, int]:
        return self._named([parameter.start for parameter in self.search.dials])

    @property
    def path(self) -> Path:
        """The house-rule file that plays the answer."""
        return Path(self.search.saved or self.run.folder / RULES_FILE)

    @property
    def verdict(self) -> str:
        """One of "met", "out of reach", "missed" and "inconclusive"."""
        verdicts = self.results["verdict"][self.results["setting"] == "answer"]
        return str(next(iter(verdicts), INCONCLUSIVE))

    @cached_property
    def results(self) -> pd.DataFrame:
        """The answer and the start, on fresh games, each against the target."""
        measured = {row["measure"]: row for row in self.run.differences.to_dict("records")}
        rows = [
            {"setting": name, **values, **self._against_target(measured[measure], name)}
            for name, measure, values in (
                ("answer", ANSWER, self.values),
                ("start", START, self.start),
            )
            if measure in measured
        ]
        return pd.DataFrame(rows, columns=["setting", *self.start, *_FIGURES])

    @cached_property
    def response(self) -> pd.DataFrame:
        """A row for each candidate, on the games of the search."""
        return pd.DataFrame(
            {
                **self._named(trial.values),
                "games": trial.games,
                "level": trial.level,
                "level_low": trial.low,
                "level_high": trial.high,
                "target": trial.target,
                "chosen": number == self.search.answer,
            }
            for number, trial in enumerate(self.search.trials)
        )

    def _named(self, values: list[int]) -> dict[str, int]:
        return {
            parameter.axis: value
            for parameter, value in zip(self.search.dials, values, strict=True)
        }

    def _against_target(self, row: dict[Any, Any], setting: str) -> dict[str, Any]:
        target, low, high = row["baseline_level"], row["difference_low"], row["difference_high"]
        margin = self.run.experiment.margin
        verdict = _VERDICTS[lies_between(Estimate(row["difference"], low, high), -margin, margin)]
        # Where the search did come within the margin, it was luck and not the range that failed.
        nearest = min(trial.miss for trial in self.search.trials)
        if setting == "answer" and verdict == MISSED and nearest > margin:
            verdict = OUT_OF_REACH
        figure = self.run.record.cells[0].scorecard.figure(row["figure"])
        least = -math.inf if figure.may_be_negative else 0.0
        most = 1.0 if figure.percent else math.inf
        return row | {
            "level_low": max(round(target + low, 6), least),
            "level_high": min(round(target + high, 6), most),
            "target": round(target, 6),
            "miss": row["difference"],
            "miss_low": low,
            "miss_high": high,
            "verdict": verdict,
        }
