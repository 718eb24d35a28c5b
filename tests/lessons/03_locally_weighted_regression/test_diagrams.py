"""Lesson 3: what its small diagrams draw."""

import numpy as np
from numpy.testing import assert_allclose

from tests.support.drawn import on_axes
from tests.support.plain_fits import bell
from tests.support.prose import names_after, run

NAMES = names_after("03", "setup")
x, y = NAMES["x"], NAMES["y"]


def test_the_weight_one_bandwidth_away():
    picture = run("03", NAMES, "weight-diagram")
    shown = on_axes(picture.ax)
    gaps, weights = shown["weight curve"].T
    assert_allclose(weights, bell(gaps, 0, 1))
    assert_allclose(shown["weight"], [[1, 0], [1, np.exp(-0.5)]])
    assert f"{np.exp(-0.5):.2f}" in picture.description


def test_the_bell_is_the_density_times_its_own_area():
    ax, area = run("03", NAMES, "density-diagram").ax, np.sqrt(2 * np.pi)
    assert_allclose(on_axes(ax)["weights"][:, 1], area * on_axes(ax)["density"][:, 1])
    assert ax.get_legend_handles_labels()[1] == [f"Weight: area {area:.1f}", "Density: area 1.0"]


def test_the_limits_are_least_squares_and_the_line_through_the_two_nearest():
    shown = on_axes(run("03", NAMES, "limits-diagram").ax)
    for label, rows in [("τ → ∞", slice(None)), ("τ → 0", [1, 2])]:
        sizes, prices = shown[label].T
        assert_allclose(prices, np.polyval(np.polyfit(x[rows], y[rows], 1), sizes), atol=1e-4)


def test_each_ring_is_labelled_with_its_weight():
    ax = run("03", NAMES, "vectors-diagram").ax
    for radius, text in zip((1, 2), ax.texts, strict=False):
        assert_allclose(np.hypot(*on_axes(ax)[f"ring {radius}"].T), radius)
        assert text.get_text() == f"w = {bell(radius, 0, 1):.2f}"
