"""Lesson 1: what its small diagrams draw."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from tests.support.drawn import on_axes
from tests.support.prose import names_after, run

NAMES = names_after("01", "setup")
x, y = NAMES["x"], NAMES["y"]
SLOPE, INTERCEPT = np.polyfit(x, y, 1)


def shown_by(cell):
    return on_axes(run("01", NAMES, cell).ax)


def test_the_residual_runs_from_the_line_to_the_house():
    assert_allclose(shown_by("cost-diagram")["residual"], [[3, INTERCEPT + 3 * SLOPE], [3, y[2]]])


def test_the_tangents_touch_the_cost_and_the_middle_one_is_level():
    shown = shown_by("normal-equations-diagram")
    slopes, costs = shown.pop("cost").T
    assert_allclose(costs, [np.sum((y - INTERCEPT - t * x) ** 2) / 2 for t in slopes])
    parabola = np.polynomial.Polynomial.fit(slopes, costs, 2)
    for tangent in shown.values():
        (at, height), (across, up) = tangent.mean(axis=0), tangent[1] - tangent[0]
        assert [height, up / across] == pytest.approx([parabola(at), parabola.deriv()(at)])
    assert shown["tangent 30"][:, 0].mean() == pytest.approx(SLOPE)


def test_the_triangle_closes_and_has_a_right_angle():
    shown = shown_by("perpendicular-diagram")
    best, step, other = (
        shown[side][1] - shown[side][0] for side in ("best residuals", "step", "other residuals")
    )
    assert best @ step == 0
    assert_allclose(other, best - step)
