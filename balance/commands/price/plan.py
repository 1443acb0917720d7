"""Plans `balance price`: player 1 alone may buy a card, against a table where nobody may."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from balance.commands.price.options import PriceOptions
from balance.commands.shared.experiment import plan_experiment
from balance.commands.shared.market import BASELINE, SHARE, plan_one_cell, variant
from balance.commands.shared.ranges import read_numbers
from balance.core.cells import Cell
from balance.core.experiment import Contrast
from balance.inputs.axes import Names, split
from balance.inputs.errors import InputError
from balance.inputs.values import whole_number
from balance.resident_evil.cell_setup import BuyLimits, DeckCell, lay_over
from balance.resident_evil.content.card_names import CardFinder, card_labels, card_spellings
from balance.resident_evil.content.catalog import load_catalog
from balance.resident_evil.content.schema import Card
from balance.resident_evil.grid.in_play import way_in
from balance.runs.plan import Plan

STEP = 10
# With several cards: the axis and the column that say which one a row is about.
PRICED = "priced"
_MOST_COSTS, _HIGHEST_COST = 50, 9_990


def plan_price(options: PriceOptions) -> Plan:
    plan, cell = plan_one_cell(options)
    spellings = Names("card", card_spellings(cell.setup.catalog.cards.values()))
    found = (_card_on_sale(name, cell) for name in split(options.card, spellings))
    cards = list({card.id: card for card in found}.values())
    names = card_labels(cell.setup.catalog, cell.setup.market)
    # Every variant sets its card's cost, so the one that it came with decides nothing.
    costs = {f"{called}.cost" for card in cards for called in (card.name, card.id)}
    cell = replace(cell, axes={a: v for a, v in cell.axes.items() if a not in costs})
    variants: list[Cell] = []
    contrasts: list[Contrast] = []
    for card in cards:
        tried = options.read("costs", _read_costs, _usual_costs(card))
        own, edges = _experiment(cell, card, tried, names, len(variants))
        if len(cards) > 1:
            own = [each.labelled({PRICED: names[card.id]}) for each in own]
            edges = [replace(each, labels={PRICED: card.id} | each.labels) for each in edges]
        variants += own
        contrasts += edges
    first, *more = ({"card": card.id, "kind": card.kind, "cost": card.cost} for card in cards)
    details = first | {"names": names, "more": more}
    return plan_experiment(plan, options, variants, contrasts, details=details)


def _experiment(
    cell: DeckCell, card: Card, costs: list[int], names: dict[str, str], first: int
) -> tuple[list[Cell], list[Contrast]]:
    """For one card. Its variants are numbered from `first`."""
    peers = [c for c in cell.setup.market.values() if c.kind == card.kind and c.id != card.id]
    cell = _costing(cell, card, costs[-1])
    variants = [variant(cell, BASELINE, BuyLimits(closed=(card.id,)))]
    contrasts = []
    for cost in costs:
        limits = BuyLimits(closed=(card.id,), allowed=card.id)
        contrasts.append(_edge(first + len(variants), first, card.id, cost))
        variants.append(variant(_costing(cell, card, cost), f"{names[card.id]} at {cost}", limits))
    for peer in peers:
        baseline = first + len(variants)
        contrasts.append(_edge(baseline + 1, baseline, peer.id, peer.cost))
        variants += _with_and_without(cell, card, peer, names[peer.id])
    return variants, contrasts


def _with_and_without(cell: DeckCell, card: Card, peer: Card, name: str) -> Iterator[Cell]:
    """The card being priced stays closed, or its cost would change the other card's edge."""
    closed = (card.id, peer.id)
    yield variant(cell, f"{BASELINE} for {name}", BuyLimits(closed))
    yield variant(cell, f"{name} at {peer.cost}", BuyLimits(closed, allowed=peer.id))


def _edge(number: int, baseline: int, card: str, cost: int) -> Contrast:
    return Contrast(number, baseline, SHARE, {"card": card, "cost": str(cost)})


def _costing(cell: DeckCell, card: Card, cost: int) -> DeckCell:
    return lay_over(cell, {"card": {card.id: {"cost": cost}}})


def _card_on_sale(name: str, cell: DeckCell) -> Card:
    catalog, market = cell.setup.catalog, cell.setup.market
    card = catalog.cards[CardFinder(catalog.cards.values()).for_a_deck(name, near=market)]
    if card.id not in market:
        raise InputError(
            f"{cell.setup.scenario} doesn't sell {card.name}. "
            f"To bring it in, {way_in(('card', card.id), catalog)}."
        )
    return card


def _usual_costs(card: Card) -> list[int]:
    """From nothing to a step past the most expensive printed card of its kind."""
    highest = max(c.cost for c in load_catalog().cards.values() if c.kind == card.kind)
    return list(range(0, highest + STEP + 1, STEP))


def _read_costs(typed: Any) -> list[int]:
    costs = read_numbers(typed, whole_number(0, _HIGHEST_COST), 0, STEP)
    if len(costs) > _MOST_COSTS or any(cost % STEP for cost in costs):
        raise InputError(
            f"{typed!r} won't do. Give LOW..HIGH in multiples of {STEP}, such as 20..120 or "
            f"30..90:30: at most {_MOST_COSTS} costs."
        )
    return costs
