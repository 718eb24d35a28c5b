"""Least squares through a triangle: by Cholesky where that is safe, and by QR for the rest.

Throughout, `columns` is Xᵀ, and a penalty adds ‖Pθ‖² to the sum of squared residuals.
"""

from typing import NamedTuple

import numpy as np
from scipy.linalg import cho_solve, solve_triangular

from lecture_lib.progress import blocks
from lecture_lib.validation import Array

WORST_CONDITION = 1e6  # of XᵀX; up to here, one refinement wins back the digits that squaring lost
FEW_ROWS = 4096  # up to here, one or two more digits cost nothing that anyone would notice


class Triangle(NamedTuple):
    """Rθ = z has the same solution as the whole problem, and RᵀR = XᵀX + PᵀP."""

    R: Array
    z: Array
    delicate: bool

    def solve(self, columns: Array, y: Array, penalty: Array | None = None) -> Array:
        """Return θ, refined by fitting its residuals a second time."""
        theta = solve_triangular(self.R, self.z)
        products = _careful_products if self.delicate or len(y) <= FEW_ROWS else np.matmul
        gradient = products(columns, y - theta @ columns)
        if penalty is not None:
            gradient -= penalty.T @ (penalty @ theta)
        return theta + cho_solve((self.R, False), gradient)


def by_cholesky(columns: Array, y: Array, penalty: Array | None = None) -> Triangle | None:
    """Factorise XᵀX + PᵀP, or return None if forming it loses too many digits."""
    with np.errstate(all="ignore"):
        matrix = columns @ columns.T + (0 if penalty is None else penalty.T @ penalty)
        norms = np.sqrt(matrix.diagonal())
        matrix /= np.outer(norms, norms)
    values = np.linalg.eigvalsh(matrix) if np.isfinite(matrix).all() else None
    if values is None or values[-1] > WORST_CONDITION * values[0]:
        return None
    R = np.linalg.cholesky(matrix, upper=True) * norms
    return Triangle(R, solve_triangular(R, columns @ y, trans="T"), delicate=False)


def by_qr(columns: Array, y: Array) -> Triangle:
    """Factorise X = QR, a block of rows at a time. Nothing is squared."""
    count = len(columns)
    R = np.zeros((count + 1, count + 1))
    for block in blocks(len(y), count, "Factorising", least=8 * count):
        R[:] = np.linalg.qr(np.vstack([np.vstack([columns[:, block], y[block]]).T, R]), mode="r")
    return Triangle(R[:count, :count], R[:count, count], delicate=True)


def _careful_products(columns: Array, residuals: Array) -> Array:
    """Return Xᵀr with extra digits, for entries of X up to 1. At the best θ its terms all cancel.

    The leading bits of the two factors multiply and add with no rounding at all; what is left
    over is too small for its rounding to matter.
    """
    bits = (52 - len(residuals).bit_length()) // 2
    exponent = np.frexp(np.abs(residuals).max())[1]
    coarse = np.rint(columns * 2.0**bits) / 2.0**bits
    leading = np.ldexp(np.rint(np.ldexp(residuals, bits - exponent)), exponent - bits)
    return coarse @ leading + (coarse @ (residuals - leading) + (columns - coarse) @ residuals)
