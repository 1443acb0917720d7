"""Reordering the cards that a player cannot see changes nothing that the player is shown.

The reordering is that of the bots' own test, which shares no code with the view or with copies.
"""

import copy
import random
import re
from collections import Counter

import pytest
from rich.console import Console

from balance.commands.play import screen
from balance.compiled.packing import pack
from balance.compiled.records import new_record
from balance.resident_evil.engine.state import State
from balance.resident_evil.stepping import view
from balance.resident_evil.stepping.live_game import Game
from tests.resident_evil.bots.test_hidden_information import Twin, shuffler
from tests.resident_evil.position import Position, Seat
from tests.resident_evil.setups import make_setup
from tests.resident_evil.stepping.games import at, started
from tests.resident_evil.tour import MODES, WAYS, label, tour

QUESTIONS = 400


def on_screen(seen):
    console = Console(width=100)
    with console.capture() as captured:
        parts = *screen.board(seen), *screen.own_cards(seen), *screen.decks(seen)
        console.print(*parts, screen.mansion(seen))
    return captured.get()


def shown(game, in_full):
    parts = [game.view, game.question, game.choices, game.opinion()]
    if in_full:
        # A copy is shown too, and must not even differ in how it goes on.
        parts += [game.log, on_screen(game.view), game.copy(seed=7).play_out()]
    return parts


def first_leak(setup, seed):
    stepper, game = started(setup, seed)
    twin, other, chance, reordered = new_record(Twin), stepper.copy(), random.Random(seed), 0
    for question in range(QUESTIONS):
        if game.over:
            break
        if question < 20 or question % 5 == 0:
            twin.job = stepper.job
            shuffler()(twin)
            stepper.copy(into=other)
            other.job.game = twin.job.game
            reordered += pack(other.game, State) != pack(stepper.game, State)
            in_full = question % 40 == 0
            if shown(Game(stepper), in_full) != shown(Game(other), in_full):
                return f"question {question}: {game.question}"
        game.choose(chance.choice(game.choices) if chance.random() < 0.1 else None)
    assert reordered > 10
    return None


@pytest.mark.parametrize("mode", MODES)
def test_a_player_is_shown_the_same_however_the_hidden_cards_lie(mode):
    ways = [way for way in WAYS if way.mode == mode and way.players > 1]
    drafts = [way for way in ways if way.skills]
    for seed, setup in enumerate([*tour(3, ["expert"], 1, ways), *tour(1, ["expert"], 2, drafts)]):
        assert first_leak(setup, seed) is None, label(setup)


def test_a_view_that_kept_the_order_would_be_caught(monkeypatch):
    monkeypatch.setattr(view._Reader, "_by_name", view._Reader._in_order)
    assert first_leak(make_setup(), 0)


def test_a_copy_that_kept_the_order_would_be_caught(monkeypatch):
    monkeypatch.setattr("balance.resident_evil.stepping.stepper.Stepper.redeal", lambda *_: None)
    assert first_leak(make_setup(), 0)


def test_copies_deal_each_hidden_card_to_the_top_about_equally_often():
    mansion = ["Chicken", "Adjule", "J.J.", "Red Executioner"]
    game, met = at(Position(Seat(), mansion=mansion)), Counter()
    for _ in range(400):
        twin = copy.deepcopy(game)
        assert twin.view == game.view
        twin.choose("explore")
        twin.choose("no more weapons")
        met[next(line for line in twin.log if "reveals" in line)] += 1
    # Each count is binomial, with a mean of 100 and a deviation of 8.7.
    assert len(met) == 4 and all(65 < times < 135 for times in met.values())


def test_playing_a_copy_leaves_the_game_as_it_was():
    (_, alone), (_, copied) = started(make_setup()), started(make_setup())
    for _ in range(30):
        assert copied.view and copied.copy().play_out()
        copied.choose(None)
    assert copied.play_out() == alone.play_out()


def test_a_card_that_was_peeked_at_is_shown_and_stays_where_it_is():
    ada = Seat("premiere/CH-006", decorations=20)
    game = at(Position(ada, mansion=["Chicken", "Adjule", "J.J."]))
    while not game.view.mansion.seen:
        game.choose("yes" if "yes" in game.choices else game.choices[0])
    assert [card.name for card in game.view.mansion.next] == ["Chicken"]
    assert all(game.copy().view.mansion.seen[1].name == "Chicken" for _ in range(10))


@pytest.mark.parametrize("deck", [["Drag", "Devour"], ["Devour", "Drag"]])
def test_an_infection_card_that_a_rival_draws_face_down_stays_hidden(deck):
    zombie = Seat("Zombie C", hand=["Claw"], deck=["Claw"] * 5)
    position = Position(zombie, Seat(), Seat(), mode="outbreak", infection_deck=deck)
    game = at(position.answer(True).end_turn())
    assert game.view.me.seat == "P2"
    assert set(game.view.players[0].discard) == {deck[0]}
    # Only its player sees it while it is in the hand.
    position = Position(zombie, Seat(), Seat(), mode="outbreak", infection_deck=deck).answer(True)
    stepper = at(position)._stepper
    assert deck[0] in view.view_of(stepper.game, stepper.cards, 0).players[0].cards
    assert set(view.view_of(stepper.game, stepper.cards, 1).players[0].cards) == {"Claw"}
    stepper.game.question.seat = 1
    copies = (stepper.redealt() for _ in range(30))
    held = {c for each in copies for c in view.view_of(each.game, each.cards, 0).players[0].cards}
    assert held == {"Claw", "Drag", "Devour"}


def test_the_log_names_only_the_viewers_own_hands():
    _, game = started(make_setup())
    for _ in range(150):
        game.choose(None)
    me, hands = (
        game.view.me.seat,
        re.findall(r"Round \d+, (P\d).*\n  holds (.*)", "\n".join(game.log)),
    )
    assert {seat for seat, _ in hands} == {"P1", "P2"}
    assert all((seat == me) != (cards == "5 cards") for seat, cards in hands)
    assert game.copy().log == []
