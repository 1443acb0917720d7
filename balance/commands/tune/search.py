"""Plays the candidates of `balance tune`, and confirms the answer on fresh games."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path

from balance.commands.shared.experiment import plan_experiment
from balance.commands.tune.options import DEFAULT_GAMES
from balance.commands.tune.plan import TuningPlan
from balance.commands.tune.rounds import Round, change, most_games, narrow_down, plan_rounds
from balance.commands.tune.target import ANSWER, CHANGE, RULES_FILE, START, Search, Trial
from balance.core.cells import Cell, Counts, add_counts, count_in
from balance.core.experiment import Contrast
from balance.core.pool import Pool
from balance.core.scorecard import GAMES
from balance.resident_evil.house_rules.files import as_toml
from balance.runs.blocks import Block, Span, play_spans, player_of
from balance.runs.execution import execute, load_engine
from balance.runs.folder import write_new_file
from balance.runs.plan import Plan
from balance.runs.progress import counted, progress, say
from balance.stats.figures import PlayedCell

# The random stream of the confirmation.
_FRESH = "confirm"


def search_and_confirm(tuning: TuningPlan) -> Path:
    """It writes the answer as house rules, and returns the run's folder."""
    search = run_search(tuning)
    answer = tuning.candidates[search.answer]
    comments = ["The nearest to its target that this found:", tuning.plan.options.command_line]

    def write_rules(folder: Path) -> None:
        text = as_toml(answer.setup.house_rules, comments)
        write_new_file(tuning.save or folder / RULES_FILE, text.encode())

    return execute(confirmation(tuning, answer, search), write_rules)


def estimate(tuning: TuningPlan) -> Plan:
    """For --dry-run: the most that it may play, spread evenly over the candidates."""
    plan, last = tuning.plan, _longest_confirmation(tuning)
    cells, searching = _with_searches(tuning)[1:], most_games(_rounds(tuning))
    note = (
        f"the search plays at most {searching:,} games, most of them near the target, and "
        f"{last.total_games:,} more confirm its answer."
    )
    learning = plan.learner.games_needed(last.grid.cells)
    return replace(
        last,
        grid=replace(plan.grid, cells=cells, notes=[*plan.grid.notes, note]),
        games=math.ceil((searching + last.total_games) / len(cells)),
        further_games=learning,
    )


def run_search(tuning: TuningPlan) -> Search:
    plan, cells = tuning.plan, _with_searches(tuning)
    experiment = _longest_confirmation(tuning).experiment
    assert experiment is not None
    load_engine(plan.game, [cells[1], cells[-1]])
    needed = replace(plan.grid, cells=cells[1:])
    with plan.backend.opened() as pool:
        trained = plan.learner.learn(needed, plan.options.seed, pool, plan.options.quiet)
        played = _Candidates(tuning, trained.cells, pool)
        trials, answer = narrow_down(
            tuning.dials, _rounds(tuning), played.measure, experiment.margin
        )
    return Search(tuning.aim, tuning.dials, trials, answer, str(tuning.save or ""))


def confirmation(tuning: TuningPlan, answer: Cell, search: Search | None = None) -> Plan:
    """The start and the answer, on games and searches that took no part in choosing it."""
    aim = tuning.aim
    if change(tuning.dials, tuning.values_in(answer)):
        cells = [tuning.start, answer]
        moved = Contrast(1, 0, aim.column, {"measure": CHANGE})
        contrasts = [aim.contrast(1, ANSWER), aim.contrast(0, START), moved]
    else:
        cells, contrasts = [tuning.start], [aim.contrast(0, ANSWER), aim.contrast(0, START)]
    return plan_experiment(
        tuning.plan,
        tuning.options,
        [replace(cell, stream=_FRESH) for cell in cells],
        contrasts,
        # The start alone might need no search, and --budget would then be refused.
        adapt=len(cells) == 1 and any(cell.search_games for cell in _with_searches(tuning)),
        details=asdict(search) if search else {},
    )


def _longest_confirmation(tuning: TuningPlan) -> Plan:
    farthest = max(tuning.candidates, key=lambda c: change(tuning.dials, tuning.values_in(c)))
    return confirmation(tuning, farthest)


def _rounds(tuning: TuningPlan) -> list[Round]:
    games = DEFAULT_GAMES if tuning.plan.options.precision else tuning.plan.games
    return plan_rounds(len(tuning.candidates), games)


def _with_searches(tuning: TuningPlan) -> list[Cell]:
    """The start, and then the candidates."""
    cells, options = [tuning.start, *tuning.candidates], tuning.options
    return tuning.plan.learner.with_searches(cells, options.budget, options.adapt)[0]


class _Candidates:
    """Every candidate plays the same seeds, and keeps its games from round to round."""

    def __init__(self, tuning: TuningPlan, cells: list[Cell], pool: Pool) -> None:
        self._tuning, self._cells, self._pool = tuning, cells, pool
        self._counts: list[Counts] = [{} for _ in cells]

    def measure(self, numbers: Sequence[int], games: int) -> list[Trial]:
        quiet, before = self._tuning.plan.options.quiet, self._played(numbers)
        if not quiet:
            say(f"Trying {counted(len(numbers), 'candidate')}, to {games:,} games each.")
        with progress(games * len(numbers) - before, quiet) as show:

            def save(block: Block, counts: Counts) -> None:
                add_counts(self._counts[block.cell], counts)
                show(self._played(numbers) - before)

            play_spans(self._spans(numbers, games), save, self._pool)
        return list(map(self._trial, numbers))

    def _played(self, numbers: Sequence[int]) -> int:
        return sum(count_in(self._counts[number], GAMES) for number in numbers)

    def _spans(self, numbers: Sequence[int], games: int) -> Iterator[Span]:
        plan = self._tuning.plan
        for number in numbers:
            player = player_of(plan.game, self._cells[number], plan.options.seed)
            yield Span(number, player, self._played([number]), games)

    def _trial(self, number: int) -> Trial:
        aim, cell = self._tuning.aim, self._cells[number]
        played = PlayedCell(number, cell, self._counts[number])
        figures = [cell.scorecard.figure(column) for column in (aim.column, aim.fair) if column]
        found = played.columns(figures)
        level, low, high = (found[aim.column + end] for end in ("", "_low", "_high"))
        target = found[aim.fair] if aim.value is None else aim.value
        return Trial(self._tuning.values_in(cell), played.games, level, low, high, target)
