"""Plays the candidates of `balance tune`, and confirms the answers on fresh games."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from itertools import pairwise
from pathlib import Path

from pydantic import TypeAdapter

from balance.commands.shared.experiment import plan_experiment
from balance.commands.tune.details import (
    ANSWER,
    DEADLIER,
    LONGER,
    MEASURE,
    RULES_FILE,
    START,
    SUBJECT,
    Answer,
    Reading,
    Search,
    Target,
    Trial,
    Values,
)
from balance.commands.tune.options import DEFAULT_GAMES
from balance.commands.tune.passes import Passes, is_on_sale
from balance.commands.tune.plan import Tuning
from balance.compiled.cache import cache_path, read_cached, write_cached
from balance.core.cells import Cell, Counts, add_counts
from balance.core.experiment import Contrast, Experiment
from balance.core.pool import Pool
from balance.core.record import Record
from balance.resident_evil.cell_setup import BuyLimits, with_setup
from balance.resident_evil.house_rules.files import as_toml
from balance.runs.blocks import Block, Span, in_batches, play_spans, player_of
from balance.runs.execution import execute, header_of, load_engine
from balance.runs.folder import write_new_file
from balance.runs.plan import Plan
from balance.runs.progress import counted, duration, progress, say
from balance.stats.differences import MeasuredContrast, measure_contrasts

# The axes that tell the confirmation's cells apart.
SETTING, BARRED = "setting", "barred"

# The random stream of the confirmation.
_FRESH = "confirm"
_RANKS = (ANSWER, "second", "third")
# A pass plays this many times --games for each answer, in this many batches for each cell.
_GAMES_IN_A_PASS, _BATCHES = 2, 20
_READINGS = TypeAdapter(list[Reading | None])


def search_and_confirm(tuning: Tuning) -> Path:
    """It writes the answer as house rules, and returns the run's folder."""
    search = run_search(tuning)
    comments = ["The nearest to its target that this found:", tuning.plan.options.command_line]
    if tuning.job == "ranking":
        comments.append(f"It needs no new rule. Play it with {search.flags(search.answers[0])}")

    def write_rules(folder: Path) -> None:
        rules = tuning.rules_of({answer.name: answer.values for answer in search.answers})
        write_new_file(tuning.save or folder / RULES_FILE, as_toml(rules, comments).encode())

    return execute(confirmation(tuning, search.answers, search), write_rules)


def estimate(tuning: Tuning) -> Plan:
    """For --dry-run: the most that it may play, spread evenly over the first pass's cells."""
    first, *later, last = _stages(tuning, _passes(tuning))
    searching = sum(stage.total_games for stage in (first, *later))
    note = (
        f"the search plays at most {searching:,} games in {len(later) + 1} passes, and "
        f"{last.total_games:,} more confirm its answer."
    )
    return replace(
        first,
        grid=replace(first.grid, notes=[*first.grid.notes, note]),
        games=math.ceil((searching + last.total_games) / len(first.grid.cells)),
        further_games=sum(stage.search_games for stage in (*later, last)),
    )


def run_search(tuning: Tuning) -> Search:
    plan, passes = tuning.plan, _passes(tuning)
    stages = _stages(tuning, passes)
    load_engine(plan.game, stages[0].grid.cells[:: len(stages[0].grid.cells) - 1 or 1])
    with plan.backend.opened() as pool:
        try:
            passes.run(_Player(tuning, pool, [stage.seconds[0] for stage in stages]).measure)
        except KeyboardInterrupt:
            say("Stopped. The same command will go on from here.")
            raise
    found = passes.ranked()[: len(_RANKS)] if tuning.job == "ranking" else passes.best()
    answers = [
        replace(answer, expected=passes.expected(answer.targets, answer.values))
        for answer in _answers(tuning, found)
    ]
    if not plan.options.quiet:
        say("Confirming on fresh games.")
    cells = plan.grid.cells
    varied = [axis for axis in cells[0].axes if len({cell.axes[axis] for cell in cells}) > 1]
    setups = [{axis: cell.axes[axis] for axis in varied} for cell in cells]
    saved = str(tuning.save or "")
    return Search(tuning.job, tuning.parameters, answers, passes.trials, setups, saved)


def _passes(tuning: Tuning) -> Passes:
    draft = _Draft(tuning)
    draft.add("", tuning.start, tuning.goals[0])
    rates = {figure.column for figure in draft.cells[0].scorecard.figures if figure.percent}
    passes = Passes(
        tuning.parameters, tuning.goals, rates, len(draft.cells), tuning.plan.options.seed
    )
    if _pass(tuning, passes.candidates(0), 0)[0].search_games:
        passes = replace(passes, searches=_searches(tuning))
    return passes


def _searches(tuning: Tuning) -> int:
    return tuning.options.searches if "searches" in tuning.options else tuning.searches


