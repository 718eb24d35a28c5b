import math
import subprocess
import sys

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.base import clone
from sklearn.metrics import pairwise

from lecture_lib.kernels import (
    GaussianKernel,
    LinearKernel,
    PolynomialKernel,
    QuadraticFeatureKernel,
    gaussian_features,
    gram,
    kernel_sum,
    quadratic_features,
)

KERNELS = [LinearKernel(), PolynomialKernel(3, 0.5), QuadraticFeatureKernel(), GaussianKernel(0.3)]


def points(rows, features, seed=0):
    return np.random.default_rng(seed).normal(size=(rows, features))


@pytest.mark.parametrize("features", [1, 2, 20])
def test_kernels_match_scikit_learn(features):
    X, Z = points(7, features), points(5, features, seed=1)
    assert_allclose(LinearKernel()(X, Z), pairwise.linear_kernel(X, Z))
    assert_allclose(GaussianKernel(0.3)(X, Z), pairwise.rbf_kernel(X, Z, 0.3), rtol=1e-12)
    for degree in range(1, 8):
        expected = pairwise.polynomial_kernel(X, Z, degree, 0.5, 2)
        assert_allclose(PolynomialKernel(degree, 0.5, 2)(X, Z), expected, rtol=1e-11)


@pytest.mark.parametrize("kernel", KERNELS)
def test_gram_matrices_are_positive_semidefinite(kernel):
    for seed in range(5):
        X = points(30, 1 + seed, seed)
        K = kernel(X, X)
        assert_allclose(K, K.T, rtol=1e-12)
        assert np.linalg.eigvalsh(K)[0] > -1e-12 * K.max()


@pytest.mark.parametrize("kernel", KERNELS)
def test_a_list_of_integers_is_one_feature(kernel):
    assert_allclose(kernel([1, 2, 3], [4]), kernel([[1.0], [2.0], [3.0]], [[4.0]]))


def test_integer_inputs_do_not_overflow():
    assert PolynomialKernel(6)([2000], [2000])[0, 0] == pytest.approx(4_000_001**6)


@pytest.mark.parametrize("features", [1, 10])
def test_gaussian_kernel_survives_offsets_and_distant_clusters(features):
    X = np.round(points(6, features) * 8) / 8  # still exact after the shift
    K = GaussianKernel(0.1)(X, X)
    assert_allclose(GaussianKernel(0.1)(X + 1.7e9, X + 1.7e9), K, rtol=1e-12)
    both = np.vstack([X, X + 1.7e9])
    assert_allclose(GaussianKernel(0.1)(both, both), np.kron(np.eye(2), K), rtol=1e-12)


def test_quadratic_features_give_their_kernels():
    X, Z = points(4, 3), points(5, 3, seed=1)
    assert_allclose(quadratic_features([[2, 3]]), [[1, 2, 3, 4, 6, 6, 9]])
    assert_allclose(quadratic_features(X) @ quadratic_features(Z).T, QuadraticFeatureKernel()(X, Z))
    for gamma in (0.001, 1, 1000):
        inner = quadratic_features(X, gamma) @ quadratic_features(Z, gamma).T
        assert_allclose(inner, (1 + gamma * X @ Z.T) ** 2)


def test_gaussian_features_close_on_the_kernel():
    assert gaussian_features(0.7, 30) @ gaussian_features(0.9, 30) == pytest.approx(0.96078944)
    x = np.array([-9.0, -0.5, 0.0, 0.3, 8.9, 9.0])
    features = gaussian_features(x, 1500, gamma=5)
    assert_allclose(features @ features.T, GaussianKernel(5)(x, x), atol=1e-10)


@pytest.mark.parametrize("k", [0, 1, 5, 301])
def test_each_gaussian_feature_matches_high_precision(k):
    x = mpmath.mpf(-7)
    exact = mpmath.exp(-2 * x**2) * mpmath.sqrt(4**k / mpmath.factorial(k)) * x**k
    assert gaussian_features([-7], 302, gamma=2)[0, k] == pytest.approx(float(exact), 1e-11, 0)


@pytest.mark.parametrize("kernel", [*KERNELS, lambda X, Z: (X @ Z.T) ** 2])
def test_kernel_sum_equals_the_whole_product(kernel):
    centres, queries, weights = points(300, 2), points(1000, 2, seed=1), points(300, 1)[:, 0]
    expected = kernel(queries, centres) @ weights
    assert_allclose(kernel_sum(kernel, centres, weights, queries), expected, atol=1e-9)
    assert not kernel_sum(kernel, centres[:0], [], queries).any()


def test_settings_can_be_cloned_and_changed():
    kernel = clone(PolynomialKernel(degree=3)).set_params(gamma=2)
    assert kernel.get_params() == {"degree": 3, "gamma": 2, "zeta": 1}
    assert kernel([1], [1])[0, 0] == 27


@pytest.mark.parametrize(
    ("kernel", "message"),
    [
        (GaussianKernel(0), "gamma must be"),
        (GaussianKernel(math.nan), "gamma must be"),
        (PolynomialKernel(gamma=-1), "gamma must be"),
        (PolynomialKernel(degree=2.5), "degree must be"),
        (PolynomialKernel(degree=0), "degree must be"),
        (PolynomialKernel(zeta=-1), "zeta must be"),
        (PolynomialKernel(degree=2000), "too large"),
        ("rbf", "kernel must be"),
        (LinearKernel, "kernel must be"),
        (lambda X, Z: Z @ X.T, r"shape \(3, 2\) here"),
        (lambda X, Z: np.log(-X @ Z.T), "NaN"),
    ],
)
def test_faulty_kernels_are_explained(kernel, message):
    with pytest.raises(ValueError, match=message):
        gram(kernel, [1, 2, 3], [1, 2])


def test_mismatched_features_are_explained():
    with pytest.raises(ValueError, match="same number of features"):
        GaussianKernel(1)(points(3, 2), [1, 2])


def test_kernels_and_array_checks_need_numpy_alone():
    code = (
        "import sys; sys.modules.update(dict.fromkeys(['scipy', 'sklearn', 'pandas', 'tqdm']));"
        "from lecture_lib import kernels, validation; from lecture_lib.svm import NotSolvedError;"
        "kernels.GaussianKernel(1)(validation.finite_numbers('x', [[1] * 5]), [[2] * 5])"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_an_unknown_setting_is_refused():
    with pytest.raises(ValueError, match="no setting called degree"):
        GaussianKernel(1).set_params(degree=2)
