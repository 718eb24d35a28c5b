"""Lesson 2: its numbers, what its figures and explorers draw, and what its prose claims."""

from functools import partial

import numpy as np
import pytest
from numpy.polynomial import Polynomial
from numpy.testing import assert_allclose
from scipy.interpolate import BarycentricInterpolator
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, cross_val_predict

from lecture_lib import PolynomialRegression, data, explorers
from lecture_lib.course.lessons import lesson_folder, read
from lecture_lib.exercises import overfitting as exercises
from lecture_lib.explorers.mechanism.gestures import Gestures
from lecture_lib.figures import overfitting as figures
from tests.support.drawn import drawn, explorer_key, keyed, on_axes, spot
from tests.support.plain_fits import bias_and_variance, mse, ridge_curve
from tests.support.prose import assert_states

states = partial(assert_states, "02")
x, y = data.six_points()
WAVE, FRESH = data.wave(15), data.wave(1000, seed=1)
CELLS = {c.id: c for c in read(lesson_folder() / "02-underfitting-overfitting.ipynb").cells}


def printed(cell):
    """The numbers on each line of a cell's stored output, which nbval keeps true."""
    lines = "".join(output.text for output in CELLS[cell].outputs).splitlines()
    rows = [[float(word) for word in line.split() if word[-1].isdecimal()] for line in lines]
    return [row for row in rows if row]


@pytest.fixture(scope="module")
def notebook():
    """The variables of the cells that feed the two error figures."""
    names = {}
    for cell in ("setup", "algorithm", "held-out-code", "resampling", "parts"):
        exec(CELLS[cell].source, names)
    return names


def test_the_table_of_the_six_houses():
    assert printed("coefficients") == [
        [0.493333, 0.247143],
        [-0.14, 0.722143, -0.067857],
        [3.4, -6.756667, 5.366667, -1.754167, 0.258333, -0.014167],
    ]
    assert printed("residuals") == [
        [1, 0.203190, 0.4933, 2.2233],
        [2, 0.031286, -0.14, 1.59],
        [5, 0, 3.4, -0.45],
    ]
    assert printed("loo-code")[:2] == [[0.093810], [0.025697]]
    assert np.argmin(printed("loo-library")) == 2
    assert CELLS["loo-library"].outputs[0].text.endswith("Q = 5:  inf\n")


def test_the_three_panels_run_from_0_to_7_and_show_the_absurd_prices():
    for ax, degree in zip(figures.three_fits().axes, (1, 2, 5), strict=True):
        sizes, prices = on_axes(ax)["curve"].T
        assert (sizes[0], sizes[-1]) == (0, 7)
        assert_allclose(prices, Polynomial.fit(x, y, degree)(sizes), atol=1e-9)
        assert ax.get_ylim()[0] < prices.min() < prices.max() < ax.get_ylim()[1]
        labels = [label.get_text().replace("−", "-") for label in ax.texts]
        assert labels == [f"{prices[0]:.2f}", f"{prices[-1]:.2f}"]
        assert_allclose(on_axes(ax)["ends"], [[0, prices[0]], [7, prices[-1]]])
        assert_allclose(on_axes(ax)["points"].T, [x, y])
        assert ax.get_title() == f"Degree {degree}"


def test_a_sum_from_1_misses_the_houses():
    missed = 6 * mse(Polynomial.fit(x, y, [1, 2, 3, 4, 5], domain=[-1, 1]), x, y)
    assert f"{missed:.6f}" == "0.012524"
    assert "0.012524" in exercises.missing_term.explanation


