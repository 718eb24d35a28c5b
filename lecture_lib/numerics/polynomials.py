"""A polynomial fit that keeps its digits on years, areas in the thousands and high degrees."""

import math
from decimal import Context, Decimal, localcontext
from typing import NamedTuple

import numpy as np

from lecture_lib.numerics.normal_equations import Triangle, by_cholesky, by_qr
from lecture_lib.progress import blocks, watched
from lecture_lib.validation import Array

WIDEST_POWERS = 6  # in orders of magnitude; a penalty across more of them needs long decimals
SPARE_DIGITS = 50  # a float's 17, squared, and as many again
LEAST_REMAINDER = 1e-3  # dividing by a smaller 1 − leverage would lose over three digits

as_decimals = np.vectorize(Decimal, otypes=[object])


class PolynomialFit:
    """The best polynomial, as `theta` in Newton's basis and as `coefficients` of raw powers."""

    def __init__(self, x: Array, y: Array, degree: int, ridge: float) -> None:
        self.level = float(np.clip(0, y.min(), y.max()))
        self.x, self.y, self.degree, self.ridge = x, y - self.level, degree, ridge
        self.basis, columns = newton_basis(x, degree)
        if ridge == 0 and not columns[-1].any():
            raise ValueError(
                f"X has too few distinct x for degree={degree}, which needs {degree + 1}; it has "
                f"{len(np.unique(x))} (n_samples={len(x)}). Lower the degree, or set ridge above 0."
            )
        with np.errstate(over="ignore", invalid="ignore"):  # long decimals take over
            powers = self.basis.to_powers()
            penalty = math.sqrt(ridge) * powers[1:]
        fragile = ridge > 0 and degree * abs(math.log10(np.abs(x).max() or 1)) > WIDEST_POWERS
        if not fragile and (triangle := by_cholesky(columns, self.y, penalty)):
            theta = triangle.solve(columns, self.y, penalty)
            solution: tuple[np.ndarray, ...] = theta, np.linalg.inv(triangle.R).T, powers @ theta
        else:
            solution = _in_decimals(self.basis, by_qr(columns, self.y), ridge)
        self.theta, self.root, self.coefficients = solution  # rootᵀroot = (XᵀX + PᵀP)⁻¹
        self.coefficients[0] += self.level

    def heights(self, x: Array) -> Array:
        return self.level + self.basis.evaluate(self.theta, x)

    def leave_one_out_error(self) -> float:
        """Leaving a row out divides its residual by 1 − leverage. Near 0/0, really leave it out."""
        x, y = self.x, self.y
        counts = np.unique(x, return_counts=True)[1]
        if len(counts) - (counts.min() == 1) < (1 if self.ridge else self.degree + 1):
            return math.inf
        columns = newton_basis(x, self.degree)[1]
        remainder = 1 - np.square(self.root @ columns).sum(axis=0)
        residuals = (y - self.theta @ columns) / np.maximum(remainder, LEAST_REMAINDER)
        with np.errstate(over="ignore"):
            for n in watched(np.flatnonzero(remainder < LEAST_REMAINDER).tolist(), "Leaving out"):
                rest = PolynomialFit(np.delete(x, n), np.delete(y, n), self.degree, self.ridge)
                residuals[n] = y[n] - rest.heights(x[n : n + 1])[0]
            return float(np.mean(residuals**2))


class NewtonBasis(NamedTuple):
    """p₀ = 1 and pₖ₊₁(x) = pₖ(x) (x − nodes[k]) / units[k].

    Each node is the data point where the last polynomial was largest (Leja's order), so the next
    one is unlike all before it. Only differences of x appear, so an offset costs nothing.
    """

    nodes: Array
    units: Array

    def evaluate(self, theta: Array, x: Array) -> Array:
        """Return Σₖ θₖ pₖ(x), by Horner's rule."""
        heights = np.full(len(x), theta[-1])
        for block in blocks(len(x), 1, "Evaluating"):
            height = heights[block]
            for k in reversed(range(len(self.nodes))):
                height *= (x[block] - self.nodes[k]) / self.units[k]
                height += theta[k]
        return heights

    def to_powers(self, number: type = float) -> np.ndarray:
        """Return the matrix whose column k holds pₖ's coefficients for 1, x, x², …"""
        matrix = np.full((len(self.nodes) + 1,) * 2, number(0))
        matrix[0, 0] = number(1)
        for k, (node, unit) in enumerate(zip(self.nodes, self.units, strict=True)):
            matrix[1:, k + 1] = matrix[:-1, k]
            matrix[:, k + 1] = (matrix[:, k + 1] - number(node) * matrix[:, k]) / number(unit)
        return matrix


def newton_basis(x: Array, degree: int) -> tuple[NewtonBasis, Array]:
    """Return a basis suited to x, and its values there, one polynomial to a row.

    Once every distinct x has been a node, the remaining rows are exactly zero.
    """
    columns = np.zeros((degree + 1, len(x)))
    columns[0] = 1
    nodes, units = np.zeros(degree), np.ones(degree)
    # Starting nearest to 0 keeps the constant coefficient from being a difference of large terms.
    largest = np.abs(x).argmin()
    for k in range(degree):
        nodes[k] = x[largest]
        column = np.subtract(x, nodes[k], out=columns[k + 1])
        column *= columns[k]
        highest, lowest = column.argmax(), column.argmin()
        largest = highest if column[highest] >= -column[lowest] else lowest
        if column[largest] == 0:
            break
        units[k] = 2.0 ** math.frexp(column[largest])[1]  # dividing by a power of two is exact
        column /= units[k]
    return NewtonBasis(nodes, units), columns


def _in_decimals(basis: NewtonBasis, triangle: Triangle, ridge: float) -> tuple[Array, ...]:
    """Solve (RᵀR + ridge·TᵀT) θ = Rᵀz in as many digits as it needs; Tθ is the raw coefficients.

    A penalty on the raw powers of years sets terms of 1e40 against terms of 1. No basis suits both
    the data and that penalty, but there are only degree + 1 unknowns.
    """
    orders_of_magnitude = np.abs(np.log10(basis.units)) + np.log10(2 + np.abs(basis.nodes))
    digits = SPARE_DIGITS + 2 * orders_of_magnitude.sum() + abs(np.log10(ridge or 1))
    with localcontext(Context(prec=int(digits))):
        R, powers = as_decimals(triangle.R), basis.to_powers(Decimal)
        matrix = R.T @ R + Decimal(ridge) * (powers[1:].T @ powers[1:])
        # Gaussian elimination, which factors the matrix as L D Lᵀ and leaves L⁻¹ in `steps`.
        steps = as_decimals(np.eye(len(matrix)))
        for k in range(len(matrix) - 1):
            factors = matrix[k + 1 :, k, None] / matrix[k, k]
            matrix[k + 1 :, k + 1 :] -= factors * matrix[k, k + 1 :]
            steps[k + 1 :, : k + 1] -= factors * steps[k, : k + 1]
        pivots = matrix.diagonal()
        theta = steps.T @ (steps @ (R.T @ as_decimals(triangle.z)) / pivots)
        root = steps / np.sqrt(pivots)[:, None]
        return theta.astype(float), root.astype(float), (powers @ theta).astype(float)
