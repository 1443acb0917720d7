import pytest

from balance.resident_evil.engine.vocabulary import Ask
from tests.resident_evil.cards.classic import KNIFE, X10, X20, X30, armed, classic, crowd, fight
from tests.resident_evil.cards.registry import card
from tests.resident_evil.position import P1, P2, P3, IllegalMove, Seat

WESKER, LEON, CLAIRE, SHEVA, BARRY, ADA, KRAUSER, CHRIS, JILL, REBECCA = (
    f"premiere/CH-{number:03}" for number in range(1, 11)
)


@card(WESKER)
def test_wesker_earns_20_gold_by_exploring_from_2_decorations():
    assert fight(character=WESKER, decorations=1).gold == 0
    assert fight(character=WESKER, decorations=2).gold == 20


@card(WESKER)
def test_wesker_gives_a_player_another_explore_and_makes_them_use_one():
    game = classic(Seat(WESKER, decorations=9), mansion=crowd(10)).end_turn().answer(P2)
    assert (game.active, game.explores) == (P2, 2)
    assert game.explore().answer(1).end_turn().active == P1
    game = classic(Seat(WESKER, decorations=9), mansion=crowd(10)).end_turn().answer(P2)
    with pytest.raises(IllegalMove):
        game.end_turn()


@card(WESKER)
def test_wesker_may_pick_himself_but_nobody_below_9_decorations():
    game = classic(Seat(WESKER, decorations=9)).end_turn().answer(P1)
    assert (game.explores, game.end_turn().explores) == (1, 2)
    assert classic(Seat(WESKER, decorations=8)).end_turn().active == P2


@card(LEON)
def test_leons_pistols_need_10_less_ammo_from_2_decorations():
    assert fight("Handgun", ammo=20, character=LEON, decorations=1).ammo == 0
    assert fight("Handgun", ammo=20, character=LEON, decorations=2).ammo == 10
    assert fight("Six Shooter", ammo=50, character=LEON, decorations=2).ammo == 0


def leon_uses(weapon, times, decorations):
    game = classic(armed(weapon, ammo=40, character=LEON, decorations=decorations))
    return game.play_ammo().explore(*[weapon] * times)


@card(LEON)
def test_leon_fires_a_pistol_twice_paying_each_time_from_6_decorations():
    game = leon_uses("Handgun", 2, decorations=6)
    assert (game.damage, game.ammo) == (20, 20)
    for refused in [("Handgun", 2, 5), ("Handgun", 3, 6), (KNIFE, 2, 6)]:
        with pytest.raises(IllegalMove):
            leon_uses(*refused)


@card(LEON)
def test_leon_may_save_a_pistols_second_use_for_another_battle():
    game = fight("Handgun", "Stun Rod", ammo=20, against=crowd(10), character=LEON, decorations=6)
    assert (game.explore("Handgun").p1.attached, game.ammo) == (["Bui Kichwa"] * 2, 0)


@card(CLAIRE)
def test_claires_ammo_cards_give_10_more_ammo_and_later_10_more_gold():
    for decorations, ammo, gold in [(1, 50, 30), (2, 70, 30), (5, 70, 30), (6, 70, 50)]:
        game = classic(Seat(CLAIRE, decorations=decorations, hand=[X10, X20, "Reload"]))
        game.play("Reload").play_ammo()
        assert (game.ammo, game.gold) == (ammo, gold)


@card(SHEVA)
def test_sheva_swaps_a_card_with_the_top_of_her_deck_once_a_turn():
    game = classic(Seat(SHEVA, decorations=2, hand=[KNIFE, X10], deck=[X30, X20]))
    game.activate().answer(KNIFE)
    assert (game.p1.hand, game.p1.deck, game.abilities) == ([X10, X30], [KNIFE, X20], 0)


@card(SHEVA)
def test_sheva_cannot_swap_below_2_decorations_or_with_no_deck():
    assert classic(Seat(SHEVA, decorations=1, hand=[X10], deck=[X30])).abilities == 0
    assert classic(Seat(SHEVA, decorations=2, hand=[X10], discard=[X30])).abilities == 0


