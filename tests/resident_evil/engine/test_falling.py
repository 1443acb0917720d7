"""Falling, lying face down, recovering and permanent defeat."""

import pytest

from balance.resident_evil.engine.vocabulary import Ask
from tests.resident_evil.position import P1, P2, P3, IllegalMove, Position, Seat

X10, X20, X30 = "Ammo x10", "Ammo x20", "Ammo x30"
LONGBOW, SIDEARM = "Longbow", "Custom Standard Sidearm"
SNAKE, BOSS, ARCHER = "Venomous Snake", "Red Executioner", "Los Illuminados (Bow)"
NEMESIS = "premiere/MA-007"  # hurts everyone for 20 when revealed


def first_player_falls(*others, then=(), **seat):
    return Position(Seat(health=10, **seat), *others, mansion=[SNAKE, *then]).explore()


@pytest.mark.parametrize(("health", "status"), [(15, "standing"), (10, "fallen"), (5, "fallen")])
def test_a_character_falls_at_zero_health_or_less(health, status):
    assert Position(Seat(health=health), mansion=[SNAKE]).explore().p1.status == status


def test_a_fall_ends_the_turn_and_shuffles_every_card_into_the_deck():
    seat = Seat(health=10, hand=[X10, X20], deck=[X30], discard=[LONGBOW], attached=["Adjule"])
    game = Position(seat, mansion=[SNAKE]).play(X10).explore()
    assert (game.active, sorted(game.p1.deck)) == (P2, [X10, X20, X30, LONGBOW])
    assert (game.p1.attached, game.p1.decorations, game.mansion) == (["Adjule"], 2, [BOSS, SNAKE])


def test_the_next_turn_goes_on_recovering_with_20_less_maximum_health():
    game = first_player_falls(deck=[X10] * 8)
    assert game.p1.max_health == 100
    game.end_turn()
    assert (game.p1.status, game.p1.health, game.p1.max_health) == ("standing", 80, 80)
    assert (game.active, len(game.p1.hand), game.p1.discard) == (P2, 5, [])
    assert game.end_turn().active == P1


def test_a_solo_player_loses_a_round_to_recovering():
    game = Position(Seat(health=10), solo=True, mansion=[SNAKE]).explore()
    assert (game.p1.health, game.raw.round_number) == (80, 3)


def test_every_fall_costs_another_20():
    game = Position(Seat(max_health=60), solo=True)
    assert [game.explore().p1.max_health for _ in range(3)] == [40, 20, 0]


def test_healing_stops_at_the_reduced_maximum():
    game = first_player_falls(hand=["First Aid Spray"]).end_turn().end_turn()
    assert game.play("First Aid Spray").p1.health == 80


@pytest.mark.parametrize(("max_health", "status"), [(30, "standing"), (20, "out"), (10, "out")])
def test_defeat_is_permanent_when_recovery_leaves_no_maximum_health(max_health, status):
    game = first_player_falls(Seat(), Seat(), max_health=max_health)
    assert game.p1.status == "fallen"
    assert game.end_turn().end_turn().p1.status == status


def test_a_player_who_is_out_keeps_their_cards_and_takes_no_turns():
    game = first_player_falls(Seat(), Seat(), max_health=20, deck=[X30], attached=["Adjule"])
    assert [game.end_turn().active for _ in range(4)] == [P3, P2, P3, P2]
    assert (game.p1.cards, game.p1.decorations) == ([X30], 2)


def test_a_player_felled_on_another_turn_recovers_on_their_own():
    seats = Seat(hand=["Hunting Bow"]), Seat(health=20, hand=[X10])
    game = Position(*seats, mansion=[ARCHER]).explore("Hunting Bow").answer(True, P2)
    assert (game.active, game.p2.status, game.p2.deck) == (P1, "fallen", [X10])
    assert (game.end_turn().active, game.p2.health, game.p2.hand) == (P1, 80, [X10])


def test_a_fall_before_the_fight_forfeits_it():
    seat = Seat(health=20, hand=[LONGBOW] * 3)
    game = Position(seat, mansion=[NEMESIS]).explore(LONGBOW, LONGBOW, LONGBOW)
    assert (game.p1.status, game.p1.attached, len(game.mansion)) == ("fallen", [], 2)
    assert (game.p2.health, game.p1.deck) == (80, [LONGBOW] * 3)


def test_a_fall_does_not_save_a_one_use_weapon():
    game = Position(Seat(health=10, hand=["outbreak/WE-031"])).explore("outbreak/WE-031")
    assert (game.p1.status, game.p1.cards) == ("fallen", [])


def test_a_fall_skips_the_effects_of_the_turns_end():
    game = Position(Seat(health=10, hand=[SIDEARM, X20])).play(X20).explore(SIDEARM).answer(True)
    assert (game.p1.status, game.p1.cards) == ("fallen", [X20, SIDEARM])


def test_a_skipped_turn_comes_after_the_recovery():
    seat = Seat(hand=["Struggle for Survival", LONGBOW, "Combat Knife", "Melee"])
    game = Position(seat, Seat(health=20), mansion=["Zombie Butcher", ARCHER])
    game.play("Struggle for Survival", "Melee").explore("Combat Knife").answer(1, P2)
    game.explore(LONGBOW).answer(True, P2)
    assert [game.end_turn().active for _ in range(3)] == [P1, P1, P2]


def test_a_face_down_player_cannot_be_chosen():
    game = first_player_falls(Seat(hand=["Hunting Bow"]), Seat(), then=[ARCHER])
    with pytest.raises(IllegalMove):
        game.explore("Hunting Bow").answer(True, P1)


def test_an_effect_for_another_player_is_lost_if_all_are_face_down():
    game = first_player_falls(Seat(hand=[LONGBOW]), then=["Town Majini"]).explore(LONGBOW)
    assert (game.p1.cards, game.p2.cards) == ([], [LONGBOW])


def test_effects_on_everyone_miss_a_face_down_player():
    game = first_player_falls(then=["Giant Majini"]).empty_pile("Melee").explore()
    assert (game.p1.max_health, game.p2.max_health) == (100, 80)
    game = first_player_falls(then=["Town Majini (Motorcycle)"]).explore().answer(X10)
    assert (game.asked, game.p1.cards) == (Ask.MOVE, [])


def test_cards_passed_left_skip_a_face_down_player():
    game = first_player_falls(Seat(hand=[X20]), Seat(hand=[X30]), then=["Los Illuminados (Scythe)"])
    game.explore()
    assert (game.p1.cards, game.p2.hand, game.p3.hand) == ([], [X30], [X20])


def test_a_face_down_player_is_left_out_of_counts_and_rankings():
    male = "Los Ganados (Male)"
    assert first_player_falls(attached=[male], then=[male]).explore().foe_health == 10
    krauser = Seat("mercenaries/CH-044", decorations=4)
    assert first_player_falls(krauser, Seat(decorations=5), then=[SNAKE]).explore().damage == 10
