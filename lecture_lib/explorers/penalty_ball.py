"""Lesson 11's explorer of the lasso and ridge: the penalty's ball meets a contour of the error."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Polygon
from sklearn.linear_model import Lasso

from lecture_lib import data
from lecture_lib.explorers.mechanism.controls import Control, Slider, even_steps
from lecture_lib.explorers.mechanism.explorer import Explorer, Readout, Values
from lecture_lib.explorers.numbers import number
from lecture_lib.figures.descent import BOTTOM, contour
from lecture_lib.figures.points import add_line
from lecture_lib.figures.style import (
    BLUE,
    INK,
    ORANGE,
    PALE_BLUE,
    PALE_ORANGE,
    Style,
    add_key,
    panels,
)
from lecture_lib.figures.text import _fig
from lecture_lib.language import _
from lecture_lib.validation import Array, positive

TOUCHING: Style = {"color": INK, "lw": 1.1}
ANGLES = np.linspace(0, 2 * np.pi, 81)  # these include the diamond's four corners


def standardised(values: Array) -> Array:
    """A constant becomes 0, even if rounding has left it uneven."""
    uneven = values.std() > 1e-12 * np.abs(values).max()
    return (values - values.mean()) / values.std() if uneven else np.zeros(len(values))


class PenaltyBall(Explorer):
    """A quadratic in standard units, under each penalty. `model` is the lasso's θ, then ridge's."""

    description = _(
        "A contour of the squared error touches a diamond for the lasso, and a disc for ridge."
    )
    editable = False

    def datasets(self) -> dict[str, data.Dataset]:
        return {"houses": data.six_points(), "engel": data.engel()}

    def problem(self) -> tuple[Array, Array, np.ndarray]:
        """The two features, the target, and their least-squares fit."""
        x, y = map(standardised, self.data)
        X = np.column_stack([x, standardised(x**2)])
        return X, y, np.linalg.lstsq(X, y)[0]

    def controls(self) -> list[Control]:
        values = even_steps(0, 1.05 * len(self.data.y), at_most=70)
        return [Slider("penalty", "λ", values, values[len(values) // 6])]

    def draw_fixed(self, figure: Figure) -> list[Axes]:
        axes, (*_data, best) = panels(figure, 2, sharey=True), self.problem()
        reach = np.abs(best).sum() or 1
        for ax, title in zip(axes, [_fig("lasso"), _fig("ridge")], strict=True):
            ax.axhline(0, color=INK, lw=0.4)
            ax.axvline(0, color=INK, lw=0.4)
            ax.plot(*best, gid="least squares", **BOTTOM)
            ax.set(xlim=np.array([-1.4, 1.4]) * reach, ylim=(-reach, reach), aspect="equal")
            ax.set(title=title, xlabel="θ₁")
        axes[0].set_ylabel("θ₂")
        add_key(figure, {_fig("No penalty"): BOTTOM, _fig("Equal squared error"): TOUCHING})
        return axes

    def fit(self, at: Values) -> Array:
        (X, y, best), penalty = self.problem(), positive("penalty", at.penalty, or_zero=True)
        if not penalty:
            return np.array([best, best])
        exactly = {"tol": 1e-10, "max_iter": 10**6, "precompute": True}
        lasso = Lasso(penalty / len(y), fit_intercept=False, **exactly).fit(X, y).coef_
        return np.array([lasso, np.linalg.solve(X.T @ X + penalty * np.eye(2), X.T @ y)])

    def draw(self, axes: list[Axes], at: Values) -> Readout:
        (X, _y, best), (lasso, ridge) = self.problem(), self.fit(at)
        directions = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])
        balls = [("lasso", lasso, 1, ORANGE, PALE_ORANGE), ("ridge", ridge, 2, BLUE, PALE_BLUE)]
        for ax, (name, theta, order, colour, pale) in zip(axes, balls, strict=True):
            radii = np.linalg.norm(theta, order) / np.linalg.norm(directions, order, axis=1)
            edge = radii[:, None] * directions
            ax.add_artist(Polygon(edge, fc=pale, ec=colour, zorder=0, gid=f"{name} ball"))
            rise = np.sum((X @ (theta - best)) ** 2) / 2
            add_line(ax, *contour(X, best, rise), gid=f"{name} contour", **TOUCHING)
            add_line(ax, *theta, marker="o", color=colour, zorder=6, gid=name)
        numbers = {
            _("Lasso's θ"): ", ".join(map(number, lasso)),
            _("Ridge's θ"): ", ".join(map(number, ridge)),
        }
        notes = [
            _("The diamond has shrunk to a point: the lasso uses neither feature."),
            _("The contour touches a corner of the diamond: the lasso has dropped a feature."),
            _("The fit lies on a side of the diamond: the lasso uses both features."),
        ]
        return Readout(numbers, notes[np.count_nonzero(lasso)])
