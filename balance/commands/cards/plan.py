"""Plans `balance cards`: player 1 barred from each card, and given each, against a baseline."""

from dataclasses import replace

from balance.commands.cards.options import CardsOptions
from balance.commands.shared.experiment import plan_experiment
from balance.commands.shared.market import BASELINE, SHARE, plan_one_cell, variant
from balance.core.cells import Cell
from balance.core.experiment import Contrast
from balance.core.scorecard import Figure, Table
from balance.resident_evil.cell_setup import BuyLimits, with_first_player
from balance.resident_evil.content.card_names import card_labels
from balance.runs.plan import Plan

_PURCHASES = (
    Figure("bought_per_game", "quotient", ("bought:*",)),
    Figure("mean_round_bought", "quotient", ("bought_rounds:*",), over="bought:*"),
)


def plan_cards(options: CardsOptions) -> Plan:
    plan, cell = plan_one_cell(options)
    market = cell.setup.market
    names = card_labels(cell.setup.catalog, market)
    cell = _counting_purchases(cell, tuple(market))
    variants, contrasts = [variant(cell, BASELINE)], []
    for card, name in names.items():
        barred, gifted = len(variants), len(variants) + 1
        variants.append(variant(cell, f"barred from {name}", BuyLimits(barred=card)))
        variants.append(variant(with_first_player(cell, gift=card), f"free {name}"))
        contrasts.append(Contrast(0, barred, SHARE, {"card": card, "test": "barred_loss"}))
        contrasts.append(Contrast(gifted, 0, SHARE, {"card": card, "test": "free_gain"}))
    cards = [
        {"card": key, "name": names[key], "kind": card.kind, "cost": card.cost}
        for key, card in market.items()
    ]
    details = {"cards": cards, "killers": "Which Infected and other cards fell the characters"}
    return plan_experiment(plan, options, variants, contrasts, details=details)


def _counting_purchases(cell: Cell, cards: tuple[str, ...]) -> Cell:
    tables = (*cell.scorecard.tables, Table("market", "card", _PURCHASES, cards, named=True))
    return replace(cell, scorecard=replace(cell.scorecard, tables=tables))
