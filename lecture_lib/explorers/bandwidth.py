"""Lesson 3's explorer: the bandwidth τ and the query point."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture_lib import data
from lecture_lib.explorers.mechanism.controls import Control, Slider, log_steps, nearest, plain
from lecture_lib.explorers.mechanism.explorer import Readout, Values
from lecture_lib.explorers.numbers import equation, number
from lecture_lib.explorers.query import CROWD, QueryExplorer
from lecture_lib.figures.local import LOCAL_LINE, ONE_LINE, PREDICTION, STEM, WEIGHT_CURVE
from lecture_lib.figures.points import add_line, draw_points, marker_size, span, stems
from lecture_lib.figures.style import CURVE, GREY, INK, QUERY, Style, add_key
from lecture_lib.figures.text import _fig
from lecture_lib.language import _
from lecture_lib.regression import LeastSquares, LocallyWeightedRegression, local_weights
from lecture_lib.validation import Array

HALO: Style = {"color": "#a6dcc8", "marker": "o", "ls": "", "mew": 0, "zorder": 0.5}
HALO_SIZES = 6  # one artist for each size is far quicker than a size for each point


class Bandwidth(QueryExplorer):
    """Locally weighted regression. `weight` replaces `local_weights` with your own function."""

    description = _(
        "Above: the points, the locally weighted curve, the query's local line and the "
        "least-squares line. Below: the weight of each point."
    )

    def __init__(self, X: Any = None, y: Any = None, *, weight: Any = None, **start: Any) -> None:
        self.weight = weight
        super().__init__(X, y, **start)

    def datasets(self) -> dict[str, data.Dataset]:
        return {"houses": data.six_points(), "wave": data.wave(100), "co2": data.co2()}

    def controls(self) -> list[Control]:
        width, count = np.ptp(self.data.X), len(self.data.X)
        taus = log_steps(width / max(200, 2 * count), 4 * width, per_decade=10)
        start = nearest(taus, width / max(5, count**0.5))
        return [Slider("tau", "τ", taus, start), self.query_slider(0.5, 0.9, 1.2)]

    def draw_fixed(self, figure: Figure) -> list[Axes]:
        top, bottom = self.two_panels(figure, ratio=3)
        if self._few:  # room for the predictions beyond the last points
            top.set_ylim(span(self.data.y, 0.5))
        bottom.set(ylim=(0, 1.1), yticks=[0, 1])
        key = {
            _fig("Curve h(x)"): CURVE,
            _fig("Local line"): LOCAL_LINE,
            _fig("Least squares"): ONE_LINE,
            _fig("Weight"): STEM,
            _fig("Query"): QUERY,
        }
        add_key(figure, key)
        return [top, bottom]

    def fit(self, at: Values) -> LocallyWeightedRegression:
        return LocallyWeightedRegression(at.tau, weight=self.weight).fit(*self.data)

    def draw(self, axes: list[Axes], at: Values) -> Readout:
        top, bottom = axes
        ends = np.array(top.get_xlim())
        model, grid, curve, error = self.remember((at.tau, *ends), lambda: self._curve(at, ends))
        straight = self.remember("straight", lambda: LeastSquares().fit(*self.data))
        add_line(top, ends, straight.predict(ends), **ONE_LINE, gid="least squares")
        add_line(top, grid, curve, **CURVE, zorder=2.5 if self._few else 4, gid="curve")
        self.draw_query(axes, at.query)
        weights = self._draw_weights(top, bottom, at)
        if not self._has_line(at.query, at.tau):
            note = _("Fewer than two distinct inputs have any weight here, so no line fits best.")
            return Readout({_("Total weight"): number(weights.sum())}, note)

        height, slope = model.local_line(at.query)
        add_line(
            top, ends, height + slope * (ends - at.query), **LOCAL_LINE, zorder=4, gid="local line"
        )
        add_line(top, at.query, height, **PREDICTION, gid="prediction")
        numbers = {
            f"h({plain(at.query)})": number(height, 4),
            _("Local line"): equation(height, {_from_query(at.query): slope}, digits=4),
            _("Total weight"): number(weights.sum()),
        }
        if np.isfinite(error):
            numbers[_("Leave-one-out error")] = number(error)
        return Readout(numbers, self._note(at, weights, bool(np.isnan(curve).any())))

    @property
    def _few(self) -> bool:
        return len(self.data.X) <= 30

    def _weigh(self, x: Array, query: float, tau: float) -> Array:
        return np.asarray((self.weight or local_weights)(x.copy(), query, tau), dtype=float)

    def _has_line(self, query: float, tau: float) -> bool:
        """The model's own weights never vanish, but those of the reader's function can."""
        if self.weight is None:
            return True
        weights = self._weigh(self.data.X, query, tau)
        if weights.shape != self.data.X.shape or not (weights >= 0).all():
            return True  # so that the model is asked, and says what is wrong with them
        heavy = self.data.X[weights > 1e-200 * weights.max()]
        return len(heavy) > 1 and bool(np.ptp(heavy))

    def _curve(self, at: Values, ends: Array) -> tuple[Any, Array, Array, float]:
        """All that depends on τ but not on the query."""
        model = self.fit(at)
        grid = np.linspace(ends[0], ends[1], int(np.clip(2 * np.ptp(ends) / at.tau, 141, 701)))
        if self.weight is None:
            return model, grid, model.predict(grid), model.leave_one_out_error()
        curve = np.full(len(grid), np.nan)
        if any(defined := [self._has_line(query, at.tau) for query in grid]):
            curve[defined] = model.predict(grid[defined])
        return model, grid, curve, np.nan

    def _draw_weights(self, top: Axes, bottom: Axes, at: Values) -> Array:
        x, y = self.data
        near = at.query + at.tau * np.linspace(-4, 4, 81)
        grid = np.union1d(np.linspace(*top.get_xlim(), 60), near)
        bell, weights = self._weigh(grid, at.query, at.tau), self._weigh(x, at.query, at.tau)
        peak = max(bell.max(), 1)  # the reader's weights may pass 1, and only their ratios count
        add_line(bottom, grid, bell / peak, **WEIGHT_CURVE, gid="weight curve")

        shown = np.flatnonzero(weights > 0.004 * peak)  # a shorter stem is under a pixel
        shown = shown[:: 1 + len(shown) // CROWD]
        style: Style = STEM | {"lw": 4 if self._few else 1, "zorder": 1.5}
        add_line(bottom, *stems(x[shown], weights[shown] / peak), **style, gid="weights")
        if len(x) <= CROWD:
            levels = np.round(HALO_SIZES * np.sqrt(weights / peak))
            for level in np.unique(levels[levels > 0]):
                size, ring = marker_size(len(x)) * (1 + 1.7 * level / HALO_SIZES), levels == level
                add_line(top, x[ring], y[ring], ms=size, **HALO)
        draw_points(top, x, y, INK if self._few else GREY)
        return weights

    def _note(self, at: Values, weights: Array, has_holes: bool) -> str:
        x = self.data.X
        if has_holes:
            return _("The curve has holes where fewer than two distinct inputs have any weight.")
        if weights.max() < 0.01:
            return _("Every weight is tiny, but only their ratios matter to the local line.")
        if weights.min() > 0.8 * weights.max():
            return _("All points weigh almost the same, so the local line is nearly least squares.")
        if not x.min() <= at.query <= x.max():
            return _("The query is outside the data. The points at that end set the line.")
        if np.sort(weights)[:-2].sum() <= 0.02 * weights.sum():
            return _("Two points hold nearly all the weight, so the curve follows their noise.")
        count = np.count_nonzero(weights >= 0.1 * weights.max())
        return _(
            "Points with at least a tenth of the largest weight: {count} of {total}. "
            "Move the query to see the line turn."
        ).format(count=count, total=len(x))


def _from_query(query: float) -> str:
    return f"(x {'+' if query < 0 else '−'} {plain(abs(query))})"
