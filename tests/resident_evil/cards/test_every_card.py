"""No effect goes untested: take any one clause away, and a test of its card must fail."""

import importlib
import re
from pathlib import Path

import pytest

from balance.compiled.masks import has
from balance.resident_evil.compiler.rewriting import SETTINGS
from balance.resident_evil.engine.effect_words import PASSIVES, Hook, Operation
from tests.resident_evil.cards.registry import EXPERT_TESTS, RULE_TESTS
from tests.resident_evil.position import (
    SETTINGS_SEEN,
    Variant,
    clauses_of,
    prepared_with_every_card,
    without_effect,
)

for path in sorted(Path(__file__).parent.glob("test_*.py")):
    if path != Path(__file__):
        importlib.import_module(f"tests.resident_evil.cards.{path.stem}")

VARIANTS = [
    Variant(mode, skills, partner)
    for mode in ("story", "mercenary", "versus", "outbreak")
    for skills, partner in [(False, False), (True, mode != "versus")]
]


def printed_clauses():
    """Every card in every variant, with its tables and its clauses there."""
    for variant in VARIANTS:
        prepared = prepared_with_every_card(variant=variant)
        tables = prepared.job.game.tables
        for design, card in enumerate(prepared.cards, start=1):
            yield card, tables, clauses_of(tables, design)


PRINTED = list(printed_clauses())
CARDS = {card.id: card for card, _, _ in PRINTED}
CLAUSES = list(dict.fromkeys((card.id, name) for card, _, clauses in PRINTED for name in clauses))
CLAUSES += [(card.id, None) for card in CARDS.values() if card.ammo == "X"]


def modes_named(card):
    text = " ".join([card.effect, *(level.effect for level in card.levels)])
    return sorted(set(re.findall(r"\w+", text)) & set(SETTINGS))


def fails(test):
    try:
        test()
    except (AssertionError, pytest.fail.Exception):
        return True
    return False


@pytest.mark.parametrize(("card", "clause"), CLAUSES)
def test_a_test_fails_without_the_clause(card, clause):
    assert RULE_TESTS[card], f"{card} has no position test"
    with without_effect(card, clause):
        assert any(fails(test) for test in RULE_TESTS[card])


@pytest.mark.parametrize("card", [card.id for card in CARDS.values() if modes_named(card)])
def test_a_card_is_tested_in_each_mode_that_it_names(card):
    SETTINGS_SEEN.clear()
    for test in RULE_TESTS[card]:
        test()
    assert set(modes_named(CARDS[card])) <= SETTINGS_SEEN


def needs_a_decision(card, tables, clauses):
    """Whether a player holds the card, or its text asks anyone to choose."""
    if card.kind in ("action", "weapon", "item") and not card.mansion_only:
        return bool(clauses) or card.ammo == "X"
    triggers = [effect for effect in clauses.values() if not has(PASSIVES, effect.hook)]
    return any(effect.hook == Hook.ACTIVATED or asks(tables, effect) for effect in triggers)


def asks(tables, effect):
    step = effect.first_step
    while tables.steps[step].operation != Operation.STOP:
        if tables.steps[step].operation in (Operation.MAY, Operation.CHOOSE_PLAYER):
            return True
        if tables.steps[step].optional:
            return True
        step += 1
    return False


@pytest.mark.parametrize("card", sorted({row[0].id for row in PRINTED if needs_a_decision(*row)}))
def test_the_expert_is_tested_with_the_card(card):
    assert EXPERT_TESTS[card], f"no test shows the expert using {card}"
