from functools import partial

import pytest

from balance.resident_evil.engine.vocabulary import Ask
from tests.resident_evil.cards.registry import card, expert_uses
from tests.resident_evil.position import IllegalMove, Position, Seat

position = partial(Position, scenario="initial-horror")
AMMO, AMMO_20, AMMO_30 = "Ammo x10", "Ammo x20", "Ammo x30"
KNIFE, HORDE, EXTRA_EXPLORE = "Combat Knife", "Zombie Horde", "Struggle for Survival"
DUVALIA, FLASH = "Duvalia (Las Plagas)", "Flash Grenade"
DECK = [AMMO] * 7 + [KNIFE, KNIFE, "Handgun"]


def loaded(*hand, mansion=(HORDE,) * 4, **seat):
    """With 90 ammo played."""
    return position(Seat(hand=[*hand, *[AMMO_30] * 3], **seat), mansion=mansion).play_ammo()


def expert_turn(*hand, mansion, **seat):
    return position(Seat(hand=hand, deck=DECK, **seat), mansion=mansion).expert_plays_turn()


@card("alliance/WE-017")
def test_flash_grenade_defeats_a_las_plagas_and_is_trashed():
    game = position(Seat(hand=[FLASH]), mansion=[DUVALIA]).explore(FLASH)
    assert (game.p1.attached, game.p1.health, game.p1.cards) == ([DUVALIA], 100, [])


@card("alliance/WE-017")
def test_flash_grenade_defeats_only_the_first_las_plagas():
    game = loaded(FLASH, EXTRA_EXPLORE, mansion=[DUVALIA] * 2).play(EXTRA_EXPLORE)
    game.explore(FLASH).answer(2)
    assert (game.p1.attached, game.p1.health) == ([DUVALIA], 60)


@card("alliance/WE-017")
def test_flash_grenade_waits_for_a_las_plagas_in_a_later_battle():
    game = loaded(FLASH, EXTRA_EXPLORE, mansion=[HORDE, DUVALIA]).play(EXTRA_EXPLORE)
    game.explore(FLASH).answer(1).explore()
    assert (game.p1.attached, game.p1.health) == ([DUVALIA], 80)


@card("alliance/WE-017")
def test_flash_grenade_may_bury_an_infected_of_20_health():
    for answer, health in (("Zombie Technician", 100), (None, 80)):
        game = loaded(FLASH, mansion=["Zombie Technician"]).explore(FLASH).answer(answer)
        assert (game.p1.health, game.mansion[-1]) == (health, "Zombie Technician")


@card("alliance/WE-017")
def test_flash_grenade_cannot_bury_an_infected_of_25_health():
    game = loaded(FLASH, mansion=["Adjule"]).explore(FLASH)
    assert (game.asked, game.p1.health) == (Ask.MOVE, 80)


@card("alliance/WE-017")
def test_flash_grenade_buries_one_infected_and_the_other_is_fought_alone():
    game = loaded(FLASH, "Handgun", EXTRA_EXPLORE, mansion=["Lurker", "Militia (Flail)"])
    game.play(EXTRA_EXPLORE).explore(FLASH, "Handgun").answer(2, "Militia (Flail)")
    assert (game.p1.attached, game.p1.health) == (["Lurker"], 100)


@expert_uses("alliance/WE-017")
def test_expert_throws_a_flash_grenade_into_a_mansion_of_las_plagas():
    assert expert_turn(FLASH, AMMO, AMMO, mansion=[DUVALIA] * 8).p1.attached == [DUVALIA]


@expert_uses("alliance/WE-017")
def test_expert_buries_only_an_infected_that_it_cannot_beat():
    game = loaded(FLASH, deck=DECK, mansion=["Lurker"]).explore(FLASH).expert_answers()
    assert game.p1.health == 100
    game = loaded(FLASH, "Longbow", deck=DECK, mansion=["Lurker"]).explore(FLASH, "Longbow")
    assert game.expert_answers().p1.attached == ["Lurker"]


