"""Lesson 8's two methods, by NumPy and scikit-learn."""

import numpy as np
from scipy import stats
from sklearn import kernel_ridge
from sklearn.gaussian_process.kernels import RBF


def by_ridge(x, y, queries, tau, ridge=0.1):
    model = kernel_ridge.KernelRidge(kernel=RBF(tau), alpha=ridge).fit(x[:, None], y)
    return model.predict(np.reshape(queries, (-1, 1)))


def by_lines(x, y, queries, tau):
    roots = np.sqrt(stats.norm.pdf(x, np.reshape(queries, (-1, 1)), tau))
    return np.array([np.polyfit(x - q, y, 1, w=w)[1] for q, w in zip(queries, roots, strict=True)])
