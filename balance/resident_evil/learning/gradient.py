"""The policy gradient of practice games, as a kernel of its own.

The *actor* is the network of `bots/learned.py`, worked again in floating point. The *critic* has
the same shape, and foretells the reward. A decision is made likelier by its *advantage*: how much
the critic's forecast rose afterwards, with later rises counting less (generalised advantage
estimation).
"""

import math
from functools import cache
from pathlib import Path
from typing import Annotated

import numpy as np

from balance.compiled.kernel import CHECK_BOUNDS, Kernel, digest_of
from balance.compiled.records import rule
from balance.compiled.vectors import (
    ONE,
    add_outer,
    add_product,
    add_scaled,
    dot,
    set_scaled,
    zero_unless_positive,
)
from balance.resident_evil.bots.learned import leaning_for
from balance.resident_evil.bots.network import (
    BOUGHT,
    COPIES_TO_ONE,
    EAGERNESS,
    EXPLORE_POINTS,
    FACTS,
    FIRST_LAYER,
    HINTS,
    KEPT,
    MAX_PRACTICE_GAMES,
    OFFERED,
    SCARCE,
    SECOND_LAYER,
    WEIGHED,
    Sample,
)
from balance.resident_evil.engine.limits import MAX_DESIGNS, MAX_PLAYERS
from balance.resident_evil.simulator.kernel import Job, kernel_sources

First = Annotated[list[float], np.float32, FIRST_LAYER]
Second = Annotated[list[float], np.float32, SECOND_LAYER]
Float = Annotated[float, np.float32]


class Layers:
    """Of the actor or the critic. The first fact is always one, so its row holds the biases."""

    facts: Annotated[list[First], First, FACTS]
    hints: Annotated[list[First], First, HINTS]
    second: Annotated[list[Second], Second, FIRST_LAYER]
    second_bias: Second
    output: Second  # the actor's is the score of exploring
    owning: Annotated[list[First], First, MAX_DESIGNS]
    output_bias: Float
    padding: Annotated[list[float], np.float32, 15]  # vectors are quickest within cache lines


class Scoring:
    """For buying or keeping one card."""

    hidden: Second
    bias: Float
    per_copy: Float
    if_owned: Float  # for keeping: if it is the last
    if_scarce: Float


class Weights:
    actor: Layers
    critic: Layers
    buying: Annotated[list[Scoring], Scoring, MAX_DESIGNS]
    keeping: Annotated[list[Scoring], Scoring, MAX_DESIGNS]


class Pass:
    """One sample's way through some `Layers`, forward and back."""

    first: First
    second: Second
    first_slope: First
    second_slope: Second
    turned: Annotated[list[First], First, SECOND_LAYER]  # `Layers.second`, transposed


class Forecast:
    """For one entrant, as of their next sample."""

    game: int
    value: float
    advantage: float


class PracticeJob(Job):
    """The games' kernel plays on it, and then this one adds to its gradient."""

    fading: float  # of later rises, for each sample
    # The critic learns from one sample in this many, since neighbours teach it much the same.
    critic_stride: int
    entropy: float  # the bonus for keeping choices open, in units of reward
    # By game, then entrant. A surprise is how far a reward beat the critic's first forecast.
    rewards: Annotated[list[float], float, MAX_PRACTICE_GAMES * MAX_PLAYERS]
    surprises: Annotated[list[float], float, MAX_PRACTICE_GAMES * MAX_PLAYERS]
    weights: Weights
    gradient: Weights
    actor: Pass
    critic: Pass
    forecasts: Annotated[list[Forecast], Forecast, MAX_PLAYERS]
    facts: Annotated[list[float], np.float32, FACTS]
    hints: Annotated[list[float], np.float32, HINTS]
    row: int  # where the sample's slots start
    owned_count: int
    owned: Annotated[list[int], int, MAX_DESIGNS]
    marked_count: int
    marked: Annotated[list[int], int, MAX_DESIGNS]
    scores: Annotated[list[float], float, MAX_DESIGNS]
    odds: Annotated[list[float], float, MAX_DESIGNS]