def test_the_strokes_are_whole_and_give_the_leave_one_out_error():
    picture, errors = figures.left_out(), printed("loo-library")
    assert keyed(picture.figure) == {
        "Fitted without one house": {f"without {n}" for n in range(6)},
        "Its miss at that house": {f"miss {n}" for n in range(6)},
    }
    for degree, ax in enumerate(picture.axes, 1):
        assert ax.get_title() == f"Degree {degree}"
        (error,), shown = errors[degree], on_axes(ax)
        for n in range(6):
            h = Polynomial.fit(np.delete(x, n), np.delete(y, n), degree)
            sizes, prices = shown[f"without {n}"].T
            assert_allclose(prices, h(sizes), atol=1e-9)
            assert_allclose(shown[f"miss {n}"], [[x[n], y[n]], [x[n], h(x[n])]])
        strokes = np.array([shown[f"miss {n}"][:, 1] for n in range(6)])
        assert np.mean(np.diff(strokes) ** 2) == pytest.approx(error, abs=1e-6)
        assert ax.get_ylim()[0] < strokes.min() < strokes.max() < ax.get_ylim()[1]


def test_folds_cut_in_blocks_are_named_as_the_mistake():
    def in_blocks(x, y, degree, k):
        h = cross_val_predict(LinearRegression(), np.vander(x, degree + 1), y, cv=KFold(k))
        return np.mean((y - h) ** 2)

    assert "consecutive blocks" in exercises.k_fold.check(in_blocks).message


def test_the_error_curves(notebook):
    picture = eval(CELLS["error-curves"].source, notebook)
    shown = on_axes(picture.ax)
    key = {"Training": {"training"}, "Held out": {"held out"}, "Noise variance": {"noise"}}
    assert keyed(picture.figure) == key
    assert_allclose(shown["noise"][:, 1], 0.25**2)
    assert_allclose([shown["training"][:, 0], shown["held out"][:, 0]], [range(13)] * 2)
    training, held_out = shown["training"][:, 1], shown["held out"][:, 1]
    fits = [Polynomial.fit(*WAVE, degree) for degree in range(13)]
    assert_allclose(training, [mse(h, *WAVE) for h in fits])
    assert_allclose(held_out, [mse(h, *FRESH) for h in fits])
    assert (np.diff(training) < 0).all()


def test_bias_and_variance_by_resampling_match_their_exact_values(notebook):
    grid, curves = notebook["grid"], notebook["curves"]
    picture = eval(CELLS["trade-off"].source, notebook)
    shown = on_axes(picture.ax)
    key = {"Bias²": {"bias"}, "Variance": {"variance"}, "Noise": {"noise"}, "Their sum": {"sum"}}
    assert keyed(picture.figure) == key
    assert_allclose(shown["noise"][:, 1], 0.0625)
    assert_allclose(
        shown["sum"].T, [list(curves), (shown["bias"] + shown["variance"])[:, 1] + 0.0625]
    )
    last_seen = np.flatnonzero(shown["bias"][:, 1] > picture.ax.get_ylim()[0])[-1]
    states("trade-off-more", last_seen + 1)
    for q in curves:
        bias, variance = bias_and_variance(WAVE.X, q, grid, 0.0625)
        assert shown["bias"][q, 1] == pytest.approx(bias, abs=1e-3)
        assert shown["variance"][q, 1] == pytest.approx(variance, rel=0.1)
    assert shown["sum"][:, 1].argmin() == 3
    assert_allclose(*np.array(printed("parts"))[:, -2:].T, rtol=0.02)


def test_the_refits_and_their_mean(notebook):
    picture, grid, samples = (
        eval(CELLS["refits"].source, notebook),
        *map(notebook.get, ["grid", "samples"]),
    )
    key = {"One fit": {"one fit"}, "Mean of the fits": {"mean"}, "True curve": {"truth"}}
    assert keyed(picture.figure) == key
    for ax, degree in zip(picture.axes, (1, 3, 10), strict=True):
        shown, mean = on_axes(ax), Polynomial.fit(WAVE.X, samples.mean(axis=0), degree)(grid)
        assert ax.get_title() == f"Degree {degree}"
        assert_allclose(shown["mean"].T, [grid, mean], atol=1e-8)
        assert_allclose(shown["truth"][:, 1], np.sin(np.pi * shown["truth"][:, 0]))
        fits = [line.get_ydata() for line in ax.lines if line.get_gid() == "one fit"]
        expected = np.vander(grid, degree + 1) @ np.polyfit(WAVE.X, samples[:25].T, degree)
        assert_allclose(fits, expected.T, atol=1e-8)
    assert mse(np.sin, np.pi * grid, mean) < 1e-3


