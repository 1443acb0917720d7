from functools import partial

import pytest

from balance.resident_evil.engine.vocabulary import Ask
from tests.resident_evil.cards.registry import card, expert_uses
from tests.resident_evil.position import P1, IllegalMove, Position, Seat

position = partial(Position, scenario="initial-horror")
AMMO, AMMO_20, AMMO_30 = "Ammo x10", "Ammo x20", "Ammo x30"
KNIFE, HORDE, EXTRA_EXPLORE = "Combat Knife", "Zombie Horde", "Struggle for Survival"
DECK = [AMMO] * 7 + [KNIFE, KNIFE, "Handgun"]
CARLOS, JOSH, STEVE, KRAUSER, HUNK, JILL, BILLY, LEON, CHRIS, CLAIRE = (
    f"alliance/CH-0{number}" for number in range(11, 21)
)


def playing(character, decorations, mansion=(HORDE,) * 8, **seat):
    return position(Seat(character, decorations=decorations, **seat), mansion=mansion)


@card(CARLOS)
def test_carlos_may_peek_before_choosing_weapons():
    for peeks in (True, False):
        game = playing(CARLOS, 2, ["Chicken"], hand=[KNIFE]).explore().answer(peeks)
        assert (game.asked, "Chicken" in game.story) == (Ask.WEAPON, peeks)
        assert game.arm(KNIFE).p1.attached == ["Chicken"]


@card(CARLOS)
def test_carlos_cannot_peek_with_1_decoration():
    assert playing(CARLOS, 1).explore().asked == Ask.MOVE


def carlos_fires_a_longbow(decorations, *mansion):
    game = playing(CARLOS, decorations, mansion, hand=["Longbow"], discard=[AMMO, AMMO_30])
    return game.explore().answer(False).arm("Longbow")


@card(CARLOS)
def test_carlos_may_take_back_a_card_after_exact_damage():
    assert carlos_fires_a_longbow(8, "Adjule").answer(True, AMMO_30).p1.hand == [AMMO_30]
    assert carlos_fires_a_longbow(8, "Adjule").answer(False).p1.hand == []


@card(CARLOS)
def test_carlos_takes_nothing_back_after_inexact_damage_or_below_8_decorations():
    for decorations, infected in ((8, "Lurker"), (8, HORDE), (5, "Adjule")):
        assert carlos_fires_a_longbow(decorations, infected).asked == Ask.MOVE


@card(CARLOS)
def test_carlos_takes_nothing_back_for_no_damage_against_no_infected():
    game = playing(CARLOS, 8, ["Hidden Treasure"], discard=[AMMO])
    assert game.explore().answer(False).arm().asked == Ask.MOVE


@card(CARLOS)
def test_carlos_matches_the_summed_health_of_two_infected():
    mansion = ["Lurker", "Militia (Flail)"]
    game = playing(CARLOS, 8, mansion, hand=["Longbow", EXTRA_EXPLORE], discard=[AMMO_30])
    game.play(EXTRA_EXPLORE).explore().answer(False).arm("Longbow").answer(2, True)
    assert game.p1.hand == [AMMO_30]


@expert_uses(CARLOS)
def test_expert_carlos_peeks_and_spends_a_rocket_only_on_the_boss():
    hand, rest = ["Longbow", "Rocket Launcher"], ["Lurker"] * 24
    for infected, kept in (("Lurker", True), ("Red Executioner", False)):
        game = playing(CARLOS, 2, [infected, *rest], hand=hand, deck=DECK).expert_plays_turn()
        assert (game.p1.attached, "uses Rocket Launcher" not in game.story) == ([infected], kept)


@expert_uses(CARLOS)
def test_expert_carlos_takes_back_his_best_ammo():
    game = playing(CARLOS, 8, ["Adjule"], hand=["Longbow"], deck=DECK, discard=[AMMO, AMMO_30])
    game.explore().answer(False).arm("Longbow").expert_answers().expert_answers()
    assert game.p1.hand == [AMMO_30]


