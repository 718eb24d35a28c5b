"""The regression models against statsmodels and scikit-learn, on the same data."""

import warnings
from collections.abc import Callable, Iterator

import numpy as np
from sklearn.datasets import load_diabetes
from sklearn.kernel_ridge import KernelRidge as PeerKernelRidge
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, scale
from statsmodels.nonparametric.kernel_regression import KernelReg
from statsmodels.nonparametric.smoothers_lowess import lowess

from benchmarks.report import Row, best_time
from benchmarks.worst_case import print_with_worst
from lecture_lib import GaussianKernel, KernelRidge, LocallyWeightedRegression, PolynomialRegression
from lecture_lib.validation import Array

QUERIES = 400
TRICUBE_REACH = 2.63  # a tricube weight that reaches this many tau has the Gaussian's variance


def report() -> None:
    # KernelReg announces a change to its random numbers, which these fits do not use.
    warnings.filterwarnings("ignore", "After 0.17", FutureWarning)
    print_with_worst("Local lines", local_lines())
    print_with_worst("Local planes", local_planes())
    print_with_worst("Polynomials and kernel ridge", other_models())


def local_lines() -> Iterator[Row]:
    for size, shape, tau in [
        (100, "even", 0.1),
        (100, "skewed", 0.2),
        (2_000, "even", 0.02),
        (2_000, "clustered", 0.1),
        (20_000, "tied", 0.05),
        (100_000, "skewed", 0.05),
        (1_000_000, "even", 0.02),
    ]:
        yield against_kernel_reg(size, shape, tau)
    for size, shape, tau in [
        (2_000, "even", 0.02),
        (2_000, "even", 0.06),
        (20_000, "tied", 0.02),
        (100_000, "even", 0.005),
        (1_000_000, "even", 0.02),
    ]:
        yield against_lowess(size, shape, tau)
    for shape in ["even", "clustered"]:
        yield choosing_tau(500, shape)


def local_planes() -> Iterator[Row]:
    for size in (500, 10_000, 100_000):
        for features, shape, tau in [
            (2, "even", 0.3),
            (3, "clustered", 0.5),
            (5, "skewed", 1),
            (10, "even", 1.5),
        ]:
            yield planes(shape, *_surface(size, features, shape), tau)
    patients, progression = load_diabetes(return_X_y=True)
    yield planes("diabetes", scale(patients), scale(progression), 2)
    for size, features, tau in [(500, 10, 2), (5_000, 5, 1), (20_000, 2, 0.3)]:
        yield leaving_out(*_surface(size, features, "even"), tau)
    for size, features in [(500, 2), (500, 4)]:
        yield choosing_tau_for_planes(*_surface(size, features, "even"))


def other_models() -> Iterator[Row]:
    for size, shape, degree, ridge in [
        (20, "even", 3, 0.0),
        (100, "even", 9, 0.01),
        (2_000, "skewed", 5, 0.0),
        (200_000, "even", 8, 0.0),
        (200_000, "clustered", 8, 0.01),
    ]:
        yield polynomial(size, shape, degree, ridge)
    for size, features in [(100, 1), (1_000, 2), (1_000, 50), (3_000, 2)]:
        yield kernel_ridge(size, features)


def against_kernel_reg(size: int, shape: str, tau: float) -> Row:
    x, y, queries = _curve(size, shape)
    return _compare(
        f"LWR fit and {QUERIES} queries, N = {size:,}, {shape}, τ = {tau}",
        "statsmodels KernelReg",
        lambda: LocallyWeightedRegression(tau).fit(x, y).predict(queries),
        lambda: KernelReg(y, x, "c", bw=[tau]).fit(queries)[0],
        target=10 if size >= 100_000 else 5,
    )


def against_lowess(size: int, shape: str, tau: float) -> Row:
    x, y, queries = _curve(size, shape)
    fraction = 2 * TRICUBE_REACH * tau / np.ptp(x)
    return _compare(
        f"LWR fit and {QUERIES} queries, N = {size:,}, {shape}, τ = {tau}",
        "statsmodels lowess",
        lambda: LocallyWeightedRegression(tau).fit(x, y).predict(queries),
        lambda: lowess(y, x, frac=fraction, it=0, xvals=queries),
        target=2,
        tolerance=0.08,  # another weight function, so only a similar curve
    )


def choosing_tau(size: int, shape: str) -> Row:
    x, y, _ = _curve(size, shape)
    ours_seconds, model = best_time(lambda: LocallyWeightedRegression("loo").fit(x, y))
    peer_seconds, peer = best_time(lambda: KernelReg(y, x, "c", bw="cv_ls"))
    # The error is flat near its least value, so compare errors and not the two tau.
    peer_error = LocallyWeightedRegression(abs(peer.bw[0])).fit(x, y).leave_one_out_error()
    if not model.leave_one_out_error() <= peer_error * (1 + 1e-5):
        raise AssertionError(f"KernelReg found a better tau, {peer.bw[0]}, than {model.tau_}.")
    work = f"τ by leave-one-out, N = {size:,}, {shape}"
    return Row(work, "statsmodels KernelReg cv_ls", ours_seconds, peer_seconds, 10)


