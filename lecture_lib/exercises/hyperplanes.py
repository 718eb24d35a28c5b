"""Judging a feature map by the hyperplanes that it allows, with NumPy alone."""

import numpy as np

from lecture_lib.exercises.comparison import as_numbers

THINNEST = 1e-9  # a margin below this, among standardised features, is rounding error
FEWEST_TO_HOLD_OUT = 100  # on fewer points, a sound map with many features may guess badly
HELD_OUT_ACCURACY = 0.75  # halfway between guessing and being always right


def separates(features: object, y: np.ndarray) -> bool:
    """Whether a hyperplane has every row of `features` on the side of its label."""
    rows = _signed_rows(features, y)
    if rows is None:
        return False
    w = _widest(rows)
    return bool(np.min(rows @ w) > THINNEST * np.linalg.norm(w))


def memorises(features: object, y: np.ndarray) -> bool:
    """Whether the hyperplane for two thirds of the points is of little use on the rest."""
    rows = _signed_rows(features, y)
    if rows is None or len(y) < FEWEST_TO_HOLD_OUT:
        return False
    held = len(y) // 3
    return bool(np.mean(rows[:held] @ _widest(rows[held:]) > 0) < HELD_OUT_ACCURACY)


def _signed_rows(features: object, y: np.ndarray) -> np.ndarray | None:
    """Each point's standardised features and a 1, times its label. None if it is no such table."""
    Z = as_numbers(features)
    if Z is None or Z.ndim > 2 or Z.shape[:1] != y.shape or not np.isfinite(Z).all():
        return None
    Z = np.column_stack([Z - Z.mean(axis=0)])
    spread = Z.std(axis=0)
    return y[:, None] * np.column_stack([Z / np.where(spread > 0, spread, 1), np.ones(len(y))])


def _widest(rows: np.ndarray) -> np.ndarray:
    """The direction of the shortest w with `rows @ w >= 1`, or about 0 if there is none.

    Lawson and Hanson (1974, chapter 23) reduce this to non-negative least squares.
    """
    A = np.vstack([rows.T, np.ones(len(rows))])
    target = np.append(np.zeros(rows.shape[1]), 1)
    return _non_negative_least_squares(A, target) @ rows


def _non_negative_least_squares(A: np.ndarray, target: np.ndarray) -> np.ndarray:
    """Bring in the most useful column, then drop any whose weight would turn negative."""
    u = np.zeros(A.shape[1])
    for _ in range(3 * len(u)):
        used = u > 0
        gain = np.where(used, 0, (target - A @ u) @ A)
        if gain.max() < 1e-14:
            break
        used[gain.argmax()] = True
        while True:
            trial = np.zeros_like(u)
            trial[used] = np.linalg.lstsq(A[:, used], target)[0]
            negative = np.flatnonzero(trial < 0)
            if not negative.size:
                break
            steps = u[negative] / (u[negative] - trial[negative])
            u += steps.min() * (trial - u)
            used[negative[steps.argmin()]] = False
        u = trial
    return u
