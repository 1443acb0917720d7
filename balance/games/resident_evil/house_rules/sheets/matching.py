"""Says which card of the catalog a row is about."""

from collections import defaultdict

from balance.games.resident_evil.content.catalog import Catalog
from balance.games.resident_evil.content.lookup import card_spellings
from balance.games.resident_evil.content.schema import Card
from balance.inputs.errors import InputError
from balance.inputs.names import fold, unknown


def name_forms(name: str) -> set[str]:
    """A name, and what saving it in an encoding that lacks some of its letters leaves of it."""
    lossy = [name.encode(code, "replace").decode(code) for code in ("cp1252", "ascii")]
    # Windows picks a look-alike where it has one.
    return {form.casefold() for form in (name, *lossy, name.replace("β", "ß"))}


class Matcher:
    """Indexed once, since a sheet may ask about thousands of names."""

    def __init__(self, catalog: Catalog) -> None:
        self._cards = catalog.cards
        self._exact: dict[str, list[str]] = defaultdict(list)
        self._folded: dict[str, list[str]] = defaultdict(list)
        for key, spellings in card_spellings(catalog.cards.values()).items():
            for form in name_forms(catalog.cards[key].name) | {key.casefold()}:
                self._exact[form].append(key)
            for form in {fold(spelling) for spelling in (key, *spellings)} - {""}:
                self._folded[form].append(key)

    def matches(self, text: str) -> list[str]:
        # Exact forms go first, because "Licker ?" folds to the name of another card.
        return self._exact.get(text.casefold()) or self._folded.get(fold(text), [])

    def by_name(self, name: str) -> Card | None:
        found = self.matches(name)
        if len(found) > 1:
            raise InputError(
                f"{name!r} is ambiguous. In a column named id, give one of {', '.join(found)}."
            )
        return self._cards[found[0]] if found else None

    def by_id(self, key: str) -> Card:
        if card := self.by_name(key):
            return card
        raise InputError(f"{unknown('id', key[:80], self._cards)} For a new card, leave id empty.")

    def misspelt(self, name: str) -> InputError:
        error = unknown("card", name[:80], (card.name for card in self._cards.values()))
        return InputError(f"{error} To add a new card, give it a kind.")
