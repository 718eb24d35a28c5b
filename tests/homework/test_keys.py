"""Each model answer against the problem's own words, solved another way."""

import itertools
from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize, stats
from sklearn.compose import TransformedTargetRegressor
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF
from sklearn.kernel_approximation import Nystroem
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.model_selection import LeaveOneGroupOut, LeaveOneOut, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, LinearSVC

from homework.marking.key import hidden_tests

pytestmark = pytest.mark.parametrize("student", ["s001", "s002"])


@cache
def keys(name, student):
    return {part: (test, model) for part, test, model in hidden_tests(name, student)}


def key(part, student):
    test, model = keys(part.partition("-")[0], student)[part]
    return SimpleNamespace(**model.names | {"cases": getattr(test, "cases", None)})


def least(cost, start):
    options = {"xatol": 1e-9, "fatol": 1e-13}
    return optimize.minimize(cost, start, method="Nelder-Mead", options=options)


def left_out(X, y, lam):
    return y - cross_val_predict(Ridge(lam, solver="svd"), X[:, 1:], y, cv=LeaveOneOut())


def test_noise_that_grows(student):
    k = key("ps1-1b", student)
    best = least(lambda p: -stats.norm.logpdf(k.y_1b, p[0] * k.x_1b, p[1] * k.x_1b).sum(), [5, 1])
    assert_allclose(k.answer_1b, [best.x[0], best.x[1] ** 2], 1e-5)


def test_leaving_one_out(student):
    k = key("ps1-2b", student)
    for case in k.cases:
        assert_allclose(k.left_out_residuals(*case), left_out(*case), 1e-6)
    k = key("ps1-2c", student)
    lam = k.penalties_2c[k.best]
    training = k.y_2c - Ridge(lam).fit(k.X[:, 1:], k.y_2c).predict(k.X[:, 1:])
    assert_allclose(k.answer_2c, np.mean([left_out(k.X, k.y_2c, lam) ** 2, training**2], 1), 1e-5)


def test_local_parabola(student):
    k = key("ps1-3b", student)
    for x, y, q, tau in k.cases:
        fit = np.poly1d(np.polyfit(x, y, 2, w=np.sqrt(stats.norm.pdf(x, q, tau))))
        assert_allclose(k.local_parabola(x, y, q, tau), [fit.deriv(m)(q) for m in range(3)], 1e-7)


def test_margins(student):
    k = key("ps2-1a", student)
    for X, y, w in k.cases:
        best = least(lambda b, X=X, y=y, w=w: -min(y * (X @ w + b)) / np.hypot.reduce(w), [1])
        assert_allclose(k.best_intercept(X, y, w), [best.x[0], -best.fun], 1e-6)
    k = key("ps2-1b", student)
    svm = SVC(kernel="linear", C=1e6, tol=1e-9).fit([[0, 0], k.p_1b, k.q_1b], [-1, 1, 1])
    origin, p, _ = abs(svm.dual_coef_[0])
    assert_allclose(k.answer_1b, [1 / np.linalg.norm(svm.coef_), p, origin], 1e-4)


def test_the_gap_closes_on_the_optimum(student):
    k = key("ps2-2c", student)
    svm = LinearSVC(loss="hinge", fit_intercept=False, tol=1e-9, max_iter=10**7, random_state=0)
    w = svm.fit(k.X_2c, k.y_2c, sample_weight=k.costs_2c).coef_[0]
    optimum = w @ w / 2 + k.costs_2c @ np.maximum(0, 1 - k.y_2c * (k.X_2c @ w))
    assert np.all(np.diff(k.dual) > 0) and k.dual[-1] <= optimum <= k.primal.min() + 1e-6
    best = optimize.minimize(
        lambda alpha: -k.objectives(k.K, k.y_2c, alpha, k.costs_2c)[1],
        k.alpha,
        bounds=[(0, cost) for cost in k.costs_2c],
        method="SLSQP",
        tol=1e-12,
    )
    assert_allclose(k.objectives(k.K, k.y_2c, best.x, k.costs_2c), optimum, 1e-4)


