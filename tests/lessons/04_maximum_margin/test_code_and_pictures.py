"""Lesson 4: its numbers, what it draws, and what its text claims."""

import re
from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize

from lecture_lib import data, explorers
from lecture_lib.exercises import margin as exercises
from lecture_lib.figures import margin as figures
from tests.support.drawn import by_gid, drawn, keyed, on_axes
from tests.support.plain_fits import libsvm
from tests.support.prose import Spelled, assert_states, names_after, text_of

states = partial(assert_states, "04")
BLOBS, FOUR, RINGS = data.blobs(20), data.four_points(), data.rings()
CLASS_KEY = {"−1": {"class -1"}, "+1": {"class 1"}}
LINE_KEY = {"boundary": {"level 0"}, "margin": {"level -1", "level 1"}}
RING_KEY = {"support vector": {"support vectors"}}


def separable(X, y):
    rows = y[:, None] * np.column_stack([X, np.ones(len(y))])
    free = (None, None)
    return optimize.linprog(0 * rows[0], -rows, -np.ones(len(y)), bounds=free).status == 0


def offsets(points, line):
    """Signed distances from the straight line through the ends of `line`."""
    along = (line[-1] - line[0]) / np.linalg.norm(line[-1] - line[0])
    return (points - line[0]) @ [-along[1], along[0]]


def assert_levels(shown, f, atol=1e-3):
    for level in (-1, 0, 1):
        line = shown[f"level {level}"]
        assert_allclose(f(line[np.isfinite(line).all(axis=1)]), level, atol=atol)


def assert_classes(shown, X, y):
    for sign in (-1, 1):
        assert_allclose(shown[f"class {sign}"], X[y == sign])


@pytest.fixture(scope="module")
def cells():
    """The names that the notebook's own code defines."""
    return names_after("04", "cvxpy", "lift-code", np=np, data=data, rings=RINGS)


def test_the_notebooks_program_solves_the_four_points(cells):
    w, b, status = cells["hard_margin"](*FOUR)
    assert status == "optimal"
    assert_allclose([*w, b], [1, -1, -1], atol=1e-6)
    picture = figures.widest(FOUR, w, b)
    shown = on_axes(picture.ax)
    assert keyed(picture.figure) == CLASS_KEY | LINE_KEY | RING_KEY
    assert_classes(shown, *FOUR)
    looks = {line.get_gid(): line for line in picture.ax.lines}
    assert [looks[f"class {sign}"].get_marker() for sign in (-1, 1)] == ["o", "^"]
    states("classifier", -1, 1)
    assert [looks[f"level {level}"].get_linestyle() for level in (0, 1)] == ["-", "--"]
    assert_levels(shown, lambda x: x[:, 0] - x[:, 1] - 1)
    assert_allclose(shown["support vectors"], [[0, 0], [2, 2], [2, 0]])


@pytest.mark.parametrize("seed", range(4))
def test_the_notebooks_program_agrees_with_libsvm_in_any_dimension(cells, seed):
    rng, y = np.random.default_rng(seed), np.resize([-1.0, 1], 14)
    X = rng.uniform(-1, 1, (14, seed + 1)) + 1.2 * y[:, None] + 2
    w, b, _ = cells["hard_margin"](X, y)
    assert_allclose(np.append(w, b), np.append(*libsvm(X, y)[:2]), rtol=1e-3, atol=1e-3)


def test_three_lines_separate_the_classes_and_each_band_just_fits():
    margins = []
    for name, ax in zip("ABC", figures.three_lines(BLOBS, margins=True).axes, strict=True):
        shown = on_axes(ax)
        assert_classes(shown, *BLOBS)
        sides = offsets(BLOBS.X, shown["rival"])
        assert abs(np.sign(sides) @ BLOBS.y) == len(BLOBS.y)
        margins.append(np.abs(sides).min())
        assert_allclose(np.abs(offsets(shown["band"].get_xy(), shown["rival"])), margins[-1])
        assert ax.get_title() == f"{name}: margin {margins[-1]:.2f}"
    assert np.argsort(margins).tolist() == [0, 2, 1]
    states("room-meaning", f"{margins[1]:.2f}")
    assert re.findall(r"\b[ABC]\b", text_of("04", "room-meaning")) == ["A", "B"]  # worst, best
    bare = figures.three_lines(BLOBS).axes
    assert all("band" not in on_axes(ax) for ax in bare)
    assert [ax.get_title() for ax in bare] == ["A", "B", "C"]


