"""The line, or plane, with the least sum of squared residuals (lesson 1)."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import norm

from lecture_lib.numerics.design import Design
from lecture_lib.regression.linear import LinearModel
from lecture_lib.validation import Array, training_data, within_limits

MAX_ENTRIES = 20_000_000  # a fit holds a few copies of X, at 160 MB each
MAX_FEATURES = 1_000


def normal_equations(X: Array, y: Array) -> np.ndarray:
    """Return the θ that solves XᵀXθ = Xᵀy. For an intercept, X needs a column of ones."""
    return np.linalg.solve(X.T @ X, X.T @ y)


class LeastSquares(LinearModel):
    """Minimise Σ (y − intercept_ − coef_ᵀx)², the most likely line under Gaussian noise.

    `sigma_` is the most likely size of that noise: the root of the mean squared residual.
    """

    def __init__(self, fit_intercept: bool = True) -> None:
        self.fit_intercept = fit_intercept

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Solve the `normal_equations`, without the digits that forming XᵀX can lose."""
        rows, y = training_data(self, X, y)
        if self.fit_intercept not in (True, False):
            raise ValueError(f"fit_intercept must be True or False; got {self.fit_intercept!r}.")
        within_limits(rows, features=MAX_FEATURES, entries=MAX_ENTRIES)
        level = float(y.mean()) if self.fit_intercept else 0.0
        design = Design(rows, y - level, X, bool(self.fit_intercept))
        theta = design.triangle.solve(design.columns, y - level)
        self._keep(design, theta, level)
        self.sigma_ = float(norm(y - level - theta @ design.columns) / np.sqrt(len(y)))
        return self
