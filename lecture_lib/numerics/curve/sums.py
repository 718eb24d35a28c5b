"""A weighted line from five sums, and those sums taken point by point."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from lecture_lib.numerics.curve.points import PINNED, Neighbourhoods, Points, log_weight_ratio
from lecture_lib.progress import BLOCK_ENTRIES, watched
from lecture_lib.validation import Array, Indices


def line_from_sums(sums: Array, at: Array | float, own_weight: Array | float) -> Array:
    """Turn Σw, Σwu, Σwu², Σwy and Σwuy into the line's height at u = `at`, and a leverage.

    The leverage is the share of that height that a row there, of weight `own_weight`, would own.
    """
    w, wu, wuu, wy, wuy = sums
    mean = wu / w
    spread = wuu - mean * wu
    lever = at - mean
    height = wy / w + lever * ((wuy - mean * wy) / spread)
    return np.array([height, own_weight * (1 / w + lever**2 / spread)])


def weight_at_query(reference: Array, query: Array, tau: float, cap: float = PINNED) -> Array:
    """Return the weight of a row at the query itself, when `reference` has weight 1."""
    return np.exp(np.minimum(((query - reference) / tau) ** 2 / 2, cap))


def unit_of_length(x: Array, nearest: Array, second: Array) -> Array:
    """Return a unit in which neither the longest lever nor the shortest is unsafe to square."""
    return np.sqrt(x[..., -1] - x[..., 0]) * np.sqrt(np.abs(second - nearest))


def direct_lines(
    points: Points, near: Neighbourhoods, tau: float, without: Indices | None = None
) -> Array:
    """Return heights and leverages by visiting every point of each neighbourhood."""
    sizes = near.stop - near.start
    order = np.argsort(sizes)[::-1]  # neighbourhoods of like size share a rectangular block
    blocks, done = [], 0
    while done < len(order):
        blocks.append(order[done : done + max(1, BLOCK_ENTRIES // sizes[order[done]])])
        done += len(blocks[-1])
    lines = np.empty((2, len(order)))
    for block in watched(blocks, "Fitting local lines"):
        left_out = None if without is None else without[block]
        lines[:, block] = _block_of_lines(points, near.select(block), tau, left_out)
    return lines


def _block_of_lines(
    points: Points, near: Neighbourhoods, tau: float, without: Indices | None
) -> Array:
    width = int((near.stop - near.start).max())
    start = np.minimum(near.start, len(points.x) - width)

    def windows(values: Array) -> Array:
        return values if width == len(values) else sliding_window_view(values, width)[start]

    x, nearest, second = windows(points.x), points.x[near.nearest], points.x[near.second]
    w = log_weight_ratio(x, second[:, None], near.query[:, None], tau)
    np.exp(np.minimum(w, PINNED, out=w), out=w)
    if len(points.x) < len(points.every_y):
        w *= windows(points.count)
    if without is not None:
        w[np.arange(len(w)), without - start] = 0

    # Measure from the heaviest point, then from the weighted mean, so that no sum cancels.
    unit, level = unit_of_length(x, nearest, second), points.y[near.nearest]
    u, y = x - nearest[:, None], windows(points.y) - level[:, None]
    u /= unit[:, None]
    total = w.sum(axis=1)
    mean = np.vecdot(w, u) / total
    u -= mean[:, None]
    wu = w * u
    sums = np.array([total, wu.sum(axis=1), np.vecdot(wu, u), np.vecdot(w, y), np.vecdot(wu, y)])
    at = (near.query - nearest) / unit - mean
    lines = line_from_sums(sums, at, weight_at_query(second, near.query, tau))
    lines[0] += level
    return lines
