"""Lesson 5's figures: multipliers, slack, and the three kinds of example."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from lecture_lib.data import Dataset
from lecture_lib.figures.decision import (
    RING,
    decision_key,
    draw_linear,
    draw_rings,
    frame_to_scale,
    is_flat,
)
from lecture_lib.figures.picture import Picture
from lecture_lib.figures.points import draw_classes, marker_size
from lecture_lib.figures.style import BLUE, GREEN, GREY, INK, ORANGE, PALE_GREY, PURPLE
from lecture_lib.figures.text import _fig
from lecture_lib.language import _
from lecture_lib.svm import SupportVectorClassifier

BOX = RING | {"marker": "s"}
SLACK: dict[str, Any] = {"color": PURPLE, "linewidth": 1.1}
WALL = 3  # the one-variable example keeps u ≥ 3


def soft_objective(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, C: float) -> float:
    slack = np.maximum(0, 1 - y * (X @ w + b))
    return w @ w / 2 + C * slack.sum()


def _draw_wall(ax: Axes, wall: float) -> None:
    u = np.linspace(-3, 5, 81)
    ax.axvspan(-3, wall, color=PALE_GREY, alpha=0.6, lw=0)
    ax.axvline(wall, color=GREY, lw=1.2, gid="wall")
    ax.plot(u, u**2, color=INK, lw=2, gid="objective")
    ax.set(xlim=(-3, 5), ylim=(-2, 25), xlabel="u")


def walls() -> Picture:
    """u² under a constraint that matters, and under one that does not."""
    picture = Picture(
        _("Two parabolas. A wall at 3 holds the minimum at 3. A wall at −1 leaves it at 0."),
        2,
        height=2.6,
        sharey=True,
    )
    titles = {WALL: _fig("u ≥ 3: active"), -1: _fig("u ≥ −1: inactive")}
    for ax, (wall, title) in zip(picture.axes, titles.items(), strict=True):
        _draw_wall(ax, wall)
        best = max(wall, 0)
        ax.plot(best, best**2, "o", color=GREEN, ms=9, gid="minimum")
        ax.text((wall - 3) / 2, 21, _fig("forbidden"), ha="center", size=9)
        ax.set_title(title, fontsize=10)
    picture.ax.set_ylabel("u²")
    return picture


def lower_bounds() -> Picture:
    """The Lagrangian at three multipliers, and its lowest value at every multiplier."""
    picture = Picture(
        _(
            "Left: the Lagrangian for α = 0, 2 and 6, with each minimum marked. Right: the "
            "minimum against α, a hill whose top touches the constrained optimum 9 at α = 6."
        ),
        2,
        height=2.8,
        sharey=True,
    )
    left, right = picture.axes
    _draw_wall(left, WALL)
    u, multipliers = np.linspace(-3, 5, 81), np.linspace(0, 12, 61)
    right.plot(multipliers, WALL * multipliers - multipliers**2 / 4, color=INK, lw=2, gid="dual")
    for alpha, color, dash, spot in [
        (0, INK, "-", -2.8),
        (2, BLUE, "--", -2.8),
        (6, ORANGE, "-.", 0),
    ]:
        lagrangian = np.polynomial.Polynomial([WALL * alpha, -alpha, 1])
        left.plot(u, lagrangian(u), dash, color=color, gid=f"multiplier {alpha}")
        left.text(spot + 0.4, lagrangian(spot), f"α = {alpha}", color=color)
        left.plot(alpha / 2, lagrangian(alpha / 2), "o", color=color, gid=f"lowest {alpha}")
        right.plot(alpha, lagrangian(alpha / 2), "o", color=color, gid=f"bound {alpha}")
    right.axhline(WALL**2, color=GREEN, ls=":", gid="optimum")
    right.text(6, 10.2, _fig("best allowed value of u²"), color=GREEN, ha="center")
    left.set_ylabel(_fig("Lagrangian"))
    right.set(xlabel=_fig("Multiplier α"), ylabel=_fig("Its minimum, D(α)"))
    return picture


def forces(data: Dataset, alpha: np.ndarray, w: np.ndarray, b: float) -> Picture:
    """Each example's α, as an arrow that pushes on the margin."""
    picture = Picture(
        _("Each point with its α. Points on the margins push inwards, and the pushes balance."),
        height=3.0,
    )
    ax, (X, y) = picture.ax, data
    frame_to_scale(ax, data, shape=1.7, margin=0.2)
    draw_linear(ax, w, b)
    draw_classes(ax, X, y)
    for x, sign, force in zip(X, y, alpha / alpha.max(), strict=True):
        if force > 1e-6:
            tip = x - 0.9 * sign * force * w / (w @ w)
            arrow = {"arrowstyle": "-|>", "color": PURPLE, "lw": 2}
            ax.annotate("", tip, x, arrowprops=arrow, gid="force")
    for x, sign, value in zip(X, y, np.abs(alpha).round(2), strict=True):
        side, offset = ("left", (4, -13)) if sign > 0 else ("right", (-4, 6))
        ax.annotate(f"α = {value:g}", x, offset, textcoords="offset points", ha=side)
    return picture


