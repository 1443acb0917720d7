"""Markets drawn at random from the user's boxes. The same number always gives the same piles."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from balance.inputs.errors import InputError
from balance.inputs.values import texts
from balance.resident_evil.content.boxes import boxes_needed
from balance.resident_evil.content.catalog import load_catalog
from balance.resident_evil.content.schema import Scenario

RANDOM = "random"
_DEFAULT_COUNT, _LAST_NUMBER = 10, 999
# With the six basic piles, these make the eighteen of the rulebooks.
_PILES = 12
_NUMBERED = re.compile(
    rf"{RANDOM}(?: market)?(?:[- ]?(\d{{1,9}})(?:\.\.(\d{{1,9}}))?)?", re.IGNORECASE
)

Pile = tuple[str, ...]


def expand_random_markets(value: Any, taken: Iterable[str]) -> list[str]:
    """The scenarios typed, with `random` and `random-3..8` as one slug for each market."""
    own = set(taken)
    return [
        ",".join(slug for piece in text.split(",") for slug in _slugs(piece, own))
        for text in texts(value)
    ]


def _slugs(name: str, taken: set[str]) -> list[str]:
    """A user's own scenario keeps its name, whatever that is."""
    match = _NUMBERED.fullmatch(name.strip())
    if not match or name.strip().lower() in taken:
        return [name]
    first, last = (int(match[1]), int(match[2] or match[1])) if match[1] else (1, _DEFAULT_COUNT)
    if not 1 <= first <= last <= _LAST_NUMBER:
        raise InputError(
            f"{name.strip()!r} won't do. Random markets are numbered from 1 to {_LAST_NUMBER}: "
            f"give {RANDOM}-7 for one, or {RANDOM}-1..30 for several."
        )
    return [f"{RANDOM}-{number}" for number in range(first, last + 1)]


def markets_in(value: Any, taken: Iterable[str], boxes: Sequence[str]) -> dict[str, Scenario]:
    """The random markets among the scenarios typed, by slug."""
    own = set(taken)
    slugs = (slug.strip() for text in expand_random_markets(value, own) for slug in text.split(","))
    matches = (_NUMBERED.fullmatch(slug) for slug in slugs if slug.lower() not in own)
    return {match[0]: random_market(int(match[1]), boxes) for match in matches if match}


def random_market(number: int, boxes: Sequence[str]) -> Scenario:
    catalog = load_catalog()
    piles = [pile for pile in printed_piles() if not boxes_needed(catalog, pile, boxes)]
    if len(piles) < _PILES:
        raise InputError(
            f"a random market needs {_PILES} piles, and your boxes have {len(piles)}. "
            "Add a box to --boxes."
        )

    # A hash gives the same order in every version of Python.
    def shuffle_key(pile: Pile) -> bytes:
        return hashlib.sha256(f"{number} {' '.join(pile)}".encode()).digest()

    return Scenario(
        slug=f"{RANDOM}-{number}",
        name=f"Random Market {number}",
        basics="mercenaries" if "mercenaries" in boxes else "classic",
        piles=tuple(sorted(sorted(piles, key=shuffle_key)[:_PILES])),
    )


def printed_piles() -> Iterator[Pile]:
    """Every card that a scenario sells, once, in the pile that it is most often sold in."""
    catalog = load_catalog()
    used = {card for basics in catalog.basics.values() for pile in basics.piles for card in pile}
    piles = Counter(tuple(sorted(p)) for s in catalog.scenarios.values() for p in s.piles)
    for pile, _ in piles.most_common():
        if rest := tuple(card for card in pile if card not in used):
            used.update(rest)
            yield rest
