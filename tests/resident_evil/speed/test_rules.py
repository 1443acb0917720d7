"""Each rule, in a position made for it."""

from collections import Counter

import pytest

from balance.resident_evil.speed.rules import win_share
from balance.resident_evil.speed.state import MAX_MOVES, Action, Ending, Status
from tests.resident_evil.speed.position import (
    A10,
    A20,
    A30,
    HAWK,
    MACHINE_GUN,
    SHOTGUN,
    SIDEARM,
    Position,
    cards_in,
    dealt,
    prepared,
)

KILL, PASS, RELOAD, MULLIGAN = Action.KILL, Action.PASS, Action.RELOAD, Action.MULLIGAN


def shares(position):
    return [win_share(position.game, seat) for seat in (0, 1)]


def test_the_deal_is_two_face_down_mansions_of_ten_and_hands_of_five():
    ready = prepared()
    game = dealt(ready).game
    assert [(m.face_down.count, m.face_up.count) for m in game.mansions] == [(10, 0), (10, 0)]
    assert [(p.hand.count, p.inventory.count) for p in game.players] == [(5, 15), (5, 15)]
    assert cards_in(game.players[0].inventory) != cards_in(game.players[1].inventory)
    assert Counter(card.name for card in ready.decks.resources) == {
        A10: 5, A20: 4, A30: 2, MACHINE_GUN: 2, SIDEARM: 4, SHOTGUN: 2, HAWK: 1,
    }  # fmt: skip
    assert Counter(card.health for card in ready.decks.infected) == {
        10: 9,
        20: 5,
        30: 4,
        40: 2,
    }


def test_the_first_infected_appear_once_both_have_kept_a_hand_and_that_takes_no_time():
    position = Position([HAWK] * 5, targets=(None, None), below=((10, 20), (30, 40)))
    position.game.started = False
    assert not position.begin(RELOAD)
    position.make(MULLIGAN)
    position.make(PASS)
    assert [mansion.face_up.count for mansion in position.game.mansions] == [0, 0]
    position.make(PASS, seat=1)
    assert [position.healths(mansion.face_up) for mansion in position.game.mansions] == [[20], [40]]
    assert position.game.started
    assert position.game.time == 0


def test_a_kill_takes_the_infected_discards_the_cards_turns_up_the_next_and_refills():
    position = Position(
        [A10, MACHINE_GUN, A30, HAWK, A20],
        targets=(10, 20),
        below=((10,), (30, 40)),
        inventory=[A10, SIDEARM, SHOTGUN],
    )
    position.make(KILL, [MACHINE_GUN, A30], mansion=1)
    me, (left, right) = position.me, position.game.mansions
    assert position.healths(me.defeated) == [20]
    assert position.names(me.discard) == [MACHINE_GUN, A30]
    assert position.names(me.hand) == [A10, HAWK, A20, SHOTGUN, SIDEARM]
    assert (position.healths(right.face_up), position.healths(right.face_down)) == ([40], [30])
    assert (left.face_up.count, left.face_down.count) == (1, 1)


@pytest.mark.parametrize(
    ("cards", "health", "allowed"),
    [
        ([SIDEARM, A20], 10, True),
        ([SIDEARM, A10], 10, False),  # short of ammo
        ([SIDEARM, A20], 20, False),  # short of damage
        ([A30], 0, False),  # no weapon
        ([SIDEARM, A30, A30, A20, A10], 10, True),  # overpaid
        ([HAWK, A20, A20], 10, True),  # one weapon may overkill
        ([SIDEARM, A20], 0, True),
        ([SIDEARM, SIDEARM, A20, A20], 20, True),
        ([SIDEARM, SIDEARM, A30], 20, False),  # both must be paid for
        ([SIDEARM, SIDEARM, A20, A20], 10, False),  # the second is not needed
        ([SIDEARM, HAWK, A30, A30], 40, False),  # in whichever order they are played
        ([MACHINE_GUN, MACHINE_GUN, A30, A30], 30, True),  # two may overkill, if both are needed
        ([SIDEARM, SIDEARM, SIDEARM, A30, A30], 30, True),
        ([SIDEARM, SIDEARM, SIDEARM, A30, A30], 20, False),
    ],
)
def test_which_cards_make_a_kill(cards, health, allowed):
    assert Position(cards, targets=(health, 10)).begin(KILL, cards) == allowed


