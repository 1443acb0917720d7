"""What each bot chooses, and what it may know."""

import random
from collections import Counter

import pytest

from balance.compiled.records import copy_record
from balance.resident_evil.speed.setup import BOTS
from balance.resident_evil.speed.simulate import Task
from balance.resident_evil.speed.state import Action, Ending, Status
from tests.resident_evil.speed.position import (
    A10,
    A20,
    A30,
    HAWK,
    MACHINE_GUN,
    NEVER,
    SHOTGUN,
    SIDEARM,
    Position,
    cards_in,
    dealt,
    lay,
    perform,
    prepared,
)


def facing(bot, hand, *arguments, **options):
    return Position(hand, *arguments, bots=(bot, "random"), **options)


def kill(mansion, *cards):
    return Action.KILL, mansion, tuple(sorted(cards))


def test_random_makes_every_legal_move_equally_often():
    choices = Counter(
        facing("random", [SIDEARM, A20, A10], (20, 10), number=n).choice() for n in range(240)
    )
    assert set(choices) == {kill(1, SIDEARM, A20), kill(1, SIDEARM, A20, A10), Action.PASS}
    # Four standard deviations of 7.3 about 80.
    assert all(51 <= count <= 109 for count in choices.values())


def test_the_novice_takes_the_first_kill_and_the_expert_the_best():
    hand = [HAWK, A30, A20, A10, SIDEARM]
    inventory = [SHOTGUN, SHOTGUN, A10]
    assert facing("novice", hand, (10, 40), inventory=inventory).choice() == kill(0, HAWK, A30, A20)
    assert facing("expert", hand, (10, 40), inventory=inventory).choice() == kill(1, HAWK, A30, A10)


def test_the_expert_saves_a_big_weapon_for_a_big_target():
    position = facing("expert", [HAWK, A20, A20, SIDEARM], inventory=[SHOTGUN, A30])
    assert position.choice() == kill(0, SIDEARM, A20)


@pytest.mark.parametrize("bot", ["novice", "expert"])
def test_the_last_ammo_is_overpaid_to_end_the_game(bot):
    position = facing(bot, [SIDEARM, A20, A30, A10], inventory=[])
    assert position.choice() == kill(0, SIDEARM, A20, A30, A10)


def test_the_expert_keeps_a_card_back_rather_than_end_a_game_it_would_lose():
    position = facing("expert", [SIDEARM, A20, A10], inventory=[])
    position.award(position.rival, [40] * 6)
    assert position.choice() == kill(0, SIDEARM, A20)


@pytest.mark.parametrize(
    ("hand", "discards", "rival_kills", "action"),
    [
        ([HAWK, MACHINE_GUN], 0, 0, Action.MULLIGAN),
        ([HAWK, MACHINE_GUN], 12, 6, Action.RELOAD),
        ([A10, A20], 12, 0, Action.PASS),  # ahead
        ([A10, A20], 12, 6, Action.MULLIGAN),  # behind
    ],
)
def test_the_expert_takes_a_mulligan_early_or_as_a_last_resort(hand, discards, rival_kills, action):
    position = facing("expert", hand)
    position.give(position.me.discard, [A10] * discards)
    position.award(position.rival, [40] * rival_kills)
    assert position.choice() == action


def redeal(piles, shuffler):
    cards = [card for pile in piles for card in cards_in(pile)]
    shuffler.shuffle(cards)
    for pile in piles:
        lay(pile, [cards.pop() for _ in range(pile.count)])


def choice_of_seat_0(job):
    me, rival = job.game.players
    me.status, rival.status, rival.lands_at = Status.CHOOSING, Status.MOVING, NEVER
    perform(job, Task.STEP)
    return me.move.item()


@pytest.mark.parametrize("bot", BOTS)
def test_no_choice_depends_on_what_is_hidden(bot):
    shuffler, ready = random.Random(0), prepared((bot, bot))
    for number in range(8):
        job = dealt(ready, number)
        while job.game.ending == Ending.NOT_YET:
            other = copy_record(job)
            me, rival = other.game.players
            redeal([me.inventory], shuffler)
            redeal([rival.hand, rival.inventory], shuffler)
            redeal([mansion.face_down for mansion in other.game.mansions], shuffler)
            rival.move.mansion = 1 - rival.move.mansion
            assert choice_of_seat_0(other) == choice_of_seat_0(copy_record(job))
            perform(job, Task.STEP)
