"""Which boxes a thing needs, and what to do when the user lacks one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from balance.inputs.axes import Choice
from balance.inputs.errors import InputError
from balance.resident_evil.content.catalog import Catalog, speed_cards
from balance.resident_evil.content.lookup import build_mansion
from balance.resident_evil.content.modes import MODES
from balance.resident_evil.content.schema import BOXES

_MOST_SKIPPED_TO_NAME = 8
_EITHER_BASE_BOX = ("premiere", "alliance")


def scenario_cards(catalog: Catalog, slug: str) -> list[str]:
    return [card for pile in catalog.piles(catalog.scenarios[slug]) for card in pile]


def mansion_cards(catalog: Catalog, slug: str) -> list[str]:
    return list(build_mansion(catalog, slug).cards)


def mode_cards(catalog: Catalog, mode: str) -> list[str]:
    """What a mode needs besides its Mansion and scenario."""
    return _of_kinds(catalog, MODES[mode].card_kinds) if MODES[mode].has_decks else speed_cards()


def skill_cards(catalog: Catalog) -> list[str]:
    return _of_kinds(catalog, ("skill",))


def _of_kinds(catalog: Catalog, kinds: Sequence[str]) -> list[str]:
    return [card.id for card in catalog.cards.values() if card.kind in kinds]


def own_inventory_cards(catalog: Catalog, character: str) -> list[str]:
    inventory = catalog.own_inventory(character)
    return list(inventory.cards) if inventory else []


def boxes_needed(catalog: Catalog, cards: Iterable[str], owned: Iterable[str] = ()) -> list[str]:
    """The boxes that these cards need, besides those already owned."""
    # Alliance reprints the classic basics and the Bonus cards, which go by Premiere's ids.
    reprinted = {card for pile in catalog.basics["classic"].piles for card in pile}
    reprinted.update(_of_kinds(catalog, ("bonus",)))
    used, have = set(cards), set(owned)
    boxes = {catalog.cards[card].box for card in used - reprinted}
    needed = [box for box in BOXES if box in boxes - have]
    if used & reprinted and (boxes | have).isdisjoint(_EITHER_BASE_BOX):
        needed.append(" or ".join(_EITHER_BASE_BOX))
    return needed


@dataclass
class OwnedBoxes:
    """The boxes that the user owns, and notes on what was skipped for lack of others."""

    catalog: Catalog
    boxes: Sequence[str]
    notes: list[str] = field(default_factory=list)

    def lacks(self, cards: Iterable[str]) -> list[str]:
        return boxes_needed(self.catalog, cards, self.boxes)

    def playable(
        self,
        what: str,
        choices: Sequence[Choice],
        cards_of: Callable[[str], Iterable[str]],
        labels: Mapping[str, str] | None = None,
    ) -> list[Choice]:
        """The choices whose cards the user owns. One that was named outright must be among them."""

        def label(choice: Choice) -> str:
            return (labels or {}).get(choice.key) or self._label(choice.key)

        lacking = {c: boxes for c in choices if (boxes := self.lacks(cards_of(c.key)))}
        kept = [choice for choice in choices if choice not in lacking]
        for choice, boxes in lacking.items():
            if choice.named or not kept:
                subject = "" if choice.named else f"no {what} is left to play. For one, "
                raise InputError(
                    f"{subject}{label(choice)} needs cards from {' and '.join(boxes)}. "
                    f"Add that to --boxes, or choose another {what}."
                )
        if lacking:
            self._note_skipped(what, [label(choice) for choice in lacking])
        return kept

    def _label(self, key: str) -> str:
        card = self.catalog.cards.get(key)
        return f"{card.name} ({card.id})" if card else key

    def _note_skipped(self, what: str, skipped: list[str]) -> None:
        more = len(skipped) - _MOST_SKIPPED_TO_NAME
        names = ", ".join(skipped[:_MOST_SKIPPED_TO_NAME])
        if more > 0:
            names += f" and {more} more"
        self.notes.append(f"skipped each {what} that needs a box outside --boxes: {names}.")
