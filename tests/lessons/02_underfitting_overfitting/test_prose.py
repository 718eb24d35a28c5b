"""Lesson 2: each result that its text states, in its place."""

import re
from functools import partial

import numpy as np
import pytest
from numpy.polynomial import Polynomial

from lecture_lib import data, explorers
from lecture_lib.exercises import overfitting as exercises
from tests.support.plain_fits import bias_and_variance, mse, ridge_curve
from tests.support.prose import Spelled, assert_states, names_after, numbers_in, text_of

states = partial(assert_states, "02")
x, y = data.six_points()
QUINTIC = Polynomial.fit(x, y, 5)


@pytest.fixture(scope="module")
def cells():
    """The samples that the notebook's own code draws."""
    return names_after("02", "setup", "algorithm", "held-out-code", "resampling")


@pytest.fixture(scope="module")
def held_out(cells):
    return np.array([mse(Polynomial.fit(*cells["wave"], q), *cells["fresh"]) for q in range(13)])


def test_the_six_houses():
    assert 1.8 < QUINTIC(0) / y.max() < 2
    quadratic = Polynomial.fit(x, y, 2)
    at_0, at_7 = ([round(h(size), 2) for h in (quadratic, QUINTIC)] for size in (0, 7))
    states("intro", 0, at_0[0], 5, 0, at_0[1], Spelled(2), 7, at_7[1], at_7[0])
    states("features-more", 3, 3 ** np.arange(3))
    states("huge-ridge-task", y)


def test_one_price_moves():
    lower = 1.45
    moved = np.where(x == 3, lower, y)
    after = Polynomial.fit(x, moved, 5)(7)
    shift = Polynomial.fit(x, moved - y, 2)(7)
    states("swing-predict", Spelled(3), lower, y[2])
    states("swing-notes", lower)
    states(
        "swing-meaning",
        Spelled(3),
        f"{y[2] - lower:.1f}",
        7,
        f"{shift:.2f}",
        f"{after - QUINTIC(7):.1f}",
        f"{QUINTIC(7):.2f}",
        f"{after:.2f}",
    )


def test_the_multipliers():
    stiff, supple = (max(abs(Polynomial.fit(x, one, q)(7)) for one in np.eye(6)) for q in (2, 5))
    assert supple == pytest.approx(20)
    states("multipliers-meaning", f"{stiff:.1f}", Spelled(20))
    states(
        "another-house-task",
        7,
        f"{QUINTIC(7):.2f}",
        Spelled(4),
        y[3],
        f"{y[3] + 0.05:g}",
    )


def test_the_shortcut_on_the_first_house():
    whole, rest = (Polynomial.fit(x[first:], y[first:], 1)(x[0]) for first in (0, 1))
    own = Polynomial.fit(x, x == x[0], 1)(x[0])
    fitted, left_out, leverage, rise = (f"{n:.3f}" for n in (whole, rest, own, rest - y[0]))
    residual, miss = (f"{y[0] - n:.3f}" for n in (whole, rest))
    states("leverage", leverage, 1, leverage)
    states(
        "shortcut-numbers", y[0], fitted, left_out, rise, leverage, fitted, leverage, rise, left_out
    )
    states("shortcut-notes", leverage, residual, miss)
    states("shortcut-meaning", y[0], f"{whole:.4f}", f"{own:.4f}", miss)


def test_the_samples_of_the_wave(cells):
    sigma, fresh, (repeats, size) = cells["sigma"], cells["fresh"], cells["samples"].shape
    assert np.std(fresh.y - np.sin(np.pi * fresh.X)) == pytest.approx(sigma, rel=0.05)
    states(
        "held-out-more", f"{fresh.X.min():.0f}", f"{fresh.X.max():.0f}", sigma, size, len(fresh.y)
    )
    states("error-curves-title", size)
    states("resampling-intro", size)
    states("decomposition-check", repeats)
    states("parts-meaning", repeats)
    states("prior-meaning", sigma, 0.01, f"{sigma / np.sqrt(0.01):g}")


