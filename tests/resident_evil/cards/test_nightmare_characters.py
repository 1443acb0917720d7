from functools import partial

from balance.resident_evil.engine.vocabulary import Ask
from tests.resident_evil.cards.registry import card, expert_uses
from tests.resident_evil.position import P1, P2, P3, Position, Seat

position = partial(Position, scenario="nightmare")
AMMO, AMMO_20, AMMO_30 = "Ammo x10", "Ammo x20", "Ammo x30"
KNIFE, HORDE, EXTRA_EXPLORE = "Combat Knife", "Zombie Horde", "Struggle for Survival"
DECK = [AMMO] * 7 + [KNIFE, KNIFE, "Handgun"]
CHRIS, SERGEI, LUIS, JOSH, MIKHAIL, CARLOS, MASK, WESKER, LEON, ADA = (
    f"nightmare/CH-0{number}" for number in range(34, 44)
)


def playing(character, decorations, mansion=(HORDE,) * 8, rivals=(), **seat):
    return position(Seat(character, decorations=decorations, **seat), *rivals, mansion=mansion)


def after_a_kill(character, decorations, **seat):
    """The kill adds 1 decoration."""
    return playing(character, decorations, ["Lurker"] * 8, hand=["Longbow"], **seat).explore(
        "Longbow"
    )


@card(CHRIS)
def test_chris_deals_10_more_against_40_health_from_3_decorations():
    for decorations, infected, damage in ((3, "Licker", 10), (3, "Licker β", 0), (2, "Licker", 0)):
        assert playing(CHRIS, decorations, [infected]).explore().damage == damage


@card(CHRIS)
def test_chris_gains_10_for_each_large_infected_and_keeps_it_for_the_turn():
    game = playing(CHRIS, 3, ["Licker", "Licker", "Lurker"], hand=[EXTRA_EXPLORE] * 2)
    game.play(EXTRA_EXPLORE, EXTRA_EXPLORE).explore().answer(2)
    assert (game.damage, game.explore().damage) == (20, 20)


@card(SERGEI)
def test_sergei_trades_20_health_for_10_damage_once_a_turn_from_4_decorations():
    game = playing(SERGEI, 4).activate()
    assert (game.p1.health, game.abilities, game.explore().damage) == (80, 0, 10)
    assert playing(SERGEI, 3).abilities == 0


@card(SERGEI)
def test_sergei_may_explore_again_after_a_kill_once_a_turn_from_6_decorations():
    game = playing(SERGEI, 6, ["Lurker"] * 3, hand=["Longbow"] * 2).explore("Longbow").answer(True)
    game.explore("Longbow")
    assert (game.asked, game.explores, game.p1.attached) == (Ask.MOVE, 0, ["Lurker"] * 2)
    assert after_a_kill(SERGEI, 6).answer(False).explores == 0
    assert after_a_kill(SERGEI, 4).asked == Ask.MOVE


@expert_uses(SERGEI)
def test_expert_sergei_bleeds_to_finish_the_boss_but_not_for_nothing():
    game = playing(SERGEI, 4, [], hand=["Longbow"] * 3, deck=DECK)
    assert game.expert_plays_turn().ending == "win"
    game = playing(SERGEI, 4, ["Lurker"] * 8, hand=["Longbow"], deck=DECK)
    assert game.expert_plays_turn().p1.health == 100


@expert_uses(SERGEI)
def test_expert_sergei_takes_his_extra_explore():
    assert after_a_kill(SERGEI, 6, deck=DECK).expert_answers().explores == 1


@card(LUIS)
def test_luis_draws_once_a_turn_and_discards_unless_his_discard_is_over_10():
    game = playing(LUIS, 3, hand=[KNIFE], deck=[AMMO_30], discard=DECK).activate().answer(KNIFE)
    assert (game.p1.hand, game.abilities) == ([AMMO_30], 0)
    game = playing(LUIS, 3, hand=[KNIFE], deck=[AMMO_30], discard=[*DECK, AMMO]).activate()
    assert (game.asked, game.p1.hand) == (Ask.MOVE, [AMMO_30, KNIFE])
    assert playing(LUIS, 2, deck=DECK).abilities == 0


@card(LUIS)
def test_luis_counts_his_discard_after_a_reshuffle():
    game = playing(LUIS, 3, discard=[AMMO] * 12).activate()
    assert (game.p1.hand, game.p1.discard) == ([], [AMMO])


