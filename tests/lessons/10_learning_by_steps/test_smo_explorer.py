"""Lesson 10's explorer of SMO, against LIBSVM and the library's own steps."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.svm import SVC

from lecture_lib import data, explorers
from lecture_lib.svm import smo_steps
from tests.support.drawn import drawn, explorer_key
from tests.support.prose import assert_states


def optimum(X, y, C):
    peer = SVC(kernel="linear", C=C, tol=1e-9).fit(X, y)
    w = peer.coef_[0]
    return w, peer.intercept_[0], np.abs(peer.dual_coef_).sum() - w @ w / 2


@pytest.mark.parametrize("C", [1, 10, 100])
def test_it_moves_the_pair_drawn_and_closes_in_on_the_optimum(C):
    explorer = explorers.SmoSteps(C=C, step=0)
    X, y = explorer.data
    (w, b, best), states = optimum(X, y, C), list(smo_steps(X @ X.T, y, C))
    for step in range(1, 6):
        explorer.set(step=step)
        assert_allclose(explorer.model.alpha, states[step].alpha, atol=1e-9)
        assert_allclose(drawn(explorer)["pair"], X[list(states[step].pair)])
    explorer.set(step=30)
    shown = drawn(explorer)
    primal, dual = shown["primal"][:, 1], shown["dual"][:, 1]
    assert dual[5] == pytest.approx(states[5].dual_objective / best, rel=1e-5)
    assert np.diff(dual).min() > 0
    assert primal[0] == pytest.approx(C * len(y) / best, rel=1e-5)  # w = 0, b = 0: all slack
    assert dual.max() - 1e-9 <= 1 <= primal.min() + 1e-9
    assert primal[-1] - dual[-1] < 1e-3
    assert_allclose(shown["level 0"] @ w + b, 0, atol=0.02)
    assert f"Finished at step {len(dual) - 1}" in explorer.readout.note


def test_the_primal_rises_sharply_once():
    explorer = explorers.SmoSteps(step=30)
    primal = drawn(explorer)["primal"][:, 1]
    assert (primal[1:] / primal[:-1]).max() > 2
    assert_states("10", "smo-meaning", np.diff(primal).argmax() + 1)
    assert_states("10", "smo-predict", len(explorer.y))
    assert all(explorer_key(explorer)[name] == {name} for name in ("pair", "primal", "dual"))


def test_a_long_run_in_other_units_is_shown_at_the_sliders_steps():
    blobs = data.blobs(200, overlap=True)
    explorer = explorers.SmoSteps(replace(blobs, X=1e3 * blobs.X + 1e6))
    steps = explorer.control["step"].values
    explorer.set(step=steps[-1])
    shown = drawn(explorer)
    assert shown["dual"][:-1, 0].tolist() == steps[: len(shown["dual"]) - 1]
    w, b, _ = optimum(*blobs, explorer.values["C"] * 1e6)
    assert_allclose((shown["level 0"] - 1e6) / 1e3 @ w + b, 0, atol=0.02)
