"""What `check` accepts does what it says."""

import pytest

from tests.resident_evil.compiler.house_cards import card, clause, table_with
from tests.resident_evil.position import Seat
from tests.resident_evil.setups import CATALOG

AMMO = ["Ammo x10", "Ammo x20", "Ammo x30"]
CLUB = card("", "weapon", "Club", damage=10)
AXE = card("", "weapon", "Axe", damage=30)
OGRE = card("", "infected", "Ogre", health=500)


def played(*lines, variant=None, **seat):
    make = table_with(card(clause("when played", *lines)), CLUB, AXE, OGRE, **(variant or {}))
    hand = ["Abacus", *seat.pop("hand", ())]
    return make(Seat(hand=hand, **seat), mansion=["Ogre"]).play("Abacus")


@pytest.mark.parametrize(
    ("lines", "gold"),
    [
        (["gold(5)", "gold = gold + 10"], 15),
        (["gold(5)", "gold += 10", "gold -= 3", "gold *= 2"], 24),
        (["gold(5)", "gold = 30"], 30),
        (["gold = gold + 10", "if gold == 10: gold(1)"], 11),
        (["damage = 7 * count(play)", "gold(damage)"], 7),
        (["ammo = 20", "trash(hand, ammo)", "gold(total_ammo)", "gold = gold + 1"], 21),
    ],
)
def test_assigning_to_a_number_of_the_turn(lines, gold):
    assert played(*lines).gold == gold


@pytest.mark.parametrize(
    ("line", "health"),
    [
        ("hurt(-10)", 60),
        ("heal(-10)", 40),
        ("hurt(-10 * count(play))", 60),
        ("hurt(5 - 10 * count(play))", 50),
        ("health = health - 10", 40),
        ("health += 10", 60),
        ("health = 20", 20),
    ],
)
def test_changing_health(line, health):
    assert played(line, health=50).p1.health == health


def test_health_set_to_zero_is_a_fall():
    assert played("set_health(0)").p1.status == "fallen"


def test_negative_infection_is_a_cure():
    game = played("infect(3)", "infect(-1)", variant={"mode": "outbreak"})
    assert game.p1.infection == 2


def test_less_damage_comes_off_the_weapons():
    assert played("damage(-10)", hand=["Axe"]).explore("Axe").damage == 20


def test_a_smaller_next_hand():
    assert len(played("next_hand(-2)", deck=AMMO * 3).end_turn().p1.hand) == 3


@pytest.mark.parametrize(("together", "saved"), [("True", 2), ("False", 1)])
def test_together(together, saved):
    saver = "when once would_trash:\n n = batch\n discard(card)\n when would_trash if batch == n:"
    lines = ['trash(hand, "Ammo x20")', f'trash(hand, "Ammo x30", together={together})']
    make = table_with(
        card(clause("when played", *lines)), card(f"{saver} discard(card)", "character", "Saver")
    )
    assert len(make(Seat("Saver", hand=["Abacus", *AMMO])).play("Abacus").p1.discard) == saved


@pytest.mark.parametrize(
    ("arguments", "left"),
    [
        ("not ammo, count=all", AMMO),
        ("ammo and it.cost > 0, count=all", ["Ammo x10", "Club"]),
        ("it.kind == ammo, count=all", ["Club"]),
        ("ammo, 3", ["Club"]),
        ("most=it.cost, count=all", ["Ammo x10", "Ammo x20", "Club"]),
        ("ammo, least=it.cost, count=all", ["Ammo x20", "Ammo x30", "Club"]),
    ],
)
def test_filters_and_counts(arguments, left):
    game = played(f"discard(hand, {arguments})", hand=["Club", *AMMO])
    while game.asked.name == "CARD":
        game.answer(game.options[0])
    assert game.p1.hand == left


def test_all_that_tie_are_no_more_than_those():
    for hand in (AMMO * 2, AMMO[::-1] * 2):
        assert (
            played("discard(hand, most=it.cost, count=all)", hand=hand).p1.discard == AMMO[2:] * 2
        )


