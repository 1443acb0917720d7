"""Effects in English."""

import re
from pathlib import Path

import pytest

from balance.resident_evil.compiler.verbs import VERBS
from balance.resident_evil.content.catalog import load_catalog
from balance.resident_evil.engine.effect_words import CardFact, GameFact, Hook, PlayerFact
from balance.resident_evil.engine.vocabulary import Counter, Place
from balance.resident_evil.house_rules.files import read_rules
from balance.resident_evil.house_rules.overlay import catalog_with
from balance.resident_evil.text import effect_phrases as phrases
from balance.resident_evil.text.effect_text import in_words

EXAMPLES = sorted((Path(__file__).parents[3] / "sims" / "house-rules").glob("*.toml"))


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        ("when played: draw(2)", ["When this is played: draw 2 cards"]),
        ("always: ammo_needed(-10, pistol)", ["Always: each pistol needs 10 less ammo"]),
        (
            "always if card.ammo == 0: weapon_damage(5)",
            ["Always, for each card, if that card's ammo is 0: that weapon deals +5 damage"],
        ),
        ("when played: gold += 10", ["When this is played: get +10 gold"]),
        (
            "when used if ammo >= 20:\n    may:\n        pay_ammo(20)\n        boost(10)",
            [
                "When this is used, if your ammo is at least 20:",
                "  you may:",
                "    pay 20 ammo",
                "    give +10 damage to this card",
            ],
        ),
        (
            "when anyone buys: trash(discard, weapon, up_to=2)",
            ["When a player buys a card: trash up to 2 weapons from your discard pile"],
        ),
        (
            "when survives: hurt(10 * count(play, action))",
            [
                "When this is not defeated: take X damage, where X is 10 \u00d7 the number of "
                "actions in your play area"
            ],
        ),
    ],
)
def test_it_says_what_the_effect_does(effect, words):
    assert list(in_words(effect)) == words


def test_every_word_of_the_language_has_a_phrase():
    def words(*enums):
        return {member.name.lower() for enum in enums for member in enum}

    assert words(Hook) == phrases.TRIGGERS.keys() | phrases.PASSIVES.keys()
    assert words(Place) == phrases.PLACES.keys()
    assert (
        words(CardFact, PlayerFact, GameFact, Counter)
        <= phrases.FACTS.keys() | phrases.NAMES.keys()
    )
    told_in_code = {"top", "bottom", "peek", "dig", "choose_player", "choose_number"}
    assert VERBS.keys() == phrases.STEPS.keys() | told_in_code


def test_no_card_keeps_any_code_or_loses_a_number():
    catalogs = [catalog_with(read_rules(path, load_catalog())) for path in EXAMPLES]
    for card in {card.id: card for each in catalogs for card in each.cards.values()}.values():
        for effect in (card.effect, *(level.effect for level in card.levels)):
            text = re.sub("\u201c.*?\u201d", "", "\n".join(in_words(effect)))
            assert not re.search(r"\w\(|_|[=<>{}]", text), card.name
            assert set(re.findall(r"\b\d\d+", effect)) <= set(re.findall(r"\d+", text)), card.name


def test_a_block_that_is_never_compiled_is_shown_as_written():
    effect = "always if story_mode and versus_mode: nonsense(1)"
    assert in_words(effect) == (effect,)
