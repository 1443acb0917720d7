"""A game of coin flips, which shows that the outer layers need no real one."""

import random
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from typing import ClassVar

import balance
from balance.commands.compare.plan import plan_comparison
from balance.commands.shared.options import ExperimentOptions
from balance.core.cells import Axis, Cell, Grid, Legend
from balance.core.game import Game, Learner, Simulator
from balance.core.record import Annotations, Brief, Download
from balance.core.scorecard import Chart, Figure, Panel, Scorecard, Table
from balance.inputs.axes import Names, choose, keys_of, product
from balance.inputs.errors import InputError
from balance.inputs.options import Values
from balance.inputs.values import texts
from balance.runs import store
from balance.runs.execution import execute
from balance.runs.options import RunOptions
from balance.runs.plan import make_plan
from balance.runs.replaying import Which, find_game

CLOCK = 3
ENDINGS = ("win", "late", "unfinished")
WIN_RATE = Figure(
    "win_rate", "rate", ("ending:win",), title="Win rate", heading="win %", percent=True
)


def _seat(seat):
    return Figure(
        f"seat_{seat}_share", "share", (f"seat_share:{seat}",), per=12,
        squares=f"seat_share_squared:{seat}", title=f"Seat {seat}", heading=f"seat {seat}",
        percent=True,
    )  # fmt: skip


def _scorecard(goal):
    outcomes = Panel("Outcomes", ("win_rate",))
    shares = Panel("Shares", ("seat_1_share",), fair="fair_share")
    lengths = tuple(f"length/{ending}" for ending in ENDINGS)
    copies = Figure("copies", "count", ("bought:*",))
    return Scorecard(
        question=f"Coins to {goal}",
        figures=(
            WIN_RATE,
            Figure("unfinished_rate", "rate", ("ending:unfinished",)),
            Figure("mean_rounds", "mean", ("totals:rounds",), squares="totals:rounds_squared"),
            Figure("median_rounds", "median", lengths, title="Median rounds"),
            Figure("fair_share", "quotient", ("seat_share",), per=24, title="Fair", percent=True),
            _seat(1),
            _seat(2),
        ),
        tables=(Table("purchases", "coin", (copies,), source="bought", named=True),),
        panels=(outcomes,) if goal == "clear" else (shares, outcomes),
        charts=(
            Chart("wins", "dots", "Wins", {"win_rate": "in time"}),
            Chart("purchases", "top", "Coins", {"copies": "copies"}, "purchases"),
        ),
        guide=Panel("Where to flip", ("median_rounds",)),
        extremes=("hardest", "easiest") if goal == "clear" else None,
    )


class CoinOptions(ExperimentOptions, RunOptions):
    command = "sweep"

    odds: Values = None
    place: Values = None
    goal: Values = None


class CoinComparison(CoinOptions):
    command = "compare"

    figure: Values = None


@dataclass(frozen=True)
class CoinSetup:
    games_per_second: ClassVar = (100, 1000)

    place: str
    # In percent.
    odds: int


class CoinLearner(Learner):
    def with_searches(self, cells, budget, adapt):
        return [replace(cell, search_games=int(adapt)) for cell in cells], "Coins are flipped."


@dataclass
class CoinSimulator(Simulator):
    """It leaves the playing to the game, so that a test can change that in one subclass."""

    game: "CoinGame"
    prepared: object

    def load(self, on_compile):
        self.game.loaded = True

    def play(self, seed, first, count):
        return self.game.play(self.prepared, seed, first, count)

    def replay(self, seed, number):
        return self.game.replay(self.prepared, seed, number)

    def content(self):
        return {"names": {"coin": self.game.coin}, "odds": self.prepared}

    def annotations(self):
        download = Download("Coins", "coin.txt", self.game.coin)
        return Annotations({"coin": "Two sides."}, {"bot": "Who flips is disputed."}, [download])

    def brief(self):
        return Brief({"Needs": "a coin"}, {"flipper": [f"Flip the {self.game.coin}."]})


class CoinGame(Game):
    """Each round the boss falls with a chance of `odds`%. A random seat takes the win."""

    name = "coins"
    setup_type = CoinSetup
    example_comparison = "--odds 40,60"
    learner = CoinLearner()

    def __init__(self, digest="one", coin="Penny"):
        self.digest = digest
        self.coin = coin
        self.loaded = False

    def grid(self, options, comparing=False):
        goals = Names.of("goal", ["clear", "compete"])
        axes = {
            "place": options.read("place", lambda value: list(texts(value)), ["home"]),
            "odds": options.read("odds", lambda value: list(texts(value)), ["50"]),
            "bot": ["flipper"],
            "goal": options.read("goal", lambda value: keys_of(choose(value, goals)), ["clear"]),
        }
        cells = [
            Cell(
                point,
                _scorecard(point["goal"]),
                CoinSetup(point["place"], int(point["odds"])),
                CLOCK,
            )
            for point in product(axes)
        ]
        wording = {"odds": Axis(phrase="odds of {}", usual="50")}
        return Grid(cells, Legend(apart=["goal"], axes=wording, featured="place"))

    def simulator(self, setup):
        return CoinSimulator(self, self.prepare(setup))

    def engine_digest(self):
        return self.digest

    def prepare(self, setup):
        if setup.place == "nowhere":
            raise InputError("nobody can play nowhere")
        return setup.odds / 100

    def play(self, prepared, seed, first, count):
        counts = defaultdict(Counter)
        for number in range(first, first + count):
            rounds, ending, winner = _flip(prepared, seed, number)
            counts["totals"].update(
                games=1, turns=2 * rounds, rounds=rounds, rounds_squared=rounds**2
            )
            counts["ending"][ending] += 1
            counts[f"length/{ending}"][str(rounds)] += 1
            counts["bought"]["coin"] += rounds
            if ending != "unfinished":
                counts["seat_share"][winner] += 12
                counts["seat_share_squared"][winner] += 144
        return counts

    def replay(self, prepared, seed, number):
        return [str(part) for part in _flip(prepared, seed, number)]


def _flip(odds, seed, number):
    luck = random.Random(f"{seed}/{number}")
    winner = luck.choice("12")
    for rounds in range(1, 41):
        if luck.random() < odds:
            return rounds, "win" if rounds <= CLOCK else "late", winner
    return rounds, "unfinished", winner


def replay(game, folder, cell, number):
    with store.reading(folder) as run:
        found = find_game(game, run, Which(cell, number))
    return found.simulator.replay(found.seed, found.number)


def with_odds(cell, odds):
    return replace(cell, setup=replace(cell.setup, odds=odds)).labelled({"odds": odds})


def plan_coins(game, flags, kind=CoinOptions):
    options = kind.parse(flags)
    return make_plan(game, options, game.grid(options))


def plan_coin_comparison(game, flags):
    return plan_comparison(game, CoinComparison.parse(flags))


def play_coins(out, game=None, draw=False, **options):
    plan = plan_coins(game or CoinGame(), {"games": 600, "quiet": True, "out": out} | options)
    return balance.render(execute(plan), no_report=not draw)
