"""A run of `balance tune`, read as its answers and the search that led to them."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from balance.commands.tune.details import (
    MEASURE,
    RULES_FILE,
    START,
    SUBJECT,
    Answer,
    Reading,
    Search,
    Target,
    Values,
    read_search,
)
from balance.core.scorecard import Figure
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
        return read_search(self.run.experiment.details, self.run.experiment.margin)

    @property
    def values(self) -> dict[str, Any]:
        """The answer, or the nearest to one: {"Red Executioner.health": 100}.

        A curve has such a dict for each step.
        """
        answers = {answer.name: self.named(answer.values) for answer in self.search.answers}
        return answers if self.search.job == "curve" else next(iter(answers.values()))

    @property
    def start(self) -> dict[str, Any]:
        return self.named(self.search.start)

    @property
    def path(self) -> Path:
        """The house-rule file that plays the answer."""
        return Path(self.search.saved or self.run.folder / RULES_FILE)

    @property
    def verdict(self) -> str:
        """The worst of "met", "inconclusive", "missed" and "out of reach" among the targets."""
        answers = self.search.chosen
        rows = [self.row(answer, target) for answer in answers for target in self.targets(answer)]
        found = {row["verdict"] if row else INCONCLUSIVE for row in rows}
        return next(each for each in (OUT_OF_REACH, MISSED, INCONCLUSIVE, MET) if each in found)

    @cached_property
    def results(self) -> pd.DataFrame:
        """A row for each target of each answer and of the start, on fresh games."""
        rows = [
            {"setting": answer.name, **self.named(answer.values), **row}
            for answer in (*self.search.answers, self.as_it_was)
            for target in answer.targets
            if (row := self.row(answer, target))
        ]
        return pd.DataFrame(rows, columns=["setting", *self.start, *self._subject, *_FIGURES])

    @cached_property
    def changes(self) -> pd.DataFrame:
        """The patch notes: a row for each number or pile that the answer changes."""
        search = self.search
        rows = zip(search.parameters, search.start, search.answers[0].values, strict=True)
        changed = [(parameter.axis, old, new) for parameter, old, new in rows if old != new]
        return pd.DataFrame(changed, columns=["change", "before", "after"])

    @cached_property
    def by_setup(self) -> pd.DataFrame:
        """Where the answers are for several set-ups, a row for each answer in each."""
        return pd.DataFrame(
            {"setting": answer.name, **axes, **row}
            for answer in self.search.answers
            for target in answer.targets
            for number, axes in enumerate(self.search.setups, start=1)
            if not target.subject and (row := self.row(answer, target, f"set-up {number}"))
        ).drop(columns=SUBJECT, errors="ignore")

    @cached_property
    def response(self) -> pd.DataFrame:
        """A row for each candidate and target, on the games of the search."""
        search, found = self.search, defaultdict(list)
        for trial in search.trials:
            for place, reading in enumerate(trial.readings):
                if reading:
                    found[trial.values, place].append((trial.games, reading))
        chosen = {a.values for a in search.chosen}
        targets = search.answers[0].targets
        several = {"figure": ""} if len(targets) > 1 else {}
        return pd.DataFrame(
            {
                **self.named(values),
                **dict.fromkeys(self._subject, targets[place].subject),
                **dict.fromkeys(several, targets[place].column),
                **self._pooled(targets[place], *zip(*readings, strict=True)),
                "chosen": values in chosen,
            }
            for (values, place), readings in sorted(found.items())
        )

    @property
    def as_it_was(self) -> Answer:
        return Answer(START, self.search.start, self.search.answers[0].targets, [])

    def named(self, values: Values) -> dict[str, Any]:
        pairs = zip(self.search.parameters, values, strict=True)
        if self.search.job == "ranking":
            return self.search.setups[values[0]]
        if self.search.job == "market":
            return {"piles": "; ".join(parameter.axis for parameter, sold in pairs if sold)}
        return {parameter.axis: value for parameter, value in pairs}

    def targets(self, answer: Answer) -> Iterator[Target]:
        """Not those of the piles that it leaves out."""
        pairs = zip(self.search.parameters, answer.values, strict=True)
        unsold = {p.subject for p, sold in pairs if p.kind == "pile" and not sold}
        return (target for target in answer.targets if target.subject not in unsold)

    def figure(self, column: str) -> Figure:
        return self.run.record.cells[0].scorecard.figure(column)

    def difference(self, measure: str, column: str, subject: str = "") -> dict[Any, Any]:
        """Its row of the differences, which is empty if it was not played."""
        return self._differences.get((measure, column, subject), {})

    def row(self, answer: Answer, target: Target, subject: str = "") -> dict[str, Any]:
        row = self.difference(f"{answer.name} - target", target.column, subject or target.subject)
        if not row:
            return {}
        value, miss = row["baseline_level"], Estimate.from_row(row, "difference")
        verdict = _VERDICTS[lies_between(miss, *target.band)]
        # Where the search expected to meet it, it was luck and not the range that failed.
        if verdict == MISSED and not subject and answer.expected:
            verdict = MISSED if answer.expected[answer.targets.index(target)] else OUT_OF_REACH
        low, high = (self._possible(target, value + end) for end in (miss.low, miss.high))
        return {
            SUBJECT: target.subject,
            **{column: row[column] for column in ("figure", "games", "searches", "level")},
            **{"level_low": low, "level_high": high, "target": round(value, 6)},
            **miss.columns("miss"),
            "verdict": verdict,
        }

    @cached_property
    def _differences(self) -> dict[tuple[str, str, str], dict[Any, Any]]:
        rows = self.run.differences.to_dict("records")
        return {(row[MEASURE], row["figure"], row.get(SUBJECT, "")): row for row in rows}

    @property
    def _subject(self) -> list[str]:
        return [SUBJECT] if any(t.subject for t in self.search.answers[0].targets) else []

    def _possible(self, target: Target, level: float) -> float:
        figure = self.figure(target.column)
        least = -math.inf if figure.may_be_negative else 0.0
        return min(max(round(level, 6), least), 1.0 if figure.percent else math.inf)

    def _pooled(
        self, target: Target, games: tuple[int, ...], readings: tuple[Reading, ...]
    ) -> dict[str, Any]:
        """Passes play different shuffles, so their errors add as squares."""
        weights = np.divide(games, sum(games))
        levels, lows, highs, targets = np.transpose(readings)
        level = float(weights @ levels)
        below, above = (np.linalg.norm(weights * (end - levels)) for end in (lows, highs))
        return {
            "games": sum(games),
            "level": level,
            "level_low": self._possible(target, level - float(below)),
            "level_high": self._possible(target, level + float(above)),
            "target": round(float(weights @ targets), 6),
        }
