"""Plans `balance cards`: player 1 barred from each card, and given each, against a baseline."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from balance.commands.shared.experiment import plan_experiment
from balance.commands.shared.market import SHARE, MarketGame, plan_one_cell
from balance.commands.shared.market_learner import BASELINE, Terms, on_terms
from balance.core.experiment import Contrast
from balance.core.game import Cell
from balance.core.scorecard import Figure, Table
from balance.games.resident_evil.cell_setup import catalog_of, on_sale
from balance.games.resident_evil.content.lookup import card_labels
from balance.runs.plan import DEFAULT_GAMES, Plan

_PURCHASES = (
    Figure("bought_per_game", "quotient", ("bought:*",)),
    Figure("mean_round_bought", "quotient", ("bought_rounds:*",), over="bought:*"),
)


def plan_cards(game: MarketGame, study: Path | None, flags: Mapping[str, Any]) -> Plan:
    plan, cell = plan_one_cell(game, study, flags, "cards", DEFAULT_GAMES)
    market = on_sale(cell)
    names = card_labels(catalog_of(cell), market)
    cell = _counting_purchases(cell, tuple(market))
    variants, contrasts = [on_terms(cell, BASELINE, Terms())], []
    for card, name in names.items():
        barred, gifted = len(variants), len(variants) + 1
        variants.append(on_terms(cell, f"barred from {name}", Terms(barred=card)))
        variants.append(on_terms(cell, f"free {name}", Terms(gift=card)))
        contrasts.append(Contrast(0, barred, SHARE, {"card": card, "test": "barred_loss"}))
        contrasts.append(Contrast(gifted, 0, SHARE, {"card": card, "test": "free_gain"}))
    cards = [
        {"card": key, "name": names[key], "kind": card.kind, "cost": card.cost}
        for key, card in market.items()
    ]
    details = {"cards": cards, "killers": "Which Infected and other cards fell the characters"}
    return plan_experiment(game, plan, variants, contrasts, details=details)


def _counting_purchases(cell: Cell, cards: tuple[str, ...]) -> Cell:
    tables = (*cell.scorecard.tables, Table("market", "card", _PURCHASES, cards, named=True))
    return replace(cell, scorecard=replace(cell.scorecard, tables=tables))
