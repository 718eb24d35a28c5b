"""Lesson 7's figures, made by its own cells, and the numbers that its text reads from them."""

import math
import unicodedata
from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from scipy.spatial import KDTree
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import (
    GridSearchCV,
    cross_val_predict,
    cross_val_score,
    train_test_split,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from lecture_lib.kernels import gaussian_features
from tests.support.drawn import keyed, on_axes
from tests.support.prose import Spelled, assert_states, names_after, run, text_of
from tests.support.shading import (
    CLASSES_KEY,
    FITTED_KEY,
    assert_classes,
    assert_shaded,
    labels,
    ticks,
)

from .fits import BIRDS, MOONS, NEW, svc

states = partial(assert_states, "07")
X, X_TEST, Y, Y_TEST = train_test_split(*BIRDS, stratify=BIRDS.y, random_state=0)


@pytest.fixture(scope="module")
def code():
    """The names that the lesson's own cells define."""
    return names_after("07", "setup", "penguins-fit")


def feature(k, x):
    return np.sign(x) ** k * np.sqrt(stats.poisson.pmf(k, 2 * x**2))


def assert_panels(picture, peers, tolerance):
    assert [ax.get_title() for ax in picture.axes] == list(peers)
    for ax, peer in zip(picture.axes, peers.values(), strict=True):
        line = on_axes(ax)["level 0"]
        assert np.abs(peer.decision_function(line[np.isfinite(line[:, 0])])).max() < tolerance
        assert_allclose(on_axes(ax)["support vectors"], MOONS.X[np.sort(peer.support_)])
        assert_shaded(ax.get_children(), *MOONS, peer.decision_function(MOONS.X))
    assert keyed(picture.figure) == CLASSES_KEY | FITTED_KEY


def test_the_numbers_at_two_inputs():
    u, v = feature(np.arange(40), np.array([[0.7], [0.9]]))
    assert_allclose(gaussian_features([0.7, 0.9], 40), [u, v])
    K, inputs = math.exp(-0.04), [0.7, 0.9]
    enough = next(terms for terms in (1, 2, 4, 8, 16) if abs(u[:terms] @ v[:terms] - K) < 5e-9)
    states("features-meaning", inputs)
    states("slips-test", inputs, f"{K:.4f}")
    states("partial-meaning", Spelled(enough), f"{K:.8f}", Spelled(8))
    states("slips-meaning", f"{u.sum() * v.sum():.4f}", 1)


def test_each_feature_is_named_at_its_peak(code):
    ax = run("07", code, "features-figure").ax
    curves, colours = on_axes(ax), {line.get_gid(): line.get_color() for line in ax.lines}
    for k, text in zip((0, 1, 2, 5, 10), ax.texts, strict=True):
        x, height = curves[f"feature {k}"].T
        assert_allclose(height, feature(k, x), atol=1e-12)
        assert unicodedata.normalize("NFKC", text.get_text()) == f"φ{k}"
        assert_allclose(text.get_position(), [abs(x[height.argmax()]), height.max()], atol=0.07)
        assert text.get_color() == colours[f"feature {k}"]
    assert np.abs(height[np.abs(x) <= 1]).max() < 0.01
    assert rf"\phi_{{{k}}}" in text_of("07", "features-meaning")
    states("features-meaning", -1, 1)


def test_each_bell_is_marked_and_named_at_its_reach(code):
    ax = run("07", code, "bells").ax
    curves, places, reach = on_axes(ax), labels(ax), {}
    for gamma in (1, 10, 100):
        distance, K = curves[f"gamma {gamma}"].T
        assert_allclose(K, rbf_kernel(distance[:, None], [[0]], gamma)[:, 0], atol=1e-12)
        reach[gamma] = np.interp(-1 / math.e, -K, distance)
        assert_allclose(curves[f"reach {gamma}"], [[reach[gamma], 1 / math.e]], atol=1e-3)
        assert places.pop(f"γ = {gamma}")[0] == pytest.approx(reach[gamma], abs=0.02)
    assert_allclose(curves["1/e"][:, 1], 1 / math.e)
    assert list(places) == [f"1/e ≈ {1 / math.e:.2f}"]
    states("bells-title", 1, 1)
    states("bells-notes", 100, f"{reach[1] / reach[100]:.0f}")
    states("panels-meaning", [[gamma, round(reach[gamma], 2)] for gamma in (1, 100)])
    neighbours = KDTree(MOONS.X).query(MOONS.X, k=2)[0][:, 1]
    assert neighbours.mean() == pytest.approx(reach[100], rel=0.25)


def test_the_bumps_add_up_to_the_decision_function(code):
    picture = run("07", code, "bumps-fit", "bumps")
    x, y, curves = code["inputs"], code["labels"], on_axes(picture.ax)
    peer, (grid, f) = svc(1).fit(x[:, None], y), curves["f"].T
    bumps = {name: line[:, 1] for name, line in curves.items() if name.startswith("bump")}
    assert set(bumps) == {f"bump {n}" for n in (0, 2, 3, 5, 6, 7)}  # none for the middle ▲
    for n, height in zip(peer.support_, peer.dual_coef_[0], strict=True):
        assert_allclose(bumps[f"bump {n}"], height * np.exp(-((grid - x[n]) ** 2)), atol=1e-4)
    assert_allclose(sum(bumps.values()) + curves["b"][0, 1], f, atol=1e-9)
    assert_allclose(f, peer.decision_function(grid[:, None]), atol=1e-4)
    points = np.column_stack([x, y])
    assert_classes(picture.ax.get_children(), points, y)
    assert_allclose(curves["support vectors"], points[np.sort(peer.support_)])
    up, down = ({f"bump {n}" for n in peer.support_ if y[n] == sign} for sign in (1, -1))
    assert keyed(picture.figure) == {
        "f(x)": {"f"},
        "Bump of a ▲": up,
        "Bump of a ●": down,
        "b": {"b"},
    }
    states("bumps-title", Spelled(len(y)), peer.gamma)


def test_two_widening_bumps_close_on_the_line(code):
    points, y = [[-1], [1]], [-1, 1]
    peers = {gamma: svc(gamma, C=1000).fit(points, y) for gamma in (1, 0.1, 0.01, 0.001)}
    table = []
    for gamma, peer in peers.items():
        alpha, scores = peer.dual_coef_.max(), peer.decision_function([[0.5], [2]])
        table.append([gamma, *np.round([alpha, *scores, 2 * gamma * alpha], 2)])
    states("wide-case", 0.5, 2, 2, table)  # the headings, then the rows
    line = SVC(kernel="linear").fit(points, y)
    assert table[-1][-1] == line.dual_coef_.max()
    axes = run("07", code, "wide-figure").axes
    for (gamma, peer), above, below in zip(peers.items(), axes, axes[3:], strict=False):
        shown = on_axes(above) | on_axes(below)
        x, f = shown["f"].T
        assert above.get_title() == f"γ = {gamma}"
        assert_allclose(f, peer.decision_function(x[:, None]), atol=1e-4)
        assert_allclose(shown["up"][:, 1] + shown["down"][:, 1], f, atol=1e-9)
        assert_allclose(shown["line"][:, 1], line.decision_function(x[:, None]))


def test_the_panels_of_degrees_and_of_gammas(code):
    peers = {
        f"Q = {Q}": svc(1).set_params(kernel="poly", degree=Q, coef0=1).fit(*MOONS)
        for Q in (2, 3, 8)
    }
    assert_panels(run("07", code, "opening"), peers, 0.2)
    low, middle, high = (peer.degree for peer in peers.values())
    states("intro", low, middle, high)

    peers = {f"γ = {gamma}": svc(gamma).fit(*MOONS) for gamma in (1, 10, 100)}
    assert_panels(run("07", code, "panels"), peers, 0.05)
    stiff, good, tight = peers.values()
    assert good.score(*NEW) > max(stiff.score(*NEW), tight.score(*NEW))
    assert tight.score(*MOONS) == 1
    run("07", code, "scores")
    assert_allclose(code["new"].X, NEW.X)
    states("panels-how", good.C, len(NEW.y))
    states(
        "panels-meaning",
        good.gamma,
        f"{good.score(*NEW):.0%}",
        f"{tight.score(*NEW):.0%}",
    )
    run("07", code, "algorithm")
    assert_allclose(code["f"], good.decision_function(code["queries"]), atol=1e-4)
    first, second, third = code["f"]
    states("algorithm-meaning", f"{np.sign(first):+g}")
    assert first * second < 0
    assert third == pytest.approx(good.intercept_[0], abs=1e-4)


def test_the_penguins_need_scaling(code):
    raw, scaled = svc(0.001, 1).fit(X, Y), make_pipeline(StandardScaler(), svc(0.5, 1)).fit(X, Y)
    picture = run("07", code, "scaling")
    assert [ax.get_title() for ax in picture.axes] == ["As measured", "Standardised"]
    for ax, peer, tolerance in zip(picture.axes, (raw, scaled), (0.05, 0.01), strict=True):
        (boundary,) = ax.collections[-1].get_paths()
        assert np.abs(peer.decision_function(boundary.vertices)).max() < tolerance
        assert_shaded(ax.get_children(), *BIRDS, peer.decision_function(BIRDS.X))
    assert keyed(picture.figure) == {"Adélie": {"class -1"}, "Chinstrap": {"class 1"}}
    states("penguins-why", Spelled(0.25), raw.gamma, scaled[-1].gamma)
    assert len(code["y_test"]) == round(len(BIRDS.y) / 4)
    states("scaling-meaning", f"{raw.gamma ** (-0.5):.0f}")
    assert np.ptp(BIRDS.X[:, 0]) < raw.gamma**-0.5
    assert (cross_val_predict(SVC(), X, Y) == -1).all()
    fixed = cross_val_score(make_pipeline(StandardScaler(), SVC()), X, Y).mean()
    states("units-task", f"{np.mean(Y == -1):.0%}", f"{fixed:.0%}")


def test_the_map_shows_each_score_at_its_gamma_and_c(code):
    gammas, limits = 10.0 ** np.arange(-3, 4), 10.0 ** np.arange(-1, 4)
    scaled = make_pipeline(StandardScaler(), svc(0.5, 1))
    search = GridSearchCV(scaled, {"svc__C": limits, "svc__gamma": gammas}).fit(X, Y)
    ax = run("07", code | {"gammas": gammas, "limits": limits, "search": search}, "map").ax
    shown, across, up = on_axes(ax), ticks(ax.xaxis), ticks(ax.yaxis)
    table, written = shown["scores"].get_array(), {t.get_position(): t.get_text() for t in ax.texts}
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("γ", "C")
    results = search.cv_results_
    for setting, score in zip(results["params"], results["mean_test_score"], strict=True):
        column, row = across[f"{setting['svc__gamma']:g}"], up[f"{setting['svc__C']:g}"]
        assert f"{written[column, row]}%" == f"{score:.0%}"
        assert table[row, column] == pytest.approx(100 * score)
    column, row = (np.array(shown["best"].get_xy()) + 0.5).astype(int)
    assert {"svc__C": limits[row], "svc__gamma": gammas[column]} == search.best_params_
    assert not ax.yaxis_inverted()  # the text points to "the bottom left"

    (floor,) = {f"{score:.0f}%" for score in (table[0, 0], *table[:, -1])}
    states("map-meaning", floor, f"{100 / len(Y):.1f}", table.size)
    states("map-notes", floor, f"{search.best_score_:.0%}", table.size)
    right = search.predict(X_TEST) == Y_TEST
    states("laplacian-task", right.sum(), len(right), f"{right.mean():.0%}")
