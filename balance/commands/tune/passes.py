"""The search: each pass plays the candidates that the trials so far make most promising."""

import itertools
import math
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from balance.commands.tune.details import Parameter, Target, Trial, Values
from balance.commands.tune.response import Numbers, Response

# Given the candidates and the number of the pass, it plays them.
Measure = Callable[[list[Values], int], list[Trial]]

# Up to this many candidates are all weighed. Among more, the search climbs from the best so far.
MOST_LISTED = 2_000
_FEW_PASSES, _MANY_PASSES = 4, 8
_CELLS_IN_A_PASS, _MOST_CANDIDATES, _FIRST_CANDIDATES = 64, 16, 12
_RANDOM_NEIGHBOURS, _MOST_CLIMBS = 200, 60
# From the first pass to the last: the part of the parameters that a neighbour changes, and how far.
_PART_CHANGED, _REACH = (0.5, 0.2), (0.3, 0.08)
_LEAST_CHANGED = 3
# In margins. A card may be changed only while it misses by more, and only in the way that helps.
_OUT_OF_LINE = 0.5
# A miss costs nothing up to a third of the margin, and then more and more: (margins, cost of each).
_MISS_COSTS = ((1 / 3, 2), (2 / 3, 4))
# So a figure that is within its margin is seldom worth changing a card for.
_A_CHANGE, _A_STEP, _IN_A_CURVE = 1.0, 0.25, 0.2
# A step of a curve lowers a number of the step before only if that is the way to meet a target.
_AN_EASING = 2.0


def is_on_sale(target: Target, parameters: Sequence[Parameter], candidates: Any) -> Any:
    """For each candidate. A target that is about no pile always is."""
    piles = [p.kind == "pile" and p.subject == target.subject for p in parameters]
    return np.asarray(candidates)[..., piles].all(-1)


