"""Runs the search of `balance evolve`, scores what it finds, and writes it to a file."""

from dataclasses import dataclass, field
from pathlib import Path
from textwrap import wrap

import pandas as pd

from balance.commands.evolve.options import EvolveOptions
from balance.commands.evolve.plan import EvolutionPlan
from balance.core.cells import NONE, Cell, Counts, add_counts
from balance.core.pool import Pool
from balance.inputs.errors import blame
from balance.inputs.names import listed
from balance.resident_evil.bots.defaults import EXPERT, TUNED
from balance.resident_evil.bots.policy.book import Precedent
from balance.resident_evil.bots.policy.files import spellings_in, strategy_file
from balance.resident_evil.bots.policy.strategy import Strategy
from balance.resident_evil.game import GAME
from balance.resident_evil.learning.learner import with_strategies
from balance.resident_evil.learning.search.arena import Problem, side_of
from balance.resident_evil.learning.search.evolution import evolve
from balance.resident_evil.learning.search.grounds import in_words
from balance.resident_evil.learning.search.training import Trainer
from balance.resident_evil.simulator.simulate import prepare
from balance.resident_evil.text.strategy_text import summarise
from balance.runs.blocks import Span, play_spans, player_of
from balance.runs.execution import load_engine
from balance.runs.folder import write_new_file
from balance.runs.progress import progress, say
from balance.stats.figures import PlayedCell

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


def search_and_score(plan: EvolutionPlan) -> Evolved:
    load_engine(GAME, [plan.cell], plan.notes)
    with plan.backend.opened() as pool:
        return _search(plan, pool)


def _search(plan: EvolutionPlan, pool: Pool) -> Evolved:
    options, stored = plan.options, plan.cell.setup
    setup, budget, own = stored.resolved(), stored.budget, stored.strategy_files
    trainer = Trainer(options.seed, pool, options.quiet)
    expert = trainer.precedent(setup)
    fixed = trainer.settled(setup, own, TUNED)
    trained_on = f"search of {budget:,} games: {setup.scenario.slug}, {in_words([setup])}"
    if not options.quiet:
        say(f"Evolving: a {trained_on}.")
    with progress(budget, options.quiet) as show:
        start = _precedent(plan.start, expert)
        found = evolve(Problem([setup], fixed), start, budget, options.seed, pool, show)
    found = found.model_copy(update={"trained_on": trained_on})
    results = _scores(plan, pool, fixed, {"evolved": found, EXPERT: expert.strategy})
    verdict = _verdict(results, from_expert=start is expert)
    lines = [*summarise(found, prepare(setup, [found] * len(setup.players))), "", verdict]
    summary = "\n".join(part for line in lines for part in wrap(line, _WIDTH) or [""])
    text = strategy_file(found, spellings_in(stored.market), summary)
    with blame("--out"):
        write_new_file(plan.out, text.encode())
    return Evolved(plan.out, summary, results, options.format)


def _precedent(start: str | Strategy, expert: Precedent) -> Precedent | None:
    if isinstance(start, Strategy):
        return expert._replace(strategy=start)
    return expert if start == EXPERT else None


def _scores(
    plan: EvolutionPlan, pool: Pool, fixed: dict[int, Strategy], entries: dict[str, Strategy]
) -> pd.DataFrame:
    """Each plays player 1's side. Rivals that the user left open are experts."""
    cell, setup = plan.cell, plan.cell.setup.resolved()
    players, clears, ours = range(len(setup.players)), setup.is_to_clear, side_of(setup, 0)
    others = [p for p in players if p in fixed or p not in ours]
    bots = list(dict.fromkeys(setup.players[p].bot if p in fixed else EXPERT for p in others))
    column = "win_rate" if clears else "team_1_share" if len(ours) > 1 else "player_1_share"
    figures = [figure for figure in cell.scorecard.figures if figure.column == column]
    rows = []
    for name, strategy in entries.items():
        seated = [fixed.get(p, strategy if p in ours else entries[EXPERT]) for p in players]
        played = PlayedCell(0, cell, _play(plan.options, with_strategies(cell, seated), pool))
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


def _play(options: EvolveOptions, cell: Cell, pool: Pool) -> Counts:
    total = Counts()
    span = Span(0, player_of(GAME, cell, options.seed), 0, options.games)
    play_spans([span], lambda _, counts: add_counts(total, counts), pool)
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
