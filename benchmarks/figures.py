"""A measurement beside its target."""

from dataclasses import dataclass

_VERDICTS = {True: "met", False: "MISSED", None: "skipped"}


@dataclass(frozen=True)
class Figure:
    name: str
    value: str
    target: str
    met: bool | None  # None if it could not be measured here
    note: str = ""

    def __str__(self):
        line = f"{_VERDICTS[self.met]:8}{self.name}: {self.value} (target: {self.target})"
        return "\n        ".join([line, *self.note.splitlines()])


def skipped(name, target, reason):
    return Figure(name, "not measured", target, None, reason)


def interval(estimate):
    return f"{estimate.value:.1%} [{estimate.low:.1%}, {estimate.high:.1%}]"
