"""Lesson 4: each result that its text states, in its place."""

import re
from functools import partial

import numpy as np

from lecture_lib import data
from lecture_lib.exercises import margin as exercises
from tests.support.plain_fits import libsvm
from tests.support.prose import Spelled, assert_states, numbers_in, text_of

states = partial(assert_states, "04")
FOUR = data.four_points()


def test_the_distance_example():
    w1, w2, _, b = numbers_in("04", "distance-example")[:4]
    w = np.array([w1, w2])
    unit, scaled = np.linalg.norm(w), np.linalg.norm(5 * w)
    states("distance-example", w, unit, b, b, -b, 5 * w, -5 * b, 0, 5 * b, scaled, 5 * b / scaled)


def test_each_rescaling_uses_one_factor():
    for cell, factor in [("canonical-why", 5), ("canonical-notes", 7), ("relax", 1.25)]:
        states(cell, factor, factor)


def test_the_four_points():
    (X, y), (w, b, _) = FOUR, libsvm(*FOUR)
    w, b = w.round(4), round(b, 4)
    assert y.tolist() == [-1, -1, 1, 1]
    coordinates = re.findall(r"\((\d), (\d)\)", text_of("04", "hand-constraints"))
    np.testing.assert_array_equal(np.array(coordinates, float), [*X, *X])
    rows, functional = ["(i)", "(ii)", "(iii)", "(iv)"], y * (X @ w + b)
    states(
        "hand-how",
        X[1],
        y[1],
        f"{X[1, 0]:g}",
        f"{X[1, 1]:g}",
        1,
        f"{(y[[0, 2]] @ X[[0, 2]])[0]:g}",
        2,
    )
    states("hand-solution", 1, 1, f"{w @ w / 2:g}", 1)
    (boundary,) = re.findall(r"\$([^$]*x_1[^$]*) = 0\$", text_of("04", "hand-meaning"))
    scores = eval(re.sub(r"(\d)x", r"\1*x", boundary), {"x_1": X[:, 0], "x_2": X[:, 1]})
    np.testing.assert_allclose(scores, X @ w + b)
    states(
        "hand-meaning",
        f"{w @ w / 2:g}",
        f"{w[0]:g}",
        f"{w[1]:g}",
        f"{b:g}",
        f"{b:g}",
        f"{1 / np.linalg.norm(w):.3f}",
    )
    (spare,) = np.flatnonzero(functional > 1)
    assert rows[spare] in text_of("04", "hand-notes")
    states(
        "support-meaning",
        1,
        Spelled(np.sum(functional == 1)),
        functional.min(),
        X[spare],
        functional[spare],
    )


def test_the_exercises_are_marked_on_the_numbers_that_they_give():
    X, y = np.reshape(numbers_in("04", "more-exercises")[-4:], (2, 2)), [-1, 1]
    assert exercises.two_points.check(np.append(*libsvm(X, y)[:2])).passed
    factor = numbers_in("04", "exercise-units-text")[-1]
    assert exercises.new_units.check(np.append(*libsvm(factor * FOUR.X, FOUR.y)[:2])).passed
