"""Plays a set-up on the compiled engine."""

import ast
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from balance.compiled.jobs import run_games
from balance.compiled.records import new_record
from balance.compiled.vectors import ONE
from balance.core.cells import Counts
from balance.inputs.errors import CardError
from balance.resident_evil.bots.network import QUANTILES
from balance.resident_evil.bots.policy.card_notes import read_cards
from balance.resident_evil.bots.policy.compile import design_numbers, set_policies, with_buy_list
from balance.resident_evil.bots.policy.strategy import Strategy
from balance.resident_evil.bots.records import RIVALRY
from balance.resident_evil.compiler.tables import compile_setup
from balance.resident_evil.content.schema import Card, Entry
from balance.resident_evil.content.setup import Setup
from balance.resident_evil.engine.effect_words import Symbol
from balance.resident_evil.engine.game import Game
from balance.resident_evil.simulator.counts import read_counts
from balance.resident_evil.simulator.kernel import Job, kernel

_GUMBEL = [round(-ONE * math.log(-math.log((n + 0.5) / QUANTILES))) for n in range(QUANTILES)]


@dataclass(frozen=True)
class Prepared:
    setup: Setup
    # The card at index i is design i + 1.
    cards: list[Card]
    strategies: list[Strategy]
    # Never run itself: each batch of games works on a copy.
    job: Job
    # The statement behind each step that asks a question.
    asking: dict[int, ast.stmt]


def prepare(setup: Setup, strategies: Sequence[Strategy], extras: Iterable[str] = ()) -> Prepared:
    """With a strategy for each player."""
    job = new_record(Job)
    tables, bot = job.game.tables, job.bot
    cards, asking = compile_setup(setup, tables, extras)
    read_cards(tables, bot.notes)
    bot.gumbel[:] = _GUMBEL
    bot.cooperative = setup.goal == "clear"
    bot.rivalry = RIVALRY // max(1, len(setup.players) - 1)
    completed = [with_buy_list(strategy, cards, tables) for strategy in strategies]
    set_policies(bot, completed, design_numbers(cards))
    return Prepared(setup, cards, completed, job, asking)


def play(prepared: Prepared, seed: int, first: int, count: int) -> Counts:
    """Play games `first` to `first + count - 1`. Safe to call from many threads."""
    job = run_games(kernel(), prepared.job, seed, first, count)
    check_formulas(job.game, prepared.cards)
    return read_counts(job, prepared.cards)


def describe(prepared: Prepared) -> dict[str, Any]:
    """All the content and strategies that the games depend on, fit for JSON."""
    setup = prepared.setup
    characters = {card.id for card in prepared.cards}
    named = {player.inventory for player in setup.players}
    inventories = [
        inventory
        for inventory in setup.catalog.inventories.values()
        if inventory.slug in named or ("custom" in named and inventory.character in characters)
    ]
    parts: dict[str, Sequence[Entry]] = {
        "cards": prepared.cards,
        "basics": [setup.catalog.basics[setup.scenario.basics]],
        "scenario": [setup.scenario],
        "mansion": [setup.mansion],
        "difficulty": [setup.difficulty],
        "inventories": inventories,
        "rulings": [setup.rulings],
        "strategies": prepared.strategies,
    }
    return {
        # A network's weights are large, and the cell's set-up has them already.
        **{
            name: [entry.model_dump(mode="json", exclude={"weights"}) for entry in part]
            for name, part in parts.items()
        },
        "names": {card.id: card.name for card in prepared.cards},
    }


def check_formulas(game: Game, cards: Sequence[Card]) -> None:
    """Names the card whose formula had no answer in a game, which would else count as lost."""
    if game.failed_design:
        card = cards[game.failed_design - 1]
        problem = (
            "divided by 0 in a game. Guard the division with `if`, or write max(1, ...) around "
            "the divisor"
            if game.failed_symbol == Symbol.DIVIDE
            else "went past 18 digits in a game. Divide sooner, or limit it with min(...)"
        )
        raise CardError(f"{card.name} ({card.id}): its effect {problem}.")
