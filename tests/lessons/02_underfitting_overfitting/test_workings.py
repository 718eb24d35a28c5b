"""Lesson 2: its derivation exercises take other routes than the model answer."""

import pytest

from lecture_lib.exercises import overfitting as exercises


@pytest.mark.parametrize(
    ("name", "working", "passes"),
    [
        ("towards_last_year", "= -X^T (y - X theta) + lambda (theta - u)", True),
        ("towards_last_year", "= -X^T r + lambda (theta - u)", True),
        ("towards_last_year", "= -sum_n r_n x_n + lambda (theta - u)", True),
        ("towards_last_year", "= -X^T (y - X theta) + lambda theta", False),
        ("shortcut_for_a_constant", "= (N y_n - N ybar)/(N - 1) = (y_n - ybar)/(1 - 1/N)", True),
        ("shortcut_for_a_constant", "= (y_n - ybar)/(1 - 1/N)", False),
    ],
)
def test_a_working_is_marked(name, working, passes):
    assert getattr(exercises, name).check(working).passed == passes
