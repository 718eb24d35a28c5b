"""Features z = φ(x) whose inner products are the kernel, for when there are few of them."""

import math
from collections import Counter
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from lecture_lib.progress import blocks
from lecture_lib.validation import Array

MAX_MONOMIALS = 300  # a Newton step's time grows with their cube
MAX_ENTRIES = 12_000_000  # in a matrix of features: 96 MB
WORST_OFFSET = 1e10  # of xᵏ, against its range: six digits of the curvature are left


class Monomials(NamedTuple):
    """The exact features of a polynomial kernel, measured from their mean over the training set."""

    terms: list[tuple[int, ...]]  # (0, 0, 1) stands for x₀ x₀ x₁
    scales: Array
    centre: Array

    @classmethod
    def of(cls, series: list[float], X: Array) -> "Monomials | None":
        """Return the map for a kernel's `power_series`, unless it is too long or too inexact."""
        (N, d), Q = X.shape, len(series)
        count = math.comb(d + Q, Q) - 1
        if count > (4 if Q == 1 else 1) * MAX_MONOMIALS or count * N > MAX_ENTRIES:
            return None
        # Far from the origin, rounding xᵏ wipes out the curvature that tells the powers apart.
        width = np.ptp(X, axis=0)
        if Q > 1 and np.any(
            (width > 0) & (np.abs(X).max(axis=0) > WORST_OFFSET ** (1 / Q) * width)
        ):
            return None
        terms = [
            term for k in range(1, Q + 1) for term in combinations_with_replacement(range(d), k)
        ]
        squares = [series[len(term) - 1] * _orderings(term) for term in terms]
        features = cls(terms, np.sqrt(squares), np.zeros(count))
        return features._replace(centre=features._products(X).mean(axis=1))

    def __call__(self, X: Array) -> Array:
        return (self._products(X).T - self.centre) * self.scales

    def dot(self, X: Array, weights: Array) -> Array:
        """Return wᵀφ(x) for each row, a block at a time."""
        parts = blocks(len(X), len(self.terms), "Evaluating", least=2048)
        with np.errstate(over="ignore", invalid="ignore"):
            values = np.concatenate([self(X[part]) @ weights for part in parts])
        if not np.isfinite(values).all():
            raise ValueError("X is too large for this kernel: f overflows. Scale the features.")
        return values

    def dot_on_grid(self, xs: Array, ys: Array, weights: Array) -> Array:
        """Return wᵀφ(x) over a grid in two features, where it is Σ cᵢⱼ yⁱ xʲ."""
        size = len(self.terms[-1]) + 1
        c = np.zeros((size, size))
        for term, coefficient in zip(self.terms, weights * self.scales, strict=True):
            c[term.count(1), term.count(0)] = coefficient
        c[0, 0] = -(weights * self.scales) @ self.centre
        return np.vander(ys, size, increasing=True) @ c @ np.vander(xs, size, increasing=True).T

    def _products(self, X: Array) -> Array:
        place = {term: k for k, term in enumerate(self.terms)}
        products = np.empty((len(self.terms), len(X)))
        products[: X.shape[1]] = X.T
        for k, term in enumerate(self.terms[X.shape[1] :], start=X.shape[1]):
            np.multiply(products[place[term[:-1]]], products[term[-1]], out=products[k])
        return products


def _orderings(term: tuple[int, ...]) -> int:
    return math.factorial(len(term)) // math.prod(map(math.factorial, Counter(term).values()))