@card(JOSH)
def test_josh_cannot_use_weapons_that_cost_50():
    for decorations in (0, 4):
        game = playing(JOSH, decorations, hand=["HE Grenade"])
        assert game.explore("HE Grenade").damage == 20
        with pytest.raises(IllegalMove):
            playing(JOSH, decorations, hand=["Survival Knife"]).explore("Survival Knife")


@expert_uses(JOSH)
def test_expert_josh_buys_no_weapon_that_he_cannot_use():
    game = playing(JOSH, 0, hand=[AMMO_30, AMMO_20, AMMO_20], deck=[AMMO_30] * 8)
    unusable = {"Telescopic Sight Rifle", "Riot Shotgun", "Signature Special", "Survival Knife"}
    assert not unusable & {*game.expert_plays_turn().p1.cards}


INJECTION = "Uroboros Injection"


@card(STEVE)
def test_steve_heals_10_as_his_own_turn_starts_from_4_decorations():
    assert playing(STEVE, 4, health=30).end_turn().p1.health == 40
    assert playing(STEVE, 4, health=65).p1.health == 70
    assert playing(STEVE, 3, health=30).p1.health == 30


@card(STEVE)
def test_steve_discards_one_injection_a_turn_for_20_health_and_30_damage():
    game = playing(STEVE, 8, health=30, hand=[INJECTION] * 2).activate()
    assert (game.p1.health, game.p1.discard, game.abilities) == (60, [INJECTION], 0)
    assert game.explore().damage == 30


@card(STEVE)
def test_steve_needs_an_injection_and_8_decorations():
    assert playing(STEVE, 7, hand=[INJECTION]).abilities == 0
    assert playing(STEVE, 8, hand=["Partners"], discard=[INJECTION]).abilities == 0


@expert_uses(STEVE)
def test_expert_steve_injects_himself_to_finish_the_boss():
    game = playing(STEVE, 8, [], hand=[INJECTION, "Six Shooter", AMMO_30, AMMO_20], deck=DECK)
    assert game.expert_plays_turn().ending == "win"


@card(KRAUSER)
def test_krauser_uses_one_weapon_in_each_explore():
    with pytest.raises(IllegalMove):
        playing(KRAUSER, 0, hand=[KNIFE, "Longbow"]).explore(KNIFE, "Longbow")
    game = playing(KRAUSER, 0, ["Chicken", "Lurker"], hand=[KNIFE, "Longbow", EXTRA_EXPLORE])
    game.play(EXTRA_EXPLORE).explore(KNIFE).answer(1).explore("Longbow")
    assert game.p1.attached == ["Chicken", "Lurker"]


@card(KRAUSER)
def test_krauser_deals_10_for_each_card_left_in_hand_from_6_decorations():
    for decorations, damage in ((5, 5), (6, 35)):
        game = playing(KRAUSER, decorations, hand=[KNIFE, *[AMMO] * 4])
        assert game.play(AMMO).explore(KNIFE).damage == damage


@expert_uses(KRAUSER)
def test_expert_krauser_explores_before_playing_his_ammo():
    game = playing(KRAUSER, 6, ["Garrador"] * 8, hand=[AMMO] * 5, deck=DECK)
    assert game.expert_plays_turn().p1.attached == ["Garrador"]


@card(HUNK)
def test_hunk_draws_2_as_his_turn_starts_from_6_decorations():
    assert playing(HUNK, 6, deck=DECK).p1.hand == [AMMO] * 2
    assert playing(HUNK, 5, deck=DECK).p1.hand == []


@card(HUNK)
def test_hunk_has_no_partner_to_take_his_damage():
    assert playing(HUNK, 3).explore().p1.health == 50


DUVALIA, FLASH = "Duvalia (Las Plagas)", "Flash Grenade"


def jill_watches(infected, decorations=6, hand=(FLASH,)):
    jill = Seat(JILL, decorations=decorations, hand=hand, deck=DECK)
    return position(Seat(hand=["Rocket Launcher"]), jill, mansion=[infected]).explore(
        "Rocket Launcher"
    )


