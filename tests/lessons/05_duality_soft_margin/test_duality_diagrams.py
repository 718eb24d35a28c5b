"""Lesson 5's game, its equality, its KKT conditions in numbers, and its new duals."""

from functools import partial

import cvxpy as cp
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize

from lecture_lib import data
from lecture_lib.course.lessons import lesson_folder, read
from lecture_lib.exercises import duality as exercises
from lecture_lib.figures import duality_diagrams as diagrams
from tests.support.drawn import on_axes
from tests.support.pace import placed
from tests.support.prose import Spelled, assert_states, names_after, numbers_in, run

states = partial(assert_states, "05")
X, Y = data.four_points()


def lagrangian(u, alpha):
    return u * u - alpha * (u - 3)


def written(ax):
    return [float(text.get_text().replace("−", "-").replace("∞", "inf")) for text in ax.texts]


@pytest.fixture(scope="module")
def names():
    """The notebook's own α, w and b."""
    return names_after("05", "opening", "dual-code", "no-gap", "kkt-diagram")


def test_the_opponents_lines_and_the_text_beside_them():
    shown, lines = on_axes(diagrams.opponent().ax), {}
    for u in (1, 3, 5):
        alpha, values = shown[f"u = {u}"].T
        assert_allclose(values, lagrangian(u, alpha))
        lines[u] = values[0], abs(np.diff(values) / np.diff(alpha))[0]
        assert (f"highest {u}" in shown) == (values[-1] <= values[0])
    states("min-max-meaning", 1, lines[1], 5, lines[5], 0, lines[5][0], 3, lines[3][0], 3)


def test_the_table_holds_the_true_maxima_and_minima():
    ax = diagrams.game().ax
    table = np.full((5, 5), np.nan)
    for text, value in zip(ax.texts, written(ax), strict=True):
        table[text.get_position()[::-1]] = value
    u, alpha = (
        np.array([float(tick.get_text()) for tick in ticks[:4]])
        for ticks in (ax.get_yticklabels(), ax.get_xticklabels())
    )
    assert_allclose(table[:4, :4], lagrangian(u[:, None], alpha))
    lowest = [optimize.minimize_scalar(lagrangian, args=(a,)).fun for a in alpha]
    highest = np.maximum(lagrangian(u, 0), lagrangian(u, 1e9))
    assert_allclose(table[4, :4], lowest, atol=1e-9)
    assert_allclose(table[:4, 4], np.where(highest > 1e6, np.inf, highest))
    ((column, row),) = on_axes(ax)["saddle"].astype(int)
    saddle = table[row, column]
    assert saddle == table[4, :4].max() == table[:4, 4].min()
    states("swap", saddle)
    states("swap-meaning", u[3], alpha[1], table[3, 1], table[4, 1], table[3, 4], saddle)


def test_an_equalitys_multiplier_is_the_solvers_with_either_sign():
    ax, said = diagrams.equality().ax, []
    shown = on_axes(ax)
    for c in (2, -2):
        u = cp.Variable(2)
        constraint = c - cp.sum(u) == 0
        lowest = cp.Problem(cp.Minimize(cp.sum_squares(u)), [constraint]).solve(cp.CLARABEL)
        nu = round(float(constraint.dual_value), 4)
        assert rf"$\nu = {nu:g}$" in [text.get_text() for text in ax.texts]
        assert_allclose(shown[f"constraint {c}"].sum(axis=1), c)
        assert_allclose([*shown[f"minimum {c}"], shown[f"push {c}"].xy], [u.value] * 2, atol=1e-6)
        said += [c, nu, *u.value.round(4)]
    states("equality-meaning", 0, said, round(lowest, 4))


def test_the_gram_matrix():
    assert written(diagrams.gram_matrix().ax) == [sum(p * q) for p in X for q in X]


def test_the_gap_as_the_optimum_is_scaled(names):
    def objectives(c):
        w = c * (names["alpha"] * Y) @ X
        return w @ w / 2, c * names["alpha"].sum() - w @ w / 2

    shown = on_axes(diagrams.gap().ax)
    for side, curve in enumerate([shown["primal"], shown["dual"]]):
        assert_allclose(curve[:, 1], [objectives(c)[side] for c in curve[:, 0]], atol=1e-5)
    assert shown["primal"][0, 0] == pytest.approx(1)  # a shorter w is not feasible
    assert_allclose(shown["gap"][::-1, 1], objectives(2), atol=1e-5)
    states("weak-meaning", 2, np.round(objectives(2), 4), 1, round(np.ptp(objectives(1)), 4))


