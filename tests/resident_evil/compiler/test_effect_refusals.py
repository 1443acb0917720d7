"""A line that could not do what it says is refused, with the way to write it."""

import pytest

from balance.inputs.errors import InputError
from tests.resident_evil.compiler.house_cards import card, check, clause


def complaint(text, kind="action"):
    with pytest.raises(InputError, match=r"Abacus .*, line \d+: ") as caught:
        check(card(text, kind))
    return str(caught.value)


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ("gold(10 // 0)", "max(1, ...)"),
        ("gold(10 // (3 - 3))", "max(1, ...)"),
        ("gold(10 // with_skills)", "max(1, ...)"),
        ("gold(9999 * 9999)", "at most 999,999"),
        (f"gold({' * '.join(['9999'] * 9)} // 9999)", "at most 18 digits"),
        ("gold(7 % 2)", "+ - * //"),
        ("draw(-1)", "above 0"),
        ("peek(deck, -count(hand))", "above 0"),
        ("trash(hand, count=-1)", "above 0"),
        ("gold(choose_number(3, 1))", "lowest number first"),
        ("gold(count(hand, kind=weapon))", "`count` takes no `kind=`"),
        ("gold(min(1, 2, default=0))", "`min` takes no"),
        ("trash(random(hand, count=2))", "`random` takes no"),
        ('trash(hand, like("Herb", exact=True))', "`like` takes no"),
        ("if wields(this, now=1): draw(1)", "`wields` takes no"),
        ("trash(hand, count=1, count=2)", "twice"),
        ("trash(hand, count=1, up_to=2)", "not both"),
        ("trash(hand, most=it.cost, least=it.ammo)", "not both"),
        ("trash(random(hand), up_to=2)", "count="),
        ("trash(hand, together=gold)", "True or False"),
        ("trash(market, count=all)", "give a number"),
        ("trash(hand, level)", "count=2"),
        ("gain(market, damage >= 30)", "it.damage"),
        ("gain(market, most=decorations)", "it.decorations"),
        ("gold(count(others, health <= 30))", "it.health"),
        ("with choose_player(others, count(hand) > 3): draw(1)", "it.hand"),
        ('trash(hand, like("Hreb"))', "spelling"),
        ('trash(hand, like(""))', "spelling"),
        ('trash(hand, "Hunting Bow+")', "spelling"),
        ("if this is weapon or ammo: draw(1)", "`this is ammo`"),
        ("gold(this.kind)", "a card kind, not a number"),
        ("if you < left: draw(1)", "== or !="),
        ("gold(kinds(market))", "kinds(hand)"),
        ("gold(count(everyone.wielded))", "`weapons`"),
        ("if pay_ammo(20): draw(1)", "`if ammo >= 20:`"),
        ("choose_player(others)", "`with`"),
        ("decorations = decorations + 1", "Use a step"),
        ("cards = 2", "draw(2)"),
        ("gold = gold * 2; draw(gold)", "`gold += ...`"),
        ("blow = 5; blow += 5; hurt(blow)", "is taken"),
        ("others = left; draw(others.level)", "is taken"),
        ("weapon_damage(5)", "under `always:`"),
        ("prevent(10)", "`when would_take_damage`"),
        ("when would_heal: worsen(10)", "`when would_take_damage`"),
        ("boost(10, weapons)", "`when explores:`"),
        ("reveal(top(mansion))", "`when explores:`"),
        ("when battle_ends: boost(10, weapons)", "`when fights:`"),
        ("when explores: boost(10)", "damage(10)"),
        ("when explores: boost(10, hand)", "`weapons`"),
        ("when explores: toughen(10, weapons)", "foes"),
        ("bury(hand)", "only a Mansion card"),
        ("gain(top(mansion))", "attach(...)"),
        ("defeat(lurking)", "`foes`"),
        ("drain(1)", "drain(1, skills)"),
        ("with others: gold(10)", "`when next_turn:`"),
        ("with choose_player(others): next_hand(-1)", "`when next_turn:`"),
        ("with everyone: extra_turn()", "`when next_turn:`"),
        ("with left:\n      always: forbid_actions()", "`when next_turn:`"),
        ("when turn_ends: gold(10)", "`when next_turn:`"),
        ("when turn_starts: gold(10)", "`when next_turn:`"),
        ("always: damage(10, knife)", "weapon_damage(10, knife)"),
        ("always if card is knife: double_damage()", "about no card"),
        ("always: weapon_damage(10, boss)", "never applies"),
        ("always: weapon_damage(10, this)", "never applies"),
        ("always: price(-10, this)", "write its name"),
        ("always: combo_worth(1)", "`combo`"),
        ("always if total_damage > 50: damage(10)", "`when fights if total_damage"),
        ("when once repeatedly activated: draw(1)", "not both"),
    ],
)
def test_a_line(line, fix):
    assert fix in complaint(clause("when played", line))


@pytest.mark.parametrize(
    ("kind", "text", "fix"),
    [
        ("action", "when turn_starts: draw(1)", "`from hand`"),
        ("action", "when game_starts: draw(1)", "`from deck`"),
        ("action", "when attacked from hand: damage(10)", "`when next_turn:`"),
        ("action", "always: free_actions(this)", "`always from hand`"),
        ("action", "always: copy_skills()", "`skills`"),
        ("weapon", "when activated: draw(1)", "`from hand`"),
        ("weapon", "always: price(-10)", "`from hand`"),
        ("weapon", "when played: draw(1)", "`when used`"),
        ("infected", "when explores: hurt(10)", "`from attached`"),
        ("event", "when revealed: gain(this)", "attach(...)"),
        ("skill", "when game_starts: draw(1)", "`when turn_starts`"),
        ("weapon", "when turn_ends: to_deck_top(this)", "`from play`"),
        ("action", "when played:\n    gold = 50\n    draw(gold // 50)", "choose another name"),
        ("character", "when explores from hand: draw(1)", "never there"),
        ("character", "when activated: trash(this)", "stays where it is"),
        ("character", "when game_starts: gold(10)", "`when next_turn:`"),
        ("character", "when game_starts:\n always: damage(10)", "outermost"),
    ],
)
def test_a_clause(kind, text, fix):
    assert fix in complaint(text, kind)


@pytest.mark.parametrize("kind", ["action", "weapon", "infected", "event", "character", "skill"])
@pytest.mark.parametrize(
    "english", ["Draw 2 cards.", "When played, you're healed.", "Reload", "When played: draw two"]
)
def test_english_is_shown_an_example_that_works(kind, english):
    message = complaint(english, kind)
    assert "docs/reference/effects.md" in message
    check(card(message.split("`")[-2], kind))


@pytest.mark.parametrize("depth", [60, 600, 1900])
@pytest.mark.parametrize("opening", ["(-", "[", "min(1,", "(not "])
def test_deep_brackets(opening, depth):
    nested = opening * depth + "1" + ("]" if opening == "[" else ")") * depth
    for text in (f"when played: draw({nested})", f"when played if {nested}: draw(1)"):
        assert any(fix in complaint(text) for fix in ("split it", "simplify it"))
