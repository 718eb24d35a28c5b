"""The Gram matrix of the training points, computed a part at a time and kept while it fits."""

from collections.abc import Callable
from functools import partial

import numpy as np

from lecture_lib.numerics.gaussian import STRIP, Bells, gaussian_matrix
from lecture_lib.progress import blocks
from lecture_lib.validation import Array, Indices

KEPT_ENTRIES = 45_000_000  # 360 MB
WHOLE = 600  # rows; up to here, computing all of K costs less than finding which part matters
ALL = slice(None)


class Gram:
    """K for a kernel, or for the Gaussian's `gamma`. With neither, the points are the features."""

    def __init__(self, points: Array, kernel: Callable | None = None, gamma: float = 0) -> None:
        self.points, self.gamma, self.explicit = points.copy(), gamma, not (kernel or gamma)
        self.kernel = kernel or (partial(gaussian_matrix, gamma=gamma) if gamma else np.inner)
        self.bells = Bells(self.points, self.points, gamma) if gamma else None
        N = len(points)
        self.diagonal = np.vecdot(points, points) if self.explicit else np.ones(N)
        for part in blocks(N if kernel else 0, 1024, "Computing the Gram matrix"):
            self.diagonal[part] = self.kernel(points[part], points[part]).diagonal()
        room = 0 if self.explicit and N > WHOLE else min(N, KEPT_ENTRIES // N)
        self.kept = np.empty((room, N))  # which takes memory only as it fills
        self.nbytes = self.kept.nbytes + 3 * points.nbytes
        self.clear()

    def clear(self) -> None:
        # The first `count` kept rows are in use. Row n of K is at place[n], unless that is −1.
        self.place, self.count = np.full(len(self.points), -1), 0

    def block(self, rows: Indices, columns: Indices | slice, out: Array, exactly: bool) -> Array:
        """Put part of K in `out`. Unless `exactly`, it may be a few hundred roundings out."""
        if self.bells and not exactly:
            return self.bells.values(rows, columns, out)
        out[:] = self.kernel(self.points[rows], self.points[columns])
        return out

    def square(self, rows: Indices, exactly: bool = False) -> Array:
        """Return the part of K that links these rows, given in order, with each other."""
        if exactly or len(self.points) > WHOLE:
            return self.block(rows, rows, np.empty((len(rows), len(rows))), exactly)
        self._keep(rows)
        return self.kept if len(rows) == self.count else self.kept[rows].take(rows, axis=1)

    def times(self, beta: Array, exactly: bool = False) -> Array:
        """Return Kβ."""
        if self.explicit:
            return self.points @ (beta @ self.points)
        N, used, product = len(beta), np.flatnonzero(beta), np.zeros(len(beta))
        if not exactly:
            self._keep(used[self.place[used] < 0])
            kept, used = used[self.place[used] >= 0], used[self.place[used] < 0]
            if 3 * len(kept) > self.count:  # then reading every row beats picking these out
                weights = np.bincount(self.place[kept], beta[kept], self.count)
                product = weights @ self.kept[: self.count]
            else:
                for part in blocks(len(kept), N // 2, "Summing kernels"):
                    product += beta[kept[part]] @ self.kept[self.place[kept[part]]]
        for part in blocks(len(used), N, "Summing kernels", least=STRIP // 2):
            rows = used[part]
            product += beta[rows] @ self.block(rows, ALL, np.empty((len(rows), N)), exactly)
        return product

    def _keep(self, rows: Indices) -> None:
        N = len(self.points)
        rows = (np.arange(N) if N <= WHOLE else rows)[: len(self.kept) - self.count]
        for part in blocks(len(rows), N // 4, "Computing the Gram matrix", least=STRIP):
            stop = self.count + len(rows[part])
            self.block(rows[part], ALL, self.kept[self.count : stop], exactly=False)
            self.place[rows[part]], self.count = np.arange(self.count, stop), stop