def test_two_weapons_may_be_played_though_a_third_would_do_alone():
    position = Position([SIDEARM, SIDEARM, HAWK, A20, A20], targets=(20, 20))
    assert position.begin(KILL, [SIDEARM, SIDEARM, A20, A20])


@pytest.mark.parametrize(
    ("action", "cards", "mansion"),
    [
        (KILL, 0b11, 1),
        (KILL, 0b11, 2),
        (KILL, 0b11, -1),
        (KILL, 0b111, 0),
        (KILL, -1, 0),
        (9, 0, 0),
    ],
)
def test_a_move_that_names_what_is_not_there_is_refused(action, cards, mansion):
    position = Position([SIDEARM, A20], targets=(10, None), below=((10,), ()))
    assert not position.begin(action, cards, mansion)
    assert position.me.status == Status.CHOOSING
    assert position.begin(KILL, 0b11, 0)


def test_spare_ammo_is_lost():
    position = Position([SIDEARM, A30, A30, SIDEARM, A10])
    position.make(KILL, [SIDEARM, A30, A30])
    assert not position.begin(KILL, [SIDEARM, A10])
    assert position.begin(KILL, [SIDEARM, A10, A10])


def test_an_empty_inventory_is_not_rebuilt_from_the_discards():
    position = Position([SIDEARM, A20, HAWK, A10, A10], inventory=[A30])
    position.make(KILL, [SIDEARM, A20])
    assert position.names(position.me.hand) == [HAWK, A10, A10, A30]
    assert position.me.discard.count == 2


@pytest.mark.parametrize(
    ("hand", "allowed"),
    [
        ([A10, A10, A20, A20, A30], True),
        ([SIDEARM, SIDEARM, HAWK, SHOTGUN, SHOTGUN], True),
        ([A10], True),
        ([A10, A10, A20, A20, HAWK], False),
        ([SIDEARM, SIDEARM, HAWK, SHOTGUN, A10], False),
    ],
)
def test_a_mulligan_needs_a_hand_of_one_kind(hand, allowed):
    assert Position(hand).begin(MULLIGAN) == allowed


def test_a_mulligan_shuffles_hand_and_discards_into_the_inventory_and_draws_five():
    hands = set()
    for number in range(10):
        position = Position([A10, A20], inventory=[SHOTGUN, A30], number=number)
        me = position.me
        position.give(me.discard, [HAWK, SIDEARM, MACHINE_GUN])
        position.make(MULLIGAN)
        assert (me.hand.count, me.inventory.count, me.discard.count, me.mulligans) == (5, 2, 0, 1)
        assert len({*position.names(me.hand), *position.names(me.inventory)}) == 7
        hands.add(frozenset(position.names(me.hand)))
    assert len(hands) > 1


@pytest.mark.parametrize(
    ("hand", "targets", "may_reload", "may_pass"),
    [
        ([SHOTGUN, A30], (10, 10), True, False),  # can pay for no weapon
        ([SIDEARM, A10], (40, 40), True, False),  # even one that would kill nothing
        ([SIDEARM, SHOTGUN, A20], (30, 40), True, True),  # can pay for a weapon, but not a kill
        ([SIDEARM, SIDEARM, A20], (20, 40), True, True),
        ([SIDEARM, SHOTGUN, A20], (30, 10), False, True),  # has a kill
        ([SIDEARM, A20], (20, 30), False, True),  # lacks damage, not ammo
        ([A10, A10], (10, 10), False, True),  # has no weapon
    ],
)
def test_when_a_reload_counter_is_taken(hand, targets, may_reload, may_pass):
    position = Position(hand, targets)
    assert (position.begin(RELOAD), position.begin(PASS)) == (may_reload, may_pass)


def test_a_reload_counter_is_worth_thirty_ammo_for_one_kill():
    position = Position([SHOTGUN, MACHINE_GUN, SIDEARM], inventory=[])
    position.make(RELOAD)
    assert not position.begin(KILL, [SHOTGUN])
    position.make(KILL, [MACHINE_GUN])
    assert not position.begin(KILL, [SIDEARM])
    assert position.me.reloads == 1


def test_reload_counters_add_up_and_outlast_a_mulligan():
    position = Position([HAWK], inventory=[])
    position.make(RELOAD)
    position.make(MULLIGAN)
    position.make(RELOAD)
    assert not position.begin(RELOAD)
    assert position.begin(KILL, [HAWK])


