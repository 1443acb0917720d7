"""Runs one game from question to question, on the same kernel as a sweep."""

import hashlib
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

import numpy as np

from balance.compiled.masks import mask_of
from balance.compiled.records import copy_record, dtype_of
from balance.resident_evil.bots.policy.compile import design_numbers, set_policies, with_buy_list
from balance.resident_evil.bots.policy.strategy import Strategy
from balance.resident_evil.bots.scratch import BotScratch
from balance.resident_evil.engine.limits import MAX_CARDS
from balance.resident_evil.engine.state import State
from balance.resident_evil.engine.vocabulary import Ask, Ending
from balance.resident_evil.simulator.kernel import Job, Task, kernel
from balance.resident_evil.simulator.outcome import Outcome, outcome_of
from balance.resident_evil.simulator.simulate import check_formulas
from balance.resident_evil.stepping.cards import Cards
from balance.resident_evil.stepping.choices import Answer, Choice, choices_of

# It answers for a seat, or with None leaves the question to that seat's compiled bot.
Answerer = Callable[["Stepper"], Answer | None]


class Stepper:
    """It stops at each question for one of `seats`. The others' are answered as it goes."""

    def __init__(self, cards: Cards, job: Job | None = None) -> None:
        self.cards = cards
        self.job = copy_record(cards.prepared.job) if job is None else job
        self.game, self._question, self._bot = self.job.game, self.job.game.question, self.job.bot
        self.seed = self.number = self._decisions_before = self._copies = 0
        self.seats: Collection[int] = ()
        self.answerers: Mapping[int, Answerer] = {}
        # The answers that were not the compiled bot's, each as one number, by that of its question.
        self.own_answers: dict[int, int] = {}
        self._choices: dict[Answer, Choice] | None = None

    def deal(self, seed: int, number: int) -> None:
        """Say who answers with `seat`, and then call `go_on`."""
        self.seed, self.number, self.own_answers, self._copies = seed, number, {}, 0
        self.job.seed, self.job.first = seed, number
        self.game.log.on, self.game.log.count = True, 0
        self._decisions_before = int(self._bot.decision)
        self.run(Task.DEAL)

    def seat_of(self, player: int) -> int:
        seats = range(self.game.tables.rules.players)
        return next(seat for seat in seats if self.game.players[seat].entrant == player)

    def seat(self, seats: Collection[int], answerers: Mapping[int, Answerer]) -> None:
        self.seats, self.answerers = seats, answerers
        self.job.stops = mask_of(*seats, *answerers)

    def run(self, task: Task) -> None:
        self.job.task = task
        kernel()(self.job)

    def go_on(self) -> None:
        while True:
            self._choices = None
            self.run(Task.PLAY_ON)
            if self.over:
                if self.game.illegal:
                    raise RuntimeError(f"an illegal answer in game {self.number}, seed {self.seed}")
                check_formulas(self.game, self.cards.prepared.cards)
                return
            if self.asked_seat in self.seats:
                return
            self.give(self.answerers[self.asked_seat](self))

    def give(self, answer: Answer | None) -> None:
        """A legal answer, or None for the compiled bot's. Call `go_on` next."""
        if answer is not None and answer != self.advice:
            self.own_answers[self.question_number] = answer.value * MAX_CARDS + answer.subject
            self._question.answer, self._question.subject = answer
            self.run(Task.OVERRULE)

    @property
    def over(self) -> bool:
        return bool(self.game.ending != Ending.NOT_YET.value)

    @property
    def asked_seat(self) -> int:
        return int(self._question.seat)

    @property
    def question_number(self) -> int:
        """It counts those of all the players."""
        return int(self._bot.decision) - self._decisions_before

    @property
    def advice(self) -> Answer:
        """The compiled bot's answer."""
        question = self._question
        is_move = question.ask == Ask.MOVE.value
        return Answer(int(question.answer), int(question.subject) if is_move else 0)

    @property
    def choices(self) -> dict[Answer, Choice]:
        if self._choices is None:
            self.run(Task.LIST_ANSWERS)
            self._choices = choices_of(self.job, self.cards)
        return self._choices

    def answer_for(self, choice: str) -> Answer | None:
        """None if it is not legal. Of answers that come to the same, the bot's is kept."""
        if self.choices[self.advice] == choice:
            return self.advice
        return next((answer for answer, each in self.choices.items() if each == choice), None)

    @property
    def outcome(self) -> Outcome:
        return outcome_of(self.game, self.cards.prepared.cards, self.cards.prepared.setup)

    def copy(self, into: "Stepper | None" = None) -> "Stepper":
        """Reusing an earlier copy spares the tables, which are most of a job."""
        twin = into or Stepper(self.cards, copy_record(self.job))
        if into:
            for part, layout in (("game", State), ("bot", BotScratch)):
                _bytes_of(twin.job, part, layout)[:] = _bytes_of(self.job, part, layout)
            twin.game.history, twin._bot.opinion = self.game.history, self._bot.opinion
        twin.seed, twin.number, twin._choices = self.seed, self.number, None
        twin.own_answers, twin._decisions_before = dict(self.own_answers), self._decisions_before
        twin.seat(self.seats, self.answerers)
        return twin

    def redealt(self, seed: int | None = None) -> "Stepper":
        """A copy that gives nothing away. With no seed each differs, but alike in every run."""
        if seed is None:
            self._copies += 1
            key = self.seed, self.number, self.question_number, self._copies
            seed = int.from_bytes(hashlib.sha256(repr(key).encode()).digest()[:8]) >> 1
        twin = self.copy()
        # Games have no negative seeds, so no copy can repeat the shuffles of a real one.
        twin.seed = -1 - seed
        twin.redeal(twin.seed, 0)
        return twin

    def redeal(self, seed: int, number: int) -> None:
        """Forgets the log too, since it tells what the others drew."""
        self.job.seed, self.job.first, self.game.log.count = seed, number, 0
        self.run(Task.REDEAL)
        self._choices = None

    def change_strategies(self, strategies: Sequence[Strategy]) -> None:
        """By player. The question that is open is put to the bot again."""
        bot = self._bot
        kept = bot.luck.state, int(bot.decision) - 1, int(bot.ready_round)
        _bytes_of(self.job, "bot", BotScratch)[:] = bot.opinion.position = 0
        bot.luck.state, bot.decision, bot.ready_round = kept
        prepared = self.cards.prepared
        completed = [with_buy_list(each, prepared.cards, self.game.tables) for each in strategies]
        set_policies(bot, completed, design_numbers(prepared.cards))
        self._question.answered, bot.thoughts.on, self._choices = False, True, None
        self.run(Task.DECIDE)

    def play_out(self) -> None:
        """The compiled bots answer everything that is left."""
        self.seat((), {})
        self.go_on()


def _bytes_of(job: Any, part: str, layout: type) -> Any:
    start = job.dtype.fields[part][1]
    return job.base.view(np.uint8)[start : start + dtype_of(layout).itemsize]


def repeating(answers: Mapping[int, int]) -> Answerer:
    """Gives the `own_answers` of an earlier game again."""

    def answerer(stepper: Stepper) -> Answer | None:
        number = answers.get(stepper.question_number)
        return None if number is None else Answer(*divmod(number, MAX_CARDS))

    return answerer
