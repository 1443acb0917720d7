"""Exploring: ammo, damage, extra Explores and levels."""

import pytest

from balance.resident_evil.engine.vocabulary import Ask
from tests.resident_evil.position import P2, IllegalMove, Position, Seat
from tests.resident_evil.setups import make_setup, prepare

X10, X30 = "Ammo x10", "Ammo x30"
KNIFE, LONGBOW = "Combat Knife", "Longbow"  # 5 and 25 damage, for no ammo
HANDGUN, HAWK = "Handgun", "Custom Lightning Hawk"  # 10 for 20 ammo, 40 for 40
SHOTGUN = "Pump-Action Shotgun"  # 25 for 40, and an Explore
SNAKE, MILITIA, ADJULE = "Venomous Snake", "Militia (Bow)", "Adjule"  # 10, 20 and 25 health
BOSS, EXTRA_EXPLORE = "Red Executioner", "Struggle for Survival"
LEON, BARRY = "premiere/CH-002", "mercenaries/CH-051"


def with_two_explores(*hand, **options):
    return Position(Seat(hand=[EXTRA_EXPLORE, *hand]), **options).play(EXTRA_EXPLORE)


def test_damage_equal_to_health_is_a_kill():
    game = Position(Seat(hand=[LONGBOW]), mansion=[ADJULE]).explore(LONGBOW)
    assert (game.p1.attached, game.p1.decorations, game.p1.health) == ([ADJULE], 2, 100)
    assert (game.mansion, game.p1.play, game.explores) == ([BOSS], [LONGBOW], 0)


def test_a_survivor_strikes_and_goes_under_the_mansion():
    game = Position(Seat(hand=[KNIFE]), mansion=[SNAKE, ADJULE]).explore(KNIFE)
    assert (game.p1.attached, game.p1.health, game.mansion) == ([], 90, [ADJULE, BOSS, SNAKE])


def test_a_survivor_keeps_no_wounds():
    game = Position(Seat(hand=[LONGBOW] * 2), Seat(hand=[LONGBOW] * 2)).explore(LONGBOW, LONGBOW)
    game.end_turn().explore(LONGBOW, LONGBOW)
    assert (game.foe_health, game.ending) == (80, None)


def test_a_character_may_explore_unarmed():
    game = Position(Seat(hand=[LONGBOW]), mansion=["Chicken"]).explore()
    assert (game.damage, game.p1.health, game.p1.hand) == (0, 95, [LONGBOW])


def test_chicken_is_simply_worth_3_decorations():
    game = Position(Seat(hand=[KNIFE]), mansion=["Chicken"]).explore(KNIFE).end_turn()
    assert game.p1.decorations == 3


def test_ammo_is_one_pool_whichever_cards_supplied_it():
    game = Position(Seat(hand=[X30, X30, HANDGUN, HAWK]), mansion=[SNAKE]).play_ammo()
    game.explore(HANDGUN, HAWK)
    assert (game.damage, game.ammo) == (50, 0)


def test_weapons_cannot_share_the_same_ammo():
    game = Position(Seat(hand=[X30, X10, X10, HANDGUN, HAWK])).play_ammo()
    with pytest.raises(IllegalMove):
        game.explore(HANDGUN, HAWK)


def test_ammo_in_hand_feeds_no_weapon():
    with pytest.raises(IllegalMove):
        Position(Seat(hand=[X30, HANDGUN])).explore(HANDGUN)


def test_an_x_weapon_deals_the_ammo_given_to_it_after_the_others_are_fed():
    seat = Seat(hand=[X30, X30, HANDGUN, "Gatling Gun"])
    game = Position(seat, mansion=[SNAKE]).play_ammo().explore("Gatling Gun", HANDGUN).answer(25)
    assert (game.damage, game.ammo) == (35, 15)
    for x in (0, 41):
        with pytest.raises(IllegalMove):
            Position(seat).play_ammo().explore("Gatling Gun", HANDGUN).answer(x)