@card(JILL)
def test_jill_may_trash_a_flash_grenade_to_take_a_rivals_las_plagas():
    game = jill_watches(DUVALIA).answer(True)
    assert (game.p1.attached, game.p2.decorations, FLASH in game.p2.cards) == ([], 11, False)
    game = jill_watches(DUVALIA).answer(False)
    assert (game.p1.attached, game.p2.hand) == ([DUVALIA], [FLASH])


@card(JILL)
def test_jill_needs_a_las_plagas_a_flash_grenade_and_6_decorations():
    assert jill_watches(HORDE).p1.attached == [HORDE]
    assert jill_watches(DUVALIA, hand=["HE Grenade"]).p1.attached == [DUVALIA]
    assert jill_watches(DUVALIA, decorations=5).p1.attached == [DUVALIA]


@card(JILL)
def test_jill_has_no_bonus_or_reaction_on_her_own_turn():
    game = playing(JILL, 6, [DUVALIA], hand=[FLASH, KNIFE]).explore(KNIFE)
    assert (game.asked, game.damage, game.p1.health) == (Ask.MOVE, 5, 50)


@expert_uses(JILL)
def test_expert_jill_steals_a_las_plagas():
    assert jill_watches(DUVALIA).expert_answers().p2.attached == [DUVALIA]


@card(BILLY)
def test_billy_gains_an_ammo_x10_for_a_buy_once_a_turn():
    game = playing(BILLY, 1).activate()
    assert (game.p1.discard, game.buys, game.abilities) == ([AMMO], 2, 0)


@card(BILLY)
def test_billy_needs_a_decoration_and_ammo_in_the_market():
    assert playing(BILLY, 0).abilities == 0
    assert playing(BILLY, 1).empty_pile(AMMO).abilities == 0


@card(BILLY)
def test_billy_takes_one_card_a_turn_from_a_discard_of_10():
    game = playing(BILLY, 5, discard=[*DECK, AMMO]).activate(1).answer("Handgun")
    assert (game.p1.hand, game.abilities) == (["Handgun"], 1)
    assert playing(BILLY, 5, discard=DECK).abilities == 2
    assert playing(BILLY, 5, discard=DECK[1:]).abilities == 1
    assert playing(BILLY, 4, discard=DECK).abilities == 1


@expert_uses(BILLY)
def test_expert_billy_fetches_the_weapon_for_his_ammo():
    hand, discard = [AMMO_30, AMMO_20], [*DECK, "Six Shooter"]
    game = playing(BILLY, 5, ["Garrador"] * 8, hand=hand, discard=discard)
    assert game.expert_plays_turn().p1.attached == ["Garrador"]


@expert_uses(BILLY)
def test_expert_billy_takes_a_second_buy_only_when_rich():
    game = playing(BILLY, 1, hand=[AMMO_30] * 5, deck=[AMMO_20] * 6).expert_plays_turn()
    assert len(game.p1.cards) == 11 + 3
    game = playing(BILLY, 1, hand=[AMMO_30], deck=[AMMO_20] * 9).expert_plays_turn()
    assert AMMO not in game.p1.cards


@card(LEON)
def test_leon_puts_one_discarded_card_a_turn_under_his_deck():
    game = playing(LEON, 1, deck=[AMMO], discard=[KNIFE, AMMO_30]).activate().answer(AMMO_30)
    assert (game.p1.deck, game.abilities) == ([AMMO, AMMO_30], 0)
    assert playing(LEON, 0, discard=[KNIFE]).abilities == 0


@card(LEON)
def test_leon_lifts_his_bottom_card_to_the_top_once_a_turn_from_7_decorations():
    game = playing(LEON, 7, deck=[AMMO, KNIFE, AMMO_30]).activate()
    assert (game.p1.deck, game.abilities) == ([AMMO_30, AMMO, KNIFE], 0)
    assert playing(LEON, 6, deck=DECK).abilities == 0
    assert playing(LEON, 7).abilities == 0


@expert_uses(LEON)
def test_expert_leon_brings_his_best_discard_into_the_next_hand():
    game = playing(LEON, 7, hand=[AMMO], deck=DECK, discard=[KNIFE, "Six Shooter"])
    assert "Six Shooter" in game.expert_plays_turn().p1.hand


