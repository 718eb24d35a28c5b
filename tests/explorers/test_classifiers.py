"""What the support vector explorers say of awkward data."""

import numpy as np
import pytest

from lecture_lib import data, explorers
from lecture_lib.kernels import PolynomialKernel
from tests.support.drawn import drawn


@pytest.mark.parametrize("kind", ["SoftMargin", "PolynomialSvm", "GaussianSvm"])
def test_with_no_weights_no_margin_is_drawn(kind):
    X, y = [[0, 0], [0, 0], [1, 1], [2, 0], [0.5, 1.5]], ["a", "b", "a", "a", "a"]
    explorer = getattr(explorers, kind)(X, y)
    assert "the best w is 0" in explorer.readout.note
    assert explorer.readout.numbers.get("Margin", "∞") == "∞"
    assert not {"level -1", "level 0", "level 1", "slack"} & drawn(explorer).keys()


@pytest.mark.parametrize("kind", ["SoftMargin", "PolynomialSvm", "GaussianSvm"])
def test_a_feature_in_large_units_is_pointed_out(kind):
    X, y = data.blobs()
    assert "Standardise" in getattr(explorers, kind)(X * np.array([1, 1000]), y).readout.note
    assert "Standardise" not in getattr(explorers, kind)(X, y).readout.note


def test_a_readers_polynomial_kernel_separates_what_the_librarys_does():
    def kernel(X, Z, gamma, degree):
        return (1 + gamma * X @ Z.T) ** degree

    explorer = explorers.PolynomialSvm(kernel=kernel, gamma=0.001, degree=3, C=np.inf)
    explorer.set_points(np.vstack([explorer.X, [-0.5, -0.29]]), np.append(explorer.y, 1))
    assert explorer.readout.numbers["Training accuracy"] == "100%"
    assert (explorer.y * explorer.model.decision_function(explorer.X)).min() > 0.999


def test_a_kernel_that_differs_only_in_its_smallest_term_stays_the_readers():
    def kernel(X, Z, gamma, degree):
        return (1 + gamma * X @ Z.T) ** degree + (gamma * X @ Z.T) ** degree

    explorer = explorers.PolynomialSvm(kernel=kernel, gamma=0.001, degree=3)
    assert not isinstance(explorer.model.kernel, PolynomialKernel)


def test_a_note_advises_only_what_a_slider_can_do():
    for C, advised in [(300, True), (1000, False)]:
        note = explorers.GaussianSvm(data="rings", gamma=0.001, C=C).readout.note
        assert note.startswith("Slack is so cheap")
        assert ("Raise C" in note) == advised
    X, y = data.blobs(40).X, np.arange(40) // 2 % 2
    assert "Raise γ" in explorers.PolynomialSvm(X, y, degree=1, gamma=1).readout.note
    assert "Raise γ" not in explorers.PolynomialSvm(X, y, degree=1, gamma=1000).readout.note
