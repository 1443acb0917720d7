"""Plans `balance price`: player 1 alone may buy a card, against a table where nobody may."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from balance.commands.shared.experiment import plan_experiment
from balance.commands.shared.market import SHARE, MarketGame, plan_one_cell
from balance.commands.shared.market_learner import BASELINE, Terms, on_terms
from balance.core.experiment import Contrast
from balance.core.game import Cell
from balance.games.resident_evil.cell_setup import catalog_of, on_sale
from balance.games.resident_evil.content.catalog import load_catalog
from balance.games.resident_evil.content.lookup import card_labels
from balance.games.resident_evil.content.schema import Card
from balance.games.resident_evil.grid.presence import way_in
from balance.games.resident_evil.house_rules.finder import CardFinder
from balance.games.resident_evil.house_rules.overlay import lay_over
from balance.inputs.errors import InputError
from balance.inputs.shell import quoted
from balance.runs.plan import Plan

STEP = 10
# Fewer than usual, as neighbouring costs steady one another in the fit.
_GAMES = 5_000
_MOST_COSTS, _DEAREST = 50, 9_990
_RANGE = re.compile(r"\s*(\d{1,9})\s*\.\.\s*(\d{1,9})\s*")


def plan_price(game: MarketGame, name: str, study: Path | None, flags: Mapping[str, Any]) -> Plan:
    plan, cell = plan_one_cell(game, study, flags, "price", _GAMES, own=("costs",))
    card = _card_on_sale(name, cell)
    costs = plan.options.read("costs", _read_costs, _usual_costs(card))
    peers = [c for c in on_sale(cell).values() if c.kind == card.kind and c.id != card.id]
    names = card_labels(catalog_of(cell), [card.id, *(peer.id for peer in peers)])
    # Every variant sets the card's cost, so the one that it came with decides nothing.
    axes = {a: v for a, v in cell.axes.items() if a not in (f"{card.name}.cost", f"{card.id}.cost")}
    cell = _costing(replace(cell, axes=axes), card, costs[-1])

    variants = [on_terms(cell, BASELINE, Terms(closed=(card.id,)))]
    contrasts = []
    for cost in costs:
        terms = Terms(closed=(card.id,), allowed=card.id)
        contrasts.append(_edge(len(variants), 0, card.id, cost))
        variants.append(on_terms(_costing(cell, card, cost), f"{names[card.id]} at {cost}", terms))
    for peer in peers:
        contrasts.append(_edge(len(variants) + 1, len(variants), peer.id, peer.cost))
        variants += _with_and_without(cell, card, peer, names[peer.id])
    details = {"card": card.id, "kind": card.kind, "cost": card.cost, "names": names}
    command = plan.command.replace("balance price", f"balance price {quoted(name)}", 1)
    return plan_experiment(
        game, replace(plan, command=command), variants, contrasts, details=details
    )


def _with_and_without(cell: Cell, card: Card, peer: Card, name: str) -> Iterator[Cell]:
    """The card being priced stays closed, or its cost would move the yardstick."""
    closed = (card.id, peer.id)
    yield on_terms(cell, f"{BASELINE} for {name}", Terms(closed))
    yield on_terms(cell, f"{name} at {peer.cost}", Terms(closed, allowed=peer.id))


def _edge(variant: int, baseline: int, card: str, cost: int) -> Contrast:
    return Contrast(variant, baseline, SHARE, {"card": card, "cost": str(cost)})


def _costing(cell: Cell, card: Card, cost: int) -> Cell:
    return lay_over(cell, {"card": {card.id: {"cost": cost}}})


def _card_on_sale(name: str, cell: Cell) -> Card:
    catalog, market = catalog_of(cell), on_sale(cell)
    card = catalog.cards[CardFinder(catalog.cards.values()).for_a_deck(name, near=market)]
    if card.id not in market:
        raise InputError(
            f"{cell.axes['scenario']} doesn't sell {card.name}. "
            f"To bring it in, {way_in(('card', card.id), catalog)}."
        )
    return card


def _usual_costs(card: Card) -> range:
    """From nothing to a step past the dearest printed card of its kind."""
    dearest = max(c.cost for c in load_catalog().cards.values() if c.kind == card.kind)
    return range(0, dearest + STEP + 1, STEP)


def _read_costs(value: Any) -> range:
    if found := _RANGE.fullmatch(str(value)):
        low, high = map(int, found.groups())
        costs = range(low, high + 1, STEP)
        if low % STEP == high % STEP == 0 and high <= _DEAREST and 0 < len(costs) <= _MOST_COSTS:
            return costs
    raise InputError(
        f"{value!r} won't do. Give LOW..HIGH in multiples of {STEP}, such as 20..120: "
        f"at most {_MOST_COSTS} costs, up to {_DEAREST:,}."
    )
