"""Plays a set-up on the compiled engine."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from balance.compiled.jobs import run_games
from balance.compiled.records import new_record
from balance.core.game import Counts
from balance.games.resident_evil.bots.mind import RIVALRY
from balance.games.resident_evil.bots.policy.book import built_in
from balance.games.resident_evil.bots.policy.reading import read_cards
from balance.games.resident_evil.bots.policy.strategy import Strategy
from balance.games.resident_evil.bots.policy.style import face_numbers, style_from, with_buy_list
from balance.games.resident_evil.compiler.failures import check_formulas
from balance.games.resident_evil.compiler.tables import compile_setup
from balance.games.resident_evil.content.schema import Card, Entry
from balance.games.resident_evil.content.setup import Setup
from balance.games.resident_evil.simulator.counts import read_counts
from balance.games.resident_evil.simulator.kernel import Job, engine_digest, kernel
from balance.games.resident_evil.simulator.narration import narrate

__all__ = [
    "Counts", "Prepared", "describe", "engine_digest", "load_engine", "play", "prepare", "replay",
]  # fmt: skip


@dataclass(frozen=True)
class Prepared:
    setup: Setup
    # The card at index i is face i + 1.
    cards: list[Card]
    strategies: list[Strategy]
    # Never run itself: each batch of games works on a copy.
    job: Job


def load_engine(on_compile: Callable[[], None]) -> None:
    kernel().load(on_compile)


def prepare(
    setup: Setup, strategies: Sequence[Strategy] | None = None, extras: Iterable[str] = ()
) -> Prepared:
    """`strategies` stand in for the players' named bots."""
    job = new_record(Job)
    tables, mind = job.game.tables, job.mind
    cards = compile_setup(setup, tables, extras)
    read_cards(tables, mind)
    mind.cooperative = setup.goal == "clear"
    mind.rivalry = RIVALRY // max(1, len(setup.players) - 1)
    chosen = strategies or [built_in(player.bot, setup) for player in setup.players]
    completed = [with_buy_list(strategy, cards, tables) for strategy in chosen]
    for player, strategy in enumerate(completed):
        mind.styles[player] = style_from(strategy, face_numbers(cards))
    return Prepared(setup, cards, completed, job)


def play(prepared: Prepared, seed: int, first: int, count: int) -> Counts:
    """Play games `first` to `first + count - 1`. Safe to call from many threads."""
    job = run_games(kernel(), prepared.job, seed, first, count)
    check_formulas(job.game, prepared.cards)
    return read_counts(job, prepared.cards)


def replay(prepared: Prepared, seed: int, number: int) -> list[str]:
    return narrate(
        run_games(kernel(), prepared.job, seed, number, 1, logged=True).game,
        prepared.cards,
        prepared.setup,
    )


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
        **{name: [entry.model_dump(mode="json") for entry in part] for name, part in parts.items()},
        "names": {card.id: card.name for card in prepared.cards},
    }
