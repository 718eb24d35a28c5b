"""Features z = φ(x) whose inner products are the kernel, for when there are few of them."""

import math
from typing import NamedTuple

import numpy as np
from numpy.polynomial.polynomial import polyvander
from scipy.special import factorial
from sklearn.preprocessing import PolynomialFeatures

from lecture_lib.progress import blocks
from lecture_lib.validation import Array

MAX_MONOMIALS = 300  # a Newton step's time grows with their cube
MAX_ENTRIES = 12_000_000  # in a matrix of features: 96 MB
WORST_OFFSET = 1e10  # of xᵏ, against its range: six digits of the curvature are left


class Monomials(NamedTuple):
    """The exact features of a polynomial kernel, measured from their mean over the training set."""

    products: PolynomialFeatures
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
        width, reach = np.ptp(X, axis=0), np.abs(X).max(axis=0) / WORST_OFFSET ** (1 / Q)
        if Q > 1 and np.any((width > 0) & (width < reach)):
            return None
        products = PolynomialFeatures(Q, include_bias=False).set_output(transform="default").fit(X)
        powers = products.powers_
        degrees = powers.sum(axis=1)
        squares = np.take(series, degrees - 1) * factorial(degrees) / factorial(powers).prod(axis=1)
        return cls(products, np.sqrt(squares), products.transform(X).mean(axis=0))

    def __call__(self, X: Array) -> Array:
        return (self.products.transform(X) - self.centre) * self.scales

    def dot(self, X: Array, weights: Array) -> Array:
        """Return wᵀφ(x) for each row, a block at a time."""
        parts = blocks(len(X), len(weights), "Evaluating", least=2048)
        with np.errstate(over="ignore", invalid="ignore"):
            values = np.concatenate([self(X[part]) @ weights for part in parts])
        if not np.isfinite(values).all():
            raise ValueError("X is too large for this kernel: f overflows. Scale the features.")
        return values

    def dot_on_grid(self, xs: Array, ys: Array, weights: Array) -> Array:
        """Return wᵀφ(x) over a grid in two features, where it is Σ cᵢⱼ yⁱ xʲ."""
        Q, (j, i) = self.products.degree, self.products.powers_.T
        c = np.zeros((Q + 1, Q + 1))
        c[i, j], c[0, 0] = weights * self.scales, -(weights * self.scales) @ self.centre
        return polyvander(ys, Q) @ c @ polyvander(xs, Q).T
