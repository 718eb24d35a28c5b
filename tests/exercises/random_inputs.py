"""For each function exercise, one random input that its task allows.

They share no code with the exercises' own inputs.
"""

import numpy as np
from sklearn.svm import SVC


def size(random, least=1, most=12):
    return int(random.integers(least, most + 1))


def scale(random, decades=1.0):
    return 10 ** random.uniform(-decades, decades)


def numbers(random, *shape):
    return scale(random, 0.5) * random.normal(size=shape)


def two_arrays(random):
    n = size(random)
    return numbers(random, n), numbers(random, n)


def with_gaps(random):
    values = numbers(random, size(random, 3))
    values[2:][random.random(len(values) - 2) < 0.3] = np.nan
    return values


def plane(random):
    d = size(random, most=6)
    n = d + size(random, 2)
    return numbers(random, n, d), numbers(random, n)


def k_fold(random):
    n = size(random, 14, 24)
    return random.uniform(-2, 2, n), numbers(random, n), size(random, 0, 4), size(random, 2, 12)


def local_slope(random):
    n, unit = size(random, 4), scale(random)
    x = unit * random.integers(-8, 8, n) / 4
    x[:2] = [unit, -unit]
    return x, numbers(random, n), unit * random.uniform(-2, 2), unit * random.uniform(0.7, 3)


def line_and_points(random):
    n, d = size(random, 2), size(random, most=5)
    X, w, b = numbers(random, n, d), numbers(random, d), random.normal()
    separated = random.random() < 0.3
    return X, np.sign(X @ w + b) if separated else random.choice([-1.0, 1.0], n), w, b


def solved_svm(random):
    while True:
        n, C = size(random, 6, 20), scale(random)
        y = random.permutation(np.resize([-1.0, 1.0, 1.0], n))
        # Quarters, because LIBSVM keeps the Gram matrix in single precision.
        X = np.round(4 * random.normal(size=(n, size(random, most=4))) + 3 * y[:, None]) / 4
        svm = SVC(kernel="linear", C=C, tol=1e-12).fit(X, y)
        alpha = np.zeros(n)
        alpha[svm.support_] = np.abs(svm.dual_coef_[0])
        if np.any((alpha > 1e-3 * C) & (alpha < 0.999 * C)):
            return X, y, alpha, C


def two_tables(random):
    d = size(random, most=5)
    return numbers(random, size(random), d), numbers(random, size(random), d), scale(random)


def lasso_problem(random):
    X, y = plane(random)
    return X, y, numbers(random, X.shape[1]), scale(random)


def quadrants(random):
    return (random.choice([-1, 1], (80, 2)) * random.uniform(0.1, 0.95, (80, 2)),)


def table_and_column(random):
    n = size(random, 2)
    return numbers(random, n, size(random, most=n - 1)), numbers(random, n)


def shifted(random):
    d = size(random, most=6)
    return numbers(random, size(random), d), scale(random), numbers(random, d)


def with_chances(random):
    n = size(random, 2)
    return numbers(random, n), random.dirichlet(np.ones(n))


def prior_and_likelihood(random):
    values, chances = with_chances(random)
    return chances, np.abs(values)


RANDOM_INPUT = {
    "mathematics.cosine": two_arrays,
    "mathematics.residual": table_and_column,
    "mathematics.shifted": shifted,
    "mathematics.bump": lambda r: tuple(array / 3 for array in two_arrays(r)),
    "mathematics.variance": with_chances,
    "mathematics.posterior": prior_and_likelihood,
    "mathematics.covariance": lambda r: (numbers(r, size(r, 2), size(r, most=6)),),
    "mathematics.standardise": lambda r: (numbers(r, size(r, 2), size(r, most=6)),),
    "mathematics.grid_points": lambda r: (numbers(r, size(r)), numbers(r, size(r))),
    "start.squared_gaps": two_arrays,
    "likelihood.plane": plane,
    "likelihood.log_likelihood": lambda r: (*two_arrays(r), scale(r, 2)),
    "overfitting.k_fold": k_fold,
    "overfitting.cosines": lambda r: (numbers(r, size(r)), size(r, 0, 15)),
    "local.local_slope": local_slope,
    "local.tricube": lambda r: (numbers(r, size(r, most=40)), 2 * r.normal(), scale(r)),
    "margin.margin": line_and_points,
    "margin.quadrants": quadrants,
    "duality.objective": lambda r: (*line_and_points(r), scale(r, 2)),
    "duality.recover": solved_svm,
    "kernel_trick.polynomial": lambda r: (*two_tables(r), size(r, most=8)),
    "gaussian.feature": lambda r: (numbers(r, size(r)), size(r, 0, 39), scale(r)),
    "gaussian.laplacian": two_tables,
    "applications.confusion": lambda r: (*r.integers(c := size(r), size=(2, size(r, most=40))), c),
    "uncertainty.new_target": lambda r: (numbers(r, size(r)), r.normal(), scale(r), scale(r)),
    "project.prepare_rows": lambda r: (with_gaps(r), with_gaps(r)),
    "descent.one_pass": lambda r: (*line_and_points(r)[:3], scale(r) / 3),
    "sparse.one_pass": lasso_problem,
    "smoothers.ridge_weights": lambda r: (numbers(r, size(r)), r.normal(), scale(r), scale(r, 2)),
}