def test_two_penguins_hold_the_line(cells):
    X, y = penguins = data.penguins("Adelie", "Gentoo")
    w, b, support = libsvm(X, y)
    picture = figures.widest(penguins, *cells["hard_margin"](X, y)[:2])
    shown, species = on_axes(picture.ax), {"Adélie": {"class -1"}, "Gentoo": {"class 1"}}
    assert keyed(picture.figure) == species | LINE_KEY | RING_KEY
    assert_classes(shown, X, y)
    labels = picture.ax.get_xlabel(), picture.ax.get_ylabel()
    assert labels == ("Bill length (mm)", "Bill depth (mm)")
    assert_levels(shown, lambda x: x @ w + b, atol=0.02)
    assert_allclose(shown["support vectors"], X[support])
    states("penguins-title", len(y))
    states("penguins-notes", Spelled(len(support)))
    states("penguins-meaning", f"{1 / np.linalg.norm(w):.2f}", len(support), len(y))
    assert not separable(X[:, :1], y)
    assert not separable(X[:, 1:], y)
    assert np.sign(X[y > 0].mean(axis=0) - X[y < 0].mean(axis=0)).tolist() == [1, -1]


def test_the_inner_ring_lies_inside_the_outer_rings_hull(cells):
    X, y = RINGS
    assert cells["hard_margin"](X, y) == (None, None, "infeasible")
    outer = np.vstack([X[y < 0].T, np.ones(np.sum(y < 0))])
    assert max(optimize.nnls(outer, [*x, 1])[1] for x in X[y > 0]) < 1e-9
    picture = figures.classes(RINGS)
    assert_classes(on_axes(picture.ax), X, y)
    assert keyed(picture.figure) == CLASS_KEY


def test_the_plane_cuts_the_bowl_in_the_circle_drawn(cells):
    def lift(X):
        return np.column_stack([X, np.hypot(*X.T) ** 2])

    w, b, _ = libsvm(lift(RINGS.X), RINGS.y)
    bowl, flat = figures.lifted(RINGS, cells["w_ring"], cells["b_ring"]).axes
    assert_levels(on_axes(flat), lambda x: lift(x) @ w + b, atol=5e-3)
    in_space = {line.get_gid(): np.transpose(line.get_data_3d()) for line in bowl.lines}
    assert_allclose(in_space["cut"] @ w + b, 0, atol=5e-3)
    for sign in (-1, 1):
        assert_allclose(in_space[f"class {sign}"], lift(RINGS.X[RINGS.y == sign]))
    assert np.abs(w[:2]).max() < 0.05 * abs(w[2])
    assert_classes(on_axes(flat), *RINGS)
    states("circle", f"{np.sqrt(-b / w[2]):.1f}")


def test_the_rival_is_best_at_the_angle_in_the_text_and_never_wins():
    explorer, margins = explorers.Margin(), {}
    for angle in explorer.control["angle"].values:
        explorer.set(angle=angle)
        shown = drawn(explorer)
        run, rise = np.diff(shown["rival"], axis=0)[0]
        assert abs(np.sin(np.arctan2(rise, run) - np.radians(angle))) < 1e-9
        sides = BLOBS.y * offsets(BLOBS.X, shown["rival"])
        margins[angle] = max(sides.min(), (-sides).min())
        assert ("band" in shown) == (margins[angle] > 0)
    best = 1 / np.linalg.norm(libsvm(*BLOBS)[0])
    assert 0.99 * best < max(margins.values()) <= best
    states("explorer-meaning", f"{max(margins, key=margins.get):g}", f"{best:.3f}")


