"""Lesson 5's examples in one variable: the walls, their multipliers, and the hinge."""

from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize
from sklearn.metrics import hinge_loss

from lecture_lib.exercises import duality as exercises
from lecture_lib.figures import duality as figures
from tests.support.drawn import on_axes
from tests.support.prose import assert_states
from tests.support.shading import labels

states = partial(assert_states, "05")
WALL, FAR_WALL = 3, -1


def lowest_allowed(objective, wall):
    return optimize.minimize(lambda u: objective(u[0]), [wall + 1], bounds=[(wall, None)])


def best_multiplier(objective, wall):
    """How fast the constrained minimum rises as the wall moves."""
    left, right = (lowest_allowed(objective, wall + step).fun for step in (-0.01, 0.01))
    return (right - left) / 0.02


def charged(alpha, wall=WALL):
    """The lowest point of the Lagrangian at one multiplier."""
    return optimize.minimize_scalar(lambda u: u**2 + alpha * (wall - u))


def plain(value):
    return f"{round(float(value), 4) + 0.0:g}"


def test_the_ball_rests_at_the_constrained_minimum():
    for ax, wall in zip(figures.walls().axes, [WALL, FAR_WALL], strict=True):
        shown, best = on_axes(ax), lowest_allowed(np.square, wall)
        assert_allclose(shown["wall"][:, 0], wall)
        assert_allclose(shown["minimum"], [[*best.x, best.fun]], atol=1e-6)
        assert_allclose(shown["objective"][:, 1], shown["objective"][:, 0] ** 2)
        state = "active" if best.x[0] == pytest.approx(wall) else "inactive"
        assert ax.get_title().replace("−", "-") == f"u ≥ {wall}: {state}"
        (forbidden,) = ax.patches
        assert forbidden.get_bbox().intervalx.tolist() == [ax.get_xlim()[0], wall]
        assert labels(ax)["forbidden"][0] < wall


def test_each_multiplier_gives_a_floor_and_the_best_one_is_exact():
    axes = figures.lower_bounds().axes
    left, right = map(on_axes, axes)
    multipliers, floors = right["dual"].T
    colours = {a.get_gid(): a.get_color() for ax in axes for a in ax.lines}
    for (alpha, lowest_at), text in zip([(0, 0), (2, 1), (6, 3)], axes[0].texts, strict=True):
        u, L = left[f"multiplier {alpha}"].T
        assert_allclose(L - u**2, alpha * (WALL - u), atol=1e-9)
        assert u[L.argmin()] == pytest.approx(lowest_at)
        assert_allclose(left[f"lowest {alpha}"], [[lowest_at, L.min()]], atol=1e-9)
        assert_allclose(right[f"bound {alpha}"], [[alpha, L.min()]], atol=1e-9)
        assert np.interp(alpha, multipliers, floors) == pytest.approx(L.min())
        assert text.get_text() == f"α = {alpha}"
        assert text.get_color() == colours[f"multiplier {alpha}"] == colours[f"bound {alpha}"]
    assert_allclose(floors[::5], [charged(alpha).fun for alpha in multipliers[::5]], atol=1e-9)
    assert floors.max() == pytest.approx(lowest_allowed(np.square, WALL).fun)
    assert_allclose(right["optimum"][:, 1], floors.max())
    assert multipliers[floors.argmax()] == pytest.approx(best_multiplier(np.square, WALL))
    assert exercises.price.check(best_multiplier(lambda u: (u - 1) ** 2, 5)).passed
    states("exercise-price-text", 1, 5)


def test_the_numbers_of_the_walls():
    best = lowest_allowed(np.square, WALL)
    u, lowest, multiplier = (
        plain(best.x[0]),
        plain(best.fun),
        plain(best_multiplier(np.square, WALL)),
    )
    states("wall-title", WALL)
    states("wall-meaning", u, lowest, FAR_WALL, WALL, 0, WALL, u)
    states("bounds-title", multiplier)
    states("bounds-notes", WALL)
    square, slope, _ = np.polyfit([0, 1, 2], [charged(a, FAR_WALL).fun for a in (0, 1, 2)], 2)
    assert slope == pytest.approx(-1)
    moved = lowest_allowed(np.square, WALL + 0.01).fun
    states(
        "bounds-meaning",
        [[alpha, round(charged(alpha).x, 4)] for alpha in (0, 2, 6)],
        lowest,
        [round((charged(1).fun - charged(-1).fun) / 2, 4), 2],
        multiplier,
        lowest,
        [0.01, WALL, WALL + 0.01],
        lowest,
        round(moved, 2),
        multiplier,
        0.01,
    )
    states("far-wall", FAR_WALL, plain(-1 / square), 0, plain(best_multiplier(np.square, FAR_WALL)))


def test_the_hinge_is_scikit_learns_and_never_below_the_count_of_mistakes():
    ax = figures.hinge().ax
    shown, places = on_axes(ax), labels(ax)
    for score in (-2, -0.1, 0.1, 0.9, 1, 2.5):
        loss = np.interp(score, *shown["hinge"].T)
        assert loss == pytest.approx(hinge_loss([1, -1], [score, -score]))
        assert loss >= np.interp(score, *shown["mistakes"].T) == (score < 0)
    assert places["wrong"][0] < 0 < places["too close"][0] < 1 < places["safe"][0]
    assert ax.patches[0].get_bbox().intervalx.tolist() == [0, 1]
    colours = {text.get_text(): text.get_color() for text in ax.texts}
    for line in ax.lines:
        label = {"hinge": "hinge loss", "mistakes": "1 for each mistake"}[line.get_gid()]
        assert colours[label] == line.get_color()
    on_boundary = hinge_loss([1, -1], [0, 0])
    states("slack-meaning", 0, f"{on_boundary:g}", f"{on_boundary:g}", 0)


def test_the_multipliers_that_the_exercise_asks_to_predict():
    C, scores = 2, np.array([1.7, 0.4, -0.5])
    states("explorer-meaning", C, scores)
    left, right = ([hinge_loss([1, -1], [s, -s]) for s in scores + step] for step in (-0.05, 0.05))
    assert_allclose(exercises.kinds.answer, C * np.subtract(left, right) / 0.1, atol=1e-9)
