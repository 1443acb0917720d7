"""The Mansions and scenarios that a mode is played with, as given or by default."""

from collections.abc import Collection, Iterator
from functools import partial

from balance.inputs.axes import Choice, choose, unnamed
from balance.inputs.errors import blame
from balance.inputs.options import Options
from balance.resident_evil.content import lookup
from balance.resident_evil.content.boxes import OwnedBoxes, mansion_cards, scenario_cards
from balance.resident_evil.content.modes import OUTBREAK, STORY, VERSUS
from balance.resident_evil.content.schema import BOXES, Scenario
from balance.resident_evil.content.setup import FALLBACK_RULEBOOK

_DEFAULT_MANSION = "majini-rock"
_OWN_MANSIONS = {OUTBREAK: "outbreak"}
# The only rulebook that prints scenarios for Versus Mode.
_VERSUS_RULEBOOK = "premiere"


def read_mansions(options: Options, owned_boxes: OwnedBoxes, mode: str) -> list[Choice]:
    catalog = owned_boxes.catalog
    find = partial(lookup.mansion_slug, catalog)
    parse = partial(choose, names=lookup.mansion_names(catalog), find=find)
    chosen = options.read("mansion", parse, None) or [_default_mansion(owned_boxes, mode)]
    with blame(options.origin("mansion")):
        return owned_boxes.playable("Mansion", chosen, partial(mansion_cards, catalog))


def _default_mansion(owned_boxes: OwnedBoxes, mode: str) -> Choice:
    default = _OWN_MANSIONS.get(mode, _DEFAULT_MANSION)
    owned = [
        m.slug for m in owned_boxes.catalog.mansions.values() if not owned_boxes.lacks(m.cards)
    ]
    if default in owned or not owned:
        return Choice(default)
    owned_boxes.notes.append(f"{default} is outside --boxes, so the Mansion is {owned[0]}.")
    return Choice(owned[0])


def rulebook_without_a_mansion(owned_boxes: OwnedBoxes, modes: Collection[str]) -> str:
    """The box whose scenarios and characters are the defaults."""
    first = _VERSUS_RULEBOOK if VERSUS in modes else FALLBACK_RULEBOOK
    return next(box for box in (first, *BOXES) if box in owned_boxes.boxes)


def read_scenarios(
    options: Options,
    owned_boxes: OwnedBoxes,
    mode: str,
    rulebook: str,
    modifications: Collection[str],
) -> list[Choice]:
    """`modifications` are those of "partner" and "skills" that are on in all the mode's cells."""
    parse = partial(choose, names=lookup.scenario_names(owned_boxes.catalog))
    chosen = options.read("scenario", parse, None) or unnamed(
        _default_scenarios(owned_boxes, mode, rulebook, modifications)
    )
    with blame(options.origin("scenario")):
        return owned_boxes.playable(
            "scenario", chosen, partial(scenario_cards, owned_boxes.catalog)
        )


def _default_scenarios(
    owned_boxes: OwnedBoxes, mode: str, rulebook: str, modifications: Collection[str]
) -> list[str]:
    """The first list of which any can be played with the user's boxes."""
    catalog = owned_boxes.catalog
    for scenarios in _lists(list(catalog.scenarios.values()), mode, rulebook, modifications):
        slugs = [scenario.slug for scenario in scenarios]
        if any(not owned_boxes.lacks(scenario_cards(catalog, slug)) for slug in slugs):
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
