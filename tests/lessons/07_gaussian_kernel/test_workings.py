"""Lesson 7: the gradient of the score may be written with the kernel's name."""

import pytest

from lecture_lib.exercises import gaussian as exercises


@pytest.mark.parametrize(
    ("working", "passes"),
    [
        ("= 2 gamma sum_n c_n K(x_n, x) (x_n - x)", True),
        ("= -2 gamma sum_n c_n (x - x_n) K(x, x_n)", True),
        ("= 2 gamma sum_n c_n K(x_n, x) (x - x_n)", False),
        ("= sum_n c_n grad_x K(x_n, x)", False),
    ],
)
def test_a_working_is_marked(working, passes):
    assert exercises.score_gradient.check(working).passed == passes