def test_subsets_kernel(student):
    k = key("ps2-3b", student)
    for x, z, Q in k.cases:
        assert_allclose(k.subsets_kernel(x, z, Q), np.poly(-x * z)[Q])
    x, z, Q = k.cases[1]
    assert_allclose(k.subsets_kernel(x, z, Q), sum(map(np.prod, itertools.combinations(x * z, Q))))


def test_gaussian_geometry(student):
    k = key("ps3-1b", student)
    for X, Z, gamma in k.cases:
        signs = np.r_[np.ones(len(X)) / len(X), -np.ones(len(Z)) / len(Z)]
        K = RBF((2 * gamma) ** -0.5)(np.r_[X, Z])
        assert_allclose(k.mean_distance(X, Z, gamma), signs @ K @ signs)
    k = key("ps3-1c", student)
    svm = SVC(gamma=k.gamma_1c, C=1e6, tol=1e-9).fit([[0], [k.p_1c]], [-1, 1])
    assert_allclose(k.answer_1c, [svm.dual_coef_.max(), *svm.decision_function([[k.q_1c]])], 1e-4)


def test_effective_parameters(student):
    k = key("ps3-2b", student)
    X, units, tau = k.x_2b[:, None], np.eye(40), k.taus_2b[0]
    local = sum(
        LinearRegression().fit(X, unit, stats.norm.pdf(k.x_2b, x, tau)).predict([[x]])[0]
        for x, unit in zip(k.x_2b, units, strict=True)
    )
    S = KernelRidge(0.1, kernel="rbf", gamma=1 / (2 * tau**2)).fit(X, units).predict(X)
    assert_allclose(k.answer_2b, [local, np.trace(S)], 1e-6)


def test_honest_comparison(student):
    k = key("ps3-3a", student)
    for X, y, groups, gamma, lam in k.cases:
        ridge = make_pipeline(StandardScaler(), KernelRidge(lam, kernel="rbf", gamma=gamma))
        model = TransformedTargetRegressor(ridge, transformer=StandardScaler(with_std=False))
        squares = (y - cross_val_predict(model, X, y, groups=groups, cv=LeaveOneGroupOut())) ** 2
        errors = [squares[groups == group].mean() for group in sorted(set(groups))]
        assert_allclose(k.group_errors(X, y, groups, gamma, lam), errors)
    k = key("ps3-3b", student)
    assert_allclose(k.answer_3b, [k.A_3b.mean() - k.B_3b.mean(), stats.sem(k.A_3b - k.B_3b)])


def test_newtons_step(student):
    k = key("ps4-1b", student)
    X, y, w, lam = k.cases[2]

    def gradient(w):
        cost = lambda w: np.log(1 + np.exp(-y * (X @ w))).sum() + lam / 2 * (w @ w)  # noqa: E731
        return np.array([cost(w + 1e-20j * unit).imag * 1e20 for unit in np.eye(len(w))])

    step = np.linalg.solve(optimize.approx_fprime(w, gradient), gradient(w))
    assert_allclose(k.newton_step(X, y, w, lam), w - step, atol=1e-5)
    best = LogisticRegression(C=1 / lam, fit_intercept=False, tol=1e-10).fit(X, y).coef_[0]
    assert_allclose(k.newton_step(X, y, best, lam), best, atol=1e-6)


def test_the_tube(student):
    def primal(K, y, epsilon, C, c):
        return c @ K @ c / 2 + C * np.maximum(abs(y - K @ c) - epsilon, 0).sum()

    k = key("ps4-2a", student)
    K, y, epsilon, C, _ = k.cases[2]
    c = np.zeros(len(y))
    for n, unit in enumerate(np.eye(len(y))):
        tried = c + np.linspace(-C, C, 6001)[:, None] * unit
        costs = np.sum(tried @ K * tried, axis=1) / 2 - tried @ y + epsilon * abs(tried).sum(axis=1)
        c[n] = tried[costs.argmin(), n]
    assert_allclose(k.tube_fit(K, y, epsilon, C, 1), c, atol=2e-3)
    # At the end there is no duality gap, so the stated problem is the tube's dual.
    c = k.tube_fit(K, y, epsilon, C, 1000)
    assert_allclose(
        primal(K, y, epsilon, C, c), y @ c - c @ K @ c / 2 - epsilon * abs(c).sum(), 1e-4
    )

    k = key("ps4-2b", student)
    K = RBF(0.5**0.5)(k.x_2b[:, None])
    fits = [K @ k.tube_fit(K, k.y_2b, width, 5, 40) for width in k.widths_2b[[0, -1]]]
    assert_allclose(k.answer_2b, [np.mean(abs(k.y_2b - fit)) for fit in fits])


