from balance.resident_evil.engine.vocabulary import Ask
from tests.resident_evil.cards.registry import card
from tests.resident_evil.position import P1, P2, P3, Position, Seat

X10, X20, X30 = "Ammo x10", "Ammo x20", "Ammo x30"
BLADE, HAWK, BOW = "Reliable Blade", "Custom Lightning Hawk", "Hunting Bow"
GUN = "Custom Full-Bore Machine Gun"
SNAKE, BOSS = "Venomous Snake", "Red Executioner"


def shoot(foe, *rivals, hand=(), **seat):
    """The first player deals 30 damage to an Infected."""
    return Position(Seat(hand=[BOW, *hand], **seat), *rivals, mansion=[foe]).explore(BOW)


@card("mercenaries/MA-073")
def test_town_majini_defeated_gives_another_player_ammo_x10():
    game = shoot("Town Majini", Seat(), Seat()).answer(P3)
    assert (game.p1.discard, game.p2.discard, game.p3.discard) == ([], [], [X10])


@card("mercenaries/MA-073")
def test_town_majini_gives_nothing_in_a_solo_game():
    game = Position(Seat(hand=[BOW]), solo=True, mansion=["Town Majini"]).explore(BOW)
    assert game.p1.cards == [BOW]


@card("mercenaries/MA-074")
def test_shovel_majini_makes_a_player_swap_a_card_of_their_choice_for_ammo_x10():
    game = shoot("Town Majini (Shovel)", Seat(hand=[HAWK, X30])).answer(P2)
    assert game.asked_of == P2
    assert game.answer(X30).p2.hand == game.p2.cards == [X10, HAWK]


@card("mercenaries/MA-074")
def test_shovel_majini_can_be_aimed_at_the_explorer_and_spares_an_empty_hand():
    assert shoot("Town Majini (Shovel)", hand=[BLADE]).answer(P1).p1.hand == [X10]
    assert shoot("Town Majini (Shovel)").answer(P2).p2.cards == []


@card("mercenaries/MA-075")
def test_giant_majini_costs_everyone_20_maximum_health_once_a_pile_is_gone():
    game = Position(Seat(), Seat(health=50), mansion=["Giant Majini"]).empty_pile("Melee").explore()
    assert (game.p1.max_health, game.p1.health) == (80, 80 - 30)
    assert (game.p2.max_health, game.p2.health) == (80, 50)


@card("mercenaries/MA-075")
def test_giant_majini_only_strikes_while_18_piles_remain():
    game = Position(mansion=["Giant Majini"]).empty_pile("Melee", leave=1).explore()
    assert (game.p1.max_health, game.p1.health, game.p2.max_health) == (100, 70, 100)


@card("mercenaries/MA-076", "mercenaries/MA-085")
def test_infected_that_read_xp_just_strike():
    for foe in ("Base Majini (Gun)", "Adjule"):
        game = Position(mansion=[foe]).explore()
        assert (game.asked, game.p1.health) == (Ask.MOVE, 80)


@card("mercenaries/MA-078")
def test_red_executioner_takes_back_the_best_trophy():
    game = Position(Seat(attached=[SNAKE, "J.J.", "Adjule"])).explore()
    assert (game.p1.attached, game.p1.decorations, game.p1.health) == (["Adjule", SNAKE], 3, 40)
    assert sorted(game.mansion) == ["J.J.", BOSS]


@card("mercenaries/MA-078")
def test_the_explorer_picks_among_equal_trophies_for_red_executioner():
    game = Position(Seat(attached=[SNAKE, "J.J.", "Giant Majini"])).explore()
    assert (game.asked_of, game.options) == (P1, ["Giant Majini", "J.J."])
    assert game.answer("J.J.").p1.attached == ["Giant Majini", SNAKE]


@card("mercenaries/MA-078")
def test_red_executioner_is_shuffled_back_into_the_mansion():
    games = [Position(mansion=[BOSS, SNAKE, SNAKE], seed=seed).explore() for seed in range(30)]
    assert {game.mansion.index(BOSS) for game in games} == {0, 1, 2}


@card("mercenaries/MA-079")
def test_big_man_majini_undefeated_gives_the_explorer_two_ammo_x10():
    game = shoot("Big Man Majini")
    assert (game.p1.discard, game.p1.health) == ([X10, X10], 80)
    game = Position(mansion=["Big Man Majini"]).empty_pile(X10, leave=1).explore()
    assert game.p1.discard == [X10]


@card("mercenaries/MA-080")
def test_chainsaw_majini_lets_the_last_player_pass_two_discards_to_the_leader():
    last = Seat(decorations=1, discard=[X10, BLADE, X30])
    game = shoot("Chainsaw Majini", Seat(decorations=5), last, decorations=2, discard=[X20])
    assert game.asked_of == P3
    game.answer(X10, BLADE)
    assert (game.p1.discard, game.p2.discard, game.p3.discard) == ([X20], [X10, BLADE], [X30])
    assert game.asked == Ask.MOVE


