"""The Actions, the Ammo and the Item of the Mercenaries box."""

from balance.resident_evil.engine.vocabulary import Ask
from tests.resident_evil.cards.registry import card
from tests.resident_evil.position import P1, P2, P3, Position, Seat

X10, X20, X30 = "Ammo x10", "Ammo x20", "Ammo x30"
BLADE, HAWK, BOW = "Reliable Blade", "Custom Lightning Hawk", "Hunting Bow"
SNAKE, BOSS = "Venomous Snake", "Red Executioner"
EXTRA_EXPLORE = "Struggle for Survival"


@card("mercenaries/AC-042")
def test_fight_or_flight_only_draws_two_when_played():
    game = Position(Seat(health=10, hand=["Fight or Flight"], deck=[X20, X30]), mansion=["Adjule"])
    assert game.play("Fight or Flight").p1.hand == [X20, X30]
    assert game.explore().p1.status == "fallen"


@card("mercenaries/AC-042")
def test_fight_or_flight_buries_an_infected_with_more_health_than_the_explorer():
    game = Position(Seat(health=20, hand=["Fight or Flight"]), mansion=["Adjule"])
    game.explore().answer(True)
    assert (game.p1.health, game.p1.cards, game.mansion) == (20, [], [BOSS, "Adjule"])
    assert game.actions == 1


@card("mercenaries/AC-042")
def test_fight_or_flight_is_wasted_on_equal_health():
    game = Position(Seat(health=25, hand=["Fight or Flight"]), mansion=["Adjule"])
    game.explore().answer(True)
    assert (game.p1.health, game.p1.cards) == (5, [])


@card("mercenaries/AC-042")
def test_fight_or_flight_may_be_kept():
    game = Position(Seat(health=45, hand=["Fight or Flight"]), mansion=["J.J."])
    game.explore().answer(False)
    assert (game.p1.health, game.p1.hand) == (5, ["Fight or Flight"])


@card("mercenaries/AC-042")
def test_fight_or_flight_can_deny_a_rival_a_kill():
    explorer, holder = Seat(health=20, hand=[BOW]), Seat(hand=["Fight or Flight"])
    game = Position(explorer, holder, mansion=["Adjule"]).explore(BOW)
    assert game.asked_of == P2
    game.answer(True)
    assert (game.p1.attached, game.p2.cards, game.mansion) == ([], [], [BOSS, "Adjule"])


@card("mercenaries/AC-042")
def test_fight_or_flight_compares_health_after_the_reveal_effect():
    seat = Seat(health=15, hand=["Fight or Flight"], attached=[SNAKE, SNAKE])
    game = Position(seat, mansion=["Los Ganados (Female)"]).explore().answer(True)
    assert game.p1.health == 15


@card("mercenaries/AC-043")
def test_the_mercenaries_borrows_the_damage_of_a_weapon_that_a_rival_must_discard():
    rival = Seat(hand=[BLADE, HAWK, X10])
    game = Position(Seat(hand=["The Mercenaries"]), Seat(), rival, mansion=["Big Man Majini"])
    game.play("The Mercenaries").answer(P3)
    assert (game.asked_of, game.options) == (P1, [HAWK, BLADE])
    game.answer(HAWK).explore()
    assert (game.p3.discard, game.damage, game.p1.attached) == ([HAWK], 40, ["Big Man Majini"])


@card("mercenaries/AC-043")
def test_the_mercenaries_gets_nothing_from_an_unarmed_rival():
    game = Position(Seat(hand=["The Mercenaries", HAWK]), Seat(hand=[X10]), mansion=[SNAKE])
    game.play("The Mercenaries").explore()
    assert (game.damage, game.p1.hand, game.p2.hand) == (0, [HAWK], [X10])


@card("mercenaries/AC-043")
def test_the_mercenaries_values_an_x_weapon_at_nothing():
    game = Position(Seat(hand=["The Mercenaries"]), Seat(hand=["Gatling Gun"]), mansion=[SNAKE])
    game.play("The Mercenaries").explore()
    assert (game.damage, game.p2.discard) == (0, ["Gatling Gun"])


@card("mercenaries/AC-043")
def test_the_mercenaries_does_nothing_in_a_solo_game():
    game = Position(Seat(hand=["The Mercenaries", HAWK]), solo=True, mansion=[SNAKE])
    game.play("The Mercenaries").explore()
    assert (game.damage, game.p1.hand) == (0, [HAWK])


@card("mercenaries/AC-044")
def test_boundless_battlefield_draws_three_discards_two_and_trashes_one():
    game = Position(Seat(hand=["Boundless Battlefield", BLADE], deck=[X20, X30, HAWK]))
    game.play("Boundless Battlefield").answer(X20, X30, BLADE)
    assert (game.p1.hand, game.p1.discard, game.actions) == ([HAWK], [X20, X30], 1)
    assert BLADE not in game.p1.cards