def test_the_explorers_key_and_readout():
    explorer, (w, b, support) = explorers.Margin(), libsvm(*BLOBS)
    with explorer.painter.drawing(explorer.values) as (artists, readout):
        key, shown = keyed(explorer.painter.figure), by_gid(artists)
    del key["support vector"]  # `keyed` goes by a colour that a hollow ring does not use
    assert key == CLASS_KEY | LINE_KEY | {"rival": {"rival"}, "walker": {"walker"}}
    rival, best = np.abs(offsets(BLOBS.X, shown["rival"])).min(), 1 / np.linalg.norm(w)
    assert {label: " ".join(value.split()) for label, value in readout.numbers.items()} == {
        "f(x)": f"{b:.3g} + {w[0]:.3g} x₁ + {w[1]:.3g} x₂",
        "Support vectors": f"{len(support)} of {len(BLOBS.y) + 1}",
        "Margin": f"{best:.3g}",
        "Rival's margin": f"{rival:.3g}",
    }
    assert f"{rival / best:.1%} of the best" in readout.note


def test_the_walker_is_ignored_then_pushes_then_makes_the_problem_infeasible():
    explorer, stages, margins = explorers.Margin(), [], []
    w_before, b_before, _ = libsvm(*BLOBS)
    for place in reversed(explorer.control["walker"].values):
        explorer.set(walker=place)
        shown, note = drawn(explorer), explorer.readout.note
        X, y = np.vstack([BLOBS.X, shown["walker"]]), np.append(BLOBS.y, 1)
        assert X[-1, 1] == pytest.approx(place)
        if not separable(X, y):
            assert "infeasible" in note
            assert "level 0" not in shown
            assert all(shown["outline 1"].get_path().contains_points(X[y > 0], radius=1e-6))
            stages.append(2)
            continue
        w, b, support = libsvm(X, y)
        assert_levels(shown, lambda x, w=w, b=b: x @ w + b, atol=0.02)
        assert_allclose(shown["support vectors"], X[support])
        pushes = X[-1] @ w_before + b_before < 1
        assert ("ignores" in note) == (not pushes) == np.allclose(w, w_before, rtol=1e-4)
        stages.append(int(pushes))
        margins.append(explorer.model.margin_)
    assert stages == sorted(stages)
    assert set(stages) == {0, 1, 2}
    assert np.diff(margins).max() < 1e-9


def test_only_removing_a_support_vector_moves_the_line():
    explorer, (w, _, support) = explorers.Margin(), libsvm(*BLOBS)
    for row in range(len(BLOBS.y)):
        explorer.set_points(np.delete(BLOBS.X, row, axis=0), np.delete(BLOBS.y, row))
        assert np.allclose(explorer.model.coef_, w, rtol=1e-4) == (row not in support)


@pytest.mark.parametrize("X", [[[0, 0], [2, 2], [0, 2], [2, 0]], [[0, 0], [3, 3], [1, 1], [2, 2]]])
def test_classes_that_share_a_centre_are_explained(X):
    assert "infeasible" in explorers.Margin(X, ["a", "a", "b", "b"]).readout.note


def test_pictures_are_to_scale_unless_the_units_differ_greatly():
    assert figures.classes(data.penguins()).ax.get_aspect() == 1
    birds = data.penguins(features=("bill_length_mm", "body_mass_g"))
    assert np.ptp(figures.classes(birds).ax.get_xlim()) < 2 * np.ptp(birds.X[:, 0])


def test_the_students_function_measures_the_rival():
    explorer = explorers.Margin(margin=lambda X, y, w, b: 0.125)
    assert explorer.readout.numbers["Rival's margin"] == "0.125"


def test_the_answers_on_paper_are_the_solvers():
    for exercise, X, y in [
        (exercises.two_points, [[1, 1], [4, 5]], [-1, 1]),
        (exercises.new_units, 10 * FOUR.X, FOUR.y),
    ]:
        assert exercise.check(np.append(*libsvm(X, y)[:2])).passed


def test_any_feature_map_passes_if_it_separates_the_quadrants():
    assert not separable(*data.xor())
    assert exercises.quadrants.check(lambda X: X[:, 0] * X[:, 1]).passed
    assert exercises.quadrants.check(lambda X: np.abs(X @ [[1, 1], [1, -1]])).passed
    assert not exercises.quadrants.check(lambda X: X**3).passed


def test_a_wrong_feature_map_is_not_blamed_for_its_width():
    from lecture_lib.exercises.margin import quadrants

    assert "no hyperplane separates" in quadrants.check(lambda X: X**3).message
    assert "shape" in quadrants.check(lambda X: X[1:]).message
