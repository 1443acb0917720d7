"""Steps a model's weights along their gradients."""

from dataclasses import dataclass

import numpy as np

from balance.resident_evil.learning.model import Array, Arrays

_MOMENTUM, _MEMORY = 0.9, 0.99
_TINY = 1e-7
_SMALLEST_SIDE = 32
# Each weight of these moves many of the network's, so they take shorter steps.
_SLOWER = {"card_out": 0.3, "setup_out": 0.3}
# The coefficients of the Muon optimiser's Newton-Schulz iteration (Keller Jordan and others, 2024).
_A, _B, _C, _ITERATIONS = 3.4445, -4.775, 2.0315, 4


@dataclass
class Optimiser:
    """Adam, with each matrix's step evened out over its directions, as Muon does."""

    weights: Arrays
    means: Arrays
    squares: Arrays
    steps: int = 0

    @classmethod
    def of(cls, weights: Arrays) -> "Optimiser":
        means, squares = ({n: np.zeros_like(w) for n, w in weights.items()} for _ in range(2))
        return cls(dict(weights), means, squares)

    def step(self, gradients: list[Arrays], rate: float, decay: float) -> None:
        self.steps += 1
        for name, weights in self.weights.items():
            slope = sum(gradient[name] for gradient in gradients)
            if not np.isfinite(slope).all():
                # The odds overflowed. Such weights will not pass the check that follows a search.
                continue
            mean, square = self.means[name], self.squares[name]
            mean += (1 - _MOMENTUM) * (slope - mean)
            square += (1 - _MEMORY) * (slope * slope - square)
            spread = np.sqrt(square / (1 - _MEMORY**self.steps)) + _TINY
            step = mean / ((1 - _MOMENTUM**self.steps) * spread)
            if step.ndim == 2 and min(step.shape) >= _SMALLEST_SIDE:
                step = _evened(step)
            size = rate * _SLOWER.get(name, 1)
            self.weights[name] = (1 - size * decay) * weights + size * step


def _evened(step: Array) -> Array:
    """Brings its singular values near to one another, and its size near to that of Adam's."""
    if len(step) > step.shape[1]:
        return _evened(step.T).T
    step = step / (np.linalg.norm(step) + _TINY)
    for _ in range(_ITERATIONS):
        square = step @ step.T
        step = _A * step + (_B * square + _C * square @ square) @ step
    evened: Array = step * (step.shape[1] ** 0.5 / 4)
    return evened
