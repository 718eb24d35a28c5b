import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import linprog

from lecture_lib.regression import LeastAbsoluteDeviations, LeastSquares, LocallyWeightedRegression
from tests.regression import exact
from tests.regression.exact import SIX_X, SIX_Y


def theta(model):
    return np.r_[model.intercept_, model.coef_]


def with_constant(X):
    return np.column_stack([np.ones(len(X)), X])


def test_the_six_points():
    model = LeastSquares().fit(SIX_X, SIX_Y)
    assert_allclose(theta(model), [0.493333, 0.247143], atol=5e-7)
    assert_allclose(6 * model.sigma_**2, 0.203190, atol=5e-7)


def test_a_line_through_the_origin():
    model = LeastSquares(fit_intercept=False).fit(SIX_X, SIX_Y)
    assert_allclose(theta(model), [0, np.dot(SIX_X, SIX_Y) / np.dot(SIX_X, SIX_X)])


@pytest.mark.parametrize(
    "features",
    [
        lambda rng: 1.7e9 + rng.normal(size=(40, 2)),
        lambda rng: rng.normal(size=(40, 3)) * [1e-12, 1, 1e12],
        lambda rng: rng.integers(10**7, size=(40, 1)) + rng.integers(9, size=(40, 3)),
        lambda rng: np.arange(40)[:, None] ** np.arange(1, 8),
    ],
    ids=["timestamps", "mixed units", "nearly dependent", "raw powers"],
)
def test_ill_conditioned_features_match_high_precision(features):
    rng = np.random.default_rng(0)
    X, y = features(rng), rng.normal(size=40)
    assert_allclose(theta(LeastSquares().fit(X, y)), exact.least_squares(with_constant(X), y), 1e-9)


def test_large_residuals_do_not_swamp_small_coefficients():
    X = np.arange(25)[:, None] ** np.arange(1, 6)
    # Sixth differences of a quintic vanish, so this noise is orthogonal to every column.
    noise = np.convolve(
        np.random.default_rng(1).integers(-(10**6), 10**6, 19), [1, -6, 15, -20, 15, -6, 1]
    )
    assert_allclose(theta(LeastSquares().fit(X, 3 + 3 * X.sum(axis=1) + noise)), 3, rtol=1e-7)


@pytest.mark.parametrize("model", [LeastSquares(), LeastAbsoluteDeviations()])
@pytest.mark.parametrize(
    "other", [lambda x: 0 * x + 0.1, lambda x: 1.8 * x + 32, lambda x: x + 1e9]
)
def test_dependent_features_are_refused(model, other):
    x = np.random.default_rng(2).normal(size=20)
    with pytest.raises(ValueError, match=r"combination of the others\. Drop"):
        model.fit(np.column_stack([x, other(x)]), x**2)


@pytest.mark.parametrize("features", [1, 2, 5])
@pytest.mark.parametrize("tied", [False, True])
def test_absolute_deviations_reach_the_linear_programs_optimum(features, tied):
    rng = np.random.default_rng(3)
    for rows in [15, 16, 60, 300] * 3:
        X, y = rng.normal(size=(rows, features)), rng.standard_t(2, rows)
        if tied:  # many points on one line: the case in which a simplex method can go in circles
            X = 0.1 * X.round()
            y = 0.3 * X.sum(axis=1) + y.round()
        dual = linprog(-y, A_eq=with_constant(X).T, b_eq=np.zeros(features + 1), bounds=(-1, 1))
        residuals = y - LeastAbsoluteDeviations().fit(X, y).predict(X)
        assert_allclose(np.abs(residuals).sum(), -dual.fun, rtol=1e-10)


def test_points_within_rounding_of_one_line_settle():
    rng = np.random.default_rng(4)
    for noise in np.geomspace(1e-16, 1e-12, 200):
        x = 0.1 * rng.integers(0, 5, 100)
        model = LeastAbsoluteDeviations().fit(x, x + noise * rng.normal(size=100))
        assert_allclose(theta(model), [0, 1], atol=1e-11)


def test_no_outlier_moves_the_absolute_line():
    x = np.arange(9.0)
    y = np.where(x == 3, 1e15, 2 * x + 1)
    assert_allclose(theta(LeastAbsoluteDeviations().fit(x, y)), [1, 2], rtol=1e-13)


LINEAR = [LeastSquares(), LeastAbsoluteDeviations(), LocallyWeightedRegression(50)]


@pytest.mark.parametrize("model", LINEAR)
@pytest.mark.parametrize("kind", [np.float16, np.float32, np.float64])
@pytest.mark.parametrize("rows", [20, 3000])
def test_dependence_is_judged_at_the_precision_given(model, kind, rows):
    rng = np.random.default_rng(5)
    celsius, wind = rng.normal(15, 8, (2, rows)).astype(kind)
    y = celsius + rng.normal(size=rows)
    table = pd.DataFrame({"celsius": celsius, "fahrenheit": 1.8 * celsius + 32, "wind": wind})
    for X, column in [
        (table.to_numpy(), "column 1 "),
        (table.astype({"wind": float}), "column 'fahrenheit' "),
        (table.assign(fahrenheit=rng.normal(size=rows), sum=celsius + wind), "column 'sum' "),
    ]:
        with pytest.raises(ValueError, match=column):
            model.fit(X, y)
    assert model.fit(table[["celsius", "wind"]], y).score(table[["celsius", "wind"]], y) > 0.9


def test_a_coarse_column_does_not_condemn_fine_ones():
    rng = np.random.default_rng(6)
    x, gap, other = rng.normal(size=(3, 50))
    table = pd.DataFrame({"x": x, "near": x + 1e-8 * gap, "other": other.astype(np.float32)})
    assert_allclose(LeastSquares().fit(table, gap).predict(table), gap, atol=1e-6)
