"""A new step of the effect language is named in each place that must know it."""

import re
from pathlib import Path

import pytest

from balance.compiled.kernel import code_of
from balance.compiled.masks import has, mask_of
from balance.resident_evil.compiler import verbs
from balance.resident_evil.compiler.verbs import VERBS, Form
from balance.resident_evil.engine.effect_words import CHOICES, CONTROL_STEPS, Operation

GAME = Path(verbs.__file__).parents[1]
# effects.py runs these itself, and the look-ahead shares that code or guesses the answer.
_WITHOUT_CONSEQUENCE = CONTROL_STEPS | CHOICES | mask_of(Operation.STOP)
# The compiler adds these of its own accord.
_UNWRITTEN = CONTROL_STEPS | mask_of(
    Operation.STOP, Operation.CHOOSE_CARD, Operation.NEW_BATCH, Operation.SPEND,
    Operation.ADD_LASTING, Operation.EXPOSE, Operation.DIVERTED_TO,
)  # fmt: skip
PLACES = {
    "compiler/verbs.py": ("give it a row in VERBS", _UNWRITTEN),
    "engine/operations.py": ("perform it", _WITHOUT_CONSEQUENCE),
    "bots/lookahead/steps.py": ("say in preview_step what it is worth", _WITHOUT_CONSEQUENCE),
    "bots/policy/card_notes.py": ("say how much power it gives a card", _WITHOUT_CONSEQUENCE),
}


@pytest.mark.parametrize("path", PLACES)
def test_every_operation_is_in(path):
    advice, exempt = PLACES[path]
    named = re.findall(r"Operation\.(\w+)", code_of((GAME / path).read_text("utf-8")))
    missing = [each.name for each in Operation if each.name not in named and not has(exempt, each)]
    assert missing == [], f"In {path}, {advice}."


@pytest.mark.parametrize("name", VERBS)
def test_a_row_has_what_its_form_needs(name):
    verb = VERBS[name]
    on_cards = verb.form in (Form.MOVE, Form.ON_CARDS, Form.AMOUNT_ON_CARDS)
    assert (verb.takes is not None) == (on_cards and not verb.only_yields)
    assert (verb.destination is not None) == (verb.form == Form.MOVE)
    assert bool(verb.usage) == (verb.form == Form.OWN)
    assert not verb.opposite or verb.opposite in VERBS
