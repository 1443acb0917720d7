"""The hand-written derivatives, against differences of the functions that they are of."""

import numpy as np
import pytest

from balance.compiled.records import new_record
from balance.compiled.vectors import ONE
from balance.resident_evil.bots.network import BOUGHT, COPIES_TO_ONE, FACTS, OFFERED, SECOND_LAYER
from balance.resident_evil.learning import model
from balance.resident_evil.learning.gradient import PracticeJob, Weights, gradient_kernel

SLOTS, STEP = 4, 1e-4


def numbers_of(record):
    return record.base.view(np.float32)


def test_the_models_gradient():
    random = np.random.default_rng(1)
    small = model.new_model(["power", "cost"], ["clock"], seed=1)
    weights = {n: w + 0.1 * random.standard_normal(w.shape) for n, w in small.weights.items()}
    cards = [{"power": random.normal(), "cost": random.normal()} for _ in range(SLOTS)]
    given = model.describe(small, cards, {"clock": 0.5}, [True, True, False, True])
    network, slopes = new_record(Weights), new_record(Weights)
    numbers_of(slopes)[:] = random.standard_normal(len(numbers_of(slopes)))
    risk_slopes = random.standard_normal(len(model.RISKS))

    def score(changed):
        at = model.forward(changed, given, network)
        return numbers_of(network).astype(float) @ numbers_of(slopes) + at.log_risks @ risk_slopes

    at = model.forward(weights, given, network)
    found = model.backward(weights, given, at, slopes, risk_slopes)
    for name, array in weights.items():
        way = random.standard_normal(array.shape)
        more, less = (score(weights | {name: array + s * way}) for s in (STEP, -STEP))
        expected = (more - less) / (2 * STEP)
        assert (found[name] * way).sum() == pytest.approx(expected, rel=0.02, abs=0.2), name


def test_the_gradient_of_a_purchase_is_its_advantage_times_that_of_its_log_chance():
    random, job = np.random.default_rng(2), new_record(PracticeJob)
    weights, practice = job.base["weights"].view(np.float32), job.bot.practice
    weights[:] = 0.15 * random.standard_normal(len(weights))
    for side in ("actor", "critic"):
        job[side].turned[:] = job.weights[side].second.T
    job.bot.notes.slot_count, practice.count, job.rewards[0] = SLOTS, 1, 3.0
    job.critic_stride = 1
    practice.samples[0].facts[:] = random.integers(-ONE, ONE, FACTS)
    practice.copies[:SLOTS] = copies = np.array([2, 0, 1, 0])
    practice.marks[:SLOTS] = [OFFERED, OFFERED | BOUGHT, 0, OFFERED]

    def hidden(layers):
        first = practice.samples[0].facts / ONE @ layers.facts
        first += copies / COPIES_TO_ONE @ layers.owning[:SLOTS]
        return np.maximum(0, np.maximum(0, first) @ layers.second + layers.second_bias)

    def value():
        return (
            hidden(job.weights.critic) @ job.weights.critic.output + job.weights.critic.output_bias
        )

    def log_chance():
        rows = model.scoring_rows(job.weights, "buying", SLOTS)
        bias, per_copy, if_owned, _ = rows[:, SECOND_LAYER:].T
        scores = rows[:, :SECOND_LAYER] @ hidden(job.weights.actor) + bias
        scores += per_copy * copies / COPIES_TO_ONE + if_owned * (copies > 0)
        return scores[1] - np.log(1 + np.exp(scores[[0, 1, 3]]).sum())

    advantage = 3.0 - value()
    gradient_kernel()(job)
    way, start, ends = random.standard_normal(len(weights)), weights.copy(), []
    for step in (STEP, -STEP):
        weights[:] = start + step * way
        ends.append(advantage * (log_chance() + value()))
    found = job.base["gradient"].view(np.float32) @ way
    assert found == pytest.approx((ends[0] - ends[1]) / (2 * STEP), rel=0.01)
