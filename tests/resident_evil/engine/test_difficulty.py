"""Easy, Normal, Hard and Professional."""

import pytest

from balance.resident_evil.engine.vocabulary import Ask
from tests.resident_evil.position import P2, IllegalMove, Position, Seat

X10, LONGBOW = "Ammo x10", "Longbow"
SNAKE, BOSS = "Venomous Snake", "Red Executioner"


@pytest.mark.parametrize(
    ("difficulty", "health", "damage", "gained"),
    [("easy", 30, 10, 0), ("normal", 40, 20, 2), ("hard", 50, 30, 4), ("professional", 50, 30, 4)],
)
def test_difficulty_sets_health_damage_and_effects(difficulty, health, damage, gained):
    game = Position(mansion=["Big Man Majini"], difficulty=difficulty).explore()
    assert (game.foe_health, game.p1.health) == (health, 100 - damage)
    assert game.p1.discard == [X10] * gained


@pytest.mark.parametrize("difficulty", ["easy", "normal", "hard", "professional"])
def test_difficulty_leaves_decorations_and_the_players_cards_alone(difficulty):
    game = Position(Seat(hand=["Melee", LONGBOW]), mansion=["Adjule"], difficulty=difficulty)
    game.play("Melee").explore(LONGBOW)
    assert (game.damage, game.p1.decorations) == (35, 2)


@pytest.mark.parametrize("difficulty", ["easy", "normal", "hard"])
def test_difficulty_leaves_other_mansion_cards_alone(difficulty):
    game = Position(mansion=["Yellow Herb"], difficulty=difficulty).explore().answer(True)
    assert (game.asked, game.p1.max_health) == (Ask.MOVE, 110)


def test_on_easy_an_infected_with_no_health_left_dies_to_bare_hands():
    assert Position(mansion=["Chicken"], difficulty="easy").explore().p1.attached == ["Chicken"]


def test_on_easy_health_and_damage_stop_at_zero_in_a_joint_battle():
    seat = Seat(hand=["Struggle for Survival"])
    game = Position(seat, mansion=["Chicken", "Adjule"], difficulty="easy")
    game.play("Struggle for Survival").explore().answer(2)
    assert (game.foe_health, game.p1.health) == (15, 90)


def test_on_easy_helpful_effects_are_off_too():
    seat = Seat(hand=[LONGBOW], deck=[X10] * 9)
    game = Position(seat, mansion=["Los Ganados (Handscythe)"], difficulty="easy")
    assert len(game.explore(LONGBOW).end_turn().p1.hand) == 5


def test_on_easy_the_boss_takes_nothing_and_goes_to_the_bottom():
    game = Position(Seat(attached=["J.J."]), mansion=[BOSS, *[SNAKE] * 9], difficulty="easy")
    game.explore()
    assert (game.p1.attached, game.p1.health, game.mansion[-1]) == (["J.J."], 50, BOSS)


def test_on_easy_the_boss_still_ends_the_game():
    game = Position(Seat(hand=[LONGBOW] * 3), difficulty="easy").explore(*[LONGBOW] * 3)
    assert game.ending == "win"


def test_on_hard_a_reveal_effect_applies_twice():
    game = Position(Seat(attached=[SNAKE]), mansion=["Los Ganados (Female)"], difficulty="hard")
    assert game.explore().foe_health == 10 + 10 + 2 * 5


def test_on_hard_a_defeat_effect_applies_twice_for_one_kill():
    game = Position(Seat(hand=[LONGBOW]), mansion=["Town Majini"], difficulty="hard")
    game.explore(LONGBOW)
    assert (game.p2.discard, game.p1.decorations) == ([X10, X10], 1)


def test_on_hard_an_optional_effect_is_offered_twice():
    game = Position(Seat(hand=[LONGBOW] * 2), mansion=["Los Illuminados (Bow)"], difficulty="hard")
    assert game.explore(LONGBOW, LONGBOW).answer(True, P2, True, P2).p2.health == 60


def test_on_hard_the_boss_takes_two_trophies_and_strikes_once():
    game = Position(Seat(attached=[SNAKE, "Adjule", "J.J."]), difficulty="hard").explore()
    assert (game.p1.attached, game.p1.health) == ([SNAKE], 30)
    assert sorted(game.mansion) == ["Adjule", "J.J.", BOSS]


def test_only_professional_compels_an_explore():
    assert Position(difficulty="hard").end_turn().active == P2
    with pytest.raises(IllegalMove):
        Position(difficulty="professional").end_turn()


def test_one_explore_a_turn_satisfies_professional():
    game = Position(
        Seat(hand=["Struggle for Survival"]), mansion=[SNAKE], difficulty="professional"
    )
    assert game.play("Struggle for Survival").explore().answer(1).end_turn().active == P2


def test_professional_does_not_compel_a_recovering_player():
    game = Position(Seat(health=10), mansion=[SNAKE, SNAKE], difficulty="professional")
    game.explore().explore().end_turn()
    assert (game.active, game.p1.health) == (P2, 80)


def test_the_expert_explores_when_compelled_even_unarmed():
    game = Position(Seat(hand=[X10] * 5), mansion=["Adjule"], difficulty="professional")
    assert game.expert_plays_turn().p1.health == 70
