"""Lesson 3: its derivation exercises take other routes than the model answer."""

import pytest

from lecture_lib.exercises import local as exercises


@pytest.mark.parametrize(
    ("name", "working", "passes"),
    [
        ("a_wider_bell", "= w_n (x_n - x)^2/tau^3", True),
        ("a_wider_bell", "= d/dtau w_n", False),
        ("weighted_laplace", "= sum_n log(w_n/2) - N log c - (sum_n w_n |r_n|)/c", True),
        ("weighted_laplace", "= sum_n log(w_n/(2c)) - (sum_n w_n |r_n|)/c", False),
    ],
)
def test_a_working_is_marked(name, working, passes):
    assert getattr(exercises, name).check(working).passed == passes
