"""The function of each command that plays games. The command line is built from these.

`--help` reads this module, so each function imports its command only when it is called. It plans
first, so that bad input is refused before pandas and matplotlib are loaded.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable
from functools import wraps
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, ParamSpec, Protocol, TypeVar, cast, overload

from balance.commands.cards.options import CardsOptions
from balance.commands.characters.options import CharactersOptions
from balance.commands.compare.options import CompareOptions
from balance.commands.evolve.options import EvolveOptions
from balance.commands.ladder.options import LadderOptions
from balance.commands.play.options import EnvironmentOptions, PlayOptions, StartOptions
from balance.commands.price.options import PriceOptions
from balance.commands.sweep.options import SweepOptions
from balance.commands.tune.options import TuneOptions
from balance.inputs.errors import InputError
from balance.runs.options import RunOptions

if TYPE_CHECKING:
    from balance.commands.cards.result import CardValues
    from balance.commands.characters.result import Characters
    from balance.commands.compare.result import Comparison
    from balance.commands.evolve.result import Evolved
    from balance.commands.ladder.result import Ladder
    from balance.commands.play.environment import Environment
    from balance.commands.price.result import Pricing
    from balance.commands.tune.result import Tuned
    from balance.resident_evil.stepping.live_game import Game
    from balance.runs.plan import Plan
    from balance.runs.run import Run

P = ParamSpec("P")
M = TypeVar("M", bound=RunOptions)
R = TypeVar("R", covariant=True)


class Command(Protocol[P, R]):
    """A function whose parameters are the fields of its options, as an editor will show."""

    @overload
    def __call__(self, *arguments: Any, dry_run: Literal[True], **options: Any) -> Plan: ...
    @overload
    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R: ...


# Each command's function, by its options, in the order of `balance --help`.
COMMANDS: dict[type[RunOptions], Callable[..., Any]] = {}


def command(
    options: Callable[P, M], on_command_line: bool = True
) -> Callable[[Callable[[M], R | Plan]], Command[P, R]]:
    """Make a function of these options into a command. Bad input raises InputError."""
    model = cast(type[M], options)

    def declare(function: Callable[[M], R | Plan]) -> Command[P, R]:
        places = inspect.Signature(model.parameters()[: len(model.arguments())])

        @wraps(function)
        def call(*arguments: Any, **flags: Any) -> Any:
            named = {name: flags.pop(name) for name in model.arguments() if name in flags}
            return function(model.parse(places.bind(*arguments, **named).arguments | flags))

        call.__dict__["__signature__"] = inspect.Signature(model.parameters())
        call.__doc__ = model.__doc__
        if on_command_line:
            COMMANDS[model] = call
        return cast(Command[P, R], call)

    return declare


@command(SweepOptions)
def sweep(options: SweepOptions) -> Run | Plan:
    if options.resume:
        from balance.commands.resuming import resume

        return _report(resume(options.resume, options), options)

    from balance.commands.sweep.plan import plan_sweep

    plan = plan_sweep(options)
    return plan if options.dry_run else _play(plan)


@command(CompareOptions)
def compare(options: CompareOptions) -> Comparison | Plan:
    from balance.commands.compare.plan import plan_comparison

    plan = plan_comparison(options.chosen_game(), options)

    from balance.commands.compare.result import Comparison

    return plan if options.dry_run else Comparison(_play(plan))


@command(CardsOptions)
def cards(options: CardsOptions) -> CardValues | Plan:
    from balance.commands.cards.plan import plan_cards

    plan = plan_cards(options)

    from balance.commands.cards.result import CardValues

    return plan if options.dry_run else CardValues(_play(plan))


@command(PriceOptions)
def price(options: PriceOptions) -> Pricing | Plan:
    from balance.commands.price.plan import plan_price

    plan = plan_price(options)

    from balance.commands.price.result import Pricing

    return plan if options.dry_run else Pricing(_play(plan))


@command(CharactersOptions)
def characters(options: CharactersOptions) -> Characters | Plan:
    from balance.commands.characters.plan import plan_characters

    plan = plan_characters(options)

    from balance.commands.characters.result import Characters

    return plan if options.dry_run else Characters(_play(plan))


@command(TuneOptions)
def tune(options: TuneOptions) -> Tuned | Plan:
    from balance.commands.tune.plan import plan_tuning

    plan = plan_tuning(options)

    from balance.commands.tune.result import Tuned
    from balance.commands.tune.search import estimate, search_and_confirm

    return estimate(plan) if options.dry_run else Tuned(_report(search_and_confirm(plan), options))


@command(EvolveOptions)
def evolve(options: EvolveOptions) -> Evolved:
    from balance.commands.evolve.plan import plan_evolution

    plan = plan_evolution(options)

    from balance.commands.evolve.result import search_and_score

    return search_and_score(plan)


@command(LadderOptions)
def ladder(options: LadderOptions) -> Ladder | Plan:
    from balance.commands.ladder.plan import plan_ladder

    plan = plan_ladder(options)

    from balance.commands.ladder.result import Ladder

    return plan if options.dry_run else Ladder(_play(plan))


@command(PlayOptions)
def play(options: PlayOptions) -> None:
    from balance.commands.play.dialogue import Dialogue
    from balance.commands.play.game_in_play import open_game

    Dialogue(open_game(options)).run()


@command(StartOptions, on_command_line=False)
def start(options: StartOptions) -> Game:
    from balance.commands.play.seating import new_seating
    from balance.resident_evil.game import DeckSimulator
    from balance.resident_evil.stepping.live_game import Game

    seating = new_seating(options, everyone=True)
    return Game(seating.begin(DeckSimulator(seating.setup)))


@command(EnvironmentOptions, on_command_line=False)
def environment(options: EnvironmentOptions) -> Environment:
    if not find_spec("pettingzoo"):
        raise InputError(
            "PettingZoo is not installed. In the folder of balance, run: "
            'pip install -e ".[pettingzoo]"'
        )

    from balance.commands.play.environment import Environment
    from balance.commands.play.seating import new_seating

    return Environment(new_seating(options, everyone=True))


def _play(plan: Plan) -> Run:
    from balance.runs.execution import execute

    return _report(execute(plan), plan.options)


def _report(folder: Path, options: RunOptions) -> Run:
    from balance.commands.runs import render

    return render(folder, no_report=options.no_report, open=options.open)
