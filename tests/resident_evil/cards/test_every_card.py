"""No effect goes untested: take any one clause away, and a test of its card must fail."""

import importlib
from pathlib import Path

import pytest

from balance.resident_evil.engine.vocabulary import Hook, Operation
from tests.resident_evil.cards.registry import EXPERT_TESTS, RULE_TESTS
from tests.resident_evil.position import clauses_of, prepared_with_every_card, without_effect

for path in sorted(Path(__file__).parent.glob("test_*.py")):
    if path != Path(__file__):
        importlib.import_module(f"tests.resident_evil.cards.{path.stem}")

PREPARED = prepared_with_every_card()
TABLES = PREPARED.job.game.tables
FACES = {card.id: face for face, card in enumerate(PREPARED.cards, start=1)}
CLAUSES = [(card, n) for card in FACES for n in range(len(clauses_of(TABLES, FACES[card])))]
CLAUSES += [(card.id, None) for card in PREPARED.cards if card.ammo == "X"]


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


def needs_a_decision(card):
    """Whether a player holds the card, or its text asks anyone to choose."""
    effects = [TABLES.effects[n] for n in clauses_of(TABLES, FACES[card.id])]
    if card.kind in ("action", "weapon", "item") and not card.mansion_only:
        return bool(effects) or card.ammo == "X"
    return any(e.hook == Hook.ACTIVATED or (e.hook < Hook.DAMAGE and asks(e)) for e in effects)


def asks(effect):
    step = effect.first_step
    while TABLES.steps[step].operation != Operation.STOP:
        if TABLES.steps[step].operation in (Operation.MAY, Operation.CHOOSE_PLAYER):
            return True
        if TABLES.steps[step].optional:
            return True
        step += 1
    return False


@pytest.mark.parametrize("card", [card.id for card in PREPARED.cards if needs_a_decision(card)])
def test_the_expert_is_tested_with_the_card(card):
    assert EXPERT_TESTS[card], f"no test shows the expert using {card}"
