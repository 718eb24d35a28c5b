"""Lesson 3: each result that its text states, in its place."""

import re
from functools import partial

import numpy as np

from lecture_lib import data
from lecture_lib.exercises import local as exercises
from tests.support.plain_fits import bell, line, local_error
from tests.support.prose import Spelled, assert_states, numbers_in, text_of

states = partial(assert_states, "03")
X, Y = data.six_points()


def test_the_prices_at_the_query():
    straight = np.polyval(np.polyfit(X, Y, 1), 3.5)
    wide, narrow = (line(X, Y, 3.5, tau)[1] for tau in (1, 0.5))
    states("one-line-meaning", 3.5, f"{straight:.2f}", Y[2], Y[3])
    states("question-notes", f"{narrow:.2f}")
    states("algorithm-meaning", 1, f"{wide:.2f}", 0.5, f"{narrow:.2f}", f"{straight:.2f}")
    states("by-hand", 3.5, f"{np.average(X, weights=bell(X, 3.5, 1)):g}")


def test_the_weights():
    wide, narrow = (bell(X, 3.5, tau) for tau in (1, 0.5))
    near, far = abs(X[[3, 1]] - 3.5)
    before, after = wide.round(3), narrow.round(3)
    states("weight-by-hand", 3.5, 1, X[3], near, X[1], far, near, before[3], far, before[1])
    many, few = (Spelled(np.sum(w > 0.1 * w.max())) for w in (wide, narrow))
    falls = [[X[n], before[n], after[n]] for n in (3, 1)]
    states("weight-figure-meaning", falls, 1, many, 0.5, few)
    states("explorer-meaning", 1, f"{bell(X[0], 5.5, 1):.5f}", 5.5)
    states("by-hand", np.c_[before, Y, Y[::-1]][:3], 2, before[:3], round(wide @ Y / wide.sum(), 2))


def test_the_small_bandwidth_makes_every_weight_vanish():
    assert not bell(X, 3.5, 0.01).any()
    states("limits-more", 0.01, 3.5, Y[2], Y[3])


def test_the_arithmetic():
    states("variances-meaning", 0.25, Spelled(1 / 0.25), Spelled(0.25**-0.5))
    millions = round(5**10 / 1e6)
    states(
        "vectors-limit",
        Spelled(5),
        Spelled(5),
        1,
        5**2,
        Spelled(2),
        1,
        Spelled(millions),
        Spelled(10),
    )
    assert len(text_of("03", "algorithm").split("\n\n")[0].splitlines()) == 5
    states("intro", 5, Spelled(5))


def test_the_exercises_are_marked_on_the_numbers_that_they_give():
    states("beyond", np.c_[X, Y][-3:])
    targets, weights = np.reshape(numbers_in("03", "constant-task")[-6:], (2, 3))
    assert exercises.local_constant.check(np.average(targets, weights=weights)).passed
    (far,) = re.findall(r"\$(\d)\\tau\$", text_of("03", "two-taus-task"))
    assert exercises.two_taus_away.check(round(bell(int(far), 0, 1), 3)).passed


def test_the_valley_of_the_wave():
    wave, taus = data.wave(100), np.linspace(0.04, 0.1, 13)
    errors = [local_error(*wave, tau) for tau in taus]
    states("error-curves-meaning", f"{taus[np.argmin(errors)]:.2f}")
    standard = data.wave(100, noise=1).y - np.sin(np.pi * wave.X)
    variance = np.var(wave.y - np.sin(np.pi * wave.X)) / np.var(standard)
    states("error-curves-notes", variance)
    states("error-curves-more", f"{min(errors):.3f}", variance)


def test_carbon_dioxide():
    wide, narrow = numbers_in("03", "co2-figure")
    states("co2-meaning", wide, narrow, Spelled(5))
    assert round(narrow * 365.25 / 7) == 5
    co2 = data.co2()
    early, late = (line(*co2, year, wide)[0] for year in (1965, 1995))
    assert round(late / early, 1) == 2
    states("co2-slopes-meaning", Spelled(30), f"{early:.1f}", f"{late:.1f}")


def test_engels_households():
    incomes = np.sort(data.engel().X)
    states("loess-more", len(incomes))
    low, high = np.ceil(incomes[-2] / 100) * 100, np.floor(incomes[-1] / 100) * 100
    assert low < numbers_in("03", "loess-notes")[0] < high
    assert "frac=0.5," in text_of("03", "loess-code")
    states("loess-after", f"{low:,.0f}", f"{high:,.0f}", Spelled(0.5))
