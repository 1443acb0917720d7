import pytest

from balance.resident_evil.engine.vocabulary import Ask, Kind
from tests.resident_evil.cards.classic import KNIFE, X10, X20, X30, classic, come_round, fight
from tests.resident_evil.cards.registry import card
from tests.resident_evil.position import P1, P2, P3, IllegalMove, Seat

CHRIS, JILL, GEORGE, JIM, WESKER, YOKO, ALYSSA, CINDY, REBECCA, HUNK = (
    f"promo/PR-{number:03}" for number in range(1, 11)
)


@card(CHRIS)
def test_chris_takes_10_less_from_infected_from_4_decorations():
    assert fight(against=["Licker"], character=CHRIS, decorations=3).p1.health == 60
    assert fight(against=["Licker"], character=CHRIS, decorations=4).p1.health == 70
    assert fight(against=["Wasp"], character=CHRIS, decorations=4).p1.health == 80


@card(CHRIS)
def test_chris_takes_full_damage_from_a_trap():
    assert fight(KNIFE, against=["Laser Trap"], character=CHRIS, decorations=8).p1.health == 70


@card(CHRIS)
def test_chris_shrugs_off_a_grenade_and_has_two_explores_from_8_decorations():
    for decorations, health, explores in [(7, 85, 1), (8, 90, 2)]:
        game = fight("Grenade", others=[Seat(CHRIS, decorations=decorations)])
        assert (game.p2.health, game.end_turn().explores) == (health, explores)


@card(JILL)
def test_jill_may_give_up_a_turn_for_a_double_one():
    game = classic(Seat(JILL, decorations=8, hand=[KNIFE] * 5, deck=[X10] * 20)).answer(True)
    assert (game.active, game.p1.discard, game.p1.hand) == (P2, [KNIFE] * 5, [X10] * 5)
    game.end_turn().answer(False)
    assert (len(game.p1.hand), game.actions, game.buys, game.explores) == (10, 2, 2, 2)
    come_round(game).answer(False)
    assert (len(game.p1.hand), game.actions, game.buys, game.explores) == (5, 1, 1, 1)


@card(JILL)
def test_jill_has_no_such_choice_below_8_decorations():
    assert classic(Seat(JILL, decorations=7, hand=[X10])).asked == Ask.MOVE


@card(GEORGE)
def test_george_trashes_one_herb_a_turn_for_an_action_or_an_explore():
    for herb, kept, actions, explores in [
        ("Green Herb", "Red Herb", 2, 1),
        ("Red Herb", "Green Herb", 1, 2),
    ]:
        game = classic(Seat(GEORGE, decorations=2, health=40, hand=[herb, kept]))
        game.activate().answer(herb)
        assert (game.actions, game.explores, game.abilities) == (actions, explores, 0)
        assert (game.p1.cards, game.p1.health) == ([kept], 40)


@card(GEORGE)
def test_george_needs_2_decorations_and_a_herb():
    assert classic(Seat(GEORGE, decorations=1, hand=["Green Herb"])).abilities == 0
    assert classic(Seat(GEORGE, decorations=2, hand=[X10])).abilities == 0


@card(GEORGE)
def test_george_may_draw_a_card_for_each_herb_shown_from_6_decorations():
    def george(decorations):
        hand = ["Green Herb", "Red Herb", KNIFE]
        return classic(Seat(GEORGE, decorations=decorations, hand=hand, deck=[X10] * 5))

    assert george(6).answer(True, 2).p1.hand == [X10, X10, KNIFE, "Green Herb", "Red Herb"]
    assert len(george(6).answer(False).p1.hand) == 3
    assert george(5).asked == Ask.MOVE
    with pytest.raises(IllegalMove):
        george(6).answer(True, 3)


@card(JIM)
def test_jims_coin_doubles_one_weapon_or_costs_him_10_health():
    outcomes = []
    for seed in range(40):
        game = fight("Longbow", KNIFE, character=JIM, decorations=3, options={"seed": seed})
        if game.answer(True).asked == Ask.CARD:
            game.answer("Longbow")
        outcomes.append((game.damage, game.p1.health))
    assert set(outcomes) == {(55, 70), (30, 60)}
    assert 10 <= outcomes.count((55, 70)) <= 30


@card(JIM)
def test_jim_need_not_toss_and_cannot_below_3_decorations():
    game = fight("Longbow", character=JIM, decorations=3).answer(False)
    assert (game.damage, game.p1.health) == (25, 70)
    assert fight("Longbow", character=JIM, decorations=2).asked == Ask.MOVE


