"""Kernels (lessons 6 and 7): `kernel(X, Z)` holds K(x, z) for each row x of X and z of Z."""

import math
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from functools import reduce
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib.numerics.gaussian import gaussian_matrix
from lecture_lib.progress import blocks, watched
from lecture_lib.validation import Array, as_rows, both_as_rows, positive, whole_number

Kernel: TypeAlias = Callable[[Array, Array], ArrayLike]

MERCER_ROUNDING = 1e-10  # generous, because a formula such as ‖x‖² + ‖z‖² − 2xᵀz loses digits
MERCER_ROWS = 1000  # the check's time grows with their cube


def polynomial_kernel(X: Array, Z: Array, degree: int, gamma: float, zeta: float) -> Array:
    """K(x, z) = (ζ + γ xᵀz) to the power `degree`."""
    return reduce(np.multiply, [zeta + gamma * (X @ Z.T)] * degree)  # far quicker than `**`


def gaussian_kernel(X: Array, Z: Array, gamma: float) -> Array:
    """K(x, z) = exp(−γ ‖x − z‖²)."""
    return np.exp(-gamma * ((X[:, None] - Z) ** 2).sum(axis=2))


@dataclass(eq=False)
class LibraryKernel:
    """A kernel with settings that `GridSearchCV` can tune."""

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return dict(vars(self))

    def set_params(self, **settings: Any) -> Self:
        if unknown := settings.keys() - vars(self).keys():
            raise ValueError(f"{self} has no setting called {min(unknown)}.")
        vars(self).update(settings)
        return self


class LinearKernel(LibraryKernel):
    """K(x, x′) = xᵀx′."""

    def __call__(self, X: ArrayLike, Z: ArrayLike) -> Array:
        X, Z = both_as_rows(X, Z)
        return X @ Z.T


@dataclass(eq=False)
class PolynomialKernel(LibraryKernel):
    """The `polynomial_kernel`, with its settings."""

    degree: int = 2
    gamma: float = 1.0
    zeta: float = 1.0

    def __call__(self, X: ArrayLike, Z: ArrayLike) -> Array:
        degree = whole_number("degree", self.degree, least=1)
        gamma, zeta = positive("gamma", self.gamma), positive("zeta", self.zeta, or_zero=True)
        return polynomial_kernel(*both_as_rows(X, Z), degree, gamma, zeta)


class QuadraticFeatureKernel(LibraryKernel):
    """K(x, x′) = 1 + xᵀx′ + (xᵀx′)², the inner product of the plain quadratic features."""

    def __call__(self, X: ArrayLike, Z: ArrayLike) -> Array:
        inner = LinearKernel()(X, Z)
        return 1 + inner + inner**2


@dataclass(eq=False)
class GaussianKernel(LibraryKernel):
    """The `gaussian_kernel`, with its γ, by a route that is quicker and needs less memory."""

    gamma: float

    def __call__(self, X: ArrayLike, Z: ArrayLike) -> Array:
        return gaussian_matrix(*both_as_rows(X, Z), positive("gamma", self.gamma))


def quadratic_features(X: ArrayLike, gamma: float | None = None) -> Array:
    """Map each row to (1, every xᵢ, every ordered product xᵢxⱼ).

    With `gamma` the map is (1, √(2γ) xᵢ, γ xᵢxⱼ), whose kernel is (1 + γ xᵀx′)².
    """
    X = as_rows(X)
    products = (X[:, :, None] * X[:, None, :]).reshape(len(X), X.shape[1] ** 2)
    if gamma is not None:
        X, products = math.sqrt(2 * positive("gamma", gamma)) * X, gamma * products
    return np.column_stack([np.ones(len(X)), X, products])


def gaussian_features(x: ArrayLike, terms: int, gamma: float = 1.0) -> Array:
    """Return φₖ(x) = exp(−γx²) √((2γ)ᵏ / k!) xᵏ for k below `terms`, along a new last axis."""
    k = np.arange(whole_number("terms", terms, least=1))
    u = math.sqrt(2 * positive("gamma", gamma)) * np.asarray(x, dtype=np.float64)[..., None]
    # Add logarithms: xᵏ and k! overflow long before their ratio does.
    log_factorials = np.array([math.lgamma(n + 1) for n in k])
    logarithm = k * np.log(np.where(u == 0, 1, np.abs(u))) - (u**2 + log_factorials) / 2
    return np.sign(u) ** k * np.exp(logarithm)