def test_the_kkt_diagrams_show_the_notebooks_answer(names):
    alpha, w, b = names["alpha"].round(5), names["w"], names["b"]
    for cell, values in [("kkt-diagram", alpha), ("kkt-feasible-diagram", Y * (X @ w + b))]:
        ax = run("05", names, cell).ax
        assert_allclose(written(ax), values)
        assert_allclose([text.get_position() for text in ax.texts], X, atol=0.4)
    shown = on_axes(run("05", names, "kkt-stationary-diagram").ax)
    assert_allclose([shown["negative"].xy, shown["positive"].xyann], [-X[1] / 2] * 2, atol=1e-5)
    assert_allclose([shown["positive"].xy, shown["w"].xy], [w, w], atol=1e-5)


def test_doubling_breaks_complementary_slackness_alone(names):
    alpha, w, b = names["alpha"].round(5), names["w"], names["b"]
    shown = on_axes(run("05", names, "kkt-slackness-diagram").ax)
    marks = {c: np.vstack([shown[f"{c} -1"], shown[f"{c} 1"]]).round(4) for c in (1, 2)}
    for c, places in marks.items():
        assert_allclose(places.T, [Y * (X @ (c * w) + c * b) - 1, c * alpha])
    assert not marks[1].prod(axis=1).any()
    states("kkt-slackness", 4, 0, 1, 0, marks[1][:, ::-1])
    room, doubled = marks[2].T
    both = Spelled(np.count_nonzero(room * doubled))
    states("kkt-meaning", 4, Spelled(4), 2 * w, 2 * b, doubled, room, both, room @ doubled, 2)


def test_the_dual_with_squared_slack_closes_the_gap():
    (X, y), C = data.blobs(10, overlap=True), 3
    w, b, xi = cp.Variable(2), cp.Variable(), cp.Variable(10)
    margin = cp.multiply(y, X @ w + b) >= 1 - xi
    objective = cp.Minimize(cp.sum_squares(w) / 2 + C / 2 * cp.sum_squares(xi))
    primal, alpha = cp.Problem(objective, [margin]).solve(cp.CLARABEL), margin.dual_value
    assert_allclose(xi.value, alpha / C, atol=1e-5)  # what the exercise takes as given
    dual = alpha.sum() - w.value @ w.value / 2 - alpha @ alpha / (2 * C)
    assert dual == pytest.approx(primal, rel=1e-5)


@pytest.mark.parametrize(
    ("name", "working", "passes"),
    [
        ("nearest_point", "= ν²||a||²/2 + ν(c - ν||a||²) = cν - ν²||a||²/2", True),
        ("nearest_point", "= nu c - 1/2 u^T u", False),
        ("squared_slack", "= sum_n (alpha_n - alpha_n^2/(2C)) - ||w||^2/2", True),
        ("squared_slack", "= D(alpha) - alpha^T alpha/(2C)", True),
        (
            "squared_slack",
            "= sum_n alpha_n - sum_{n,m} alpha_n alpha_m y_n y_m K_nm/2 - ||alpha||^2/(2C)",
            True,
        ),
        ("squared_slack", "= ||w||^2/2 + sum_n alpha_n (1 - alpha_n/(2C) - y_n f(x_n))", False),
        ("squared_slack", "= sum_n (alpha_n - C xi_n^2/2) - ||w||^2/2", False),
    ],
)
def test_a_new_dual_may_be_written_in_any_form_without_the_unknowns(name, working, passes):
    checked, fault = getattr(exercises, name).mark(working)
    assert checked.passed
    assert (not fault) == passes


def test_each_sitting_takes_the_time_stated():
    notebook = read(lesson_folder() / "05-duality-soft-margin.ipynb")
    minutes = [time * is_core for _, is_core, time in placed(notebook)]
    second = [cell.id for cell in notebook.cells].index("kkt-why")
    sittings = sum(minutes[:second]), sum(minutes[second:])
    assert max(sittings) <= 75
    assert_allclose(numbers_in("05", "time")[1:3], sittings, atol=5)