def ammo_chris_pays(decorations, *weapons):
    game = playing(CHRIS, decorations, hand=[*weapons, *[AMMO_30] * 4]).play_ammo()
    return 120 - game.explore(*weapons).ammo


@card(CHRIS)
def test_chris_pays_20_less_ammo_for_a_lone_weapon_from_3_decorations():
    assert ammo_chris_pays(2, "Six Shooter") == 50
    assert ammo_chris_pays(3, "Six Shooter") == 30
    assert ammo_chris_pays(3, "Six Shooter", KNIFE) == 50
    assert ammo_chris_pays(3, KNIFE) == 0


@card(CHRIS)
def test_chris_pays_20_less_for_each_weapon_of_one_type_from_8_decorations():
    assert ammo_chris_pays(7, "Six Shooter", "Custom Lightning Hawk") == 90
    assert ammo_chris_pays(8, "Six Shooter", "Custom Lightning Hawk") == 50
    assert ammo_chris_pays(8, "Six Shooter", "Handgun") == 70
    assert ammo_chris_pays(8, "Six Shooter", "Flamethrower") == 50
    assert ammo_chris_pays(8, "Six Shooter") == 10


@card(CHRIS)
def test_chris_cannot_keep_the_discount_by_adding_a_knife_afterwards():
    game = playing(CHRIS, 3, hand=["Six Shooter", KNIFE, AMMO_30]).play_ammo()
    with pytest.raises(IllegalMove):
        game.explore("Six Shooter", KNIFE)


@card(CHRIS)
def test_chris_pays_20_less_than_x():
    game = playing(CHRIS, 3, hand=["Signature Special", AMMO_30]).play_ammo()
    game.explore("Signature Special").answer(50)
    assert (game.damage, game.ammo) == (50, 0)


@expert_uses(CHRIS)
def test_expert_chris_leaves_out_a_knife_to_afford_a_magnum():
    game = playing(CHRIS, 3, ["Garrador"] * 8, hand=["Six Shooter", KNIFE, AMMO_30], deck=DECK)
    assert game.expert_plays_turn().p1.attached == ["Garrador"]


GREEN, RED = "Green Herb", "Red Herb"


@card(CLAIRE)
def test_claire_deals_20_more_for_a_herb_from_3_decorations():
    for decorations, damage in ((2, 0), (3, 20), (7, 20)):
        game = playing(CLAIRE, decorations, hand=[GREEN]).play(GREEN).answer(P1)
        assert game.explore().damage == damage


@card(CLAIRE)
def test_claire_counts_only_herbs_and_only_from_her_hand():
    for trashed, damage in ((RED, 20), (KNIFE, 0)):
        game = playing(CLAIRE, 3, hand=["Quirk of Fate", trashed]).play("Quirk of Fate")
        assert game.explore().damage == damage
    game = playing(CLAIRE, 3, hand=["Shattered Memories"], discard=[GREEN])
    assert game.play("Shattered Memories").answer(GREEN).explore().damage == 0


@card(CLAIRE)
def test_claire_doubles_her_damage_for_both_herbs_from_7_decorations():
    for decorations, damage in ((6, 45), (7, 90)):
        game = playing(CLAIRE, decorations, hand=[RED, GREEN, KNIFE]).play(RED).answer(True, P1)
        assert game.explore(KNIFE).damage == damage


@card(CLAIRE)
def test_claire_doubles_for_herbs_trashed_apart_and_from_anywhere():
    game = playing(CLAIRE, 7, hand=[GREEN, "Shattered Memories", KNIFE], discard=[RED])
    game.play(GREEN).answer(P1).play("Shattered Memories").answer(RED)
    assert game.explore(KNIFE).damage == 2 * (20 + 5)


@expert_uses(CLAIRE)
def test_expert_claire_mixes_herbs_at_full_health_to_finish_the_boss():
    game = playing(CLAIRE, 7, [], hand=[RED, GREEN, KNIFE], deck=DECK)
    assert game.expert_plays_turn().ending == "win"