@card("alliance/WE-018")
def test_grenade_launcher_discards_used_explosives_instead_of_trashing_them():
    weapons = ["HE Grenade", "Grenade Launcher", FLASH]
    game = loaded(*weapons).explore(*weapons)
    assert (game.damage, game.p1.discard) == (40, [FLASH, "HE Grenade"])


@card("alliance/WE-018")
def test_grenade_launcher_saves_explosives_in_later_battles_of_the_turn():
    game = loaded("Grenade Launcher", "HE Grenade", EXTRA_EXPLORE).play(EXTRA_EXPLORE)
    game.explore("Grenade Launcher").answer(1).explore("HE Grenade")
    assert game.p1.discard == ["HE Grenade"]


@card("alliance/WE-018")
def test_grenade_launcher_saves_nothing_unless_both_are_used():
    game = loaded("Grenade Launcher", "HE Grenade").explore("HE Grenade")
    assert "HE Grenade" not in game.p1.cards
    game = loaded("Grenade Launcher", "HE Grenade", "Quirk of Fate").explore("Grenade Launcher")
    assert "HE Grenade" not in game.play("Quirk of Fate").p1.cards


@expert_uses("alliance/WE-018")
def test_expert_launches_a_grenade_and_keeps_it():
    game = expert_turn("Grenade Launcher", "HE Grenade", mansion=["Licker"] * 8)
    assert (game.p1.attached, "HE Grenade" in game.p1.cards) == (["Licker"], True)


RIFLE = "Telescopic Sight Rifle"


@card("alliance/WE-019")
def test_telescopic_sight_rifle_explores_from_the_bottom_for_the_rest_of_the_turn():
    mansion = ["Chicken", "Red Executioner", "Lurker", HORDE]
    game = loaded(RIFLE, "Handgun", EXTRA_EXPLORE, mansion=mansion).play(EXTRA_EXPLORE)
    game.explore(RIFLE).answer(1).explore("Handgun")
    assert game.p1.attached == ["Lurker", HORDE]
    assert game.end_turn().explore().p2.health == 95


@expert_uses("alliance/WE-019")
def test_expert_snipes_the_infected_that_a_rival_left_at_the_bottom():
    seats = Seat(), Seat(hand=[RIFLE, AMMO_30, AMMO_20], deck=DECK)
    game = position(*seats, mansion=[HORDE] + ["Garrador"] * 8).explore().end_turn()
    assert game.expert_plays_turn().p2.attached == [HORDE]


@expert_uses("alliance/WE-019")
def test_expert_holds_the_rifle_when_the_bottom_card_is_too_strong():
    seats = Seat(), Seat(hand=[RIFLE, "Handgun", AMMO_30, AMMO_30, AMMO], deck=DECK)
    game = position(*seats, mansion=["Garrador"] + ["Lurker"] * 8).explore().end_turn()
    assert game.expert_plays_turn().p2.attached == ["Lurker"]


@card("alliance/WE-020")
def test_riot_shotgun_gives_an_explore_for_this_battle_or_another():
    game = loaded("Riot Shotgun", mansion=[HORDE, "Lurker"]).explore("Riot Shotgun").answer(2)
    assert (game.damage, game.p1.attached, game.explores) == (45, ["Lurker", HORDE], 0)
    assert loaded("Riot Shotgun").explore("Riot Shotgun").answer(1).explores == 1


@expert_uses("alliance/WE-020")
def test_expert_takes_two_small_infected_with_the_riot_shotgun_but_one_large():
    hand = "Riot Shotgun", AMMO_30, AMMO_30
    assert len(expert_turn(*hand, mansion=["Zombie Technician"] * 16).p1.attached) == 2
    game = expert_turn(*hand, mansion=["Licker"] * 16)
    assert (game.p1.attached, game.p1.health) == (["Licker"], 100)


TRIPLE = "Triple Barreled Shotgun"


@card("alliance/WE-021")
def test_triple_barreled_shotgun_gives_2_explores_and_10_damage_for_each_infected():
    for count, damage in ((1, 60), (2, 70), (3, 80)):
        game = loaded(TRIPLE, mansion=["Lurker"] * 3).explore(TRIPLE).answer(count)
        assert (game.damage, game.explores) == (damage, 3 - count)