@rule
def add_gradient(job: PracticeJob) -> None:
    """From the last sample to the first, since each needs the forecasts that follow it."""
    practice, weights, gradient = job.bot.practice, job.weights, job.gradient
    for entrant in range(MAX_PLAYERS):
        job.forecasts[entrant].game = -1
    for index in range(practice.count - 1, -1, -1):
        sample = practice.samples[index]
        _read_sample(job, sample, index)
        advantage = _advantage(job, sample, _forward(job, weights.critic, job.critic, True))
        if index % job.critic_stride == 0:
            slope = job.critic_stride * advantage
            _output_slope(weights.critic, gradient.critic, job.critic, slope)
            _backward(job, gradient.critic, job.critic, True)
        if job.marked_count > 0 or sample.weighed_exploring:
            score = EAGERNESS * _forward(job, weights.actor, job.actor, False)
            score += sample.explore_worth / EXPLORE_POINTS
            slope = sample.weighed_exploring * _yes_or_no(job, score, sample.explored, advantage)
            _output_slope(weights.actor, gradient.actor, job.actor, EAGERNESS * slope)
            _buying(job, sample, advantage)
            _keeping(job, sample, advantage)
            _backward(job, gradient.actor, job.actor, False)


@rule
def _read_sample(job: PracticeJob, sample: Sample, index: int) -> None:
    practice, slots = job.bot.practice, job.bot.notes.slot_count
    for fact in range(FACTS):
        job.facts[fact] = sample.facts[fact] * (1 / ONE)
    for hint in range(HINTS):
        job.hints[hint] = sample.hints[hint] * (1 / ONE)
    job.row = index * slots
    owned = marked = 0
    for slot in range(slots):
        job.owned[owned] = job.marked[marked] = slot
        owned += practice.copies[job.row + slot] > 0
        marked += practice.marks[job.row + slot] > 0
    job.owned_count, job.marked_count = owned, marked


@rule
def _advantage(job: PracticeJob, sample: Sample, value: float) -> float:
    later, attempt = job.forecasts[sample.entrant], sample.game * MAX_PLAYERS + sample.entrant
    if later.game != sample.game:
        later.game, later.value, later.advantage = sample.game, job.rewards[attempt], 0.0
    later.advantage = later.value - value + job.fading * later.advantage
    later.value = value
    job.surprises[attempt] = job.rewards[attempt] - value
    return later.advantage


@rule
def _copies(job: PracticeJob, slot: int) -> int:
    return job.bot.practice.copies[job.row + slot]


@rule
def _is_marked(job: PracticeJob, slot: int, mark: int) -> bool:
    return job.bot.practice.marks[job.row + slot] & mark != 0


@rule
def _forward(job: PracticeJob, layers: Layers, at: Pass, hinted: bool) -> float:
    set_scaled(at.first, layers.facts[0], 0.0)
    add_product(at.first, job.facts, layers.facts)
    if hinted:
        add_product(at.first, job.hints, layers.hints)
    for index in range(job.owned_count):
        slot = job.owned[index]
        add_scaled(at.first, layers.owning[slot], _copies(job, slot) * (1 / COPIES_TO_ONE))
    zero_unless_positive(at.first, at.first)
    set_scaled(at.second, layers.second_bias, 1.0)
    add_product(at.second, at.first, layers.second)
    zero_unless_positive(at.second, at.second)
    output: float = dot(at.second, layers.output) + layers.output_bias
    return output


@rule
def _output_slope(layers: Layers, gradient: Layers, at: Pass, slope: float) -> None:
    set_scaled(at.second_slope, layers.output, slope)
    add_scaled(gradient.output, at.second, slope)
    gradient.output_bias += slope


@rule
def _backward(job: PracticeJob, gradient: Layers, at: Pass, hinted: bool) -> None:
    zero_unless_positive(at.second_slope, at.second)
    add_scaled(gradient.second_bias, at.second_slope, 1.0)
    add_outer(gradient.second, at.first, at.second_slope)
    set_scaled(at.first_slope, at.first, 0.0)
    add_product(at.first_slope, at.second_slope, at.turned)
    zero_unless_positive(at.first_slope, at.first)
    add_outer(gradient.facts, job.facts, at.first_slope)
    if hinted:
        add_outer(gradient.hints, job.hints, at.first_slope)
    for index in range(job.owned_count):
        slot = job.owned[index]
        add_scaled(gradient.owning[slot], at.first_slope, _copies(job, slot) * (1 / COPIES_TO_ONE))


