"""Made-up cards, checked as house rules are, and positions that hold them."""

from dataclasses import replace
from unittest.mock import patch

from balance.inputs.names import fold
from balance.resident_evil.bots.policy.strategy import Strategy
from balance.resident_evil.compiler.card_text import check_effects
from balance.resident_evil.content.schema import Card, Level
from balance.resident_evil.simulator.simulate import prepare
from tests.resident_evil import position
from tests.resident_evil.setups import make_setup


def clause(header, *lines):
    return "\n    ".join([f"{header}:", *lines]) + "\n"


def card(effect, kind="action", name="Abacus", **fields):
    if kind == "character":
        effect, fields = "", {"health": 100, "levels": (Level(decorations=0, effect=effect),)}
    blank = Card(id=f"house/{name}", name=name, kind=kind, copies=1, **fields)
    # A copy is not validated, so the compiler also meets texts that are too long for a file.
    return blank.model_copy(update={"effect": effect})


def check(made_up, catalog=position._CATALOG):
    check_effects(made_up, {fold(known.name) for known in [made_up, *catalog.cards.values()]})


def table_with(*cards, checked=True, **variant):
    """Makes positions, as `Position` does, in a game that has these cards too."""
    printed = position._CATALOG
    catalog = replace(printed, cards={**printed.cards, **{each.id: each for each in cards}})
    for each in cards if checked else ():
        check(each, catalog)
    setup = make_setup(("expert",) * 4, catalog=catalog, **variant)
    extras = [*(each.id for each in cards), position.NOBODY_SPECIAL.id]
    prepared = prepare(setup, [Strategy()] * 4, extras)

    def make(*seats, **options):
        with (
            patch.object(position, "prepared_with_every_card", lambda *_: prepared),
            patch.object(position, "_CATALOG", catalog),
        ):
            return position.Position(*seats, **options)

    return make
