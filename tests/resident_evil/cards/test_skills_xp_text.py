"""The XP text of actions, weapons and Infected."""

from balance.resident_evil.engine.vocabulary import Ask
from tests.resident_evil.cards.registry import card
from tests.resident_evil.position import P1, P2, Position, Seat

X10, X20, X30 = "Ammo x10", "Ammo x20", "Ammo x30"
COUP, BACKSTAB, HARDENED = "Coup de Grâce", "Backstab", "Battle Hardened"
GUN, HAWK = "Custom Full-Bore Machine Gun", "Custom Lightning Hawk"
RIFLE, LONGBOW, BOW = "Custom Bolt-Action Rifle", "Longbow", "Hunting Bow"
SNAKE, GUNMAN = "Venomous Snake", "Base Majini (Gun)"
EXTRA_EXPLORE = "Struggle for Survival"
TOUGH, RELOAD = "Toughness Lv. 2", "Smart Reload Lv. 2"  # 3 and 4 XP


def with_skills(*seats, mansion=(SNAKE, SNAKE, SNAKE)):
    return Position(*seats, mansion=mansion, skills=True)


@card("mercenaries/AC-045")
def test_coup_de_grace_adds_10_for_each_5_xp_up_to_20_and_spends_none():
    for xp, bonus in [(4, 0), (5, 10), (9, 10), (10, 20), (15, 20)]:
        game = with_skills(Seat(xp=xp, hand=[COUP, LONGBOW])).play(COUP).explore(LONGBOW)
        assert (game.damage, game.p1.xp) == (25 + bonus, xp + 1)


@card("mercenaries/AC-045")
def test_coup_de_grace_boosts_one_weapon_in_each_explore():
    game = with_skills(Seat(xp=5, hand=[COUP, EXTRA_EXPLORE, BOW, LONGBOW, LONGBOW]))
    assert game.play(COUP, EXTRA_EXPLORE).explore(BOW, LONGBOW).answer(BOW, 1).damage == 55
    assert game.explore(LONGBOW).damage == 35
    assert with_skills(Seat(xp=5, hand=[COUP])).play(COUP).explore().damage == 0


@card("mercenaries/AC-048")
def test_backstab_takes_1_xp_from_a_skill_of_the_victims_choice():
    victim = Seat(xp=2, hand=[X10], skills=[TOUGH, RELOAD], untrained=["Luck Lv. 1"])
    game = with_skills(Seat(hand=[BACKSTAB]), victim).play(BACKSTAB).explore().answer(P2)
    assert (game.asked_of, game.options) == (P2, [RELOAD, TOUGH])
    game.answer(RELOAD)
    assert game.p2.skills == {TOUGH: 3, RELOAD: 3, "Luck Lv. 1": 0}
    assert (game.p1.xp, game.p2.xp, game.p2.discard) == (2, 2, [X10])


@card("mercenaries/AC-048")
def test_backstab_only_costs_a_card_if_no_skill_holds_xp():
    victim = Seat(xp=2, hand=[X10], untrained=[TOUGH])
    game = with_skills(Seat(hand=[BACKSTAB]), victim).play(BACKSTAB).explore().answer(P2)
    assert (game.p1.xp, game.p2.xp, game.p2.discard) == (1, 2, [X10])


@card("mercenaries/AC-048")
def test_backstab_can_take_back_ones_own_xp():
    game = with_skills(Seat(hand=[BACKSTAB], skills=[TOUGH])).play(BACKSTAB).explore().answer(P1)
    assert (game.p1.xp, game.p1.skills, game.p1.health) == (2, {TOUGH: 2}, 90)


@card("mercenaries/AC-049")
def test_battle_hardened_may_spend_1_xp_for_one_more_card():
    seat = Seat(xp=2, hand=[HARDENED, X10], deck=[X20, X30])
    for spends, hand, xp in [(True, [X20, X30], 1), (False, [X20], 2)]:
        game = with_skills(seat).play(HARDENED).answer(X10, spends)
        assert (game.asked, game.p1.hand, game.p1.xp) == (Ask.MOVE, hand, xp)


