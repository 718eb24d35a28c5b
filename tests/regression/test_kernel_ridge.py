import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.kernel_ridge import KernelRidge as Reference

from lecture_lib.kernels import GaussianKernel, LinearKernel, PolynomialKernel
from lecture_lib.regression import KernelRidge
from tests.regression.exact import SIX_X, SIX_Y


@pytest.mark.parametrize("rows", [7, 500])
@pytest.mark.parametrize(
    ("kernel", "options"),
    [
        (LinearKernel(), {"kernel": "linear"}),
        (PolynomialKernel(3, 0.5, 2), {"kernel": "poly", "degree": 3, "gamma": 0.5, "coef0": 2}),
        (GaussianKernel(0.7), {"kernel": "rbf", "gamma": 0.7}),
        (lambda X, Z: np.exp(-np.abs(X[:, None] - Z).sum(2)), {"kernel": "laplacian", "gamma": 1}),
    ],
)
def test_it_agrees_with_scikit_learn(kernel, options, rows):
    rng = np.random.default_rng(0)
    X, y, queries = rng.normal(size=(rows, 2)), rng.normal(size=rows), rng.normal(size=(200, 2))
    model, reference = KernelRidge(kernel, 0.3).fit(X, y), Reference(0.3, **options).fit(X, y)
    assert_allclose(model.alpha_, reference.dual_coef_, atol=1e-9)
    assert_allclose(model.predict(queries), reference.predict(queries), atol=1e-9)
    assert_allclose(model.equivalent_weights(queries) @ y, reference.predict(queries), atol=1e-9)


def test_no_ridge_interpolates():
    assert_allclose(KernelRidge(GaussianKernel(1), 0).fit(SIX_X, SIX_Y).predict(SIX_X), SIX_Y)


def test_changing_the_kernel_waits_for_the_next_fit():
    model = KernelRidge(GaussianKernel(1), 0.1).fit(SIX_X, SIX_Y)
    before = model.predict([2.5])
    assert model.set_params(kernel__gamma=9).predict([2.5]) == before


@pytest.mark.parametrize(
    ("kernel", "scale", "message"),
    [
        (PolynomialKernel(2), 1000, "scale the features"),
        (PolynomialKernel(3), 1000, "scale the features"),
        (lambda X, Z: -X @ Z.T, 1, "Mercer"),
        (lambda X, Z: X @ Z.T + X, 1, "not even symmetric"),
    ],
)
def test_an_unsolvable_system_is_explained(kernel, scale, message):
    with pytest.raises(ValueError, match=message):
        KernelRidge(kernel, 0.01).fit(np.multiply(SIX_X, scale), SIX_Y)
