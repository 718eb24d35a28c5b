"""The primer's explorer of Gaussians: what one entry tells you about another."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture_lib.data import Dataset
from lecture_lib.explorers.mechanism.controls import Control, Slider, even_steps, nearest
from lecture_lib.explorers.mechanism.explorer import Explorer, Readout, Values
from lecture_lib.explorers.numbers import number
from lecture_lib.figures.mathematics_chance import bell, rings
from lecture_lib.figures.points import add_line, label_axes
from lecture_lib.figures.style import BLUE, CURVE, GREY, Style, add_key, panels
from lecture_lib.figures.text import _fig
from lecture_lib.language import _
from lecture_lib.validation import Array

REACH = 3.3  # standard deviations
CONTOURS: Style = {"color": BLUE, "lw": 1.5}
BEFORE: Style = {"color": GREY, "lw": 1.5, "ls": "--"}


class GaussianSlice(Explorer):
    """A Gaussian in the plane, and the density of its second entry once the first is known.

    The points give the means and standard deviations. `model` is those of the slice.
    """

    description = _(
        "Left: points, two contours of a Gaussian, and an upright slice through it. "
        "Right: the density along the slice, and the density before the first entry is "
        "known."
    )
    editable = False

    def datasets(self) -> dict[str, Dataset]:
        draws = np.random.default_rng(0).normal(size=(120, 2))
        # Perpendicular columns of mean 0 and variance 1 make the correlation exactly 0.8.
        x, noise = np.sqrt(len(draws)) * np.linalg.qr(draws - draws.mean(axis=0))[0].T
        return {"cloud": Dataset(x, 0.8 * x + 0.6 * noise, ("x₁",), "x₂", _("A cloud"))}

    @property
    def means(self) -> Array:
        return np.array([self.data.X.mean(), self.data.y.mean()])

    @property
    def deviations(self) -> Array:
        return np.array([self.data.X.std(), self.data.y.std() or 1.0])

    def controls(self) -> list[Control]:
        mean, deviation = self.means[0], self.deviations[0]
        places = even_steps(mean - 2.6 * deviation, mean + 2.6 * deviation, at_most=14)
        return [
            Slider("correlation", _("Correlation"), even_steps(-0.95, 0.95, at_most=40), 0.0),
            Slider(
                "known",
                _("Known x₁"),
                places,
                nearest(places, mean + deviation),
                landmarks=(nearest(places, mean + 2 * deviation),),
            ),
        ]

    def draw_fixed(self, figure: Figure) -> list[Axes]:
        plane, side = panels(figure, 2, sharey=True, width_ratios=[1.4, 1])
        across, up = self.means[:, None] + np.outer(self.deviations, [-REACH, REACH])
        plane.plot(self.data.X, self.data.y, "o", color=GREY, ms=2.5, mew=0)
        # A standard deviation is as long across as up, so that no correlation draws circles.
        plane.set(xlim=across, ylim=up, aspect=self.deviations[0] / self.deviations[1])
        label_axes(plane, self.data)
        y = np.linspace(up[0], up[1], 150)
        side.plot(bell(y, self.means[1], self.deviations[1]), y, **BEFORE)
        side.set(xlim=(0, 1.35 / self.deviations[1]), xlabel=_fig("Density"))
        add_key(
            figure,
            {_fig("Contours"): CONTOURS, _fig("x₁ known"): CURVE, _fig("x₁ unknown"): BEFORE},
        )
        return [plane, side]

    def fit(self, at: Values) -> tuple[float, float]:
        surprise = (at.known - self.means[0]) / self.deviations[0]
        mean = self.means[1] + at.correlation * surprise * self.deviations[1]
        return mean, self.deviations[1] * np.sqrt(1 - at.correlation**2)

    def draw(self, axes: list[Axes], at: Values) -> Readout:
        (plane, side), (mean, deviation) = axes, self.fit(at)
        contours = rings(np.array([[1, at.correlation], [at.correlation, 1]]))
        across, up = self.means[:, None] + self.deviations[:, None] * contours
        add_line(plane, across, up, **CONTOURS, gid="rings")
        add_line(plane, [at.known] * 2, plane.get_ylim(), **CURVE)
        y = np.linspace(*plane.get_ylim(), 150)
        add_line(side, bell(y, mean, deviation), y, **CURVE, gid="slice")
        note = _("A slice through a Gaussian is another Gaussian.")
        if at.correlation == 0:
            note = _("With no correlation, knowing x₁ changes nothing.")
        numbers = {
            _("Mean of the slice"): number(round(mean, 9)),
            _("Its standard deviation"): number(deviation),
        }
        return Readout(numbers, note)