@card(LUIS)
def test_luis_may_put_discards_under_his_deck_after_a_kill_from_5_decorations():
    seat = {"deck": [AMMO], "discard": [KNIFE, AMMO_20, AMMO_30]}
    game = after_a_kill(LUIS, 5, **seat).answer(True, AMMO_30, AMMO_20, None)
    assert (game.p1.deck, game.p1.discard) == ([AMMO, AMMO_30, AMMO_20], [KNIFE])
    assert after_a_kill(LUIS, 5, **seat).answer(False).p1.deck == [AMMO]
    assert after_a_kill(LUIS, 3, **seat).asked == Ask.MOVE


@expert_uses(LUIS)
def test_expert_luis_swaps_a_useless_card_for_ammo():
    hand = ["Six Shooter", AMMO_30, "Cornered"]
    game = playing(LUIS, 3, ["Garrador"] * 8, hand=hand, deck=[AMMO_20] * 8)
    assert game.expert_plays_turn().p1.attached == ["Garrador"]


@expert_uses(LUIS)
def test_expert_luis_recycles_only_his_good_cards():
    game = after_a_kill(LUIS, 5, deck=[AMMO_20] * 6, discard=[KNIFE, "Six Shooter", AMMO])
    while game.asked != Ask.MOVE:
        game.expert_answers()
    assert game.p1.discard == [AMMO, KNIFE]


SPRAY = "First Aid Spray"


@card(JOSH)
def test_josh_gets_20_gold_for_the_turns_first_healing():
    game = playing(JOSH, 0, health=10, hand=["Green Herb", "premiere/IT-003"])
    assert game.play("Green Herb").answer(P1).gold == 20
    assert (game.play(SPRAY).answer(P1).gold, game.p1.health) == (20, 80)


@card(JOSH)
def test_josh_gets_nothing_for_healing_a_rival_or_on_a_rivals_turn():
    rivals = [Seat(health=10, hand=["Green Herb"])]
    game = playing(JOSH, 0, rivals=rivals, health=10, hand=["Green Herb"])
    assert game.play("Green Herb").answer(P2).gold == 0
    game.end_turn().play("Green Herb").answer(P1)
    assert (game.p1.health, game.gold, game.end_turn().gold) == (30, 0, 0)


@card(JOSH)
def test_unhurt_josh_may_take_back_a_weapon_from_7_decorations():
    discard = [AMMO, KNIFE, "Handgun"]
    game = playing(JOSH, 7, discard=discard).answer(True)
    assert game.options == [KNIFE, "Handgun"]
    assert game.answer("Handgun").p1.hand == ["Handgun"]
    assert playing(JOSH, 7, discard=discard).answer(False).p1.hand == []
    assert playing(JOSH, 7, health=75, discard=discard).asked == Ask.MOVE
    assert playing(JOSH, 6, discard=discard).asked == Ask.MOVE


@expert_uses(JOSH)
def test_expert_josh_takes_back_his_strongest_weapon():
    seat = {"deck": DECK, "discard": [KNIFE, "Six Shooter", "Longbow"]}
    game = playing(JOSH, 7, ["Garrador"] * 8, hand=[AMMO_30, AMMO_20], **seat)
    assert game.expert_plays_turn().p1.attached == ["Garrador"]


@expert_uses(JOSH)
def test_expert_josh_passes_over_a_weapon_that_he_cannot_load():
    seat = {"deck": DECK, "discard": [KNIFE, "Six Shooter", "Longbow"]}
    game = playing(JOSH, 7, ["Adjule"] * 8, hand=[AMMO], **seat)
    assert game.expert_plays_turn().p1.attached == ["Adjule"]


@card(MIKHAIL)
def test_mikhail_pays_10_less_for_weapons_only():
    assert playing(MIKHAIL, 0, hand=[AMMO_30]).play_ammo().buy("HE Grenade").gold == 0
    assert playing(MIKHAIL, 0, hand=[AMMO_30]).play_ammo().buy(AMMO_20).gold == 0