@card("mercenaries/AC-044")
def test_boundless_battlefield_trashes_nothing_once_the_hand_is_discarded():
    game = Position(Seat(hand=["Boundless Battlefield"], deck=[X20, X20]))
    game.play("Boundless Battlefield")
    assert (game.asked, game.p1.discard) == (Ask.MOVE, [X20, X20])


@card("mercenaries/AC-045")
def test_coup_de_grace_is_only_two_actions_without_xp():
    game = Position(Seat(hand=["Coup de Grâce", BLADE]), mansion=[SNAKE])
    game.play("Coup de Grâce").explore(BLADE)
    assert (game.actions, game.damage) == (2, 5)


@card("mercenaries/AC-046")
def test_melee_adds_10_damage_after_its_icons():
    game = Position(Seat(hand=["Melee"], deck=[X30]), mansion=[SNAKE])
    game.play("Melee")
    assert (game.p1.hand, game.ammo) == ([X30], 20)
    game.explore()
    assert (game.damage, game.p1.attached) == (10, [SNAKE])


@card("mercenaries/AC-046")
def test_melee_counts_in_every_battle_of_its_turn_and_no_later():
    game = Position(Seat(hand=[EXTRA_EXPLORE, "Melee"]), solo=True, mansion=[SNAKE] * 3)
    game.play(EXTRA_EXPLORE, "Melee").explore().answer(1).explore()
    assert game.p1.attached == [SNAKE, SNAKE]
    game.end_turn().explore()
    assert game.damage == 0
    assert "Melee" in game.p1.cards


@card("mercenaries/AC-047")
def test_anticipation_pays_20_for_trashing_two_of_a_kind():
    game = Position(Seat(hand=["Anticipation", BLADE, HAWK, X20]))
    game.play("Anticipation").answer(BLADE, HAWK)
    assert (game.gold, game.p1.cards) == (20, [X20, "Anticipation"])


@card("mercenaries/AC-047")
def test_anticipation_pays_nothing_for_two_kinds():
    game = Position(Seat(hand=["Anticipation", BLADE, X20])).play("Anticipation").answer(BLADE)
    assert (game.gold, game.p1.cards) == (0, ["Anticipation"])


@card("mercenaries/AC-047")
def test_anticipation_pays_nothing_for_one_card_or_none():
    for rest in ([BLADE], []):
        game = Position(Seat(hand=["Anticipation", *rest])).play("Anticipation")
        assert (game.gold, game.p1.cards) == (0, ["Anticipation"])


@card("mercenaries/AC-048")
def test_backstab_makes_a_chosen_player_discard_at_each_explore():
    seat, rival = Seat(hand=[EXTRA_EXPLORE, "Backstab", X30]), Seat(hand=[X10, X20])
    game = Position(seat, rival, mansion=[SNAKE, SNAKE]).play(EXTRA_EXPLORE, "Backstab")
    assert (game.actions, game.p2.discard) == (1, [])
    game.explore().answer(P2)
    assert game.asked_of == P2
    game.answer(X10, 1).explore().answer(P1)
    assert (game.p1.discard, game.p2.discard) == ([X30], [X10])


@card("mercenaries/AC-048")
def test_backstab_ends_with_the_turn():
    game = Position(Seat(hand=["Backstab"]), Seat(hand=[X10]), mansion=[SNAKE])
    game.play("Backstab").end_turn().end_turn().explore()
    assert (game.asked, game.p2.hand) == (Ask.MOVE, [X10])


@card("mercenaries/AC-049")
def test_battle_hardened_swaps_chosen_cards_through_the_deck_bottom():
    game = Position(Seat(hand=["Battle Hardened", X10, BLADE, X20], deck=[X30, HAWK, BOW]))
    game.play("Battle Hardened").answer(X10, BLADE, None)
    assert (game.p1.hand, game.p1.deck, game.actions) == ([X20, X30, HAWK], [BOW, X10, BLADE], 1)


@card("mercenaries/AC-049")
def test_battle_hardened_may_swap_nothing():
    game = Position(Seat(hand=["Battle Hardened", X10], deck=[X30]))
    game.play("Battle Hardened").answer(None)
    assert (game.p1.hand, game.p1.deck) == ([X10], [X30])


@card("mercenaries/AC-049")
def test_battle_hardened_draws_the_same_card_back_from_an_empty_deck():
    game = Position(Seat(hand=["Battle Hardened", X10], discard=[X30]))
    game.play("Battle Hardened").answer(X10)
    assert (game.p1.hand, game.p1.discard) == ([X10], [X30])


@card("mercenaries/AC-050")
def test_resuscitate_works_from_the_play_area():
    game = Position(Seat(health=20, hand=["Resuscitate"]), mansion=["Militia (Bow)"])
    game.play("Resuscitate")
    assert (game.buys, game.gold) == (2, 20)
    game.explore().answer(True)
    assert (game.p1.status, game.p1.health, game.p1.cards) == ("standing", 10, [])
    assert game.active == P1


@card("mercenaries/AC-050")
def test_resuscitate_saves_another_player_from_the_hand():
    game = Position(Seat(health=5), Seat(hand=["Resuscitate"])).explore()
    assert game.asked_of == P2
    game.answer(True)
    assert (game.p1.health, game.p2.health, game.p2.cards) == (10, 100, [])


