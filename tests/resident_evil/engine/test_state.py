"""A game's state is small, and is all that the rest of the game depends on."""

import pytest

from balance.compiled.packing import pack, unpack
from balance.compiled.records import copy_record
from balance.resident_evil.engine.state import State
from balance.resident_evil.engine.vocabulary import Place
from balance.resident_evil.simulator.kernel import Task, kernel
from tests.resident_evil.setups import make_setup, prepare
from tests.resident_evil.tour import WAYS, tour


def run(job, task):
    job.task = task
    kernel()(job)


def started(prepared, number=0):
    job = copy_record(prepared.job)
    job.first = number
    run(job, Task.DEAL)
    run(job, Task.ADVANCE)
    return job


def play_on(job, answers):
    for answer in answers:
        question = job.game.question
        question.answer, question.subject, question.answered = *answer, True
        run(job, Task.ADVANCE)


def decided(job):
    run(job, Task.DECIDE)
    answer = int(job.game.question.answer), int(job.game.question.subject)
    run(job, Task.ADVANCE)
    return answer


@pytest.mark.parametrize("setup", list(tour(6, ["expert"], 4, WAYS)), ids=lambda s: s.mode)
def test_a_state_goes_on_alike_in_a_record_that_has_held_another_game(setup):
    prepared = prepare(setup)
    job, other = started(prepared), started(prepared, 1)
    for _ in range(40):
        decided(job)
        decided(other)
    saved, answers = pack(job.game, State), []
    while not job.game.ending:
        answers.append(decided(job))
    assert answers
    unpack(saved, other.game, State)
    assert pack(other.game, State) == saved
    play_on(other, answers)
    assert not other.game.illegal
    assert outcome(other.game) == outcome(job.game)


def outcome(game):
    players = game.players[: game.tables.rules.players]
    zones = [game.mansion, *(player.zones[Place.DECK] for player in players)]
    numbers = [players[name].tolist() for name in ("health", "decorations", "falls")]
    return game.ending, game.turn.number, numbers, [z.cards[: z.count].tolist() for z in zones]


def test_a_packed_state_is_small():
    assert len(pack(started(prepare(make_setup())).game, State)) < 50_000
