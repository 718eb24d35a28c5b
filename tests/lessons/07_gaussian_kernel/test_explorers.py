"""Lesson 7: what its explorers draw, what its prose says of them, and its exercises."""

import math
from functools import partial

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from scipy.spatial.distance import cdist
from sklearn.metrics.pairwise import laplacian_kernel, rbf_kernel
from sklearn.model_selection import (
    StratifiedKFold,
    cross_val_predict,
)
from sklearn.svm import SVC

from lecture_lib import GaussianKernel, SupportVectorClassifier, data
from lecture_lib.exercises import gaussian as exercises
from lecture_lib.explorers import Expansion, GaussianSvm
from lecture_lib.explorers.kernel_svm import percent
from lecture_lib.explorers.mechanism.gestures import Gestures
from lecture_lib.kernels import gaussian_features
from tests.support.drawn import drawn, explorer_key, keyed, spot
from tests.support.prose import assert_states
from tests.support.shading import CLASSES_KEY, FITTED_KEY, assert_explorer_shaded

from .fits import BIRDS, MOONS, NEW, svc

states = partial(assert_states, "07")
ENOUGH = {1: 9, 10: 34}  # terms, for each γ


def ours(gamma, C=10):
    return SupportVectorClassifier(GaussianKernel(gamma), C=C)


def held_out(explorer):
    return explorer.readout.numbers["Held-out accuracy"]


def assert_on_boundary(line, model, tolerance):
    assert np.abs(model.decision_function(line[np.isfinite(line[:, 0])])).max() < tolerance


def test_a_tiny_gamma_is_the_linear_svm_with_a_smaller_c():
    wide, line = ours(1e-4, C=5000).fit(*MOONS), SVC(kernel="linear", C=1, tol=1e-7).fit(*MOONS)
    assert_allclose(wide.decision_function(NEW.X), line.decision_function(NEW.X), atol=0.01)
    factor = f"{line.C / (1e-4 * wide.C):g}"
    states("wide-meaning", factor, factor, factor, 10, 10, 0.001, 10)
    states("wide-why", f"{math.exp(-0.04):.4f}", 1 - 0.04)


def test_the_exercises_answers():
    X, y = np.arange(40.0), np.where(np.arange(40) % 4, 1, -1)
    assert exercises.far_away.check(ours(1e4).fit(X, y).decision_function([99])[0])
    states("narrow-meaning", 10, np.sum(y > 0), 1, np.sum(y < 0))
    u, v = gaussian_features([0.2, 0.7], 60, gamma=4)
    assert exercises.feature_distance.check(np.linalg.norm(u - v))
    in_centimetres = rbf_kernel(MOONS.X / 10, gamma=exercises.new_units.answer)
    assert_allclose(in_centimetres, rbf_kernel(MOONS.X, gamma=0.05))
    states("new-units-task", 0.05)
    assert exercises.feature.check(lambda x, k, gamma: gaussian_features(x, k + 1, gamma)[:, k])
    assert exercises.laplacian.check(laplacian_kernel)


@pytest.mark.parametrize("phi", [None, exercises.feature_k])
@pytest.mark.parametrize(("terms", "gamma", "centre"), [(1, 1, 0.9), (6, 0.1, -2), (25, 10, 0.9)])
def test_the_expansion_draws_the_truncated_series(phi, terms, gamma, centre):
    explorer = Expansion(phi=phi, terms=terms, gamma=gamma, centre=centre)
    lines = drawn(explorer)
    x, total = lines["sum"].T
    series = sum((2 * gamma * x * centre) ** k / float(math.factorial(k)) for k in range(terms))
    assert_allclose(total, np.exp(-gamma * (x**2 + centre**2)) * series, atol=1e-10)
    assert_allclose(lines["kernel"][:, 1], np.exp(-gamma * (x - centre) ** 2), atol=1e-12)
    sizes = stats.poisson(2 * gamma * centre**2)
    assert_allclose(lines["kept"][1::3, 1], sizes.pmf(range(terms)), atol=1e-12)
    assert_allclose(lines["dropped"][1::3, 1], sizes.pmf(range(terms, 40)), atol=1e-12)
    assert [*lines["kept"][1::3, 0], *lines["dropped"][1::3, 0]] == list(range(40))
    assert lines["centre"].tolist() == [[centre, 0]]
    numbers, error = explorer.readout.numbers, np.abs(lines["kernel"][:, 1] - total).max()
    assert numbers["Sum at x = x′"] == f"{sizes.cdf(terms - 1):.4f}"
    assert float(numbers["Largest error"]) == pytest.approx(error, abs=1e-3)
    with explorer.painter.drawing(explorer.values) as (artists, _):
        assert keyed(explorer.painter.figure, artists) == {
            "Kernel": {"kernel"},
            "Terms kept": {"sum", "kept"},
            "Terms dropped": {"dropped"},
            "x′": {"centre"},
        }


