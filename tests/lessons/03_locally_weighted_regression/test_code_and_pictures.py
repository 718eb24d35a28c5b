"""Lesson 3: its numbers, what its figures and explorer draw, and what its text claims."""

from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import integrate
from statsmodels.nonparametric.smoothers_lowess import lowess

from lecture_lib import LocallyWeightedRegression, data, explorers, local_weights
from lecture_lib.exercises import local as exercises
from lecture_lib.figures import local as figures
from lecture_lib.figures.style import BLUE, GREEN, GREY, RED
from tests.support.drawn import drawn, explorer_key, keyed, on_axes
from tests.support.plain_fits import bell, line, local_error
from tests.support.prose import assert_states, text_of

states = partial(assert_states, "03")
X, Y = data.six_points()
WAVE = data.wave(100)
# τ: the weights at sizes 1, 2 and 3, then the height and slope at 3.5
TABLE = {
    1: ([0.04393693, 0.32465247, 0.88249690], 1.50168771, 0.20630796),
    0.5: ([0.00000373, 0.01110900, 0.60653066], 1.57095056, 0.07596842),
}


def assert_is_the_curve(points, x, y, tau, weight=bell):
    queries, heights = points[:: len(points) // 15].T
    assert_allclose(heights, [line(x, y, q, tau, weight)[1] for q in queries], atol=1e-6)


def left_out_error(x, y, tau):
    h = [line(np.delete(x, n), np.delete(y, n), x[n], tau)[1] for n in range(len(x))]
    return np.mean((y - h) ** 2)


@pytest.mark.parametrize("tau", TABLE)
def test_the_lessons_own_code_gives_the_table(tau):
    code = {"np": np, "x": X, "y": Y}
    exec(text_of("03", "weights") + "\n" + text_of("03", "algorithm"), code)
    half, height, slope = TABLE[tau]
    assert_allclose(code["weights"](X, 3.5, tau), half + half[::-1], atol=5e-9)
    assert code["predict"](X, Y, 3.5, tau) == pytest.approx(height, abs=5e-9)
    assert exercises.slope_at(X, Y, 3.5, tau) == pytest.approx(slope, abs=5e-9)


def test_the_weight_figure():
    picture = eval(text_of("03", "weight-figure"))
    key = {"Query": {"query"}, "Weight curve": {"weight curve"}, "Weight": {"stems to weights"}}
    assert keyed(picture.figure) == key
    for ax, (tau, (half, _, _)) in zip(picture.axes, TABLE.items(), strict=True):
        labels = {round(text.get_position()[0]): text.get_text() for text in ax.texts}
        assert labels == {size: f"{bell(size, 3.5, tau):.3f}" for size in (2, 4)}
        assert ax.get_title() == f"τ = {tau}"
        shown, artist = on_axes(ax), {line.get_gid(): line for line in ax.lines}
        assert (ax.get_xlim(), ax.get_ylim()) == ((0, 7), (0, 2.1))
        assert_allclose(shown["points"].T, [X, Y])
        assert_allclose(shown["query"], [[3.5, 0]])
        sizes, weights = shown["weight curve"].T
        assert_allclose(weights, bell(sizes, 3.5, tau))
        assert_allclose(shown["stems to points"][1::3], [[2, 1], [4, 1.6]])
        assert_allclose(shown["stems to weights"][1::3], [[2, half[1]], [4, half[2]]], atol=5e-9)
        colours = {"query": RED, "weight curve": BLUE, "stems to points": GREY}
        colours["stems to weights"] = GREEN
        assert {gid: artist[gid].get_color() for gid in colours} == colours
        assert artist["query"].get_marker() == "x"
        assert artist["stems to points"].get_linestyle() == ":"


def test_one_line_passes_under_both_neighbours():
    picture = figures.one_line()
    shown = on_axes(picture.ax)
    height = np.interp([3, 3.5, 4], *shown["least squares"].T)
    assert_allclose(height, np.polyval(np.polyfit(X, Y, 1), [3, 3.5, 4]))
    assert (height[::2] < Y[2:4]).all()
    assert_allclose(shown["stem"][:2], [*shown["query"], [3.5, height[1]]])
    key = {"Least squares": {"least squares"}, "House to price": {"query"}}
    assert keyed(picture.figure) == key


def test_the_bell_does_not_have_area_one():
    area, _ = integrate.quad(lambda x: local_weights([x], 3.5, 0.5)[0], -5, 12)
    assert area == pytest.approx(np.sqrt(2 * np.pi) * 0.5)
    states("not-a-density", 2, 2)


def test_many_lines_grow_flatter_and_meet_one_curve():
    queries, slopes = (1.5, 3.5, 5.5), []
    picture = figures.many_lines(1, queries)
    key = {"Local line": {"local line"}, "Prediction": {"prediction"}, "Curve h(x)": {"curve"}}
    assert keyed(picture.figure) == key
    for ax, query in zip(picture.axes, queries, strict=True):
        assert ax.get_title() == f"Query x = {query}"
        shown, (slope, height) = on_axes(ax), line(X, Y, query, 1)
        sizes, heights = shown["local line"].T
        assert_allclose(heights, height + slope * (sizes - query))
        assert_allclose(shown["prediction"], [[query, height]])
        assert_is_the_curve(shown["curve"], X, Y, 1)
        slopes.append(slope)
    assert slopes[0] > 2 * slopes[1] > 4 * slopes[2] > 0


@pytest.mark.parametrize(("tau", "query"), [(1, 3.5), (0.5, 3.5), (2, 0), (0.8, 6.5)])
def test_the_explorer_draws_the_weights_the_line_and_the_curve(tau, query):
    explorer = explorers.Bandwidth(tau=tau, query=query)
    shown, (slope, height) = drawn(explorer), line(X, Y, query, tau)
    assert_is_the_curve(shown["curve"], X, Y, tau)
    assert_allclose(shown["prediction"], [[query, height]])
    assert_allclose(shown["local line"][:, 1], height + slope * (np.array([0, 7]) - query))
    for sizes, weights in (shown["weights"][1::3].T, shown["weight curve"].T):
        assert_allclose(weights, bell(sizes, query, tau))
    numbers = explorer.readout.numbers
    assert numbers[f"h({query})"] == f"{height:.4g}"
    assert numbers["Leave-one-out error"] == f"{left_out_error(X, Y, tau):.3g}"
    assert numbers["Total weight"] == f"{bell(X, query, tau).sum():.3g}"
    assert numbers["Local line"].split()[:3] == [
        f"{height:.4g}".replace("-", "−"),
        "+",
        f"{slope:.4g}",
    ]
    sizes, prices = shown["least squares"].T
    assert_allclose(prices, np.polyval(np.polyfit(X, Y, 1), sizes))
    assert explorer_key(explorer) == {
        "Curve h(x)": {"curve"},
        "Local line": {"local line"},
        "Least squares": {"least squares"},
        "Weight": {"weights"},
        "Query": {"query"},
    }


def test_the_ends_of_the_slider_are_the_two_limits():
    explorer = explorers.Bandwidth()
    taus = explorer.control["tau"].values
    assert {0.5, 1} <= set(taus)
    explorer.set(tau=taus[0], query=7)
    sizes, heights = drawn(explorer)["curve"].T
    assert_allclose(heights, np.interp(sizes, range(8), [0, *Y, 1.9]), atol=1e-9)
    assert exercises.beyond_the_data.check(heights[-1])
    assert "ratios" in explorer.readout.note
    explorer.set(tau=taus[-1])
    sizes, heights = drawn(explorer)["curve"].T
    assert_allclose(heights, np.polyval(np.polyfit(X, Y, 1), sizes), atol=0.01)
    assert "least squares" in explorer.readout.note


@pytest.mark.parametrize("tau", [0.025, 0.5, 1, 2, 20])
def test_the_prediction_stays_in_the_picture_at_every_query(tau):
    explorer = explorers.Bandwidth(tau=tau)
    heights = drawn(explorer)["curve"][:, 1]
    explorer.painter.prepare()
    low, high = explorer.painter.axes[0].get_ylim()
    assert low < heights.min() < heights.max() < high


def test_leave_one_out_prefers_a_small_bandwidth_on_the_six_houses():
    assert left_out_error(X, Y, 0.3) < left_out_error(X, Y, 1) < left_out_error(X, Y, 3)


def test_the_smallest_house_does_not_move_a_distant_prediction():
    explorer = explorers.Bandwidth(tau=1, query=5.5)
    before = drawn(explorer)["prediction"]
    explorer.set_points(X, np.array([2 * Y[0], *Y[1:]]))
    assert_allclose(drawn(explorer)["prediction"], before, atol=1e-3)


def test_the_tricube_matches_the_gaussian_when_wide_and_leaves_holes_when_narrow():
    explorer = explorers.Bandwidth(weight=exercises.tricube_weights, tau=2.5)
    curve = drawn(explorer)["curve"]
    assert_is_the_curve(curve, X, Y, 2.5, exercises.tricube_weights)
    assert_allclose(curve[:, 1], [line(X, Y, q, 1)[1] for q in curve[:, 0]], atol=0.03)
    states("tricube-meaning", explorer.values["tau"], 1, 0.8)
    explorer.set(tau=0.8)
    sizes, heights = drawn(explorer)["curve"].T
    assert np.isnan(heights[np.abs(sizes - np.round(sizes)) < 0.19]).all()
    assert np.isfinite(heights[np.abs(sizes - 3.5) < 0.29]).all()
    assert "holes" in explorer.readout.note


def test_the_middle_bandwidth_is_nearest_to_the_true_wave():
    taus, misses = (0.01, 0.07, 0.5), []
    for ax, tau in zip(figures.bandwidths(WAVE, taus).axes, taus, strict=True):
        curve = on_axes(ax)["curve"]
        assert_is_the_curve(curve, *WAVE, tau)
        assert_allclose(on_axes(ax)["points"].T, [*WAVE])
        assert ax.get_title() == f"τ = {tau}"
        misses.append(np.mean((curve[:, 1] - np.sin(np.pi * curve[:, 0])) ** 2))
    assert 3 * misses[1] < min(misses[0], misses[2])


def test_the_error_curves_and_their_valley():
    taus = np.geomspace(0.005, 1, 40)
    picture = figures.error_curves(WAVE, taus)
    shown = on_axes(picture.ax)
    key = {"Training": {"training"}, "Leave-one-out": {"leave-one-out"}, "Best τ": {"best"}}
    assert keyed(picture.figure) == key
    for name, leave_out in [("training", False), ("leave-one-out", True)]:
        errors = [local_error(*WAVE, tau, leave_out) for tau in taus]
        assert_allclose(shown[name].T, [taus, errors], rtol=1e-6)
    looks = {line.get_gid(): line.get_linestyle() for line in picture.ax.lines}
    assert (looks["training"], looks["leave-one-out"]) == ("--", "-")  # as the notes call them
    assert (np.diff(shown["training"][:, 1]) > 0).all()
    tau, error = shown["best"][0]
    assert error == shown["leave-one-out"][:, 1].min() == pytest.approx(left_out_error(*WAVE, tau))
    states("error-curves-meaning", f"{tau:.2f}")
    assert max(left_out_error(*WAVE, tau * factor) for factor in (0.5, 2)) < 1.1 * error


def test_one_bandwidth_finds_the_trend_and_another_the_seasons():
    co2, picture = data.co2(), figures.trend_and_seasons(2, 0.1)
    whole, shown = map(on_axes, picture.axes)
    assert keyed(picture.figure) == {"τ = 2 years": {"trend"}, "τ = 0.1 years": {"seasons"}}
    assert_allclose(whole["points"].T, [*co2])
    assert_allclose(shown["points"], whole["points"][-5 * 12 :])
    assert_is_the_curve(whole["trend"], *co2, 2)
    assert_is_the_curve(shown["trend"], *co2, 2)
    assert_is_the_curve(shown["seasons"], *co2, 0.1)
    assert (np.diff(shown["trend"][:, 1]) > 0).all()
    rising = np.diff(shown["seasons"][:, 1]) > 0
    assert np.count_nonzero(rising[:-1] & ~rising[1:]) == 5  # a peak in each year
    errors = [LocallyWeightedRegression(t).fit(*co2).leave_one_out_error() for t in (2, 0.1, 0.03)]
    assert errors == sorted(errors, reverse=True)


def test_a_fixed_bandwidth_overshoots_where_loess_does_not():
    engel = data.engel()
    incomes = np.linspace(engel.X.min(), engel.X.max(), 300)
    loess = lowess(engel.y, engel.X, frac=0.5, it=3, xvals=incomes)
    picture = figures.beside_loess(engel, 300, incomes, loess)
    shown = on_axes(picture.ax)
    assert keyed(picture.figure) == {"τ = 300": {"curve"}, "LOESS": {"loess"}}
    assert_allclose(shown["loess"].T, [incomes, loess])
    assert_allclose(shown["points"].T, [*engel])
    assert_is_the_curve(shown["curve"], *engel, 300)
    ours, theirs = shown["curve"][:, 1], shown["loess"][:, 1]
    assert_allclose(ours[incomes < 2000], theirs[incomes < 2000], rtol=0.07)
    assert (ours > incomes).any()
    assert (theirs < incomes).all()
    assert not ((engel.X > 2900) & (engel.X < 4900)).any()
