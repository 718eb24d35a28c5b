"""Which positions a built page has."""

import math

import pytest

from lecture_lib import explorers
from lecture_lib.explorers.mechanism.stops import count, stops, variants
from tests.support.drawn import EXPLORERS

# What the lessons' prose and notes ask for on the other sliders.
NAMED = [
    ("Likelihood", {}, {"level": [1.36], "sigma": [0.1, 0.18]}),
    ("Degree", {}, {"size": [15, 300], "ridge": [0, 0.01, 1000]}),
    ("Bandwidth", {}, {"query": [5.5, 7]}),
    ("SoftMargin", {"data": "four"}, {"C": [1]}),
    ("PolynomialSvm", {}, {"degree": [1, 6], "C": [1, math.inf]}),
    ("PolynomialSvm", {"data": "rings"}, {"degree": [1, 2], "C": [math.inf]}),
    ("PolynomialSvm", {"data": "moons"}, {"degree": [2, 3], "C": [math.inf]}),
    ("Expansion", {}, {"gamma": [1, 10], "centre": [0, 0.9, 2]}),
    ("GaussianSvm", {}, {"C": [0.3, 100, 1000]}),
    ("Smoothers", {}, {"query": [-1, 0.5, 1.35], "ridge": [0.001, 10]}),
    ("Smoothers", {"level": "mean"}, {"ridge": [0.1]}),
]


@pytest.fixture(autouse=True)
def no_draft(monkeypatch):
    monkeypatch.delenv("LECTURE_FRAMES", raising=False)


@pytest.mark.parametrize("kind", EXPLORERS, ids=lambda kind: kind.__name__)
def test_a_page_has_the_whole_main_slider_and_600_combinations_or_all(kind):
    explorer = kind()
    before, first = dict(explorer.values), stops(explorer)
    assert min(600, count([s.values for s in explorer.sliders])) <= count(first) < 1600
    for variant, values in [(explorer, first), *variants(explorer)[1]]:
        assert values[0] == list(variant.sliders[0].values)
        assert all(
            variant.values[s.name] in v for s, v in zip(variant.sliders, values, strict=True)
        )
    assert explorer.values == before


@pytest.mark.parametrize(("kind", "chosen", "named"), NAMED)
def test_a_page_has_the_values_that_the_lessons_name(kind, chosen, named):
    explorer = getattr(explorers, kind)()
    pages = [(explorer, stops(explorer)), *variants(explorer)[1]]
    variant, values = next(page for page in pages if chosen.items() <= page[0].values.items())
    offered = {slider.name: stop for slider, stop in zip(variant.sliders, values, strict=True)}
    for name, wanted in named.items():
        assert set(wanted) <= set(offered[name])


def test_a_draft_has_few_frames_and_no_lists(monkeypatch):
    monkeypatch.setenv("LECTURE_FRAMES", "6")
    assert count(stops(explorers.Bandwidth())) == 6
    assert variants(explorers.SoftMargin()) == ([], [])
