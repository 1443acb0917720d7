"""The view, the choices and the reasons, in positions where the rules say what they must be."""

import random

import pytest

from balance import InputError
from tests.resident_evil.position import Position, Seat
from tests.resident_evil.stepping.games import at, started
from tests.resident_evil.tour import WAYS, label, tour

SIDEARM, HAWK = "Custom Standard Sidearm", "Custom Lightning Hawk"


def names(cards):
    return [card.name for card in cards]


def test_the_choices_are_what_the_hand_and_the_gold_allow():
    game = at(Position(Seat(hand=["Ammo x10", "Ammo x10", HAWK])))
    assert game.choices == [
        "play all ammo", "play Ammo x10", "explore", "buy Ammo x10", "buy Reliable Blade",
        "end turn",
    ]  # fmt: skip
    game.choose("play all ammo")
    assert (game.view.gold, game.view.ammo, names(game.view.hand)) == (20, 20, [HAWK])
    bought = {choice.card.name: choice.card.cost for choice in game.choices if choice.verb == "buy"}
    assert bought == {pile.card.name: pile.price for pile in game.view.market if pile.price <= 20}
    assert SIDEARM in bought and HAWK in game.view.hand


def test_a_battle_shows_its_damage_and_the_ammo_that_is_left():
    game = at(Position(Seat(hand=["Ammo x30", "Ammo x30", HAWK, HAWK]), mansion=["Chicken"]))
    game.choose("play all ammo")
    game.choose("Explore")
    assert game.choices == [f"use {HAWK}", "no more weapons"]
    game.choose(f"use {HAWK}")
    assert (game.view.battle.damage, game.view.battle.ammo_left) == (40, 20)
    assert game.choices == ["no more weapons"]
    game.choose("no more weapons")
    assert (game.view.battle, game.view.me.decorations) == (None, 3)


def test_the_view_has_the_difficulty_applied():
    def health(difficulty):
        view = at(Position(Seat(), mansion=["Adjule"], difficulty=difficulty)).view
        return next(card.health for card in view.mansion.cards if card.name == "Adjule")

    assert health("hard") == health("normal") + 10


def test_a_question_of_an_effect_says_what_is_asked():
    hand = ["Anticipation", "Ammo x10", "Ammo x10", "Ammo x20"]
    game = at(Position(Seat(hand=hand)).play("Anticipation"))
    assert game.question.startswith("Anticipation: trash a card from your hand")
    assert game.choices == ["trash Ammo x10", "trash Ammo x20"]
    game.choose("trash Ammo x20")
    assert "  [Anticipation] P1 trashes Ammo x20, Ammo x10 from hand" in game.log


def test_a_type_of_weapon_is_offered_by_its_name():
    game = at(Position(Seat(hand=["Desperate Escape"], deck=[HAWK])).play("Desperate Escape"))
    assert {"magnum", "machine gun"} < set(game.choices)


def test_an_effect_is_credited_to_whoever_receives_it():
    game = at(Position(Seat(), mansion=["Big Man Majini"]).explore())
    assert "  [Big Man Majini] P1 gains Ammo x10, Ammo x10" in game.log


@pytest.mark.parametrize("answer", ["buy Hunting Bow", "", 3, ["explore"]])
def test_an_illegal_answer_lists_the_legal_ones_and_changes_nothing(answer):
    game = at(Position(Seat(hand=["Ammo x10"])))
    before = game.view, game.choices
    with pytest.raises(InputError, match=r"not a legal answer for P1 in round 1.*'play all ammo'"):
        game.choose(answer)
    assert (game.view, game.choices) == before


def test_the_reason_for_not_exploring_gives_the_odds():
    seat = Seat(health=10, hand=["Reliable Blade"])
    opinion = at(Position(seat, mansion=["Chicken", "J.J.", "J.J."], goal="clear")).opinion()
    assert opinion.choice != "explore"
    assert opinion.worths["explore"] < 0
    # The boss lies under them, and only the Chicken has no more than 5 health.
    assert "5 damage, and 3 of the 4 cards" in opinion.reason


def test_the_reason_says_when_it_spares_the_boss():
    seat = Seat(hand=["Ammo x30", "Ammo x30", "Ammo x30", HAWK, HAWK])
    position = Position(seat, Seat(decorations=30), mansion=["Red Executioner"]).play_ammo()
    opinion = at(position).opinion()
    assert opinion.choice != "explore"
    assert "killing the boss now would lose it the game" in opinion.reason


def test_the_reason_says_when_it_buys_before_it_explores():
    seat = Seat(health=20, hand=["Ammo x30", "Ammo x30", HAWK])
    game = at(Position(seat, mansion=["Chicken"] * 2, goal="clear", must_explore=True).play_ammo())
    assert game.advice().verb == "buy"
    assert "It buys first" in game.opinion().reason


def test_a_question_about_damage_says_how_much():
    seat = Seat("mercenaries/CH-045", decorations=20)
    game = at(Position(seat, mansion=["Chainsaw Majini"]).explore())
    assert game.question.startswith("P1 is about to take 30 damage. Hunk")


@pytest.mark.parametrize("seed", range(4))
def test_any_mixture_of_own_answers_and_advice_is_legal_and_explained(seed):
    """The bot's plans must survive being overruled, or its next advice would be illegal."""
    chance = random.Random(seed)
    for setup in tour(5, ["expert"], seed, WAYS):
        _, game = started(setup, seed)
        for _ in range(500):
            if game.over:
                break
            opinion = game.opinion()
            assert game.question and opinion.reason and opinion.choice in game.choices, label(setup)
            if opinion.choice.verb == "buy" and opinion.choice in opinion.worths:
                purchases = [worth for c, worth in opinion.worths.items() if c.verb == "buy"]
                assert opinion.worths[opinion.choice] == max(purchases)
            game.choose(chance.choice(game.choices) if chance.random() < 0.2 else None)
        assert game.play_out().rounds > 0
