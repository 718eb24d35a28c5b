"""A basis for polynomials that stays well conditioned wherever the data lies."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lecture_lib.progress import blocks
from lecture_lib.validation import Array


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

    def to_powers(self, number: type = float) -> NDArray[Any]:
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
