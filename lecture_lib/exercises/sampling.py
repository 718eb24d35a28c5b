"""Seeded inputs for function exercises, short enough to read when one is shown."""

import numpy as np


class Sampler:
    """Draws numbers with two decimals. The same seed gives the same numbers."""

    def __init__(self, seed: int) -> None:
        self.random = np.random.default_rng(seed)

    def number(self, low: float, high: float) -> float:
        return round(self.random.uniform(low, high), 2)

    def array(self, *shape: int, reach: float = 3.0) -> np.ndarray:
        """Numbers of both signs, in no order."""
        return self.random.uniform(-reach, reach, shape).round(2)

    def spread(self, n: int, reach: float = 3.0) -> np.ndarray:
        """Numbers in no order, and never so close together that a fit loses its digits."""
        slots = self.random.permutation(n) + self.random.uniform(0.2, 0.8, n)
        return (reach * (2 * slots / n - 1)).round(2)

    def labels(self, n: int) -> np.ndarray:
        """Labels of ±1 in no order, with both classes."""
        return self.random.permutation(np.append([-1.0, 1.0], self.random.choice([-1, 1], n - 2)))
