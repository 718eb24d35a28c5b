"""The route that suits a problem. Whatever the route, `Problem.judge` has the last word."""

import numpy as np
from scipy.linalg.lapack import dpotrf

from lecture_lib.numerics.margin import memory
from lecture_lib.numerics.margin.gram import WHOLE
from lecture_lib.numerics.margin.monomials import MAX_MONOMIALS
from lecture_lib.numerics.margin.moves import STEPS_PER_ROW, libsvm
from lecture_lib.numerics.margin.newton import newton
from lecture_lib.numerics.margin.problem import Problem, Solution
from lecture_lib.numerics.margin.working_sets import NEARLY, climb, cost_of_equations
from lecture_lib.validation import Array, Indices

RESTARTS = 3  # near the limits of floating point, starting Newton's method again can finish it
SAMPLE = 250  # rows in the first fit, or an eighth of them if that is more
LIKELY = 0.9  # the margin, under the sample's boundary, below which a row joins the second fit
MOST_ROWS = 4500  # for LIBSVM at once: 160 MB of K, and a fraction of a second
LONG_RUN = 20  # steps for each row, where most rows are free and equations would be dear
LEAST_PIVOT = 1e-9  # of the free examples' K; below it, rounding could show in α
CLEAR = 1e-7  # in margins, or of the largest α: far more than the rounding of an exact answer
SURELY_EXACT = 0.7  # a cost of equations so far below 1 that a fit from nothing uses them too


def solve(problem: Problem, beta: Array | None = None, w: Array | None = None) -> Solution:
    """Solve from nothing, or finish a rough answer by putting each α exactly in its place."""
    N, d = problem.gram.points.shape
    if not problem.gram.explicit or (w is None and d > max(N, MAX_MONOMIALS)):
        return problem.judge(climb(problem, _first_guess(problem) if beta is None else beta))
    for _ in range(RESTARTS):
        beta, w = newton(problem, np.zeros(N) if beta is None else beta, w)
        if (solution := problem.judge(beta, w)).optimal:
            break
    return solution


def with_memory(X: Array, y: Array, gamma: float, C: float) -> Solution:
    """Solve a Gaussian problem with the help of earlier fits, which leave no trace in the answer.

    An answer that was reached from another is kept only if it is clearly the one optimum.
    """
    gram, start = memory.recall(X, y, gamma, C)
    problem = Problem(gram, y, C)
    unique = start is not None and _clearly_unique(problem, solution := solve(problem, start))
    if not unique:
        if len(y) > WHOLE:
            gram.clear()  # the order in which rows were kept would show in the last digits
        solution = solve(problem)
        unique = len(y) > WHOLE and _clearly_unique(problem, solution)  # small fits gain nothing
    memory.remember(memory.Fit(gram, y, C, solution.beta if unique else None))
    return solution


def _clearly_unique(problem: Problem, solution: Solution) -> bool:
    free = problem.box.free(solution.beta)
    exact = solution.optimal and solution.violation < CLEAR / 100 and free.any()
    if not exact or cost_of_equations(problem, solution.beta) > SURELY_EXACT:
        return False
    factor, failed = dpotrf(problem.gram.square(np.flatnonzero(free)).T, lower=True, clean=False)
    alpha = np.abs(solution.beta[free])
    room = np.minimum(alpha, problem.C - alpha) / alpha.max(), np.abs(solution.margins[~free] - 1)
    pivot = 0 if failed else factor.diagonal().min() ** 2
    return bool(pivot > LEAST_PIVOT and np.hstack(room).min() > CLEAR)


def _first_guess(problem: Problem) -> Array:
    """Fit a sample, and then the examples that its boundary marks as likely support vectors."""
    N, y = len(problem.y), problem.y

    def fit(rows: Indices, goal: float, steps: int = STEPS_PER_ROW) -> np.ndarray:
        C = np.full(len(rows), min(problem.C, problem.max_beta))
        beta = libsvm(K := problem.gram.square(rows), y[rows], C, goal, steps)[0]
        spoilt = problem.delicate(beta) and beta @ K @ beta / 2 > beta @ y[rows]  # by rounding
        return np.zeros(N) if spoilt else np.bincount(rows, beta, N)

    if N <= WHOLE:
        return fit(np.arange(N), 0.9 * problem.tolerance)
    sample = np.random.default_rng(0).permutation(N)[: np.clip(N // 8, SAMPLE, MOST_ROWS // 2)]
    sample = np.union1d(sample, [y.argmin(), y.argmax()])  # with both classes
    beta = fit(sample, 10 * NEARLY)
    scores = problem.gram.times(beta)
    b = problem.box[sample].intercept_and_violation(beta[sample], (y - scores)[sample])[0]
    rows = np.union1d(sample, np.flatnonzero(y * (scores + b) < LIKELY))
    if problem.box.free(beta)[sample].mean() > 0.5 and min(2 * len(rows), MOST_ROWS) >= N:
        return fit(np.arange(N), 0.9 * problem.tolerance, LONG_RUN)
    return fit(rows, 2 * NEARLY) if len(rows) <= MOST_ROWS else beta
