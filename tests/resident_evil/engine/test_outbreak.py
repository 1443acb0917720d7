"""Outbreak Mode: Infection levels, turning, attacks across the divide, and the endings."""

from collections import Counter

import pytest

from balance.resident_evil.engine.vocabulary import Ask
from tests.resident_evil.cards.classic import KNIFE, X10, X30, armed, classic, come_round
from tests.resident_evil.cards.infection import (
    ARMOR,
    BILE,
    CLAW,
    DEVOUR,
    DRAG,
    FRENZY,
    INFECTION,
    TYRANT,
    ZOMBIE_B,
    ZOMBIE_C,
    outbreak,
    sick,
    zombie,
)
from tests.resident_evil.position import P1, P2, P3, PARTNER2, IllegalMove, Seat

ZOMBIES = {"Zombie A", "Zombie B", "Zombie C"}
NEMESIS = "Nemesis (2nd Form)"
JILL = "outbreak/CH-025"


def test_the_infection_deck_is_forty_shuffled_cards():
    decks = [outbreak(seed=seed).infection_deck for seed in (0, 1)]
    copies = {CLAW: 5, FRENZY: 6, BILE: 6, ARMOR: 6, DRAG: 6, DEVOUR: 6, INFECTION: 5}
    assert Counter(decks[0]) == Counter(decks[1]) == copies
    assert decks[0] != decks[1]


def test_an_idle_turn_costs_a_level_and_the_top_infection_card():
    game = outbreak(infection_deck=[DRAG, CLAW]).end_turn()
    assert (game.p1.infection, game.p1.symptoms, game.infection_deck) == (1, [DRAG], [CLAW])
    assert (game.p1.cards, game.p2.infection) == ([], 0)


@pytest.mark.parametrize("found", ["Grave Zombie", "Rock Trap"])
def test_any_explore_wards_off_the_idle_point(found):
    assert outbreak(mansion=[found]).explore().end_turn().p1.infection == 0


def test_attacking_an_infected_character_wards_off_the_idle_point():
    assert outbreak(Seat(), zombie()).attack(P2).end_turn().p1.infection == 0


def test_the_idle_point_comes_after_the_new_hand():
    game = outbreak(sick(9, deck=[X10] * 7)).end_turn()
    assert (game.p1.hand, len(game.p1.deck)) == ([], 17)


def test_the_level_rises_without_a_card_when_the_deck_is_empty():
    game = outbreak(sick(2), infection_deck=[]).end_turn()
    assert (game.p1.infection, game.p1.symptoms) == (3, [CLAW] * 2)


def test_the_owner_picks_the_card_that_goes_under_the_deck_when_the_level_drops():
    game = outbreak(Seat(JILL, decorations=3, symptoms=[CLAW, DRAG]), infection_deck=[BILE])
    assert (game.asked_of, game.options) == (P1, [CLAW, DRAG])
    game.answer(DRAG)
    assert (game.p1.infection, game.p1.symptoms, game.infection_deck) == (1, [CLAW], [BILE, DRAG])


def test_a_fall_is_as_in_story_mode_and_the_level_stands_still_meanwhile():
    game = outbreak(sick(3, health=10), mansion=["Grave Zombie", NEMESIS]).explore()
    assert (game.p1.status, game.active) == ("fallen", P2)
    game.explore().end_turn()
    assert (game.p1.status, game.p1.health, game.p1.max_health) == ("standing", 80, 80)
    assert (game.p1.infection, game.p1.turned, game.p2.infection) == (3, False, 1)


@pytest.mark.parametrize("mode", ["story", "versus", "mercenary"])
def test_other_modes_have_no_infection(mode):
    game = classic(mode=mode).end_turn()
    assert (game.p1.infection, game.infection_deck) == (0, [])


# Turning


def test_a_player_turns_at_level_10_and_no_sooner():
    assert not outbreak(sick(8)).end_turn().p1.turned
    game = outbreak(sick(9, health=30)).end_turn()
    assert game.p1.character in ZOMBIES
    assert (game.p1.status, game.p1.health, game.p1.max_health) == ("fallen", 140, 140)