@card("mercenaries/MA-080")
def test_chainsaw_majini_lets_all_who_tie_for_last_give_or_decline():
    rivals = Seat(discard=[X10, X20]), Seat(discard=[BLADE])
    game = shoot("Chainsaw Majini", *rivals, decorations=1).answer(X10, None, None)
    assert (game.p1.discard, game.p2.discard, game.p3.discard) == ([X10], [X20], [BLADE])


@card("mercenaries/MA-080")
def test_chainsaw_majini_lets_a_giver_split_two_cards_between_tied_leaders():
    leader = Seat(decorations=3)
    game = shoot("Chainsaw Majini", leader, leader, discard=[X10, BLADE]).answer(X10, P2, BLADE, P3)
    assert (game.p2.discard, game.p3.discard) == ([X10], [BLADE])


@card("mercenaries/MA-081")
def test_shield_illuminado_blanks_every_weapon_tied_for_the_least_ammo():
    seat = Seat(hand=[BOW, BLADE, GUN, X30])
    game = Position(seat, mansion=["Los Illuminados (Shield)"]).play(X30).explore(BOW, BLADE, GUN)
    assert (game.damage, game.p1.attached) == (20, [])


@card("mercenaries/MA-081")
def test_shield_illuminado_blanks_a_lone_weapon_but_not_the_character():
    game = Position(Seat(hand=["Melee", HAWK, X30]), mansion=["Los Illuminados (Shield)"])
    assert game.play("Melee", X30).explore(HAWK).damage == 10


@card("mercenaries/MA-081")
def test_shield_illuminado_compares_modified_requirements():
    claire = Seat("mercenaries/CH-046", decorations=3, hand=[BOW, "Ibex Standard"])
    game = Position(claire, mansion=["Los Illuminados (Shield)"]).answer(True)
    assert game.explore(BOW, "Ibex Standard").damage == 0


@card("mercenaries/MA-081")
def test_a_weapon_blanked_by_shield_illuminado_stays_blank_for_the_turn():
    leon = Seat("premiere/CH-002", decorations=6, hand=["Struggle for Survival", "Handgun", X30])
    game = Position(leon, mansion=["Los Illuminados (Shield)", SNAKE])
    game.play("Struggle for Survival", X30).explore("Handgun").answer(1)
    assert game.explore("Handgun").damage == 0


@card("mercenaries/MA-082")
def test_jj_undefeated_trashes_the_top_two_of_the_deck():
    game = shoot("J.J.", deck=[X20, X30, HAWK])
    assert (game.p1.cards, game.p1.health) == ([HAWK, BOW], 60)


@card("mercenaries/MA-082")
def test_jj_does_not_reshuffle_a_short_deck():
    game = shoot("J.J.", deck=[X20], discard=[X30])
    assert (game.p1.deck, game.p1.discard) == ([], [X30])


@card("mercenaries/MA-083")
def test_male_ganado_gains_10_health_for_each_namesake_attached_to_anyone():
    male = "Los Ganados (Male)"
    assert shoot(male).foe_health == 10
    rival = Seat(attached=[male, "Los Ganados (Female)", "mercenaries/MA-095"])
    assert shoot(male, rival, attached=[male]).foe_health == 30


@card("mercenaries/MA-084")
def test_female_ganado_gains_5_health_for_each_infected_attached_to_the_explorer():
    attached = [SNAKE, "J.J.", "Yellow Herb"]
    assert shoot("Los Ganados (Female)", Seat(attached=[SNAKE]), attached=attached).foe_health == 20


@card("mercenaries/MA-086")
def test_scythe_illuminado_makes_everyone_pass_a_card_left_at_once():
    rivals = Seat(hand=[X20, HAWK]), Seat(hand=[X30])
    game = shoot("Los Illuminados (Scythe)", *rivals, hand=[X10])
    assert (game.asked_of, game.options) == (P2, [X20, HAWK])
    game.answer(X20)
    assert (game.p1.hand, game.p2.hand, game.p3.hand) == ([X30], [X10, HAWK], [X20])


@card("mercenaries/MA-086")
def test_scythe_illuminado_takes_nothing_from_an_empty_hand():
    game = shoot("Los Illuminados (Scythe)", hand=[X10])
    assert (game.p1.hand, game.p2.hand, game.p1.play) == ([], [X10], [BOW])


@card("mercenaries/MA-088")
def test_bow_majini_defeated_may_send_any_market_card_to_an_opponent():
    game = shoot("Tribal Majini (Bow)", Seat(), Seat()).answer(HAWK, P3)
    assert (game.p3.discard, len(game.pile(HAWK)), game.buys) == ([HAWK], 4, 1)
    assert shoot("Tribal Majini (Bow)").answer(None).p2.discard == []


