"""The engine accepts every answer that it lists, and no other."""

import random
from functools import cache
from pathlib import Path

import pytest

from balance.compiled.kernel import Kernel, digest_of
from balance.compiled.packing import pack, unpack
from balance.compiled.records import new_record, rule
from balance.resident_evil.engine.answers import is_legal_answer
from balance.resident_evil.engine.limits import MAX_CARDS
from balance.resident_evil.engine.state import State
from balance.resident_evil.engine.vocabulary import NO_CARD, Ask, Move
from balance.resident_evil.simulator.kernel import Job, Task, kernel, kernel_sources
from tests.resident_evil.position import IllegalMove, Position, Seat
from tests.resident_evil.setups import prepare
from tests.resident_evil.tour import WAYS, label, tour

_MOVE_COUNT = len(Move)
# Beyond every card, seat and ability, and any number that a printed card asks for.
_FURTHEST = MAX_CARDS + 2


class Trial:
    job: Job  # first, so that the engine's kernel can be called on a Trial
    accepted: int


@rule
def count_accepted(trial: Trial) -> None:
    game = trial.job.game
    trial.accepted = 0
    for number in range(-2, _FURTHEST):
        if game.question.ask == Ask.MOVE:
            for move in range(-1, _MOVE_COUNT + 1):
                trial.accepted += is_legal_answer(game, move, number)
        else:
            trial.accepted += is_legal_answer(game, number, NO_CARD)


@cache
def counter():
    return Kernel(count_accepted, digest_of([*kernel_sources(), Path(__file__)]), True)


def run(record, job, task):
    job.task = task
    kernel()(record)


def listed(record, job):
    run(record, job, Task.LIST_ANSWERS)
    rows = job.answers.listed[: job.answers.count].tolist()
    return {(value, subject) for low, high, subject in rows for value in range(low, high + 1)}


def give(record, job, answer):
    question = job.game.question
    question.answer, question.subject, question.answered = *answer, True
    run(record, job, Task.ADVANCE)


def check_a_game(setup, chance):
    """Returns the questions and moves met. The expert mostly plays, to reach the later cards."""
    trial, met = new_record(Trial), set()
    trial.job = prepare(setup).job
    job, game = trial.job, trial.job.game
    run(trial, job, Task.DEAL)
    run(trial, job, Task.ADVANCE)
    while not game.ending and game.turn.number < 40:
        answers, asked = listed(trial, job), Ask(game.question.ask)
        met |= {asked.name}
        met |= {Move(move).name for move, _ in answers if asked == Ask.MOVE}
        counter()(trial)
        assert trial.accepted == len(answers) > 0, label(setup)
        saved = pack(game, State)
        for answer in answers:
            give(trial, job, answer)
            assert not game.illegal, label(setup)
            unpack(saved, game, State)
        if chance.random() < 0.1:
            give(trial, job, chance.choice(sorted(answers)))
        else:
            run(trial, job, Task.DECIDE)
            run(trial, job, Task.ADVANCE)
    return met


def test_every_listed_answer_is_accepted_and_no_other():
    chance, met = random.Random(0), set()
    for setup in tour(24, ["expert"], 6, WAYS):
        met |= check_a_game(setup, chance)
    assert met == {*Ask.__members__, *Move.__members__} - {"NOTHING"}


def test_the_first_moves_are_those_of_the_rules():
    position = Position(Seat(hand=["Ammo x10", "Combat Knife"]))
    moves = sorted(Move(move).name for move, _ in listed(position._job, position._job))
    # Ammo x10 and Reliable Blade cost nothing. A weapon is not played outside a battle.
    assert moves == ["BUY", "BUY", "END_TURN", "EXPLORE", "PLAY", "PLAY_ALL_AMMO"]


def test_an_answer_that_is_not_listed_stops_the_game():
    position = Position(Seat(hand=["Combat Knife"]))
    with pytest.raises(IllegalMove):
        position.play("Combat Knife")
    assert listed(position._job, position._job) == set()
