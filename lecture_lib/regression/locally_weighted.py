"""Locally weighted regression: a new line, or plane, for every query (lesson 3)."""

from collections.abc import Callable
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted

from lecture_lib.numerics.bandwidth import best_tau
from lecture_lib.numerics.design import Design
from lecture_lib.numerics.local_fits import LocalFits
from lecture_lib.progress import blocks
from lecture_lib.validation import (
    Array,
    finite_numbers,
    positive,
    query_data,
    training_data,
    within_limit,
)

MAX_ENTRIES = 5_000_000  # one query holds several copies of X, at 40 MB each
MAX_EQUIVALENT_WEIGHTS = 50_000_000  # 400 MB


def weighted_normal_equations(X: Array, y: Array, w: Array) -> np.ndarray:
    """Return the θ that solves XᵀWXθ = XᵀWy, and so minimises Σ w (y − θᵀx)².

    X needs a column of ones. With `local_weights` as w, the prediction is θᵀ(1, query).
    """
    XtW = X.T * w
    return np.linalg.solve(XtW @ X, XtW @ y)


def local_weights(x: ArrayLike, query: ArrayLike, tau: float) -> Array:
    """Return wₙ = exp(−‖xₙ − query‖² / (2τ²)). A 2-D x holds one point in each row."""
    x, query = finite_numbers("x", x), finite_numbers("query", query)
    if x.ndim > 2 or query.size != (x.shape[1] if x.ndim == 2 else 1):
        raise ValueError(
            "query must be one point, with a number for each column of x; "
            f"got shape {query.shape} for an x of shape {x.shape}."
        )
    with np.errstate(over="ignore"):  # an infinite distance is a weight of 0
        squares = ((x - query.squeeze()) / positive("tau", tau, or_infinite=True)) ** 2
        return np.exp(-(squares.sum(axis=1) if x.ndim == 2 else squares) / 2)


class LocallyWeightedRegression(RegressorMixin, BaseEstimator):
    """Predict at each query from a least-squares line that favours the points near it.

    `tau` is the width of the weights, or "loo" to choose it by leave-one-out; `tau_` is the one
    in use. `weight` replaces `local_weights` with a function of the same arguments.
    """

    def __init__(self, tau: float | str, weight: Callable[..., ArrayLike] | None = None) -> None:
        self.tau = tau
        self.weight = weight

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Keep the data: the fitting waits for a query."""
        rows, y = training_data(self, X, y)
        within_limit("X, in rows times features,", rows.size, MAX_ENTRIES, "Fit a random sample.")
        if isinstance(self.tau, str) and self.tau != "loo":
            raise ValueError(f'tau must be a number above 0, or "loo"; got {self.tau!r}.')
        if self.weight is not None and not callable(self.weight):
            raise ValueError(f"weight must be a function (x, query, tau); got {self.weight!r}.")
        if rows.shape[1] > 1 or not np.ptp(rows):
            Design(rows, y, X)  # refuses features that no weights could tell apart
        self._fits = LocalFits(rows, y, self.weight)
        if isinstance(self.tau, str):
            self.tau_ = best_tau(self._fits.leave_one_out_error, rows)
        else:
            self.tau_ = positive("tau", self.tau, or_infinite=True)
        return self

    def predict(self, X: ArrayLike) -> Array:
        """Return the height of each query's own line."""
        queries = query_data(self, X)
        return self._determined(self._fits.heights(queries, self.tau_), queries)

    def local_line(self, query: ArrayLike) -> tuple[float, float | Array]:
        """Return the height and slope at one query. With vector inputs the slope is a vector."""
        one_row = np.ndim(query) == 2 and np.shape(query)[0] == 1  # a DataFrame keeps its names
        queries = query_data(self, query if one_row else np.reshape(query, (1, -1)))
        height_rows, slope_rows = self._fits.rows(queries, self.tau_)
        height = self._determined(self._fits.apply(height_rows), queries)[0]
        slope = self._fits.apply(slope_rows[0], total=0)
        return float(height), float(slope[0]) if len(slope) == 1 else slope

    def equivalent_weights(self, queries: ArrayLike) -> Array:
        """Return the matrix, with a row for each query, that turns y into the predictions."""
        queries, X = query_data(self, queries), self._fits.X
        entries = len(queries) * len(X)
        within_limit("queries times rows", entries, MAX_EQUIVALENT_WEIGHTS, "Ask for fewer.")
        weights = np.empty((len(queries), len(X)))
        for block in blocks(len(queries), X.size, "Fitting local lines"):
            weights[block] = self._fits.rows(queries[block], self.tau_)[0]
        self._determined(weights.sum(axis=1), queries)
        return weights

    def leave_one_out_error(self) -> float:
        """Return the mean squared error of predicting each row from the others, or inf."""
        check_is_fitted(self)
        return self._fits.leave_one_out_error(self.tau_)

    def _determined(self, heights: Array, queries: Array) -> Array:
        if np.isfinite(heights).all():
            return heights
        query = queries[np.abs(heights).argmax()].tolist()  # the first NaN, if there is one
        raise ValueError(
            f"The neighbourhood of the query {query} does not determine a "
            f"{'line' if len(query) == 1 else 'plane'} at tau={self.tau_:g}: too few distinct "
            "points carry weight. Use a larger tau, or a query nearer the data."
        )
