"""The Bonus cards, and the text that other cards have for Mercenary Mode."""

import pytest

from balance.resident_evil.engine.vocabulary import Ask
from tests.resident_evil.cards.registry import card, expert_uses
from tests.resident_evil.position import P3, P4, IllegalMove, Position, Seat

TIME_BONUSES = {"Time Bonus +1": 1, "Time Bonus +2": 2, "Time Bonus +3": 3}
TIME_IDS = ("premiere/MA-018", "premiere/MA-019", "premiere/MA-020")
BONUS, MELEE, BOW, X30 = "Combo Bonus", "Melee", "Hunting Bow", "Ammo x30"
SNAKE, CHICKEN, LICKER, BOSS = "Venomous Snake", "Chicken", "Licker β", "Red Executioner"
PAIRS = (0, 1, 0, 1)
NOBODY_ELSE = [Seat()] * 3


def mercenary(*seats, mansion=(SNAKE,) * 6, **options):
    return Position(*seats, mansion=mansion, mode="mercenary", **options)


def turns_left(game):
    turns = 0
    while game.ending is None:
        game.end_turn()
        turns += 1
    return turns


def score_of(*combo, **rules):
    return mercenary(Seat(combo=combo), **rules).end_turn().p1.decorations


@card(*TIME_IDS)
def test_a_time_bonus_gives_everyone_more_turns_and_leaves_the_game():
    for bonus, rounds in TIME_BONUSES.items():
        game = mercenary(mansion=[bonus]).explore().answer(True)
        assert (game.outside, game.mansion, game.explores) == ([bonus], [BOSS], 0)
        assert f"moves the clock +{rounds}: the last round is now {15 + rounds}" in game.story
        assert turns_left(game) == 2 * (15 + rounds)


@card(*TIME_IDS)
def test_a_time_bonus_in_the_very_last_turn_still_counts():
    game = mercenary(mansion=["Time Bonus +2"], round_limit=1).end_turn().explore().answer(True)
    assert turns_left(game) == 1 + 2 * 2


@card(*TIME_IDS, "premiere/MA-021")
def test_a_bonus_that_is_refused_goes_under_the_mansion():
    for bonus in (*TIME_BONUSES, BONUS):
        game = mercenary(mansion=[bonus]).explore().answer(False)
        assert (game.mansion, game.clock, game.p1.combo) == ([BOSS, bonus], 15, [])


@card(*TIME_IDS, "premiere/MA-021")
def test_a_bonus_does_not_keep_a_combo_alive():
    for bonus, score in [("Time Bonus +1", 4), (BONUS, (2 + 2) * 3)]:
        game = mercenary(Seat(combo=[SNAKE] * 2), mansion=[bonus]).explore().answer(True)
        assert game.end_turn().p1.decorations == score


@card("premiere/MA-021")
def test_combo_bonus_joins_the_teams_pile():
    game = mercenary(Seat(), *NOBODY_ELSE, mansion=[BONUS], teams=PAIRS).end_turn().end_turn()
    assert (game.explore().answer(True).p1.combo, game.p2.combo) == ([BONUS], [])
    assert "adds Combo Bonus to the combo" in game.story


@card("premiere/MA-021")
def test_each_combo_bonus_adds_1_to_every_infected_and_counts_as_a_card():
    assert score_of(SNAKE, SNAKE, SNAKE, SNAKE, BONUS) == (2 + 2 + 2 + 2) * 5
    assert score_of(BONUS, BONUS, SNAKE, SNAKE, LICKER) == (3 + 3 + 5) * 5


@card("premiere/MA-021")
def test_a_ruling_leaves_combo_bonus_out_of_the_multiplier():
    assert score_of(SNAKE, BONUS, SNAKE, LICKER, bonus_multiplies=False) == (2 + 2 + 4) * 3


@card("premiere/MA-021")
def test_combo_bonus_alone_scores_nothing_and_returns_to_the_mansion():
    game = mercenary(mansion=[BONUS]).explore().answer(True).end_turn()
    assert (game.p1.decorations, game.p1.combo, game.mansion) == (0, [], [BOSS, BONUS])
    assert "scores" not in game.story


@card("premiere/MA-021")
def test_combo_bonus_is_no_help_to_another_team():
    game = mercenary(Seat(combo=[SNAKE]), Seat(combo=[BONUS, SNAKE])).end_turn()
    assert game.p1.decorations == 1


@card("premiere/MA-021")
def test_combo_bonus_outlives_the_teammate_who_found_it():
    seat = Seat(health=10, combo=[BONUS, SNAKE])
    game = mercenary(seat, *NOBODY_ELSE, teams=PAIRS).explore().end_turn().end_turn()
    assert game.p3.decorations == (1 + 1) * 2