@rule
def _score(job: PracticeJob, weights: Scoring, slot: int, if_owned: bool, scarce: bool) -> float:
    score: float = dot(job.actor.second, weights.hidden) + weights.bias
    score += weights.per_copy * _copies(job, slot) / COPIES_TO_ONE
    return score + weights.if_owned * if_owned + weights.if_scarce * scarce


@rule
def _score_slope(
    job: PracticeJob,
    weights: Scoring,
    gradient: Scoring,
    slot: int,
    if_owned: bool,
    scarce: bool,
    slope: float,
) -> None:
    add_scaled(job.actor.second_slope, weights.hidden, slope)
    add_scaled(gradient.hidden, job.actor.second, slope)
    gradient.bias += slope
    gradient.per_copy += slope * _copies(job, slot) / COPIES_TO_ONE
    gradient.if_owned += slope * if_owned
    gradient.if_scarce += slope * scarce


@rule
def _buying(job: PracticeJob, sample: Sample, advantage: float) -> None:
    """One of the cards on offer was drawn by its odds, or none, whose score is 0."""
    attempt = job.bot.practice.games[sample.game].attempts[sample.entrant]
    total, mean = 1.0, 0.0
    for index in range(job.marked_count):
        slot = job.marked[index]
        if _is_marked(job, slot, OFFERED):
            owned, scarce = _copies(job, slot) > 0, _is_marked(job, slot, SCARCE)
            score = _score(job, job.weights.buying[slot], slot, owned, scarce)
            score += leaning_for(attempt, slot, sample.round_number) / ONE
            job.scores[slot], job.odds[slot] = score, math.exp(score)
            total, mean = total + job.odds[slot], mean + job.odds[slot] * score
    for index in range(job.marked_count):
        slot = job.marked[index]
        if _is_marked(job, slot, OFFERED):
            chance = job.odds[slot] / total
            slope = advantage * (_is_marked(job, slot, BOUGHT) - chance)
            slope += job.entropy * chance * (mean / total - job.scores[slot])
            owned, scarce = _copies(job, slot) > 0, _is_marked(job, slot, SCARCE)
            weights, gradient = job.weights.buying[slot], job.gradient.buying[slot]
            _score_slope(job, weights, gradient, slot, owned, scarce, slope)


@rule
def _keeping(job: PracticeJob, sample: Sample, advantage: float) -> None:
    """Where trashing is optional, each card is kept or not. Elsewhere the least wanted goes."""
    total = 0.0
    for index in range(job.marked_count):
        slot = job.marked[index]
        if _is_marked(job, slot, WEIGHED):
            score = _score(job, job.weights.keeping[slot], slot, _copies(job, slot) == 1, False)
            job.scores[slot], job.odds[slot] = score, math.exp(-score)
            total += job.odds[slot]
    for index in range(job.marked_count):
        slot = job.marked[index]
        if _is_marked(job, slot, WEIGHED):
            slope = _yes_or_no(job, job.scores[slot], _is_marked(job, slot, KEPT), advantage)
            slope += advantage * (job.odds[slot] / total - (slot == sample.least_wanted))
            weights, gradient = job.weights.keeping[slot], job.gradient.keeping[slot]
            _score_slope(job, weights, gradient, slot, _copies(job, slot) == 1, False, slope)


@rule
def _yes_or_no(job: PracticeJob, score: float, yes: bool, advantage: float) -> float:
    chance = 1 / (1 + math.exp(-score))
    return advantage * (yes - chance) - job.entropy * score * chance * (1 - chance)


@cache
def gradient_kernel() -> Kernel:
    return Kernel(add_gradient, digest_of([Path(__file__), *kernel_sources()]), CHECK_BOUNDS)