def _answers(tuning: Tuning, found: Sequence[Values]) -> list[Answer]:
    if tuning.job == "curve":
        steps = enumerate(zip(found, tuning.goals, strict=True), start=1)
        return [Answer(f"step-{number}", values, goal, []) for number, (values, goal) in steps]
    return [Answer(n, v, tuning.goals[0], []) for n, v in zip(_RANKS, found, strict=False)]


def _stages(tuning: Tuning, passes: Passes) -> list[Plan]:
    """The passes and the confirmation, with examples for the candidates that are not yet known."""
    some, sizes = passes.examples(), [size * len(tuning.goals) for size in passes.sizes[1:]]
    by_size = {size: _pass(tuning, some[:size], 0)[0] for size in set(sizes)}
    count = len(_RANKS) if tuning.job == "ranking" else len(tuning.goals)
    changed = [values for values in some if values != tuning.start] or some
    last = confirmation(tuning, _answers(tuning, (changed[::-1] * count)[:count]))
    return [_pass(tuning, passes.candidates(0), 0)[0], *(by_size[size] for size in sizes), last]


@dataclass
class _Draft:
    """Candidates' cells, and the contrasts of their targets."""

    tuning: Tuning
    cells: list[Cell] = field(default_factory=list)
    contrasts: list[Contrast] = field(default_factory=list)
    # By candidate and barred card: its first cell, and how many it has.
    places: dict[tuple[Values, str], tuple[int, int]] = field(default_factory=dict)

    def add(self, name: str, values: Values, goal: list[Target]) -> list[Contrast | None]:
        """Returns each target's contrast."""
        self.place(name, values)
        added = [
            target.contrast(*self.place(name, values, target), name)
            if is_on_sale(target, self.tuning.parameters, values)
            else None
            for target in goal
        ]
        self.contrasts += filter(None, added)
        return added

    def place(self, name: str, values: Values, target: Target | None = None) -> tuple[int, int]:
        barred = target.barred if target else ""
        if (values, barred) not in self.places:
            cells = self._unbarred(name, values) if not barred else self._barred(values, target)
            self.places[values, barred] = len(self.cells), len(cells)
            self.cells += cells
        return self.places[values, barred]

    def _unbarred(self, name: str, values: Values) -> list[Cell]:
        # Numbers have axes of their own, and so do set-ups.
        axes = {SETTING: name} if self.tuning.job == "market" else {}
        if any(target.barred for target in self.tuning.goals[0]):
            axes[BARRED] = "none"
        return [cell.labelled(axes) for cell in self.tuning.cells_of(values)]

    def _barred(self, values: Values, target: Target | None) -> list[Cell]:
        assert target is not None
        first, count = self.places[values, ""]
        limits = BuyLimits(barred=target.barred)
        return [
            with_setup(cell, buy_limits=limits).labelled({BARRED: target.subject})
            for cell in self.cells[first : first + count]
        ]


def confirmation(tuning: Tuning, answers: list[Answer], search: Search | None = None) -> Plan:
    """The start and the answers, on games and searches that took no part in choosing them."""
    draft = _Draft(tuning)
    has_start = tuning.job in ("patch", "market")
    if has_start:
        draft.place(START, tuning.start)
    for answer in answers:
        draft.add(answer.name, answer.values, answer.targets)
    if has_start:
        draft.add(START, tuning.start, tuning.goals[0])
    draft.contrasts += [*_changes(draft, answers), *_by_setup(draft, answers)]
    per_answer = len(draft.cells) / len({values for values, _ in draft.places})
    games = math.ceil(tuning.plan.games * tuning.games_factor / math.sqrt(per_answer))
    options = tuning.options.with_value("margin", tuning.goals[0][0].margin)
    searched, _ = tuning.plan.learner.with_searches(draft.cells, None, options.adapt)
    if any(cell.search_games for cell in searched):
        options = options.with_value("searches", _searches(tuning))
    elif search:
        # The answer is the printed game, to which the bots have already adapted.
        options = options.without("budget", "searches")
    return plan_experiment(
        replace(tuning.plan, games=games),
        options,
        [replace(cell, stream=_FRESH) for cell in draft.cells],
        draft.contrasts,
        details=asdict(search) if search else {},
    )


def _changes(draft: _Draft, answers: list[Answer]) -> Iterator[Contrast]:
    """What the answer did to a lone target, or what each step of a curve does to the games."""
    tuning, (target, *more) = draft.tuning, answers[0].targets
    settings = [(answer.name, answer.values) for answer in answers]
    columns = {figure.column for figure in draft.cells[0].scorecard.figures} & {DEADLIER, LONGER}
    if tuning.job == "patch" and not more and answers[0].values != tuning.start:
        settings, columns = [(START, tuning.start), *settings], {target.column}
    elif tuning.job != "curve":
        return
    for (before, old), (after, new) in pairwise(settings):
        (baseline, _), (variant, count) = draft.places[old, ""], draft.places[new, ""]
        for column in sorted(columns):
            yield Contrast(
                variant, baseline, column, {MEASURE: f"{after} - {before}"}, pooled=count
            )


