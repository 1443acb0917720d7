"""Plays a plan into a run folder."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from balance.core.cells import Cell, Counts, Grid, add_counts, one_for_each_value
from balance.core.game import Game
from balance.core.pool import Pool
from balance.core.record import Header, Record
from balance.inputs.errors import CardError, InputError, blame
from balance.inputs.shell import quoted
from balance.runs import store
from balance.runs.blocks import Block, Span, in_batches, play_spans, player_of
from balance.runs.folder import claim, locked
from balance.runs.guides import save_guides
from balance.runs.plan import Plan
from balance.runs.pools.logs import LOG
from balance.runs.progress import announce_compile, counted, progress, say
from balance.stats.precision import games_wanted


def execute(plan: Plan, on_claim: Callable[[Path], None] = lambda _: None) -> Path:
    """Play the plan, and return the folder that holds its run.sqlite."""
    game, options = plan.game, plan.options
    load_engine(game, plan.grid.cells, plan.grid.notes)
    with plan.backend.opened() as pool:
        grid = plan.learner.learn(plan.grid, options.seed, pool, options.quiet)
        _say_notes(grid.notes[len(plan.grid.notes) :])
        header = header_of(plan, grid)
        with blame("--out"):
            folder = claim(options.out_path, store.FILENAME, options.command)
        with locked(folder):
            store.create(folder, header, grid.cells, game.setup_type)
            on_claim(folder)
            if not options.quiet:
                _announce(plan, folder, pool)
            play_what_is_missing(game, folder, header, grid.cells, pool, options.quiet)
    return folder


def load_engine(game: Game[Any], cells: Sequence[Cell], notes: Sequence[str] = ()) -> None:
    """Bad content is refused first, so that the user does not wait for a compile to hear of it."""
    # Preparing every cell could take minutes. These few use every value of every axis.
    simulators = (game.simulator(cells[number].setup) for number in one_for_each_value(cells))
    one_of_each_kind = {type(simulator): simulator for simulator in simulators}
    _say_notes(notes)
    announce_once = cache(announce_compile)
    for simulator in one_of_each_kind.values():
        simulator.load(announce_once)


def _say_notes(notes: Sequence[str]) -> None:
    for note in notes:
        say(f"Note: {note}")


def _announce(plan: Plan, folder: Path, pool: Pool) -> None:
    games = counted(plan.games, "game")
    if plan.options.precision:
        games = f"up to {games}"
    size = f"{counted(len(plan.grid.cells), 'cell')} of {games}"
    say(f"Playing {size} on {counted(pool.workers, 'worker')}, into {folder}")


def header_of(plan: Plan, grid: Grid) -> Header:
    return Header(
        game=plan.game.name,
        engine_digest=plan.game.engine_digest(),
        version=version("tabletop-balance"),
        started=datetime.now().astimezone().isoformat(timespec="seconds"),
        games=plan.games,
        seed=plan.options.seed,
        format=plan.options.format,
        command=plan.options.command_line,
        study=plan.options.study_text,
        notes=grid.notes,
        legend=grid.legend,
        precision=plan.options.precision,
        experiment=plan.experiment,
        name=plan.options.command,
        resumable=not plan.options.own_bots,
    )


def play_what_is_missing(
    game: Game[Any], folder: Path, header: Header, cells: list[Cell], pool: Pool, quiet: bool
) -> None:
    """The caller holds the folder's lock."""
    name = quoted(folder)
    advice = f"To see it so far: balance report {name}"
    if header.resumable:
        advice = f"To go on: balance sweep --resume {name}\n{advice}"
    LOG.info("playing %s into %s", header.command, folder)
    try:
        with store.writing(folder) as writer:
            writer.save_header(header)
            _Execution(game, header, cells, pool, writer, quiet).play()
            save_guides(game, writer, header, cells, pool.workers)
    except KeyboardInterrupt:
        say(f"Stopped. {advice}")
        raise
    except CardError:
        raise
    except InputError as error:
        raise InputError(f"{error} {advice}") from None
    LOG.info("finished %s", folder)


@dataclass(frozen=True)
class _Execution:
    """Plays in rounds, checking --precision after each.

    A resumed run repeats the checks on its stored games, so it stops at the same count.
    """

    game: Game[Any]
    header: Header
    cells: list[Cell]
    pool: Pool
    writer: store.Writer
    quiet: bool

    def play(self) -> None:
        record = Record(self.header, self.cells, [{} for _ in self.cells], {})
        played = record.games_played
        while (wanted := games_wanted(record)) != played:
            ranges = list(map(range, played, wanted))
            self._play_round(ranges)
            # Only --precision reads the counts, and a large sweep's would fill the memory.
            if self.header.precision:
                for number, games in enumerate(ranges):
                    add_counts(record.counts[number], self.writer.counts(number, games))
            played = wanted

    def _play_round(self, ranges: list[range]) -> None:
        missing = [
            range(max(games.start, self.writer.games_played(number)), games.stop)
            for number, games in enumerate(ranges)
        ]
        done, total = 0, sum(map(len, missing))
        if total and any(games.start for games in ranges) and not self.quiet:
            say(f"Playing {total:,} more games for --precision.")
        with progress(total, self.quiet) as show:

            def save(block: Block, counts: Counts) -> None:
                nonlocal done
                self.writer.save_block(block, counts)
                done += block.count
                show(done)

            play_spans(self._spans(missing), save, self.pool)

    def _spans(self, ranges: list[range]) -> Iterator[Span]:
        for number, (cell, games) in enumerate(zip(self.cells, ranges, strict=True)):
            if not games:
                continue
            simulator, wrap = self.game.simulator(cell.setup), None
            if not games.start:
                self.writer.save_content(number, simulator.content())
                self.writer.save_content(number, asdict(simulator.annotations()))
            if experiment := self.header.experiment:
                figures = [f for f in cell.scorecard.figures if f.column in experiment.columns]
                wrap = partial(in_batches, figures=figures, size=experiment.batch)
            player = player_of(self.game, cell, self.header.seed, simulator, wrap)
            yield Span(number, player, games.start, games.stop)
