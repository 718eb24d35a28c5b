"""Lesson 8's forecasts of carbon dioxide: the figures, the errors and the choice of width."""

from functools import cache, partial

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.gaussian_process.kernels import RBF, ExpSineSquared
from sklearn.kernel_ridge import KernelRidge

from lecture_lib import data
from tests.support.drawn import keyed, on_axes
from tests.support.prose import Spelled, assert_states, names_after, run

from .peers import by_lines

states = partial(assert_states, "08")
YEARS, PPM = data.co2()
START, REHEARSAL, CUT, TAU, WIDTH = 1986, 1990, 1996, 2, 40
PAST = YEARS < CUT
SEASONS = ExpSineSquared(length_scale=1, periodicity=1)(YEARS[:, None])


@pytest.fixture(scope="module")
def code():
    """The names that the lesson's own cells define."""
    return names_after("08", "setup", "one-bell-code", "algorithm", "library", "co2-fit", "seasons")


@cache
def local():
    return by_lines(YEARS[PAST], PPM[PAST], YEARS, TAU)


@cache
def forecast(width, cut=CUT, seasons=True):
    past = cut > YEARS
    K, mean = (RBF(width)(YEARS[:, None]) + seasons * SEASONS)[:, past], PPM[past].mean()
    model = KernelRidge(kernel="precomputed", alpha=0.01).fit(K[past], PPM[past] - mean)
    return mean + model.predict(K)


def error(curve, cut=CUT):
    return np.sqrt(np.mean((curve - PPM)[(YEARS - cut) // 6 == 0] ** 2))


def test_the_forecasts_drawn(code):
    ridge = forecast(TAU, seasons=False)
    pictures = {
        "co2-figure": {"Locally weighted": ("local", local()), "Kernel ridge": ("ridge", ridge)},
        "seasons-figure": {"Kernel ridge with two kernels": ("two_kernels", forecast(WIDTH))},
    }
    for cell, curves in pictures.items():
        picture = run("08", code, cell)
        shown, key = on_axes(picture.ax), {label: {gid} for label, (gid, _) in curves.items()}
        for gid, curve in [*curves.values(), ("points", PPM)]:
            assert_allclose(shown[gid], np.column_stack([YEARS, curve])[YEARS > START], atol=1e-4)
        assert keyed(picture.figure) == key | {"Held out": set()}
        assert_allclose(picture.ax.patches[0].get_bbox().intervalx, [CUT, YEARS.max()])
    assert ridge[-1] == pytest.approx(PPM[PAST].mean(), abs=1)
    assert local()[-1] < local().max()


def test_the_settings_and_errors_in_the_text():
    held_out = round(YEARS.max() - CUT)
    states("co2-why", CUT, Spelled(held_out), TAU)
    states("co2-title", CUT)
    states("seasons-why", WIDTH)
    both, line, bell = (
        f"{error(curve):.1f}" for curve in (forecast(WIDTH), local(), forecast(TAU, seasons=False))
    )
    states(
        "co2-errors-meaning",
        both,
        line,
        bell,
        both,
        WIDTH,
        [20, 30, 50],
        CUT,
        REHEARSAL,
        Spelled(CUT - REHEARSAL),
    )


def test_the_width_chosen_without_the_held_out_years(code, capsys):
    run("08", code, "co2-errors")
    capsys.readouterr()
    run("08", code, "rehearsal")
    table = np.loadtxt(capsys.readouterr().out.splitlines(), skiprows=1)
    expected = [
        (width, error(forecast(width, REHEARSAL), REHEARSAL), error(forecast(width)))
        for width in table[:, 0]
    ]
    assert_allclose(table, expected, atol=0.006)
    width, _, held_out = min(expected, key=lambda row: row[1])
    _, rehearsed, tested = np.transpose(expected)
    assert (np.diff(rehearsed) > 0).all() and (np.diff(tested) < 0).all()
    states("rehearsal-meaning", rehearsed[[0, -1]].round(2), f"{width:g}", f"{held_out:.1f}")
    states("seasons-notes", REHEARSAL, CUT - 1, f"{width:g}")
    assert held_out > error(local())