def test_the_infected_character_is_a_random_one_that_nobody_has():
    games = [outbreak(sick(9), Seat(), zombie(), seed=seed).end_turn() for seed in range(12)]
    assert {game.p1.character for game in games} == {"Zombie B", "Zombie C"}


def test_turning_shuffles_all_cards_together_and_ends_the_turn_at_once():
    seat = sick(9, hand=[KNIFE, X10], deck=[X30], discard=["Handgun"])
    game = outbreak(seat, mansion=["Yawn"], infection_deck=[DRAG] * 3)
    game.explore(KNIFE)
    assert sorted(game.p1.deck) == sorted([KNIFE, X10, X30, "Handgun", DRAG, *[CLAW] * 9])
    assert (game.p1.symptoms, game.active, game.p1.health) == ([], P2, 140)
    assert game.mansion == [TYRANT, "Yawn"]


def test_a_level_past_10_brings_its_extra_cards():
    game = outbreak(sick(9, character=JILL, decorations=6), mansion=[TYRANT]).explore()
    assert (game.p1.infection, len(game.p1.deck), game.mansion) == (11, 11, [TYRANT])


def test_turning_keeps_the_defeated_infected_and_loses_the_rest():
    seat = sick(9, attached=["Licker", "Kevlar Jacket"], stored=["Longbow"])
    game = outbreak(seat).end_turn()
    assert (game.p1.attached, game.p1.stored, game.p1.decorations) == (["Licker"], [], 3)
    assert {"Kevlar Jacket", "Longbow", "Nobody Special"} <= set(game.outside)


def test_turning_loses_skills_xp_and_the_partner():
    seat = sick(9, xp=4, untrained=["mercenaries/SK-001"], partner=Seat(attached=["Handgun"]))
    game = outbreak(seat, skills=True, partner=True).end_turn()
    assert (game.p1.skills, game.p1.xp, game.p1.partner) == ({}, 0, None)


def test_the_infected_character_rises_with_five_cards_and_plays_that_turn():
    game = come_round(outbreak(sick(9)))
    assert (game.p1.status, len(game.p1.hand), game.p1.max_health) == ("standing", 5, 140)
    assert (game.actions, game.buys, game.explores) == (0, 0, 1)


def test_it_cannot_be_attacked_before_it_rises():
    with pytest.raises(IllegalMove):
        outbreak(sick(9)).end_turn().attack(P1)


@pytest.mark.parametrize(
    "move",
    [
        lambda game: game.play("Reload"),
        lambda game: game.play("Green Herb"),
        lambda game: game.play(CLAW),
        lambda game: game.buy(X10),
        lambda game: game.explore(),
        lambda game: game.attack(P2, KNIFE),
        lambda game: game.attack(P3),
    ],
    ids=["action", "item", "infection", "buy", "explore", "weapon", "attack-infected"],
)
def test_an_infected_player_can_only_attack_humans_with_infections(move):
    seat = zombie("Reload", "Green Herb", CLAW, KNIFE, health=50)
    game = outbreak(seat, Seat(), zombie(character=ZOMBIE_C))
    with pytest.raises(IllegalMove):
        move(game)


def test_an_infected_player_has_no_reactions_of_the_living():
    rival = zombie("Back to Back", "Struggle for Survival")
    game = outbreak(armed(KNIFE), rival).attack(P2, KNIFE)
    assert (game.asked, game.p2.health) == (Ask.MOVE, 135)


def test_an_infected_players_level_never_changes():
    game = outbreak(zombie(), mansion=[NEMESIS]).end_turn().explore()
    assert (game.p1.infection, game.p1.symptoms, game.p2.infection) == (10, [], 1)


# Attacks


def test_a_human_can_neither_attack_a_human_nor_use_an_infection():
    with pytest.raises(IllegalMove):
        outbreak().attack(P2)
    with pytest.raises(IllegalMove):
        outbreak(Seat(hand=[CLAW]), zombie()).attack(P2, CLAW)


