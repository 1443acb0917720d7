"""`balance evolve`: searches for one set-up's best strategy, scores it and writes it to a file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from pathlib import Path
from textwrap import wrap
from typing import Any

import pandas as pd

from balance.commands.shared.one_setup import check_one_setup
from balance.core.game import NONE, Cell, Counts, add_counts
from balance.core.pool import Pool
from balance.games.resident_evil.bots import EXPERT, TUNED
from balance.games.resident_evil.bots.policy.book import Precedent, market_of
from balance.games.resident_evil.bots.policy.files import (
    FORMAT,
    for_market,
    is_file_name,
    read_strategy,
    spellings_in,
    strategy_lines,
    unsold,
)
from balance.games.resident_evil.bots.policy.strategy import Strategy
from balance.games.resident_evil.cell_setup import build_setup, catalog_of, on_sale, own_strategies
from balance.games.resident_evil.content.modes import SPEED
from balance.games.resident_evil.content.setup import Setup
from balance.games.resident_evil.game import ResidentEvil
from balance.games.resident_evil.grid.layout import Defaults
from balance.games.resident_evil.learning.learner import with_strategies
from balance.games.resident_evil.learning.search.arena import Problem, side_of
from balance.games.resident_evil.learning.search.evolution import evolve
from balance.games.resident_evil.learning.search.grounds import in_words
from balance.games.resident_evil.learning.search.training import Trainer
from balance.games.resident_evil.simulator.simulate import load_engine, prepare
from balance.games.resident_evil.text.strategy_text import summarise
from balance.inputs.errors import InputError
from balance.inputs.names import fold, listed
from balance.inputs.options import blame, path_of
from balance.runs.blocks import Stint, play_stints, player_of
from balance.runs.folder import check_new_file, write_new_file
from balance.runs.plan import Plan, make_plan
from balance.runs.progress import announce_compile, progress, say
from balance.stats.figures import Played

SCRATCH = "scratch"
SCORING_GAMES = 4_000


@dataclass(frozen=True)
class Request:
    """A search that is ready to run."""

    plan: Plan
    # "expert", "scratch" or a user's strategy.
    start: str | Strategy
    out: Path
    notes: list[str]

    @property
    def cell(self) -> Cell:
        return self.plan.grid.cells[0]


def read_request(study: Path | None, flags: Mapping[str, Any]) -> Request:
    """Checks everything, and compiles nothing."""
    game = ResidentEvil(Defaults(one_cell=True, goal="compete", bots=(TUNED,)))
    plan = make_plan(
        game, study, flags, name="evolve", games=SCORING_GAMES, keeps_a_run=False, own=("start",)
    )
    cell = _only_cell(plan)
    game.prepare(cell)
    out = plan.out or Path(f"reports/strategy-{datetime.now():%Y%m%d-%H%M%S}.toml")
    with blame(plan.options.origin("out")):
        if not is_file_name(out.name):
            raise InputError(f"{out} won't do. Give a file's name that ends in .toml.")
        check_new_file(out)
    start, notes = plan.options.read("start", partial(_start, cell), None) or (EXPERT, [])
    return Request(plan, start, out, notes)


def _only_cell(plan: Plan) -> Cell:
    check_one_setup(plan.grid.cells, "evolve")
    cell = plan.grid.cells[0]
    if cell.axes["mode"] == SPEED:
        raise InputError("--mode: nobody buys cards in the Speed Mini-Game. Choose another mode.")
    if cell.setup["players"][0]["bot"] != TUNED:
        raise InputError(
            "evolve searches for player 1's strategy, so it takes no bot for them. "
            "Use --start to begin from a strategy, and --opponent for the others."
        )
    return cell


def _start(cell: Cell, value: Any) -> tuple[str | Strategy, list[str]]:
    """With any notes on it."""
    if fold(str(value)) in (EXPERT, SCRATCH):
        return fold(str(value)), []
    if not is_file_name(str(value)):
        raise InputError(f"{value!r} won't do. Give {EXPERT}, {SCRATCH} or a strategy's file.")
    strategy, absent = for_market(read_strategy(path_of(value), catalog_of(cell)), on_sale(cell))
    if strategy.random:
        raise InputError(f"{value} plays at random, which no search can improve. Give {SCRATCH}.")
    if absent and not strategy.buy:
        raise InputError(f"none of the cards of {value} is on sale. Change it or --scenario.")
    return strategy, unsold(str(cell.axes["scenario"]), absent, str(value))


_WIDTH = 96


@dataclass(frozen=True)
class Evolved:
    """What `balance evolve` found."""

    # The strategy's file, which `--bot` plays.
    path: Path
    summary: str
    # A row for the new strategy and one for the expert, on games that the search never saw.
    results: pd.DataFrame
    format: str = field(default="table", repr=False)


def run_request(request: Request) -> Evolved:
    for note in (*request.plan.grid.notes, *request.notes):
        say(f"Note: {note}")
    load_engine(announce_compile)
    with request.plan.backend.opened() as pool:
        return _search(request, pool)


def _search(request: Request, pool: Pool) -> Evolved:
    plan, cell = request.plan, request.cell
    setup, budget = build_setup(cell), cell.setup["budget"]
    trainer, own = Trainer(plan.seed, pool, plan.quiet), own_strategies(cell)
    expert = trainer.precedent(setup)
    fixed = trainer.settled(setup, own, TUNED)
    trained_on = f"search of {budget:,} games: {setup.scenario.slug}, {in_words([setup])}"
    if not plan.quiet:
        say(f"Evolving: a {trained_on}.")
    with progress(budget, plan.quiet) as show:
        start = _precedent(request.start, expert)
        found = evolve(Problem([setup], fixed), start, budget, plan.seed, pool, show)
    found = found.model_copy(update={"trained_on": trained_on})
    results = _scores(request, pool, fixed, {"evolved": found, EXPERT: expert.strategy})
    verdict = _verdict(results, from_expert=start is expert)
    lines = [*summarise(found, prepare(setup, [found] * len(setup.players))), "", verdict]
    summary = "\n".join(part for line in lines for part in wrap(line, _WIDTH) or [""])
    with blame("--out"):
        write_new_file(request.out, _file_text(found, setup, summary).encode())
    return Evolved(request.out, summary, results, plan.format)


def _precedent(start: str | Strategy, expert: Precedent) -> Precedent | None:
    if isinstance(start, Strategy):
        return expert._replace(strategy=start)
    return expert if start == EXPERT else None


def _scores(
    request: Request, pool: Pool, fixed: dict[int, Strategy], entries: dict[str, Strategy]
) -> pd.DataFrame:
    """Each plays player 1's side. Rivals that the user left open are experts."""
    cell, setup = request.cell, build_setup(request.cell)
    players, clears, ours = range(len(setup.players)), setup.is_to_clear, side_of(setup, 0)
    others = [p for p in players if p in fixed or p not in ours]
    bots = list(dict.fromkeys(setup.players[p].bot if p in fixed else EXPERT for p in others))
    column = "win_rate" if clears else "team_1_share" if len(ours) > 1 else "player_1_share"
    figures = [figure for figure in cell.scorecard.figures if figure.column == column]
    rows = []
    for name, strategy in entries.items():
        seated = [fixed.get(p, strategy if p in ours else entries[EXPERT]) for p in players]
        played = Played(0, cell, _play(request.plan, with_strategies(cell, seated), pool))
        value, low, high = played.columns(figures).values()
        rows.append(
            {
                "strategy": name,
                "opponent": listed(bots, "and") if bots else NONE,
                "figure": "win_rate" if clears else "win_share",
                "games": played.games,
                "value": value,
                "low": low,
                "high": high,
            }
        )
    return pd.DataFrame(rows)


