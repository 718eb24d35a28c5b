"""What the straight-line models share: their coefficients and their predictions."""

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin

from lecture_lib.numerics.design import Design
from lecture_lib.validation import Array, query_data


class LinearModel(RegressorMixin, BaseEstimator):
    """h(x) = intercept_ + coef_ᵀx, worked out from the middle of the data."""

    def predict(self, X: ArrayLike) -> Array:
        """Return h(x) for each row of X."""
        return (query_data(self, X) - self._centre) @ self.coef_ + self._level

    def _keep(self, design: Design, theta: Array, level: float) -> None:
        """Store coefficients, found for y − level on the design, in the user's own units."""
        constant, slopes = np.split(theta, [-len(design.unit)])
        self.coef_ = slopes / design.unit
        self._centre, self._level = design.centre, level + constant.sum()
        self.intercept_ = float(self._level - self._centre @ self.coef_)