def test_all_of_a_market_pile():
    game = played('gain(market, "Ammo x30", count=all)')
    assert game.pile("Ammo x30") == []


def test_a_card_narrows_a_choice_to_itself():
    assert played("gold(to_hand(play, this).cost + 1)", play=["Axe"]).p1.hand == ["Abacus"]


def test_the_owner_of_a_place_is_chosen_once():
    make = table_with(
        card(clause("when played", "discard(choose_player(everyone).hand, count=all)"))
    )
    game = make(Seat(hand=["Abacus"]), Seat(hand=AMMO)).play("Abacus")
    assert game.expert_answers().asked.name == "MOVE"


def boosting(options, *weapons):
    line = f"when explores: gold(boost(100, weapons, {options}))"
    return played(line, hand=weapons).explore(*weapons)


def test_no_card_is_picked_twice():
    game = boosting("count=2", "Club")
    assert (game.damage, game.gold) == (110, 1)
    game = boosting("up_to=all", "Club", "Axe").answer(True, True)
    assert (game.damage, game.gold) == (240, 2)
    assert boosting("up_to=2", "Club", "Axe").answer(False, False).damage == 40


@pytest.mark.parametrize("answers", [(True, True), (True, False), (False,)])
def test_a_count_is_met_whichever_cards_are_passed_over(answers):
    assert boosting("count=2", "Club", "Club", "Axe").answer(*answers).damage == 250


def test_a_list_of_the_turn_is_gone_through_once():
    assert played("to_deck_top(played, count=all)").p1.deck == ["Abacus"]


def test_a_step_that_fails_yields_nothing():
    lines = ["always: undefeatable()", "when fights:", "  if not defeat(foes): gold(1)"]
    assert played(*lines).explore().gold == 1


def test_a_passive_reads_the_number_that_it_changes_as_printed():
    lines = ["always: weapon_damage(card.damage)", "when fights if total_damage > 0: gold(1)"]
    assert played(*lines, hand=["Axe"]).explore("Axe").damage == 60


def test_a_variable_may_narrow_a_passive_whatever_it_is_called():
    lines = ['weapon = choose(hand, "Axe")', "always: weapon_damage(5, weapon)"]
    assert played(*lines, hand=["Axe", "Club"]).explore("Axe", "Club").damage == 45


def test_a_weapon_that_listens_from_two_places_counts_once():
    text = "always from weapons + play: damage(5)\nwhen fights from weapons + hand: gold(1)"
    make = table_with(card(text, "weapon"), OGRE)
    game = make(Seat(hand=["Abacus"]), mansion=["Ogre"]).explore("Abacus")
    assert (game.damage, game.gold) == (5, 1)


def test_a_turn_without_a_battle_has_dealt_no_damage():
    game = played("when next_turn: gold(total_damage + foe_health)", hand=["Axe"]).explore("Axe")
    assert game.end_turn().end_turn().gold == 0


def test_the_next_turn_comes_only_once():
    game = played("when next_turn if health < 100: gold(5)", "when next_turn:", "  may: ammo(5)")
    game.end_turn().end_turn().answer(False)
    game.raw.players[0].health = 50
    game.end_turn().end_turn()
    assert (game.asked.name, game.gold) == ("MOVE", 0)


def test_a_partners_gold_and_cards_are_its_players():
    lines = ["with partner:", "  gold(10)", "  ammo(gold)", "  draw(1)"]
    game = played(*lines, variant={"partner": True}, partner=Seat(), deck=AMMO)
    assert (game.gold, game.ammo, game.p1.hand) == (10, 10, ["Ammo x10"])


def test_a_partners_hand_is_its_players():
    lines = ["with partner:", "  gold(kinds(hand))", "  discard(hand)"]
    game = played(*lines, variant={"partner": True}, partner=Seat(), hand=["Axe"])
    assert (game.gold, game.p1.discard) == (1, ["Axe"])


