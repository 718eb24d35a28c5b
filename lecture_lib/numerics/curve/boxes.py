"""The sums where data is dense, from Taylor moments in boxes: a fast Gauss transform.

In units of tau, with g(u) = exp(−u²/2), a point s from the centre of its box and a query t from the
centre of another, Δ away, have weight g(Δ + s − t) = Σₖ Σₗ g⁽ᵏ⁺ˡ⁾(Δ) · sᵏ/k! · (−t)ˡ/l!.
So a box is summed up once, by its moments Σ sᵏ, and Σw becomes a polynomial in t.
"""

import math

import numpy as np
from numpy.polynomial.polynomial import polyvander
from scipy.special import eval_hermitenorm

from lecture_lib.numerics.curve.points import Points
from lecture_lib.numerics.curve.sums import line_from_sums
from lecture_lib.progress import BLOCK_ENTRIES, blocks
from lecture_lib.validation import Array

TERMS = 20  # enough for the last digit, in boxes up to WIDEST
WIDEST = 0.7  # in units of tau
REACH = 10.0  # in units of tau; beyond it a weight is below 2e-22
TOLERANCE = 3e-11  # on estimated rounding, which keeps the true error well below 1e-9
POWERS = np.arange(TERMS)
FACTORIALS = np.array([float(math.factorial(k)) for k in POWERS])
DERIVATIVE = np.diag(POWERS[1:].astype(float), k=-1)  # coefficients @ DERIVATIVE is d/dt


def box_lines(points: Points, query: Array, tau: float) -> Array:
    """Return heights and leverages at sorted queries; NaN where rounding could spoil them."""
    # A width that is a power of two makes every position within a box exact.
    width = 2.0 ** math.floor(math.log2(WIDEST * tau))
    step = width / tau
    reach = math.ceil(REACH / step)
    offsets = np.arange(-reach, reach + 1, dtype=np.float64)
    level = float(np.clip(0, points.y.min(), points.y.max()))
    homes = np.rint(query / width)
    boxes, moments = _moments(points, level, width, step, homes, reach)
    translation, rounding = _translation(offsets * step, step)

    lines = np.empty((2, len(query)))
    for block in blocks(len(query), 16, "Fitting local lines"):
        targets, target_of = np.unique(homes[block], return_inverse=True)
        wanted = targets[:, None] + offsets
        found = np.searchsorted(boxes, wanted)
        found[boxes[found] != wanted] = -1
        nearby = moments.take(found, axis=1)
        w, wy = nearby.reshape(2, len(targets), -1) @ translation
        # With u = x − query, dw/dt = uw and d²w/dt² = u²w − w: the other sums are derivatives.
        wu = w @ DERIVATIVE
        series = np.stack([w, wu, wu @ DERIVATIVE + w, wy, wy @ DERIVATIVE], axis=1)
        t = (query[block] / width - homes[block]) * step
        powers = np.ascontiguousarray(polyvander(t, TERMS - 1))
        sums = np.einsum("qsk,qk->sq", series[target_of], powers)

        noise = (nearby[0, :, :, 0] @ rounding)[target_of] + 1e-19 * len(points.every_y)
        mean = sums[1] / sums[0]
        trusted = noise * (1 + np.abs(mean)) < TOLERANCE * (sums[2] - mean * sums[1])
        lines[:, block] = np.where(trusted, line_from_sums(sums, 0.0, 1.0), np.nan)
    lines[0] += level
    return lines


def _moments(
    points: Points, level: float, width: float, step: float, homes: Array, reach: int
) -> tuple[Array, Array]:
    """Return the occupied boxes within reach of a query, then an empty one; and Σsᵏ and Σysᵏ."""
    position = points.x / width
    box = np.rint(position)
    starts = np.flatnonzero(np.concatenate([[True], box[1:] != box[:-1]]))
    boxes, sizes = box[starts], np.diff(starts, append=len(box))
    needed = np.searchsorted(homes, boxes - reach) < np.searchsorted(homes, boxes + reach, "right")
    s, count, y = (position - box) * step, points.count, points.y
    if not needed.all():
        keep = np.repeat(needed, sizes)
        s, count, y, boxes, sizes = s[keep], count[keep], y[keep], boxes[needed], sizes[needed]
        starts = np.cumsum(sizes) - sizes

    moments = np.zeros((2, len(boxes) + 1, TERMS))
    for first in range(0, len(s), BLOCK_ENTRIES):  # a stretch of points that fits in the cache
        stretch = slice(first, first + BLOCK_ENTRIES)
        low = np.searchsorted(starts, first, side="right") - 1
        high = np.searchsorted(starts, stretch.stop)
        cuts = np.maximum(starts[low:high] - first, 0)
        terms = np.array([count[stretch], count[stretch] * (y[stretch] - level)])
        for k in range(TERMS):
            moments[:, low:high, k] += np.add.reduceat(terms, cuts, axis=1)
            terms *= s[stretch]
    return np.append(boxes, np.inf), moments


def _translation(delta: Array, step: float) -> tuple[Array, Array]:
    """Return the matrix from nearby moments to coefficients in t, and each box's rounding error."""
    orders = np.arange(2 * TERMS - 1)
    # The n-th derivative of g is (−1)ⁿ Heₙ g, where Heₙ is a Hermite polynomial.
    hermite = eval_hermitenorm(orders, delta[:, None]) * np.exp(-(delta[:, None] ** 2) / 2)
    scale = np.outer((-1.0) ** POWERS / FACTORIALS, 1 / FACTORIALS)
    matrix = hermite.take(POWERS[:, None] + POWERS, axis=1) * scale
    largest_terms = (1 + (np.abs(delta) + step) ** 2) * np.exp(np.abs(delta) * step - delta**2 / 2)
    return matrix.reshape(-1, TERMS), 1e-15 * largest_terms
