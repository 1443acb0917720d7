"""Runs the search of `balance evolve`, scores what it finds, and writes it to a file."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from textwrap import wrap

import pandas as pd

from balance.commands.evolve.options import EvolveOptions
from balance.commands.evolve.plan import SCRATCH, EvolutionPlan
from balance.core.cells import NONE, Cell, Counts, add_counts
from balance.core.pool import Pool
from balance.inputs.errors import blame
from balance.inputs.names import listed
from balance.resident_evil.bots.defaults import EXPERT, TUNED
from balance.resident_evil.bots.policy.compile import with_buy_list
from balance.resident_evil.bots.policy.files import spellings_in, strategy_file
from balance.resident_evil.bots.policy.strategy import LearnedStrategy, Strategy
from balance.resident_evil.cell_setup import DeckCell, with_setup
from balance.resident_evil.game import GAME
from balance.resident_evil.learning.adapting import Search
from balance.resident_evil.learning.advice import loss_in_words
from balance.resident_evil.learning.buy_list import imitation, polished
from balance.resident_evil.learning.learner import Searcher, settled, with_strategies
from balance.resident_evil.learning.practice import Batch, Practice, Problem
from balance.resident_evil.simulator.simulate import prepare
from balance.resident_evil.text.strategy_text import summarise
from balance.runs.blocks import Span, play_spans, player_of
from balance.runs.execution import load_engine
from balance.runs.folder import write_new_file
from balance.runs.progress import progress, say
from balance.stats.figures import PlayedCell
from balance.stats.intervals import Estimate

_WIDTH = 96
# The part of the budget that polishes the buy list. The rest trains the network that it sums up.
_FOR_THE_LIST = 0.5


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
    stored, options = plan.cell.setup, plan.options
    with plan.backend.opened() as pool:
        problem, expert, learned = _learn(plan, pool)
        found = _as_a_list(plan, problem, learned)
        entries = {"evolved": found, EXPERT: expert, TUNED: learned}
        scores = _scores(plan, pool, dict(problem.fixed), entries)
    ours, experts, networks = (Estimate(*row) for row in scores[["value", "low", "high"]].values)
    lines = [
        *summarise(found, prepare(problem.setup, [found] * len(stored.players))),
        "",
        loss_in_words(ours, networks, options.games, problem.setup.is_to_clear),
        _beside_the_expert(experts, scores["opponent"][0]),
    ]
    summary = "\n".join(part for line in lines for part in wrap(line, _WIDTH) or [""])
    text = strategy_file(found, spellings_in(stored.market), summary)
    with blame("--out"):
        write_new_file(plan.out, text.encode())
    return Evolved(plan.out, summary, scores[:2], options.format)


def _learn(plan: EvolutionPlan, pool: Pool) -> tuple[Problem, Strategy, LearnedStrategy]:
    """The problem, the expert's strategy for it, and the search's."""
    cell, options = plan.cell, plan.options
    cells = [cell, _played_by_experts(cell)]
    budget = round((1 - _FOR_THE_LIST) * cell.setup.budget)
    games = GAME.learner.games_needed(cells) - cell.setup.budget + budget
    with Searcher(games, pool, options.quiet) as searcher:
        fixed, experts = settled(cells, options.seed, searcher)
        problem = Problem(cell.setup.resolved(), fixed)
        (learned,) = searcher.run(Search([problem], budget, options.seed, plan.start == SCRATCH))
    return problem, experts[0], learned


def _played_by_experts(cell: DeckCell) -> DeckCell:
    players = tuple(replace(player, bot=EXPERT) for player in cell.setup.players)
    return with_setup(cell, players=players, budget=0)


def _as_a_list(plan: EvolutionPlan, problem: Problem, learned: LearnedStrategy) -> Strategy:
    practice, options, stored = Practice(problem), plan.options, plan.cell.setup
    starts = [imitation(practice, learned, options.seed)]
    if isinstance(plan.start, Strategy):
        prepared = practice.prepared
        starts.append(with_buy_list(plan.start, prepared.cards, prepared.job.game.tables))
    batch = Batch(options.seed, 0, round(_FOR_THE_LIST * stored.budget))
    if not options.quiet:
        say(f"Polishing a buy list, in {batch.games:,} games.")
    with progress(batch.games, options.quiet) as show:
        found = polished(practice, starts, learned, batch, show)
    place = f"{stored.scenario}, {stored.mode} mode, {stored.goal}, {stored.difficulty}"
    return found.model_copy(update={"trained_on": f"search of {stored.budget:,} games: {place}"})


def _scores(
    plan: EvolutionPlan, pool: Pool, fixed: dict[int, Strategy], entries: dict[str, Strategy]
) -> pd.DataFrame:
    """Each plays player 1's side. Rivals that the user left open are experts."""
    cell, setup = plan.cell, plan.cell.setup.resolved()
    players, clears, ours = range(len(setup.players)), setup.is_to_clear, setup.side_of(0)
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


def _beside_the_expert(expert: Estimate, others: str) -> str:
    company = "" if others == NONE else f", and the other players were {others}"
    return (
        f"The search never saw those games{company}. In its place, the expert scored "
        f"{expert.value:.0%} [{expert.low:.0%}, {expert.high:.0%}]."
    )
