"""Validates every option of a sweep, and says what it would play."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from balance.core.experiment import Experiment
from balance.core.game import Cell, Game, Grid
from balance.core.record import DEFAULT_CAP, LEAST_GAMES_FOR_PRECISION
from balance.inputs import toml_file
from balance.inputs.axes import Names, texts
from balance.inputs.errors import InputError
from balance.inputs.names import fold
from balance.inputs.options import (
    Given,
    Options,
    blame,
    flag,
    from_flags,
    from_table,
    path_of,
    positive_number,
    whole_number,
    yes_or_no,
)
from balance.inputs.shell import command_of
from balance.runs.folder import check_usable
from balance.runs.pools import backend as pools

DEFAULT_GAMES = 10_000
MOST_GAMES = 10**12
DEFAULT_SEED = 1
FORMATS = ("table", "csv", "json")

# These change how a run is made or shown, never its figures.
INCIDENTAL = (*pools.OPTIONS, "out", "format", "no_report", "open", "quiet")
_STUDY = toml_file.Kind("study file", "leave it out and use flags", "games = 1000")
CONTROLS = ("game", "games", "seed", *INCIDENTAL)
_SWITCHES = ("adapt",)


@dataclass(frozen=True)
class Plan:
    """A sweep that is ready to play. `sweep(dry_run=True)` stops here."""

    grid: Grid
    # In each cell; with `precision`, the most.
    games: int
    seed: int
    backend: pools.Backend
    out: Path | None
    format: str
    no_report: bool
    open: bool
    quiet: bool
    # The shortest and longest likely time to play, compiling and drawing apart.
    seconds: tuple[float, float]
    # The command and the study file's text, which together repeat the run.
    command: str
    study: str
    name: str
    # Those that the command reads for itself.
    options: Options = field(repr=False, compare=False)
    # The half-width at which an interval is tight enough.
    precision: float | None = None
    experiment: Experiment | None = None

    @property
    def workers(self) -> int:
        return self.backend.workers

    @property
    def total_games(self) -> int:
        return self.games * len(self.grid.cells)


def make_plan(
    game: Game,
    study: Path | None,
    flags: Mapping[str, Any],
    *,
    name: str = "sweep",
    games: int = DEFAULT_GAMES,
    keeps_a_run: bool = True,
    own: Sequence[str] = (),
) -> Plan:
    """`name` is the command's, `games` its default, and `own` the options that it reads itself."""
    known = (*game.options, *CONTROLS, *["precision"] * keeps_a_run, *own)
    text = toml_file.read_text(study, _STUDY) if study else ""
    saved = _saved_options(study, text, known) if study else []
    typed = from_flags(flags, known)
    options = Options(saved + typed)
    if fold(options.read("game", str, game.name)) != fold(game.name):
        raise InputError(
            f"{options.origin('game')}: balance {name} plays only {game.name}. "
            "Remove it, or use sweep or compare."
        )

    precision = options.read("precision", positive_number(is_fraction=True), None)
    games = (
        _cap(options) if precision else options.read("games", whole_number(1, MOST_GAMES), games)
    )
    backend = pools.read_backend(options)
    out = options.read("out", path_of, None)
    if keeps_a_run:
        with blame(options.origin("out")):
            check_usable(out)
    no_report, opens = report_switches(options)
    grid = game.grid(Options(given for given in saved + typed if given.name not in own))
    return Plan(
        grid=grid,
        games=games,
        seed=options.read("seed", whole_number(0, 2**63 - 1), DEFAULT_SEED),
        backend=backend,
        out=out,
        format=options.read("format", output_format, FORMATS[0]),
        no_report=no_report,
        open=opens,
        quiet=options.read("quiet", yes_or_no, False),
        seconds=seconds_to_play(game, grid.cells, games, backend.workers),
        command=_command(name, study, typed),
        study=text,
        name=name,
        options=Options(given for given in saved + typed if given.name in own),
        precision=precision,
    )


def seconds_to_play(
    game: Game, cells: Sequence[Cell], games: int, workers: int
) -> tuple[float, float]:
    times = [
        [(games + game.games_to_train(cell)) / rate for rate in game.games_per_second(cell)]
        for cell in cells
    ]
    slow, fast = (sum(seconds) / workers for seconds in zip(*times, strict=True))
    return fast, slow


def _cap(options: Options) -> int:
    cap = options.read("games", whole_number(1, MOST_GAMES), DEFAULT_CAP)
    if cap < LEAST_GAMES_FOR_PRECISION:
        raise InputError(
            f"{options.origin('games')}: with --precision this is the most games to play. "
            f"Give {LEAST_GAMES_FOR_PRECISION:,} or more, or remove one of the two."
        )
    return cap


def report_switches(options: Options) -> tuple[bool, bool]:
    """--no-report and --open."""
    no_report, opens = (options.read(name, yes_or_no, False) for name in ("no_report", "open"))
    if no_report and opens:
        raise InputError(
            f"{options.origin('open')}: there is no page to open with "
            f"{options.origin('no_report')}. Remove one of the two."
        )
    return no_report, opens


def output_format(value: Any) -> str:
    return Names.of("format", FORMATS).find(str(value))


def read_study(study: Path) -> dict[str, Any]:
    return toml_file.parse(study, toml_file.read_text(study, _STUDY), _STUDY)


def _saved_options(study: Path, text: str, known: tuple[str, ...]) -> list[Given]:
    table = toml_file.parse(study, text, _STUDY)
    if {"dry_run", "dry-run"} & table.keys():
        raise InputError(f"{study}, key dry_run: remove it, and add --dry-run to the command.")
    return from_table(table, known, str(study))


def _command(name: str, study: Path | None, typed: list[Given]) -> str:
    words = ["balance", name, *([str(study)] if study else [])]
    for given in typed:
        if given.name in _SWITCHES:
            words += [flag(given.name)] * (given.value is True)
        elif given.name not in INCIDENTAL:
            for value in _as_typed(given.value):
                words += [flag(given.name), value]
    return command_of(words)


def _as_typed(value: Any) -> list[str]:
    if isinstance(value, Mapping):
        return [f"{key}={', '.join(texts(values))}" for key, values in value.items()]
    if isinstance(value, list | tuple):
        return [text for item in value for text in _as_typed(item)]
    return list(texts(value))
