"""The model, which turns descriptions of a set-up and its cards into that set-up's network.

It is a small neural network too. It runs once for a set-up, outside the kernel.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from balance.inputs.files import data_folder
from balance.resident_evil.bots.network import FACTS, FIRST_LAYER, HINTS, SECOND_LAYER, Risks
from balance.resident_evil.learning.traits import Traits

Array = NDArray[np.float32]
Arrays = dict[str, Array]

RISKS = tuple(Risks.__annotations__)
_WIDTH = 128
_SCORING = SECOND_LAYER + 4
# The columns of what it gives for a card, and for the set-up.
_SIDES = {"actor": slice(0, FIRST_LAYER), "critic": slice(FIRST_LAYER, 2 * FIRST_LAYER)}
_DECISIONS = {
    "buying": slice(2 * FIRST_LAYER, 2 * FIRST_LAYER + _SCORING),
    "keeping": slice(2 * FIRST_LAYER + _SCORING, 2 * FIRST_LAYER + 2 * _SCORING),
}
_OUTPUT_BIASES = {"actor": 2 * FIRST_LAYER, "critic": 2 * FIRST_LAYER + 1}
LOG_RISKS = slice(2 * FIRST_LAYER + 2, 2 * FIRST_LAYER + 2 + len(RISKS))
# The network's weights that are the same in every set-up, with their shapes and first spreads.
_SHARED = {
    "facts": ((FACTS, FIRST_LAYER), 0.2),
    "hints": ((HINTS, FIRST_LAYER), 0.2),
    "second": ((FIRST_LAYER, SECOND_LAYER), 0.16),
    "second_bias": ((SECOND_LAYER,), 0),
    "output": ((SECOND_LAYER,), 0.01),
}


@dataclass(frozen=True)
class Model:
    # The names of its inputs.
    card_traits: Sequence[str]
    setup_traits: Sequence[str]
    weights: Arrays

    def save(self, path: Path) -> None:
        halved: Any = {name: array.astype(np.float16) for name, array in self.weights.items()}
        names: Any = {"card_traits": self.card_traits, "setup_traits": self.setup_traits}
        np.savez_compressed(path, **names, **halved)


def model_path() -> Path:
    return data_folder() / "strategies" / "model.npz"


@cache
def model_digest() -> str:
    return hashlib.sha256(model_path().read_bytes()).hexdigest()


@cache
def shipped_model() -> Model:
    with np.load(model_path()) as saved:
        arrays = dict(saved)
    names = arrays.pop("card_traits").tolist(), arrays.pop("setup_traits").tolist()
    return Model(*names, {name: array.astype(np.float32) for name, array in arrays.items()})


class Description(NamedTuple):
    """A set-up, as the model reads it."""

    cards: Array  # a row for each slot
    setup: Array
    market: Array  # each slot's part of the cards that may be bought


def describe(model: Model, cards: list[Traits], setup: Traits, on_sale: Any) -> Description:
    rows = [[traits.get(name, 0) for name in model.card_traits] for traits in cards]
    facts = [setup.get(name, 0) for name in model.setup_traits]
    market = np.array(on_sale, np.float32) / np.float32(max(1, sum(on_sale)))
    return Description(np.array(rows, np.float32), np.array(facts, np.float32), market)


def new_model(card_traits: Sequence[str], setup_traits: Sequence[str], seed: int) -> Model:
    """Untrained. It buys and keeps cards by their power, so that its first games teach it much."""
    random, columns = np.random.default_rng(seed), _DECISIONS["keeping"].stop
    shapes = {
        "card": ((len(card_traits), _WIDTH), 0.3),
        "card_bias": ((_WIDTH,), 0),
        "setup": ((len(setup_traits), _WIDTH), 0.2),
        "market": ((_WIDTH, _WIDTH), 0.08),
        "setup_bias": ((_WIDTH,), 0),
        "card_in_setup": ((_WIDTH, _WIDTH), 0.10),
        "setup_for_card": ((_WIDTH, _WIDTH), 0.05),
        "card_out": ((_WIDTH, columns), 0.003),
        "card_direct": ((len(card_traits), columns), 0),
        "setup_out": ((_WIDTH, LOG_RISKS.stop), 0),
        **{f"{side}_{name}": shape for side in _SIDES for name, shape in _SHARED.items()},
    }
    weights = {
        name: (spread * random.standard_normal(shape)).astype(np.float32)
        for name, (shape, spread) in shapes.items()
    }
    weights["card_out"][:, : 2 * FIRST_LAYER] *= 8
    for decision in _DECISIONS.values():
        weights["card_direct"][card_traits.index("power"), decision.start + SECOND_LAYER] = 2
    return Model(card_traits, setup_traits, weights)


class Activations(NamedTuple):
    alone: Array
    market: Array
    context: Array
    in_context: Array
    log_risks: Array


def forward(w: Arrays, given: Description, network: Any) -> Activations:
    """Fills `network`, which is a `Weights` record."""
    alone = np.maximum(0, given.cards @ w["card"] + w["card_bias"])
    market = given.market @ alone
    context = np.maximum(0, given.setup @ w["setup"] + market @ w["market"] + w["setup_bias"])
    in_context = np.maximum(0, alone @ w["card_in_setup"] + context @ w["setup_for_card"])
    cards = in_context @ w["card_out"] + given.cards @ w["card_direct"]
    setup = context @ w["setup_out"]
    for side, columns in _SIDES.items():
        layers = network[side]
        for name in _SHARED:
            layers[name] = w[f"{side}_{name}"]
        layers["facts"][0] += setup[columns]
        layers["output_bias"] = setup[_OUTPUT_BIASES[side]]
        layers["owning"][: len(cards)] = cards[:, columns]
    for decision, columns in _DECISIONS.items():
        scoring_rows(network, decision, len(cards))[:] = cards[:, columns]
    return Activations(alone, market, context, in_context, setup[LOG_RISKS])


def scoring_rows(network: Any, decision: str, slots: int) -> Array:
    rows: Array = network[decision][:slots].view(np.float32).reshape(slots, _SCORING)
    return rows


def backward(w: Arrays, given: Description, at: Activations, network: Any, risks: Array) -> Arrays:
    """The gradient of the model's weights, from those of a `Weights` record and the log risks."""
    slots = len(given.cards)
    cards = np.hstack(
        [network[side]["owning"][:slots] for side in _SIDES]
        + [scoring_rows(network, decision, slots) for decision in _DECISIONS]
    )
    biases = [network[side]["output_bias"] for side in _SIDES]
    setup = np.hstack([*(network[side]["facts"][0] for side in _SIDES), *biases, risks])
    in_context = (cards @ w["card_out"].T) * (at.in_context > 0)
    shared = in_context.sum(0)
    context = (w["setup_out"] @ setup + w["setup_for_card"] @ shared) * (at.context > 0)
    alone = in_context @ w["card_in_setup"].T + np.outer(given.market, w["market"] @ context)
    alone *= at.alone > 0
    return {
        "card": given.cards.T @ alone,
        "card_bias": alone.sum(0),
        "setup": np.outer(given.setup, context),
        "market": np.outer(at.market, context),
        "setup_bias": context,
        "card_in_setup": at.alone.T @ in_context,
        "setup_for_card": np.outer(at.context, shared),
        "card_out": at.in_context.T @ cards,
        "card_direct": given.cards.T @ cards,
        "setup_out": np.outer(at.context, setup),
        **{f"{side}_{name}": network[side][name].copy() for side in _SIDES for name in _SHARED},
    }
