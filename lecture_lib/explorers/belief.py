"""The primer's explorer of Bayes' rule: a prior gives way to readings."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture_lib.data import Dataset
from lecture_lib.explorers.mechanism.controls import Control, Slider, log_steps, nearest
from lecture_lib.explorers.mechanism.explorer import Explorer, Readout, Values
from lecture_lib.explorers.numbers import number
from lecture_lib.figures.points import add_line, span
from lecture_lib.figures.style import BLUE, GREEN, INK, ORANGE, Style, add_key, panels
from lecture_lib.figures.text import _fig
from lecture_lib.language import _

MOST_READINGS = 30
PRIOR: Style = {"color": BLUE, "lw": 2, "ls": "--"}
LIKELIHOOD: Style = {"color": GREEN, "lw": 2, "ls": ":"}
POSTERIOR: Style = {"color": ORANGE, "lw": 2.5}
READINGS: Style = {"color": INK, "marker": "o", "ms": 5, "mew": 0, "ls": "", "alpha": 0.6}


class Belief(Explorer):
    """The posterior of a number θ, from a Gaussian prior about 0 and noisy readings of θ.

    Your own y are the readings, and their standard deviation is the noise; X is not used.
    `model` is the posterior's mean and standard deviation.
    """

    description = _(
        "The prior, the likelihood and the posterior of θ, each scaled to height 1, "
        "above the readings."
    )
    editable = False

    def datasets(self) -> dict[str, Dataset]:
        y = np.array([2, 3.5, 1, 1.5, 3, 0.5, 2, 2.5, 0.5, 3.5, 1.5, 2.5])
        return {"readings": Dataset(np.arange(12.0), y, ("n",), "y", _("Readings"))}

    @property
    def noise(self) -> float:
        return float(self.data.y.std()) or 1.0

    def controls(self) -> list[Control]:
        counts = range(1, min(len(self.data.y), MOST_READINGS) + 1)
        widths = log_steps(self.noise / 10, self.noise * 10)
        start = nearest(widths, self.noise)
        return [
            Slider("count", _("Readings"), counts, 1),
            Slider(
                "width", _("Width of the prior"), widths, start, landmarks=(widths[0], widths[-1])
            ),
        ]

    def draw_fixed(self, figure: Figure) -> list[Axes]:
        (ax,) = panels(figure)
        ax.set(xlim=span([*self.data.y, -2 * self.noise, 2 * self.noise]), ylim=(-0.1, 1.05))
        ax.set(xlabel="θ", ylabel=_fig("Height, as a share of the peak"))
        key = {
            _fig("Prior"): PRIOR,
            _fig("Likelihood of θ"): LIKELIHOOD,
            _fig("Posterior"): POSTERIOR,
        }
        add_key(figure, key | {_fig("Readings"): READINGS})
        return [ax]

    def fit(self, at: Values) -> tuple[float, float]:
        variance = 1 / (at.count / self.noise**2 + 1 / at.width**2)
        return variance * self.data.y[: at.count].sum() / self.noise**2, np.sqrt(variance)

    def draw(self, axes: list[Axes], at: Values) -> Readout:
        (ax,), y, (peak, deviation) = axes, self.data.y[: at.count], self.fit(at)
        theta = np.sort([*np.linspace(*ax.get_xlim(), 300), 0, peak, y.mean()])
        log_prior = -((theta / at.width) ** 2) / 2
        log_likelihood = -np.sum(((y[:, None] - theta) / self.noise) ** 2, axis=0) / 2
        for gid, log, style in [
            ("prior", log_prior, PRIOR),
            ("likelihood", log_likelihood, LIKELIHOOD),
            ("posterior", log_prior + log_likelihood, POSTERIOR),
        ]:
            add_line(ax, theta, np.exp(log - log.max()), **style, gid=gid)
        add_line(ax, y, np.full(at.count, -0.05), **READINGS)
        return Readout(
            {
                _("Mean of the readings"): number(y.mean()),
                _("Peak of the posterior"): number(peak),
                _("Its standard deviation"): number(deviation),
            },
            _("The posterior is the prior times the likelihood, rescaled."),
        )