def test_an_attack_spends_an_explore_and_the_survivor_answers_with_base_damage():
    game = outbreak(armed("Longbow"), zombie(character=ZOMBIE_C)).attack(P2, "Longbow")
    assert (game.p2.health, game.p1.health, game.explores, len(game.mansion)) == (115, 90, 0, 5)


def test_an_infected_character_adds_any_number_of_infections_to_its_base_damage():
    game = outbreak(zombie(CLAW, CLAW, DEVOUR, character=ZOMBIE_B)).attack(P2, CLAW, CLAW, DEVOUR)
    assert (game.p2.health, game.p1.health) == (70, 140)


def test_a_humans_base_damage_answers_too():
    game = outbreak(zombie(CLAW))
    game.raw.tables.designs[game.p2.dealt].damage = 15
    assert game.attack(P2, CLAW).p1.health == 125


def test_a_human_felled_by_an_attack_gets_up_again_as_a_human():
    game = outbreak(zombie(CLAW), Seat(health=10)).attack(P2, CLAW)
    assert (game.p2.status, game.ending) == ("fallen", None)
    game.end_turn()
    assert (game.p2.status, game.p2.health, game.p2.turned) == ("standing", 80, False)


def test_a_killed_infected_character_is_out_and_does_not_answer():
    rival = zombie(character=ZOMBIE_C, health=5)
    game = outbreak(armed(KNIFE), rival).attack(P2, KNIFE)
    assert (game.p2.status, game.p1.health, game.p1.decorations) == ("out", 100, 0)
    assert game.end_turn().active == P1


def test_an_attack_that_both_fells_and_infects_to_10_turns_its_target():
    game = outbreak(zombie(CLAW, INFECTION), sick(9, health=10), Seat())
    game.attack(P2, CLAW, INFECTION)
    assert (game.p2.turned, game.p2.health, game.p2.falls) == (True, 140, 0)


def test_an_attack_wakes_text_for_exploring_but_earns_no_xp():
    game = outbreak(Seat("premiere/CH-001", decorations=2), zombie(), skills=True).attack(P2)
    assert (game.gold, game.p1.xp) == (20, 0)


def test_a_partner_cannot_be_attacked():
    with pytest.raises(IllegalMove):
        outbreak(zombie(), Seat(partner=Seat()), partner=True).attack(PARTNER2)


# Endings


def kill_the_tyrant(*others):
    seat = armed("Rocket Launcher")
    return outbreak(seat, *others, mansion=[TYRANT]).explore("Rocket Launcher")


def test_the_tyrants_death_ends_the_game():
    game = kill_the_tyrant(Seat(decorations=7))
    assert (game.ending, game.shares) == ("win", [1, 0])


def test_an_infected_player_can_win_on_decorations():
    assert kill_the_tyrant(zombie(decorations=9)).shares == [0, 1]


def test_a_killed_infected_player_can_win_on_the_decorations_left():
    rival = zombie(health=5, attached=["Licker"], decorations=12)
    game = outbreak(armed(KNIFE), rival, armed("Rocket Launcher"), mansion=[TYRANT])
    game.attack(P2, KNIFE).end_turn().explore("Rocket Launcher")
    assert (game.p2.status, game.p2.decorations, game.shares) == ("out", 12, [0, 1, 0])


def test_a_lone_human_plays_on():
    game = outbreak(armed(KNIFE), zombie(health=5), zombie(character=ZOMBIE_B)).attack(P2, KNIFE)
    assert come_round(game).ending is None


def test_a_sole_survivor_plays_on():
    game = outbreak(armed(KNIFE), zombie(health=5)).attack(P2, KNIFE).end_turn()
    assert (game.ending, game.asked) == (None, Ask.MOVE)


