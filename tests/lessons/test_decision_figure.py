"""The shading, lines and key that every picture of a classifier shares."""

import numpy as np
import pytest
from matplotlib.colors import to_hex
from numpy.testing import assert_allclose, assert_array_equal

from lecture_lib import data
from lecture_lib.figures import decision
from lecture_lib.figures.picture import Picture
from lecture_lib.figures.points import draw_classes
from lecture_lib.figures.style import BLUE, ORANGE, PALE_BLUE, PALE_ORANGE
from tests.support.drawn import ink, keyed, on_axes
from tests.support.shading import FITTED_KEY, assert_shaded

RINGS, GRID = data.rings(), np.linspace(-1.2, 1.2, 121)


def circle(x1, x2):
    return 2 - 6 * (x1**2 + x2**2)


def rings_picture(sign=1):
    picture = Picture("", height=1, width=1)
    decision.draw_regions(picture.ax, GRID, GRID, sign * circle(GRID, GRID[:, None]))
    draw_classes(picture.ax, RINGS.X, sign * RINGS.y)
    return picture


@pytest.mark.parametrize("sign", [1, -1], ids=["island", "hole"])
def test_each_class_lies_in_its_own_shade_between_true_levels(sign):
    ax = rings_picture(sign).ax
    assert_shaded(ax.get_children(), RINGS.X, sign * RINGS.y, sign * RINGS.y)
    for level in (-1, 0, 1):
        assert_allclose(sign * circle(*on_axes(ax)[f"level {level}"].T), level, atol=0.01)


def test_the_painted_pixels_are_orange_where_f_is_positive_and_blue_elsewhere():
    picture = rings_picture()
    picture.ax.set(xlim=(-1.2, 1.2), ylim=(-1.2, 1.2))
    picture.ax.set_axis_off()
    image = picture.image()
    for point, colour in [((0, 0), PALE_ORANGE), ((1, 1), PALE_BLUE)]:
        across, up = picture.ax.transData.transform(point)
        assert to_hex(np.divide(image.getpixel((across, image.height - up)), 255)) == colour


def test_a_line_is_shaded_on_the_side_that_w_points_to():
    ax, (X, y), w = Picture("").ax, data.four_points(), np.array([1, -1])
    ax.set(xlim=(-1, 4), ylim=(-2, 3))
    decision.draw_linear(ax, w, -1)
    draw_classes(ax, X, y)
    assert_shaded(ax.get_children(), X, y, y)
    for level in (-1, 0, 1):
        assert_allclose(on_axes(ax)[f"level {level}"] @ w - 1, level, atol=1e-9)


def test_the_key_names_each_mark_and_line():
    picture = rings_picture()
    decision.draw_rings(picture.ax, RINGS.X[:3], len(RINGS.y))
    decision.add_classes_key(picture, data.penguins("Adelie", "Chinstrap"))
    assert keyed(picture.figure) == {"Adélie": {"class -1"}, "Chinstrap": {"class 1"}} | FITTED_KEY
    assert_array_equal(on_axes(picture.ax)["support vectors"], RINGS.X[:3])
    # The lessons' text calls the classes ● and ▲, and blue and orange.
    lines = picture.ax.lines
    looks = {line.get_gid(): (ink(line), line.get_linestyle(), line.get_marker()) for line in lines}
    assert (looks["class -1"], looks["class 1"]) == ((BLUE, "None", "o"), (ORANGE, "None", "^"))
    assert (looks["level 0"][1], looks["level 1"][1]) == ("-", "--")