@pytest.mark.parametrize(("gamma", "enough"), ENOUGH.items())
def test_the_terms_needed_are_as_the_lesson_says(gamma, enough):
    states("expansion-meaning", 1, 0.9, ENOUGH[1], 0.005, 10, ENOUGH[10])
    for terms in (enough - 1, enough):
        explorer = Expansion(terms=terms, gamma=gamma)
        lines = drawn(explorer)
        assert (np.abs(lines["sum"] - lines["kernel"]).max() < 0.005) == (terms == enough)
        assert ("lies on" if terms == enough else f"takes {enough}") in explorer.readout.note
    assert Expansion(terms=1, centre=0, gamma=gamma).readout.numbers["Largest error"] == "0.0000"


def test_the_expansion_follows_the_pointer_and_the_readers_units_and_function():
    explorer = Expansion(gamma=10, terms=40)
    gestures = Gestures(explorer.painter)
    gestures.press(spot(explorer, 0.9, 0))
    gestures.drag(spot(explorer, 2, 0))
    assert explorer.values["centre"] == 2
    assert "too few" in explorer.readout.note
    largest = stats.poisson(2 * 10 * 2**2).median()
    states("expansion-meaning", 2, 0, 2, 10, f"{largest:g}")
    states("feature-task", 1, 0, explorer.control["terms"].values[-1] - 1)
    for phi in (None, exercises.feature_k):
        lines = drawn(Expansion([3e9, 9e9], phi=phi, terms=40))
        assert lines["kernel"][:, 1].max() > 0.99
        assert_allclose(lines["sum"], lines["kernel"], atol=1e-8)
    assert_allclose(drawn(Expansion(phi=lambda x, k, gamma: x**0, terms=5))["sum"][:, 1], 5)
    with pytest.raises(ValueError, match="each element"):
        drawn(Expansion(phi=lambda x, k, gamma: 1.0))


@pytest.mark.parametrize("gamma", [0.001, 1, 10, 100, 1000])
def test_the_svm_explorer_agrees_with_scikit_learn(gamma):
    explorer, peer = GaussianSvm(), svc(gamma).fit(*MOONS)
    assert gamma in explorer.control["gamma"].values
    explorer.set(gamma=gamma)
    assert explorer.readout.numbers == {
        "Training accuracy": f"{peer.score(*MOONS):.0%}",
        "Held-out accuracy": f"{peer.score(*NEW):.0%} (1,000 new points)",
        "Support vectors": f"{len(peer.support_)} of 100",
    }
    assert_on_boundary(drawn(explorer)["level 0"], peer, 0.1)
    assert ("overfits" in explorer.readout.note) == (gamma >= 100)
    if gamma == 10:
        assert_explorer_shaded(explorer, *MOONS, peer.decision_function(MOONS.X))
        assert explorer_key(explorer) == CLASSES_KEY | FITTED_KEY
        assert f"to {math.exp(-1):.0%} at a distance of {gamma**-0.5:.2f}" in explorer.readout.note


def test_the_answers_at_the_extremes():
    wide, narrow = (svc(gamma).fit(*MOONS) for gamma in (0.001, 1000))
    states("svm-predict", wide.gamma, narrow.gamma)
    states(
        "svm-meaning",
        wide.C,
        f"{wide.score(*NEW):.0%}",
        f"{narrow.score(*NEW):.0%}",
        f"{narrow.score(*MOONS):.0%}",
        len(narrow.support_),
        0,
    )
    assert -0.05 < narrow.intercept_[0] < 0