@card(SHEVA)
def test_shevas_rifles_need_20_less_ammo_from_4_decorations():
    assert fight("Bolt-Action Rifle", ammo=50, character=SHEVA, decorations=3).ammo == 0
    assert fight("Bolt-Action Rifle", ammo=50, character=SHEVA, decorations=4).ammo == 20
    assert fight("Six Shooter", ammo=50, character=SHEVA, decorations=4).ammo == 0


@card(BARRY)
def test_barry_may_add_5_to_one_weapon_from_2_decorations():
    assert fight(KNIFE, character=BARRY, decorations=1).damage == 5
    assert fight(KNIFE, character=BARRY, decorations=2).answer(False).damage == 5
    assert fight(KNIFE, "Longbow", character=BARRY, decorations=2).answer(True, KNIFE).damage == 35
    assert fight(character=BARRY, decorations=2).asked == Ask.MOVE


@card(BARRY)
def test_barry_adds_his_5_once_a_turn():
    game = fight("Stun Rod", hand=[KNIFE], against=crowd(10), character=BARRY, decorations=2)
    game.answer(True, 1).explore(KNIFE)
    assert (game.asked, game.damage) == (Ask.MOVE, 5)


@card(BARRY)
def test_barrys_magnums_deal_20_more_from_7_decorations():
    for decorations, damage in [(6, 55), (7, 75)]:
        game = fight("Six Shooter", KNIFE, ammo=50, character=BARRY, decorations=decorations)
        assert game.answer(False).damage == damage


def ada_explores(decorations):
    return fight("Longbow", against=["Licker", "Majini"], character=ADA, decorations=decorations)


@card(ADA)
def test_ada_may_look_at_the_next_card_and_bury_it_from_4_decorations():
    game = ada_explores(4).answer(True, True)
    assert (game.p1.attached, game.mansion[-1], game.p1.health) == (["Majini"], "Licker", 70)
    assert ada_explores(4).answer(True, False).p1.health == 40
    assert ada_explores(4).answer(False).p1.health == 40
    assert ada_explores(3).p1.health == 40


@card(ADA)
def test_ada_may_trade_her_buy_for_an_action_from_8_decorations():
    game = classic(Seat(ADA, decorations=8)).answer(True)
    assert (game.actions, game.buys) == (2, 0)
    game = classic(Seat(ADA, decorations=8)).answer(False)
    assert (game.actions, game.buys) == (1, 1)
    assert classic(Seat(ADA, decorations=7)).asked == Ask.MOVE


@card(KRAUSER)
def test_krauser_may_gain_the_top_knife_each_turn_from_1_decoration():
    game = classic(Seat(KRAUSER, decorations=1))
    top = game.pile(KNIFE)[0]
    assert (game.answer(True).p1.discard, game.buys) == ([top], 1)
    assert classic(Seat(KRAUSER, decorations=1)).answer(False).p1.cards == []
    assert classic(Seat(KRAUSER)).asked == Ask.MOVE


@card(KRAUSER)
def test_krausers_knives_deal_5_more_from_7_decorations():
    for decorations, damage in [(6, 35), (7, 45)]:
        seat = Seat(KRAUSER, decorations=decorations, hand=[KNIFE, KNIFE, "Longbow"])
        game = classic(seat, mansion=["Majini"]).answer(False)
        assert game.explore(KNIFE, KNIFE, "Longbow").damage == damage


@card(CHRIS)
def test_chris_cannot_be_healed_by_anyone():
    game = classic(Seat(CHRIS, health=50, hand=["Green Herb"]), Seat(hand=["premiere/IT-003"]))
    game.play("Green Herb").answer(P1).end_turn().play("premiere/IT-003").answer(P1)
    assert game.p1.health == 50


@card(CHRIS)
def test_only_infected_attach_to_chris():
    game = fight(against=["Yellow Herb"], character=CHRIS).answer(True)
    assert (game.p1.attached, game.p1.max_health, game.mansion[-1]) == ([], 120, "Yellow Herb")
    assert fight(against=["Kevlar Jacket"], character=CHRIS).p1.attached == []
    assert fight("Longbow", character=CHRIS).p1.attached == ["Bui Kichwa"]


