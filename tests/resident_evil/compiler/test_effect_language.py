"""A mistake in an effect gets one message that names the card, the line and the problem."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from balance.compiled.records import new_record
from balance.inputs.errors import InputError
from balance.resident_evil.compiler.rewriting import SETTINGS
from balance.resident_evil.compiler.tables import compile_setup
from balance.resident_evil.content.schema import Card, Level
from balance.resident_evil.engine.effect_words import CardFact, GameFact, Hook, PlayerFact
from balance.resident_evil.engine.tables import Tables
from balance.resident_evil.engine.vocabulary import Counter, Place
from tests.resident_evil.setups import CATALOG, MERCENARIES, make_setup

# An empty table, so that each case compiles little besides its own card.
_BARE = replace(
    make_setup(["random"], roster=("mercenaries/CH-044",)),
    scenario=CATALOG.scenarios["neophyte"].model_copy(update={"piles": ()}),
    mansion=CATALOG.mansions["majini-rock"].model_copy(update={"cards": {}}),
)


def compile_card(kind="action", setup=_BARE, effect="", **fields):
    card = Card(id="house/X-1", name="Harpoon", kind=kind, copies=1, **fields)
    card = card.model_copy(update={"effect": effect})
    catalog = replace(CATALOG, cards={**CATALOG.cards, card.id: card})
    tables = new_record(Tables)
    cards, _ = compile_setup(replace(setup, catalog=catalog), tables, [card.id])
    return tables.designs[cards.index(card) + 1]


def complaint(kind="action", **text):
    with pytest.raises(InputError) as caught:
        compile_card(kind, **text)
    message = str(caught.value)
    assert "\n" not in message
    assert "__" not in message, "the compiler's own marker means nothing to a designer"
    return message


def third_line(step):
    return "when played:\n    draw(1)\n    " + step.replace("\n", "\n    ")


def test_a_sound_effect_compiles():
    design = compile_card(effect=third_line("may if count(hand, weapon):\n    trash(hand, weapon)"))
    assert design.end_effect - design.first_effect == 1


BAD_STEPS = [
    ("draw(2", "cannot read this line"),
    ("  draw(2)", "cannot read this line"),
    ("drew(2)", "`drew(2)` is no step"),
    ("draw()", "`draw()` is no step"),
    ("draw(1, 2)", "`draw(1, 2)` is no step"),
    ("draw(two)", "`two` means nothing here"),
    ("draw(1.5)", "`1.5` is no whole number"),
    ("draw(4 / 2)", "`4 / 2` is no whole number"),
    ("draw(1000000)", "past the limit; use at most 999,999"),
    ("draw(this)", "`this` is a card, not a number"),
    ("draw(this.weight)", "a card has no `weight`"),
    ("draw(you.cost)", "a player has no `cost`"),
    ("draw(card.cost)", "`card` means nothing here"),
    ("draw(1, count=2)", "`draw` takes no `count`"),
    ("draw(count(3))", "count(hand)"),
    ("draw(count(neighbours, it.health))", "count `everyone` or `others`"),
    ("draw(kinds(everyone.hand))", "one player's cards"),
    ("prevent(10)", "`prevent(10)` is no step that can be used here"),
    ("trash()", "`trash` needs a card or a place"),
    ("trash(3)", "`3` is a number, not a card"),
    ("trash(hnad)", "`hnad` means nothing here"),
    ('trash(hand, "Hand Gunn")', "no card is named 'Hand Gunn'"),
    ("trash(this, weapon)", "only a place"),
    ("trash(hand, it.cost, it.ammo)", "join the conditions with `and`"),
    ("trash(hand, coin())", "`coin` cannot be used inside this condition"),
    ("give(hand)", "`give` needs `to=`"),
    ("give(hand, to=this)", "`this` is a card, not a player"),
    ("gain(market, into=deck)", "`into` is hand, attached or aside"),
    ("increase(10)", "`increase(10)` is no step that can be used here"),
    ("ignore()", "`ignore()` is no step that can be used here"),
    ("redirect(left)", "`redirect(left)` is no step that can be used here"),
    ("sufferer(you, True)", "is no step that can be used here"),
    ("infect()", "`infect()` is no step"),
    ("xp(this)", "`this` is a card, not a number"),
    ("add_time(partner)", "`partner` is a player, not a number"),
    ("drain()", "`drain` needs a card or a place"),
    ("equip()", "`equip` needs a card or a place"),
    ("equip(this, to=left)", "`equip` takes no `to`"),
    ("peek(infection_deck)", "`peek(infection_deck)` is no step"),
    ("draw(count(characters, it.health))", "count `everyone` or `others`"),
    ("trash(characters.attached)", "write `everyone` here, or `partner`"),
    ("draw(this.holder)", "`this.holder` is a player, not a number"),
    ("draw(partner.user)", "a player has no `user`"),
    ("draw(rival.health)", "`rival` means nothing here"),
    ("draw(change)", "`change` means nothing here"),
    ("if with_partner:\n    draw(1)", "`with_partner` means nothing here"),
    ("if wields():\n    draw(1)", "`wields()` is no step"),
    ("combo = 3", "`combo` is taken"),
    ("count(hand)", "this line does nothing"),
    ("while gold:\n    draw(1)", "expected a step"),
    ("hand = 3", "`hand` is taken"),
    ("a, b = 1, 2", "one plain name"),
    ("if this is 3:\n    draw(1)", "`is` needs a card kind"),
    ("if this in hand:\n    draw(1)", "compare with"),
    ("if this == you:\n    draw(1)", "`you` is a player, not a card"),
    ("with this:\n    draw(1)", "`this` is a card, not a player"),
    ("when turn_ends from hand:\n    draw(1)", "`from` belongs on the outermost line"),
    ("when used:\n    draw(1)", "`when used` takes no"),
    (f"draw({'1 + (' * 20}1{')' * 20})", "nests too deeply"),
]


@pytest.mark.parametrize(("step", "problem"), BAD_STEPS)
def test_a_bad_step(step, problem):
    message = complaint(effect=third_line(step))
    assert message.startswith("Harpoon (house/X-1), effect, line 3: ")
    assert problem in message


BAD_CLAUSES = [
    ("draw(1)", 3, "start with `when ...:` or `always:`"),
    ("when played\n    draw(1)", 3, "cannot read this line"),
    ("when plaid:\n    draw(1)", 3, "`when plaid` names no trigger"),
    ("when price:\n    draw(1)", 3, "`when price` names no trigger"),
    ("when anyone played:\n    draw(1)", 3, "`when played` takes no"),
    ("when next_turn:\n    draw(1)", 3, "goes inside the effect that sets it up"),
    ("when explores from mansion:\n    draw(1)", 3, "`from` names a player's places"),
    ("when explores if luck:\n    draw(1)", 3, "`luck` means nothing here"),
    ("when explores if coin():\n    draw(1)", 3, "`coin` cannot be used inside"),
    ("always:\n    draw(1)", 4, "`always` holds passives"),
    ("always:\n    weapon_damage()", 4, "write it like weapon_damage(5, pistol)"),
    ("always:\n    weapon_damage(5, pistle)", 4, "`pistle` means nothing here"),
    ("when explores repeatedly:\n    draw(1)", 3, "`repeatedly` goes only with `when activated`"),
    ("when explores from lurking:\n    draw(1)", 3, "`from` names a player's places"),
    ("when would_suffer:\n    redirect(this)", 4, "`this` is a card, not a player"),
    ("when would_suffer:\n    prevent(10)", 4, "`prevent(10)` is no step that can be used here"),
    ("when beats:\n    when turn_ends:\n        give(hand, to=rival)", 5, "`rival` means nothing"),
    ("when partner_limit:\n    draw(1)", 3, "`when partner_limit` names no trigger"),
    ("always:\n    combo_worth()", 4, "write it like weapon_damage(5, pistol)"),
    ("always:\n    equips()", 4, "`always` holds passives"),
]


@pytest.mark.parametrize(("clause", "line", "problem"), BAD_CLAUSES)
def test_a_bad_clause(clause, line, problem):
    message = complaint(effect=f"when played:\n    draw(1)\n{clause}")
    assert message.startswith(f"Harpoon (house/X-1), effect, line {line}: ")
    assert problem in message


_WITH_EXTRAS = replace(_BARE, skills=True, partner=True, roster=MERCENARIES[:2])


@pytest.mark.parametrize(
    ("condition", "plain", "with_extras"),
    [
        ("story_mode", 1, 1),
        ("versus_mode or outbreak_mode", 0, 0),
        ("with_partners and gold", 0, 1),
        ("with_skills or gold", 1, 1),
        ("not with_skills", 1, 0),
    ],
)
def test_a_clause_that_the_settings_rule_out_is_dropped(condition, plain, with_extras):
    effect = f"when played if {condition}:\n    draw(1)"
    for setup, clauses in [(_BARE, plain), (_WITH_EXTRAS, with_extras)]:
        design = compile_card(setup=setup, effect=effect)
        assert design.end_effect - design.first_effect == clauses


@pytest.mark.parametrize(
    ("kind", "step", "problem"),
    [
        ("action", "drew(1)", "`drew(1)` is no step"),
        ("action", "draw(wielded)", "wielded"),
        ("action", "draw(wields(3))", "a number has no `user`"),
        # With Skills an Infected's lines are rewritten.
        ("infected", "hurt(lots)", "`lots` means nothing here"),
        ("infected", "give(hand, to=this)", "`this` is a card, not a player"),
    ],
)
def test_a_mistake_in_text_for_a_mode_keeps_its_line(kind, step, problem):
    effect = f"when revealed:\n    draw(1)\n    if with_skills:\n        {step}"
    message = complaint(kind, setup=_WITH_EXTRAS, effect=effect)
    assert message.startswith("Harpoon (house/X-1), effect, line 4: ")
    assert problem in message


def test_every_word_of_the_language_is_documented():
    page = (Path(__file__).parents[3] / "docs/reference/effects.md").read_text("utf-8")
    written = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", page))))
    enums = (Hook, Place, CardFact, PlayerFact, GameFact, Counter)
    words = {member.name.lower() for enum in enums for member in enum} | set(SETTINGS)
    assert words - written == {"character"}, "no card names that place"


def test_a_mistake_in_a_level_names_the_level():
    sound, unsound = "when explores:\n    draw(1)", "when explores:\n    drew(1)"
    levels = (Level(decorations=1, effect=sound), Level(decorations=5, effect=unsound))
    assert complaint("character", levels=levels).startswith("Harpoon (house/X-1), level 2, line 2:")


def test_the_variable_that_is_one_too_many_is_blamed():
    # Fifteen fit, on lines 2 to 16.
    effect = "when played:\n" + "".join(f"    v{number} = gold\n" for number in range(20))
    assert "effect, line 17: too many variables" in complaint(effect=effect)


def test_an_effect_too_long_for_the_tables_is_refused():
    message = complaint(effect="when played:\n" + "    draw(1)\n" * 4096)
    assert message.startswith("Harpoon (house/X-1), effect, line ")
    assert "4096 steps in all" in message