@expert_uses("alliance/WE-021")
def test_expert_counts_on_the_triple_barreled_shotguns_bonus():
    game = expert_turn(TRIPLE, AMMO_30, AMMO_30, AMMO_20, mansion=["Adjule"] * 24)
    assert game.p1.attached == ["Adjule"] * 3


def check_x_weapon(weapon, limit):
    for x in (10, limit):
        game = loaded(weapon).explore(weapon).answer(x)
        assert (game.damage, game.ammo) == (x, 90 - x)
    for x in (0, limit + 1):
        with pytest.raises(IllegalMove):
            loaded(weapon).explore(weapon).answer(x)
    with pytest.raises(IllegalMove):
        position(Seat(hand=[weapon, AMMO])).play_ammo().explore(weapon).answer(20)


@card("alliance/WE-022")
def test_russian_assault_rifle_turns_up_to_20_ammo_into_damage():
    check_x_weapon("Russian Assault Rifle", 20)


@card("alliance/WE-023")
def test_signature_special_turns_up_to_60_ammo_into_damage():
    check_x_weapon("Signature Special", 60)


@expert_uses("alliance/WE-022")
def test_expert_feeds_the_russian_assault_rifle_before_a_handgun():
    game = expert_turn("Russian Assault Rifle", "Handgun", AMMO_20, mansion=["Militia (Bow)"] * 8)
    assert game.p1.attached == ["Militia (Bow)"]


@expert_uses("alliance/WE-022", "alliance/WE-023")
def test_expert_fills_two_x_weapons_to_finish_the_boss():
    hand = "Signature Special", "Russian Assault Rifle", AMMO_30, AMMO_30, AMMO_20
    assert expert_turn(*hand, mansion=[]).ending == "win"


@card("alliance/WE-024")
def test_flamethrower_deals_5_for_each_discarded_card():
    for count in (0, 1, 7):
        game = loaded("Flamethrower", discard=[AMMO] * count).explore("Flamethrower")
        assert (game.damage, game.ammo) == (5 * count, 90)


@expert_uses("alliance/WE-024")
def test_expert_lights_the_flamethrower_only_with_a_full_discard():
    game = expert_turn("Flamethrower", discard=DECK, mansion=["Garrador"] * 8)
    assert game.p1.attached == ["Garrador"]
    assert expert_turn("Flamethrower", mansion=["Garrador"] * 8).p1.health == 100


BLOWBACK = "Blowback Pistol"


@card("alliance/WE-025")
def test_blowback_pistol_gains_10_for_each_pistol_discarded():
    game = loaded(BLOWBACK, BLOWBACK, "Handgun", KNIFE).explore(BLOWBACK)
    assert game.options == [BLOWBACK, "Handgun"]
    game.answer("Handgun", BLOWBACK)
    assert (game.damage, game.p1.discard) == (40, [BLOWBACK, "Handgun"])


@card("alliance/WE-025")
def test_blowback_pistol_need_not_discard_and_cannot_discard_a_pistol_in_use():
    game = loaded(BLOWBACK, "Handgun").explore(BLOWBACK).answer(None)
    assert (game.damage, game.p1.hand) == (20, ["Handgun"])
    game = loaded(BLOWBACK, "Handgun").explore(BLOWBACK, "Handgun")
    assert (game.asked, game.damage) == (Ask.MOVE, 30)


@expert_uses("alliance/WE-025")
def test_expert_discards_a_pistol_that_it_cannot_load():
    assert expert_turn(BLOWBACK, "Handgun", AMMO_30, mansion=[HORDE] * 8).p1.attached == [HORDE]


@expert_uses("alliance/WE-025")
def test_expert_discards_two_pistols_when_one_would_not_do():
    game = expert_turn(BLOWBACK, "Handgun", "Handgun", AMMO_30, mansion=["Licker"] * 8)
    assert game.p1.attached == ["Licker"]