def jim_meets(revealed, decorations):
    return fight(against=[revealed], character=JIM, decorations=decorations).answer(False)


@card(JIM)
def test_jim_may_gain_two_ammo_to_escape_an_infected_from_7_decorations():
    game = jim_meets("Licker", 7).answer(True)
    assert (game.p1.discard, game.p1.health, game.mansion[-1]) == ([X10, X10], 70, "Licker")
    assert jim_meets("Licker", 7).answer(False).p1.health == 40
    assert jim_meets("Licker", 6).p1.health == 40
    assert jim_meets("Rock Trap", 7).asked == Ask.MOVE


@card(JIM)
def test_jim_escapes_every_infected_revealed_so_far():
    game = classic(Seat(JIM, decorations=7, hand=["Stun Rod"]), mansion=["Licker", "El Gigante"])
    game.explore("Stun Rod").answer(False, 2, False, True)
    assert (game.p1.health, sorted(game.mansion[1:])) == (70, ["El Gigante", "Licker"])


@card(WESKER)
def test_wesker_may_draw_once_a_turn_at_a_maximum_health_of_80():
    game = classic(Seat(WESKER, decorations=2, max_health=80, deck=[X10, X20])).activate()
    assert (game.p1.hand, game.abilities) == ([X10], 0)
    assert classic(Seat(WESKER, decorations=2, max_health=90, health=10, deck=[X10])).abilities == 0
    assert classic(Seat(WESKER, decorations=1, max_health=80, deck=[X10])).abilities == 0


@card(WESKER)
def test_wesker_may_take_an_explore_once_a_turn_at_a_maximum_health_of_60():
    game = classic(Seat(WESKER, decorations=6, max_health=60, deck=[X10])).activate().activate()
    assert (game.explores, game.abilities) == (2, 0)
    assert classic(Seat(WESKER, decorations=6, max_health=70, health=10, deck=[X10])).abilities == 1
    assert classic(Seat(WESKER, decorations=5, max_health=60, deck=[X10])).abilities == 1


@card(YOKO)
def test_yoko_stores_a_card_until_she_swaps_another_for_it():
    game = classic(Seat(YOKO, decorations=3, hand=[X30, KNIFE], deck=[X10] * 5))
    game.activate().answer(X30)
    assert (game.p1.stored, game.p1.hand, game.abilities) == ([X30], [KNIFE], 0)
    come_round(game).activate()
    assert (game.p1.stored, game.p1.hand) == ([X10], [X10] * 4 + [X30])
    assert classic(Seat(YOKO, decorations=2, hand=[X10])).abilities == 0


def yoko_meets_a_licker(**seat):
    return fight(against=["Licker"], character=YOKO, **{"decorations": 4, "health": 30, **seat})


@card(YOKO)
def test_yoko_may_lose_20_maximum_health_instead_of_falling_from_4_decorations():
    game = yoko_meets_a_licker(hand=[X10]).answer(True)
    assert (game.p1.health, game.p1.max_health, game.p1.hand, game.active) == (50, 50, [X10], P1)
    assert yoko_meets_a_licker().answer(False).p1.status == "fallen"
    assert yoko_meets_a_licker(decorations=3).p1.status == "fallen"
    assert yoko_meets_a_licker(health=35).asked == Ask.MOVE


@card(YOKO)
def test_yoko_falls_when_she_has_no_20_health_to_spare():
    assert yoko_meets_a_licker(health=10, max_health=10).p1.status == "fallen"


def alyssa_uses(*weapons, ammo=40, decorations=2):
    return fight(*weapons, ammo=ammo, character=ALYSSA, decorations=decorations)


@card(ALYSSA)
def test_alyssa_may_pay_20_ammo_for_10_damage_on_a_lone_weapon():
    game = alyssa_uses("Handgun").answer(True)
    assert (game.damage, game.ammo) == (20, 0)
    game = alyssa_uses("Handgun").answer(False)
    assert (game.damage, game.ammo) == (10, 20)


@card(ALYSSA)
def test_alyssa_needs_2_decorations_exactly_one_weapon_and_the_ammo():
    assert alyssa_uses("Handgun", decorations=1).asked == Ask.MOVE
    assert alyssa_uses("Handgun", KNIFE).asked == Ask.MOVE
    assert alyssa_uses().asked == Ask.MOVE
    assert alyssa_uses("Handgun", ammo=30).asked == Ask.MOVE


