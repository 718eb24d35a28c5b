"""Lesson 10's explorer of gradient descent: the step size, and the scale of the feature."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture_lib import data
from lecture_lib.explorers.mechanism.controls import Choice, Control, Slider, log_steps, nearest
from lecture_lib.explorers.mechanism.explorer import Explorer, Readout, Values
from lecture_lib.explorers.numbers import number
from lecture_lib.figures.descent import PATH, draw_bowl
from lecture_lib.figures.points import add_line
from lecture_lib.figures.style import panels
from lecture_lib.figures.text import _fig
from lecture_lib.language import _
from lecture_lib.validation import Array, positive

STEPS = 40
FLOOR, CEILING = 1e-6, 100  # the right panel's range; a value beyond it is drawn at the edge
RUNAWAY = 1e6  # a path ends once its excess cost has grown this many times


def step_limit(X: Array) -> float:
    """2 over the bowl's greatest curvature."""
    return float(2 / np.linalg.norm(X, 2) ** 2)


class Descent(Explorer):
    """Gradient descent on a line's squared error, from θ = 0. `model` has θ after each step."""

    description = _("Left: the steps on the contours of the cost. Right: the cost after each step.")
    editable = False

    def datasets(self) -> dict[str, data.Dataset]:
        return {"houses": data.six_points()}

    def design(self, scale: str) -> Array:
        x = self.data.X
        if scale == "standardised":
            x = (x - x.mean()) / (x.std() or 1)
        return np.column_stack([np.ones(len(x)), x])

    def controls(self) -> list[Control]:
        scales = {"raw": _("x as measured"), "standardised": _("x standardised")}
        raw, standard = (step_limit(self.design(scale)) for scale in scales)
        etas = log_steps(min(raw, standard) / 25, 1.6 * max(raw, standard), per_decade=10)
        return [
            Slider("eta", _("Step size η"), etas, nearest(etas, raw / 4)),
            Choice("scale", _("Feature"), list(scales), "raw", scales.__getitem__),
        ]

    def draw_fixed(self, figure: Figure) -> list[Axes]:
        bowl, history = panels(figure, 2, width_ratios=[1.5, 1])
        draw_bowl(bowl, self.design(self.values["scale"]), self.data.y)
        history.set(yscale="log", xlim=(-1, STEPS + 1), ylim=(FLOOR / 2, 2 * CEILING))
        history.set_yticks(
            [FLOOR, 1e-4, 1e-2, 1, CEILING], ["≤ 10⁻⁶", "10⁻⁴", "0.01", "1", "≥ 100"]
        )
        history.minorticks_off()
        history.set(xlabel=_fig("Step"), ylabel=_fig("Excess cost ÷ its start"))
        return [bowl, history]

    def excess(self, X: Array, thetas: Array) -> Array:
        """How far the cost is above its minimum, as a share of how far it was at θ = 0."""
        best = self.remember("best", lambda: np.linalg.lstsq(X, self.data.y)[0])
        return np.sum(((thetas - best) @ X.T) ** 2, axis=-1) / (np.sum((X @ best) ** 2) or 1)

    def fit(self, at: Values) -> Array:
        X, y, eta = self.design(at.scale), self.data.y, positive("eta", at.eta)
        path = [np.zeros(2)]
        while len(path) <= STEPS and self.excess(X, path[-1]) < RUNAWAY:
            path.append(path[-1] + eta * X.T @ (y - X @ path[-1]))
        return np.array(path)

    def draw(self, axes: list[Axes], at: Values) -> Readout:
        (bowl, history), X, path = axes, self.design(at.scale), self.fit(at)
        excess = self.excess(X, path)
        add_line(bowl, *path.T, gid="path", **PATH)
        add_line(history, np.arange(len(path)), excess.clip(FLOOR, CEILING), gid="cost", **PATH)
        numbers = {
            _("Steps"): str(len(path) - 1),
            "θ": ", ".join(map(number, path[-1])),
            "J": number(np.sum((self.data.y - X @ path[-1]) ** 2) / 2),
        }
        return Readout(numbers, explain(at.eta, step_limit(X), excess[-1]))


def explain(eta: float, limit: float, excess: float) -> str:
    if eta >= limit:
        note = _("η is not below {limit}, so the overshoot never shrinks: the steps diverge.")
        return note.format(limit=number(limit))
    if excess <= FLOOR:
        return _("The steps have reached the bottom.")
    if eta > limit / 2:
        return _("Each step overshoots in the steepest direction, but by less than the last.")
    return _("No step overshoots, but the bottom has not been reached yet.")
