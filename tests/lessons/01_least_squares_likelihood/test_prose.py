"""Lesson 1: each result that its text states, in its place."""

import re
from functools import partial

import numpy as np
from scipy import stats

from lecture_lib import data, explorers
from lecture_lib.exercises import likelihood as exercises
from tests.support.prose import Spelled, assert_states, numbers_in, text_of

states = partial(assert_states, "01")
x, y = data.six_points()
SLOPE, INTERCEPT = np.polyfit(x, y, 1)
RESIDUALS = y - INTERCEPT - SLOPE * x


def arguments_in(cell):
    """The keywords with which a cell calls its figure."""
    return eval(re.sub(r"^[\w.]+", "dict", text_of("01", cell)))


def test_the_line_of_the_six_houses():
    sigma = RESIDUALS.std()
    peak = stats.norm.logpdf(RESIDUALS, scale=sigma).sum()
    states("algorithm-line", f"{SLOPE:.3f}")
    states("algorithm-meaning", f"{SLOPE:.2f}")
    states("explorer-meaning", f"{SLOPE:.2f}", f"{y.mean():.2f}", f"{sigma:.2f}")
    states(
        "twice-task",
        f"{SLOPE:.3f}",
        f"{sigma:.3f}",
        f"{peak:.2f}",
    )


def test_the_bells():
    sigma, furthest = arguments_in("bells")["sigma"], np.abs(RESIDUALS).argmax() + 1
    states("density-words", f"{np.diff(stats.norm.cdf([-1, 1]))[0]:.0%}")
    peak = round(stats.norm.pdf(0, scale=sigma))
    states("bells-notes", peak, Spelled(furthest))
    strip = np.diff(stats.norm.cdf([-0.005, 0.005], scale=sigma))
    states("ask-density", peak, peak, peak, 0.01, strip.round(2))
    states("explorer-notes", Spelled(furthest))


def test_the_two_readings():
    shown = arguments_in("readings")
    assert shown["price"] == y[x == shown["size"]].item()
    states("readings-intro", shown["size"], shown["theta"][0])
    states("readings-more", f"{1 / shown['size']:g}")


def test_the_settings_of_the_experiments():
    (start,) = re.findall(r"minus_L, \[(.*?)\]", text_of("01", "any-sigma"))
    states("any-sigma-intro", start)
    *_, some, many = numbers_in("01", "effects")
    states("central-limit-meaning", Spelled(some), f"{many:g}")
    states("outlier-predict", Spelled(len(explorers.Outlier().X)))


def test_the_exercise_is_marked_on_the_points_that_it_gives():
    points = np.array(re.findall(r"\((\d+), (\d+)\)", text_of("01", "origin-task")), dtype=float)
    (slope,) = np.linalg.lstsq(points[:, :1], points[:, 1])[0]
    assert exercises.through_the_origin.check(round(slope, 3)).passed


def test_ames():
    area, price = data.ames()
    slope, intercept = np.polyfit(area, price, 1)
    residuals = price - intercept - slope * area
    spread, small, large = (
        f"{round(residuals[group].std(), -3):,.0f}" for group in (..., area < 1000, area > 2000)
    )
    states("ames-intro", len(area))
    states(
        "ames-numbers",
        f"{slope:.0f}",
        spread,
        Spelled(0.5),
        round(np.median(np.abs(residuals)), -3),
    )
    far = np.sum(np.abs(residuals) > 4 * residuals.std())
    states("ames-meaning", small, 1000, large, 2000, far, 4)