@card("mercenaries/AC-049")
def test_battle_hardened_cannot_spend_xp_that_is_on_a_skill():
    game = with_skills(Seat(hand=[HARDENED], deck=[X20], skills=[TOUGH])).play(HARDENED)
    assert (game.asked, game.p1.hand) == (Ask.MOVE, [])


@card("mercenaries/WE-045")
def test_custom_machine_gun_earns_1_xp_however_many_die():
    seat = Seat(hand=[EXTRA_EXPLORE, GUN, X30])
    assert with_skills(seat).play(EXTRA_EXPLORE, X30).explore(GUN).answer(2).p1.xp == 1 + 1
    assert with_skills(Seat(hand=[GUN, X30]), mansion=["J.J."]).play(X30).explore(GUN).p1.xp == 1


@card("mercenaries/WE-045")
def test_custom_machine_gun_counts_a_kill_in_another_battle_of_the_turn():
    seat = Seat(hand=[EXTRA_EXPLORE, GUN, LONGBOW, X30])
    for weapons, foes in [((GUN, LONGBOW), ["J.J.", SNAKE]), ((LONGBOW, GUN), [SNAKE, "J.J."])]:
        game = with_skills(seat, mansion=foes).play(EXTRA_EXPLORE, X30)
        assert game.explore(weapons[0]).answer(1).explore(weapons[1]).p1.xp == 2 + 1


@card("mercenaries/WE-045")
def test_each_custom_machine_gun_earns_its_own_xp():
    game = with_skills(Seat(hand=[GUN, GUN, X30, X30])).play_ammo()
    assert game.explore(GUN, GUN).p1.xp == 1 + 2


@card("mercenaries/WE-046")
def test_custom_hawk_may_spend_xp_for_10_damage_each():
    for spent in (0, 1, 3):
        game = with_skills(Seat(xp=3, hand=[HAWK, X20, X20])).play_ammo().explore(HAWK)
        assert (game.answer(spent).damage, game.p1.xp) == (40 + 10 * spent, 4 - spent)


@card("mercenaries/WE-046", "mercenaries/WE-047")
def test_weapons_act_before_the_explore_earns_its_xp():
    for weapon, xp in [(HAWK, 0), (RIFLE, 2)]:
        game = with_skills(Seat(xp=xp, hand=[weapon, X30, X30])).play_ammo().explore(weapon)
        assert (game.asked, game.damage) == (Ask.MOVE, 40)


@card("mercenaries/WE-047")
def test_custom_rifle_adds_10_with_3_xp_on_the_character():
    hand = [RIFLE, X30, X20]
    game = with_skills(Seat(xp=3, hand=hand)).play_ammo().explore(RIFLE)
    assert (game.damage, game.p1.xp) == (50, 4)
    assert with_skills(Seat(skills=[TOUGH], hand=hand)).play_ammo().explore(RIFLE).damage == 40


@card("mercenaries/MA-076")
def test_base_majini_with_a_gun_takes_1_xp_from_one_skill_of_each_player():
    seats = [Seat(skills=[TOUGH]), Seat(skills=[TOUGH, RELOAD]), Seat(xp=2, untrained=[TOUGH])]
    game = with_skills(*seats, mansion=[GUNMAN]).explore()
    assert game.asked_of == P2
    game.answer(RELOAD)
    assert (game.p1.skills, game.p1.xp, game.p1.health) == ({TOUGH: 2}, 1, 80)
    assert (game.p2.skills, game.p3.skills, game.p3.xp) == ({TOUGH: 3, RELOAD: 3}, {TOUGH: 0}, 2)


@card("mercenaries/MA-085")
def test_adjule_deals_10_less_at_3_xp_counting_that_of_this_explore():
    for xp, health in [(1, 80), (2, 90)]:
        assert (
            with_skills(Seat(xp=xp), Seat(xp=9), mansion=["Adjule"]).explore().p1.health == health
        )