@pytest.mark.parametrize(("decorations", "shares"), [(1, [0, 1]), (3, [1, 0])])
def test_the_game_ends_on_decorations_when_the_last_human_turns(decorations, shares):
    game = outbreak(sick(9, decorations=decorations), zombie(decorations=2)).end_turn()
    assert (game.ending, game.shares) == ("wipe", shares)


def test_the_game_ends_when_the_last_human_is_permanently_defeated():
    game = outbreak(zombie(CLAW), Seat(health=10, max_health=20, decorations=1))
    game.attack(P2, CLAW).end_turn()
    assert (game.ending, game.shares) == ("wipe", [0, 1])


def test_four_who_turn_together_tie_though_there_are_three_infected_characters():
    game = outbreak(*[sick(9, health=50)] * 4, mansion=[NEMESIS]).explore()
    assert (game.ending, game.shares) == ("wipe", [0.25] * 4)


def test_a_solo_player_who_turns_has_lost():
    game = outbreak(sick(9, decorations=5), solo=True).end_turn()
    assert (game.ending, game.shares) == ("wipe", [0])


# The mode's own difficulties


def test_on_hard_a_player_turns_at_8_and_still_takes_ten_cards():
    assert not outbreak(sick(6), difficulty="outbreak-hard").end_turn().p1.turned
    game = outbreak(sick(7), difficulty="outbreak-hard").end_turn()
    assert (game.p1.turned, len(game.p1.deck)) == (True, 10)


def test_on_professional_every_turn_costs_one_level():
    game = outbreak(difficulty="outbreak-professional").explore().end_turn().end_turn()
    assert (game.p1.infection, game.p2.infection) == (1, 1)


@pytest.mark.parametrize("difficulty", ["outbreak-hard", "outbreak-professional"])
def test_neither_strengthens_the_infected(difficulty):
    game = outbreak(mansion=["Yawn"], difficulty=difficulty).explore()
    assert (game.foe_health, game.p1.health, game.p1.infection) == (40, 70, 2)


def test_on_professional_the_limit_is_still_10():
    assert not outbreak(sick(8), difficulty="outbreak-professional").end_turn().p1.turned


# Mercenary Mode with the Outbreak Mansion


def mercenary(*seats, **options):
    return classic(*seats, mode="mercenary", infectious=True, **options)


def test_mercenaries_are_infected_by_the_outbreak_mansion_and_by_idling():
    game = mercenary(mansion=["Yawn"]).explore().end_turn().end_turn()
    assert (game.p1.infection, len(game.p1.symptoms), game.p2.infection) == (2, 2, 1)


def test_a_mercenary_at_level_10_is_out_and_never_turns():
    game = mercenary(sick(9), Seat(), Seat()).end_turn()
    assert (game.p1.status, game.p1.turned, game.ending) == ("out", False, None)
    assert game.end_turn().end_turn().active == P2


def test_the_last_team_free_of_the_limit_wins():
    game = mercenary(sick(9, decorations=9)).end_turn()
    assert (game.ending, game.shares) == ("last_standing", [0, 1])


# Narration


def test_the_story_tells_of_infection_and_turning():
    story = outbreak(sick(9), zombie(), zombie(character=ZOMBIE_B)).end_turn().story
    assert "  gets +1 infection: now 10\n  turns into Zombie C\n" in story
    assert "Everyone was infected or permanently defeated by round 1." in story


def test_the_story_tells_of_an_infected_characters_attack():
    story = outbreak(zombie(CLAW)).attack(P2, CLAW).story
    assert "  attacks Nobody Special\n  uses Claw\n" in story
    assert "  P2 takes 10 damage from Claw: now 90 health" in story


def test_the_story_has_no_blow_against_a_target_that_has_just_turned():
    story = outbreak(zombie(INFECTION), sick(9), Seat()).attack(P2, INFECTION).story
    assert "P2 turns into" in story
    assert "deals" not in story


def test_the_story_names_no_character_for_the_fourth_to_turn():
    story = outbreak(*[sick(9)] * 4, mansion=[NEMESIS]).explore().story
    assert "  P4 turns\n" in story
