"""Lesson 1's first explorer: move a line and σ, and watch the cost and the log-likelihood."""

from collections.abc import Callable
from numbers import Real
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.polynomial import Polynomial
from scipy.stats import norm

from lecture_lib import data
from lecture_lib.explorers.mechanism.controls import Control, Slider, even_steps, log_steps, nearest
from lecture_lib.explorers.mechanism.explorer import Explorer, Readout, Values
from lecture_lib.explorers.numbers import line_equation, number
from lecture_lib.figures.likelihood import BELL, DENSITY, LINE, RESIDUAL, draw_bells
from lecture_lib.figures.points import draw_points, frame_data, span, strokes
from lecture_lib.figures.style import GREEN, GREY, INK, ORANGE, add_key, tidy
from lecture_lib.figures.text import _fig
from lecture_lib.language import _
from lecture_lib.regression import LeastSquares
from lecture_lib.validation import Array, positive

MOST_BELLS = 8
MOST_RESIDUALS = 150


class Likelihood(Explorer):
    """A line under Gaussian noise. `log_likelihood(y, predicted, sigma)` is your own ℓ.

    The line is set by its slope and its height at the mean x. Unlike the intercept, that height
    has the same best value for every slope, so each slider can be tuned by itself.
    """

    description = _(
        "Left: points, a line, its residuals and a bell of noise round it. Right: the cost J and "
        "the log-likelihood ℓ against the slope, with a dot at the present slope."
    )
    height = 3.2

    def __init__(
        self,
        X: Any = None,
        y: Any = None,
        *,
        log_likelihood: Callable[[Array, Array, float], float] | None = None,
        **start: Any,
    ) -> None:
        if log_likelihood is not None and not callable(log_likelihood):
            raise TypeError("log_likelihood must be a function of (y, predicted, sigma).")
        self.log_likelihood = log_likelihood
        super().__init__(X, y, **start)

    def datasets(self) -> dict[str, data.Dataset]:
        return {"houses": data.six_points(), "engel": data.engel()}

    def controls(self) -> list[Control]:
        x, y = self.data
        rise = y.std() if np.ptp(y) else 1.0
        slope, steep, noise = self._best.coef_[0], rise / x.std(), self._noise
        slopes = even_steps(slope - 1.15 * steep, slope + 1.15 * steep)
        levels = even_steps(y.mean() - 0.7 * rise, y.mean() + 0.7 * rise, at_most=50)
        likeliest = float(f"{noise:.2g}")
        sigmas = sorted({*log_steps(noise / 2, 6 * noise, per_decade=10), likeliest})

        def slider(name: str, label: str, values: list[float], *marks: float) -> Slider:
            start, *landmarks = (nearest(values, mark) for mark in marks)
            return Slider(name, label, values, start, landmarks=landmarks)

        return [
            slider("slope", _("Slope"), slopes, slope - 0.55 * steep),
            slider("level", _("Height at mean x"), levels, y.mean() - rise / 3, y.mean()),
            slider("sigma", "σ", sigmas, 1.6 * noise, likeliest, *sigmas[::4], sigmas[-1]),
        ]

    def draw_fixed(self, figure: Figure) -> list[Axes]:
        grid = figure.add_gridspec(2, 2, width_ratios=[5, 3])
        points, cost = figure.add_subplot(grid[:, 0]), figure.add_subplot(grid[0, 1])
        likelihood = figure.add_subplot(grid[1, 1], sharex=cost)
        frame_data(points, self.data, margin=0.2)
        points.set_ylim(span(self.data.y, 0.4))
        (x, y), slopes = self.data, self.control["slope"].values
        corner = self.fit(Values(slope=slopes[0], level=self.control["level"].values[0]))
        worst = np.sum((y - corner(x)) ** 2) / 2
        peak = len(y) * norm.logpdf(self._noise, scale=self._noise)
        cost.set(xlim=(slopes[0], slopes[-1]), ylim=(0, 1.05 * worst), ylabel=_fig("Cost J"))
        cost.tick_params(labelbottom=False)
        likelihood.set(ylim=(peak - 4 * len(y), peak + 0.7 * len(y)), xlabel=_fig("Slope"))
        likelihood.set_ylabel(_fig("Log-likelihood ℓ"), size=9)
        cost.yaxis.label.set_fontsize(9)
        figure.align_ylabels([cost, likelihood])
        key = {
            _fig("Line"): LINE,
            _fig("Residual"): RESIDUAL,
            _fig("Density"): BELL,
            _fig("Density at the point"): DENSITY,
        }
        add_key(figure, key)
        return [tidy(ax) for ax in (points, cost, likelihood)]

    def fit(self, at: Values) -> Polynomial:
        return Polynomial([at.level - at.slope * self.data.X.mean(), at.slope])

    def draw(self, axes: list[Axes], at: Values) -> Readout:
        positive("sigma", at.sigma)
        (x, y), line = self.data, self.fit(at)
        self._draw_line(axes[0], line, at.sigma)
        # One row of predictions for each slope on the curves. The last is the line on show.
        slopes = np.append(np.linspace(*axes[1].get_xlim(), 61), at.slope)
        predicted = at.level + np.outer(slopes, x - x.mean())
        costs = np.sum((y - predicted) ** 2, axis=1) / 2
        gaussian = len(y) * norm.logpdf(0, scale=at.sigma) - costs / at.sigma**2
        logs = self._own_logs(predicted, at.sigma) if self.log_likelihood else gaussian
        self._draw_curve(axes[1], slopes, costs, ORANGE, "cost")
        self._draw_curve(axes[2], slopes, logs, GREEN, "log-likelihood")
        spread = np.sqrt(2 * costs[-1] / len(y))
        numbers = {
            _("Line"): line_equation(line.coef[0], at.slope, self.data),
            "J": number(costs[-1]),
            "ℓ": number(logs[-1]),
            _("Root mean squared residual"): number(spread),
        }
        if not np.allclose(logs, gaussian):
            note = _("Your ℓ is not the Gaussian one, so its peak need not be where J is least.")
            return Readout(numbers, note)
        return Readout(numbers, self._note(at, spread))

    @property
    def _best(self) -> LeastSquares:
        return self.remember("best", lambda: LeastSquares().fit(*self.data))

    @property
    def _noise(self) -> float:
        """The most likely σ, or a small one for points that lie on a line."""
        scale = np.ptp(self.data.y) or 1.0
        return self._best.sigma_ if self._best.sigma_ > 1e-6 * scale else scale / 20

    def _own_logs(self, predicted: Array, sigma: float) -> Array:
        assert self.log_likelihood
        logs = [self.log_likelihood(self.y, row, sigma) for row in predicted]
        for value in logs:
            if not isinstance(value, Real) or np.isnan(float(value)):
                raise ValueError(f"log_likelihood must return one number; got {value!r:.60}.")
        return np.array(logs, dtype=float)

    def _draw_line(self, ax: Axes, line: Polynomial, sigma: float) -> None:
        (x, y), ends = self.data, np.array(ax.get_xlim())
        ax.plot(ends, line(ends), **LINE, zorder=2.5 if len(x) <= MOST_BELLS else 4, gid="line")
        some = slice(None, None, 1 + len(x) // MOST_RESIDUALS)
        gaps = strokes(x[some], x[some]), strokes(y[some], line(x[some]))
        ax.plot(*gaps, **RESIDUAL, gid="residuals")
        belled = np.arange(len(x))
        if len(x) > MOST_BELLS:
            belled = np.unique([np.abs(x - a).argmin() for a in np.linspace(x.min(), x.max(), 5)])
        scale = 0.35 * np.ptp(ends) * self.control["sigma"].values[0]  # the tallest just fits
        draw_bells(ax, x[belled], y[belled], line(x[belled]), sigma, scale)
        draw_points(ax, x, y)

    def _draw_curve(self, ax: Axes, slopes: Array, values: Array, colour: str, name: str) -> None:
        low, high = ax.get_ylim()
        ax.plot([self._best.coef_[0]] * 2, [low, high], color=GREY, lw=0.8, ls="--", gid="best")
        ax.plot(slopes[:-1], values[:-1], color=colour, lw=1.8, gid=name)
        # A value that is off the panel gets an arrowhead at the edge.
        marker = "v" if values[-1] < low else "^" if values[-1] > high else "o"
        spot = slopes[-1], np.clip(values[-1], low, high)
        ax.plot(*spot, marker, color=INK, clip_on=False, zorder=5, gid=f"{name} now")

    def _note(self, at: Values, spread: float) -> str:
        best = {"slope": self._best.coef_[0], "level": self.data.y.mean()}
        if any(getattr(at, k) != nearest(self.control[k].values, v) for k, v in best.items()):
            return _(
                "Move the line so that J falls, and ℓ will rise. The dashes mark the best slope."
            )
        sigmas = self.control["sigma"].values
        likeliest = sigmas[int(np.argmax(norm.logpdf(spread, scale=sigmas)))]
        if at.sigma > likeliest:
            return _("No slider lowers J. The bells are too wide: lower σ to raise ℓ.")
        if at.sigma < likeliest:
            return _("No slider lowers J. The bells are too narrow: raise σ to raise ℓ.")
        return _("Both J and σ are at their best: no setting of the sliders is more likely.")