def planes(shape: str, X: Array, y: Array, tau: float) -> Row:
    (size, features), queries = X.shape, 0.98 * X[:QUERIES]
    return _compare(
        f"LWR fit and {QUERIES} queries, {size:,} × {features}, {shape}, τ = {tau}",
        "statsmodels KernelReg",
        lambda: LocallyWeightedRegression(tau).fit(X, y).predict(queries),
        lambda: KernelReg(y, X, "c" * features, bw=[tau] * features).fit(queries)[0],
        target=10,
        tolerance=1e-9,
    )


def leaving_out(X: Array, y: Array, tau: float) -> Row:
    """One try of a search for tau, at sizes where the peer's whole search would take hours."""
    peer = KernelReg(y, X, "c" * X.shape[1], bw=[tau] * X.shape[1])
    return _compare(
        f"One leave-one-out error, {len(X):,} × {X.shape[1]}, τ = {tau}",
        "statsmodels KernelReg",
        lambda: LocallyWeightedRegression(tau).fit(X, y).leave_one_out_error(),
        lambda: peer.cv_loo(peer.bw, peer.est["ll"]),
        target=10,
        tolerance=1e-9,
    )


def choosing_tau_for_planes(X: Array, y: Array) -> Row:
    """The peer finds a tau for each feature, so only `leaving_out` can compare the answers."""
    ours_seconds, _ = best_time(lambda: LocallyWeightedRegression("loo").fit(X, y))
    peer_seconds, _ = best_time(lambda: KernelReg(y, X, "c" * X.shape[1], bw="cv_ls"))
    work = f"τ by leave-one-out, {len(X):,} × {X.shape[1]}"
    return Row(work, "statsmodels KernelReg cv_ls", ours_seconds, peer_seconds, 10)


def polynomial(size: int, shape: str, degree: int, ridge: float) -> Row:
    x, y, queries = _curve(size, shape)

    def peer() -> Array:
        model = Ridge(ridge) if ridge else LinearRegression()
        pipeline = make_pipeline(PolynomialFeatures(degree, include_bias=False), model)
        return pipeline.fit(x[:, None], y).predict(queries[:, None])

    return _compare(
        f"Polynomial fit and predict, N = {size:,}, {shape}, degree {degree}, ridge {ridge}",
        "scikit-learn pipeline",
        lambda: PolynomialRegression(degree, ridge).fit(x, y).predict(queries),
        peer,
        target=1,
    )


def kernel_ridge(size: int, features: int) -> Row:
    rng = np.random.default_rng(0)
    X, queries = rng.normal(size=(size, features)), rng.normal(size=(QUERIES, features))
    y, gamma = np.sin(2 * X[:, 0]) + 0.1 * rng.normal(size=size), 1 / features
    return _compare(
        f"Kernel ridge fit and predict, N = {size:,}, d = {features}",
        "scikit-learn KernelRidge",
        lambda: KernelRidge(GaussianKernel(gamma), 0.1).fit(X, y).predict(queries),
        lambda: PeerKernelRidge(0.1, kernel="rbf", gamma=gamma).fit(X, y).predict(queries),
        target=1,
    )


def _curve(size: int, shape: str) -> tuple[Array, Array, Array]:
    """Return noisy samples of a smooth curve on about −1 to 1, and queries among them."""
    rng = np.random.default_rng(0)
    x = {
        "even": rng.uniform(-1, 1, size),
        "skewed": 2 * rng.beta(1.5, 4, size) - 1,
        "clustered": rng.choice([-0.7, 0, 0.7], size) + 0.12 * rng.normal(size=size),
        "tied": rng.uniform(-1, 1, size).round(3),
    }[shape]
    y = np.sin(4 * x) + 0.1 * rng.normal(size=size)
    return x, y, np.linspace(*np.quantile(x, [0.01, 0.99]), QUERIES)


def _surface(size: int, features: int, shape: str) -> tuple[Array, Array]:
    """Return noisy samples of a smooth surface over features with a spread of about 1."""
    rng = np.random.default_rng(0)
    X = {
        "even": rng.uniform(-2, 2, (size, features)),
        "skewed": rng.gamma(4, 0.5, (size, features)),
        "clustered": rng.choice([-2, 2], (size, 1)) + 0.5 * rng.normal(size=(size, features)),
    }[shape]
    return X, np.sin(2 * X).sum(axis=1) + 0.1 * rng.normal(size=size)


def _compare(
    work: str,
    peer_name: str,
    ours: Callable[[], Array],
    peer: Callable[[], Array],
    *,
    target: float,
    tolerance: float = 1e-6,
) -> Row:
    ours_seconds, answer = best_time(ours)
    peer_seconds, peer_answer = best_time(peer)
    np.testing.assert_allclose(answer, peer_answer, rtol=0, atol=tolerance, err_msg=work)
    return Row(work, peer_name, ours_seconds, peer_seconds, target)