def test_no_multiplier_of_a_huge_gamma_passes_the_stated_limit():
    X, y = np.arange(200.0)[:, None], np.where(np.arange(200), 1, -1)  # as lopsided as can be
    highest = math.ceil(np.abs(svc(1e4).fit(X, y).dual_coef_).max())
    states("narrow-meaning", 0, highest, highest)


def test_a_stray_point_gets_an_island_only_if_c_is_high():
    explorer = GaussianSvm(gamma=30, C=100)
    gestures = Gestures(explorer.painter)
    gestures.press(spot(explorer, *MOONS.X[0]))
    gestures.drag(spot(explorer, -0.3, 0.5))
    assert explorer.model.predict([[-0.3, 0.5], [-0.5, 0.5]]).tolist() == [-1, 1]
    explorer.set(C=0.3)
    assert explorer.model.predict([[-0.3, 0.5]]) == 1
    states("svm-meaning", 30, 100, 0.3)


def test_own_data_is_fitted_in_its_units_and_scored_on_points_left_out():
    X, y = pd.DataFrame(5e4 + 1000 * MOONS.X), np.where(MOONS.y > 0, "yes", "no")
    explorer = GaussianSvm(X, y)
    assert explorer.values["gamma"] == 1e-6
    explorer.set(gamma=1e-4)
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    right = cross_val_predict(svc(100), *MOONS, cv=folds) == MOONS.y
    assert held_out(explorer) == f"{right.mean():.0%} (5-fold cross-validation)"
    assert "needs 5" in held_out(GaussianSvm(data.four_points()))
    assert "Standardise" in GaussianSvm(BIRDS).readout.note


def test_memorising_random_labels_is_not_reported_as_success():
    random = np.random.default_rng(0)
    explorer = GaussianSvm(random.random((600, 2)), random.integers(2, size=600), gamma=1e6)
    assert explorer.readout.numbers["Training accuracy"] == "100%"
    share, how = held_out(explorer).split("%")
    assert int(share) < 65
    assert "a fifth left out" in how
    assert percent(0.999) != "100%"


def test_the_readers_kernel_draws_the_boundary():
    explorer = GaussianSvm(kernel=exercises.laplacian_kernel, gamma=2)
    peer = SVC(kernel=lambda X, Z: laplacian_kernel(X, Z, 2), C=10, tol=1e-7).fit(*MOONS)
    assert_on_boundary(drawn(explorer)["level 0"], peer, 0.1)
    with pytest.raises(TypeError, match=r"kernel\(X, Z, gamma\)"):
        GaussianSvm(kernel=lambda X, Z: X @ Z.T)


@pytest.mark.parametrize("gamma", [0.01, 2, 1000])
@pytest.mark.parametrize("metric", ["cityblock", "euclidean"])
def test_only_a_product_of_factors_skips_most_of_the_grid(metric, gamma):
    values = []

    def kernel(X, Z, gamma):
        values.append(len(X) * len(Z))
        return np.exp(-gamma * cdist(X, Z, metric))

    model = GaussianSvm(kernel=kernel, gamma=gamma).model
    xs, ys = np.linspace(-2, 2, 90), np.linspace(-1, 1, 70)
    values.clear()
    f = model.decision_grid(xs, ys)
    assert (sum(values) < f.size * len(model.support_) / 10) == (metric == "cityblock")
    points = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
    assert_allclose(f.ravel(), model.decision_function(points), atol=1e-10)


def test_no_boundary_is_drawn_where_only_rounding_gives_f_a_sign():
    explorer = GaussianSvm([[-1, -0.7], [1, 0.7]], [-1, 1], gamma=1, C=10)
    assert np.abs(np.nan_to_num(drawn(explorer)["level 0"]) @ [1, 0.7]).max() < 0.01
    explorer.set(gamma=1000)
    assert "level 0" not in drawn(explorer)
