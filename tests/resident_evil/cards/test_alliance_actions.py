from functools import partial

import pytest

from balance.resident_evil.engine.vocabulary import Ask, WeaponType
from tests.resident_evil.cards.registry import card, expert_uses
from tests.resident_evil.position import P1, P2, P3, IllegalMove, Position, Seat

position = partial(Position, scenario="initial-horror")
AMMO, AMMO_20, AMMO_30 = "Ammo x10", "Ammo x20", "Ammo x30"
KNIFE, HORDE = "Combat Knife", "Zombie Horde"
DECK = [AMMO] * 7 + [KNIFE, KNIFE, "Handgun"]


@card("alliance/AC-013")
def test_partners_gives_its_icons_and_stays_in_play():
    game = position(Seat(hand=["Partners"])).play("Partners")
    assert (game.ammo, game.actions, game.p1.play) == (20, 2, ["Partners"])


@card("alliance/AC-014")
def test_star_crossed_duo_gives_its_icons_and_stays_in_play():
    game = position(Seat(hand=["Star-Crossed Duo"], deck=DECK)).play("Star-Crossed Duo")
    assert (game.p1.hand, game.buys, game.p1.play) == ([AMMO] * 2, 2, ["Star-Crossed Duo"])


@card("alliance/AC-015")
def test_great_ambition_draws_2_as_nobody_has_a_partner():
    game = position(Seat(hand=["Great Ambition"], deck=DECK)).play("Great Ambition")
    assert (game.p1.hand, game.gold, game.actions) == ([AMMO] * 2, 10, 1)


@expert_uses("alliance/AC-015")
def test_expert_plays_great_ambition_to_find_ammo():
    seat = Seat(hand=["Great Ambition", "Six Shooter", AMMO_30], deck=DECK)
    assert position(seat, mansion=["Garrador"] * 8).expert_plays_turn().p1.attached == ["Garrador"]


@card("alliance/AC-016")
def test_archrival_draws_2_and_leaves_characters_attachments_alone():
    game = position(Seat(hand=["Archrival"], deck=DECK), Seat(attached=["Lurker", HORDE]))
    game.play("Archrival")
    assert (game.p1.hand, game.p2.attached) == ([AMMO] * 2, ["Lurker", HORDE])


@card("alliance/AC-017")
def test_fierce_battle_draws_4_and_another_player_draws_1():
    game = position(Seat(hand=["Fierce Battle"], deck=DECK), Seat(deck=DECK), Seat(deck=DECK))
    game.play("Fierce Battle").answer(P3)
    assert [len(player.hand) for player in (game.p1, game.p2, game.p3)] == [4, 0, 1]


@card("alliance/AC-017")
def test_fierce_battle_never_gives_its_player_the_fifth_card():
    seat = Seat(hand=["Fierce Battle"], deck=DECK)
    assert len(position(seat, solo=True).play("Fierce Battle").p1.hand) == 4
    with pytest.raises(IllegalMove):
        position(seat, Seat(), Seat()).play("Fierce Battle").answer(P1)


@expert_uses("alliance/AC-017")
def test_expert_plays_fierce_battle_although_a_rival_draws():
    seat = Seat(hand=["Fierce Battle", "Six Shooter", AMMO], deck=DECK)
    game = position(seat, Seat(deck=DECK), mansion=["Garrador"] * 8).expert_plays_turn()
    assert (game.p1.attached, game.p2.hand) == (["Garrador"], [AMMO])


INJECTION = "Uroboros Injection"


def longbow_against_an_injection(*mansion, hand=(), held=()):
    seats = Seat(hand=["Longbow", *hand]), Seat(hand=[INJECTION, *held], deck=DECK)
    return position(*seats, mansion=mansion).play(*hand).explore("Longbow")


@card("alliance/AC-018")
def test_uroboros_injection_is_trashed_to_give_a_rivals_infected_20_health():
    game = longbow_against_an_injection("Lurker")
    assert game.asked_of == P2
    game.answer(True)
    assert (game.foe_health, game.p1.attached, game.p1.health) == (30, [], 90)
    assert INJECTION not in game.p2.cards


@card("alliance/AC-018")
def test_uroboros_injection_may_be_kept():
    game = longbow_against_an_injection("Lurker").answer(False)
    assert (game.p1.attached, game.p2.hand) == (["Lurker"], [INJECTION])


@card("alliance/AC-018")
def test_uroboros_injection_strengthens_only_one_of_two_infected():
    game = longbow_against_an_injection("Lurker", HORDE, hand=["Struggle for Survival"])
    game.answer(2, False, True)
    assert game.options == ["Lurker", HORDE]
    assert game.answer("Lurker").foe_health == 60


@card("alliance/AC-018")
def test_uroboros_injection_ignores_other_reveals_and_its_holders_own_turn():
    assert longbow_against_an_injection("Hidden Treasure").asked == Ask.MOVE
    game = position(Seat(hand=["Longbow", INJECTION]), mansion=["Lurker"]).explore("Longbow")
    assert game.p1.attached == ["Lurker"]


@expert_uses("alliance/AC-018")
def test_expert_injects_the_boss_to_stop_a_rival_winning():
    game = position(Seat(hand=["Rocket Launcher"]), Seat(hand=[INJECTION], deck=DECK))
    game.explore("Rocket Launcher").expert_answers()
    assert (game.ending, game.p1.health) == (None, 40)


@expert_uses("alliance/AC-018")
def test_expert_keeps_an_injection_that_it_needs_and_that_would_change_nothing():
    for infected in ("Garrador", "Chicken"):
        game = longbow_against_an_injection(infected, held=["Fierce Battle"] * 2)
        assert INJECTION in game.expert_answers().p2.hand


