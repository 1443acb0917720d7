"""Plays the candidates of `balance tune`, and plans the run that confirms its answer."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import NamedTuple

from balance.commands.shared.experiment import plan_experiment
from balance.commands.tune.target import ANSWER, CHANGE, START, Aim, Dial, Search, Trial
from balance.core.experiment import Contrast
from balance.core.game import Cell, Coach, Counts, add_counts, count_in
from balance.core.pool import Pool
from balance.core.scorecard import GAMES
from balance.inputs.options import yes_or_no
from balance.runs.blocks import Block, Stint, play_stints, player_of
from balance.runs.plan import Plan, seconds_to_play
from balance.runs.progress import announce_compile, counted, progress, say
from balance.stats.figures import Played

DEFAULT_GAMES = 20_000

_FRESH = "confirm"


class Heat(NamedTuple):
    most: int
    # That each has played by its end.
    games: int


@dataclass(frozen=True)
class Request:
    """A search that is ready to play. Each cell has an axis for each dial."""

    game: Coach
    plan: Plan
    aim: Aim
    dials: list[Dial]
    start: Cell
    candidates: list[Cell]
    save: Path | None = None

    @property
    def heats(self) -> list[Heat]:
        games = DEFAULT_GAMES if self.plan.precision else self.plan.games
        return heats(len(self.candidates), games)

    def values_in(self, cell: Cell) -> list[int]:
        return [int(cell.axes[dial.axis]) for dial in self.dials]

    def coached(self) -> list[Cell]:
        """The start, and then the candidates."""
        options = self.plan.options
        adapt = options.read("adapt", yes_or_no, False)
        return self.game.coach([self.start, *self.candidates], options, adapt)[0]


def confirmation(request: Request, answer: Cell, search: Search | None = None) -> Plan:
    """The start and the answer, on games and searches that took no part in choosing it."""
    aim, moved = request.aim, change(request.dials, request.values_in(answer)) > 0
    cells = [replace(cell, stream=_FRESH) for cell in [request.start, *[answer] * moved]]
    contrasts = [aim.contrast(len(cells) - 1, ANSWER), aim.contrast(0, START)]
    contrasts += [Contrast(1, 0, aim.column, {"measure": CHANGE})] * moved
    adapt = any(cell.search_games for cell in request.coached())
    details = asdict(search) if search else {}
    return plan_experiment(
        request.game, request.plan, cells, contrasts, adapt=adapt, details=details
    )


def _longest_confirmation(request: Request) -> Plan:
    farthest = max(request.candidates, key=lambda c: change(request.dials, request.values_in(c)))
    return confirmation(request, farthest)


def estimate(request: Request) -> Plan:
    """The most that it may play, spread evenly over the candidates. It checks every option."""
    plan, last, cells = request.plan, _longest_confirmation(request), request.coached()[1:]
    searching = most_games(request.heats)
    first = seconds_to_play(request.game, cells, searching // len(cells), plan.workers)
    note = (
        f"the search plays at most {searching:,} games, most of them near the target, and "
        f"{last.total_games:,} more confirm its answer."
    )
    return replace(
        last,
        grid=replace(plan.grid, cells=cells, notes=[*plan.grid.notes, note]),
        games=math.ceil((searching + last.total_games) / len(cells)),
        seconds=(first[0] + last.seconds[0], first[1] + last.seconds[1]),
    )


def run_search(request: Request) -> Search:
    game, plan, cells = request.game, request.plan, request.coached()
    experiment = _longest_confirmation(request).experiment
    assert experiment is not None
    # The corners meet any bad content before compiling.
    for cell in (cells[1], cells[-1]):
        game.prepare(cell)
    game.load_engine(cells, announce_compile)
    # Cells that hold their strategy take the start's. Those that adapt have no need of it.
    needed = cells[1:] if cells[0].search_games else cells
    with plan.backend.opened() as pool:
        trained = game.train(replace(plan.grid, cells=needed), plan.seed, pool, plan.quiet)
        track = _Track(request, trained.cells[-len(request.candidates) :], pool)
        trials, answer = race(request.dials, request.heats, track.measure, experiment.margin)
    return Search(request.aim, request.dials, trials, answer, str(request.save or ""))


class _Track:
    """Every candidate plays the same seeds, and keeps its games from heat to heat."""

    def __init__(self, request: Request, cells: list[Cell], pool: Pool) -> None:
        self._request, self._cells, self._pool = request, cells, pool
        self._counts: list[Counts] = [{} for _ in cells]

    def measure(self, numbers: Sequence[int], games: int) -> list[Trial]:
        plan, before = self._request.plan, self._played(numbers)
        if not plan.quiet:
            say(f"Trying {counted(len(numbers), 'candidate')}, to {games:,} games each.")
        with progress(games * len(numbers) - before, plan.quiet) as show:

            def save(block: Block, counts: Counts) -> None:
                add_counts(self._counts[block.cell], counts)
                show(self._played(numbers) - before)

            play_stints(self._stints(numbers, games), save, self._pool)
        return list(map(self._trial, numbers))

    def _played(self, numbers: Sequence[int]) -> int:
        return sum(count_in(self._counts[number], GAMES) for number in numbers)

    def _stints(self, numbers: Sequence[int], games: int) -> Iterator[Stint]:
        game, seed = self._request.game, self._request.plan.seed
        for number in numbers:
            cell = self._cells[number]
            play = player_of(game, cell, seed, game.prepare(cell))
            yield Stint(number, play, self._played([number]), games)

    def _trial(self, number: int) -> Trial:
        aim, cell = self._request.aim, self._cells[number]
        played = Played(number, cell, self._counts[number])
        figures = [cell.scorecard.figure(column) for column in (aim.column, aim.fair) if column]
        found = played.columns(figures)
        level, low, high = (found[aim.column + end] for end in ("", "_low", "_high"))
        target = found[aim.fair] if aim.value is None else aim.value
        return Trial(self._request.values_in(cell), played.games, level, low, high, target)


# Given some candidates and a number of games, it plays each up to that number.
Measure = Callable[[Sequence[int], int], list[Trial]]

# Misses that differ by less than this part of the margin are equally good.
_SLACK = 1 / 3
# Wider than the 95% intervals, as a candidate that is dropped never returns.
_DOUBT = 1.5
# After the first heat: the most candidates, and what the games of a finalist are divided by.
_LATER_HEATS = ((48, 10), (16, 4), (6, 1))


def heats(candidates: int, games: int) -> list[Heat]:
    first = max(2, math.ceil(games / 40), min(math.ceil(games / 4), 4 * games // candidates))
    later = (Heat(most, math.ceil(games / part)) for most, part in _LATER_HEATS)
    return [
        Heat(candidates, first),
        *(Heat(min(heat.most, candidates), heat.games) for heat in later if heat.games > first),
    ]


def most_games(planned: Sequence[Heat]) -> int:
    before = [0, *(heat.games for heat in planned)]
    return sum(h.most * (h.games - done) for h, done in zip(planned, before, strict=False))


def change(dials: Sequence[Dial], values: Sequence[int]) -> float:
    """In steps, over all the dials."""
    return sum(abs(v - dial.start) / dial.step for dial, v in zip(dials, values, strict=True))


def race(
    dials: Sequence[Dial], planned: Sequence[Heat], measure: Measure, margin: float
) -> tuple[list[Trial], int]:
    """Every candidate's trial, and the place of the answer among them."""
    slack, running = _SLACK * margin, list(range(planned[0].most))
    trials = measure(running, planned[0].games)
    changes = [change(dials, trial.values) for trial in trials]
    for heat in planned[1:]:
        running = _in_doubt(running, trials, slack)
        running = _by_promise(running, trials, changes, slack)[: heat.most]
        for number, trial in zip(running, measure(running, heat.games), strict=True):
            trials[number] = trial
    least = min(trials[number].miss for number in running)
    good = [number for number in running if trials[number].miss <= least + slack]
    return trials, min(good, key=lambda number: (changes[number], trials[number].miss))


def _in_doubt(running: list[int], trials: list[Trial], slack: float) -> list[int]:
    """Those that may yet be as good as the best."""
    doubt = {n: _DOUBT * (trials[n].high - trials[n].low) / 2 for n in running}
    bar = min(trials[n].miss + doubt[n] for n in running) + slack
    return [n for n in running if trials[n].miss - doubt[n] <= bar]


def _by_promise(
    running: list[int], trials: list[Trial], changes: list[float], slack: float
) -> list[int]:
    """The nearest, in turn with each stair's smallest change, which a crowded stair would hide."""
    leaders: list[int] = []
    for number in sorted(running, key=lambda n: (changes[n], trials[n].miss)):
        if all(abs(trials[number].level - trials[other].level) > slack for other in leaders):
            leaders.append(number)
    nearest = sorted(running, key=lambda n: (trials[n].miss, changes[n]))
    pairs = zip((n for n in nearest if n in leaders), nearest, strict=False)
    return list(dict.fromkeys([*(number for pair in pairs for number in pair), *nearest]))