def test_rise_of_a_gaussian_process(student):
    k = key("ps4-3b", student)
    for x, y, p, q, gamma, sigma in k.cases:
        process = GaussianProcessRegressor(RBF((2 * gamma) ** -0.5, "fixed"), alpha=sigma**2)
        mean, covariance = process.fit(x[:, None], y).predict([[p], [q]], return_cov=True)
        u = np.array([-1, 1])
        assert_allclose(k.rise(x, y, p, q, gamma, sigma), [u @ mean, u @ covariance @ u], 1e-6)


def test_strings_and_landmarks(student):
    k = key("ps4-4a", student)
    assert_allclose(k.pairs_kernel("cat", "car", 0.5), 1 / (2 + 0.5**2))
    assert_allclose(k.pairs_kernel("aab", "ab", 0.5), 0.75 / np.hypot(0.5, 0.75))
    k = key("ps4-4b", student)
    features = Nystroem(gamma=k.gamma_4b, n_components=2).fit([[0], [1]])
    p, q = features.transform([[k.p_4b], [k.q_4b]])
    assert_allclose(k.answer_4b, [p @ q, 1 - p @ p])


def test_the_exams_regression(student):
    k = key("exam-1b", student)
    x = np.array([1, 2, 3])

    def bias_and_variance(lam):
        s = Ridge(lam, fit_intercept=False).fit(x[:, None], np.eye(3)).coef_[:, 0]
        return s @ x * k.theta_1b - k.theta_1b, k.sigma_1b**2 * s @ s

    assert_allclose(k.answer_1b[:2], bias_and_variance(k.lam_1b))
    near = [bias_and_variance(k.answer_1b[2] * factor) for factor in (0.999, 1, 1.001)]
    assert np.argmin([bias**2 + variance for bias, variance in near]) == 1

    k = key("exam-1c", student)
    X, y = k.X_1c, k.y_1c
    a, c = np.linalg.svd(X)[1] ** 2
    best = np.linalg.lstsq(X, y)[0]
    shrink = [np.linalg.matrix_power(np.eye(2) - e * X.T @ X, 10) for e in (1 / a, 2 / (a + c))]
    assert_allclose(k.answer_1c, [np.sum((y - X @ (best - M @ best)) ** 2) / 2 for M in shrink])


def test_the_exams_classifiers(student):
    k = key("exam-2b", student)
    x, y = k.t_2b * np.array([-3, -1, 1, 3]), np.array([-1, -1, 1, 1])
    w = SVC(kernel="linear", C=k.C_2b, tol=1e-9).fit(x[:, None], y).coef_[0, 0]
    slack = np.maximum(0, 1 - y * w * x)
    assert_allclose(k.answer_2b, [w, slack.sum(), w**2 / 2 + k.C_2b * slack.sum()], 1e-4)
    # The intercept is not unique, so the question may ask for nothing that depends on it.
    assert_allclose(k.answer_2b[1], np.maximum(0, 1 - y * (w * x + 0.02)).sum(), 1e-4)

    k = key("exam-3a", student)
    Z, new = np.random.default_rng(0).normal(size=(2, 4, 3))
    y = np.array([1, -1, -1, -1])
    far, near = (np.sum((new - Z[y == label].mean(axis=0)) ** 2, axis=1) for label in (-1, 1))
    assert_allclose(k.nearer_mean(Z @ Z.T, y, new @ Z.T), far - near)
