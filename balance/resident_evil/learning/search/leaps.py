"""Large changes to a strategy, raced against each other during a search.

Small steps never cross from one plan to another, such as from keeping ammo to trashing it all,
because the strategies between them are worse than both. Both twins of a trial take the same leap.
Their difference still judges the small change, and their sum judges the leap at no cost in games.
"""

from collections.abc import Iterator, Mapping
from itertools import product

import numpy as np

from balance.resident_evil.learning.search.genome import Genes, Genome, gene_for

# The entrants of each heat. The leader as it stands is always one.
_FIELDS = (48, 24, 12, 6, 3)
_HEAT = 16
_GENERATIONS = _HEAT * len(_FIELDS)
_STAYING = 0

# Each is just over the power of a kind of card, so it makes junk of one more.
_STANDARDS = (5, 16, 21, 31, 41)
_GOLD_FOR_A_LEAN_DECK = (30, 90)
_ALONE = {"standard": _STANDARDS, "horizon": (1, 4, 12, 30), "keep_gold": (0, 40, 90, 200)}

# New values for a few genes, by their names.
Leap = Mapping[str, float]


def _trashing_leaps() -> Iterator[Leap]:
    for name, values in _ALONE.items():
        yield from ({name: gene_for(name, value)} for value in values)
    for standard, gold in product(_STANDARDS, _GOLD_FOR_A_LEAN_DECK):
        yield {"standard": gene_for("standard", standard), "keep_gold": gene_for("keep_gold", gold)}


class Races:
    """One after another, as many as fit into `generations`."""

    def __init__(self, genome: Genome, generations: int, chance: np.random.Generator) -> None:
        self._genome, self._chance = genome, chance
        self._to_run = generations // _GENERATIONS
        self._race: _Race | None = None

    def entries(self, leader: Genes, trials: int) -> Genes:
        """A row for each of a generation's trials: the leader, after a leap if a race is on."""
        if self._race is None and self._to_run:
            self._race, self._to_run = _Race(self._field(leader)), self._to_run - 1
        if self._race is None:
            return np.tile(leader, (trials, 1))
        return after(self._race.enter(trials, self._chance), leader)

    def winner(self, edges: Genes) -> Genes:
        """`edges` is how far each entry scored over others on the same deals.

        Until a race ends, the answer is the leap that changes nothing.
        """
        if self._race is not None:
            self._race.record(edges)
            if self._race.is_over:
                race, self._race = self._race, None
                return race.best
        return np.full(len(self._genome.spread), np.nan)

    def _field(self, leader: Genes) -> Genes:
        buying = list(self._genome.buying_leaps(leader))
        drawn = (buying[number] for number in self._chance.permutation(len(buying)))
        leaps: list[Leap] = [{}, *_trashing_leaps(), *drawn][: _FIELDS[0]]
        names = self._genome.names
        return np.array([[leap.get(name, np.nan) for name in names] for leap in leaps])


class _Race:
    """Successive halving, a few generations to a heat."""

    def __init__(self, leaps: Genes) -> None:
        self._leaps = leaps
        self._entered = self._left = np.arange(len(leaps))
        self._edges, self._trials = np.zeros((2, len(leaps)))
        self._generation = 0

    @property
    def is_over(self) -> bool:
        return self._generation == _GENERATIONS

    @property
    def best(self) -> Genes:
        best: Genes = self._leaps[self._ranked()[0]]
        return best

    def enter(self, trials: int, chance: np.random.Generator) -> Genes:
        self._entered = chance.permutation(np.resize(self._left, trials))
        return self._leaps[self._entered]

    def record(self, edges: Genes) -> None:
        np.add.at(self._edges, self._entered, edges)
        np.add.at(self._trials, self._entered, 1)
        self._generation += 1
        heat, within = divmod(self._generation, _HEAT)
        if within == 0 and not self.is_over:
            others = [leap for leap in self._ranked() if leap != _STAYING]
            self._left = np.array([_STAYING, *others[: _FIELDS[heat] - 1]])

    def _ranked(self) -> list[int]:
        return sorted(self._left, key=lambda leap: -self._edges[leap] / self._trials[leap])


def after(leaps: Genes, genes: Genes) -> Genes:
    """A leap is NaN in the genes that it leaves alone."""
    return np.where(np.isnan(leaps), genes, leaps)
