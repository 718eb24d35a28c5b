"""Lesson 2: the leave-one-out shortcut, and what its small diagrams draw."""

import numpy as np
import pytest
from numpy.polynomial import Polynomial
from numpy.testing import assert_allclose

from tests.support.drawn import on_axes
from tests.support.plain_fits import ridge_curve
from tests.support.prose import names_after, run

NAMES = names_after("02", "setup", "algorithm", "held-out-code", "loo-code")
x, y = NAMES["x"], NAMES["y"]


def misses(fit):
    return [y[n] - fit(np.delete(x, n), np.delete(y, n))(x[n]) for n in range(len(x))]


def test_one_fit_gives_the_misses_of_six():
    run("02", NAMES, "smoother-matrix", "shortcut-code")
    assert_allclose(NAMES["misses"], misses(lambda x, y: Polynomial.fit(x, y, 1)))
    assert set(np.argsort(NAMES["leverage"])[-2:]) == {0, 5}


def test_the_shortcut_holds_for_ridge_too():
    def fit(x, y):
        return ridge_curve(x, y, 3, 2.0)

    leverage = np.diag([fit(x, one)(x) for one in np.eye(6)])
    assert_allclose((y - fit(x, y)(x)) / (1 - leverage), misses(fit))


def test_the_moved_house_gives_the_line_that_lacks_it():
    ax = run("02", NAMES, "shortcut-diagram").ax
    shown, rest = on_axes(ax), Polynomial.fit(x[1:], y[1:], 1)
    ((size, moved),), ends = shown["moved"], shown["all"][:, 0]
    assert (size, moved) == pytest.approx((x[0], rest(x[0])))
    assert_allclose(shown["without"][:, 1], Polynomial.fit(x, [moved, *y[1:]], 1)(ends))
    assert_allclose(shown["all"][:, 1], Polynomial.fit(x, y, 1)(ends))
    assert [text.get_text() for text in ax.texts] == ["", "1.005", "0.740", "0.5"]


def test_the_histogram_shows_the_exact_bias_and_spread_of_a_line():
    shown = on_axes(run("02", NAMES, "resampling", "decomposition-diagram").ax)
    inputs = NAMES["wave"].X
    weights = np.array([Polynomial.fit(inputs, one, 1)(0.3) for one in np.eye(len(inputs))])
    ends = weights @ np.sin(np.pi * inputs), np.sin(0.3 * np.pi)
    assert_allclose(shown["bias"][:, 0], ends, atol=0.005)
    assert_allclose([shown["mean"][0, 0], shown["truth"][0, 0]], ends, atol=0.005)
    assert np.ptp(shown["spread"][:, 0]) == pytest.approx(0.25 * np.linalg.norm(weights), rel=0.05)
