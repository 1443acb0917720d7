"""Plays a plan into a run folder."""

from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from functools import partial
from importlib.metadata import version
from pathlib import Path

from balance.core.game import Cell, Counts, Game, add_counts, one_for_each_value
from balance.core.pool import Pool
from balance.core.record import Header, Record
from balance.inputs.errors import CardError, InputError
from balance.inputs.options import blame
from balance.inputs.shell import quoted
from balance.runs import store
from balance.runs.blocks import Block, Stint, in_batches, play_stints, player_of
from balance.runs.folder import claim, locked
from balance.runs.guides import save_guides
from balance.runs.plan import Plan
from balance.runs.pools.logs import LOG
from balance.runs.progress import announce_compile, counted, progress, say
from balance.stats.precision import games_wanted


def execute(game: Game, plan: Plan, on_claim: Callable[[Path], None] = lambda _: None) -> Path:
    """Play the plan, and return the folder that holds its run.sqlite."""
    cells = plan.grid.cells
    # Enough to meet bad content before compiling; preparing them all could take minutes.
    for number in one_for_each_value(cells):
        game.prepare(cells[number])
    for note in plan.grid.notes:
        say(f"Note: {note}")
    game.load_engine(cells, announce_compile)
    with plan.backend.opened() as pool:
        plan = _trained(game, plan, pool)
        header = _header(game, plan)
        with blame("--out"):
            folder = claim(plan.out, store.FILENAME, plan.name)
        with locked(folder):
            store.create(folder, header, plan.grid.cells)
            on_claim(folder)
            if not plan.quiet:
                _announce(plan, folder, pool)
            play_what_is_missing(game, folder, header, plan.grid.cells, pool, plan.quiet)
    return folder


def _trained(game: Game, plan: Plan, pool: Pool) -> Plan:
    grid = game.train(plan.grid, plan.seed, pool, plan.quiet)
    for note in grid.notes[len(plan.grid.notes) :]:
        say(f"Note: {note}")
    return replace(plan, grid=grid)


def _announce(plan: Plan, folder: Path, pool: Pool) -> None:
    games = "up to " * bool(plan.precision) + counted(plan.games, "game")
    size = f"{counted(len(plan.grid.cells), 'cell')} of {games}"
    say(f"Playing {size} on {counted(pool.workers, 'worker')}, into {folder}")


def _header(game: Game, plan: Plan) -> Header:
    return Header(
        game=game.name,
        engine_digest=game.engine_digest(plan.grid.cells),
        version=version("tabletop-balance"),
        started=datetime.now().astimezone().isoformat(timespec="seconds"),
        games=plan.games,
        seed=plan.seed,
        format=plan.format,
        command=plan.command,
        study=plan.study,
        notes=plan.grid.notes,
        legend=plan.grid.legend,
        precision=plan.precision,
        experiment=plan.experiment,
        name=plan.name,
    )


def play_what_is_missing(
    game: Game, folder: Path, header: Header, cells: list[Cell], pool: Pool, quiet: bool
) -> None:
    """The caller holds the folder's lock."""
    name = quoted(folder)
    ways_on = f"To go on: balance sweep --resume {name}\nTo see it so far: balance report {name}"
    LOG.info("playing %s into %s", header.command, folder)
    try:
        with store.writing(folder) as writer:
            writer.save_header(header)
            _Sitting(game, header, cells, pool, writer, quiet).play()
            save_guides(game, writer, header, cells)
    except KeyboardInterrupt:
        say(f"Stopped. {ways_on}")
        raise
    except CardError:
        raise
    except InputError as error:
        raise InputError(f"{error} {ways_on}") from None
    LOG.info("finished %s", folder)


@dataclass(frozen=True)
class _Sitting:
    game: Game
    header: Header
    cells: list[Cell]
    pool: Pool
    writer: store.Writer
    quiet: bool

    def play(self) -> None:
        """Each pass ends before the next is planned, and stored games are met in their own pass.

        So neither the workers nor an interruption can change where `--precision` stops.
        """
        record = Record(self.header, self.cells, [{} for _ in self.cells], {})
        played = record.games_played
        while (wanted := games_wanted(record)) != played:
            spans = list(map(range, played, wanted))
            self._play_pass(spans)
            # Only the stopping rule reads these, and a large sweep's would fill the memory.
            for number, span in enumerate(spans if self.header.precision else ()):
                add_counts(record.counts[number], self.writer.counts(number, span))
            played = wanted

    def _play_pass(self, spans: list[range]) -> None:
        missing = [
            range(max(span.start, self.writer.games_played(number)), span.stop)
            for number, span in enumerate(spans)
        ]
        done, total = 0, sum(map(len, missing))
        if total and any(span.start for span in spans) and not self.quiet:
            say(f"Playing {total:,} more games for --precision.")
        with progress(total, self.quiet) as show:

            def save(block: Block, counts: Counts) -> None:
                nonlocal done
                self.writer.save_block(block, counts)
                done += block.count
                show(done)

            play_stints(self._stints(missing), save, self.pool)

    def _stints(self, spans: list[range]) -> Iterator[Stint]:
        for number, span in enumerate(spans):
            if span:
                yield self._stint(number, self.cells[number], span)

    def _stint(self, number: int, cell: Cell, span: range) -> Stint:
        prepared, wrap = self.game.prepare(cell), None
        if not span.start:
            self.writer.save_content(number, self.game.describe(prepared))
            self.writer.save_content(number, asdict(self.game.annotate(cell, prepared)))
        if experiment := self.header.experiment:
            figures = [f for f in cell.scorecard.figures if f.column in experiment.columns]
            wrap = partial(in_batches, figures=figures, size=experiment.batch)
        play = player_of(self.game, cell, self.header.seed, prepared, wrap)
        return Stint(number, play, span.start, span.stop)
