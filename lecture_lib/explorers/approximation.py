"""Lesson 13's explorer: two ways to stand in for the Gaussian kernel with M features."""

from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture_lib import data
from lecture_lib.explorers.mechanism.controls import Control, Slider, even_steps, log_steps, nearest
from lecture_lib.explorers.mechanism.explorer import Explorer, Handle, Readout, Values
from lecture_lib.figures.applications import FOURIER, NYSTROM
from lecture_lib.figures.points import add_line, span
from lecture_lib.figures.style import BLUE, PALE_GREY, QUERY, Style, add_key, panels
from lecture_lib.figures.text import _fig, literal
from lecture_lib.kernels import gaussian_kernel
from lecture_lib.language import _
from lecture_lib.validation import Array

SIZES = [2, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512]
EXACT: Style = {"color": PALE_GREY, "lw": 6}
LANDMARKS: Style = {"color": BLUE, "marker": "|", "ms": 9, "ls": ""}
JITTER = 1e-8  # close landmarks make their Gram matrix almost singular
FLOOR = -1.1  # where the landmarks are drawn


class Curves(NamedTuple):
    """The kernel between each x of `grid` and x′, and its two approximations."""

    grid: Array
    exact: Array
    fourier: Array
    nystrom: Array
    landmarks: Array


class Approximation(Explorer):
    """Random Fourier features and Nyström's method. The landmarks come from X; y is not used."""

    description = _(
        "The Gaussian kernel as a function of x, with its approximations by random "
        "Fourier features and by Nyström's method. Ticks mark the landmarks."
    )
    editable = False

    def datasets(self) -> dict[str, data.Dataset]:
        return {"wave": data.wave(512)}

    def controls(self) -> list[Control]:
        x = self.data.X
        power = -2 * round(np.log10(np.ptp(x) / 2))
        gammas = log_steps(float(f"1e{power}"), float(f"1e{power + 2}"), 2)
        centres = even_steps(*span(x, 0.55), at_most=22)
        return [
            Slider("size", _("Features M"), SIZES, 8),
            Slider("gamma", "γ", gammas, gammas[2], landmarks=(gammas[-1],)),
            Slider("centre", "x′", centres, nearest(centres, x.mean()), landmarks=(centres[-1],)),
        ]

    def handles(self) -> list[Handle]:
        return [Handle("centre", self.values["centre"], 0)]

    def draw_fixed(self, figure: Figure) -> list[Axes]:
        (ax,) = panels(figure)
        ax.set(xlim=span(self.data.X, 0.75), ylim=(FLOOR - 0.1, 1.1), ylabel="K(x, x′)")
        ax.set_xlabel(literal(self.data.x_labels[0]))
        key = {_fig("Kernel"): EXACT, _fig("Random Fourier"): FOURIER, "Nyström": NYSTROM}
        add_key(figure, key | {_fig("Landmarks"): LANDMARKS, "x′": QUERY})
        return [ax]

    def fit(self, at: Values) -> Curves:
        def kernel(a: Array, b: Array) -> Array:
            return gaussian_kernel(a[:, None], b[:, None], at.gamma)

        grid, centre = np.linspace(*span(self.data.X, 0.75), 401), np.array([at.centre])
        # The same draws at every size, so that a step of the slider only adds features.
        omega = np.random.default_rng(0).normal(0, np.sqrt(2 * at.gamma), at.size // 2)
        landmarks = np.random.default_rng(0).permutation(self.data.X)[: at.size]

        K = kernel(landmarks, landmarks) + JITTER * np.eye(len(landmarks))
        nystrom = kernel(grid, landmarks) @ np.linalg.solve(K, kernel(landmarks, centre)[:, 0])
        fourier = np.cos(np.outer(grid - centre, omega)).mean(axis=1)
        return Curves(grid, kernel(grid, centre)[:, 0], fourier, nystrom, landmarks)

    def draw(self, axes: list[Axes], at: Values) -> Readout:
        (ax,), (grid, exact, fourier, nystrom, landmarks) = axes, self.fit(at)
        add_line(ax, grid, exact, **EXACT, gid="kernel")
        add_line(ax, grid, fourier, **FOURIER, gid="fourier")
        add_line(ax, grid, nystrom, **NYSTROM, gid="nystrom")
        add_line(ax, landmarks, np.full_like(landmarks, FLOOR), **LANDMARKS, gid="landmarks")
        add_line(ax, at.centre, 0, **QUERY, gid="centre")
        errors = {_("Typical error, Fourier"): fourier - exact, "Nyström": nystrom - exact}
        numbers = {name: f"{np.sqrt(np.mean(error**2)):.3f}" for name, error in errors.items()}
        if self.data.X.min() <= at.centre <= self.data.X.max():
            return Readout(
                numbers, _("The cosines leave ripples everywhere. Nyström needs landmarks near x′.")
            )
        return Readout(
            numbers, _("Beyond the data there are no landmarks. The cosines work as well as ever.")
        )
