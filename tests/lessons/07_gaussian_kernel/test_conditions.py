"""Lesson 7: the claims that hold only under a condition, and what happens without it."""

import numpy as np
from numpy.testing import assert_allclose
from sklearn.metrics.pairwise import rbf_kernel

from lecture_lib import GaussianKernel, SupportVectorClassifier, data
from lecture_lib.kernels import gaussian_features
from tests.support.prose import assert_states

from .fits import MOONS, NEW, svc


def test_a_tiny_gamma_bends_if_the_multipliers_have_no_limit():
    rings, gamma = data.rings(), 0.001
    limited = svc(gamma).fit(*rings)
    hard = SupportVectorClassifier(GaussianKernel(gamma), C=np.inf).fit(*rings)
    soft_score, hard_score = (f"{model.score(*rings):.0%}" for model in (limited, hard))
    assert_states("07", "wide-meaning", gamma, soft_score, limited.C, hard_score)


def test_a_free_support_vector_pins_the_fit_when_the_other_points_go():
    for gamma in (1, 10, 100):
        full = svc(gamma).fit(*MOONS)
        assert (np.abs(full.dual_coef_) < 0.99 * full.C).any()
        rest = svc(gamma).fit(MOONS.X[full.support_], MOONS.y[full.support_])
        assert_allclose(rest.decision_function(NEW.X), full.decision_function(NEW.X), atol=1e-3)


def test_the_count_that_promises_nothing():
    assert_states("07", "support-count", len(svc(100).fit(*MOONS).support_), len(MOONS.y), 100)


def test_with_no_free_support_vector_another_point_can_hold_b():
    X, y = np.array([[0.0], [1], [3]]), np.array([-1, 1, 1])
    full, rest = svc(0.01, C=20).fit(X, y), svc(0.01, C=20).fit(X[:2], y[:2])
    assert_allclose(full.dual_coef_, [[-20, 20]])
    assert_allclose(rest.dual_coef_, full.dual_coef_)
    assert abs(full.intercept_ - rest.intercept_) > 0.05


def test_the_fit_is_the_same_where_the_high_degrees_are_the_large_features():
    low, high = np.split(gaussian_features([5.0], 120)[0] ** 2, [10])
    assert low.sum() < 1e-9 < 0.99 < high.sum()
    here, there = svc(1).fit(*MOONS), svc(1).fit(MOONS.X + 5, MOONS.y)
    assert_allclose(there.decision_function(NEW.X + 5), here.decision_function(NEW.X), atol=1e-3)


def test_the_length_of_w_limits_how_fast_the_score_can_change():
    model = svc(10).fit(*MOONS)
    beta, K = model.dual_coef_[0], rbf_kernel(model.support_vectors_, gamma=10)
    apart = np.sqrt(2 - 2 * rbf_kernel([[0, 0]], [[0.01, 0]], gamma=10).item())
    change = model.decision_function(NEW.X + np.array([0.01, 0])) - model.decision_function(NEW.X)
    assert np.abs(change).max() < np.sqrt(beta @ K @ beta) * apart < 1


def test_the_dual_of_the_parabolas_is_the_linear_dual_rescaled():
    rng, gamma = np.random.default_rng(0), 0.03
    X, y, alpha = rng.normal(size=(6, 2)), np.repeat([1, -1], 3), rng.uniform(size=6)
    alpha[3:] *= alpha[:3].sum() / alpha[3:].sum()

    def dual(alpha, K):
        return alpha.sum() - (alpha * y) @ K @ (alpha * y) / 2

    parabolas = 1 - gamma * ((X[:, None] - X) ** 2).sum(axis=2)
    assert_allclose(dual(alpha, parabolas), dual(2 * gamma * alpha, X @ X.T) / (2 * gamma))
