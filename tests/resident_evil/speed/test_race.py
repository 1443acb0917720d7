"""The model of real time."""

import pytest

from balance.resident_evil.speed.state import Action, Status
from tests.resident_evil.speed.position import A10, A20, SHOTGUN, SIDEARM, Position

SHOT = [SIDEARM, A20]


def race(my_time, rival_time, rival_mansion=0, number=0):
    position = Position(SHOT, number=number)
    position.begin(Action.KILL, SHOT, at=my_time)
    position.begin(Action.KILL, SHOT, rival_mansion, seat=1, at=rival_time)
    position.land()
    return position


def test_a_move_takes_from_half_to_one_and_a_half_times_its_players_mean():
    position = Position(SHOT, reactions=(100, 9000))
    position.game.time = 5000
    delays = []
    for _ in range(2000):
        position.begin(Action.PASS)
        delays.append(position.me.lands_at - 5000)
    assert set(delays) == set(range(50, 151))
    # The standard error is 29.2 / sqrt(2000) = 0.65.
    assert sum(delays) / len(delays) == pytest.approx(100, abs=2.6)


@pytest.mark.parametrize(("times", "winner"), [((700, 701), 0), ((701, 700), 1)])
def test_the_quicker_player_takes_the_infected_and_the_other_reacts_afresh(times, winner):
    position = race(*times)
    quick, slow = position.game.players[winner], position.game.players[1 - winner]
    assert (position.game.time, quick.defeated.count) == (700, 1)
    assert (slow.defeated.count, slow.discard.count, slow.status) == (0, 0, Status.CHOOSING)


def test_a_move_at_the_other_mansion_goes_on():
    position = race(700, 900, rival_mansion=1)
    position.begin(Action.PASS, at=2000)
    position.land()
    assert (position.game.time, position.rival.defeated.count) == (900, 1)


def test_an_exact_tie_is_a_coin_toss():
    wins = sum(race(700, 700, number=number).me.defeated.count for number in range(200))
    # Four standard deviations of 7.1.
    assert 72 <= wins <= 128


def test_a_new_infected_wakes_a_player_who_has_passed():
    position = Position(SHOT)
    position.make(Action.PASS)
    position.make(Action.KILL, SHOT, seat=1)
    assert position.me.status == Status.CHOOSING


def test_a_pass_stands_while_the_infected_stay_the_same():
    position = Position(SHOT)
    position.give(position.rival.hand, [SHOTGUN, A10])
    position.make(Action.PASS)
    position.make(Action.RELOAD, seat=1)
    assert position.me.status == Status.PASSED


@pytest.mark.parametrize(("next_health", "status"), [(10, Status.CHOOSING), (30, Status.MOVING)])
def test_a_reload_under_way_is_dropped_only_if_it_is_no_longer_allowed(next_health, status):
    position = Position([SIDEARM, SHOTGUN, A20], targets=(30, 30), below=((next_health,), ()))
    position.give(position.rival.hand, [SHOTGUN, A20, A20])
    assert position.begin(Action.RELOAD)
    position.make(Action.KILL, [SHOTGUN, A20, A20], seat=1)
    assert position.me.status == status
