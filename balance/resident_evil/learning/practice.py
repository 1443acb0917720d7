"""Plays practice games of one set-up, and works out what a model should learn from them."""

import hashlib
import threading
from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from balance.compiled.kernel import digest_of
from balance.compiled.records import dtype_of
from balance.compiled.vectors import LARGEST, ONE, in_pairs
from balance.resident_evil.bots.network import (
    COPIES_TO_ONE,
    MAX_LEANINGS,
    MAX_PRACTICE_GAMES,
    SECOND_LAYER,
)
from balance.resident_evil.bots.policy.compile import design_numbers, set_network, set_policies
from balance.resident_evil.bots.policy.strategy import LearnedStrategy, Risk, Strategy, pack_weights
from balance.resident_evil.content.setup import Setup
from balance.resident_evil.engine.limits import MAX_AMOUNT, MAX_PLAYERS, MAX_ROUNDS
from balance.resident_evil.learning import model
from balance.resident_evil.learning.gradient import PracticeJob, gradient_kernel
from balance.resident_evil.learning.model import RISKS, Array, Arrays, Description, Model
from balance.resident_evil.learning.rewards import rewards_of
from balance.resident_evil.learning.traits import Traits, card_traits, setup_traits
from balance.resident_evil.simulator.kernel import Task, engine_digest, kernel
from balance.resident_evil.simulator.simulate import check_formulas, prepare

# The model gives each risk as a multiple of these, and practice tries others around that.
_USUAL_RISKS = {
    "boss_worth": 2000, "kill_worth": 200, "decoration_worth": 15, "health_worth": 40,
    "fall_cost": 300, "infection_cost": 2500, "horizon": 14,
}  # fmt: skip
_RISK_SPREAD, _RISK_REACH = 0.3, 2.0
# Pulls the risks back to the usual where games say little of them.
_RISK_PULL = 0.003
_FADING, _CRITIC_STRIDE = 0.96, 3
# Practice games stop this many rounds after the clock, or when competing, after this many in all.
# Mercenary Mode has a clock of its own.
_OVERTIME, _LONGEST_CONTEST = 8, 80
# A plan leans toward some cards for a while, and away from others for good.
_FAVOUR, _BAN, _CHANCE_OF_EACH, _PLAN_ROUNDS = (2, 9), -8, 0.6, (3, 24)
# Added to the spread of the rewards, so that games which all end alike don't teach mere noise.
_LEAST_SPREAD = 0.05
_CACHE_LINE = 64

_thread = threading.local()


# By a card's key in `Practice.on_sale`: what is added to its score for buying, at once and for each
# copy that the deck has.
BuyingPlan = dict[str, tuple[int, int]]


@dataclass(frozen=True)
class Problem:
    """A set-up to learn."""

    setup: Setup
    # By player, from 0: those whose strategies are settled. The rest learn.
    fixed: Mapping[int, Strategy] = field(default_factory=dict)
    # The ids of the cards that the learners may not buy.
    barred: frozenset[str] = frozenset()


class Batch(NamedTuple):
    """Some practice games. They are played on a negative seed, so no figure comes from them."""

    seed: int
    first: int
    games: int
    entropy: float = 0
    # The part of the games in which players lean toward a plan drawn at random.
    plans: float = 0


class Decisions(NamedTuple):
    """A row for each `Sample`. `copies` and `marks` have a column for each slot."""

    samples: Any
    copies: Any
    marks: Any


