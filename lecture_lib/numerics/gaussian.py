"""Gaussian kernel values from one matrix product, for γ‖x − z‖² = γ‖x‖² + γ‖z‖² − 2γxᵀz."""

import math

import numpy as np

from lecture_lib.progress import BLOCK_ENTRIES
from lecture_lib.validation import EPSILON, Array, Indices

NEGLIGIBLE = -345.0  # e to this power is 1e-150; a product of two smaller values is slow
SMALL_TERMS = -NEGLIGIBLE / 2  # terms that add to less lose under 1e-13, and cannot underflow
STRIP = 128  # rows at a time: enough for a quick product, and few enough to stay in the cache
FEW_FEATURES = 3  # up to here, exact differences cost little more than the product


def gaussian_matrix(X: Array, Z: Array, gamma: float) -> Array:
    """Return exp(−γ‖x − z‖²) for each row x of X and each row z of Z."""
    if X.shape[1] > FEW_FEATURES and len(X) and len(Z):
        return Bells(X, Z, gamma).values(slice(None), slice(None), np.empty((len(X), len(Z))))
    exponent = np.zeros((len(X), len(Z)))
    for x, z in zip(X.T, np.ascontiguousarray(Z.T), strict=True):
        differences = x[:, None] - z
        exponent -= np.square(differences, out=differences)
    exponent *= gamma
    return _exp(exponent)


class Bells:
    """Any block of the Gaussian kernel's matrix between the rows of X and those of Z."""

    def __init__(self, X: Array, Z: Array, gamma: float) -> None:
        self.X, self.Z, self.gamma = X, Z, gamma
        origin = Z.mean(axis=0)  # the three terms cancel, so they should be small
        self.left = _with_squares(X, origin, gamma)
        self.right = (self.left if X is Z else _with_squares(Z, origin, gamma)).T.copy()
        self.right[-2:] = self.right[[-1, -2]]
        self.terms = -float(self.left[:, -2].min() + self.right[-1].min())  # γ‖x‖² + γ‖z‖²

    def values(self, rows: Indices | slice, columns: Indices | slice, out: Array) -> Array:
        left, right = self.left[rows], self.right[:, columns]
        for start in range(0, len(left), STRIP):
            strip = slice(start, start + STRIP)
            exponent = np.matmul(left[strip], right, out=out[strip])
            if self.terms < SMALL_TERMS:
                np.exp(exponent, out=exponent)
                continue
            # Large terms round coarsely, which shows where a value is not tiny: take those afresh.
            floor = -math.log(self.terms / SMALL_TERMS) - EPSILON * self.terms * len(right)
            near = np.flatnonzero(~(exponent < floor))
            for part in np.split(near, range(BLOCK_ENTRIES, len(near), BLOCK_ENTRIES)):
                n, m = np.divmod(part, out.shape[1])
                x, z = np.arange(len(self.X))[rows][start + n], np.arange(len(self.Z))[columns][m]
                exponent.flat[part] = -self.gamma * np.square(self.X[x] - self.Z[z]).sum(axis=1)
            _exp(exponent)
        return out


def _with_squares(X: Array, origin: Array, gamma: float) -> Array:
    """Return the rows (u, −‖u‖²/2, 1), where u = √(2γ) (x − origin)."""
    u = (X - origin) * math.sqrt(2 * gamma)
    return np.column_stack([u, np.vecdot(u, u) / -2, np.ones(len(X))])


def _exp(exponent: Array) -> Array:
    if exponent.min(initial=0) >= NEGLIGIBLE:
        return np.exp(exponent, out=exponent)
    matters = exponent >= NEGLIGIBLE
    np.exp(exponent.clip(NEGLIGIBLE, 0, out=exponent), out=exponent)
    return np.multiply(exponent, matters, out=exponent)
