"""The support vector classifier, as a scikit-learn estimator."""

import math
from enum import IntEnum
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from lecture_lib.kernels import GaussianKernel, Kernel, LinearKernel, checked_copy, kernel_sum
from lecture_lib.svm.training import train
from lecture_lib.threads import one_thread
from lecture_lib.validation import (
    Array,
    positive,
    query_data,
    training_data,
    two_classes,
    within_limit,
)

SOLVERS = ["auto", "cvxpy", "smo"]
MAX_ROWS = 50_000
MAX_CVXPY_ROWS = 3_000  # cvxpy holds several copies of K


def decision_value(
    kernel: Kernel, X: Array, y: Array, alpha: Array, b: float, queries: Array
) -> Array:
    """Return f(x) = Σₙ αₙ yₙ K(xₙ, x) + b at each query (lesson 6). Its sign is the class."""
    return (alpha * y) @ np.asarray(kernel(X, queries)) + b


class Kind(IntEnum):
    """What the KKT conditions say of an example."""

    OUTSIDE = 0  # α = 0: on or beyond its margin, and no part of the classifier
    FREE = 1  # 0 < α < C: exactly on its margin
    BOUND = 2  # α = C: on its margin, inside it, or misclassified


class SupportVectorClassifier(ClassifierMixin, BaseEstimator):
    """Separate two classes by the `decision_value` with the widest margin.

    `kernel` is a kernel from `lecture_lib` or your own function `kernel(X, Z)`. `C` is the price
    of slack, and `C=math.inf` is the hard margin. `solver` is "auto", "cvxpy" or "smo".
    yₙ is −1 for `classes_[0]` and +1 for `classes_[1]`.

    After `fit`, `alpha_`, `slack_` and `kind_` have an entry for each row; `support_` and
    `support_vectors_` are the rows with α > 0; `intercept_` is b; `margin_` is 1/‖w‖; and
    `primal_objective_` equals `dual_objective_`. With the linear kernel, `coef_` is w.
    """

    def __init__(self, kernel: Kernel, C: float = 1.0, solver: str = "auto") -> None:
        self.kernel = kernel
        self.C = C
        self.solver = solver

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self.__dict__.pop("alpha_", None)  # a fit that fails must not leave the last one in use
        C = positive("C", self.C, or_infinite=True)
        if self.solver not in SOLVERS:
            raise ValueError(f"solver must be one of {SOLVERS}; got {self.solver!r}.")
        X, labels = training_data(self, X, y, numeric_target=False)
        within_limit("The number of rows", len(X), MAX_ROWS, "Fit a random sample of them.")
        if self.solver == "cvxpy":
            within_limit("With cvxpy, the number of rows", len(X), MAX_CVXPY_ROWS, 'Use "auto".')
        self.classes_, signs = two_classes(labels)
        with one_thread():
            self._kernel = checked_copy(self.kernel, X, "has no margin to maximise")
            solution, self._features = train(self._kernel, X, signs, C, self.solver)
        self.support_ = np.flatnonzero(solution.beta)
        self.support_vectors_ = X[self.support_]
        self.dual_coef_ = solution.beta[self.support_]
        self.slack_ = solution.slack
        self.margin_ = solution.squared_norm**-0.5 if solution.squared_norm else math.inf
        self.primal_objective_, self.dual_objective_ = solution.primal, solution.dual
        self._weights, self._offset = solution.weights, solution.intercept
        self.intercept_ = solution.intercept
        if self._features is not None and self._weights is not None:
            self.intercept_ += float(self._features(np.zeros_like(X[:1]))[0] @ self._weights)
        alpha = np.abs(solution.beta)
        self.kind_ = np.where(alpha == C, Kind.BOUND.value, alpha > 0)  # else OUTSIDE or FREE
        self.alpha_ = alpha
        return self

    @property
    def coef_(self) -> Array:
        check_is_fitted(self)
        if type(self._kernel) is not LinearKernel or self._weights is None:
            raise AttributeError("coef_ exists only with LinearKernel(); see alpha_ instead.")
        return self._weights

    def decision_function(self, X: ArrayLike) -> Array:
        """Return f(x): positive on the side of `classes_[1]`, and ±1 on the margins."""
        return self._decide(query_data(self, X))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        positive_side = self.decision_function(X) > 0
        return self.classes_[positive_side.astype(int)]

    def decision_grid(self, xs: ArrayLike, ys: ArrayLike) -> Array:
        """Return f on a grid over two features, shaped (len(ys), len(xs)) for `contour`."""
        check_is_fitted(self)
        if self.n_features_in_ != 2:
            raise ValueError(f"decision_grid needs 2 features; the fit had {self.n_features_in_}.")
        xs, ys = np.asarray(xs, dtype=np.float64), np.asarray(ys, dtype=np.float64)
        if not all(axis.ndim == 1 and np.isfinite(axis).all() for axis in (xs, ys)):
            raise ValueError("xs and ys must each be a 1-D list of finite numbers.")
        if type(self._kernel) is GaussianKernel:
            # exp(−γ(u² + v²)) = exp(−γu²) exp(−γv²), so the whole map is one matrix product.
            across = self._kernel(self.support_vectors_[:, 0], xs)
            up = self._kernel(ys, self.support_vectors_[:, 1])
            return (up * self.dual_coef_) @ across + self._offset
        if self._features is not None and self._weights is not None:
            return self._features.dot_on_grid(xs, ys, self._weights) + self._offset
        points = np.column_stack([np.tile(xs, len(ys)), np.repeat(ys, len(xs))])
        return self._decide(points).reshape(len(ys), len(xs))

    def _decide(self, X: Array) -> Array:
        if self._features is not None and self._weights is not None:
            return self._features.dot(X, self._weights) + self._offset
        return kernel_sum(self._kernel, self.support_vectors_, self.dual_coef_, X) + self._offset

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "alpha_")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags
