"""Lesson 2's small diagrams, each of which stands beside a step of the argument."""

import numpy as np

from lecture_lib import data
from lecture_lib.figures.picture import Picture
from lecture_lib.figures.points import draw_points, label_axes
from lecture_lib.figures.style import BLUE, GREEN, INK, ORANGE, PALE_GREY
from lecture_lib.figures.text import _fig
from lecture_lib.language import _
from lecture_lib.regression import LeastSquares
from lecture_lib.validation import Array


def moved_onto_the_line() -> Picture:
    """The lines with and without the first house, and that house moved onto the second line."""
    description = _(
        "The line fitted without the first house passes above the line fitted to all six. An "
        "arrow moves the first house up onto that higher line."
    )
    picture = Picture(description, width=3.2, height=3.2)
    ax, ends = picture.ax, np.array([0.5, 6.5])
    x, y = houses = data.six_points()
    whole, rest = LeastSquares().fit(x, y), LeastSquares().fit(x[1:], y[1:])
    (moved,) = rest.predict(x[:1])
    ax.plot(ends, whole.predict(ends), color=BLUE, lw=2, label=_fig("All six"), gid="all")
    without = _fig("Without the first")
    ax.plot(ends, rest.predict(ends), color=ORANGE, lw=2, ls="--", label=without, gid="without")
    ax.plot(x[0], moved, "o", mfc="white", mec=ORANGE, mew=2, ms=8, zorder=4, gid="moved")
    ax.annotate("", (x[0], moved), (x[0], y[0]), arrowprops={"arrowstyle": "->", "shrinkB": 5})
    ax.text(x[0], moved + 0.13, f"{moved:.3f}", color=ORANGE, ha="center", size=9)
    (fitted,) = whole.predict(x[:1])
    ax.plot(x[0], fitted, "s", color=BLUE, ms=5)
    ax.text(x[0] + 0.2, fitted - 0.06, f"{fitted:.3f}", color=BLUE, size=9)
    ax.text(x[0] + 0.2, y[0] - 0.03, f"{y[0]:g}", size=9)
    draw_points(ax, x, y)
    ax.set(xlim=(0.2, 6.6), xticks=x)
    ax.legend(loc="lower right", frameon=False, fontsize=9, borderaxespad=0)
    label_axes(ax, houses)
    return picture


def bias_and_spread(curves: Array, grid: Array, at: float) -> Picture:
    """What many fits to the wave, one to a row, predict at one input, beside the truth."""
    description = _(
        "A histogram of many predictions at one input. The gap from their mean to the truth is "
        "the bias. Their spread about that mean gives the variance."
    )
    picture = Picture(description, width=3.2, height=3)
    ax, column = picture.ax, np.abs(grid - at).argmin()
    predictions, truth = curves[:, column], data.wave_truth(grid)[column]
    mean, spread = predictions.mean(), predictions.std()
    counts, edges = np.histogram(predictions, 20)
    top = counts.max()
    ax.stairs(counts, edges, fill=True, color=PALE_GREY, gid="predictions")
    ax.axvline(truth, ymax=0.88, color=INK, lw=1.2, ls=":", gid="truth")
    ax.axvline(mean, ymax=0.88, color=INK, lw=1.2, gid="mean")
    ax.plot([mean, truth], [1.08 * top] * 2, color=BLUE, lw=3, gid="bias")
    ax.plot([mean, mean + spread], [0.55 * top] * 2, color=GREEN, lw=3, gid="spread")
    ax.text((mean + truth) / 2, 1.13 * top, _fig("Bias"), color=BLUE, ha="center")
    ax.text(mean + 1.5 * spread, 0.55 * top, _fig("Standard\ndeviation"), color=GREEN, va="center")
    ax.text(mean, 1.3 * top, r"$\bar{h}$", ha="center", size=12)
    ax.text(truth, 1.3 * top, "$g$", ha="center", size=12)
    ax.set(xlabel=_fig("Prediction h"), ylabel=_fig("Number of fits"), ylim=(0, 1.42 * top))
    return picture
