"""Lesson 2's main explorer: degree, sample size and ridge, with both error curves."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from lecture_lib import data
from lecture_lib.explorers.mechanism.controls import Control, Slider, log_steps, nearest
from lecture_lib.explorers.mechanism.explorer import Explorer, Readout, Values
from lecture_lib.explorers.numbers import number
from lecture_lib.figures.overfitting import HELD_OUT, TRAINING, error_axis
from lecture_lib.figures.points import draw_points, frame_data
from lecture_lib.figures.style import BLUE, CURVE, INK, PALE_ORANGE, Style, add_key, panels
from lecture_lib.figures.text import _fig
from lecture_lib.language import _
from lecture_lib.validation import Array, positive

DEGREES = range(13)
GOLDEN = (math.sqrt(5) - 1) / 2
UNSEEN: Style = {"color": "#d3a3c1", "marker": "x", "ms": 3, "mew": 0.7, "ls": ""}
Basis = Callable[[Array, int], Array]


def powers(x: Array, degree: int) -> Array:
    return np.vander(x, degree + 1, increasing=True)


def split(x: Array) -> tuple[np.ndarray, np.ndarray]:
    """The rows for training, in the order in which they join, and the rows to hold out."""
    ranked = np.argsort(x, kind="stable")
    pool, held_out = np.delete(ranked, np.s_[1::3]), ranked[1::3]
    # The two ends join first. Multiples of the golden ratio then keep every sample evenly spread.
    turns = np.append(np.arange(len(pool) - 1) * GOLDEN % 1, 0)
    return pool[np.argsort(turns, kind="stable")], held_out


@dataclass(frozen=True)
class Fit:
    """A weighted sum of features. `coef_` is for x rescaled to run from −1 to 1."""

    design: Callable[[ArrayLike], Array]
    coef_: Array

    def predict(self, X: ArrayLike) -> Array:
        return self.design(X) @ self.coef_


class Degree(Explorer):
    """Ridge regression on powers of x, or on the columns of your own `basis(x, degree)`.

    x is first rescaled to run from −1 to 1, so that one λ means the same in any units. A third
    of the points is held out. `training` and `held_out` give the rows of each part.
    """

    description = _(
        "Left: training points, held-out points and the fitted curve. Right: training error and "
        "held-out error for every degree."
    )
    editable = False

    def __init__(
        self, X: Any = None, y: Any = None, *, basis: Basis = powers, **start: Any
    ) -> None:
        self.basis = basis
        super().__init__(X, y, **start)

    def datasets(self) -> dict[str, data.Dataset]:
        return {"wave": data.wave(450, seed=8), "ames": data.ames()}

    def controls(self) -> list[Control]:
        if len(self.data.y) < 6:
            raise ValueError(f"X needs 6 points, so as to hold some out; got {len(self.data.y)}.")
        pool = self._pool
        sizes = [
            int(size) for size in log_steps(min(10, len(pool) / 2), len(pool)) if size % 1 == 0
        ]
        sizes = sorted({*sizes, len(pool)})
        ridges = [0.0, *log_steps(1e-6, 1000, per_decade=1)]
        return [
            Slider("degree", _("Degree"), DEGREES, 3),
            Slider("size", _("Training points"), sizes, nearest(sizes, 15), landmarks=sizes[-1:]),
            Slider("ridge", _("Ridge λ"), ridges, 0.0, landmarks=[0.0, 0.01, 1000.0]),
        ]

    @property
    def training(self) -> np.ndarray:
        """The rows that the curve is fitted to."""
        return self._pool[: self.values["size"]].copy()

    @property
    def held_out(self) -> np.ndarray:
        """The rows that no curve is fitted to: every third, from left to right."""
        return self.remember("split", lambda: split(self.data.X))[1].copy()

    @property
    def _pool(self) -> np.ndarray:
        return self.remember("split", lambda: split(self.data.X))[0]

    def draw_fixed(self, figure: Figure) -> list[Axes]:
        left, right = panels(figure, 2, width_ratios=[1.15, 1])
        frame_data(left, self.data, margin=0.04)
        left.plot(self.data.X[self.held_out], self.data.y[self.held_out], **UNSEEN)
        left.ticklabel_format(axis="y", scilimits=(-3, 4))
        error_axis(right, DEGREES[::2])
        spread = self.data.y.var() or 1.0
        least = np.nanmin(self._every_degree(len(self._pool), 0.0)[1][:, 1])
        floor = np.clip(least / 4, 1e-12 * spread, spread / 200)  # clean data has small errors
        right.set(xlim=(-0.6, DEGREES[-1] + 0.6), ylim=(floor, spread * 50))
        if not (floor > 5e-5 and spread < 1e3):
            right.set_yscale("log")  # back to powers of ten, which are shorter
        key = {_fig("Fit"): CURVE, _fig("Training error"): TRAINING}
        dots = {_fig("Held-out points"): UNSEEN | {"ms": 5, "mew": 1.2}}
        add_key(figure, dots | key | {_fig("Held-out error"): HELD_OUT})
        return [left, right]

    def fit(self, at: Values) -> Fit | None:
        """The model, or None if the training points do not determine it."""
        rows = self._pool[: at.size]
        X = self._design(self.data.X[rows], at.degree)
        # Ridge is least squares with an extra row √λ θⱼ = 0 for each penalised parameter.
        extra = math.sqrt(positive("ridge", at.ridge, or_zero=True)) * np.eye(at.degree + 1)[1:]
        targets = np.append(self.data.y[rows], np.zeros(at.degree))
        theta, _residual, rank, _sizes = np.linalg.lstsq(np.vstack([X, extra]), targets, rcond=None)
        return Fit(lambda x: self._design(x, at.degree), theta) if rank > at.degree else None

    def draw(self, axes: list[Axes], at: Values) -> Readout:
        (left, right), rows = axes, self._pool[: at.size]
        fits, errors = self._every_degree(at.size, at.ridge)
        draw_points(left, self.data.X[rows], self.data.y[rows], BLUE)
        right.plot([at.degree] * 2, right.get_ylim(), color=PALE_ORANGE, lw=9, zorder=0)
        shown = np.maximum(errors, 1e-6 * right.get_ylim()[0])  # a log axis has no 0
        right.plot(DEGREES, shown[:, 0], **TRAINING, gid="training")
        right.plot(DEGREES, shown[:, 1], **HELD_OUT, gid="held out")
        if (model := fits[at.degree]) is None:
            note = _(
                "These points cannot fix so many parameters: many curves fit about equally well. "
                "Lower the degree, or raise λ."
            )
            return Readout({_("Parameters"): str(at.degree + 1)}, note)

        grid = np.linspace(self.data.X.min(), self.data.X.max(), 300)
        left.plot(grid, model.predict(grid), **CURVE, zorder=2.5 + (at.size > 50), gid="curve")
        best = int(np.nanargmin(errors[:, 1]))
        right.plot(best, shown[best, 1], "o", color=INK, mfc="none", ms=9, gid="best")
        numbers = {
            _("Training error"): number(errors[at.degree, 0]),
            _("Held-out error"): number(errors[at.degree, 1]),
            _("Best degree ○"): str(best),
            _("Largest |θ|"): number(np.abs(model.coef_).max()),
        }
        return Readout(numbers, self._note(at, errors))

    def _design(self, X: ArrayLike, degree: int) -> Array:
        scaled = 2 * (np.ravel(X) - self.data.X.min()) / np.ptp(self.data.X) - 1
        design, shape = np.asarray(self.basis(scaled, degree), float), (len(scaled), degree + 1)
        if design.shape != shape or not np.isfinite(design).all():
            raise ValueError(
                f"basis(x, {degree}) must return finite numbers of shape {shape}; "
                f"it returned shape {design.shape}."
            )
        return design

    def _every_degree(self, size: int, ridge: float) -> tuple[list[Fit | None], Array]:
        return self.remember((size, ridge), lambda: self._fit_every_degree(size, ridge))

    def _fit_every_degree(self, size: int, ridge: float) -> tuple[list[Fit | None], Array]:
        """Each degree's fit, and a row with its training and held-out error."""
        fits = [self.fit(Values(degree=q, size=size, ridge=ridge)) for q in DEGREES]
        parts, errors = [self._pool[:size], self.held_out], np.full((len(fits), 2), np.nan)
        for degree, model in enumerate(fits):
            if model is not None:
                squares = (self.data.y - model.predict(self.data.X)) ** 2
                errors[degree] = [squares[rows].mean() for rows in parts]
        errors[errors < 1e-20 * np.mean(self.data.y**2)] = 0  # only rounding is left
        return fits, errors

    def _note(self, at: Values, errors: Array) -> str:
        """Compare the fit with the best of any degree, with this ridge or with none."""
        rivals = np.vstack([errors, self._every_degree(at.size, 0.0)[1]])
        (training, held_out), best = errors[at.degree], rivals[np.nanargmin(rivals[:, 1])]
        if held_out <= 1.25 * best[1]:
            return _("The held-out error is near the lowest that any degree reaches here.")
        if training > best[0]:
            return _("Underfitting: a more flexible curve does better on both sets of points.")
        return _(
            "Overfitting: a stiffer curve fits the training points worse, but new ones better."
        )
