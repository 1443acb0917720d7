"""The `add_pile` and `swap_pile` axes, which change the market of whatever scenario is played."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from balance.core.cells import NONE, Cell
from balance.inputs.axes import Choice, Names, split
from balance.inputs.errors import InputError
from balance.inputs.names import fold, listed
from balance.resident_evil.cell_setup import DeckCell, lay_over, map_deck_cells
from balance.resident_evil.content.boxes import OwnedBoxes
from balance.resident_evil.content.card_names import CardFinder, card_labels, card_spellings
from balance.resident_evil.content.catalog import Catalog
from balance.resident_evil.content.schema import DECK_KINDS
from balance.resident_evil.house_rules.entries import check_market
from balance.resident_evil.house_rules.overlay import Overlay

ADD, SWAP = "add-pile", "swap-pile"


@dataclass(frozen=True)
class NewPile:
    card: str
    # A card of the pile that it replaces.
    old: str | None = None


# The values of one axis, by their labels. Each may bring several piles.
Markets = dict[str, list[NewPile]]


def read_piles(axis: str, value: Any, owned_boxes: OwnedBoxes, sold: Collection[str]) -> Markets:
    """`sold` are the cards on sale anywhere in the grid, which settles ambiguous names."""
    catalog = owned_boxes.catalog
    finder = CardFinder(catalog.cards.values())
    markets = {}
    spellings = Names("card", card_spellings(catalog.cards.values()))
    for text in split(value, spellings):
        parts = [] if fold(text) == NONE else _parts(axis, text, finder, spellings)
        piles = [_new_pile(axis, part, finder, sold) for part in parts]
        owned_boxes.playable(
            "card", [Choice(p.card, named=True) for p in piles], lambda card: [card]
        )
        names = card_labels(catalog, [card for p in piles for card in (p.old, p.card) if card])
        labels = ["=".join(names[card] for card in (p.old, p.card) if card) for p in piles]
        markets["+".join(labels) or NONE] = piles
    return markets


def _parts(axis: str, text: str, finder: CardFinder, names: Names) -> list[str]:
    """A + joins piles, unless it is part of a name."""
    if axis == ADD:
        return list(names.split(text, "+"))
    if _sides(text, finder):
        return [text]
    for at, sign in enumerate(text):
        # In "A=B++C=D" the first + belongs to B.
        if (
            sign == "+"
            and not text[at + 1 :].lstrip().startswith("+")
            and _sides(text[:at], finder)
        ):
            return [text[:at], *_parts(axis, text[at + 1 :], finder, names)]
    return text.split("+")


def _sides(text: str, finder: CardFinder) -> tuple[str, str] | None:
    splits = ((text[:at], text[at + 1 :]) for at, sign in enumerate(text) if sign == "=")
    return next((sides for sides in splits if all(map(finder.matches, sides))), None)


def _new_pile(axis: str, text: str, finder: CardFinder, sold: Collection[str]) -> NewPile:
    if axis == ADD:
        return NewPile(finder.for_a_deck(text))
    if "=" not in text:
        raise InputError(f'{text!r} won\'t do. Write OLD=NEW, such as "Hunting Bow=Six Shooter".')
    old, new = _sides(text, finder) or text.split("=", 1)
    return NewPile(finder.for_a_deck(new), finder.for_a_deck(old, sold))


def with_piles(cells: Sequence[Cell], axis: str, markets: Markets) -> tuple[list[Cell], list[str]]:
    """Each cell with each market, and notes on those that were skipped."""
    skipped: dict[str, list[str]] = {}

    def variants(cell: DeckCell) -> Iterator[DeckCell]:
        for label, piles in markets.items():
            try:
                yield _variant(cell, axis, label, piles)
            except _PileDoesNotFit as unfit:
                skipped.setdefault(label, []).append(str(unfit))

    varied = {tuple(cell.axes.values()): cell for cell in map_deck_cells(cells, variants, axis)}
    played = {NONE, *(cell.axes[axis] for cell in varied.values())}
    for label in markets:
        if label not in played:
            reason = skipped.get(label, ["the Speed Mini-Game has no market"])[0]
            raise InputError(
                f"{label} occurs in no cell: {reason}. Choose another card, --scenario or --mode."
            )
    notes = [
        f"skipped {label} where {listed(list(dict.fromkeys(reasons)), 'and')}."
        for label, reasons in skipped.items()
    ]
    return list(varied.values()), notes


class _PileDoesNotFit(Exception):
    """Why a pile cannot go into one scenario."""


def _variant(cell: DeckCell, axis: str, label: str, piles: list[NewPile]) -> DeckCell:
    """Rules that lack the new card keep their market, and so serve as the baseline."""
    cards, slug = cell.setup.catalog.cards, cell.setup.scenario
    if not all(p.card in cards and cards[p.card].kind in DECK_KINDS for p in piles):
        return cell.labelled({axis: NONE})
    for pile in piles:
        cell = lay_over(cell, _pile_overlay(cell.setup.catalog, slug, pile))
    check_market(cell.setup.catalog, slug)
    return cell.labelled({axis: label})


def _pile_overlay(catalog: Catalog, slug: str, new: NewPile) -> Overlay:
    scenario = catalog.scenarios[slug]
    if any(new.card in pile for pile in catalog.piles(scenario)):
        raise _PileDoesNotFit(f"{slug} already sells {catalog.cards[new.card].name}")
    if new.old is None:
        return {"scenario": {slug: {"piles": [*map(list, scenario.piles), [new.card]]}}}
    for part, holder in (("scenario", scenario), ("basics", catalog.basics[scenario.basics])):
        if any(new.old in pile for pile in holder.piles):
            piles = [[new.card] if new.old in pile else list(pile) for pile in holder.piles]
            return {part: {holder.slug: {"piles": piles}}}
    name = catalog.cards[new.old].name if new.old in catalog.cards else new.old
    raise _PileDoesNotFit(f"{slug} doesn't sell {name}")
