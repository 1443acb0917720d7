"""Plays a set-up of the Speed Mini-Game on its compiled kernel."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from balance.compiled.jobs import run_games
from balance.compiled.records import new_record
from balance.core.game import Counts
from balance.games.resident_evil.content.speed_lists import load_lists, speed_cards
from balance.games.resident_evil.speed.counts import read_counts
from balance.games.resident_evil.speed.kernel import Job, engine_digest, kernel
from balance.games.resident_evil.speed.narration import narrate
from balance.games.resident_evil.speed.setup import SpeedSetup
from balance.games.resident_evil.speed.tables import Decks, gather_decks, write_tables

__all__ = [
    "Counts", "Prepared", "describe", "engine_digest", "load_engine", "play", "prepare", "replay",
]  # fmt: skip


@dataclass(frozen=True)
class Prepared:
    setup: SpeedSetup
    decks: Decks
    # Never run itself: each batch of games works on a copy.
    job: Job


def load_engine(on_compile: Callable[[], None]) -> None:
    kernel().load(on_compile)


def prepare(setup: SpeedSetup) -> Prepared:
    """May raise InputError; compiles nothing."""
    decks = gather_decks(setup.catalog, load_lists())
    job = new_record(Job)
    write_tables(job.game.tables, setup, decks)
    return Prepared(setup, decks, job)


def play(prepared: Prepared, seed: int, first: int, count: int) -> Counts:
    """Play games `first` to `first + count - 1`. Safe to call from many threads."""
    return read_counts(run_games(kernel(), prepared.job, seed, first, count).tally)


def replay(prepared: Prepared, seed: int, number: int) -> list[str]:
    return narrate(
        run_games(kernel(), prepared.job, seed, number, 1, logged=True).game,
        prepared.decks,
        prepared.setup,
    )


def describe(prepared: Prepared) -> dict[str, Any]:
    """All the content that the games depend on, fit for JSON."""
    setup = prepared.setup
    cards = [setup.catalog.cards[card_id] for card_id in speed_cards()]
    players = zip(setup.bots, setup.reactions, strict=True)
    return {
        "cards": [card.model_dump(mode="json") for card in cards],
        "lists": [load_lists().model_dump(mode="json")],
        "players": [{"bot": bot, "reaction": reaction} for bot, reaction in players],
        "names": {card.id: card.name for card in cards},
    }
