"""No file may validate and then crash, hang or overflow the kernel."""

import copy
import random
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from balance.compiled.records import new_record
from balance.inputs.errors import InputError
from balance.resident_evil.compiler.card_text import check_effects
from balance.resident_evil.compiler.tables import compile_setup
from balance.resident_evil.content.schema import Card
from balance.resident_evil.engine.tables import Tables
from balance.resident_evil.house_rules.files import overlay_from
from balance.resident_evil.house_rules.overlay import applied
from tests.resident_evil.house_rules.fuzzing import house_rules, play_checked
from tests.resident_evil.setups import CATALOG, make_setup

DOCKS = tomllib.loads((Path(__file__).parents[3] / "sims/house-rules/docks.toml").read_text())
WRITTEN = [card for card in CATALOG.cards.values() if card.effect]
SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=80)

LIKELY = ["X", "80.0", "Crocodile", "Ishmael", "Ammo x10", "Flare Gun", "weapon", 0, 99]
WORDS = st.text(max_size=8) | st.sampled_from(LIKELY[:-2])
anything = st.recursive(
    st.integers() | st.floats() | st.booleans() | st.dates() | WORDS | st.sampled_from(LIKELY),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=4,
)


def slots(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from slots(value[key])


def assert_is_one_clean_line(error):
    assert str(error).isprintable() and len(str(error)) < 5_000


@SEEDED
@given(st.data())
def test_a_damaged_file_is_refused_or_compiles(data):
    table = copy.deepcopy(DOCKS)
    holder, key = data.draw(st.sampled_from(list(slots(table))))
    if data.draw(st.booleans()):
        holder[key] = data.draw(anything)
    else:
        del holder[key]
    try:
        catalog = applied(CATALOG, overlay_from(table, CATALOG))
    except InputError as error:
        assert_is_one_clean_line(error)
        return
    names = {"scenario": catalog.scenarios, "mansion": catalog.mansions}
    setup = make_setup(catalog=catalog, **{axis: list(known)[-1] for axis, known in names.items()})
    assert compile_setup(setup, new_record(Tables)).cards


@SEEDED
@given(st.sampled_from(WRITTEN), st.sampled_from(WRITTEN), st.data())
def test_spliced_effects_are_refused_or_compile(first, second, data):
    head = first.effect[: data.draw(st.integers(0, len(first.effect)))]
    tail = second.effect[data.draw(st.integers(0, len(second.effect))) :]
    card = first.model_copy(update={"effect": head + data.draw(st.text(max_size=2)) + tail})
    try:
        check_effects(card, set())
    except InputError as error:
        assert_is_one_clean_line(error)


@pytest.mark.parametrize(
    "step",
    [
        f"draw({'+'.join('1' * 1500)})",
        f"draw({'-' * 3000}1)",
        f"draw({'(' * 500}1{')' * 500})",
        f"draw({'count(others, ' * 20}1{')' * 20})",
        f"draw(0x{'f' * 3900})",
        "draw(1)\0",
    ],
    ids=lambda step: repr(step[:12]),
)
def test_monstrous_formulas_are_refused(step):
    card = Card(id="house/a", name="A", kind="action", copies=1, effect=f"when played:\n  {step}")
    with pytest.raises(InputError, match="effect, line"):
        check_effects(card, set())


@pytest.mark.parametrize(
    "steps",
    [
        f"gold({'*'.join(['kills'] * 9 + ['9999'] * 4)})",
        "with everyone:\n  when next_turn:\n   draw(1)",
        "with others:\n  always:\n   damage(5)",
    ],
)
def test_bots_can_read_huge_products_and_clauses_in_loops(steps):
    table = house_rules(chance := random.Random(0))
    effect = f"when played:\n {steps}"
    table["card"].append({"name": "Tear Gas", "effect": effect})
    assert play_checked(table, chance).tally.rounds.count == 3


@pytest.mark.parametrize("seed", range(15))
def test_made_up_rules_play_to_an_end_within_bounds(seed):
    chance = random.Random(seed)
    assert play_checked(house_rules(chance), chance).tally.rounds.count == 3
