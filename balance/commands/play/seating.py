"""Settles which game is played, and which of its seats are answered from outside."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from balance.commands.play.options import PlayOptions, StartOptions
from balance.commands.shared.one_setup import one_setup
from balance.core.cells import Grid
from balance.inputs.axes import Choice, Names, choose
from balance.inputs.errors import InputError, blame
from balance.inputs.values import PathLike, whole_number
from balance.resident_evil.bots.defaults import EXPERT
from balance.resident_evil.bots.policy.strategy import LearnedStrategy, Strategy
from balance.resident_evil.cell_setup import CellSetup, DeckCell, with_setup
from balance.resident_evil.game import GAME, DeckSimulator
from balance.resident_evil.grid.layout import Defaults
from balance.resident_evil.stepping.own_bots import by_seat
from balance.resident_evil.stepping.stepper import Stepper, repeating
from balance.runs import store
from balance.runs.execution import load_engine
from balance.runs.pools.backend import read_backend
from balance.runs.progress import say
from balance.runs.replaying import Which, find_game


@dataclass(frozen=True)
class Takeover:
    round: int
    # By player, from then on: with the expert's in the people's seats, for its advice.
    strategies: tuple[LearnedStrategy | Strategy, ...]
    # What users' own bots answered before then, by the number of the question.
    own_answers: Mapping[int, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Seating:
    setup: CellSetup
    seed: int
    number: int
    # Those that are answered from outside. They count from 0, and player 1 is 0.
    players: tuple[int, ...]
    takeover: Takeover | None = None

    def begin(self, simulator: DeckSimulator) -> Stepper:
        """The game, at its first question for one of `players`."""
        stepper = Stepper(simulator.cards)
        stepper.deal(self.seed, self.number)
        seats = [stepper.seat_of(player) for player in self.players]
        if not self.takeover:
            stepper.seat(seats, by_seat(stepper, simulator.answerers))
            stepper.go_on()
            return stepper
        stepper.seat(range(len(self.setup.players)), {})
        stepper.go_on()
        while not stepper.over and stepper.game.round_number < self.takeover.round:
            stepper.give(repeating(self.takeover.own_answers)(stepper))
            stepper.go_on()
        stepper.seat(seats, {})
        if not stepper.over and self.takeover.strategies != self.setup.strategies:
            stepper.change_strategies(self.takeover.strategies)
        if not stepper.over and stepper.asked_seat not in seats:
            stepper.go_on()
        return stepper


def new_seating(options: StartOptions, everyone: bool) -> Seating:
    """With `everyone`, all the seats are the default, unless the options name a bot."""
    grid, cell = one_setup(options, Defaults())
    setup, count = cell.setup, len(cell.setup.players)
    seats = _named_seats(options, count)
    # Unless the game is named, player 1 gets the first seat named, with any --character.
    number = options.number or 0
    if options.number is None and seats and setup.rotate_seats:
        number = seats[0]
    has_bots = any(name in options for name in ("bot", "opponent")) or setup.bots != {EXPERT}
    usual = range(count if everyone and not has_bots and not setup.own_bots else 1)
    players = _players_in(seats, setup, number) or tuple(usual)
    cell = _taught(_with_experts(cell, players), options, grid)
    return Seating(cell.setup, options.seed, number, players)


def taking_over(run_dir: PathLike, options: PlayOptions) -> Seating:
    def typed(name: str) -> str | None:
        return options.read(name, str, None)

    with store.reading(store.run_folder(run_dir)) as run:
        if run.header.game != GAME.name:
            raise InputError(f"--replay: people can play only {GAME.name}. Give a run of that.")
        which = Which(typed("cell"), options.number, typed("ending"), typed("pick"))
        found = find_game(GAME, run, which)
    if not isinstance(found.simulator, DeckSimulator):
        raise InputError("--replay: the Speed Mini-Game has no turns. Give a cell of another mode.")
    setup = found.cell.setup
    ended = found.simulator.finished(found.seed, found.number)
    with blame(options.origin("round")):
        start = whole_number(1, int(ended.game.round_number))(typed("round") or 1)
    seats = _named_seats(options, len(setup.players))
    players = _players_in(seats, setup, found.number) or (0,)
    strategies = list(setup.strategies)
    if novices := [player for player in players if setup.compiled_bots[player] != EXPERT]:
        experts = _with_experts(found.cell, tuple(range(len(strategies))))
        for player in novices:
            strategies[player] = _taught(experts, options, Grid([])).setup.strategies[player]
    takeover = Takeover(start, tuple(strategies), ended.own_answers)
    seating = Seating(setup, found.seed, found.number, players, takeover)
    if seating.begin(found.simulator).over:
        raise InputError(
            f"--round: your seat has no decision left from round {start} on. Give an earlier one."
        )
    say(found.title)
    for name in {name for player, name in setup.own_players.items() if player not in players}:
        say(f"Note: a run cannot keep the function {name}, so the expert takes its place.")
    return seating


def _named_seats(options: StartOptions, count: int) -> list[int]:
    names = Names("seat", {f"P{seat + 1}": [str(seat + 1)] for seat in range(count)})
    chosen: list[Choice] = options.read("play_as", partial(choose, names=names), [])
    return [names.keys.index(choice.key) for choice in chosen]


def _players_in(seats: list[int], setup: CellSetup, number: int) -> tuple[int, ...]:
    shift = number if setup.rotate_seats else 0
    return tuple(sorted((seat - shift) % len(setup.players) for seat in seats))


def _with_experts(cell: DeckCell, players: tuple[int, ...]) -> DeckCell:
    """The expert thinks along with whoever answers for these."""
    seated = enumerate(cell.setup.players)
    lineup = tuple(replace(each, bot=EXPERT) if n in players else each for n, each in seated)
    return with_setup(cell, players=lineup, strategies=())


def _taught(cell: DeckCell, options: StartOptions, grid: Grid) -> DeckCell:
    load_engine(GAME, [cell], grid.notes)
    with read_backend(options.without("bot", "opponent", "seat")).opened() as pool:
        learned = GAME.learner.learn(replace(grid, cells=[cell]), options.seed, pool, options.quiet)
    return learned.cells[0]
