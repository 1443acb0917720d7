from functools import partial

import pytest

from balance.resident_evil.engine.vocabulary import Ask
from tests.resident_evil.cards.registry import card, expert_uses
from tests.resident_evil.position import P1, P2, IllegalMove, Position, Seat

position = partial(Position, scenario="nightmare")
AMMO, AMMO_20, AMMO_30 = "Ammo x10", "Ammo x20", "Ammo x30"
KNIFE, HORDE, EXTRA_EXPLORE = "Combat Knife", "Zombie Horde", "Struggle for Survival"
DECK = [AMMO] * 7 + [KNIFE, KNIFE, "Handgun"]


def playing(action, *hand, **seat):
    return position(Seat(hand=[action, *hand], **seat), mansion=[HORDE] * 4).play(action)


def expert_turn(*hand, deck=DECK, mansion=("Garrador",) * 8, **seat):
    return position(Seat(hand=hand, deck=deck, **seat), mansion=mansion).expert_plays_turn()


@card("nightmare/AC-032")
def test_lonewolf_gives_one_weapon_5_for_each_card_discarded_by_the_explore():
    game = playing("Lonewolf", KNIFE, "Longbow", discard=[AMMO] * 3).buy(AMMO)
    game.explore(KNIFE, "Longbow").answer(KNIFE)
    assert (game.ammo, game.damage) == (10, 30 + 20)


@card("nightmare/AC-032")
def test_lonewolf_needs_a_weapon_and_a_discard():
    assert playing("Lonewolf", discard=DECK).explore().damage == 0
    assert playing("Lonewolf", KNIFE).explore(KNIFE).damage == 5


@card("nightmare/AC-032")
def test_lonewolf_works_in_each_explore_of_the_turn():
    game = playing(EXTRA_EXPLORE, "Lonewolf", KNIFE, KNIFE, discard=[AMMO] * 5).play("Lonewolf")
    assert game.explore(KNIFE).answer(1).explore(KNIFE).p1.attached == [HORDE] * 2


@expert_uses("nightmare/AC-032")
def test_expert_turns_a_knife_into_a_kill_with_lonewolf():
    assert expert_turn("Lonewolf", KNIFE, discard=DECK).p1.attached == ["Garrador"]


TARGETS = "High Value Targets"


@card("nightmare/AC-033")
def test_high_value_targets_gives_5_gold_and_ammo_for_each_card_in_the_deck():
    for count in (0, 1, 7):
        game = playing(TARGETS, deck=[AMMO] * count, discard=DECK)
        assert (game.gold, game.ammo, game.actions) == (5 * count, 5 * count, 1)


@expert_uses("nightmare/AC-033")
def test_expert_loads_a_magnum_with_high_value_targets():
    assert expert_turn(TARGETS, "Six Shooter").p1.attached == ["Garrador"]


POLICE = "Raccoon City Police Department"


@card("nightmare/AC-034")
def test_police_department_discards_down_to_a_weapon_and_takes_it():
    game = playing(POLICE, deck=[AMMO, "PDA", "Handgun", KNIFE])
    assert (game.p1.discard, game.p1.hand, game.p1.deck) == ([AMMO, "PDA"], ["Handgun"], [KNIFE])
    assert (game.ammo, game.actions) == (20, 1)


@card("nightmare/AC-034")
def test_police_department_does_not_reshuffle_a_deck_without_weapons():
    game = playing(POLICE, deck=[AMMO], discard=[KNIFE])
    assert (game.p1.discard, game.p1.hand, game.p1.deck) == ([AMMO, KNIFE], [], [])


@expert_uses("nightmare/AC-034")
def test_expert_digs_out_a_magnum_and_fires_it():
    game = expert_turn(POLICE, AMMO_30, deck=[AMMO] * 8 + ["Six Shooter"])
    assert game.p1.attached == ["Garrador"]


@card("nightmare/AC-035")
def test_pda_trashes_one_of_three_and_splits_the_rest():
    game = playing("PDA", deck=[AMMO, KNIFE, AMMO_30, "Handgun"]).answer(3)
    assert game.options == [AMMO, AMMO_30, KNIFE]
    game.answer(KNIFE, AMMO, None)
    assert (game.p1.deck, game.p1.discard) == ([AMMO_30, "Handgun", AMMO], [])


@card("nightmare/AC-035")
def test_pda_stacks_the_rest_in_either_order():
    for lower, upper in ((AMMO, AMMO_30), (AMMO_30, AMMO)):
        game = playing("PDA", deck=[AMMO, KNIFE, AMMO_30, "Handgun"]).answer(3, KNIFE, None, lower)
        assert game.p1.deck == [upper, lower, "Handgun"]


@card("nightmare/AC-035")
def test_pda_must_trash_if_it_looks_at_all():
    assert playing("PDA", deck=[AMMO_30, AMMO]).answer(1).p1.deck == [AMMO]
    assert playing("PDA", deck=[AMMO_30, AMMO]).answer(0).p1.deck == [AMMO_30, AMMO]
    with pytest.raises(IllegalMove):
        playing("PDA", deck=DECK).answer(4)


@card("nightmare/AC-035")
def test_pda_does_not_reshuffle_an_empty_deck():
    game = playing("PDA", discard=[AMMO]).answer(3)
    assert (game.asked, game.p1.discard) == (Ask.MOVE, [AMMO])


@expert_uses("nightmare/AC-035")
def test_expert_trashes_the_knife_that_the_pda_shows():
    deck = [AMMO_30, KNIFE, "Six Shooter", *[AMMO] * 5, AMMO_20, "Longbow"]
    game = expert_turn("PDA", deck=deck)
    assert KNIFE not in game.p1.cards
    assert {AMMO_30, "Six Shooter"} <= {*game.p1.hand}