class Practice:
    """A problem, ready to be practised. Its methods are safe to call from many threads."""

    def __init__(self, problem: Problem, inputs: Model | None = None) -> None:
        """`inputs` names the traits that are read, if not those of the shipped model."""
        self.problem, self.setup, self._inputs = problem, problem.setup, inputs
        players = range(len(self.setup.players))
        self.learners = [player for player in players if player not in problem.fixed]
        self.prepared = prepare(self.setup, [problem.fixed.get(p, Strategy()) for p in players])
        job: Any = self.prepared.job
        designs = job.bot.notes.slots[: job.bot.notes.slot_count]
        # By slot.
        self.cards = [self.prepared.cards[design - 1] for design in designs]
        self._barred = np.array([card.id in problem.barred for card in self.cards])
        self._on_sale = (job.game.tables.designs["in_market"][designs] > 0) & ~self._barred
        self.plan: BuyingPlan = {}

    @cached_property
    def traits(self) -> tuple[list[Traits], Traits]:
        return card_traits(self.prepared), setup_traits(self.prepared)

    @cached_property
    def _description(self) -> Description:
        return model.describe(self._inputs or model.shipped_model(), *self.traits, self._on_sale)

    @cached_property
    def on_sale(self) -> dict[int, str]:
        """By slot: a key that is the same for all cards that do the same."""
        rows = self._description.cards
        slots = np.flatnonzero(self._on_sale).tolist()
        return {slot: hashlib.sha256(rows[slot].tobytes()).hexdigest()[:16] for slot in slots}

    def with_plan(self, plan: BuyingPlan) -> "Practice":
        # Worked out first, so that the copy shares it.
        relevant = plan.keys() & self.on_sale.values()
        planned = copy(self)
        planned.plan = {card: plan[card] for card in relevant}
        return planned

    def _forward(self, weights: Arrays, network: Any) -> model.Activations:
        at = model.forward(weights, self._description, network)
        for slot, card in self.on_sale.items() if self.plan else ():
            at_once, per_copy = self.plan.get(card, (0, 0))
            network.buying[slot].bias += at_once
            network.buying[slot].per_copy += per_copy * COPIES_TO_ONE
        return at

    def digest(self) -> str:
        """Of all that decides its games. Names play no part, since the tables hold none."""
        job: Any = self.prepared.job
        digest = hashlib.sha256(job.game.tables.tobytes() + self._barred.tobytes())
        digest.update(repr((self.setup.goal, sorted(self.problem.fixed.items()))).encode())
        return digest.hexdigest()

    def strategy(self, weights: Arrays, trained_on: str = "") -> LearnedStrategy:
        """In double precision, so that every processor rounds it to the same whole numbers."""
        network = _workspace().weights
        exact: Any = {name: array.astype(float) for name, array in weights.items()}
        at = self._forward(exact, network)
        risks = dict(zip(RISKS, _whole_risks(at.log_risks).tolist(), strict=True))
        return LearnedStrategy(
            trained_on=trained_on,
            weights=pack_weights(self._whole_numbers(network)),
            horizon=risks.pop("horizon"),
            risk=Risk(**risks),
        )

    def _whole_numbers(self, network: Any) -> Any:
        """In the order of a `Network` record."""
        actor, slots = network.actor, len(self.cards)
        buying, keeping = (model.scoring_rows(network, d, slots) for d in ("buying", "keeping"))
        cards = [actor.owning[:slots], buying[:, :SECOND_LAYER], keeping[:, :SECOND_LAYER]]
        cards += [buying[:, SECOND_LAYER:], keeping[:, SECOND_LAYER:-1], self._barred[:, None]]
        shared = [in_pairs(actor.facts), in_pairs(actor.second), actor.second_bias, actor.output]
        numbers = np.hstack([*shared, actor.output_bias, np.hstack(cards).ravel()])
        return np.rint(ONE * numbers).clip(-LARGEST, LARGEST).astype(np.int16)

    def rewards(self, ours: Strategy, rivals: Strategy, batch: Batch) -> Any:
        """The first learner's, in each game. `rivals` is for the learners of other sides."""
        job, found = self._job(batch), []
        self._seat(job, ours, rivals)
        for done in range(0, batch.games, MAX_PRACTICE_GAMES):
            job.count, job.bot.practice.game = min(MAX_PRACTICE_GAMES, batch.games - done), 0
            found.append(self._play(job)[:, self.learners[0]])
        return np.concatenate(found)

    def watch(self, strategy: LearnedStrategy, batch: Batch) -> Decisions:
        """What the first learner decides, in at most `MAX_PRACTICE_GAMES` games."""
        job, slots, found = self._job(batch), len(self.cards), []
        # Only a strategy with some noise records what it passed over.
        self._seat(job, strategy.model_copy(update={"noise": max(1, strategy.noise)}), strategy)
        practice = job.bot.practice
        practice.learners = 1 << self.learners[0]
        risks = practice.games["attempts"]["risks"]
        for name in RISKS:
            risks[name] = job.bot.policies[self.learners[0]][name]
        while job.count:
            self._play(job)
            rows = [each[: practice.count * slots] for each in (practice.copies, practice.marks)]
            samples = practice.samples[: practice.count].copy()
            found.append([samples, *(each.reshape(-1, slots).copy() for each in rows)])
        return Decisions(*map(np.concatenate, zip(*found, strict=True)))

    def _seat(self, job: Any, ours: Strategy, rivals: Strategy) -> None:
        side = self.setup.side_of(self.learners[0])
        strategies = [
            settled if player in self.problem.fixed else ours if player in side else rivals
            for player, settled in enumerate(self.prepared.strategies)
        ]
        set_policies(job.bot, strategies, design_numbers(self.prepared.cards))

    def gradient(self, weights: Arrays, batch: Batch) -> Arrays:
        """It points to better play."""
        job = self._job(batch)
        at = self._seat_learners(job, weights)
        noise = self._draw_attempts(job, at.log_risks, batch)[:, self.learners]
        samples, spread = self._add_up_gradient(job, batch)
        surprises = job.surprises.reshape(-1, MAX_PLAYERS)[: batch.games, self.learners]
        risks = np.einsum("gp,gpr->r", surprises - surprises.mean(), noise) / _RISK_SPREAD
        risks -= _RISK_PULL * spread * surprises.size * at.log_risks**3
        found = model.backward(weights, self._description, at, job.gradient, risks.astype("f4"))
        scale = np.float32(1 / (max(1, samples) * spread))
        return {name: scale * slope for name, slope in found.items()}

    def _seat_learners(self, job: Any, weights: Arrays) -> model.Activations:
        at = self._forward(weights, job.weights)
        # Those who are fixed cannot have taken every network, since somebody learns.
        set_network(job.bot, MAX_PLAYERS - 1, self._whole_numbers(job.weights))
        for player in self.learners:
            policy = job.bot.policies[player]
            policy.learned, policy.network = True, MAX_PLAYERS - 1
            policy.noise, policy.buy_count = ONE, 0
        job.bot.practice.learners = sum(1 << player for player in self.learners)
        return at

    def _add_up_gradient(self, job: Any, batch: Batch) -> tuple[int, float]:
        """Returns the number of samples, and the spread of the rewards."""
        job.fading, job.critic_stride = _FADING, _CRITIC_STRIDE
        job.base["gradient"].view(np.uint8).fill(0)
        job.surprises.fill(0)
        for side in ("actor", "critic"):
            job[side].turned[:] = job.weights[side].second.T
        samples, spread = 0, 0.0
        while job.count:
            rewards = self._play(job)
            job.rewards.reshape(-1, MAX_PLAYERS)[: len(rewards), : rewards.shape[1]] = rewards
            spread = spread or rewards[:, self.learners].std() + _LEAST_SPREAD
            job.entropy = batch.entropy * spread
            gradient_kernel()(job)
            samples += job.bot.practice.count
        return samples, spread

    def _draw_attempts(self, job: Any, log_risks: Array, batch: Batch) -> Any:
        """Returns how each attempt's risks were changed, in standard deviations."""
        random = np.random.default_rng([batch.seed, batch.first])
        attempts = job.bot.practice.games["attempts"][: batch.games, : len(self.setup.players)]
        # Players who win or lose together try the same thing, so that its result shows.
        sides = batch.games, 1 if self.setup.is_to_clear else len(self.setup.players)
        noise = random.standard_normal((*sides, len(RISKS)))
        risks = _whole_risks(log_risks, _RISK_SPREAD * noise)
        for column, name in enumerate(RISKS):
            attempts["risks"][name] = risks[..., column]
        if self._on_sale.any():
            shape, leanings = (*sides, MAX_LEANINGS), attempts["leanings"]
            bans = np.arange(MAX_LEANINGS) % 2
            scores = np.where(bans, _BAN, random.uniform(*_FAVOUR, shape))
            scores *= random.random(shape) < _CHANCE_OF_EACH
            leanings["score"] = ONE * scores * (random.random((*sides, 1)) < batch.plans)
            leanings["slot"] = random.choice(np.flatnonzero(self._on_sale), shape)
            last_rounds = random.integers(*_PLAN_ROUNDS, shape)
            leanings["until_round"] = np.where(bans, MAX_ROUNDS, last_rounds)
        return np.broadcast_to(noise, (*attempts.shape, len(RISKS)))

    def _job(self, batch: Batch) -> Any:
        job, blank = _workspace(), self.prepared.job.base.view(np.uint8)  # type: ignore[attr-defined]
        job.base.view(np.uint8)[: len(blank)] = blank
        last = self.setup.round_limit + _OVERTIME if self.setup.is_to_clear else _LONGEST_CONTEST
        if self.setup.mode != "mercenary":
            job.game.tables.rules.last_round = min(MAX_ROUNDS, last)
        job.task, job.seed = Task.PRACTISE, -1 - batch.seed
        job.first, job.count = batch.first, batch.games
        return job

    def _play(self, job: Any) -> Any:
        """Until the games are done, or their record is nearly full. Returns the rewards so far."""
        job.bot.practice.count = 0
        kernel()(job)
        if job.game.illegal:
            raise RuntimeError(f"a bot made an illegal choice in practice, with seed {job.seed}")
        check_formulas(job.game, self.prepared.cards)
        return rewards_of(self.setup, job.bot.practice.games[: job.bot.practice.game])


def _whole_risks(log_risks: Array, changes: Any = 0) -> Any:
    factors = np.exp(log_risks.clip(-_RISK_REACH, _RISK_REACH) + changes)
    usual = np.array([_USUAL_RISKS[name] for name in RISKS])
    return np.rint(usual * factors).clip(1, MAX_AMOUNT).astype(int)


def _workspace() -> Any:
    """One `PracticeJob` for each thread. A fresh one would cost as much as twenty games."""
    if not hasattr(_thread, "job"):
        layout: Any = dtype_of(PracticeJob)
        memory = np.zeros(layout.itemsize + _CACHE_LINE, np.uint8)
        start = -(memory.ctypes.data + layout.fields["weights"][1]) % _CACHE_LINE
        _thread.job = memory[start : start + layout.itemsize].view(layout)[0]
    return _thread.job


@cache
def learning_digest() -> str:
    """Of all the code that decides what is learned."""
    return engine_digest() + digest_of(Path(__file__).parent.glob("*.py"))
