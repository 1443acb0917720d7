"""Plays the games that a stored run still lacks. A new run lacks them all."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path

from balance.analysis.precision import games_wanted
from balance.errors import CardError, InputError
from balance.shell import quoted
from balance.study import store
from balance.study.batches import in_batches
from balance.study.game import Cell, Counts, Game, add_counts
from balance.study.guides import save_guides
from balance.study.pools.base import Pool
from balance.study.pools.logs import LOG
from balance.study.progress import progress, say
from balance.study.runner import Block, Stint, play_stints, player_of


def play_what_is_missing(
    game: Game, folder: Path, header: store.Header, cells: list[Cell], pool: Pool, quiet: bool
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
    header: store.Header
    cells: list[Cell]
    pool: Pool
    writer: store.Writer
    quiet: bool

    def play(self) -> None:
        """Each pass ends before the next is planned, and stored games are met in their own pass.

        So neither the workers nor an interruption can change where `--precision` stops.
        """
        record = store.Record(self.header, self.cells, [{} for _ in self.cells], {})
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
