"""Deciding changes nothing in the game but the answer."""

import pytest

from balance.compiled.packing import pack
from balance.resident_evil.engine.game import History
from balance.resident_evil.engine.state import State
from balance.resident_evil.engine.vocabulary import Ask
from balance.resident_evil.simulator.kernel import Task, kernel
from tests.resident_evil.setups import prepare
from tests.resident_evil.tour import WAYS, label, tour

SETUPS = [
    *tour(24, ["expert", "novice"], 7, WAYS),
    *tour(8, ["expert"], 8),
    *tour(4, ["random"], 9, WAYS),
]


def run(job, task):
    job.task = task
    kernel()(job)


def fixed_parts(job):
    parts = job.game.tables, job.bot.policies, job.bot.notes
    return [part.tobytes() for part in parts]


@pytest.mark.parametrize("setup", SETUPS, ids=lambda setup: setup.scenario.slug)
def test_a_game_has_the_same_bytes_after_each_decision(setup):
    job = prepare(setup).job
    game, question, history, fixed = job.game, job.game.question, job.game.history, fixed_parts(job)
    game.log.on = True
    run(job, Task.DEAL)
    run(job, Task.ADVANCE)
    while not game.ending:
        before = pack(game, State), pack(history, History), game.log.count
        blank = question.answer, question.subject, False
        run(job, Task.DECIDE)
        given = question.answer, question.subject, True
        question.answer, question.subject, question.answered = blank
        is_same = (pack(game, State), pack(history, History), game.log.count) == before
        assert is_same, f"{Ask(question.ask).name} in turn {game.turn.number}: {label(setup)}"
        question.answer, question.subject, question.answered = given
        run(job, Task.ADVANCE)
    assert not game.illegal
    assert fixed_parts(job) == fixed
