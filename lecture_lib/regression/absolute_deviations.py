"""The line, or plane, with the least sum of absolute residuals (lesson 1)."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import linprog

from lecture_lib.numerics.absolute import in_rounds
from lecture_lib.numerics.design import Design
from lecture_lib.regression.linear import LinearModel
from lecture_lib.validation import Array, training_data, within_limits

MAX_ROWS = 1_000_000
MAX_FEATURES = 100
MAX_ENTRIES = 20_000_000  # a fit holds a few copies of X, at 160 MB each


def least_absolute_deviations(X: Array, y: Array) -> Array:
    """Return a θ that minimises Σ |y − Xθ|. For an intercept, X needs a column of ones.

    |r| is the largest s·r for s from −1 to 1. So this is the linear program "maximise sᵀy subject
    to Xᵀs = 0", and θ holds the multipliers of its constraints.
    """
    program = linprog(-y, A_eq=X.T, b_eq=np.zeros(X.shape[1]), bounds=(-1, 1))
    if not program.success:
        raise ValueError("The search for the best line failed. Drop near-duplicate features of X.")
    return -program.eqlin.marginals


class LeastAbsoluteDeviations(LinearModel):
    """Minimise Σ |y − intercept_ − coef_ᵀx|, the most likely line under Laplace noise."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Find a best line. There may be several; this one passes through d + 1 of the points."""
        rows, y = training_data(self, X, y)
        within_limits(rows, rows=MAX_ROWS, features=MAX_FEATURES, entries=MAX_ENTRIES)
        level = float(np.median(y))
        design = Design(rows, y - level, X)
        self._keep(design, in_rounds(least_absolute_deviations, design, y - level), level)
        return self
