"""Effects skip terms and steps that cannot matter, and still mean what they would in Python."""

import random
from dataclasses import replace

import pytest

from balance.resident_evil.content.schema import Card
from balance.resident_evil.simulate import prepare
from tests.resident_evil import position
from tests.resident_evil.position import Position, Seat
from tests.resident_evil.setups import make_setup

_ROOM = 5_000  # so that no result is negative
# What the formulas can read as the card is played.
_FACTS = {"gold": 0, "buys": 1, "health": 100, "kills": 0}
_NAMES = [*_FACTS, "2", "3"]


def truth(chance, depth):
    if depth == 0:
        return f"({number(chance, 1)} > {chance.choice(_NAMES)})"
    left, right = truth(chance, depth - 1), truth(chance, chance.randrange(depth))
    return chance.choice([f"({left} and {right})", f"({left} or {right})", f"(not {left})"])


def number(chance, depth):
    if depth == 0:
        return chance.choice(["gold", "buys", "kills", "2", "3"])
    left, right = number(chance, depth - 1), number(chance, chance.randrange(depth))
    return f"({left} {chance.choice('**+-')} {right})"


def script(chance):
    return [
        f"first = {truth(chance, 2)}",
        f"second = {number(chance, 3)}",
        "if first:",
        "    ammo(1000)",
        "if not first:",
        "    ammo(2000)",
        f"if first and {truth(chance, 1)}:",
        "    ammo(500)",
        f"ammo({_ROOM} + second)",
    ]


@pytest.mark.parametrize("seed", range(30))
def test_a_random_effect_agrees_with_python(seed, monkeypatch):
    lines, gains = script(random.Random(seed)), []
    exec("\n".join(lines), {**_FACTS, "ammo": gains.append})

    effect = "\n    ".join(["when played:", *lines])
    card = Card(id="house/X-1", name="Abacus", kind="action", copies=1, effect=effect)
    catalog = replace(position._CATALOG, cards={**position._CATALOG.cards, card.id: card})
    setup = make_setup(("expert",) * 4, catalog=catalog)
    prepared = prepare(setup, extras=[card.id, position.NOBODY_SPECIAL.id])
    monkeypatch.setattr(position, "prepared_with_every_card", lambda *_: prepared)
    assert Position(Seat(hand=["Abacus"])).play("Abacus").ammo == sum(gains)
