import pytest

from balance.resident_evil.engine.vocabulary import Ask
from tests.resident_evil.cards.registry import card
from tests.resident_evil.position import P1, P2, P3, IllegalMove, Position, Seat

KRAUSER, HUNK, CLAIRE, CHRIS, JILL, WESKER, REBECCA, BARRY = (
    f"mercenaries/CH-0{number}" for number in range(44, 52)
)
X10, X20, X30 = "Ammo x10", "Ammo x20", "Ammo x30"
BLADE, HAWK, BOW = "Reliable Blade", "Custom Lightning Hawk", "Hunting Bow"
GUN = "Custom Full-Bore Machine Gun"
SNAKE, BOSS, ARCHER = "Venomous Snake", "Red Executioner", "Los Illuminados (Bow)"
EXTRA_EXPLORE = "Struggle for Survival"


@card(KRAUSER)
def test_krauser_deals_10_while_last_or_tied_for_last_from_4_decorations():
    for own, rival, damage in [(4, 5, 10), (4, 4, 10), (5, 4, 0), (3, 5, 0)]:
        seats = Seat(KRAUSER, decorations=own), Seat(decorations=rival), Seat(decorations=9)
        assert Position(*seats, mansion=[SNAKE]).explore().damage == damage


@card(KRAUSER)
def test_krauser_keeps_the_bonus_for_the_turn_in_which_he_takes_the_lead():
    seat = Seat(KRAUSER, decorations=4, hand=[EXTRA_EXPLORE])
    game = Position(seat, Seat(decorations=4), mansion=[SNAKE] * 3).play(EXTRA_EXPLORE)
    assert game.explore().answer(1).explore().p1.decorations == 6
    assert game.end_turn().end_turn().explore().damage == 0


@card(HUNK)
def test_hunk_may_cut_damage_by_20_and_gain_ammo_x10():
    for accepts, health, discard in [(True, 50, [X10]), (False, 30, [])]:
        game = Position(Seat(HUNK, decorations=3)).explore().answer(accepts)
        assert (game.p1.health, game.p1.discard) == (health, discard)


@card(HUNK)
def test_hunk_takes_full_damage_below_3_decorations():
    assert Position(Seat(HUNK, decorations=2)).explore().p1.health == 30


@card(HUNK)
def test_hunk_cuts_damage_once_a_turn_and_never_below_zero():
    seat = Seat(HUNK, decorations=3, health=50, hand=[EXTRA_EXPLORE])
    game = Position(seat, mansion=[SNAKE, SNAKE]).play(EXTRA_EXPLORE).explore().answer(1, True)
    assert game.p1.health == 50
    assert (game.explore().asked, game.p1.health) == (Ask.MOVE, 40)


@card(HUNK)
def test_hunk_cuts_damage_on_another_turn_even_with_no_ammo_left_to_gain():
    game = Position(Seat(hand=[BOW]), Seat(HUNK, decorations=3), mansion=[ARCHER]).empty_pile(X10)
    game.explore(BOW).answer(True, P2, True)
    assert (game.p2.health, game.p2.discard) == (90, [])


@card(CLAIRE)
def test_claire_may_trade_her_buy_for_10_less_ammo_on_every_weapon():
    seat = Seat(CLAIRE, decorations=3, hand=[HAWK, GUN, BOW, X30, X30])
    game = Position(seat, mansion=[SNAKE]).answer(True).play(X30, X30).explore(HAWK, GUN, BOW)
    assert (game.buys, game.ammo) == (0, 60 - 30 - 20 - 0)


@card(CLAIRE)
def test_claire_pays_full_ammo_on_a_turn_when_she_declines():
    seat = Seat(CLAIRE, decorations=3, hand=[GUN, X30])
    game = Position(seat, solo=True, mansion=[SNAKE]).answer(True).end_turn().answer(False)
    game.play(X30).explore(GUN)
    assert (game.buys, game.ammo) == (1, 0)


@card(CLAIRE)
def test_claire_has_no_offer_below_3_decorations():
    assert Position(Seat(CLAIRE, decorations=2)).asked == Ask.MOVE


@card(CHRIS)
def test_chris_may_trash_from_hand_or_discard_after_a_kill():
    seat = Seat(CHRIS, decorations=2, hand=[BOW, X20], discard=[BLADE], deck=[X30])
    game = Position(seat, mansion=[SNAKE]).explore(BOW).answer(True)
    assert game.options == [X20, BLADE]
    assert game.answer(BLADE).p1.cards == [X20, X30, BOW]
    assert BLADE in Position(seat, mansion=[SNAKE]).explore(BOW).answer(False).p1.cards


@card(CHRIS)
def test_chris_trashes_once_a_turn():
    seat = Seat(CHRIS, decorations=2, hand=[EXTRA_EXPLORE, BOW], discard=[BLADE, BLADE])
    game = Position(seat, mansion=[SNAKE, SNAKE]).play(EXTRA_EXPLORE).explore(BOW).answer(2, True)
    assert (game.asked, game.p1.discard) == (Ask.MOVE, [BLADE])


@card(CHRIS)
def test_chris_needs_2_decorations_and_a_kill():
    for decorations, foe in [(0, SNAKE), (2, BOSS)]:
        seat = Seat(CHRIS, decorations=decorations, hand=[BOW], discard=[BLADE])
        assert Position(seat, mansion=[foe]).explore(BOW).asked == Ask.MOVE


