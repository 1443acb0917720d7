"""Trains the shipped model from nothing: `make strategies`. After a stop, run it again to go on."""

import argparse
import random
from functools import lru_cache
from pathlib import Path

from loky import cpu_count

from balance.compiled.cache import cache_path, forget
from balance.compiled.kernel import digest_of
from balance.inputs.files import data_folder
from balance.resident_evil.content.catalog import load_catalog
from balance.resident_evil.learning.home import main_setups
from balance.resident_evil.learning.model import Model, model_path, new_model
from balance.resident_evil.learning.practice import Practice, Problem, learning_digest
from balance.resident_evil.learning.training import (
    BATCHES_A_STEP,
    IN_ROTATION,
    Training,
    batch_count,
)
from balance.runs.progress import progress
from scripts.training_setups import training_setup

_GAMES = 11_000_000
# The model reads the traits that turn up in this many set-ups.
_SURVEYED = 500
# The batches that each set-up gets before another takes its place.
_TURNS = 16
# The batches of each step that go to the main job: at first, and from half way on.
_FOR_THE_MAIN_JOB = 2, 5
# Its cells take turns by these weights. Where nearly every game is won, there is little to learn.
_TURNS_BY_DIFFICULTY = {"easy": 1, "normal": 2, "hard": 4, "professional": 2}
_DECAY = 0.01


def untrained(seed: int, setups: int) -> Model:
    traits = [Practice(Problem(training_setup(seed, number))).traits for number in range(setups)]
    of_cards = {name for cards, _ in traits for card in cards for name in card}
    return new_model(sorted(of_cards), sorted({name for _, each in traits for name in each}), seed)


def train(out: Path, seed: int, games: int, workers: int, surveyed: int = _SURVEYED) -> None:
    model, main = untrained(seed, surveyed), main_setups(load_catalog())
    turns = [n for n, s in enumerate(main) for _ in range(_TURNS_BY_DIFFICULTY[s.difficulty.slug])]
    random.Random(seed).shuffle(turns)

    @lru_cache(len(main))
    def in_main_job(number: int) -> Practice:
        return Practice(Problem(main[number]), model)

    @lru_cache(2 * IN_ROTATION)
    def elsewhere(number: int) -> Practice:
        return Practice(Problem(training_setup(seed, number)), model)

    def practice_at(batch: int) -> Practice:
        step, place = divmod(batch, BATCHES_A_STEP)
        share = _FOR_THE_MAIN_JOB[2 * batch // batch_count(games)]
        if place < share:
            return in_main_job(turns[(step * share + place) % len(turns)])
        turn = step * (BATCHES_A_STEP - share) + place - share
        number = turn % IN_ROTATION + IN_ROTATION * (turn // (IN_ROTATION * _TURNS))
        # Each half has set-ups of its own.
        return elsewhere(number * BATCHES_A_STEP + share)

    sources = digest_of([*Path(__file__).parent.glob("*.py"), *data_folder().rglob("*.toml")])
    key = learning_digest(), sources, seed, games, surveyed
    checkpoint = cache_path(repr(key).encode(), "training")
    training = Training(practice_at, games, seed, checkpoint, _DECAY)
    with progress(games, quiet=False) as show:
        weights = training.run(model.weights, workers, show)
    Model(model.card_traits, model.setup_traits, weights).save(out)
    forget(checkpoint)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--games", type=int, default=_GAMES)
    options = parser.parse_args()
    train(model_path(), options.seed, options.games, cpu_count())


if __name__ == "__main__":
    main()
