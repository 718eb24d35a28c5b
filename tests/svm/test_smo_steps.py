import math
from itertools import pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.svm import SVC

from lecture_lib.kernels import GaussianKernel
from lecture_lib.svm import NotSolvedError, smo_steps
from lecture_lib.svm.smo import smo_step


def test_each_step_moves_one_pair_uphill_and_the_last_is_optimal(clouds):
    X, y = clouds(30)
    K = GaussianKernel(1)(X, X)
    states = list(smo_steps(K, y, 2))
    assert (states[0].pair, states[0].dual_objective, states[0].violation) == (None, 0, 2)
    for before, after in pairwise(states):
        beta = after.alpha * y
        assert set(np.flatnonzero(after.alpha != before.alpha)) == set(after.pair)
        assert after.dual_objective > before.dual_objective
        assert after.dual_objective == pytest.approx(after.alpha.sum() - beta @ K @ beta / 2)
        assert abs(beta.sum()) < 1e-12
        assert after.alpha.max() <= 2
        # The step was the best for its pair, so a second one changes nothing.
        assert_allclose(smo_step(K, y, 2, after.alpha, *after.pair), after.alpha, atol=1e-12)
    last, peer = states[-1], SVC(C=2, kernel="precomputed", tol=1e-8).fit(K, y)
    assert last.violation <= 5e-4
    assert_allclose(K @ (last.alpha * y) + last.b, peer.decision_function(K), atol=5e-3)


def test_an_endless_problem_ends_in_an_error():
    x = np.array([0.0, 1, 2])
    with pytest.raises(NotSolvedError, match="50 steps"):
        list(smo_steps(np.outer(x, x), [1, -1, 1], math.inf, max_steps=50))


@pytest.mark.parametrize(
    ("K", "y", "C", "message"),
    [
        (np.eye(2), [0, 1], 1, "-1 or 1"),
        (np.eye(3), [-1, 1], 1, "K must be"),
        (np.eye(2), [-1, 1], 0, "C must be"),
        (-np.eye(2), [-1, 1], 1, "positive semi-definite"),
    ],
)
def test_bad_input(K, y, C, message):
    with pytest.raises(ValueError, match=message):
        next(smo_steps(K, y, C))