def power_series(kernel: Kernel) -> list[float] | None:
    """Return a₁, a₂, … if the kernel is known to be a₀ + a₁ xᵀx′ + a₂ (xᵀx′)² + …"""
    if type(kernel) is PolynomialKernel:
        Q, gamma, zeta = int(kernel.degree), float(kernel.gamma), float(kernel.zeta)
        return [math.comb(Q, k) * gamma**k * zeta ** (Q - k) for k in range(1, Q + 1)]
    if type(kernel) is QuadraticFeatureKernel:
        return [1.0, 1.0]
    return [1.0] if type(kernel) is LinearKernel else None


def require_mercer(K: Array, so_it: str = "has no margin to maximise") -> None:
    """Check Mercer's condition: a Gram matrix is symmetric, and has no negative eigenvalue."""
    allowance = MERCER_ROUNDING * len(K) * (np.abs(K).max() or 1)
    fault = "it is not even symmetric: K(x, z) differs from K(z, x)"
    if np.abs(K - K.T).max() <= allowance:
        try:
            np.linalg.cholesky(K + allowance * np.eye(len(K)))  # quicker than the eigenvalues
            return
        except np.linalg.LinAlgError:
            fault = f"it has the eigenvalue {np.linalg.eigvalsh(K)[0]:.3g}"
    raise ValueError(
        f"The kernel is not positive semi-definite on this data ({fault}), so it fails Mercer's "
        f"condition and {so_it}. Build it from sums and products of kernels."
    )


def checked_copy(kernel: Kernel, X: Array, so_it: str) -> Kernel:
    """Return a kernel that is valid on X, and safe from later changes to its settings."""
    largest = np.abs(X).argmax() // X.shape[1]
    gram(kernel, X[[largest]], X[[0, largest]])  # reports a fault or an overflow before any work
    if type(kernel) is not GaussianKernel and power_series(kernel) is None:
        parts = math.ceil(len(X) / MERCER_ROWS)
        for start in watched(range(parts), "Checking the kernel"):
            require_mercer(gram(kernel, X[start::parts], X[start::parts]), so_it)
    return deepcopy(kernel) if hasattr(kernel, "set_params") else kernel


def gram(kernel: Kernel, X: ArrayLike, Z: ArrayLike) -> Array:
    """Return `kernel(X, Z)`, having checked that it is a finite matrix of the right shape."""
    if not callable(kernel) or isinstance(kernel, type):
        raise ValueError(
            "kernel must be a kernel such as GaussianKernel(gamma=1) or LinearKernel(), "
            f"or your own function kernel(X, Z); got {kernel!r}."
        )
    X, Z = both_as_rows(X, Z)
    with np.errstate(over="ignore", invalid="ignore"):  # reported below, with the fix
        K = np.asarray(kernel(X, Z), dtype=np.float64)
    if K.shape != (len(X), len(Z)):
        raise ValueError(
            "kernel(X, Z) must return one value for each row of X and each row of Z, as X @ Z.T "
            f"does: shape {(len(X), len(Z))} here, but it returned shape {K.shape}."
        )
    if not np.isfinite(K).all():
        raise ValueError(
            "kernel(X, Z) returned NaN or infinity. Check its formula; if its values are too "
            "large for floating point, scale the features or lower gamma or the degree."
        )
    return K


def kernel_sum(kernel: Kernel, centres: ArrayLike, weights: ArrayLike, queries: ArrayLike) -> Array:
    """Return Σₙ weights[n] K(x, centres[n]) at each query x, a block of queries at a time."""
    centres, queries = both_as_rows(centres, queries)
    weights = np.asarray(weights, dtype=np.float64)
    if type(kernel) is LinearKernel:
        return queries @ (centres.T @ weights)
    sums = np.zeros((len(queries), *weights.shape[1:]))
    # With many features a block needs more rows to repay the work of preparing the centres.
    least = min(8 * centres.shape[1], 256)
    for rows in blocks(len(queries) if len(centres) else 0, len(centres), "Summing", least):
        sums[rows] = gram(kernel, queries[rows], centres) @ weights
    return sums
