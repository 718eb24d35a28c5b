"""Lesson 6: its code, what its figures and explorer draw, and what its text claims."""

import itertools
import math
from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.metrics.pairwise import polynomial_kernel
from sklearn.model_selection import KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from lecture_lib import PolynomialKernel, SupportVectorClassifier, data, explorers
from lecture_lib.exercises import kernel_trick as exercises
from lecture_lib.figures import kernel_trick as figures
from lecture_lib.kernels import QuadraticFeatureKernel
from tests.support.drawn import drawn, explorer_key, keyed, on_axes
from tests.support.prose import Spelled, assert_states, names_after, run
from tests.support.shading import (
    CLASSES_KEY,
    FITTED_KEY,
    assert_explorer_shaded,
    assert_shaded,
)

states = partial(assert_states, "06")
NEEDED = {"rings": 2, "moons": 3}
BLOBS = data.blobs(30, seed=1)
HARD = 1e8


@pytest.fixture(scope="module")
def lesson():
    """The names that the notebook's own cells define."""
    return SimpleNamespace(
        **names_after(
            "06", "opening", "phi", "routes", "algorithm", "penguins-data", "penguins-fit"
        )
    )


def features(X, linear=1.0, product=1.0):
    x1, x2 = X.T
    return np.column_stack([linear * X, product * np.array([x1 * x1, x1 * x2, x2 * x1, x2 * x2]).T])


def libsvm(points, gamma=None, C=HARD):
    """f, the support vectors and the margin, from LIBSVM on features that are written out."""
    scales = (1, 1) if gamma is None else (math.sqrt(2 * gamma), gamma)
    svc = SVC(kernel="linear", C=C, tol=1e-8).fit(features(points.X, *scales), points.y)
    return SimpleNamespace(
        f=lambda X: svc.decision_function(features(X, *scales)),
        support=np.sort(svc.support_),
        margin=1 / np.linalg.norm(svc.coef_),
    )


def curve(shown, level=0):
    line = shown[f"level {level}"]
    return line[~np.isnan(line).any(axis=1)]


def bend(shown):
    """The boundary's spread across its main direction, as a share of its spread along it."""
    along, across = np.linalg.svd(curve(shown) - curve(shown).mean(axis=0), compute_uv=False)
    return across / along


def assert_shows(shown, points, expected):
    assert_array_equal(shown["class 1"], points.X[points.y > 0])
    assert_array_equal(shown["support vectors"], points.X[expected.support])
    for level in (-1, 0, 1):
        assert_allclose(expected.f(curve(shown, level)), level, atol=0.02)


@pytest.mark.parametrize("d", [1, 2, 7])
def test_both_routes_give_the_quadratic_kernel(lesson, d):
    X, Z = np.split(np.random.default_rng(d).normal(size=(9, d)), [4])
    expected = polynomial_kernel(X, Z, degree=2, gamma=1, coef0=0.5) + 0.75
    assert_allclose(lesson.by_features(X, Z), expected)
    assert_allclose(lesson.by_kernel(X, Z), expected)


@pytest.mark.parametrize("C", [1, 100])
def test_the_notebooks_svm_agrees_with_libsvm(lesson, C):
    rings, queries = data.rings(), np.random.default_rng(0).uniform(-1, 1, (20, 2))
    f = lesson.train(lesson.by_kernel, *rings, C)
    assert_allclose(f(queries), libsvm(rings, C=C).f(queries), atol=5e-3)
    assert np.sign(f(np.array([[0, 0], [0.5, 0], [1, 0]]))).tolist() == [1, 1, -1]


def test_the_opening_shows_the_widest_quadratic_margins():
    picture, sets = run("06", {}, "opening"), [data.rings(), data.xor()]
    for ax, points in zip(picture.axes, sets, strict=True):
        assert_shows(on_axes(ax), points, libsvm(points))
        assert_shaded(ax.get_children(), *points, points.y)
        assert ax.get_title() == points.name
    assert keyed(picture.figure) == CLASSES_KEY | FITTED_KEY


def test_the_query_is_joined_to_each_support_vector():
    shown = on_axes(run("06", {"data": data, "figures": figures}, "predict-figure").ax)
    rings, spokes = data.rings(), shown["kernel values"]
    assert_array_equal(spokes[1::3], rings.X[libsvm(rings).support])
    assert (spokes[::3] == shown["query"]).all()