@dataclass
class Passes:
    parameters: list[Parameter]
    # The targets of each answer. They differ only in their values, and so share the trials.
    goals: list[list[Target]]
    # The columns that are rates or shares.
    rates: Collection[str]
    cells_per_candidate: int = 1
    seed: int = 0
    # Of the confirmation, or 0 if the bots don't adapt. With more, there are more passes too.
    searches: int = 0
    trials: list[Trial] = field(default_factory=list)
    # The cards that may be made stronger (1) or weaker (-1), by name.
    _open: set[tuple[str, int]] = field(default_factory=set)

    @cached_property
    def sizes(self) -> list[int]:
        """How many candidates each pass plays for each answer, at most."""
        room = max(2, _CELLS_IN_A_PASS // self.cells_per_candidate // len(self.goals))
        if self._listed is None:
            return [min(room, _MOST_CANDIDATES)] * max(_MANY_PASSES, self.searches + 2)
        first = max(room, math.ceil(_FIRST_CANDIDATES / len(self.goals)))
        later = [max(2, min(room, _MOST_CANDIDATES >> n)) for n in range(_FEW_PASSES - 1)]
        if len(self.parameters) == 1:
            first, later = len(self._listed), later[1:] if self._is_ranking else later
        return [min(size, len(self._listed)) for size in (first, *later)]

    def run(self, measure: Measure) -> None:
        for number in range(len(self.sizes)):
            with threadpool_limits(1):
                candidates = self.candidates(number)
            self.trials += measure(candidates, number)
            self.__dict__.pop("_responses", None)
            if self._is_guided:
                self._open = {*self._out_of_line(self._start), *self._still_open(number)}

    def _out_of_line(self, point: Any) -> Iterator[tuple[str, int]]:
        """Weakening a dead card can get it bought, as junk to pass on. That is no cure."""
        goal = self.goals[0]
        misses = self._misses(goal, point[None])
        for target, response, miss in zip(goal, self._responses, misses, strict=True):
            if miss[1, 0] > _OUT_OF_LINE:
                too_low = target.leeway is not None or response.at(point).miss[0] < 0
                way = 1 if too_low and not target.barred else -1
                names = [target.subject] if target.subject else [p.subject for p in self.parameters]
                yield from itertools.product(names, [way] if target.subject else [1, -1])

    def _still_open(self, number: int) -> Iterator[tuple[str, int]]:
        """The cards that the best patch so far changes, and those that it puts out of line."""
        best = self._climb(self.goals[0]) if number else self._start
        for parameter, value in zip(self.parameters, best.tolist(), strict=True):
            if value != parameter.start:
                yield parameter.subject, _way(parameter, value)
        yield from self._out_of_line(best)

    def examples(self) -> list[Values]:
        """Candidates like those of the later passes, for estimates of time."""
        ways = {(parameter.subject, way) for parameter in self.parameters for way in (1, -1)}
        pool = replace(self, _open=ways)._near(self._start, 0, np.random.default_rng(self.seed))
        return _distinct(pool)

    def candidates(self, number: int) -> list[Values]:
        random, size = np.random.default_rng([self.seed, number]), self.sizes[number]
        if not number and self._is_guided:
            return _distinct([self._start])
        if not number:
            pool = self._near(self._start, 0, random)
            drawn = np.sort(random.permutation(len(pool))[: size * len(self.goals)])
            return _distinct([self._start, *pool[drawn]])
        # What is out of reach can be told only once the far ends have been tried.
        found = (
            [self._far_end(part) for part in (1, 0.5)] if number == 1 and self._is_guided else []
        )
        size -= len(found) if size > len(found) else 0
        for goal, best in zip(self.goals, self.best(), strict=True):
            pool = self._near(np.array(best), number, random)
            if self._listed is None:
                # A much smaller patch may do as well, and would not be near this one.
                simple = self._climb_from(self._allowed(self._start), goal, hopeful=True)
                pool = np.vstack([pool, simple, self._near(simple, number, random)[:size]])
            hopeful = pool[np.argsort(self._costs(goal, pool, hopeful=True), kind="stable")]
            found += _distinct([best, *hopeful])[:size]
        return _distinct(found)

    def best(self) -> list[Values]:
        """For each goal. The start stays unless it clearly misses a target."""
        goal, *later = self.goals
        if (
            not later
            and self._may_stay
            and all(m[0, 0] <= 1 for m in self._misses(goal, self._start[None]))
        ):
            return _distinct([self._start])
        if self._listed is None:
            return _distinct([self._climb(goal)])
        return [tuple(map(int, self._listed[place])) for place in self._cheapest_steps()]

    def _cheapest_steps(self) -> list[int]:
        """Places in the list, one for each step of a curve."""
        totals, earlier = self._costs(self.goals[0], self._listed), []
        for goal in self.goals[1:]:
            rises = (self._listed[:, None] >= self._listed).all(-1)
            reaching = totals + np.where(rises, 0, _AN_EASING)
            earlier.append(reaching.argmin(1))
            totals = reaching.min(1) + self._costs(goal, self._listed)
        places = [int(totals.argmin())]
        for before in reversed(earlier):
            places.append(int(before[places[-1]]))
        return places[::-1]

    def ranked(self) -> list[Values]:
        """Every candidate, nearest to the first goal first."""
        assert self._listed is not None
        misses = sum(np.abs(each.at(self._listed).miss) for each in self._responses)
        return _distinct(self._listed[np.argsort(misses, kind="stable")])

    def expected(self, goal: list[Target], candidate: Any) -> list[bool]:
        """Whether it should meet each target."""
        return [bool(miss[1, 0] <= 1) for miss in self._misses(goal, np.array([candidate]))]

    @cached_property
    def _start(self) -> Any:
        return np.array([parameter.start for parameter in self.parameters])

    @property
    def _is_ranking(self) -> bool:
        return self.parameters[0].kind == "set-up"

    @property
    def _is_guided(self) -> bool:
        return any(parameter.strengthens for parameter in self.parameters)

    @property
    def _ranges(self) -> list[list[int]]:
        """The values that each parameter may take for now."""
        return [
            [v for v in p.values if not (way := _way(p, v)) or (p.subject, way) in self._open]
            for p in self.parameters
        ]

    @property
    def _may_stay(self) -> bool:
        """A range that leaves out the start says that it must change."""
        return not self._is_ranking and all(p.start in p.values for p in self.parameters)

    @cached_property
    def _listed(self) -> Any:
        values = [parameter.values for parameter in self.parameters]
        too_many = math.prod(map(len, values)) > MOST_LISTED
        if too_many or self._is_guided or self.parameters[0].kind == "pile":
            return None
        return np.array(list(itertools.product(*values)))

    @cached_property
    def _responses(self) -> list[Response]:
        return [
            Response(self.parameters, t, self.trials, n, t.column in self.rates, self.searches > 0)
            for n, t in enumerate(self.goals[0])
        ]

    def _misses(self, goal: list[Target], candidates: Any) -> Iterator[Numbers]:
        """For each target, in margins: the least likely miss, the likeliest and the most likely."""
        for target, response in zip(goal, self._responses, strict=True):
            misses = np.zeros((3, len(candidates)))
            if (sold := is_on_sale(target, self.parameters, candidates)).any():
                shift = 0 if target.value is None else response.reference - target.value
                near = np.array(response.at(candidates[sold])) + shift
                floor, ceiling = target.band
                each = (np.maximum(floor - near, near - ceiling) / target.margin + 1).clip(0)
                spans = (near[0] < 0) & (near[2] > 0) & (target.leeway is None)
                misses[:, sold] = np.where(spans, 0, each.min(0)), each[1], each.max(0)
            yield misses

    def _costs(self, goal: list[Target], candidates: Any, hopeful: bool = False) -> Numbers:
        """Unless `hopeful`, doubt counts against a candidate, which keeps answers near trials."""
        steps = np.abs(candidates - self._start) / [p.step for p in self.parameters]
        # A curve is meant to change the game, so its size only breaks ties.
        weight = 0 if self._is_ranking else 1 if len(self.goals) == 1 else _IN_A_CURVE
        costs = weight * (_A_CHANGE * (steps > 0) + _A_STEP * steps).sum(1)
        for least, likeliest, most in self._misses(goal, candidates):
            miss = least if hopeful else (likeliest + most) / 2
            costs += sum(cost * (miss - free).clip(0) for free, cost in _MISS_COSTS)
        return np.asarray(costs)

    def _climb(self, goal: list[Target]) -> Any:
        """From the start, and from the best candidate that was played."""
        played = np.array([self._allowed(trial.values) for trial in self.trials])
        starts = self._allowed(self._start), played[self._costs(goal, played).argmin()]
        ends = np.array([self._climb_from(point, goal) for point in starts])
        return ends[self._costs(goal, ends).argmin()]

    def _climb_from(self, point: Any, goal: list[Target], hopeful: bool = False) -> Any:
        for _ in range(_MOST_CLIMBS):
            pool = np.array([point, *self._one_change_from(point)])
            if not (best := self._costs(goal, pool, hopeful).argmin()):
                break
            point = pool[best]
        return point

    def _far_end(self, part: float) -> Any:
        """Each card that is out of line, changed by that part of the most that it may be."""
        ends = [
            max(values, key=lambda value: abs(value - parameter.start))
            for parameter, values in zip(self.parameters, self._ranges, strict=True)
        ]
        return self._allowed(self._start + part * (ends - self._start))

    def _allowed(self, point: Any) -> Any:
        """The nearest candidate within the ranges."""
        pairs = zip(self._ranges, point, strict=True)
        return np.array([each[np.abs(np.subtract(each, v)).argmin()] for each, v in pairs])

    def _one_change_from(self, point: Any) -> Iterator[Any]:
        if self.parameters[0].kind == "pile":
            for old, new in itertools.product(np.flatnonzero(point), np.flatnonzero(1 - point)):
                yield _with(_with(point, old, 0), new, 1)
            return
        for place, values in enumerate(self._ranges):
            yield from (_with(point, place, value) for value in values)

    def _near(self, point: Any, number: int, random: np.random.Generator) -> Any:
        """The candidates from which a pass picks."""
        if self._listed is not None:
            return self._listed
        along = number / (len(self.sizes) - 1)
        part, reach = (np.interp(along, (0, 1), ends) for ends in (_PART_CHANGED, _REACH))
        return np.array(
            [self._moved(point, part, reach, random) for _ in range(_RANDOM_NEIGHBOURS)]
        )

    def _moved(self, point: Any, part: float, reach: float, random: np.random.Generator) -> Any:
        if self.parameters[0].kind == "pile":
            sold, unsold = np.flatnonzero(point), np.flatnonzero(1 - point)
            swaps = min(len(unsold), max(1, random.binomial(len(sold), part / 2)))
            old, new = (random.choice(each, swaps, replace=False) for each in (sold, unsold))
            return _with(_with(point, old, 0), new, 1)
        spreads = [max(p.step, reach * (p.values[-1] - p.values[0])) for p in self.parameters]
        free = sum(len(values) > 1 for values in self._ranges)
        changed = random.random(len(point)) < max(part, _LEAST_CHANGED / max(1, free))
        return self._allowed(point + changed * random.normal(0, spreads))


def _way(parameter: Parameter, value: int) -> int:
    return parameter.strengthens * ((value > parameter.start) - (value < parameter.start))


def _with(point: Any, place: Any, value: int) -> Any:
    changed = point.copy()
    changed[place] = value
    return changed


def _distinct(candidates: Any) -> list[Values]:
    return list(dict.fromkeys(tuple(map(int, each)) for each in candidates))
