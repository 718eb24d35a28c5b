"""Lesson 10: its code against scikit-learn, its stated numbers, and its pictures."""

from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.svm import SVC

from lecture_lib import data
from lecture_lib.exercises import descent as exercises
from lecture_lib.explorers.descent import Descent
from tests.support.drawn import drawn, on_axes
from tests.support.prose import Spelled, assert_states, names_after, run

states = partial(assert_states, "10")
x, price = data.six_points()
RAW = np.column_stack([np.ones(6), x])
CELLS = "opening downhill algorithm single-code logistic sklearn perceptron-code kernel-code"


@pytest.fixture(scope="module")
def names():
    return names_after("10", *CELLS.split(), "rings-code", "platt-code", "smo-code")


def cost(theta):
    return np.sum((price - RAW @ theta) ** 2) / 2


def test_the_first_step_and_the_last(names):
    step = 0.01 * RAW.T @ price
    states("descent-meaning", f"{cost([0, 0]):.2f}", -100 * step, 0.01, step, f"{cost(step):.2f}")
    assert_allclose(names["path"][[1, -1]], [step, np.polyfit(x, price, 1)[::-1]], atol=1e-5)


def test_the_curvatures_set_the_limit():
    flat, steep = np.linalg.eigvalsh(RAW.T @ RAW)
    states("step-sizes-meaning", f"{steep:.1f}", f"{flat:.1f}", len(Descent().model) - 1)
    limit, share = f"{2 / steep:.3f}", f"{0.02 * flat:.0%}"
    states("explorer-meaning", 2, f"{steep:.1f}", limit, 0.02, 0.025, 0.02, share, len(x), 0.16)
    explorer = Descent()
    assert {0.02, 0.025, 0.16} <= set(explorer.control["eta"].values)
    for eta in explorer.control["eta"].values:
        explorer.set(eta=eta)
        excess = drawn(explorer)["cost"][:, 1]
        assert (excess[-1] > 1) == (eta > 2 / steep) == ("diverge" in explorer.readout.note)
        assert excess[-1] > 1e-3
    assert drawn(Descent(eta=0.16, scale="standardised"))["cost"][1, 1] < 0.002


def test_the_explorer_draws_the_lessons_steps_on_true_contours(names):
    explorer = Descent(eta=0.01)
    shown, lowest = drawn(explorer), cost(np.polyfit(x, price, 1)[::-1])
    assert_allclose(shown["path"], names["path"][:41])
    excess = np.array([cost(theta) for theta in shown["path"]]) - lowest
    assert_allclose(shown["cost"][:, 1], excess / excess[0])
    assert_allclose([cost(t) for t in on_axes(explorer.painter.axes[0])["contour 1"]], cost([0, 0]))


def test_the_three_parabolas(names):
    paths = [on_axes(ax)["path"] for ax in run("10", names, "step-sizes").axes]
    states("step-sizes-notes", Spelled(3), [path[1, 0] for path in paths])


def test_single_steps_are_scikit_learns(names):
    assert_allclose(names["single"][-1], names["sgd"].coef_)
    peer = names["Perceptron"](**names["plain"]).fit(names["Z"], names["y"])
    assert_allclose(names["u"], peer.coef_[0], atol=1e-9)
    assert_allclose((names["mistakes"] * names["y"]) @ names["Z"], names["u"], atol=1e-9)


def test_the_birds_probabilities(names):
    peer = LogisticRegression(C=1e9, solver="newton-cholesky").fit(*names["penguins"])
    logistic = peer.predict_proba([names["bird"]])[0, 1]
    assert expit(names["features"](names["bird"]) @ names["w"]) == pytest.approx(logistic, abs=2e-3)
    states("logistic-meaning", f"{logistic:.2f}")
    states("sigmoid-meaning", 0, 2, f"{expit(2):.2f}")
    a, c, platt = names["a"], names["c"], names["platt"].predict_proba([names["bird"]])[0, 1]
    assert expit(a * names["score"] + c) == pytest.approx(platt, abs=1e-3)
    states("platt-meaning", f"{platt:.2f}", f"{logistic:.2f}", 1, f"{expit(a + c):.2f}")


def test_each_pull_is_minus_the_slope_of_its_loss(names):
    losses, pulls = map(on_axes, run("10", names, "losses").axes)
    assert len(losses) == 4
    for name, (t, loss) in ((name, curve.T) for name, curve in losses.items()):
        assert np.sum(np.abs(np.gradient(loss, t) + pulls[name][:, 1]) > 0.01) <= 1  # its corner


def test_every_kernel_form_separates_the_rings(names):
    y, alphas = names["rings"].y, names["alphas"]
    assert all((y * (names["K"] @ (alpha * y)) > 0).all() for alpha in alphas)
    assert np.all(alphas[:2])
    states("rings-meaning", len(y), np.count_nonzero(alphas[2]))


def test_the_lessons_smo_finds_libsvms_multipliers(names):
    X, y = data.blobs(10, overlap=True)
    peer = SVC(kernel="linear", C=3, tol=1e-9).fit(X, y)
    assert_allclose(names["smo"](X @ X.T, y, 3)[peer.support_], abs(peer.dual_coef_[0]), atol=1e-4)


def best_move(alpha, n, m, C):
    """By trying every move on a fine grid."""
    X, y = data.four_points()
    moves = alpha + np.outer(np.linspace(-1, 1, 201), (np.eye(4)[n] - np.eye(4)[m]) * y)
    moves = moves[((moves > -1e-9) & (moves < C + 1e-9)).all(axis=1)]
    duals = moves.sum(axis=1) - np.sum(((moves * y) @ X) ** 2, axis=1) / 2
    return moves[duals.argmax()], (moves[duals.argmax()] * y) @ X, duals.max()


def test_the_step_in_numbers_and_the_next():
    alpha, w, dual = best_move(np.zeros(4), 2, 0, np.inf)
    states("smo-numbers", 2, 0, 0, 0, 1, -1, 2, 4, 2, 4, alpha[0], alpha, w, dual)
    states("smo-numbers-meaning", 0.3, best_move(np.zeros(4), 2, 0, 0.3)[0][0])
    states("smo-task", 0.8, alpha, 3, 2)
    assert exercises.next_smo_step.check(tuple(best_move(alpha, 2, 1, 0.8)[0])).passed


def test_the_longest_step(names):
    inputs, limit = np.array([10, 20, 30]), exercises.largest_step.answer
    states("step-task", inputs)
    for share in (0.99, 1.01):
        path = names["descend"](lambda t: inputs @ (t * inputs), 1.0, share * limit, 50)
        assert (abs(path[-1]) < 1) == (share < 1)


def test_the_pass_of_the_exercise_is_scikit_learns():
    Z, y, w, eta = exercises.one_pass.inputs[2]
    plain = {"fit_intercept": False, "shuffle": False, "tol": None, "max_iter": 1, "penalty": None}
    peer = SGDClassifier("log_loss", learning_rate="constant", eta0=eta, **plain)
    peer.fit(Z, y, coef_init=w.copy())
    assert_allclose(exercises.logistic_pass(Z, y, w, eta), peer.coef_[0])


def test_the_poisson_gradient_may_be_written_with_the_mean():
    working = "= grad_theta sum_n (mu_n - y_n log(mu_n))\n= sum_n (mu_n - y_n) x_n"
    assert exercises.poisson.check(working).passed
