"""The picture on the book's front page: the course's two halves, side by side."""

import numpy as np

from lecture_lib import GaussianKernel, LocallyWeightedRegression, SupportVectorClassifier, data
from lecture_lib.figures.picture import Picture, as_svg
from lecture_lib.figures.style import BLUE, CURVE, INK, ORANGE, PALE_BLUE, PALE_ORANGE


def cover() -> str:
    """It has no words, so that it serves every language."""
    picture = Picture("", columns=2, height=2.1)
    left, right = picture.axes
    (x, y), across = data.wave(40), np.linspace(-1, 1, 120)
    left.plot(x, y, "o", color=INK, ms=3.5)
    left.plot(across, LocallyWeightedRegression(tau=0.15).fit(x, y).predict(across), **CURVE)

    X, y = data.moons()
    svm = SupportVectorClassifier(GaussianKernel(gamma=3), C=10).fit(X, y)
    grid = np.meshgrid(1.25 * across, across)
    f = svm.decision_function(np.column_stack([part.ravel() for part in grid])).reshape(120, 120)
    right.contourf(*grid, f, [-np.inf, 0, np.inf], colors=[PALE_BLUE, PALE_ORANGE])
    right.contour(*grid, f, [0], colors=INK)
    for label, colour, marker in ((-1, BLUE, "o"), (1, ORANGE, "^")):
        right.plot(*X[y == label].T, marker, color=colour, ms=4)
    for ax in picture.axes:
        ax.set_axis_off()
    return as_svg(picture.figure)