@card("mercenaries/MA-089", "mercenaries/MA-091")
def test_oil_pot_majini_and_crocodile_make_each_player_remove_a_market_card():
    for foe in ("Tribal Majini (Oil Pot)", "Crocodile"):
        game = shoot(foe).answer(HAWK)
        assert game.asked_of == P2
        game.answer("Melee")
        assert (len(game.pile(HAWK)), len(game.pile("Melee"))) == (4, 4)
        assert game.outside == [HAWK, "Melee"]


@card("mercenaries/MA-090")
def test_shield_majini_undefeated_trashes_a_weapon_in_use_that_costs_40_or_less():
    game = Position(Seat(hand=[GUN, BLADE, X30]), mansion=["Tribal Majini (Shield)"])
    assert game.play(X30).explore(GUN).p1.cards == [X30, BLADE]


@card("mercenaries/MA-090")
def test_shield_majini_takes_one_weapon_of_the_explorers_choice():
    game = Position(Seat(hand=[BLADE, "Combat Knife"]), mansion=["Tribal Majini (Shield)"])
    assert game.explore(BLADE, "Combat Knife").answer(BLADE).p1.cards == ["Combat Knife"]


@card("mercenaries/MA-090")
def test_shield_majini_spares_a_weapon_that_costs_50():
    game = Position(Seat(hand=["Survival Knife"]), mansion=["Tribal Majini (Shield)"])
    assert game.explore("Survival Knife").p1.cards == ["Survival Knife"]


@card("mercenaries/MA-092")
def test_motorcycle_majini_makes_each_player_gain_a_cheapest_card():
    game = shoot("Town Majini (Motorcycle)")
    assert game.options == [X10, BLADE]
    game.answer(X10, BLADE)
    assert (game.p1.discard, game.p2.discard) == ([X10], [BLADE])


@card("mercenaries/MA-092")
def test_motorcycle_majini_moves_up_in_price_as_piles_run_out():
    game = Position(mansion=["Town Majini (Motorcycle)"]).empty_pile(X10).empty_pile(BLADE, leave=1)
    game.explore()
    assert game.p1.discard == [BLADE]
    assert game.options == ["Anticipation", "Custom Standard Sidearm", "Melee"]


@card("mercenaries/MA-093")
def test_handscythe_ganado_defeated_adds_a_card_to_the_next_hand_only():
    game = shoot("Los Ganados (Handscythe)", deck=[X10] * 12).end_turn()
    assert len(game.p1.hand) == 6
    assert len(game.end_turn().end_turn().p1.hand) == 5


@card("mercenaries/MA-094")
def test_pitchfork_ganado_defeated_may_trash_from_any_discard():
    for choice, own, theirs in [(BLADE, [], [HAWK]), (HAWK, [BLADE], []), (None, [BLADE], [HAWK])]:
        game = shoot("Los Ganados (Pitchfork)", Seat(discard=[HAWK]), discard=[BLADE])
        game.answer(choice)
        assert (game.p1.discard, game.p2.discard) == (own, theirs)


@card("mercenaries/MA-096")
def test_bow_illuminado_defeated_may_deal_20_to_any_character():
    for answers, own, theirs in [([True, P2], 100, 80), ([True, P1], 80, 100), ([False], 100, 100)]:
        game = shoot("Los Illuminados (Bow)").answer(*answers)
        assert (game.p1.health, game.p2.health) == (own, theirs)


@card("mercenaries/MA-098")
def test_base_shield_majini_defeated_may_give_away_a_card_from_hand_or_discard():
    for choice, given in [(X10, [X10]), (BLADE, [BLADE]), (None, [])]:
        game = shoot("Base Majini (Shield)", hand=[X10], discard=[BLADE]).answer(choice)
        assert (game.p2.discard, len(game.p1.cards)) == (given, 3 - len(given))


def test_effects_for_a_defeat_do_nothing_if_the_infected_survives():
    seat = Seat(hand=[X20], discard=[X30], deck=[X20] * 6)
    for number in (73, 74, 88, 93, 94, 96, 98):
        game = Position(seat, mansion=[f"mercenaries/MA-0{number}"]).explore().end_turn()
        assert (len(game.p1.hand), len(game.p1.cards), game.p2.cards) == (5, 8, [])


def test_effects_for_surviving_do_nothing_if_the_infected_dies():
    seat = Seat(hand=["premiere/WE-002"] * 2 + ["Combat Knife"], deck=[X20] * 2)
    for number in (75, 79, 82, 90):
        game = Position(seat, mansion=[f"mercenaries/MA-0{number}"]).empty_pile("Melee")
        game.explore(*seat.hand)
        assert (game.p1.max_health, len(game.p1.cards)) == (100, 5)