def _play(plan: Plan, cell: Cell, pool: Pool) -> Counts:
    game, total = ResidentEvil(), Counts()
    stint = Stint(0, player_of(game, cell, plan.seed, game.prepare(cell)), 0, plan.games)
    play_stints([stint], lambda _, counts: add_counts(total, counts), pool)
    return total


def _verdict(results: pd.DataFrame, from_expert: bool) -> str:
    new, expert = results.to_dict("records")
    rates = [f"{row['value']:.1%} [{row['low']:.1%}, {row['high']:.1%}]" for row in (new, expert)]
    beside = "" if new["opponent"] == NONE else f", beside {new['opponent']}"
    what = (
        f"brought the boss down in time in {rates[0]}{beside}"
        if new["figure"] == "win_rate"
        else f"took {rates[0]} of the wins against {new['opponent']}"
    )
    doubt = "" if new["low"] > expert["high"] else " More games would tell which is better."
    if new["high"] < expert["low"]:
        advice = "" if from_expert else ", or start from the expert"
        doubt = f" So the expert's is better: give a larger --budget{advice}."
    return (
        f"In {new['games']:,} games that the search never saw, it {what}. In its place, the "
        f"expert's own strategy scored {rates[1]}.{doubt}"
    )


def _file_text(strategy: Strategy, setup: Setup, summary: str) -> str:
    names = spellings_in(market_of(setup.catalog, setup.scenario))
    comments = [f"# {line}".rstrip() for line in summary.splitlines()]
    return "\n".join([*comments, "", f"format = {FORMAT}", *strategy_lines(strategy, names), ""])
