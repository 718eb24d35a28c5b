"""Sorted points, the ones that matter to a query, and their weights without underflow."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lecture_lib.validation import Array, Indices

# Once the nearest x outweighs the next by e to this power, the line passes through it to the last
# bit. More weight changes nothing, so capping it keeps the others from underflowing.
PINNED = 60.0
NEGLIGIBLE = 30.0  # points that move a height by e⁻³⁰ of y in all, or 1e-13, are left out


class Neighbourhoods(NamedTuple):
    """For each query: its two nearest distinct x, and the slice of points that can affect it."""

    query: Array
    nearest: Indices
    second: Indices
    start: Indices
    stop: Indices

    def select(self, which: Indices | slice) -> "Neighbourhoods":
        return Neighbourhoods._make(field[which] for field in self)


class Points:
    """The distinct x in order, each with its number of rows and their mean y."""

    def __init__(self, x: Array, y: Array) -> None:
        order = np.argsort(x)
        x, self.every_y = x[order], y[order]
        is_new = np.concatenate([[True], x[1:] != x[:-1]])
        if is_new.all():
            self.x, self.y, self.count = x, self.every_y, np.ones(len(x))
        else:
            starts = np.flatnonzero(is_new)
            self.x, self.count = x[starts], np.diff(starts, append=len(x)).astype(float)
            # Averaging differences keeps equal y equal, where extrapolation would magnify an ulp.
            first = self.every_y[starts]
            excess = self.every_y - first.repeat(self.count.astype(np.intp))
            self.y = first + np.add.reduceat(excess, starts) / self.count
        self.span = float(x[-1] - x[0])

    def usable(self, tau: float) -> float:
        """Return tau, kept large enough to divide by. The fit has long since stopped changing."""
        return max(tau, 1e-305 * self.span)

    def around(self, query: Array, tau: float, without: Indices | None = None) -> Neighbourhoods:
        """Find each query's neighbourhood. `without` names a point at the query to leave out."""
        x = self.x
        right = np.searchsorted(x, query) if without is None else without + 1
        left = right - 1 if without is None else without - 1
        leftwards = self._left_is_nearer(left, right, query)
        nearest = np.where(leftwards, left, right)
        left, right = left - leftwards, right + ~leftwards
        second = np.where(self._left_is_nearer(left, right, query), left, right)

        # A light point can still set the slope, if its lever is long and the nearest two are close.
        distance = np.abs(x[second] - query)
        levers = np.log(self.span) + np.log(self.span + distance)
        levers -= 2 * np.log(np.abs(x[second] - x[nearest]))
        negligible = NEGLIGIBLE + np.log(len(self.every_y)) + levers
        radius = np.hypot(distance, tau * np.sqrt(2 * negligible)) * (1 + 1e-15)
        start = np.searchsorted(x, query - radius)
        stop = np.searchsorted(x, query + radius, side="right")
        return Neighbourhoods(query, nearest, second, start, stop)

    def _left_is_nearer(self, left: Indices, right: Indices, query: Array) -> NDArray[np.bool_]:
        x_left, x_right = self.x.take(left, mode="clip"), self.x.take(right, mode="clip")
        return (right >= len(self.x)) | ((left >= 0) & (_past_mirror(x_left, x_right, query) >= 0))


def log_weight_ratio(x: Array, reference: Array, query: Array, tau: float) -> Array:
    """Return log(w(x) / w(reference)), with the difference of two squares taken in factors."""
    ratio = (reference - x) / tau * _past_mirror(x, reference, query)
    ratio /= 2 * tau
    return ratio


def _past_mirror(x: Array, reference: Array, query: Array) -> Array:
    """Return x + reference − 2·query. At a small tau its last bit decides between two points."""
    mirror = 2 * query - reference
    rounded_reference = 2 * query - mirror
    lost = (2 * query - (mirror + rounded_reference)) + (rounded_reference - reference)
    return (x - mirror) - lost
