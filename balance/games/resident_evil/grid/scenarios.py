"""The Mansions and scenarios that a mode is played with, as given or by default."""

from collections.abc import Collection, Iterator
from functools import partial

from balance.games.resident_evil.content import lookup
from balance.games.resident_evil.content.boxes import Shelf, mansion_cards, scenario_cards
from balance.games.resident_evil.content.modes import OUTBREAK, STORY, VERSUS
from balance.games.resident_evil.content.schema import BOXES, Scenario
from balance.games.resident_evil.content.setup import FALLBACK_RULEBOOK
from balance.inputs.axes import Choice, choose, unnamed
from balance.inputs.errors import blame
from balance.inputs.options import Options

_DEFAULT_MANSION = "majini-rock"
_OWN_MANSIONS = {OUTBREAK: "outbreak"}
# The only rulebook that prints scenarios for Versus Mode.
_VERSUS_RULEBOOK = "premiere"


def read_mansions(options: Options, shelf: Shelf, mode: str) -> list[Choice]:
    catalog = shelf.catalog
    find = partial(lookup.mansion_slug, catalog)
    parse = partial(choose, names=lookup.mansion_names(catalog), find=find)
    chosen = options.read("mansion", parse, None) or [_default_mansion(shelf, mode)]
    with blame(options.origin("mansion")):
        return shelf.playable("Mansion", chosen, partial(mansion_cards, catalog))


def _default_mansion(shelf: Shelf, mode: str) -> Choice:
    default = _OWN_MANSIONS.get(mode, _DEFAULT_MANSION)
    owned = [m.slug for m in shelf.catalog.mansions.values() if not shelf.lacks(m.cards)]
    if default in owned or not owned:
        return Choice(default)
    shelf.notes.append(f"{default} is outside --boxes, so the Mansion is {owned[0]}.")
    return Choice(owned[0])


def rulebook_without_a_mansion(shelf: Shelf, modes: Collection[str]) -> str:
    """The box whose scenarios and characters are the defaults."""
    first = _VERSUS_RULEBOOK if VERSUS in modes else FALLBACK_RULEBOOK
    return next(box for box in (first, *BOXES) if box in shelf.boxes)


def read_scenarios(
    options: Options, shelf: Shelf, mode: str, rulebook: str, modifications: Collection[str]
) -> list[Choice]:
    """`modifications` are those of "partner" and "skills" that are on in all the mode's cells."""
    parse = partial(choose, names=lookup.scenario_names(shelf.catalog))
    chosen = options.read("scenario", parse, None) or unnamed(
        _default_scenarios(shelf, mode, rulebook, modifications)
    )
    with blame(options.origin("scenario")):
        return shelf.playable("scenario", chosen, partial(scenario_cards, shelf.catalog))


def _default_scenarios(
    shelf: Shelf, mode: str, rulebook: str, modifications: Collection[str]
) -> list[str]:
    """The first list of which any can be played with the user's boxes."""
    catalog = shelf.catalog
    for scenarios in _lists(list(catalog.scenarios.values()), mode, rulebook, modifications):
        slugs = [scenario.slug for scenario in scenarios]
        if any(not shelf.lacks(scenario_cards(catalog, slug)) for slug in slugs):
            break
    return slugs


def _lists(
    scenarios: list[Scenario], mode: str, rulebook: str, modifications: Collection[str]
) -> Iterator[list[Scenario]]:
    yield [s for s in scenarios if s.designed_for in modifications and s.rulebook == rulebook]
    for made_for in (mode, STORY):
        plain = [s for s in scenarios if s.mode == made_for and s.designed_for is None]
        for book in (rulebook, FALLBACK_RULEBOOK):
            yield [scenario for scenario in plain if scenario.rulebook == book]
        yield plain