def draw_kinds(ax: Axes, places: np.ndarray, y: np.ndarray, share: np.ndarray) -> None:
    """The examples, marked by their `share` α/C: a ring below 1, a square at 1, nothing at 0."""
    draw_classes(ax, places, y)
    draw_rings(ax, places[(share > 0) & (share < 1)], len(y))
    bound = places[share == 1]
    box = BOX if len(bound) <= 100 else BOX | {"mew": 0.15}  # or a crowd would be solid black
    ax.plot(*bound.T, ms=1.6 * marker_size(len(y)), zorder=4, gid="bound", **box)


def draw_soft_margin(ax: Axes, model: SupportVectorClassifier, data: Dataset) -> None:
    """A linear soft margin, with a line from each violator to where its margin is."""
    (X, y), w = data, model.coef_
    draw_linear(ax, w, model.intercept_)
    short = model.slack_ > 0
    # With w = 0 there is no margin to point to, and in a crowd the lines would hide the points.
    if not is_flat(model) and short.sum() <= 40:
        goals = X[short] + np.outer((y * model.slack_)[short], w / (w @ w))
        path = np.stack([X[short], goals, np.full_like(goals, np.nan)], axis=1)
        ax.plot(*path.reshape(-1, 2).T, gid="slack", **SLACK)
    draw_kinds(ax, X, y, model.alpha_ / model.C)


def add_kinds_key(figure: Figure, data: Dataset, more: Sequence[tuple[dict, str]] = ()) -> None:
    """A legend under the figure for `draw_kinds`, and for `more` styles with their labels."""
    handles, labels = decision_key(data, fitted=False)
    for style, label in [(RING | {"ms": 9}, "0 < α < C"), (BOX | {"ms": 8}, "α = C"), *more]:
        handles.append(Line2D([], [], **style))
        labels.append(label)
    options = {"frameon": False, "fontsize": 9, "handletextpad": 0.4, "columnspacing": 1.4}
    for rows in (1, 2, 3):  # long names of classes need more than one
        columns = -(-len(labels) // rows)
        key = figure.legend(handles, labels, loc="outside lower center", ncols=columns, **options)
        if rows == 3 or key.get_window_extent().width <= figure.bbox.width:
            return
        key.remove()


def soft_margin(data: Dataset, model: SupportVectorClassifier) -> Picture:
    """A fitted linear model, with each point's slack and kind."""
    description = _("{name} under a soft margin with C = {C:g}, which has {count} support vectors.")
    picture = Picture(description.format(name=data.name, C=model.C, count=len(model.support_)))
    frame_to_scale(picture.ax, data, shape=2.2, margin=0.06)
    draw_soft_margin(picture.ax, model, data)
    add_kinds_key(picture.figure, data, [(SLACK, _fig("slack"))])
    return picture


def hinge() -> Picture:
    """The hinge loss beside the count of mistakes."""
    picture = Picture(
        _("The hinge loss falls in a straight line to 0 at y f(x) = 1, above the 0–1 step."),
        height=2.5,
    )
    ax = picture.ax
    ax.plot([-2, 0, 0, 3], [1, 1, 0, 0], "--", color=GREY, gid="mistakes")
    ax.plot([-2, 1, 3], [3, 0, 0], color=PURPLE, lw=2.5, gid="hinge")
    ax.text(-0.9, 2.1, _fig("hinge loss"), color=PURPLE)
    ax.text(-1.9, 0.65, _fig("1 for each mistake"), color=GREY)
    ax.axvspan(0, 1, color=PALE_GREY, alpha=0.5, lw=0)
    for x, words in [(-1, _fig("wrong")), (0.5, _fig("too close")), (2, _fig("safe"))]:
        ax.text(x, 3.15, words, ha="center")
    ax.set(xlim=(-2, 3), ylim=(-0.1, 3.5), xlabel="y f(x)", ylabel=_fig("Loss"))
    return picture
