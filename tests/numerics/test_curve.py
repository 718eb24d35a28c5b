"""The fast routes in one dimension: the same answers, for work that grows with N + queries."""

import tracemalloc
from collections import Counter

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lecture_lib import progress
from lecture_lib.numerics.curve import routes, tilt
from lecture_lib.regression import LocallyWeightedRegression
from tests.regression import exact
from tests.regression.exact import SHAPES


@pytest.fixture
def work(monkeypatch):
    """Count the points visited by the direct and tilted routes, and the answers from boxes."""
    counts = Counter()

    def spy(module, name, measure):
        original = getattr(module, name)

        def counted(points, near, *args, **options):
            lines = original(points, near, *args, **options)
            counts[name] += 0 if lines is None else measure(near, lines)
            return lines

        monkeypatch.setattr(module, name, counted)

    spy(routes, "direct_lines", lambda near, lines: (near.stop - near.start).sum())
    spy(tilt, "_shared_lines", lambda near, lines: near.stop.max() - near.start.min())
    spy(routes, "box_lines", lambda query, lines: np.isfinite(lines[0]).sum())
    return counts


@pytest.mark.parametrize("shape", SHAPES)
def test_series_agree_with_direct_sums_and_high_precision(shape, work, monkeypatch):
    rng = np.random.default_rng(0)
    x, y = SHAPES[shape](rng, 600), rng.normal(size=600)
    span = np.ptp(x)
    queries = np.r_[x, x.min() + span * rng.uniform(-1, 2, 600)]
    models = [LocallyWeightedRegression(span * f).fit(x, y) for f in (1e-9, 1e-4, 0.01, 0.1, 3)]
    fast = [(model.predict(queries), model.leave_one_out_error()) for model in models]
    assert work["box_lines"] > 0
    assert work["_shared_lines"] > 0

    monkeypatch.setattr(routes, "CROWDED", len(x))
    for model, (heights, error) in zip(models, fast, strict=True):
        direct = model.predict(queries)
        assert_allclose(heights, direct, rtol=1e-10, atol=1e-10)
        assert_allclose(error, model.leave_one_out_error(), rtol=1e-9)
        worst = np.argmax(np.abs(heights - direct) / (1 + np.abs(direct)))
        right = exact.local_line(x, y, queries[worst], model.tau_)[0]
        assert_allclose(heights[worst], right, rtol=1e-10, atol=1e-10)


@pytest.mark.parametrize("shape", ["uniform", "gap", "clusters", "heavy tails", "outlier"])
@pytest.mark.parametrize("fraction", [1e-5, 0.02, 1])
def test_work_grows_with_rows_plus_queries(shape, fraction, work):
    size, rng = 10_000, np.random.default_rng(1)
    x = SHAPES[shape](rng, size)
    span = np.ptp(x)
    model = LocallyWeightedRegression(fraction * span).fit(x, rng.normal(size=size))
    model.leave_one_out_error()
    model.predict(np.linspace(x.min() - span, x.max() + span, size))
    assert work["direct_lines"] + work["_shared_lines"] < 250 * size


def test_a_million_rows_are_right_and_need_little_memory():
    x = np.random.default_rng(2).random(1_000_000)
    queries, tau = np.linspace(0, 1, 400), 0.01
    tracemalloc.start()
    try:
        heights = LocallyWeightedRegression(tau).fit(x, x**2).predict(queries)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 200e6
    # Away from the ends, a local line overshoots x² by the variance of the weights.
    assert_allclose(heights[40:-40], queries[40:-40] ** 2 + tau**2, atol=3e-6)


def test_a_slow_search_shows_progress(monkeypatch, capsys):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    LocallyWeightedRegression("loo").fit(exact.SIX_X, exact.SIX_Y)
    assert "Choosing tau" in capsys.readouterr().err
