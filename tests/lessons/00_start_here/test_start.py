"""Lesson 0: what its text says of its explorer and its exercise."""

import re
from functools import partial

import numpy as np
from numpy.testing import assert_allclose

from lecture_lib import data, explorers
from lecture_lib.exercises import start as exercises
from tests.support.drawn import drawn
from tests.support.prose import assert_states, text_of

states = partial(assert_states, "00")
x, y = data.six_points()


def test_the_best_slope():
    slope = f"{np.polyfit(x, y, 1)[0]:.2f}"
    states("explorer-notes", slope)
    states("explorer-how", slope, 0.25)


def test_the_gaps_join_the_houses_to_the_line_and_their_squares_are_summed():
    explorer = explorers.FirstLine(slope=0.1)
    shown, predicted = drawn(explorer), y.mean() + 0.1 * (x - x.mean())
    assert_allclose(shown["points"].T, [x, y])
    assert_allclose(shown["gaps"][0::3].T, [x, y])
    assert_allclose(shown["gaps"][1::3].T, [x, predicted])
    total = np.sum((y - predicted) ** 2)
    assert explorer.readout.numbers["Sum of squared gaps"] == f"{total:.3g}"


def test_the_suggested_mistake_is_named():
    (mistake,) = re.findall(r"`return (.*?)`", text_of("00", "exercise-how"))
    verdict = exercises.squared_gaps.check(eval(f"lambda y, predicted: {mistake}"))
    assert "added the gaps and then squared" in verdict.message
