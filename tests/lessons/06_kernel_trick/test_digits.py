"""Lesson 6's handwritten digits, on which the kernel beats every line that is tried."""

from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from sklearn.datasets import load_digits
from sklearn.svm import SVC

from tests.support.drawn import on_axes
from tests.support.prose import assert_states, names_after, run

states = partial(assert_states, "06")
DIGITS, SEEN = load_digits(), 900
X, Y = DIGITS.data / DIGITS.data.max(), DIGITS.target % 2


@pytest.fixture(scope="module")
def code():
    return names_after("06", "opening", "digits", "digits-fit")


def missed(**settings):
    model = SVC(**settings).fit(X[:SEEN], Y[:SEEN])
    return X[SEEN:][model.predict(X[SEEN:]) != Y[SEEN:]]


def tiles(ax):
    sheet = on_axes(ax)["digits"].get_array()
    corners = np.ndindex(*np.floor_divide(sheet.shape, 9))
    images = [sheet[9 * row :, 9 * column :][:8, :8].ravel() for row, column in corners]
    return np.array([image for image in images if image.any()])


def test_each_panel_shows_its_own_class(code):
    for parity, ax in enumerate(run("06", code, "digits").axes):
        shown = [(image == X).all(axis=1).argmax() for image in tiles(ax)]
        assert set(DIGITS.target[shown]) == set(range(parity, 10, 2))
        assert ax.get_title().startswith(["Even", "Odd"][parity])
    states("digits-title", DIGITS.images.shape[1:], X.shape[1])
    states("digits-why", len(X), SEEN, len(X) - SEEN)


def test_the_kernel_makes_under_half_the_mistakes_of_the_best_line(code):
    line, curve = missed(kernel="linear"), missed(kernel="poly", degree=2, gamma=1, coef0=1)
    panels = zip(run("06", code, "missed").axes, (1, 2), (line, curve), strict=True)
    for ax, degree, images in panels:
        assert_array_equal(tiles(ax), images)
        assert ax.get_title() == f"Q = {degree}: {len(images)} mistakes"
    limits, d = [0.01, 0.1, 1, 10, 100], X.shape[1]
    assert min(len(missed(kernel="linear", C=C)) for C in limits) == len(line) > 2 * len(curve)
    states("missed-meaning", len(line), len(curve), limits[0], limits[-1], 1 + d + d**2)
