import pytest

from balance.resident_evil.engine.vocabulary import Ask
from tests.resident_evil.cards.classic import KNIFE, STARTER, X10, X20, X30, classic, fight
from tests.resident_evil.cards.registry import card
from tests.resident_evil.position import P2, IllegalMove, Seat

EXCELLA, KEVIN, DAVID, MARK, JILL, LEON, ADA, CHRIS, REBECCA, HUNK = (
    f"outbreak/CH-{number:03}" for number in range(21, 31)
)


def test_characters_who_work_by_infection_offer_nothing_in_story_mode():
    for character in (EXCELLA, JILL, REBECCA):
        game = classic(Seat(character, decorations=9, hand=[X10], deck=[X10] * 5))
        assert (game.asked, game.abilities, game.p1.hand) == (Ask.MOVE, 0, [X10])


@card(KEVIN)
def test_kevin_starts_with_the_samurai_edge_shuffled_into_his_deck():
    depths = set()
    for seed in range(8):
        seats = Seat(), Seat(KEVIN, deck=STARTER)
        game = classic(*seats, outside=["Samurai Edge"], game_starts=True, seed=seed)
        assert (game.p2.cards, game.outside) == (sorted([*STARTER, "Samurai Edge"]), [])
        depths.add(game.p2.deck.index("Samurai Edge"))
    assert len(depths) > 2


@card(KEVIN)
def test_kevin_digs_the_samurai_edge_out_of_a_market_that_sells_it():
    game = classic(Seat(KEVIN), scenario="duplicity", game_starts=True)
    assert (game.p1.deck, game.pile("Samurai Edge")) == (["Samurai Edge"], ["Standard Sidearm"] * 4)


@card(KEVIN)
def test_kevin_may_put_one_used_pistol_on_his_deck_from_8_decorations():
    game = fight("Handgun", "Standard Sidearm", KNIFE, ammo=30, character=KEVIN, decorations=8)
    assert game.activate().options == ["Handgun", "Standard Sidearm"]
    assert (game.answer("Handgun").p1.deck, game.abilities) == (["Handgun"], 0)
    assert classic(Seat(KEVIN, decorations=7, play=["Handgun"])).abilities == 0
    assert classic(Seat(KEVIN, decorations=8, hand=["Handgun"], play=[KNIFE])).abilities == 0


def david_lends(spare, *weapons, decorations=2):
    return fight(*weapons, hand=[spare], character=DAVID, decorations=decorations)


@card(DAVID)
def test_david_may_discard_a_weapon_to_lend_its_text_but_not_its_numbers():
    game = david_lends("Pump-Action Shotgun", KNIFE).answer(True, 1)
    assert (game.damage, game.explores, game.p1.discard) == (5, 1, ["Pump-Action Shotgun"])


@card(DAVID)
def test_david_lends_a_passive_text_too():
    assert david_lends("Burst-Fire Handgun", KNIFE, "Longbow").answer(True, KNIFE).damage == 50


@card(DAVID)
def test_a_weapon_given_a_grenades_text_splashes_and_is_trashed():
    game = david_lends("Grenade", "Longbow").answer(True)
    assert (game.damage, game.p2.health, game.p1.cards) == (25, 95, ["Grenade"])


@card(DAVID)
def test_david_need_not_lend_and_cannot_below_2_decorations():
    for game in (
        david_lends("Stun Rod", KNIFE).answer(False),
        david_lends("Stun Rod", KNIFE, decorations=1),
    ):
        assert (game.asked, game.explores, game.p1.hand) == (Ask.MOVE, 0, ["Stun Rod"])


@card(DAVID)
def test_each_knife_from_davids_hand_brings_one_from_his_discard_from_6_decorations():
    def david_uses(*weapons, decorations=6):
        discard = [KNIFE] * 3 + ["Longbow"]
        return fight(*weapons, character=DAVID, decorations=decorations, discard=discard)

    game = david_uses(KNIFE)
    assert (game.damage, game.p1.play) == (10, [KNIFE] * 2)
    assert david_uses(KNIFE, KNIFE).damage == 20
    assert david_uses("Longbow").damage == 25
    assert david_uses(KNIFE, decorations=5).damage == 5