def test_a_card_that_is_no_infected_uses_up_the_explore_the_ammo_and_a_one_use_weapon():
    game = Position(Seat(hand=[X30, HANDGUN, "Rocket Launcher"]), mansion=["Yellow Herb", SNAKE])
    game.play_ammo().explore(HANDGUN, "Rocket Launcher").answer(False)
    assert (game.explores, game.ammo, game.p1.cards) == (0, 10, [X30, HANDGUN])
    assert game.mansion == [SNAKE, BOSS, "Yellow Herb"]


@pytest.mark.parametrize(("night", "damage"), [(False, 60), (True, 80)])
def test_night_is_a_ruling(night, damage):
    game = Position(Seat(hand=["outbreak/WE-031"]), mansion=[SNAKE], night=night)
    assert game.explore("outbreak/WE-031").damage == damage


def test_a_joint_battle_defeats_all_if_the_damage_covers_their_combined_health():
    game = with_two_explores(LONGBOW, KNIFE, mansion=[SNAKE, MILITIA])
    game.explore(LONGBOW, KNIFE).answer(2)
    assert (game.p1.attached, game.p1.health, game.explores) == ([MILITIA, SNAKE], 100, 0)


def test_a_joint_battle_that_falls_short_defeats_none_and_all_strike():
    game = with_two_explores(LONGBOW, mansion=[SNAKE, MILITIA]).explore(LONGBOW).answer(2)
    assert (game.p1.attached, game.p1.health) == ([], 70)


def test_either_of_two_survivors_can_end_up_at_the_bottom():
    games = [with_two_explores(mansion=[SNAKE, MILITIA], seed=seed) for seed in range(20)]
    orders = {tuple(game.explore().answer(2).mansion) for game in games}
    assert orders == {(BOSS, SNAKE, MILITIA), (BOSS, MILITIA, SNAKE)}


def test_weapons_still_count_after_a_reveal_that_is_no_infected():
    game = with_two_explores(LONGBOW, mansion=["Yellow Herb", ADJULE])
    assert game.explore(LONGBOW).answer(2, False).p1.attached == [ADJULE]


def test_separate_explores_carry_over_spare_ammo_but_not_spare_damage():
    game = with_two_explores(X30, X30, HAWK, HANDGUN, mansion=[SNAKE, MILITIA]).play_ammo()
    game.explore(HAWK).answer(1).explore(HANDGUN)
    assert (game.damage, game.ammo, game.p1.attached, game.p1.health) == (10, 0, [SNAKE], 80)


def test_a_weapon_works_once_a_turn():
    game = with_two_explores(LONGBOW, mansion=[SNAKE, SNAKE]).explore(LONGBOW).answer(1)
    with pytest.raises(IllegalMove):
        game.explore(LONGBOW)


def test_spare_explores_may_go_unused():
    game = with_two_explores(LONGBOW, mansion=[SNAKE, SNAKE]).explore(LONGBOW).answer(1)
    assert (game.explores, game.end_turn().active, game.mansion) == (1, P2, [SNAKE, BOSS])


@pytest.mark.parametrize(("declared", "kills", "saved"), [(2, 2, 0), (1, 1, 1)])
def test_a_shotguns_explore_may_join_its_own_battle_or_be_saved(declared, kills, saved):
    game = Position(Seat(hand=[SHOTGUN, X30, X10]), mansion=[SNAKE, SNAKE]).play_ammo()
    game.explore(SHOTGUN).answer(declared)
    assert (game.asked, len(game.p1.attached), game.explores) == (Ask.MOVE, kills, saved)


def test_by_the_other_ruling_extra_explores_are_declared_before_anything_is_revealed():
    game = with_two_explores(mansion=[SNAKE, SNAKE]).explore()
    assert (game.asked, len(game.mansion)) == (Ask.EXPLORES, 3)
    with pytest.raises(IllegalMove):
        game.answer(3)