@card("nightmare/AC-036")
def test_toe_to_toe_draws_1_for_every_5_cards_in_the_deck():
    for count, drawn in ((4, 0), (5, 1), (9, 1), (10, 2)):
        game = playing("Toe to Toe", deck=[AMMO] * count, discard=DECK)
        assert (len(game.p1.hand), game.actions) == (drawn, 1)


@expert_uses("nightmare/AC-036")
def test_expert_plays_toe_to_toe_to_find_ammo():
    assert expert_turn("Toe to Toe", "Six Shooter", AMMO_30).p1.attached == ["Garrador"]


@card("nightmare/AC-037")
def test_a_gift_draws_2_and_then_discards_the_deck():
    game = playing("A Gift?", deck=[AMMO_30, KNIFE, AMMO, AMMO])
    assert (game.p1.hand, game.p1.deck, game.p1.discard) == ([AMMO_30, KNIFE], [], [AMMO] * 2)


@expert_uses("nightmare/AC-037")
def test_expert_fuels_a_flamethrower_with_a_gift():
    assert expert_turn("A Gift?", "Flamethrower", mansion=[HORDE] * 8).p1.attached == [HORDE]


DAWN = "Long Awaited Dawn"


@card("nightmare/AC-039")
def test_long_awaited_dawn_stacks_two_discards_in_the_order_chosen():
    game = playing(DAWN, deck=[AMMO], discard=[KNIFE, AMMO_20, AMMO_30])
    game.answer(P1, AMMO_20, AMMO_30)
    assert (game.p1.deck, game.asked, game.actions) == ([AMMO_30, AMMO_20, AMMO], Ask.MOVE, 2)


@card("nightmare/AC-039")
def test_long_awaited_dawn_chooses_for_a_rival_and_may_stop_early():
    for answers, deck in (([KNIFE, None], [KNIFE]), ([None], [])):
        game = position(Seat(hand=[DAWN]), Seat(discard=[KNIFE, AMMO_30])).play(DAWN).answer(P2)
        assert game.asked_of == P1
        assert (game.answer(*answers).p2.deck, game.p1.deck) == (deck, [])


@expert_uses("nightmare/AC-039")
def test_expert_stacks_its_best_discards_for_the_next_hand():
    game = expert_turn(DAWN, discard=[AMMO, KNIFE, AMMO_30, "Six Shooter"])
    assert {AMMO_30, "Six Shooter"} <= {*game.p1.hand}


VENGEFUL = "Vengeful Intention"


@card("nightmare/AC-040")
def test_vengeful_intention_costs_10_health_and_10_for_each_later_action():
    game = playing(VENGEFUL, *["Cornered"] * 3, deck=DECK)
    assert (game.p1.health, game.p1.hand.count(AMMO)) == (90, 2)
    assert game.play(*["Cornered"] * 3).play_ammo().p1.health == 60


@card("nightmare/AC-040")
def test_two_vengeful_intentions_each_charge_for_later_actions():
    game = playing(VENGEFUL, VENGEFUL, "Cornered").play(VENGEFUL)
    assert game.p1.health == 70
    assert game.play("Cornered").p1.health == 50


@card("nightmare/AC-040")
def test_vengeful_intention_ends_with_the_turn():
    game = playing(VENGEFUL, "Cornered", "Cornered").end_turn().end_turn().play("Cornered")
    assert game.p1.health == 90
    with pytest.raises(IllegalMove):
        game.play("Cornered")


@expert_uses("nightmare/AC-040")
def test_expert_pays_health_for_the_actions_that_finish_the_boss():
    hand = VENGEFUL, "Deadly Aim", "Deadly Aim", "Longbow", "Longbow"
    assert expert_turn(*hand, mansion=[]).ending == "win"


@expert_uses("nightmare/AC-040")
def test_expert_does_not_fall_to_its_own_vengeful_intention():
    assert expert_turn(VENGEFUL, AMMO, health=10).p1.status == "standing"


@expert_uses("nightmare/AC-040")
def test_expert_stops_playing_actions_before_they_fell_it():
    game = playing(VENGEFUL, *["Mansion Foyer"] * 4, health=30, deck=DECK)
    assert game.expert_plays_turn().p1.status == "standing"


SYMBOL = "Symbol of Evil"


@card("nightmare/AC-041")
def test_symbol_of_evil_attaches_and_trades_10_health_for_a_card_each_turn():
    game = playing(SYMBOL, deck=DECK).end_turn()
    assert (game.p1.attached, game.p1.health, game.p2.health) == ([SYMBOL], 100, 100)
    game.end_turn()
    assert (game.p1.health, len(game.p1.hand)) == (90, 6)


@card("nightmare/AC-041")
def test_symbol_of_evil_is_trashed_at_10_health():
    game = position(Seat(health=15, attached=[SYMBOL], deck=DECK))
    assert (game.p1.health, game.p1.hand, game.p1.attached) == (5, [AMMO], [SYMBOL])
    game = position(Seat(health=10, attached=[SYMBOL], deck=DECK))
    assert (game.p1.health, game.p1.hand, game.p1.attached, game.p1.discard) == (10, [], [], [])


@card("nightmare/AC-041")
def test_a_second_symbol_of_evil_sees_the_damage_of_the_first():
    game = position(Seat(health=20, attached=[SYMBOL] * 2, deck=DECK))
    assert (game.p1.health, game.p1.hand, game.p1.attached) == (10, [AMMO], [SYMBOL])


@expert_uses("nightmare/AC-041")
def test_expert_wears_the_symbol_of_evil_when_healthy_with_a_strong_deck():
    game = expert_turn(SYMBOL, deck=[AMMO_30] * 6 + ["Six Shooter"] * 3)
    assert game.p1.attached == [SYMBOL]