@card(ALYSSA)
def test_alyssa_draws_and_explores_again_if_she_names_the_top_cards_type():
    for kind, top in [(Kind.WEAPON, KNIFE), (Kind.AMMO, X20), (Kind.ACTION, "Reload")]:
        game = classic(Seat(ALYSSA, decorations=5, deck=[top, X10])).activate().answer(int(kind))
        assert (game.p1.hand, game.explores, game.abilities) == ([top], 2, 0)


@card(ALYSSA)
def test_alyssa_gets_one_guess_a_turn_from_5_decorations():
    game = classic(Seat(ALYSSA, decorations=5, deck=[KNIFE, X10])).activate().answer(int(Kind.AMMO))
    assert (game.p1.deck, game.explores, game.abilities) == ([KNIFE, X10], 1, 0)
    assert classic(Seat(ALYSSA, decorations=4, deck=[X10])).abilities == 0


@card(CINDY)
def test_cindy_gets_a_buy_for_each_herb_gained_from_1_decoration():
    game = classic(Seat(CINDY, decorations=1, hand=[X20, X20])).play_ammo()
    assert (game.buy("Green Herb").buy("Green Herb").buys, game.buy(X10).buys) == (1, 0)
    assert classic(Seat(CINDY, hand=[X20])).play_ammo().buy("Green Herb").buys == 0
    assert fight(against=["Yellow Herb"], character=CINDY, decorations=1).answer(True).buys == 2


@card(CINDY)
def test_cindy_deals_20_on_a_turn_begun_at_full_health_from_5_decorations():
    assert fight(character=CINDY, decorations=5).damage == 20
    assert fight(character=CINDY, decorations=5, max_health=50, against=["Wasp"]).damage == 20
    assert fight(character=CINDY, decorations=4).damage == 0
    game = classic(Seat(CINDY, decorations=5, health=65, hand=["Green Herb"]), mansion=["Majini"])
    assert game.play("Green Herb").answer(P1).explore().damage == 0


def rebecca_offers(decorations=1):
    others = [Seat(deck=[X20] * 2), Seat(deck=[X30] * 2)]
    return classic(Seat(REBECCA, decorations=decorations, deck=[X10] * 2), *others)


@card(REBECCA)
def test_rebecca_lets_another_draw_and_then_anyone():
    game = rebecca_offers().answer(True, P3)
    assert game.asked_of == P3
    assert game.answer(True).asked_of == P1
    game.answer(True, P1)
    assert (game.p1.hand, game.p2.hand, game.p3.hand) == ([X10], [], [X30])
    assert rebecca_offers().answer(True, P3, True, True, P3).p3.hand == [X30] * 2


@card(REBECCA)
def test_nobody_draws_if_rebeccas_offer_is_refused_or_not_made():
    for game in (
        rebecca_offers().answer(True, P2, False),
        rebecca_offers().answer(False),
        rebecca_offers(decorations=0),
        classic(Seat(REBECCA, decorations=1, deck=[X10]), solo=True),
    ):
        assert (game.asked, game.p1.hand, game.p2.hand) == (Ask.MOVE, [], [])


@card(REBECCA)
def test_rebecca_deals_10_for_each_hand_of_six_from_4_decorations():
    for decorations, damage in [(3, 0), (4, 20)]:
        seat = Seat(REBECCA, decorations=decorations, hand=[X10] * 6)
        game = classic(seat, Seat(hand=[X10] * 5), Seat(hand=[X10] * 7), mansion=["Majini"])
        assert game.answer(False).explore().damage == damage


@card(HUNK)
def test_hunk_may_show_two_card_types_for_10_damage_from_2_decorations():
    seat = Seat(HUNK, decorations=2, hand=[X10, KNIFE])
    assert classic(seat).answer(True).explore().damage == 10
    assert classic(seat).answer(False).explore().damage == 0
    assert classic(Seat(HUNK, decorations=2, hand=[X10, X20])).explore().damage == 0
    assert classic(Seat(HUNK, decorations=1, hand=[X10, KNIFE])).explore().damage == 0


@card(HUNK)
def test_hunk_deals_20_with_four_actions_in_play_from_5_decorations():
    assert fight(character=HUNK, decorations=5, play=["Reload"] * 4).damage == 20
    assert fight(character=HUNK, decorations=5, play=["Reload"] * 3 + [X10]).damage == 0
    assert fight(character=HUNK, decorations=4, play=["Reload"] * 4).damage == 0
