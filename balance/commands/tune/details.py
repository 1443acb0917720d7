"""What `balance tune` stores with its run: what it could change, what for, and what it tried."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from pydantic import TypeAdapter

from balance.core.experiment import Contrast
from balance.inputs.shell import quoted

# The rows of answer.csv. A curve's are its steps, and a ranking's go on from the answer.
ANSWER, START = "answer", "start"
# In the run's folder, unless the user names another.
RULES_FILE = "tuned.toml"
# The slug of a composed market.
TO_ORDER = "to-order"
# What a step of a curve is measured by, against the step before it.
DEADLIER, LONGER = "falls_per_player", "mean_rounds"
# The columns that start a row of the differences.
MEASURE, SUBJECT = "measure", "subject"

Job = Literal["patch", "curve", "ranking", "market"]
# A value for each parameter.
Values = tuple[int, ...]


@dataclass(frozen=True)
class Parameter:
    """Something that may be changed. A pile is on sale at 1, and set-ups count from 0."""

    axis: str
    start: int
    values: list[int]
    # The usual step, which makes a change to one number comparable with a change to another.
    step: int
    kind: Literal["number", "pile", "set-up"] = "number"
    # The name of the card that it belongs to.
    subject: str = ""
    # 1 if more makes that card stronger, and -1 if weaker. At 0 the search may try anything.
    strengthens: int = 0


@dataclass(frozen=True)
class Target:
    column: str
    # The number to meet, or else the column that holds a fair share.
    value: float | None
    margin: float
    fair: str = ""
    # The name of the character or the card that it is about.
    subject: str = ""
    # With this, a figure need only be no less than the target minus this much.
    leeway: float | None = None
    # The id of a card that player 1 may not buy.
    barred: str = ""

    @property
    def band(self) -> tuple[float, float]:
        """The misses that meet it."""
        return (-self.margin, self.margin) if self.leeway is None else (-self.leeway, math.inf)

    def contrast(self, variant: int, setups: int, setting: str) -> Contrast:
        """Over that many set-ups in a row."""
        labels = {MEASURE: f"{setting} - target"}
        labels |= {SUBJECT: self.subject} if self.subject else {}
        return Contrast(variant, variant, self.column, labels, self.fair, self.value, setups)


class Reading(NamedTuple):
    level: float
    low: float
    high: float
    target: float


@dataclass(frozen=True)
class Trial:
    """How one candidate did in one pass of the search."""

    values: Values
    games: int
    # For each target of an answer. One about a pile that is not on sale has none.
    readings: list[Reading | None]
    pass_number: int = 0


@dataclass(frozen=True)
class Answer:
    name: str
    values: Values
    targets: list[Target]
    # For each target, whether the search expected to meet it.
    expected: list[bool]


@dataclass(frozen=True)
class Search:
    job: Job
    parameters: list[Parameter]
    answers: list[Answer]
    trials: list[Trial]
    # The axes that tell the set-ups apart, for each. Every job but a ranking averages over them.
    setups: list[dict[str, str | int]] = field(default_factory=lambda: [{}])
    # Where the house rules were written, if not in the run's folder.
    saved: str = ""

    @property
    def start(self) -> Values:
        return tuple(parameter.start for parameter in self.parameters)

    @property
    def chosen(self) -> list[Answer]:
        """A ranking's other answers are only its runners-up."""
        return self.answers[: 1 if self.job == "ranking" else None]

    def flags(self, answer: Answer) -> str:
        """Of a ranking: the options that pick an answer's set-up."""
        axes = self.setups[answer.values[0]].items()
        return " ".join(f"--{axis} {quoted(str(value))}" for axis, value in axes)


def read_search(details: Mapping[str, Any], margin: float) -> Search:
    return TypeAdapter(Search).validate_python(
        details if "job" in details else _migrated(details, margin)
    )


def _migrated(old: Mapping[str, Any], margin: float) -> dict[str, Any]:
    """From a run that holds one target, and one trial for each candidate."""
    trials = [t | {"readings": [[t[field] for field in Reading._fields]]} for t in old["trials"]]
    answer = {
        "name": ANSWER,
        "values": trials[old["answer"]]["values"],
        "targets": [old["aim"] | {"margin": margin}],
        "expected": [any(abs(t["level"] - t["target"]) <= margin for t in trials)],
    }
    found = {"job": "patch", "parameters": old["dials"], "answers": [answer], "trials": trials}
    return found | {"saved": old["saved"]}