@card("mercenaries/AC-046")
def test_melee_leaves_the_game_and_adds_a_round():
    game = mercenary(Seat(hand=[MELEE], deck=[X30])).play(MELEE)
    assert (game.outside, game.p1.cards, game.ammo) == ([MELEE], [X30], 20)
    assert game.explore().damage == 10
    assert turns_left(game) == 2 * 16


@card("mercenaries/AC-046")
def test_melee_is_no_longer_in_play_for_the_hunting_bow():
    assert mercenary(Seat(hand=[MELEE, BOW])).play(MELEE).explore(BOW).damage == 10 + 30


@card("mercenaries/MA-077")
def test_chicken_is_worth_nothing_alone_in_a_combo():
    assert score_of(CHICKEN) == 0
    assert score_of(CHICKEN, SNAKE) == (3 + 1) * 2
    assert score_of(CHICKEN, BONUS) == (3 + 1) * 2


@card("mercenaries/MA-077")
def test_chicken_is_worth_its_3_in_story_mode():
    assert Position(Seat(hand=[BOW]), mansion=[CHICKEN]).explore(BOW).p1.decorations == 3


@card("mercenaries/MA-078")
def test_red_executioner_takes_the_best_infected_from_the_combo():
    game = mercenary(Seat(combo=[SNAKE, LICKER, BONUS]), Seat(combo=[CHICKEN]), mansion=[BOSS])
    assert (game.explore().p1.combo, game.p2.combo) == ([BONUS, SNAKE], [CHICKEN])
    assert (sorted(game.mansion), game.p1.health) == ([LICKER, BOSS], 40)


@card("mercenaries/MA-078")
def test_red_executioner_reaches_a_combo_that_a_teammate_built():
    game = mercenary(Seat(combo=[CHICKEN, LICKER]), *NOBODY_ELSE, mansion=[BOSS], teams=PAIRS)
    game.end_turn().end_turn().explore()
    assert (game.asked_of, game.answer(CHICKEN).p1.combo) == (P3, [LICKER])


@card("mercenaries/MA-088")
def test_tribal_majini_with_a_bow_gives_a_card_only_to_an_opponent():
    def gift(teams):
        game = mercenary(
            Seat(hand=[BOW]), *NOBODY_ELSE, mansion=["Tribal Majini (Bow)"], teams=teams
        )
        return game.explore(BOW).answer(X30)

    assert gift(PAIRS).answer(P4).p4.discard == [X30]
    assert gift((1, 0, 1, 1)).p2.discard == [X30]
    with pytest.raises(IllegalMove):
        gift(PAIRS).answer(P3)


@card("premiere/WE-001")
def test_a_grenade_hurts_neighbours_on_either_team():
    game = mercenary(Seat(hand=["premiere/WE-001"]), *NOBODY_ELSE, teams=(1, 0, 1, 1))
    game.explore("premiere/WE-001")
    assert (game.p2.health, game.p3.health, game.p4.health) == (95, 100, 95)


def settle(game):
    """The expert answers everything up to the next move."""
    while game.ending is None and game.asked != Ask.MOVE:
        game.expert_answers()
    return game


@expert_uses(*TIME_IDS)
def test_expert_takes_time_when_behind_and_refuses_it_when_a_rival_is_catching_up():
    for bonus, rounds in TIME_BONUSES.items():
        game = mercenary(Seat(), Seat(decorations=20), mansion=[bonus])
        assert settle(game.explore()).clock == 15 + rounds
        game = mercenary(Seat(decorations=20), Seat(combo=[SNAKE] * 3), mansion=[bonus])
        assert settle(game.explore()).clock == 15


@expert_uses("premiere/MA-021")
def test_expert_takes_a_combo_bonus():
    game = mercenary(Seat(combo=[SNAKE] * 2), mansion=[BONUS])
    assert BONUS in settle(game.explore()).p1.combo


@expert_uses("mercenaries/AC-046")
def test_expert_plays_melee_to_keep_its_combo_going():
    game = mercenary(Seat(hand=[MELEE], deck=[X30] * 6, combo=[SNAKE] * 3)).expert_plays_turn()
    assert (game.p1.combo, game.clock) == ([SNAKE] * 4, 16)


@expert_uses("mercenaries/AC-046")
def test_expert_that_is_behind_does_not_hoard_melee():
    seat = Seat(hand=[MELEE, *["Ammo x10"] * 4], deck=["Ammo x10"] * 5)
    game = mercenary(seat, Seat(decorations=8), mansion=["J.J."] * 6).expert_plays_turn()
    assert game.clock == 16


@expert_uses("mercenaries/MA-096")
def test_expert_turns_an_infecteds_arrow_on_an_opponent_and_not_a_teammate():
    seats = [Seat(hand=[BOW]), Seat(), Seat(health=20), Seat()]
    game = mercenary(*seats, mansion=["Los Illuminados (Bow)"], teams=(1, 0, 1, 1))
    assert (settle(game.explore(BOW)).p2.health, game.p3.health) == (80, 20)