@card("mercenaries/AC-050")
def test_resuscitate_may_be_withheld():
    game = Position(Seat(health=5), Seat(hand=["Resuscitate"])).explore().answer(False)
    assert (game.p1.status, game.p2.hand) == ("fallen", ["Resuscitate"])


@card("mercenaries/AC-050")
def test_resuscitate_ignores_a_wound_that_is_not_fatal():
    game = Position(Seat(health=15, hand=["Resuscitate"]), mansion=[SNAKE]).explore()
    assert (game.asked, game.p1.health) == (Ask.MOVE, 5)


@card("mercenaries/AC-050")
def test_one_resuscitate_is_enough_and_one_in_the_discard_is_no_help():
    game = Position(Seat(health=5, hand=["Resuscitate"] * 2)).explore().answer(True)
    assert (game.asked, game.p1.hand) == (Ask.MOVE, ["Resuscitate"])
    assert Position(Seat(health=5, discard=["Resuscitate"])).explore().p1.status == "fallen"


@card("mercenaries/AC-051")
def test_tear_gas_deals_10_for_each_card_flipped_up_to_a_weapon():
    game = Position(Seat(hand=["Tear Gas"], deck=[X10, X20, BLADE, HAWK]), mansion=["Adjule"])
    game.play("Tear Gas").explore()
    assert (game.damage, game.p1.discard, game.p1.deck) == (30, [X10, X20, BLADE], [HAWK])


@card("mercenaries/AC-051")
def test_tear_gas_fails_without_a_weapon_in_the_deck_and_does_not_reshuffle():
    game = Position(Seat(hand=["Tear Gas"], deck=[X10, X20], discard=[BLADE]), mansion=[SNAKE])
    game.play("Tear Gas").explore()
    assert (game.damage, game.p1.discard, game.p1.deck) == (0, [X10, X20, BLADE], [])


@card("mercenaries/AM-005")
def test_ammo_x10_pays_10_gold_when_trashed():
    game = Position(Seat(hand=["Anticipation", X10, X10])).play("Anticipation")
    assert (game.gold, game.ammo) == (20 + 2 * 10, 0)


@card("mercenaries/AM-005")
def test_ammo_x10_pays_when_trashed_from_the_deck():
    assert Position(Seat(deck=[X10, X20]), mansion=["J.J."]).explore().gold == 10


@card("mercenaries/AM-005")
def test_ammo_x10_trashed_by_a_rival_pays_the_active_player_nothing():
    game = Position(Seat(hand=[BOW]), Seat(hand=[X10]), mansion=["Town Majini (Shovel)"])
    assert game.explore(BOW).answer(P2).gold == 0


@card("mercenaries/AM-006")
def test_ammo_x20_upgrades_after_a_kill_once_a_turn_across_copies():
    seat = Seat(hand=[EXTRA_EXPLORE, X20, X20, BOW])
    game = Position(seat, mansion=[SNAKE, SNAKE]).play(EXTRA_EXPLORE, X20, X20)
    game.explore(BOW).answer(2, True)
    assert (game.asked, game.p1.discard, game.gold) == (Ask.MOVE, [X30], 40)
    assert game.p1.cards.count(X20) == 1


@card("mercenaries/AM-006")
def test_ammo_x20_may_stay_as_it_is():
    game = Position(Seat(hand=[X20, BOW]), mansion=[SNAKE]).play(X20).explore(BOW).answer(False)
    assert game.p1.cards == [X20, BOW]


@card("mercenaries/AM-006")
def test_ammo_x20_needs_a_kill_and_to_be_in_play():
    assert Position(Seat(hand=[X20, BOW]), mansion=[SNAKE]).explore(BOW).asked == Ask.MOVE
    assert Position(Seat(hand=[X20]), mansion=[SNAKE]).play(X20).explore().asked == Ask.MOVE


@card("mercenaries/AM-007")
def test_each_ammo_x30_may_return_to_the_deck_top_after_a_turn_without_exploring():
    game = Position(Seat(hand=[X30] * 3, deck=[X10] * 5)).play(X30, X30, X30)
    game.end_turn().answer(True, False, True)
    assert (game.p1.hand, game.p1.discard) == ([X10, X10, X10, X30, X30], [X30])


@card("mercenaries/AM-007")
def test_ammo_x30_is_discarded_after_exploring_or_if_unplayed():
    seat = Seat(hand=[X30], deck=[X10] * 5)
    assert Position(seat, mansion=[SNAKE]).play(X30).explore().end_turn().p1.discard == [X30]
    assert Position(seat).end_turn().p1.discard == [X30]


@card("mercenaries/IT-005")
def test_first_aid_spray_heals_50_at_30_health_or_less_and_otherwise_30():
    for before, after in [(30, 80), (35, 65), (90, 100)]:
        game = Position(Seat(health=before, hand=["First Aid Spray"])).play("First Aid Spray")
        assert (game.p1.health, game.p1.cards, game.actions) == (after, [], 1)
