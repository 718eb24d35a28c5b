"""A fit that follows another does less work, and gives the answer that it would give alone."""

import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.model_selection import GridSearchCV

from lecture_lib.kernels import GaussianKernel
from lecture_lib.numerics.gaussian import Bells
from lecture_lib.numerics.margin import memory, solve
from lecture_lib.svm import SupportVectorClassifier


def fit(X, y, gamma=1, C=1):
    return SupportVectorClassifier(GaussianKernel(gamma), C).fit(X, y)


def alone(*arguments):
    memory.forget()
    return fit(*arguments)


def assert_same(model, other):
    assert_array_equal(model.kind_, other.kind_)
    assert_allclose(model.alpha_, other.alpha_, rtol=0, atol=1e-6 * other.alpha_.max())
    assert model.intercept_ == pytest.approx(other.intercept_, abs=1e-7)


@pytest.fixture
def cold_starts(monkeypatch):
    starts, guess = [], solve._first_guess
    monkeypatch.setattr(solve, "_first_guess", lambda problem: starts.append(1) or guess(problem))
    memory.forget()
    return starts


@pytest.mark.parametrize(("rows", "features"), [(200, 2), (700, 2), (700, 20)])
@pytest.mark.parametrize("twins", [False, True])
def test_no_answer_depends_on_earlier_fits(clouds, rows, features, twins):
    X, y = clouds(rows, features)
    if twins:  # which can share their α in any way
        X[:100] = X[100:200]
    rng = np.random.default_rng(rows)
    settings = [(rng.choice([0.1, 0.3, 1, 30]), rng.choice([0.01, 1, 3, 100])) for _ in range(8)]
    work = [(X[n % 3 :], y[n % 3 :], *setting) for n, setting in enumerate(settings)]
    for model, arguments in zip([fit(*arguments) for arguments in work], work, strict=True):
        assert_same(model, alone(*arguments))


def test_a_grid_starts_from_nothing_once(clouds, cold_starts):
    grid = {"C": [0.5, 1], "kernel__gamma": [0.5, 1]}
    GridSearchCV(SupportVectorClassifier(GaussianKernel(1)), grid).fit(*clouds(900, 5))
    assert len(cold_starts) == 1


def test_a_hard_margin_follows_and_leads_a_soft_one(rings, cold_starts):
    X, y = rings(700)
    models = [fit(X, y, 1, C) for C in (1, math.inf, 1)]
    assert len(cold_starts) == 1
    assert_same(models[1], alone(X, y, 1, math.inf))
    assert_same(models[2], models[0])


def test_another_c_needs_no_new_kernel_values(clouds, monkeypatch):
    X, y = clouds(200)
    expected = alone(X, y, 1, 2)
    alone(X, y, 1, 1)
    values = Bells.values

    def one_row_at_most(self, rows, columns, out):
        assert len(out) == 1
        return values(self, rows, columns, out)

    monkeypatch.setattr(Bells, "values", one_row_at_most)
    assert_same(fit(X.copy(), y, 1, 2), expected)


@pytest.mark.parametrize("rows", [100, 700])
def test_arrays_changed_in_place_are_new_data(clouds, rows):
    X, y = clouds(rows, 5)
    first = fit(X, y)
    first.alpha_[:] = first.dual_coef_[:] = 0
    X[first.support_[1]] += 0.5
    y[first.support_[2]] *= -1
    assert_same(fit(X, y), alone(X, y))


def test_threads_do_not_disturb_each_other(clouds):
    X, y = clouds(700, 5)
    prices = [0.5, 1, 2, 4] * 3
    with ThreadPoolExecutor(4) as pool:
        models = list(pool.map(lambda C: fit(X, y, 1, C), prices))
    expected = {C: alone(X, y, 1, C) for C in set(prices)}
    for C, model in zip(prices, models, strict=True):
        assert_same(model, expected[C])


def test_the_memory_is_bounded(clouds, monkeypatch):
    monkeypatch.setattr(memory, "MAX_BYTES", 300_000)
    for seed in range(10):
        fit(*clouds(100, seed=seed))
    assert 0 < sum(kept.gram.kept.nbytes for kept in memory._fits) <= 300_000
