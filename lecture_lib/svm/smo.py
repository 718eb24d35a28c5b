"""Sequential minimal optimisation: improve the dual by moving two of its variables at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib.kernels import require_mercer
from lecture_lib.numerics.margin.problem import TOLERANCE, Box
from lecture_lib.svm.errors import NotSolvedError
from lecture_lib.validation import EPSILON, Array, positive


def smo_step(K: Array, y: Array, C: float, alpha: Array, n: int, m: int) -> Array:
    """Return α after the best move of αₙ and αₘ alone (lesson 10).

    With β = yα, raising βₙ and lowering βₘ by the same t keeps Σβ = 0. It adds
    t (rₙ − rₘ) − ½ t² ‖zₙ − zₘ‖² to the dual, where r = y − Kβ is the residual.
    """
    beta, low, high = y * alpha, np.minimum(0, C * y), np.maximum(0, C * y)
    r_n, r_m = y[n] - K[n] @ beta, y[m] - K[m] @ beta
    t = (r_n - r_m) / _apart(K, n)[m]
    t = min(t, high[n] - beta[n], beta[m] - low[m])
    t = max(t, low[n] - beta[n], beta[m] - high[m])
    beta[n], beta[m] = beta[n] + t, beta[m] - t
    return np.where(np.abs(beta) < C * (1 - 2 * EPSILON), np.abs(beta), C)  # exactly on the bound


def best_pair(K: Array, box: Box, beta: Array, r: Array) -> tuple[int, int]:
    """Return the n with the largest residual that can rise, and the m that gains most with it."""
    n = int(np.where(beta < box.upper, r, -np.inf).argmax())
    slopes = np.where(beta > box.lower, r[n] - r, -np.inf)
    return n, int((slopes / np.sqrt(_apart(K, n))).argmax())  # the best t gains half its square


def _apart(K: Array, n: int) -> Array:
    """Return ‖zₙ − zₘ‖² for every m, kept above 0, because points may coincide."""
    squares = K.diagonal()
    return np.maximum(squares[n] - 2 * K[n] + squares, EPSILON * squares.max() or EPSILON)


@dataclass(frozen=True)
class SMOState:
    pair: tuple[int, int] | None  # the two rows just moved; None before the first step
    alpha: Array
    b: float
    dual_objective: float
    violation: float  # of the KKT conditions, in margins; 0 at the optimum


def smo_steps(
    K: ArrayLike, y: ArrayLike, C: float, tolerance: float = TOLERANCE, max_steps: int = 100_000
) -> Iterator[SMOState]:
    """Yield SMO's state at α = 0 and after every `smo_step`, for a Gram matrix K and labels y = ±1.

    The last state is within `tolerance` of the KKT conditions. If `max_steps` are not enough,
    asking for the next state raises `NotSolvedError`.
    """
    K, y = np.ascontiguousarray(K, dtype=np.float64), np.asarray(y)
    if y.ndim != 1 or set(y.tolist()) != {-1, 1}:
        raise ValueError("y must be a list of labels, each -1 or 1, with some of both.")
    if K.shape != (len(y), len(y)) or not np.isfinite(K).all():
        raise ValueError(f"K must be kernel(X, X): finite, and {len(y)} by {len(y)} like y.")
    require_mercer(K)
    C, tolerance = positive("C", C, or_infinite=True), positive("tolerance", tolerance)
    box, beta, r, pair = Box(y, C), np.zeros(len(y)), y.astype(np.float64), None
    for _ in range(max_steps + 1):
        b, violation = box.intercept_and_violation(beta, r)
        yield SMOState(pair, np.abs(beta), b, float(beta @ (y + r)) / 2, violation)
        if violation <= tolerance:
            return
        pair = n, m = best_pair(K, box, beta, r)
        before, beta = beta, y * smo_step(K, y, C, np.abs(beta), n, m)
        r = r - (beta[n] - before[n]) * K[n] - (beta[m] - before[m]) * K[m]
    raise NotSolvedError(f"SMO has not converged in {max_steps:,} steps. Try a smaller C.")
