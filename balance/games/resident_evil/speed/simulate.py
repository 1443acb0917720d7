"""Plays a set-up of the Speed Mini-Game on its compiled kernel."""

from collections.abc import Callable
from typing import Any

from balance.compiled.jobs import run_games
from balance.compiled.records import new_record
from balance.core.cells import Counts
from balance.core.game import Simulator
from balance.core.record import Brief
from balance.games.resident_evil.content.boxes import boxes_needed
from balance.games.resident_evil.content.catalog import Catalog, load_catalog, speed_cards
from balance.games.resident_evil.speed.counts import read_counts
from balance.games.resident_evil.speed.kernel import Job, kernel
from balance.games.resident_evil.speed.lists import load_lists
from balance.games.resident_evil.speed.narration import narrate
from balance.games.resident_evil.speed.setup import SpeedSetup
from balance.games.resident_evil.speed.tables import gather_decks, write_tables


class SpeedSimulator(Simulator):
    def __init__(self, setup: SpeedSetup, catalog: Catalog | None = None) -> None:
        self.setup, self.catalog = setup, catalog or load_catalog()
        self.decks = gather_decks(self.catalog, load_lists())
        # Never run itself: each batch of games works on a copy.
        self.job = new_record(Job)
        write_tables(self.job.game.tables, setup, self.decks)

    def load(self, on_compile: Callable[[], None]) -> None:
        kernel().load(on_compile)

    def play(self, seed: int, first: int, count: int) -> Counts:
        return read_counts(run_games(kernel(), self.job, seed, first, count).tally)

    def replay(self, seed: int, number: int) -> list[str]:
        job = run_games(kernel(), self.job, seed, number, 1, logged=True)
        return narrate(job.game, self.decks, self.setup)

    def content(self) -> dict[str, Any]:
        cards = [self.catalog.cards[card_id] for card_id in speed_cards()]
        players = zip(self.setup.bots, self.setup.reactions, strict=True)
        return {
            "cards": [card.model_dump(mode="json") for card in cards],
            "lists": [load_lists().model_dump(mode="json")],
            "players": [{"bot": bot, "reaction": reaction} for bot, reaction in players],
            "names": {card.id: card.name for card in cards},
        }

    def brief(self) -> Brief:
        boxes = boxes_needed(self.catalog, speed_cards())
        return Brief({"Boxes": ", ".join(map(str.capitalize, boxes))})