@card(MIKHAIL)
def test_mikhail_deals_a_flat_10_more_with_two_weapon_types_from_5_decorations():
    for decorations, weapons, damage in (
        (5, [KNIFE, "Longbow"], 40),
        (5, [KNIFE, KNIFE, "Longbow", "HE Grenade"], 65),
        (5, [KNIFE, KNIFE], 10),
        (5, [KNIFE, "Flamethrower"], 5),
        (4, [KNIFE, "Longbow"], 30),
    ):
        assert playing(MIKHAIL, decorations, hand=weapons).explore(*weapons).damage == damage


@card(CARLOS)
def test_carlos_starts_his_turn_with_20_gold_from_4_decorations():
    assert (playing(CARLOS, 4).gold, playing(CARLOS, 3).gold) == (20, 0)
    assert playing(CARLOS, 4).end_turn().gold == 0


def carlos_buys(decorations, wanted):
    game = playing(CARLOS, decorations, hand=["The Merchant", *[AMMO_30] * 4], deck=DECK)
    return game.play("The Merchant").play_ammo().buy(wanted)


@card(CARLOS)
def test_carlos_may_explore_again_for_an_80_gold_card_once_a_turn_from_9_decorations():
    game = carlos_buys(9, "Lonewolf").answer(True).buy("Lonewolf")
    assert (game.asked, game.explores) == (Ask.MOVE, 2)
    assert carlos_buys(9, "Lonewolf").answer(False).explores == 1
    assert carlos_buys(9, "Toe to Toe").asked == carlos_buys(8, "Lonewolf").asked == Ask.MOVE


@expert_uses(CARLOS)
def test_expert_carlos_takes_his_extra_explore():
    assert carlos_buys(9, "Lonewolf").expert_answers().explores == 2


@card(MASK)
def test_mask_may_trash_a_discard_after_a_kill_from_4_decorations():
    assert after_a_kill(MASK, 4, discard=[AMMO, KNIFE]).answer(True, KNIFE).p1.discard == [AMMO]
    assert after_a_kill(MASK, 4, discard=[AMMO]).answer(False).p1.discard == [AMMO]
    assert after_a_kill(MASK, 2, discard=[AMMO]).asked == Ask.MOVE
    assert playing(MASK, 4, discard=[AMMO]).explore().asked == Ask.MOVE


@card(MASK)
def test_mask_discards_an_action_to_draw_2_once_a_turn_from_8_decorations():
    game = playing(MASK, 8, hand=["PDA", "PDA"], deck=DECK).activate()
    assert (game.p1.hand, game.p1.discard, game.abilities) == ([AMMO, AMMO, "PDA"], ["PDA"], 0)
    assert playing(MASK, 7, hand=["PDA"]).abilities == playing(MASK, 8, hand=[AMMO]).abilities == 0


@expert_uses(MASK)
def test_expert_mask_trashes_a_knife_but_not_a_magnum():
    deck = [AMMO_20] * 7 + ["Six Shooter"]
    game = after_a_kill(MASK, 4, deck=deck, discard=[KNIFE, AMMO_30])
    assert game.expert_answers().expert_answers().p1.discard == [AMMO_30]
    game = after_a_kill(MASK, 4, deck=DECK, discard=["Six Shooter"])
    assert game.expert_answers().p1.discard == ["Six Shooter"]


@expert_uses(MASK)
def test_expert_mask_swaps_a_useless_action_for_ammo():
    game = playing(MASK, 8, ["Garrador"] * 8, hand=["Cornered", "Six Shooter", AMMO_30], deck=DECK)
    assert game.expert_plays_turn().p1.attached == ["Garrador"]


@card(WESKER)
def test_wesker_may_draw_1_while_a_rival_has_30_health_at_most():
    rivals = [Seat(health=30), Seat(health=10)]
    assert playing(WESKER, 1, rivals=rivals, deck=DECK).answer(True).p1.hand == [AMMO]
    assert playing(WESKER, 1, rivals=rivals, deck=DECK).answer(False).p1.hand == []
    assert playing(WESKER, 0, rivals=rivals, deck=DECK).asked == Ask.MOVE
    assert playing(WESKER, 1, rivals=[Seat(health=35)], health=10, deck=DECK).asked == Ask.MOVE


@card(WESKER)
def test_wesker_ignores_a_face_down_rival():
    game = position(Seat(health=10), Seat(WESKER, decorations=6, deck=DECK), mansion=[HORDE])
    game.explore()
    assert (game.active, game.asked, game.abilities) == (P2, Ask.MOVE, 0)