@card(MARK)
def test_mark_deals_a_flat_10_more_with_two_weapons_from_2_decorations():
    for knives, decorations, damage in [(1, 2, 5), (2, 2, 20), (3, 2, 25), (2, 1, 10)]:
        assert fight(*[KNIFE] * knives, character=MARK, decorations=decorations).damage == damage


@card(MARK)
def test_marks_melee_weapons_deal_10_more_from_6_decorations():
    assert fight("Stun Rod", character=MARK, decorations=5).damage == 10
    assert fight("Stun Rod", character=MARK, decorations=6).damage == 20
    assert fight(KNIFE, character=MARK, decorations=6).damage == 5


@card(LEON)
def test_leon_may_put_one_card_a_turn_on_his_deck_from_1_decoration():
    game = classic(Seat(LEON, decorations=1, hand=[X10, X30], deck=[X20])).activate().answer(X30)
    assert (game.p1.deck, game.abilities) == ([X30, X20], 0)
    assert classic(Seat(LEON, hand=[X10])).abilities == 0


@card(LEON)
def test_leon_may_discard_a_card_to_take_back_an_action_from_7_decorations():
    game = classic(Seat(LEON, decorations=7, hand=[X10], discard=["Reload", X30])).activate(1)
    assert (game.p1.hand, game.p1.discard, game.abilities) == (["Reload"], [X10, X30], 1)
    assert classic(Seat(LEON, decorations=6, hand=[X10], discard=["Reload"])).abilities == 1


@card(ADA)
def test_ada_has_another_action_at_30_health_from_3_decorations():
    assert classic(Seat(ADA, decorations=3, health=30)).actions == 2
    assert classic(Seat(ADA, decorations=3, health=35)).actions == 1
    assert classic(Seat(ADA, decorations=2, health=30)).actions == 1


@card(ADA)
def test_ada_may_draw_a_card_for_each_action_shown_from_7_decorations():
    def ada(decorations):
        hand = ["Reload", "Reload", KNIFE]
        return classic(Seat(ADA, decorations=decorations, hand=hand, deck=[X10] * 5))

    assert ada(7).answer(True, 2).p1.hand == [X10, X10, KNIFE, "Reload", "Reload"]
    assert len(ada(7).answer(False).p1.hand) == 3
    assert ada(6).asked == Ask.MOVE
    with pytest.raises(IllegalMove):
        ada(7).answer(True, 3)


@card(CHRIS)
def test_chris_may_discard_cards_for_20_ammo_each_once_a_turn_from_2_decorations():
    game = classic(Seat(CHRIS, decorations=2, hand=[X10, KNIFE, X30]))
    game.activate().answer(X10, KNIFE, None)
    assert (game.ammo, game.gold, game.p1.discard, game.abilities) == (40, 0, [X10, KNIFE], 0)
    assert classic(Seat(CHRIS, decorations=1, hand=[X10])).abilities == 0


@card(CHRIS)
def test_chris_deals_20_more_above_100_ammo_from_8_decorations():
    for ammo, decorations, damage in [(110, 8, 70), (100, 8, 50), (110, 7, 50)]:
        game = fight("Six Shooter", ammo=ammo, character=CHRIS, decorations=decorations)
        assert game.damage == damage


@card(HUNK)
def test_hunk_may_take_10_damage_for_an_explore_from_3_decorations():
    for accepts, health, explores in [(True, 80, 2), (False, 90, 1)]:
        game = classic(Seat(HUNK, decorations=3)).answer(accepts)
        assert (game.p1.health, game.explores) == (health, explores)
    assert classic(Seat(HUNK, decorations=2)).asked == Ask.MOVE


@card(HUNK)
def test_hunk_can_fell_himself():
    game = classic(Seat(HUNK, decorations=3, health=10)).answer(True)
    assert (game.p1.status, game.active, game.explores) == ("fallen", P2, 1)


@card(HUNK)
def test_hunk_deals_30_at_10_health_from_7_decorations():
    for health, decorations, damage in [(10, 7, 30), (15, 7, 0), (10, 6, 0)]:
        game = classic(Seat(HUNK, decorations=decorations, health=health), mansion=["Majini"])
        assert game.answer(False).explore().damage == damage
