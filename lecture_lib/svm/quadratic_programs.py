"""The quadratic programs of lessons 4 and 5, in cvxpy. `solver="cvxpy"` runs these."""

import math
import warnings

import cvxpy as cp
import numpy as np

from lecture_lib.numerics.margin.problem import Problem, Solution
from lecture_lib.numerics.margin.solve import solve
from lecture_lib.validation import Array

NEGLIGIBLE = 1e-12  # a feature this much smaller than the largest is only rounding


def primal_program(X: Array, y: Array, C: float, unit: Array | float = 1.0) -> tuple[Array, Array]:
    """Minimise ½‖w‖² + CΣξₙ subject to yₙ(wᵀxₙ + b) ≥ 1 − ξₙ and ξₙ ≥ 0. Return w and α.

    `unit` is the size that each weight is expected to have. It changes only the rounding.
    """
    w, b = cp.multiply(unit, cp.Variable(X.shape[1])), cp.Variable()
    cost, margins = cp.sum_squares(w) / 2, cp.multiply(y, X @ w + b)
    if math.isfinite(C):
        slack = cp.Variable(len(y), nonneg=True)
        cost, margins = cost + C * cp.sum(slack), margins + slack
    constraint = margins >= 1
    _solve(cp.Problem(cp.Minimize(cost), [constraint]))
    return np.asarray(w.value), np.asarray(constraint.dual_value)


def dual_program(K: Array, y: Array, C: float) -> Array:
    """Maximise Σαₙ − ½ ΣΣ αₙαₘyₙyₘKₙₘ subject to Σαₙyₙ = 0 and 0 ≤ αₙ ≤ C. Return α."""
    alpha = cp.Variable(len(y), nonneg=True)
    Q = cp.psd_wrap(np.outer(y, y) * (K + K.T) / 2)  # rounding need not alarm cvxpy
    constraints = [y @ alpha == 0, alpha / C <= 1]  # a huge bound on α itself upsets the solver
    _solve(cp.Problem(cp.Maximize(cp.sum(alpha) - cp.quad_form(alpha, Q) / 2), constraints))
    return np.asarray(alpha.value)


def by_cvxpy(problem: Problem) -> Solution:
    """Solve in units that make α about 1. The interior-point method leaves each α only near its
    place, so `solve` then puts it there."""
    Z, y, C = problem.gram.points, problem.y, problem.C
    try:
        if not problem.gram.explicit:
            unit, K = min(C, 1 / problem.spread), problem.gram.square(np.arange(len(y)), True)
            return solve(problem, problem.box.clip(unit * y * dual_program(unit * K, y, C / unit)))
        sizes = np.abs(Z).max(axis=0)
        sizes[sizes <= NEGLIGIBLE * sizes.max()] = sizes.max() or 1.0
        root = min(math.sqrt(C), 1 / sizes.min())
        w, alpha = primal_program(root * Z, y, C / root**2, 1 / (root * sizes))
        return solve(problem, root**2 * y * alpha, root * w)
    except cp.SolverError:
        return problem.judge(np.zeros(len(y)))


def _solve(program: cp.Problem) -> None:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Solution may be inaccurate")  # it will be judged
        program.solve(solver=cp.CLARABEL)
    if program.status not in (cp.OPTIMAL, cp.OPTIMAL_INACCURATE):
        raise cp.SolverError(f"The program is {program.status}.")