def test_the_held_out_errors(cells, held_out):
    level = np.flatnonzero(held_out.round(2) == held_out.min().round(2))
    assert (np.diff(level) == 1).all()
    assert held_out[2] > held_out[1]
    states(
        "error-curves-more",
        level[0] - 1,
        level[0],
        level[-1],
        f"{held_out.min():.2f}",
        cells["sigma"] ** 2,
        f"{held_out.max():.1f}",
        held_out.argmax(),
        2,
        1,
    )


def test_the_trade_off(cells):
    noise = cells["sigma"] ** 2
    parts = [bias_and_variance(cells["wave"].X, q, cells["grid"], noise) for q in cells["curves"]]
    best = np.sum(parts, axis=1).argmin()
    states("trade-off-meaning", best)
    states("trade-off-more", best)
    shown = re.search(r"in \((.*)\)\}", text_of("02", "refits"))[1].split(", ")
    unbiased = min(map(int, shown), key=lambda q: parts[q][0])
    states("refits-notes", unbiased)
    states("expectation", unbiased)


def test_the_shrinkage_is_marked_on_the_numbers_that_are_given():
    mu, sigma = numbers_in("02", "shrinkage-task")[-2:]
    c = np.linspace(0, 1, 1001)
    assert exercises.best_shrinkage.check(
        c[np.argmin((c * mu - mu) ** 2 + (c * sigma) ** 2)]
    ).passed


def test_ridge(cells, held_out):
    wild, calm = Polynomial.fit(*cells["wave"], 12).convert(), ridge_curve(*cells["wave"], 12, 0.01)
    before, after = (np.abs(h.coef).max() for h in (wild, calm))
    error = mse(calm, *cells["fresh"])
    states(
        "ridge-table-meaning",
        0.01,
        f"{before // 1000 * 1000:,.0f}",
        f"{after:.1f}",
        f"{held_out[12]:.1f}",
        f"{error:.3f}",
    )
    assert held_out.min() < error < 1.1 * held_out.min()  # "nearly as good as the best degree"


def test_ames():
    area, price = data.ames()
    train = eval(text_of("02", "ames-setup").split("train = ")[1], {"np": np, "price": price})
    assert set(np.diff(np.flatnonzero(train))) == {40}
    states("real-data-more", Spelled(40), train.sum(), (~train).sum())
    states("ames-search-title", train.sum())
    fits = [Polynomial.fit(area[train], price[train] / 1000, q) for q in range(1, 7)]
    seen, unseen = (
        [mse(h, area[rows], price[rows] / 1000) ** 0.5 for h in fits] for rows in (train, ~train)
    )
    states("ames-test-intro", np.argmin(seen) + 1)
    states(
        "ames-meaning",
        len(fits),
        f"{seen[0]:.0f}",
        f"{seen[5]:.0f}",
        f"{unseen[0]:.0f}",
        f"{unseen[5] / 1000:.1f}",
    )


def test_the_explorers_settings_and_the_cosines():
    explorer = explorers.Degree()
    seen, unseen, targets = explorer.training, explorer.held_out, explorer.y
    scaled = np.interp(explorer.X, [explorer.X.min(), explorer.X.max()], [-1, 1])
    top, most = (max(explorer.control[name].values) for name in ("degree", "size"))
    states("degree-predict", top, len(seen), most, most)
    states("degree-notes", len(seen), top)
    states("degree-meaning", most, top)
    states("ridge-table-meaning", top, len(seen))
    states("cosines-predict", len(seen), top + 1, top + 1)

    def error(design):
        theta = np.linalg.lstsq(design[seen], targets[seen])[0]
        return np.mean((targets - design @ theta)[unseen] ** 2)

    cosines = np.cos(np.outer(scaled + 1, np.arange(top + 1)) * np.pi / 2)
    states(
        "cosines-meaning",
        top,
        f"{error(cosines):.2f}",
        f"{error(np.vander(scaled, top + 1)):.1f}",
        top + 1,
    )