def test_a_battle_cannot_reveal_more_cards_than_the_mansion_holds():
    game = with_two_explores().explore()
    assert (game.asked, game.explores, game.p1.health) == (Ask.MOVE, 1, 40)


@pytest.mark.parametrize(
    ("second", "adds", "kills", "health"),
    [(SNAKE, True, 2, 100), (MILITIA, True, 0, 70), (MILITIA, False, 1, 100)],
)
def test_an_explore_is_added_after_a_reveal(second, adds, kills, health):
    game = with_two_explores(LONGBOW, mansion=[SNAKE, second], explores_may_be_added=True)
    game.explore(LONGBOW)
    assert (game.asked, game.mansion) == (Ask.ANOTHER_REVEAL, [second, BOSS])
    game.answer(adds)
    assert (len(game.p1.attached), game.p1.health, game.explores) == (kills, health, 1 - adds)


def test_explores_are_added_after_a_reveal_unless_a_ruling_says_otherwise():
    assert prepare(make_setup()).job.game.tables.rules.explores_may_be_added
    declared = prepare(make_setup(extra_explores="declared"))
    assert not declared.job.game.tables.rules.explores_may_be_added


def test_an_infecteds_effect_comes_before_a_characters_with_the_same_timing():
    chris = Seat("mercenaries/CH-047", decorations=2, hand=[LONGBOW], discard=[X10])
    game = Position(chris, mansion=["Town Majini"]).explore(LONGBOW)
    assert (game.asked, game.p2.discard) == (Ask.MAY, [X10])


def test_a_survivors_effect_comes_before_its_damage():
    game = Position(Seat(hand=["Resuscitate"], health=20), mansion=["Big Man Majini"]).explore()
    assert (game.asked, game.p1.discard) == (Ask.MAY, [X10, X10])


def test_free_kills_by_barry_chain():
    mansion = [ADJULE, MILITIA, SNAKE, "Chicken", SNAKE]
    game = Position(Seat(BARRY, decorations=7, hand=[LONGBOW]), mansion=mansion).explore(LONGBOW)
    assert (game.mansion, game.p1.decorations) == ([SNAKE, BOSS], 7 + 2 + 1 + 1 + 3)


@pytest.mark.parametrize(("before", "level"), [(0, 0), (1, 1), (4, 1), (5, 2)])
def test_a_level_comes_with_the_decoration_that_reaches_it(before, level):
    game = Position(Seat(LEON, decorations=before, hand=[LONGBOW]), mansion=[SNAKE])
    assert game.explore(LONGBOW).p1.level == level


def test_a_new_level_works_in_the_same_turn():
    seat = Seat(LEON, hand=[EXTRA_EXPLORE, LONGBOW, HANDGUN, X10])
    game = Position(seat, mansion=[ADJULE, SNAKE]).play(EXTRA_EXPLORE, X10)
    assert game.explore(LONGBOW).answer(1).explore(HANDGUN).p1.attached == [ADJULE, SNAKE]


def test_level_2_keeps_the_effect_of_level_1():
    game = Position(Seat(LEON, decorations=6, hand=[HANDGUN, X30]), mansion=[MILITIA]).play_ammo()
    game.explore(HANDGUN, HANDGUN)
    assert (game.damage, game.ammo) == (20, 10)


@pytest.mark.parametrize(("trophies", "level"), [([], 1), ([SNAKE] * 4, 2)])
def test_a_level_is_lost_with_the_decorations(trophies, level):
    game = Position(Seat(LEON, attached=["J.J.", ADJULE, *trophies]))
    assert game.p1.level == 2
    assert game.explore().p1.level == level


def test_a_lost_level_takes_its_effect_with_it():
    game = Position(Seat("mercenaries/CH-045", attached=["J.J."])).explore()
    assert (game.asked, game.p1.level, game.p1.health) == (Ask.MOVE, 0, 30)
