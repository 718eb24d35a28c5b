"""What the explorers with a query point share: its slider, its cross and a panel of weights."""

import textwrap

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture_lib.explorers.mechanism.controls import Slider, even_steps, nearest
from lecture_lib.explorers.mechanism.explorer import Explorer, Handle
from lecture_lib.figures.points import add_line, frame_data, span
from lecture_lib.figures.style import QUERY, RED, panels
from lecture_lib.figures.text import CJK, _fig, literal
from lecture_lib.language import _

MARGIN = 0.2  # room beyond the data on each side, as a share of its range
CROWD = 200  # with more points than this, halos and stems are thinned or left out
FOOT = 0.06  # the cross's height, as a share of the panel's


class QueryExplorer(Explorer):
    """The data above, weights below, and a query that runs through both."""

    height = 3.2

    def query_slider(self, *landmarks: float) -> Slider:
        """Landmarks are shares of the data's range: 0 is the first point and 1 the last."""
        x = self.data.X
        queries = even_steps(*span(x, MARGIN))
        start, *marks = (nearest(queries, x.min() + share * np.ptp(x)) for share in landmarks)
        return Slider("query", _("Query x"), queries, start, landmarks=marks)

    def two_panels(self, figure: Figure, ratio: float) -> list[Axes]:
        top, bottom = panels(figure, 1, 2, sharex=True, height_ratios=[ratio, 1])
        frame_data(top, self.data, MARGIN)
        bottom.set(xlabel=top.get_xlabel(), ylabel=_fig("Weight"))
        top.set_xlabel("")
        # matplotlib wraps only at the figure's edge, which is past the label of the panel below.
        name = self.data.y_label
        top.set_ylabel(literal(textwrap.fill(name, 12 if CJK.search(name) else 24)), size=9)
        bottom.yaxis.label.set_fontsize(9)
        figure.align_ylabels()
        return [top, bottom]

    def draw_query(self, axes: list[Axes], query: float) -> None:
        for ax in axes:
            add_line(ax, [query, query], ax.get_ylim(), color=RED, lw=0.7, zorder=1)
        add_line(axes[0], query, _foot(axes[0]), **QUERY, clip_on=False, gid="query")

    def handles(self) -> list[Handle]:
        self.painter.prepare()
        return [Handle("query", self.values["query"], _foot(self.painter.axes[0]))]


def _foot(ax: Axes) -> float:
    low, high = ax.get_ylim()
    return low + FOOT * (high - low)
