"""Polynomials in one feature, with an optional ridge penalty (lesson 2)."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from lecture_lib.numerics.polynomials import PolynomialFit
from lecture_lib.validation import (
    Array,
    positive,
    query_data,
    training_data,
    whole_number,
    within_limit,
)

MAX_DEGREE = 60
MAX_ENTRIES = 40_000_000  # 320 MB of powers


def ridge_polynomial(x: Array, y: Array, degree: int, ridge: float = 0.0) -> np.ndarray:
    """Return the θ that solves (XᵀX + ridge·P) θ = Xᵀy, where X holds the powers of x."""
    X = np.column_stack([x**j for j in range(degree + 1)])
    P = np.diag([0] + [1] * degree)  # the constant is not penalised
    return np.linalg.solve(X.T @ X + ridge * P, X.T @ y)


class PolynomialRegression(RegressorMixin, BaseEstimator):
    """Fit h(x) = θ₀ + θ₁x + θ₂x² + … by minimising Σ (y − h(x))² + ridge · (θ₁² + θ₂² + …).

    `coef_` is the θ of `ridge_polynomial`. Sums of raw powers cancel badly, so fitting and
    predicting use another basis for the same polynomials.
    """

    def __init__(self, degree: int, ridge: float = 0.0) -> None:
        self.degree = degree
        self.ridge = ridge

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Find the best polynomial."""
        X, y = training_data(self, X, y)
        degree = whole_number("degree", self.degree, least=0)
        ridge = positive("ridge", self.ridge, or_zero=True)
        if X.shape[1] != 1:
            raise ValueError(
                f"X must have one feature for a polynomial; got {X.shape[1]}. Pass one column, "
                "or use KernelRidge with a PolynomialKernel."
            )
        within_limit("degree", degree, MAX_DEGREE, "Try LocallyWeightedRegression.")
        entries = len(X) * (degree + 1)
        within_limit("X, in rows times coefficients,", entries, MAX_ENTRIES, "Fit a random sample.")
        self._fit = PolynomialFit(X[:, 0].copy(), y, degree, ridge)
        self.coef_ = self._fit.coefficients
        return self

    def predict(self, X: ArrayLike) -> Array:
        """Return h(x) for each x."""
        x = query_data(self, X)[:, 0]
        return self._fit.heights(x)

    def leave_one_out_error(self) -> float:
        """Return the mean squared error of predicting each row from the others, or inf."""
        check_is_fitted(self)
        return self._fit.leave_one_out_error()

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.one_d_array = True
        tags.regressor_tags.poor_score = True  # it can see only one of the checks' ten features
        return tags