@card(JILL)
def test_jill_makes_each_weapon_need_10_more_ammo_for_a_rivals_next_turn_only():
    rival = Seat(hand=[GUN, BOW, X30, X30])
    game = Position(Seat(JILL, decorations=5), rival, mansion=[SNAKE, SNAKE])
    game.activate().answer(P2).end_turn()
    assert game.play(X30, X30).explore(GUN, BOW).ammo == 60 - 40 - 10
    game.end_turn().end_turn()
    assert game.play(X30, X30).explore(GUN, BOW).ammo == 60 - 30


@card(JILL)
def test_jill_aimed_at_herself_waits_for_her_next_turn():
    game = Position(Seat(JILL, decorations=5, hand=[BOW]), mansion=[SNAKE, SNAKE])
    game.activate().answer(P1).explore(BOW).end_turn().end_turn()
    with pytest.raises(IllegalMove):
        game.explore(BOW)


@card(JILL)
def test_jill_acts_once_a_turn_from_5_decorations():
    assert Position(Seat(JILL, decorations=4)).abilities == 0
    game = Position(Seat(JILL, decorations=5)).activate().answer(P2)
    assert game.abilities == 0
    assert game.end_turn().end_turn().abilities == 1


@card(WESKER)
def test_wesker_may_cut_damage_by_10_for_each_card_still_in_hand():
    seat = Seat(WESKER, decorations=7, hand=[BLADE, X10, X20, X30])
    for accepts, health in [(True, 70), (False, 50)]:
        game = Position(seat).play(X10).explore(BLADE).answer(accepts)
        assert (game.p1.health, game.p1.hand) == (health, [X20, X30])


@card(WESKER)
def test_wesker_takes_full_damage_below_7_decorations():
    assert Position(Seat(WESKER, decorations=6, hand=[X10])).explore().p1.health == 50


@card(WESKER)
def test_wesker_is_unprotected_while_someone_else_explores():
    game = Position(Seat(hand=[BOW]), Seat(WESKER, decorations=7, hand=[X10]), mansion=[ARCHER])
    game.explore(BOW).answer(True, P2)
    assert (game.asked, game.p2.health) == (Ask.MOVE, 90)


@card(WESKER)
def test_wesker_cuts_damage_from_an_effect_but_only_once_a_turn():
    game = Position(Seat(WESKER, decorations=7, hand=[X10] * 3), mansion=["premiere/MA-007"])
    game.explore().answer(True)
    assert (game.asked, game.p1.health) == (Ask.MOVE, 110 - 40)


@card(REBECCA)
def test_rebecca_may_send_one_purchase_a_turn_to_another_player():
    seat = Seat(REBECCA, decorations=3, hand=["Resuscitate"])
    game = Position(seat, Seat(), Seat()).play("Resuscitate").buy(X10).answer(True, P3).buy(BLADE)
    assert (game.asked, game.p1.discard, game.p3.discard) == (Ask.MOVE, [BLADE], [X10])


@card(REBECCA)
def test_rebecca_may_keep_one_purchase_and_send_the_next():
    game = Position(Seat(), Seat(REBECCA, decorations=3, hand=["Resuscitate"])).end_turn()
    game.play("Resuscitate").buy("Melee").answer(False).buy(X10).answer(True)
    assert (game.p1.discard, game.p2.discard) == ([X10], ["Melee"])


@card(REBECCA)
def test_rebecca_keeps_cards_below_3_decorations_and_those_that_she_did_not_buy():
    assert Position(Seat(REBECCA, decorations=2)).buy(X10).asked == Ask.MOVE
    game = Position(Seat(REBECCA, decorations=3), mansion=["Big Man Majini"]).explore()
    assert (game.asked, game.p1.discard) == (Ask.MOVE, [X10, X10])


def barry_shoots(*mansion, decorations=7):
    return Position(Seat(BARRY, decorations=decorations, hand=[BOW]), mansion=mansion).explore(BOW)


@card(BARRY)
def test_barry_also_defeats_a_weaker_infected_on_top_of_the_mansion():
    game = barry_shoots("Adjule", "Militia (Bow)")
    assert (game.p1.attached, game.p1.decorations) == (["Adjule", "Militia (Bow)"], 10)


@card(BARRY)
def test_barry_leaves_an_equal_infected_or_another_kind_of_card_on_top():
    for top in ("Adjule", "Yellow Herb"):
        assert barry_shoots("Adjule", top).mansion == [top, BOSS]


@card(BARRY)
def test_barry_gets_no_free_kill_below_7_decorations():
    assert barry_shoots("Adjule", SNAKE, decorations=4).mansion == [SNAKE, BOSS]


@card(BARRY)
def test_barrys_free_kill_skips_reveal_effects_but_not_defeat_effects():
    game = barry_shoots("Adjule", "Tribal Majini (Oil Pot)", "Town Majini")
    assert (game.asked, len(game.p1.attached), game.p2.discard) == (Ask.MOVE, 3, [X10])


@card(BARRY)
def test_barry_follows_up_on_70_health_but_not_on_75():
    for trophies, left in [(12, [BOSS]), (13, [SNAKE, BOSS])]:
        seat = Seat(BARRY, hand=["Rocket Launcher"], attached=[SNAKE] * trophies)
        game = Position(seat, mansion=["Los Ganados (Female)", SNAKE]).explore("Rocket Launcher")
        assert (game.foe_health, game.mansion) == (10 + 5 * trophies, left)