def test_three_kernels_give_three_boundaries_and_the_stated_numbers():
    picture, gammas = run("06", {"data": data, "figures": figures}, "three"), [0.001, None, 1000]
    panels, fits = [on_axes(ax) for ax in picture.axes], [libsvm(BLOBS, g) for g in gammas]
    for ax, gamma, expected in zip(picture.axes, gammas, fits, strict=True):
        assert_shows(on_axes(ax), BLOBS, expected)
        assert_shaded(ax.get_children(), *BLOBS, BLOBS.y)
        formula = f"(1 + {gamma} xᵀx′)²" if gamma else "1 + xᵀx′ + (xᵀx′)²"
        assert ax.get_title() == f"{formula}\n{len(expected.support)} support vectors"
    assert keyed(picture.figure) == CLASSES_KEY | FITTED_KEY
    small, plain, large = (len(fit.support) for fit in fits)
    states("three-meaning", len(BLOBS.y), gammas[0], small, plain, gammas[2], large)
    states("prices-meaning", *(f"{fit.margin:.2g}" for fit in fits))
    assert bend(panels[0]) < 0.005 < bend(panels[1]) < 0.3 < bend(panels[2])


@pytest.mark.parametrize("points", [BLOBS, data.rings(), data.xor()], ids=repr)
def test_one_gamma_matches_the_plain_features(points):
    gamma, times = exercises.matching_gamma.answer
    plain, scaled = (
        SupportVectorClassifier(kernel, C=math.inf).fit(*points)
        for kernel in (QuadraticFeatureKernel(), PolynomialKernel(gamma=gamma))
    )
    assert_allclose(scaled.decision_function(points.X), plain.decision_function(points.X), 1e-5)
    assert scaled.margin_ == pytest.approx(times * plain.margin_)


def test_the_cubic_features_give_the_cubic_kernel():
    x = np.linspace(-1, 2, 5)[:, None]
    Z = x ** np.arange(4) * exercises.cubic_features.answer
    assert_allclose(Z @ Z.T, polynomial_kernel(x, degree=3, gamma=2), atol=1e-12)
    states("cubic-task", 1, 2)


def test_only_the_impostor_has_a_negative_eigenvalue():
    X = np.random.default_rng(0).normal(size=(12, 2))
    lengths = np.linalg.norm(X, axis=1)
    grams = {
        "A": 3 + 2 * X @ X.T,
        "B": (X @ X.T) ** 3,
        "C": np.sum((X[:, None] - X) ** 2, axis=2),
        "D": np.outer(lengths, lengths),
    }
    failing = [letter for letter, K in grams.items() if np.linalg.eigvalsh(K)[0] < -1e-8]
    assert failing == [exercises.not_a_kernel.answer]


def test_the_penguins_against_libsvm(lesson):
    birds = X, y = lesson.lengths, lesson.species
    picture = run("06", vars(lesson), "penguins")
    folds, held_out = KFold(5, shuffle=True, random_state=0), []
    for ax, degree in zip(picture.axes, lesson.models, strict=True):
        svc = SVC(kernel="poly", degree=degree, gamma=1, coef0=1, tol=1e-5)
        theirs = make_pipeline(StandardScaler(), svc).fit(*birds)
        assert np.median(np.abs(theirs.decision_function(curve(on_axes(ax))))) < 0.1
        assert_shaded(ax.get_children(), X, y, theirs.decision_function(X))
        assert set(map(tuple, on_axes(ax)["support vectors"])) == set(map(tuple, X[svc.support_]))
        assert ax.get_title() == f"Q = {degree}"
        held_out.append(cross_val_score(theirs, *birds, cv=folds).mean())
        assert (theirs.predict([[30, 220]]) == 1) == (degree > 1)  # the empty upper left
    assert (
        keyed(picture.figure)
        == {"Other species": {"class -1"}, "Chinstrap": {"class 1"}} | FITTED_KEY
    )
    assert (picture.ax.get_xlabel(), picture.ax.get_ylabel()) == (
        "Bill length (mm)",
        "Flipper length (mm)",
    )
    assert held_out == sorted(held_out)
    (line, bent, contorted), (_, low, high) = held_out, lesson.models
    states(
        "penguins-meaning",
        f"{line:.0%}",
        low,
        f"{bent:.0%}",
        high,
        f"{contorted:.0%}",
        f"{np.ptp(held_out) * len(y):.0f}",
        len(y),
        f"{SVC().coef0:g}",
    )
    states("penguins-notes", f"{line:.0%}", f"{contorted:.0%}", high)
    states("penguins-why", round(np.mean(X @ X.T), -4), Spelled(lesson.folds.n_splits))