def test_ridge_on_the_wave():
    ridges = (0, 0.01, 10)
    picture = figures.ridge_fits(WAVE, 12, ridges)
    assert keyed(picture.figure) == {"Degree 12": {"curve"}, "True curve": {"truth"}}
    for ax, ridge in zip(picture.axes, ridges, strict=True):
        assert ax.get_title() == f"λ = {ridge}"
        assert_allclose(on_axes(ax)["points"].T, [*WAVE])
        grid, curve = on_axes(ax)["curve"].T
        assert_allclose(curve, ridge_curve(*WAVE, 12, ridge)(grid), atol=1e-6)
    assert exercises.huge_ridge.check(PolynomialRegression(5, 1e16).fit(x, y).predict([7])[0])


def test_ames():
    area, price = data.ames()
    train = np.arange(len(area)) % 40 == 0
    picture = figures.on_ames(train, (1, 6))
    shown, key = on_axes(picture.ax), {f"Degree {q}": {f"degree {q}"} for q in (1, 6)}
    assert keyed(picture.figure) == key | {"Training": {"points"}, "Test": {"test"}}
    for name, rows in [("points", train), ("test", ~train)]:
        assert_allclose(shown[name].T, [area[rows], price[rows]])
    for degree, row in zip((1, 6), printed("ames-test"), strict=True):
        h = Polynomial.fit(area[train], price[train], degree)
        grid, curve = shown[f"degree {degree}"].T
        assert_allclose(curve, h(grid), rtol=1e-6)
        assert row == [round(mse(h, area[k], price[k]) ** 0.5 / 1000) for k in (train, ~train)]
    assert np.count_nonzero(np.abs(price - h(area)) > 2e6) > 1
    squares = ((price - h(area)) ** 2)[~train]
    assert squares[area[~train] > 3500].sum() > 0.99 * squares.sum()


def test_swing_draws_the_interpolant_at_every_height():
    swing = explorers.Swing()
    for height in swing.sliders[0].values[::8]:
        swing.set(height=height)
        moved, shown = np.where(x == 3, height, y), drawn(swing)
        grid = shown["before"][:, 0]
        assert_allclose(swing.y, moved)
        assert_allclose(shown["degree 5"][:, 1], BarycentricInterpolator(x, moved)(grid), atol=1e-8)
        assert_allclose(shown["before"][:, 1], BarycentricInterpolator(x, y)(grid), atol=1e-8)
        assert_allclose(shown["degree 2"][:, 1], Polynomial.fit(x, moved, 2)(grid), atol=1e-8)


def test_what_the_lesson_says_of_the_swing():
    before, after = drawn(explorers.Swing()), drawn(swing := explorers.Swing(height=1.45))
    moves = (after[curve][-1, 1] - before[curve][-1, 1] for curve in ("degree 2", "degree 5"))
    states("swing-meaning", *(round(move, 2) for move in moves))
    assert explorer_key(swing) == {
        "Degree 5": {"degree 5"},
        "Degree 5 before the move": {"before"},
        "Degree 2": {"degree 2"},
    }
    assert swing.readout.numbers["Degree 5"] == "h(0) = 1.4, h(7) = 1.05"
    assert exercises.another_house.check(Polynomial.fit(x, y + 0.05 * (x == 4), 5)(7))


def test_the_mark_drags_its_slider_and_stays_on_its_house_when_another_goes():
    swing = explorers.Swing()
    gestures = Gestures(swing.painter)
    gestures.press(spot(swing, 3, 1.55))
    gestures.drag(spot(swing, 3, 1.2))
    assert swing.values["height"] == 1.2
    gestures.press(spot(swing, 1, 0.5), "remove")
    assert_allclose(swing.y, [1, 1.2, 1.6, 1.7, 1.8])
    assert "degree 5" not in drawn(swing)
    assert "six different x" in swing.readout.note


def test_removing_the_marked_house_moves_no_other():
    swing = explorers.Swing(height=1.2)
    Gestures(swing.painter).press(spot(swing, 3, 1.55), "remove")
    assert_allclose(swing.y, np.delete(y, 2))