def test_a_clause_inside_another_may_be_undoubled():
    assert CATALOG.difficulties["professional"].effects == 2
    text = "when revealed:\n when undoubled battle_ends: gold(5)"
    make = table_with(card(text, "infected", health=500), difficulty="professional")
    assert make(Seat(), mansion=["Abacus"]).explore().gold == 5


def test_a_setting_does_not_drop_the_step_before_it():
    assert played("if trash(this) and with_skills: gold(5)").p1.play == []


@pytest.mark.parametrize(
    "text",
    [
        "when played:\n    gain(market, \u201cAmmo x20\u201d)",
        "when played:\n\u00a0\u00a0gain(market, \u2018Ammo x20\u2019)",
        'when played:\n    gain(market, "Ammo x20\u201d)',
        'when played:\\n    gain(market, "Ammo x20")',
        '# A gift\\nwhen played:\\n\\tgain(market, "Ammo x20")',
        'when played: gain(market, "Ammo x20")',
        'when played if not count(hand, "Ammo: x20"):  # so: \\new\n gain(market, "Ammo x20")',
        "when played if this is not \u2018Wesker\u2019s Secret\u2019: gain(market, 'Ammo x20')",
    ],
)
def test_text_as_people_type_it(text):
    assert table_with(card(text))(Seat(hand=["Abacus"])).play("Abacus").p1.discard == ["Ammo x20"]


def renamed(old, new):
    return [c.model_copy(update={"name": new}) for c in CATALOG.cards.values() if c.name == old]


def printed(key, name):
    return next(c for c in CATALOG.cards.values() if c.name == name and key in c.all_text)


def test_a_printed_effect_means_the_same_cards_after_a_rename():
    george = printed("Herb", "George Hamilton")
    herbs, gas = renamed("Red Herb", "Poppy"), renamed("Tear Gas", "Herb Gas")
    make = table_with(george, *herbs, *gas)
    assert make(Seat(george.id, hand=["Herb Gas"], decorations=2)).abilities == 0
    game = make(Seat(george.id, hand=[herbs[0].id], decorations=george.levels[0].decorations))
    assert game.activate().explores == 2


@pytest.mark.parametrize(
    ("wanted", "matches"),
    [
        ('"Hunting Bow"', 1),
        ('"Hunting Bow+"', 2),
        ('like("Bow+")', 2),
        ('like("huntingbow")', 3),
        ('like("Herb")', 0),
        ('"Tear Gas"', 1),
        ('"Smoke"', 1),
    ],
)
def test_a_name_in_house_rules(wanted, matches):
    others = [card("", name="Hunting Bow+"), card("", name="Feather Boa")]
    counter = card(clause("when played", f"gold(count(hand, {wanted}))"))
    make = table_with(counter, *others, *renamed("Tear Gas", "Smoke"))
    hand = ["Abacus", "Hunting Bow", "Hunting Bow+", "Hunting Bow+", "Feather Boa", "Smoke"]
    assert make(Seat(hand=hand)).play("Abacus").gold == matches


def test_a_new_card_takes_over_the_name_that_a_printed_one_gave_up():
    counter = card(clause("when played", 'gold(count(hand, "Tear Gas"))'))
    make = table_with(counter, *renamed("Tear Gas", "Smoke"), card("", name="Tear Gas"))
    assert make(Seat(hand=["Abacus", "Tear Gas", "Smoke", "Smoke"])).play("Abacus").gold == 1


def test_swapped_names_stay_apart():
    counter = card(clause("when played", 'gold(count(hand, "Melee"))'))
    make = table_with(counter, *renamed("Tear Gas", "Melee"), *renamed("Melee", "Tear Gas"))
    assert make(Seat(hand=["Abacus", "Melee", "Tear Gas", "Tear Gas"])).play("Abacus").gold == 1
