"""Lesson 1: its derivation exercises take other routes than the model answer."""

import pytest

from lecture_lib.exercises import likelihood as exercises


@pytest.mark.parametrize(
    ("name", "working", "passes"),
    [
        ("fourth_powers", "= -sum_n r_n^3 x_n", True),
        ("fourth_powers", "= -sum_n r_n x_n", False),
        ("cauchy_noise", "= N log(c/pi) - sum_n log(c^2 + r_n^2)", True),
        ("cauchy_noise", "= -sum_n log(pi c (1 + r_n^2/c^2))", False),
    ],
)
def test_a_working_is_marked(name, working, passes):
    assert getattr(exercises, name).check(working).passed == passes
