"""Evidence that a hard margin does not exist. A solver's failure is never taken as evidence."""

import numpy as np
from scipy.linalg.lapack import dpstrf
from scipy.optimize import nnls

from lecture_lib.numerics.margin.monomials import Monomials
from lecture_lib.numerics.margin.problem import Problem
from lecture_lib.validation import Array, Indices

ROUNDING = 1e-14  # of a feature or a kernel's value, relative to the largest
MAX_ROWS = 3000  # of K to factorise; if some rows overlap, so does the whole


def twins(X: Array, y: Array) -> Indices | None:
    """Return two rows that are the same point with different labels, if there are any."""
    order = np.lexsort(X.T)
    clashes = (X[order[1:]] == X[order[:-1]]).all(axis=1) & (y[order[1:]] != y[order[:-1]])
    return order[clashes.argmax() :][:2] if clashes.any() else None


def polynomials_overlap(series: list[float], X: Array, y: Array) -> bool:
    """Tell whether it is certain that no polynomial with the powers in `series` separates them."""
    # Look twice, the second time at the witnesses alone: a narrow gap can pass for an overlap
    # from afar, but not from close up.
    for _ in range(2):
        # The answer depends on neither γ nor the units, nor, if every power is there, the origin.
        # So ask the question where rounding does least harm.
        near = X - X.mean(axis=0) if all(series) else X
        near = near / _sizes(near)
        features = Monomials.of([float(a > 0) for a in series], near)
        witnesses = None if features is None else _overlap(features(near), y, ROUNDING)
        if witnesses is None:
            return False
        X, y = X[witnesses], y[witnesses]
    return True


def few_features_overlap(problem: Problem) -> bool:
    """Tell whether a kernel known only by its values has few features, in which the classes mix."""
    largest, widths = problem.largest, np.ptp(problem.gram.points, axis=0)
    if problem.spread < 1e-5 * largest or np.any((widths > 0) & (widths < 1e-3 * widths.max())):
        return False  # an offset or unequal units could hide a feature in the rounding of K
    rows = np.random.default_rng(0).permutation(len(problem.y))[:MAX_ROWS]
    K = problem.gram.square(rows, exactly=True)
    factor, order, rank, _ = dpstrf(K, ROUNDING * largest, lower=1)
    Z = np.tril(factor[:, :rank])
    # Features that stop abruptly are all there are. If they fade away, more hide in the rounding.
    if 2 * rank > MAX_ROWS or np.any(_sizes(Z) ** 2 < np.sqrt(ROUNDING) * largest):
        return False
    return _overlap(Z / _sizes(Z), problem.y[rows[order - 1]], 100 * ROUNDING) is not None


def _overlap(Z: Array, y: Array, rounding: float) -> Indices | None:
    """Return rows such that some average of the positive ones equals one of the negative ones."""
    equations = np.vstack([Z.T * y, y, np.ones(len(y))])
    wanted = np.append(np.zeros(len(equations) - 1), 1.0)
    shares, _ = nnls(equations, wanted, maxiter=100 * sum(equations.shape))
    if np.abs(equations @ shares - wanted).max() > rounding:
        return None
    return np.flatnonzero(shares > 100 * ROUNDING)


def _sizes(columns: Array) -> Array:
    sizes = np.abs(columns).max(axis=0)
    return np.where(sizes > 0, sizes, 1.0)