@card(WESKER)
def test_wesker_makes_a_weak_player_discard_once_a_turn_from_6_decorations():
    rivals = [Seat(health=30, hand=[KNIFE, AMMO])] * 2
    game = playing(WESKER, 6, rivals=rivals).answer(False).activate().answer(P3)
    assert game.asked_of == P3
    assert (game.answer(KNIFE).p3.discard, game.p2.discard, game.abilities) == ([KNIFE], [], 0)
    assert playing(WESKER, 5, rivals=rivals).answer(False).abilities == 0
    assert playing(WESKER, 6, rivals=[Seat(health=35)]).abilities == 0
    assert playing(WESKER, 6, health=30, hand=[KNIFE]).activate().p1.discard == [KNIFE]


@expert_uses(WESKER)
def test_expert_wesker_preys_on_a_weak_rival():
    rivals = [Seat(health=30, hand=[AMMO] * 5, deck=DECK)]
    game = playing(WESKER, 6, rivals=rivals, deck=DECK).expert_answers()
    assert game.p1.hand == [AMMO]
    assert game.expert_plays_turn().p2.discard == [AMMO]


@card(LEON)
def test_leon_may_trade_a_discard_up_by_20_after_a_kill_from_3_decorations():
    game = after_a_kill(LEON, 3, discard=[AMMO_20]).answer(True)
    assert ("Long Awaited Dawn" in game.options, AMMO_30 in game.options) == (True, False)
    assert game.answer("Long Awaited Dawn").p1.discard == ["Long Awaited Dawn"]
    assert after_a_kill(LEON, 3, discard=[AMMO]).answer(False).p1.discard == [AMMO]
    assert after_a_kill(LEON, 1, discard=[AMMO]).asked == after_a_kill(LEON, 3).asked == Ask.MOVE


@card(LEON)
def test_leon_draws_1_for_each_card_gained_from_6_decorations():
    assert playing(LEON, 6, ["Big Man Majini"], deck=DECK).explore().buy(AMMO).p1.hand == [AMMO] * 3
    assert playing(LEON, 5, deck=DECK).buy(AMMO).p1.hand == []


@card(LEON)
def test_leon_draws_for_his_gains_on_a_rivals_turn_but_not_for_theirs():
    seats = Seat(hand=["Longbow"]), Seat(LEON, decorations=6, deck=[AMMO_30] * 3)
    game = position(*seats, mansion=["Town Majini"]).explore("Longbow").buy(AMMO)
    assert game.p2.hand == [AMMO_30]


@expert_uses(LEON)
def test_expert_leon_trades_a_card_up():
    game = after_a_kill(LEON, 3, deck=DECK, discard=["Treasure"])
    while game.asked != Ask.MOVE:
        game.expert_answers()
    assert game.p1.discard in ([AMMO_30], ["Ominous Battle"])


@card(ADA)
def test_ada_may_draw_2_when_hurt_once_a_turn_from_1_decoration():
    game = playing(ADA, 1, ["Guardian of Insanity"], deck=DECK).explore().answer(True)
    assert (game.asked, game.p1.health, game.p1.hand) == (Ask.MOVE, 40, [AMMO] * 2)
    assert playing(ADA, 1, deck=DECK).explore().answer(False).p1.hand == []
    assert playing(ADA, 0, deck=DECK).explore().asked == Ask.MOVE


@card(ADA)
def test_ada_draws_nothing_on_a_rivals_turn():
    game = playing(ADA, 1, ["Guardian of Insanity"], deck=DECK).end_turn().explore()
    assert (game.asked, game.p1.health, len(game.p1.hand)) == (Ask.MOVE, 60, 5)


@card(ADA)
def test_ada_is_always_left_with_10_health_from_10_decorations():
    game = playing(ADA, 10, ["Guardian of Insanity"] * 2, health=5, deck=DECK)
    game.explore().answer(True)
    assert (game.p1.status, game.p1.health) == ("standing", 10)
    assert game.end_turn().explore().p1.health == 10
    assert playing(ADA, 9, health=20).explore().p1.status == "fallen"


@expert_uses(ADA)
def test_expert_ada_draws_when_hurt():
    assert playing(ADA, 1, deck=DECK).explore().expert_answers().p1.hand == [AMMO] * 2