@pytest.mark.parametrize(
    ("dataset", "size", "ridge"),
    [("wave", 15, 0.0), ("wave", 10, 1e-6), ("wave", 300, 1000.0), ("ames", 100, 0.01)],
)
def test_degree_draws_the_librarys_model_and_both_of_its_errors(dataset, size, ridge):
    explorer = explorers.Degree(data=dataset, degree=7, size=size, ridge=ridge)
    X, targets, shown = explorer.X, explorer.y, drawn(explorer)
    seen, unseen, ends = explorer.training, explorer.held_out, [X.min(), X.max()]
    assert len(set(seen)) == size and not set(seen) & set(unseen)
    scaled = np.interp(X, ends, [-1, 1])
    fits = [PolynomialRegression(q, ridge).fit(scaled[seen], targets[seen]) for q in range(13)]
    for name, rows in [("training", seen), ("held out", unseen)]:
        errors = [mse(fit.predict, scaled[rows], targets[rows]) for fit in fits]
        assert_allclose(shown[name][:, 1], errors, rtol=1e-6)
    grid, curve = shown["curve"].T
    assert_allclose(curve, fits[7].predict(np.interp(grid, ends, [-1, 1])), rtol=1e-6, atol=1e-8)
    assert_allclose(explorer.model.predict(grid), curve)
    assert_allclose(shown["points"].T, [X[seen], targets[seen]])
    numbers = {k: float(v.replace(",", "")) for k, v in explorer.readout.numbers.items()}
    assert numbers["Best degree ○"] == shown["best"][0, 0] == np.argmin(errors)
    assert numbers["Largest |θ|"] == pytest.approx(np.abs(fits[7].coef_).max(), rel=5e-3)
    for label, name in [("Training error", "training"), ("Held-out error", "held out")]:
        assert numbers[label] == pytest.approx(shown[name][7, 1], rel=5e-3)
    (crosses,) = explorer.painter.axes[0].lines
    assert_allclose(crosses.get_data(), [X[unseen], targets[unseen]])
    crosses.set_gid("unseen")
    assert explorer_key(explorer) == {
        "Held-out points": {"unseen"},
        "Fit": {"curve"},
        "Training error": {"training"},
        "Held-out error": {"held out"},
    }


def test_what_the_lesson_says_of_degree():
    explorer = explorers.Degree()

    def state(degree, size, ridge=0.0):
        explorer.set(degree=degree, size=size, ridge=ridge)
        training, held_out, *_ = explorer.readout.numbers.values()
        return float(training), float(held_out), explorer.readout.note

    few, many = state(12, 15), state(12, 300)
    assert "Overfitting" in few[2] and "near the lowest" in many[2]
    assert few[0] < many[0]
    assert many[:2] == pytest.approx((0.0625, 0.0625), rel=0.15)
    assert "Underfitting" in state(1, 300)[2]
    assert state(1, 300)[1] == pytest.approx(state(1, 15)[1], rel=0.15)
    assert "near the lowest" in state(12, 15, 0.01)[2]
    assert "Underfitting" in state(12, 15, 1000.0)[2]
    assert state(9, 10)[0] == 0

    cosines = explorers.Degree(basis=exercises.cosine_features, degree=12)
    states("cosines-meaning", round(drawn(cosines)["held out"][12, 1], 2), round(few[1], 1))


def test_too_many_parameters_are_explained_and_no_curve_is_invented():
    explorer = explorers.Degree(degree=10, size=10)
    assert explorer.model is None and "curve" not in drawn(explorer)
    assert "many curves" in explorer.readout.note


def test_degree_names_the_fault_in_bad_input():
    with pytest.raises(ValueError, match="needs 6 points"):
        explorers.Degree([1, 2, 3], [1, 2, 3])
    with pytest.raises(ValueError, match="ridge"):
        drawn(explorers.Degree(ridge=-1))
    with pytest.raises(ValueError, match="must return finite numbers of shape"):
        drawn(explorers.Degree(basis=lambda x, degree: x))
