"""What one Gaussian fit leaves for the next: its rows of K, and its answer to start from.

Sliders, grids and folds make a new model for each fit, so the memory belongs to the process.
"""

import math
from threading import Lock
from typing import NamedTuple

import numpy as np

from lecture_lib.numerics.margin.gram import WHOLE, Gram
from lecture_lib.validation import Array

MAX_BYTES = 200_000_000  # or one fit, if that is more. Fresh memory costs as much as computing K
MAX_FITS = 64  # enough for five folds of a dozen γ
OTHER_ROWS = 0.5  # in log γ: another fold's answer is about as good a start as one from that far


class Fit(NamedTuple):
    gram: Gram  # which has its own copy of X, so that nobody can change it
    y: Array
    C: float
    beta: Array | None  # None if the answer was not clearly the only one


_fits: list[Fit] = []  # the oldest first
_lock = Lock()


def forget() -> None:
    """Free the memory. The next fit starts from nothing."""
    with _lock:
        _fits.clear()


def remember(fit: Fit) -> None:
    with _lock:
        _fits.append(fit)
        _make_room(0, leaving=1)


def recall(X: Array, y: Array, gamma: float, C: float) -> tuple[Gram, Array | None]:
    """Return a Gram matrix, which is the caller's alone until remembered, and a β to start from."""

    def distance(n: int) -> float:
        fit = _fits[n]
        in_c = abs(math.log(fit.C) - math.log(C)) / 4 if fit.C != C else 0  # C matters less
        return abs(math.log(fit.gram.gamma) - math.log(gamma)) + in_c + OTHER_ROWS * (n not in same)

    with _lock:
        same = [n for n, fit in enumerate(_fits) if _same(fit.gram.points, X)]
        start = None
        if _fits and len(X) > WHOLE:
            start = _start_from(_fits[min([*same, -1], key=distance)], X, y, C)
        for n in same:
            if _fits[n].gram.gamma == gamma:
                return _fits.pop(n).gram, start
        gram = Gram(X, gamma=gamma)
        _make_room(gram.nbytes, leaving=0)
    return gram, start


def _start_from(fit: Fit, X: Array, y: Array, C: float) -> Array | None:
    """Return a feasible β that gives each example the α it had in `fit`, if most were there."""
    if fit.beta is None or fit.gram.points.shape[1] != X.shape[1]:
        return None
    mix = np.sqrt(np.arange(2, X.shape[1] + 2))  # a false match only makes a poorer start
    marks = np.vecdot(fit.gram.points, mix) + fit.y, np.vecdot(X, mix) + y
    _, before, now = np.intersect1d(*marks, return_indices=True)
    if 2 * len(now) < len(y):
        return None
    alpha = np.zeros(len(y))
    alpha[now] = np.abs(fit.beta[before])
    # Where the bound holds most support vectors back, every α moves in step with C.
    if math.isfinite(C) and 2 * np.count_nonzero(alpha == fit.C) > np.count_nonzero(alpha):
        alpha = alpha / fit.C * C
    alpha = np.minimum(alpha, C)
    # Drop support vectors of the heavier class until Σβ = 0.
    surplus = float(alpha @ y)
    heavier = alpha * (y * surplus > 0)
    return y * (alpha - np.clip(abs(surplus) - (heavier.cumsum() - heavier), 0, heavier))


def _same(kept: Array, X: Array) -> bool:
    glance = slice(None, None, len(X) // 8 + 1)  # which rules out most other data at once
    return kept[glance].tobytes() == X[glance].tobytes() and np.array_equal(kept, X)


def _make_room(wanted: int, leaving: int) -> None:
    del _fits[:-MAX_FITS]
    while len(_fits) > leaving and wanted + sum(fit.gram.nbytes for fit in _fits) > MAX_BYTES:
        del _fits[0]