@card("alliance/AC-019")
def test_quirk_of_fate_must_trash_before_it_draws():
    game = position(Seat(hand=["Quirk of Fate", KNIFE, AMMO], deck=[AMMO_30]))
    assert game.play("Quirk of Fate").options == [AMMO, KNIFE]
    game.answer(KNIFE)
    assert (game.p1.hand, game.p1.discard, game.actions) == ([AMMO, AMMO_30], [], 1)


@card("alliance/AC-019")
def test_quirk_of_fate_draws_with_nothing_to_trash():
    game = position(Seat(hand=["Quirk of Fate"], deck=[AMMO_30])).play("Quirk of Fate")
    assert game.p1.hand == [AMMO_30]


@expert_uses("alliance/AC-019")
def test_expert_trashes_a_knife_with_quirk_of_fate():
    hand = ["Quirk of Fate", KNIFE, "Six Shooter", AMMO_30, AMMO_30]
    game = position(Seat(hand=hand, deck=[AMMO_20] * 6 + ["Longbow"]), mansion=[HORDE] * 8)
    assert KNIFE not in game.expert_plays_turn().p1.cards
    assert game.p1.attached == [HORDE]


@card("alliance/AC-020")
def test_cornered_does_nothing_without_a_partner():
    game = position(Seat(hand=["Cornered", "Cornered", "Partners"]))
    game.play("Partners", "Cornered", "Cornered").end_turn().end_turn()
    assert game.p1.hand == ["Cornered", "Cornered", "Partners"]


@card("alliance/AC-021")
def test_gathering_forces_sends_every_purchase_to_the_hand():
    game = position(Seat(hand=["Gathering Forces", AMMO_30])).play("Gathering Forces", AMMO_30)
    game.buy(AMMO_20).play(AMMO_20).buy("Star-Crossed Duo")
    assert (game.p1.hand, game.p1.discard, game.actions) == (["Star-Crossed Duo"], [], 1)


@card("alliance/AC-021")
def test_gathering_forces_covers_unbought_gains_but_only_its_players():
    game = position(Seat(hand=["Gathering Forces"]), mansion=["Big Man Majini"])
    assert game.play("Gathering Forces").explore().p1.hand == [AMMO] * 2
    game = position(Seat(hand=["Gathering Forces", "Longbow"]), mansion=["Town Majini"])
    assert game.play("Gathering Forces").explore("Longbow").p2.discard == [AMMO]


@card("alliance/AC-021")
def test_gathering_forces_ends_with_the_turn():
    game = position(Seat(hand=["Gathering Forces"], deck=DECK)).play("Gathering Forces")
    assert game.end_turn().end_turn().buy(AMMO).p1.discard == [AMMO, "Gathering Forces"]


@expert_uses("alliance/AC-021")
def test_expert_gathers_forces_and_fires_what_it_buys_that_turn():
    seat = Seat(hand=["Gathering Forces", AMMO_30, AMMO_30, AMMO_30], deck=[AMMO_20] * 8)
    assert HORDE in position(seat, mansion=[HORDE] * 8).expert_plays_turn().p1.attached


@card("alliance/AC-022")
def test_desperate_escape_adds_10_to_each_weapon_of_the_named_type():
    game = position(Seat(hand=["Desperate Escape", KNIFE, KNIFE, "Handgun"]), mansion=[HORDE])
    game.play("Desperate Escape").answer(WeaponType.KNIFE).explore(KNIFE, KNIFE, "Handgun")
    assert game.damage == 15 + 15 + 10


@card("alliance/AC-022")
def test_desperate_escape_ends_with_the_turn():
    game = position(Seat(hand=["Desperate Escape", KNIFE]), mansion=[HORDE])
    game.play("Desperate Escape").answer(WeaponType.KNIFE).end_turn().end_turn()
    assert game.explore(KNIFE).damage == 5


@expert_uses("alliance/AC-022")
def test_expert_names_the_type_it_holds_most_of():
    seat = Seat(hand=["Desperate Escape", KNIFE, KNIFE, "Handgun", AMMO], deck=DECK)
    assert position(seat, mansion=["Licker"] * 8).expert_plays_turn().p1.attached == ["Licker"]


@card("alliance/AM-004")
def test_treasure_gives_gold_and_no_ammo():
    game = position(Seat(hand=["Treasure"])).play_ammo()
    assert (game.gold, game.ammo) == (30, 0)


HERBS = ["Green Herb", "Red Herb"]


@card("alliance/IT-004")
def test_red_herb_is_trashed_with_a_green_herb_to_heal_anyone_fully():
    for target, healths in ((P1, (100, 10)), (P2, (10, 100))):
        game = position(Seat(health=10, hand=HERBS), Seat(health=10))
        game.play("Red Herb").answer(True, target)
        assert (game.p1.health, game.p2.health, game.p1.cards) == (*healths, [])


@card("alliance/IT-004")
def test_red_herb_does_nothing_alone_or_declined():
    game = position(Seat(health=10, hand=["Red Herb"], discard=["Green Herb"])).play("Red Herb")
    assert (game.asked, game.p1.health, game.p1.cards) == (Ask.MOVE, 10, HERBS)
    game = position(Seat(health=10, hand=HERBS)).play("Red Herb").answer(False)
    assert (game.p1.health, game.p1.cards) == (10, HERBS)


@expert_uses("alliance/IT-004")
def test_expert_mixes_herbs_when_badly_hurt_and_not_when_well():
    game = position(Seat(health=20, hand=HERBS, deck=DECK), Seat(health=20)).expert_plays_turn()
    assert (game.p1.health, game.p2.health) == (100, 20)
    game = position(Seat(hand=HERBS, deck=DECK), Seat(health=20)).expert_plays_turn()
    assert game.p2.health == 20