def _by_setup(draft: _Draft, answers: list[Answer]) -> Iterator[Contrast]:
    """Each set-up alone, to show how well one answer serves them all."""
    for answer in answers:
        first, count = draft.places[answer.values, ""]
        for target in answer.targets if count > 1 else ():
            for number in range(count if not target.subject else 0):
                contrast = target.contrast(first + number, 1, answer.name)
                yield replace(contrast, labels=contrast.labels | {SUBJECT: f"set-up {number + 1}"})


def _pass(
    tuning: Tuning, candidates: list[Values], number: int
) -> tuple[Plan, list[list[Contrast | None]]]:
    """All its candidates play the same shuffles, with bots from one search."""
    plan, options, draft = tuning.plan, tuning.options, _Draft(tuning)
    contrasts = [draft.add(str(n), values, tuning.goals[0]) for n, values in enumerate(candidates)]
    cells = [replace(cell, stream=f"pass {number + 1}") for cell in draft.cells]
    cells, _ = plan.learner.with_searches(cells, options.budget, options.adapt)
    total = DEFAULT_GAMES if plan.options.precision else plan.games
    games = max(2, math.ceil(_GAMES_IN_A_PASS * total * len(tuning.goals) / len(cells)))
    experiment = Experiment("", draft.contrasts, 0, 1, max(1, games // _BATCHES), "")
    grid = replace(plan.grid, cells=cells)
    return replace(plan, grid=grid, games=games, experiment=experiment), contrasts


class _Player:
    """Plays the passes. Each is cached, so a stopped search goes on from where it was."""

    def __init__(self, tuning: Tuning, pool: Pool, costs: list[float]) -> None:
        self._tuning, self._pool, self._costs = tuning, pool, costs
        self._seconds = self._cost_paid = 0.0

    def measure(self, candidates: list[Values], number: int) -> list[Trial]:
        started, (plan, contrasts) = time.monotonic(), _pass(self._tuning, candidates, number)
        options = plan.options
        if not options.quiet:
            self._announce(number, len(candidates))
        grid = plan.learner.learn(plan.grid, options.seed, self._pool, options.quiet)
        plan = replace(plan, grid=grid)
        if not (saved := read_cached(path := _cache_path(plan))):
            write_cached(path, saved := _READINGS.dump_json(self._readings(plan)))
            self._seconds += time.monotonic() - started
            self._cost_paid += self._costs[number]
        readings = iter(_READINGS.validate_json(saved))
        games = plan.games * len(self._tuning.cells_of(candidates[0]))
        return [
            Trial(values, games, [next(readings) if each else None for each in own], number)
            for values, own in zip(candidates, contrasts, strict=True)
        ]

    def _announce(self, number: int, candidates: int) -> None:
        line = f"Pass {number + 1} of {len(self._costs) - 1}: {counted(candidates, 'candidate')}."
        if self._cost_paid:
            left = self._seconds / self._cost_paid * sum(self._costs[number:])
            line += f" The whole job has about {duration(left)} to go."
        say(line)

    def _readings(self, plan: Plan) -> list[Reading | None]:
        cells, experiment, done = plan.grid.cells, plan.experiment, 0
        assert experiment is not None
        counts: list[Counts] = [{} for _ in cells]
        with progress(plan.total_games, plan.options.quiet) as show:

            def save(block: Block, more: Counts) -> None:
                nonlocal done
                add_counts(counts[block.cell], more)
                show(done := done + block.count)

            play_spans(_spans(plan, experiment), save, self._pool)
        record = Record(header_of(plan, plan.grid), cells, counts, {})
        return list(map(_reading, measure_contrasts(record, experiment)))


def _reading(measured: MeasuredContrast) -> Reading | None:
    """None for a character that was never dealt."""
    miss, target = measured.estimate, measured.baseline_level
    reading = Reading(measured.level, target + miss.low, target + miss.high, target)
    return reading if all(map(math.isfinite, reading)) else None


def _spans(plan: Plan, experiment: Experiment) -> Iterator[Span]:
    for number, cell in enumerate(plan.grid.cells):
        figures = [f for f in cell.scorecard.figures if f.column in experiment.columns]
        wrap = partial(in_batches, figures=figures, size=experiment.batch)
        yield Span(number, player_of(plan.game, cell, plan.options.seed, None, wrap), 0, plan.games)


def _cache_path(plan: Plan) -> Path:
    cells = plan.grid.cells
    key = [
        plan.game.engine_digest(),
        plan.game.simulator(cells[0].setup).content(),
        [(cell.setup, cell.seed(plan.options.seed)) for cell in cells],
        plan.games,
        plan.experiment,
    ]
    return cache_path(repr(key).encode(), "readings")
