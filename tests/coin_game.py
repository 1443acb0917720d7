"""A game of coin flips, which shows that the outer layers need no real one."""

import random
from collections import Counter, defaultdict
from dataclasses import replace

from balance import api
from balance.core.game import Annotations, Axis, Brief, Cell, Download, Grid, Legend
from balance.core.scorecard import Chart, Figure, Panel, Scorecard, Table
from balance.inputs.axes import Names, choose, keys_of, product, texts
from balance.inputs.errors import InputError
from balance.runs.execution import execute
from balance.runs.plan import make_plan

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


class CoinGame:
    """Each round the boss falls with a chance of `odds`%. A random seat takes the win."""

    name = "coins"
    options = ("odds", "place", "goal")
    example_comparison = "--odds 40,60"

    def __init__(self, digest="one", coin="Penny"):
        self.digest = digest
        self.coin = coin
        self.loaded = False

    def grid(self, options):
        goals = Names.of("goal", ["clear", "compete"])
        axes = {
            "place": options.read("place", lambda value: list(texts(value)), ["home"]),
            "odds": options.read("odds", lambda value: list(texts(value)), ["50"]),
            "bot": ["flipper"],
            "goal": options.read("goal", lambda value: keys_of(choose(value, goals)), ["clear"]),
        }
        cells = [Cell(point, _scorecard(point["goal"]), CLOCK) for point in product(axes)]
        wording = {"odds": Axis(phrase="odds of {}", usual="50")}
        return Grid(cells, Legend(apart=["goal"], axes=wording, featured="place"))

    def games_per_second(self, cell):
        return 100, 1000

    def games_to_train(self, cell):
        return 0

    def coach(self, cells, options, adapt):
        return [replace(cell, search_games=int(adapt)) for cell in cells], "Coins are flipped."

    def train(self, grid, seed, pool, quiet):
        return grid

    def prepare(self, cell):
        if cell.axes["place"] == "nowhere":
            raise InputError("nobody can play nowhere")
        return int(cell.axes["odds"]) / 100

    def describe(self, prepared):
        return {"names": {"coin": self.coin}, "odds": prepared}

    def annotate(self, cell, prepared):
        download = Download("Coins", "coin.txt", self.coin)
        return Annotations({"coin": "Two sides."}, {"bot": "Who flips is disputed."}, [download])

    def brief(self, cell, prepared):
        return Brief({"Needs": "a coin"}, {"flipper": [f"Flip the {self.coin}."]})

    def engine_digest(self, cells):
        return self.digest

    def load_engine(self, cells, on_compile):
        self.loaded = True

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


def play_coins(out, game=None, draw=False, **options):
    game = game or CoinGame()
    plan = make_plan(game, None, {"games": 600, "quiet": True, "out": out} | options)
    return api.render(execute(game, plan), no_report=not draw)
