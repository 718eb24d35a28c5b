"""Lesson 4's diagrams show what the algebra beside them says."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lecture_lib import data
from lecture_lib.exercises import margin as exercises
from lecture_lib.figures import margin_diagrams as diagrams
from tests.support.drawn import on_axes
from tests.support.plain_fits import libsvm
from tests.support.prose import assert_states
from tests.support.shading import labels


def signed_distance(x):
    """From the worked example's line, 3x₁ + 4x₂ = 10."""
    return (np.asarray(x) @ [3, 4] - 10) / 5


def step(arrow):
    return np.subtract(arrow.xy, arrow.xyann)


def examples(shown):
    sides = [shown["class -1"], shown["class 1"]]
    return np.vstack(sides), np.repeat([-1, 1], [len(side) for side in sides])


def test_each_class_and_each_sign_is_on_its_own_side():
    ax = diagrams.sides().ax
    (X, y), spots = examples(on_axes(ax)), labels(ax)
    assert_allclose(np.sign(signed_distance(X)), y)
    assert signed_distance(spots[r"$f(\mathbf{x}) < 0$"]) < 0
    assert signed_distance(spots[r"$f(\mathbf{x}) > 0$"]) > 0


def test_w_is_at_right_angles_to_a_difference_along_the_line():
    ax = diagrams.normal().ax
    shown, spots = on_axes(ax), labels(ax)
    along = shown["difference"]
    assert_allclose(signed_distance([along.xy, along.xyann, *shown["level 0"]]), 0, atol=1e-9)
    assert step(along) @ step(shown["w"]) == pytest.approx(0)
    assert_allclose(np.subtract(spots[r"$\mathbf{p}$"], spots[r"$\mathbf{q}$"]), step(along))


def test_the_walk_is_the_shortest_way_from_the_line_in_the_text():
    shown = on_axes(diagrams.distance().ax)
    (p, x), w = shown["distance"], step(shown["w"])
    assert_allclose(signed_distance([p, x]), [0, np.linalg.norm(x - p)], atol=1e-9)
    assert_allclose(x - p, signed_distance(x) * w)
    origin = signed_distance([0, 0])
    assert_states("04", "distance-example", w, origin, origin, -origin)


def test_the_margin_is_the_shortest_join():
    ax = diagrams.margins().ax
    X, _ = examples(on_axes(ax))
    joins = [line for line in ax.lines if line.get_gid() in ("nearest", "further")]
    assert len(joins) == len(X)
    for line in joins:
        x, foot = line.get_xydata()
        length = np.linalg.norm(x - foot)
        assert_allclose(np.abs(signed_distance([x, foot])), [length, 0], atol=1e-9)
        is_shortest = length == pytest.approx(np.abs(signed_distance(X)).min())
        assert is_shortest == (line.get_gid() == "nearest")


def test_rescaling_doubles_each_score_and_keeps_the_line():
    ax = diagrams.rescaled().ax
    assert_allclose(signed_distance(on_axes(ax)["level 0"]), 0, atol=1e-9)
    written = [float(text.get_text().replace("−", "-")) for text in ax.texts]
    assert_allclose(written, signed_distance([text.xy for text in ax.texts]) * ([1, 2] * 6))


def test_the_canonical_band_is_libsvms():
    shown = on_axes(diagrams.canonical().ax)
    w, b, _ = libsvm(*examples(shown))
    for level in (-1, 0, 1):
        assert_allclose(shown[f"level {level}"] @ w + b, level, atol=1e-3)
    assert_allclose(step(shown["margin"]), w / (w @ w), atol=1e-3)


def test_the_four_points_are_numbered_in_order_and_their_best_w_is_the_corner():
    four, spots = data.four_points(), labels(diagrams.four_points().ax)
    assert_allclose([spots[name] for name in ("(i)", "(ii)", "(iii)", "(iv)")], four.X, atol=0.45)
    ax, w = diagrams.shortest_weights().ax, libsvm(*four)[0]
    allowed, *circles = ax.patches
    assert_allclose([allowed.get_xy(), on_axes(ax)["w"].xy], [w, w], atol=1e-4)
    assert allowed.get_width() > 0 > allowed.get_height()
    assert circles[-1].radius == pytest.approx(np.linalg.norm(w), rel=1e-4)


def test_a_positive_example_lies_halfway_between_two_negative_ones():
    shown = on_axes(diagrams.midpoint(data.rings()).ax)
    assert_allclose(shown["halfway"][0], shown["chord"].mean(axis=0), atol=0.02)
    assert all(end in shown["class -1"].tolist() for end in shown["chord"].tolist())
    assert shown["halfway"][0].tolist() in shown["class 1"].tolist()


@pytest.mark.parametrize(
    ("working", "passes"),
    [
        ("= ((w^T p + b) - (w^T q + b))/||w|| = (1 + 1)/||w||", True),
        ("= (w·p - w·q)/norm(w) = 2/sqrt(w^T w)", True),
        ("= (f(p) - f(q))/||w|| = 2 rho", True),
        ("= (f(p) - f(q))/||w||", False),
        ("= (w^T p - w^T q)/||w||", False),
        ("= 2/||w||^2", False),
    ],
)
def test_the_band_width_takes_any_true_route_to_the_end(working, passes):
    assert exercises.band_width.check(working).passed == passes
