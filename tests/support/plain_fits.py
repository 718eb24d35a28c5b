"""The fits of lessons 2 to 4 by NumPy and scikit-learn, for their figures and their prose."""

import numpy as np
from numpy.polynomial import Polynomial
from scipy import stats
from sklearn.linear_model import Ridge
from sklearn.svm import SVC


def mse(h, x, y):
    return np.mean((y - h(x)) ** 2)


def ridge_curve(x, y, degree, ridge):
    model = Ridge(ridge, solver="svd").fit(np.vander(x, degree + 1)[:, :-1], y)
    return Polynomial([model.intercept_, *model.coef_[::-1]])


def bias_and_variance(x, degree, grid, noise):
    """The exact squared bias and variance of a polynomial fitted to the wave at `x`."""
    smoother = np.vander(grid, degree + 1) @ np.linalg.pinv(np.vander(x, degree + 1))
    bias = smoother @ np.sin(np.pi * x) - np.sin(np.pi * grid)
    return np.mean(bias**2), noise * np.sum(smoother**2) / len(grid)


def bell(x, query, tau):
    return stats.norm.pdf(x, query, tau) / stats.norm.pdf(0, 0, tau)


def line(x, y, query, tau, weight=bell):
    """The slope, and the height at the query, by NumPy's weighted fit."""
    return np.polyfit(x - query, y, 1, w=np.sqrt(weight(x, query, tau)))


def local_error(x, y, tau, leave_out=True):
    """The mean squared error of all the local lines at once, from weighted moments."""
    gaps = x - x[:, None]
    squares = gaps**2 + np.diag(np.full(len(x), np.inf if leave_out else 0))
    w = np.exp((squares.min(axis=1, keepdims=True) - squares) / (2 * tau**2))
    w /= w.sum(axis=1, keepdims=True)
    centre, level = np.sum(w * gaps, axis=1), w @ y
    across, up = gaps - centre[:, None], y - level[:, None]
    slope = np.sum(w * across * up, axis=1) / np.sum(w * across**2, axis=1)
    return np.mean((y - level + slope * centre) ** 2)


def libsvm(X, y):
    svc = SVC(kernel="linear", C=1e7, tol=1e-8).fit(X, y)
    return svc.coef_[0], svc.intercept_[0], np.sort(svc.support_)
