"""Every way in which a game ends, and who wins it."""

import pytest

from balance.resident_evil.engine.limits import MAX_ROUNDS
from tests.resident_evil.position import P2, Position, Seat

ROCKET = "Rocket Launcher"  # 90 damage, for no ammo
SNAKE, BOSS = "Venomous Snake", "Red Executioner"  # the boss is worth 8 decorations
EXTRA_EXPLORE = "Struggle for Survival"
SLAYER = Seat(hand=[ROCKET])
DOOMED = Seat(max_health=20)


def test_the_game_ends_as_soon_as_the_boss_is_defeated():
    game = Position(SLAYER, mansion=[BOSS, SNAKE]).explore(ROCKET)
    assert (game.ending, game.shares, game.p1.decorations) == ("win", [1, 0], 8)


def test_the_most_decorations_win_whoever_defeats_the_boss():
    assert Position(SLAYER, Seat(), Seat(decorations=9)).explore(ROCKET).shares == [0, 0, 1]


@pytest.mark.parametrize("mansion", [[BOSS, SNAKE], [SNAKE, BOSS]])
def test_infected_that_die_with_the_boss_are_scored(mansion):
    game = Position(Seat(hand=[EXTRA_EXPLORE, ROCKET]), Seat(decorations=8), mansion=mansion)
    game.play(EXTRA_EXPLORE).explore(ROCKET).answer(2)
    assert (game.p1.decorations, game.shares) == (9, [1, 0])


def test_with_several_bosses_the_last_one_ends_the_game():
    game = Position(SLAYER, SLAYER, Seat(decorations=9), mansion=[BOSS, "Uroboros Aheri"])
    assert game.explore(ROCKET).ending is None
    game.end_turn().explore(ROCKET)
    assert (game.ending, game.shares) == ("win", [0, 0, 1])


def test_a_boss_taken_back_into_the_mansion_must_be_defeated_again():
    seat = Seat(hand=[EXTRA_EXPLORE, ROCKET])
    game = Position(seat, SLAYER, mansion=["Uroboros Aheri", BOSS]).play(EXTRA_EXPLORE)
    game.explore(ROCKET).answer(1).explore().end_turn().explore(ROCKET)
    assert (game.p1.attached, len(game.mansion), game.ending) == ([], 1, None)


@pytest.mark.parametrize(("passes", "ending"), [(3, "win"), (4, "late")])
def test_a_win_after_the_round_limit_is_late_but_still_has_a_winner(passes, ending):
    game = Position(SLAYER, SLAYER, round_limit=2)
    for _ in range(passes):
        game.end_turn()
    assert (game.explore(ROCKET).ending, game.shares[game.active]) == (ending, 1)


@pytest.mark.parametrize(("by_health", "shares"), [(False, [1, 0]), (True, [0, 1])])
def test_a_tie_goes_to_the_least_damage_or_by_the_other_ruling_the_most_health(by_health, shares):
    seats = Seat(max_health=70, health=60, hand=[ROCKET]), Seat(health=80, decorations=8)
    assert Position(*seats, most_health_breaks_ties=by_health).explore(ROCKET).shares == shares


@pytest.mark.parametrize("by_health", [False, True])
def test_health_never_outweighs_a_decoration(by_health):
    game = Position(SLAYER, Seat(health=5, decorations=9), most_health_breaks_ties=by_health)
    assert game.explore(ROCKET).shares == [0, 1]


def test_players_who_are_still_tied_share_the_win():
    tied = Seat(decorations=8)
    game = Position(SLAYER, tied, tied, Seat(decorations=8, health=95)).explore(ROCKET)
    assert game.shares == pytest.approx([1 / 3, 1 / 3, 1 / 3, 0])


def test_a_face_down_player_can_win_on_decorations():
    game = Position(Seat(health=10, decorations=9), SLAYER).explore().explore(ROCKET)
    assert (game.p1.status, game.shares) == ("fallen", [1, 0])


@pytest.mark.parametrize(("decorations", "shares"), [(9, [1, 0, 0]), (8, [0, 1, 0])])
def test_a_player_who_is_out_can_win_on_decorations_but_loses_a_tie(decorations, shares):
    seats = Seat(max_health=20, decorations=decorations), Seat(health=5, hand=[ROCKET]), Seat()
    game = Position(*seats).explore().end_turn().end_turn().explore(ROCKET)
    assert (game.p1.status, game.shares) == ("out", shares)


def test_the_last_player_standing_wins_whatever_the_score():
    game = Position(Seat(max_health=20, decorations=20)).explore()
    assert game.ending is None
    assert (game.end_turn().ending, game.shares) == ("last_standing", [0, 1])


def test_the_last_player_wins_in_mid_turn_if_an_effect_puts_the_other_out():
    game = Position(Seat(), DOOMED, mansion=["Giant Majini"]).empty_pile("Melee").explore()
    assert (game.ending, game.shares) == ("last_standing", [1, 0])


def test_a_face_down_player_is_not_yet_out_and_can_be_the_last():
    game = Position(DOOMED, DOOMED).explore().explore()
    assert (game.ending, game.shares) == ("last_standing", [0, 1])


def test_by_the_other_ruling_the_last_player_plays_on():
    game = Position(Seat(max_health=20, decorations=20), SLAYER, last_survivor_wins=False)
    assert (game.explore().end_turn().ending, game.active) == (None, P2)
    assert (game.explore(ROCKET).ending, game.shares) == ("win", [1, 0])


def test_decorations_decide_when_everyone_goes_out_at_once():
    game = Position(DOOMED, Seat(max_health=20, decorations=1), mansion=["Giant Majini"])
    game.empty_pile("Melee").explore()
    assert (game.ending, game.shares) == ("wipe", [0, 1])


def test_decorations_decide_when_the_last_player_plays_on_and_goes_out():
    game = Position(Seat(max_health=20, decorations=1), DOOMED, last_survivor_wins=False)
    assert (game.explore().explore().ending, game.shares) == ("wipe", [1, 0])


def test_a_game_that_nobody_ends_is_unfinished_and_has_no_winner():
    game = Position(Seat(decorations=5))
    for _ in range(2 * MAX_ROUNDS):
        game.end_turn()
    assert (game.ending, game.shares) == ("unfinished", [0, 0])


def test_a_solo_player_wins_only_by_defeating_the_boss():
    game = Position(SLAYER, solo=True).end_turn()
    assert game.ending is None
    assert (game.explore(ROCKET).ending, game.shares) == ("win", [1])


def test_a_solo_player_who_goes_out_loses():
    game = Position(Seat(max_health=20, decorations=9), solo=True).explore()
    assert (game.ending, game.shares) == ("wipe", [0])
