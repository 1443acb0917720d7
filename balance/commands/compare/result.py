"""A run of `balance compare`, read as differences and standings."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from balance.commands.compare.plan import Group
from balance.runs.run import Run
from balance.stats.verdicts import DIFFERENT

_STANDING_COLUMNS = ("figure", "level", "tied_for_lowest", "tied_for_highest")


@dataclass(frozen=True)
class Comparison:
    """What `balance compare` found. `run` has every other figure."""

    run: Run

    @property
    def results(self) -> pd.DataFrame:
        """A row for each pair of values: the difference, its interval and the verdict."""
        return self.run.differences

    @property
    def method(self) -> str:
        """How the strategies were settled, and so what the intervals cover."""
        return self.run.experiment.method

    @cached_property
    def standings(self) -> pd.DataFrame:
        """A row for each value, lowest first, and whether it is tied for an extreme."""
        contrasts = self.run.experiment.contrasts
        verdicts = {
            frozenset((contrasts[place].variant, contrasts[place].baseline)): verdict
            for place, verdict in zip(self.results.index, self.results["verdict"], strict=True)
        }
        groups = [Group(**group) for group in self.run.experiment.details["groups"]]
        others = dict.fromkeys((axis for group in groups for axis in group.where), "")
        rows = [others | row for group in groups for row in self._standings(group, verdicts)]
        return pd.DataFrame(rows, columns=["axis", "value", *others, *_STANDING_COLUMNS])

    def _standings(
        self, group: Group, verdicts: dict[frozenset[int], str]
    ) -> Iterator[dict[str, Any]]:
        """Whatever was not shown to differ from an extreme is tied with it."""
        experiment, levels = self.run.experiment, self._levels
        ranked = sorted((each for each in group.members if each in levels), key=levels.__getitem__)
        for member in ranked if len(ranked) > 1 else ():
            cell = self.run.record.cells[experiment.cells_of(member)[0]]
            yield {
                "axis": group.axis,
                "value": str(cell.axes[group.axis]),
                **group.where,
                "figure": experiment.contrasts[0].figure,
                "level": levels[member],
                "tied_for_lowest": verdicts.get(frozenset((member, ranked[0]))) != DIFFERENT,
                "tied_for_highest": verdicts.get(frozenset((member, ranked[-1]))) != DIFFERENT,
            }

    @cached_property
    def _levels(self) -> dict[int, float]:
        """By variant, over the most games that any of its differences used."""
        rows, levels = self.results.sort_values("games", kind="stable"), {}
        for place, row in zip(rows.index, rows.to_dict("records"), strict=True):
            contrast = self.run.experiment.contrasts[place]
            levels[contrast.variant] = row["level"]
            levels[contrast.baseline] = row["baseline_level"]
        return levels
