"""A quick decision map for a reader's own kernel, such as the Laplacian."""

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib.kernels import gram
from lecture_lib.svm import SupportVectorClassifier
from lecture_lib.validation import Array


class ProductGridClassifier(SupportVectorClassifier):
    """If the kernel is a product of one factor for each input, its map is one matrix product."""

    def decision_grid(self, xs: ArrayLike, ys: ArrayLike) -> Array:
        xs, ys, centres = np.asarray(xs), np.asarray(ys), self.support_vectors_
        try:
            across = gram(self.kernel, centres * [1, 0], np.outer(xs, [1, 0]))
            up = gram(self.kernel, np.outer(ys, [0, 1]), centres * [0, 1])
        except ValueError:  # The kernel need not be defined on the axes.
            return super().decision_grid(xs, ys)
        f = (up * self.dual_coef_) @ across + self.intercept_

        # Test that guess along the diagonal and beside each centre, where a narrow bump shows.
        diagonal = np.linspace([xs[0], ys[0]], [xs[-1], ys[-1]])
        probes = np.vstack([diagonal, centres])
        columns = np.abs(probes[:, :1] - xs).argmin(axis=1)
        rows = np.abs(probes[:, 1:] - ys).argmin(axis=1)
        true = self.decision_function(np.column_stack([xs[columns], ys[rows]]))
        is_product = np.allclose(f[rows, columns], true, rtol=1e-9, atol=1e-12)
        return f if is_product else super().decision_grid(xs, ys)