@card(CHRIS)
def test_chris_adds_5_to_one_weapon_for_each_infected_from_4_decorations():
    assert fight(KNIFE, character=CHRIS, decorations=3).damage == 5
    assert fight(KNIFE, character=CHRIS, decorations=4).damage == 10
    assert fight(character=CHRIS, decorations=4).damage == 0
    seat = armed("Pump-Action Shotgun", KNIFE, ammo=40, character=CHRIS, decorations=4)
    game = classic(seat, mansion=crowd(20)).play_ammo().explore("Pump-Action Shotgun", KNIFE)
    assert game.answer(2, KNIFE).damage == 40


@card(JILL)
def test_jills_explosives_deal_5_more_from_5_decorations():
    assert fight("Grenade", KNIFE, character=JILL, decorations=4).damage == 20
    assert fight("Grenade", KNIFE, character=JILL, decorations=5).damage == 25


@card(JILL)
def test_jills_grenade_also_deals_5_more_to_her_neighbours():
    assert fight("Grenade", character=JILL, decorations=3).p2.health == 95
    assert fight("Grenade", character=JILL, decorations=5).p2.health == 90


@card(JILL)
def test_jill_does_not_strengthen_a_rivals_grenade():
    assert fight("Grenade", others=[Seat(JILL, decorations=8)]).p2.health == 75


@card(JILL)
def test_jill_discards_used_explosives_from_8_decorations():
    assert fight("Grenade", against=["Licker"], character=JILL, decorations=7).p1.cards == []
    assert fight("Grenade", character=JILL, decorations=8).p1.discard == ["Grenade"]


@card(JILL, "premiere/WE-008")
def test_jill_keeps_the_rocket_launcher_so_its_case_stays_out():
    options = {"outside": ["Rocket Launcher Case"]}
    game = fight("Rocket Launcher", character=JILL, decorations=8, options=options)
    assert (game.p1.discard, game.outside) == (["Rocket Launcher"], ["Rocket Launcher Case"])


@card(JILL)
def test_jill_does_not_save_an_explosive_trashed_from_her_hand():
    game = classic(Seat(JILL, decorations=8, hand=["Ominous Battle", "Grenade"]))
    assert game.play("Ominous Battle").p1.cards == ["Ominous Battle"]


def rebecca_trashes(decorations, others=(), **options):
    seat = Seat(REBECCA, decorations=decorations, hand=["Ominous Battle", X10])
    return classic(seat, *others, **options).play("Ominous Battle")


@card(REBECCA)
def test_rebecca_may_give_away_what_she_would_trash_from_2_decorations():
    game = rebecca_trashes(2, others=[Seat(), Seat()]).answer(True, P3)
    assert (game.p1.hand, game.p2.cards, game.p3.discard) == ([], [], [X10])
    for game in (rebecca_trashes(2).answer(False), rebecca_trashes(1)):
        assert (game.asked, game.p1.hand, game.p2.cards) == (Ask.MOVE, [], [])


@card(REBECCA)
def test_rebecca_has_nobody_to_give_to_when_solo():
    game = rebecca_trashes(2, solo=True)
    assert (game.asked, game.p1.hand) == (Ask.MOVE, [])


@card(REBECCA)
def test_rebecca_gives_away_cards_trashed_together_but_only_once_a_turn():
    seat = Seat(REBECCA, decorations=2, hand=["Shattered Memories"], discard=[X10, KNIFE])
    game = classic(seat).play("Shattered Memories").answer(X10, True, KNIFE)
    assert (game.asked, game.p1.cards, game.p2.discard) == (Ask.MOVE, [], [X10, KNIFE])


@card(REBECCA)
def test_rebecca_may_trash_a_discard_each_turn_from_4_decorations():
    seat = Seat(REBECCA, decorations=4, discard=[X10, X20])
    assert classic(seat).answer(True, X10, False).p1.cards == [X20]
    assert classic(seat).answer(True, X10, True).p2.discard == [X10]
    assert classic(seat).answer(False).p1.cards == [X10, X20]
    assert classic(Seat(REBECCA, decorations=3, discard=[X10])).asked == Ask.MOVE
