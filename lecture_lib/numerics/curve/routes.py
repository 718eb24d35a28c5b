"""The fitted curve and its leave-one-out error, each query taking the cheapest accurate route."""

import math

import numpy as np

from lecture_lib.numerics.curve.boxes import box_lines
from lecture_lib.numerics.curve.points import Points
from lecture_lib.numerics.curve.sums import direct_lines
from lecture_lib.numerics.curve.tilt import LEAST_WORK, tilted_lines
from lecture_lib.validation import Array

CROWDED = 48  # a neighbourhood with more points than this is worth a series
QUERIES_AT_ONCE = 2**18  # bounds the memory
LONELY = 0.9  # above this leverage, dividing by 1 − leverage loses a digit or more


def heights(points: Points, query: Array, tau: float) -> Array:
    """Return h(query) for each query."""
    order = np.argsort(query)
    result = np.empty(len(query))
    result[order] = _lines(points, query[order], points.usable(tau))[0]
    return result


def leave_one_out_error(points: Points, tau: float) -> float:
    """Return the mean squared error of predicting each row from all the others."""
    if len(points.x) == 2 and points.count.min() == 1:
        return math.inf
    tau = points.usable(tau)
    height, leverage = _lines(points, points.x, tau)
    # Leaving a row out divides its residual by 1 − leverage. Near 0/0, really leave it out.
    lonely = np.flatnonzero(leverage > LONELY)
    if len(lonely):
        with np.errstate(all="ignore"):
            near = points.around(points.x[lonely], tau, without=lonely)
            height[lonely] = direct_lines(points, near, tau, without=lonely)[0]
        leverage[lonely] = 0
    rows = points.count.astype(np.intp)
    residuals = (points.every_y - height.repeat(rows)) / (1 - leverage.repeat(rows))
    with np.errstate(over="ignore"):
        return float(np.mean(residuals**2))


def _lines(points: Points, query: Array, tau: float) -> Array:
    parts = [query[at : at + QUERIES_AT_ONCE] for at in range(0, len(query), QUERIES_AT_ONCE)]
    # An exponent that overflows is a weight of 0, and a series that fails is done again directly.
    with np.errstate(all="ignore"):
        return np.hstack([_route(points, part, tau) for part in parts])


def _route(points: Points, query: Array, tau: float) -> Array:
    near = points.around(query, tau)
    sizes = near.stop - near.start
    crowded = sizes > CROWDED
    lines = np.full((2, len(query)), np.nan)

    if 4 * tau < points.span:  # at a larger tau, one tilted series serves the whole range
        among_points = np.abs(points.x[near.second] - query) < 6 * tau  # else boxes lose digits
        boxed = crowded & among_points & (np.abs(query) < 1e14 * tau)  # box numbers stay exact
        if sizes[boxed].sum() > len(points.x) + 2 * LEAST_WORK:
            lines[:, boxed] = box_lines(points, query[boxed], tau)
    rest = np.flatnonzero(crowded & np.isnan(lines[0]))
    if len(rest):
        lines[:, rest] = tilted_lines(points, near.select(rest), tau)
    rest = np.flatnonzero(np.isnan(lines[0]))
    if len(rest):
        lines[:, rest] = direct_lines(points, near.select(rest), tau)
    return lines