def test_when_both_pass_a_new_infected_covers_each_old_one():
    position = Position([SIDEARM, A20], targets=(10, 20), below=((30,), (10, 40)))
    position.make(PASS)
    assert [mansion.face_up.count for mansion in position.game.mansions] == [1, 1]
    position.make(PASS, seat=1)
    assert [position.healths(m.face_up) for m in position.game.mansions] == [[10, 30], [20, 40]]
    assert not position.begin(KILL, [SIDEARM, A20])
    assert position.me.status == position.rival.status == Status.CHOOSING


def test_a_mansion_with_nothing_face_down_is_shuffled_anew():
    tops = set()
    for number in range(30):
        position = Position([SIDEARM, A20], (20, 20), ((30, 40), (20,) * 5), number=number)
        for _ in range(3):
            position.both_pass()
        mansion = position.game.mansions[0]
        (top,) = position.healths(mansion.face_up)
        assert sorted([top, *position.healths(mansion.face_down)]) == [20, 30, 40]
        tops.add(top)
    assert tops == {20, 30, 40}


def test_a_kill_rebuilds_its_mansion_too():
    position = Position([SIDEARM, A20], targets=(40, 20), below=((10,), (20,)))
    position.both_pass()
    position.make(KILL, [SIDEARM, A20])
    assert position.healths(position.game.mansions[0].face_up) == [40]


def test_play_goes_on_with_one_mansion_and_ends_with_none():
    position = Position([SIDEARM, SIDEARM, A20, A20], below=((), ()))
    position.make(KILL, [SIDEARM, A20])
    assert position.game.ending == Ending.NOT_YET
    position.make(KILL, [SIDEARM, A20], mansion=1)
    assert position.game.ending == Ending.CLEARED
    assert shares(position) == [12, 0]


@pytest.mark.parametrize(
    ("hand", "inventory", "ending"),
    [
        ([SIDEARM, A20], [], Ending.PLAYED_OUT),
        ([SIDEARM, A20, A10], [], Ending.NOT_YET),
        ([SIDEARM, A20], [A10], Ending.NOT_YET),
    ],
)
def test_the_game_ends_when_hand_and_inventory_are_both_empty(hand, inventory, ending):
    position = Position(hand, inventory=inventory)
    position.make(KILL, [SIDEARM, A20])
    assert position.game.ending == ending


def test_passing_on_every_infected_left_is_a_standstill_and_is_scored():
    position = Position([SIDEARM, A20], targets=(20, 20), below=((30,), ()))
    position.both_pass()
    assert position.game.ending == Ending.NOT_YET
    position.both_pass()
    assert position.game.ending == Ending.STANDSTILL
    assert shares(position) == [12, 0]  # -12 against -20


def test_any_play_puts_off_a_standstill():
    position = Position([A10], targets=(20, 20), below=((30,), ()))
    position.both_pass()
    position.make(MULLIGAN)
    position.both_pass()
    assert position.game.ending == Ending.NOT_YET


def test_a_game_that_meets_the_cap_has_no_winner():
    position = Position([A10])
    position.game.moves = MAX_MOVES - 2
    position.make(MULLIGAN)
    assert position.game.ending == Ending.NOT_YET
    position.make(MULLIGAN)
    assert position.game.ending == Ending.UNFINISHED
    assert shares(position) == [0, 0]


def test_the_score_rounds_each_infected_down_and_counts_counters_and_unplayed_cards():
    position = Position([A10, HAWK], inventory=[A20, A20, A30])
    position.award(position.me, [40, 25, 15, 5])
    position.give(position.me.discard, [SIDEARM])
    position.me.reloads = 3
    assert position.score(0) == (4 + 2 + 1 + 0) - 3 - (2 + 3)


@pytest.mark.parametrize(("health", "expected"), [(20, [12, 0]), (30, [6, 6]), (40, [0, 12])])
def test_the_higher_score_wins_whoever_ends_the_game(health, expected):
    position = Position([SIDEARM, A20], inventory=[])
    position.give(position.rival.hand, [A10, A10])
    position.give(position.rival.inventory, [])
    position.award(position.rival, [health])
    position.make(KILL, [SIDEARM, A20])
    assert shares(position) == expected
