"""The search for the tau with the least leave-one-out error."""

import math
from collections.abc import Callable

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.spatial import KDTree

from lecture_lib.progress import progress
from lecture_lib.validation import Array

MOST_CANDIDATES = 64
MANY_ROWS = 10_000  # with more, the error is smooth enough for a coarser scan
PRECISION = 2e-3  # of log tau; the error is flat to six digits within it


def best_tau(error: Callable[[float, float], float], X: Array) -> float:
    """Scan from below the points' spacing to beyond their range, then refine the best dip.

    The error often has several dips (one for a trend, one for its seasons), so a local search
    alone would not do. `error(tau, ceiling)` may stop early once it has passed the ceiling.
    """
    low, high = math.log(_spacing(X) / 4), math.log(10 * math.hypot(*np.ptp(X, axis=0)))
    ratio = math.sqrt(2) if len(X) <= MANY_ROWS else 2
    count = min(math.ceil((high - low) / math.log(ratio)) + 1, MOST_CANDIDATES)
    candidates = np.linspace(high, low, count)  # largest first: of equal errors, the smoothest wins
    tried: dict[float, float] = {}

    with progress(None, "Choosing tau", unit=" tries") as bar:

        def attempt(log_tau: float, ceiling: float = math.inf) -> float:
            tried[log_tau] = error(math.exp(log_tau), ceiling)
            bar.update()
            return tried[log_tau]

        errors = np.array([attempt(at, min(tried.values(), default=math.inf)) for at in candidates])
        best = int(errors.argmin())
        if math.isinf(errors[best]):
            raise ValueError(
                'tau="loo" cannot choose: with a row left out, the rest of X does not determine '
                "a fit at any tau. Add more distinct points, or give tau as a number."
            )
        bracket = candidates[min(best + 1, count - 1)], candidates[max(best - 1, 0)]
        with np.errstate(invalid="ignore"):  # an infinite error only makes the search bisect
            minimize_scalar(attempt, bounds=bracket, method="bounded", options={"xatol": PRECISION})
    return math.exp(min(tried, key=tried.__getitem__))


def _spacing(X: Array) -> float:
    """Return a short, but not freakish, distance between neighbouring distinct points."""
    if X.shape[1] == 1:
        return float(np.quantile(np.diff(np.unique(X)), 0.25))
    distinct = np.unique(X, axis=0)
    sample = distinct[:: len(distinct) // 256 + 1]  # a tree is slow in many dimensions
    return float(np.quantile(KDTree(distinct).query(sample, k=2)[0][:, 1], 0.25))