def test_the_sliders_reach_the_lessons_values_for_every_data_set():
    explorer = explorers.PolynomialSvm()
    assert [slider.name for slider in explorer.sliders] == ["gamma", "degree", "C"]
    states("questions", explorer.values["degree"])
    for name in explorer.datasets():
        explorer.set(data=name)
        gammas = explorer.control["gamma"].values
        assert (gammas[0], gammas[-1]) == (0.001, 1000)
        assert {1, 2, 10, 100} <= set(gammas)


@pytest.mark.parametrize("kernel", [None, exercises.polynomial_kernel])
def test_the_explorer_draws_libsvms_answer(kernel):
    explorer = explorers.PolynomialSvm(kernel=kernel)
    for gamma, C in [(0.001, math.inf), (1, 1), (10, 0.1), (1000, math.inf)]:
        explorer.set(gamma=gamma, C=C)
        expected, numbers = libsvm(BLOBS, gamma, min(C, HARD)), explorer.readout.numbers
        assert_shows(drawn(explorer), BLOBS, expected)
        assert numbers["Support vectors"] == f"{len(expected.support)} of 30"
        assert float(numbers["Margin"]) == pytest.approx(expected.margin, rel=0.01)
        assert numbers["Training accuracy"] == f"{np.mean(expected.f(BLOBS.X) * BLOBS.y > 0):.0%}"
        assert_explorer_shaded(explorer, *BLOBS, expected.f(BLOBS.X))
    assert explorer_key(explorer) == CLASSES_KEY | FITTED_KEY


def test_the_students_kernel_is_the_one_that_is_drawn():
    def plain(X, Z, gamma, degree):
        return sum((gamma * X @ Z.T) ** k for k in range(degree + 1))

    explorer = explorers.PolynomialSvm(kernel=plain, C=math.inf)
    assert_shows(drawn(explorer), BLOBS, libsvm(BLOBS))
    assert explorer.readout.note == ""  # the notes are about the polynomial kernel


@pytest.mark.parametrize("kernel", [None, exercises.polynomial_kernel])
def test_the_answers_to_the_three_questions(kernel):
    explorer = explorers.PolynomialSvm(kernel=kernel, C=math.inf, degree=1, gamma=0.001)
    line = explorer.model.decision_function(BLOBS.X)
    explorer.set(gamma=1000)
    assert_allclose(explorer.model.decision_function(BLOBS.X), line, atol=1e-4)
    explorer.set(degree=6)
    assert bend(drawn(explorer)) > 0.3
    assert "large γ" in explorer.readout.note
    explorer.set(gamma=0.001)
    assert bend(drawn(explorer)) < 0.005
    assert "small γ" in explorer.readout.note
    explorer.set(degree=2, C=1)
    assert explorer.readout.numbers["Support vectors"] == "30 of 30"
    assert "Slack is cheaper" in explorer.readout.note
    states("questions", 1, 6, 0.001, 1)
    count = len(libsvm(BLOBS, gamma=0.001, C=1).support)
    states("explorer-meaning", 1, 1000, count)


def test_at_degree_one_gamma_acts_like_c():
    one = explorers.PolynomialSvm(degree=1, gamma=10, C=1).model
    other = explorers.PolynomialSvm(degree=1, gamma=1, C=10).model
    assert_allclose(one.decision_function(BLOBS.X), other.decision_function(BLOBS.X), atol=1e-4)


@pytest.mark.parametrize(("name", "needed"), NEEDED.items())
@pytest.mark.parametrize("kernel", [None, exercises.polynomial_kernel])
def test_the_degree_that_each_data_set_needs(kernel, name, needed):
    explorer = explorers.PolynomialSvm(kernel=kernel, data=name, C=math.inf)
    for gamma, degree in itertools.product([0.001, 1000], [needed - 1, needed]):
        explorer.set(gamma=gamma, degree=degree)
        assert ("level 0" in drawn(explorer)) == (degree == needed)
        assert ("No boundary" in explorer.readout.note) == (degree < needed)
    states(
        "explorer-meaning",
        len(BLOBS.y),
        NEEDED["rings"] - 1,
        NEEDED["rings"],
        0.001,
        NEEDED["moons"],
    )
