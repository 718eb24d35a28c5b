"""The primer's pictures of vectors, matrices, gradients and arrays."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Arc, Polygon, Rectangle
from numpy.typing import ArrayLike

from lecture_lib.figures.picture import Picture
from lecture_lib.figures.points import add_line
from lecture_lib.figures.style import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PALE_BLUE,
    PALE_GREY,
    PALE_ORANGE,
)
from lecture_lib.figures.text import _fig
from lecture_lib.language import _

Limits = tuple[float, float]
BARBS = np.exp([0.4j, -0.4j])  # an arrow's direction, turned a little each way


def draw_arrow(ax: Axes, start: ArrayLike, end: ArrayLike, color: str, gid: str) -> None:
    """One line, whose first two points are the tail and the tip. The axes' scales must be equal."""
    tail, tip = complex(*np.ravel(start)), complex(*np.ravel(end))
    back = 0.04 * np.ptp(ax.get_xlim()) * np.exp(1j * np.angle(tail - tip))
    left, right = tip + back * BARBS
    path = np.array([tail, tip, np.nan, left, tip, right])
    add_line(ax, path.real, path.imag, color=color, lw=2, zorder=4, gid=gid)


def _label(ax: Axes, at: ArrayLike, text: str, color: str = INK, size: int = 12) -> None:
    x, y = np.ravel(at)
    ax.text(x, y, text, color=color, size=size, ha="center", va="center", zorder=5)


def _diagram(description: str, across: Limits, up: Limits, *, grid: bool = True) -> Picture:
    picture = Picture(description, width=3.2, height=3.0)
    ax = picture.ax
    ax.set(xlim=across, ylim=up, aspect="equal")
    if grid:
        ax.set(xlabel=_fig("First entry"), ylabel=_fig("Second entry"))
        ax.locator_params(integer=True)
        ax.grid(color=PALE_GREY, lw=0.5)
    else:
        ax.set_axis_off()
    return picture


def _right_angle(ax: Axes, corner: ArrayLike, one_way: ArrayLike, other_way: ArrayLike) -> None:
    a, c = (0.3 * np.divide(way, np.linalg.norm(way)) for way in (one_way, other_way))
    ax.plot(*np.add(corner, [a, a + c, c]).T, color=GREY, lw=1)


def length() -> Picture:
    picture = _diagram(
        _(
            "An arrow from the origin to (3, 4). It is the long side of a right-angled "
            "triangle with sides 3, 4 and 5."
        ),
        (-0.5, 4.5),
        (-0.5, 4.5),
    )
    ax = picture.ax
    draw_arrow(ax, (0, 0), (3, 4), BLUE, "u")
    ax.plot([0, 3, 3], [0, 0, 4], "--", color=ORANGE)
    _right_angle(ax, (3, 0), (-1, 0), (0, 1))
    _label(ax, (0.9, 2.7), r"$\Vert\mathbf{u}\Vert = 5$", BLUE)
    _label(ax, (1.5, 0.3), "3", ORANGE)
    _label(ax, (3.3, 2), "4", ORANGE)
    return picture


def sum_of_vectors() -> Picture:
    picture = _diagram(
        _(
            "The arrow v starts at the tip of u. The arrow u + v is the third side of their "
            "triangle."
        ),
        (-0.5, 4.5),
        (-0.5, 3.5),
    )
    ax, u, v = picture.ax, np.array([3, 1]), np.array([1, 2])
    draw_arrow(ax, (0, 0), u, BLUE, "u")
    draw_arrow(ax, u, u + v, GREEN, "v")
    draw_arrow(ax, (0, 0), u + v, INK, "sum")
    _label(ax, (1.8, 0.25), r"$\mathbf{u}$", BLUE)
    _label(ax, (3.85, 1.8), r"$\mathbf{v}$", GREEN)
    _label(ax, (1.5, 1.8), r"$\mathbf{u} + \mathbf{v}$")
    return picture


def angle() -> Picture:
    picture = _diagram(
        _(
            "u lies flat, and v rises at an angle ω. The shadow of v on u is the length of "
            "v times cos ω."
        ),
        (-0.3, 4.3),
        (-1, 3),
        grid=False,
    )
    ax, v = picture.ax, (2.6, 2.6)
    draw_arrow(ax, (0, 0), (4, 0), BLUE, "u")
    draw_arrow(ax, (0, 0), v, GREEN, "v")
    ax.plot([v[0], v[0]], [0, v[1]], ":", color=GREY)
    ax.plot([0, v[0]], [-0.15, -0.15], color=ORANGE, lw=4, solid_capstyle="butt")
    ax.add_patch(Arc((0, 0), 1.4, 1.4, theta2=45, color=INK))
    _right_angle(ax, (v[0], 0), (-1, 0), (0, 1))
    _label(ax, (0.95, 0.38), "ω")
    _label(ax, (3.6, 0.35), r"$\mathbf{u}$", BLUE)
    _label(ax, (1.2, 1.7), r"$\mathbf{v}$", GREEN)
    _label(ax, (1.3, -0.6), r"$\Vert\mathbf{v}\Vert \cos\omega$", ORANGE)
    return picture


def projection(*, rival: bool = False) -> Picture:
    """With `rival`, also show another point of the line."""
    picture = _diagram(
        _(
            "The point p is the foot of the perpendicular from y to the line through u. The "
            "residual r runs from p to y."
        ),
        (-0.5, 5.2),
        (-0.5, 4.6),
    )
    ax, u, y = picture.ax, np.array([2, 1]), np.array([3, 4])
    p = (u @ y) / (u @ u) * u
    ax.axline((0, 0), tuple(u), color=GREY, lw=1)
    ax.plot(*p, "o", color=GREEN, zorder=5, gid="p")
    draw_arrow(ax, p, y, ORANGE, "r")
    _right_angle(ax, p, -u, y - p)
    _label(ax, (2.6, 4.2), r"$\mathbf{y}$")
    _label(ax, (4.25, 1.6), r"$\mathbf{p}$", GREEN)
    _label(ax, (3.85, 3.1), r"$\mathbf{r}$", ORANGE)
    if rival:
        q = 0.6 * u
        picture.description = _(
            "A right-angled triangle with corners y, p and another point q of the line. Its "
            "longest side runs from q to y."
        )
        ax.plot(*np.transpose([q, y]), "o--", color=INK, ms=4)
        ax.plot(*np.transpose([q, p]), color=BLUE, lw=2.5)
        _label(ax, (1.4, 0.2), r"$\mathbf{q}$")
    else:
        draw_arrow(ax, (0, 0), u, BLUE, "u")
        draw_arrow(ax, (0, 0), y, INK, "y")
        _label(ax, (1.5, 0.3), r"$\mathbf{u}$", BLUE)
    return picture


def projection_onto_a_plane() -> Picture:
    picture = _diagram(
        _(
            "The columns of X span a plane. The vector y rises out of it, and the residual "
            "r stands upright on the plane below y."
        ),
        (-1.3, 5),
        (-1.7, 3.6),
        grid=False,
    )
    ax, p, y = picture.ax, (2.8, 0.3), (2.8, 3.1)
    ax.add_patch(Polygon([(-1.2, -1.5), (3.6, -1.5), (4.9, 1.3), (0.1, 1.3)], color=PALE_BLUE))
    draw_arrow(ax, (0, 0), y, INK, "y")
    draw_arrow(ax, (0, 0), p, GREEN, "p")
    draw_arrow(ax, p, y, ORANGE, "r")
    _right_angle(ax, p, np.negative(p), (0, 1))
    _label(ax, (1.4, 2.1), r"$\mathbf{y}$")
    _label(ax, (3.35, 0.1), r"$X\hat{\mathbf{\theta}}$", GREEN)
    _label(ax, (3.15, 1.9), r"$\mathbf{r}$", ORANGE)
    _label(ax, (1.35, -1), _fig("Span of the columns"), BLUE, 10)
    return picture


def mix_of_columns() -> Picture:
    picture = _diagram(
        _(
            "Two copies of the column (2, 1) and one of the column (−1, 2), laid end to "
            "end, reach (3, 4)."
        ),
        (-0.5, 4.8),
        (-0.5, 4.5),
    )
    ax, first, second = picture.ax, np.array([2, 1]), np.array([-1, 2])
    draw_arrow(ax, (0, 0), first, BLUE, "first")
    draw_arrow(ax, first, 2 * first, BLUE, "again")
    draw_arrow(ax, 2 * first, 2 * first + second, GREEN, "second")
    draw_arrow(ax, (0, 0), 2 * first + second, INK, "product")
    _label(ax, (1.1, 2.4), r"$A\mathbf{v}$")
    return picture


def ranks(full: ArrayLike, flat: ArrayLike) -> Picture:
    """Where two 2 by 2 matrices send a square grid of points."""
    picture = Picture(
        _(
            "A square grid of points. A matrix of rank 2 slants it, and a matrix of rank 1 "
            "flattens it onto a line."
        ),
        3,
        height=2.6,
        sharey=True,
    )
    grid = np.mgrid[-1:1:5j, -1:1:5j].reshape(2, -1)
    for ax, matrix in zip(picture.axes, np.array([np.eye(2), full, flat]), strict=True):
        ax.plot(*(matrix @ grid), "o", color=BLUE, ms=3.5, gid="points")
        ax.set(xlim=(-3.4, 3.4), ylim=(-3.4, 3.4), aspect="equal", xlabel=_fig("First entry"))
        rank = _fig("After a matrix of rank {rank}").format(rank=np.linalg.matrix_rank(matrix))
        ax.set_title(_fig("Before") if ax is picture.ax else rank, size=10)
    picture.ax.set_ylabel(_fig("Second entry"))
    return picture


def quadratic_forms(*matrices: ArrayLike) -> Picture:
    """The surface of vᵀAv for each symmetric 2 by 2 matrix."""
    picture = Picture(
        _(
            "Contour maps of a bowl, a trough with a level floor, and a saddle that dips "
            "below zero."
        ),
        len(matrices),
        height=2.6,
        sharey=True,
    )
    v = np.mgrid[-2:2:81j, -2:2:81j]
    for ax, matrix in zip(picture.axes, map(np.asarray, matrices), strict=True):
        heights = np.einsum("i...,ij,j...->...", v, matrix, v)
        values, vectors = np.linalg.eigh(matrix)
        ax.contourf(*v, heights, [-99, -1e-9, 99], colors=[PALE_ORANGE, PALE_BLUE])
        lines = ax.contour(*v, heights, [-4, -1, 1, 4], colors=GREY, linewidths=0.8)
        ax.clabel(lines, fontsize=8)
        ax.axline((0, 0), tuple(vectors[:, 0]), color=INK, lw=1.5, ls=":", gid="lowest")
        low, high = (f"{value:g}".replace("-", "−") for value in values.round(2) + 0.0)
        ax.set_title(_fig("Eigenvalues {low} and {high}").format(low=low, high=high), size=10)
        ax.set(aspect="equal", xlabel="v₁")
    picture.ax.set_ylabel("v₂")
    return picture


def gradient_arrows() -> Picture:
    picture = _diagram(
        _(
            "Oval contours round the bottom of a bowl. At each of four points the gradient "
            "points uphill, straight across the contour."
        ),
        (-3, 3),
        (-2.8, 2.8),
        grid=False,
    )
    ax, (x1, x2) = picture.ax, np.mgrid[-3:3:81j, -3:3:81j]
    ax.set_axis_on()
    ax.set(xlabel="x₁", ylabel="x₂")
    contours = ax.contour(x1, x2, x1**2 + 3 * x2**2, [1, 4, 9], colors=BLUE, linewidths=1)
    ax.clabel(contours, fontsize=8, manual=[(-0.3, 0.55), (-0.6, 1.1), (-0.9, 1.65)])
    for n, x in enumerate(np.array([(1, 1), (-2, 0), (1, -1), (-0.5, -0.5)])):
        ax.plot(*x, "o", color=INK, ms=4, zorder=5)
        draw_arrow(ax, x, x + 0.2 * np.array([2, 6]) * x, ORANGE, f"gradient {n}")
    return picture


def convexity() -> Picture:
    picture = Picture(
        _(
            "Above: a convex curve, which lies under its chord. Below: a curve with two "
            "dips, which rises over its chord."
        ),
        rows=2,
        width=3.2,
    )
    x, ends = np.linspace(-1.6, 1.6, 100), np.array([-1.25, 0.85])
    curves = {_fig("Convex"): [0.0, 0, 1], _fig("Not convex"): [1, 0.3, -2, 0, 1]}
    for ax, (name, coefficients) in zip(picture.axes, curves.items(), strict=True):
        g = np.polynomial.Polynomial(coefficients)
        ax.plot(x, g(x), color=BLUE, lw=2)
        ax.plot(ends, g(ends), "o--", color=ORANGE, ms=4)
        ax.set(xticks=[], yticks=[], xlabel="x", ylabel="g(x)")
        ax.set_title(name, size=10)
    return picture


def _table(ax: Axes, left: float, array: np.ndarray, shape: tuple[int, ...], color: str) -> None:
    """Draw `array` stretched to `shape`, with the repeats pale."""
    stored = np.atleast_2d(array)
    for (row, column), value in np.ndenumerate(np.broadcast_to(stored, shape)):
        is_stored = row < stored.shape[0] and column < stored.shape[1]
        face = color if is_stored else "white"
        ax.add_patch(Rectangle((left + column, -row - 1), 1, 1, facecolor=face, edgecolor=GREY))
        _label(ax, (left + column + 0.5, -row - 0.5), str(value), INK if is_stored else GREY, 11)
    _label(ax, (left + shape[1] / 2, 0.4), str(array.shape), size=11)


def broadcast(column: np.ndarray, row: np.ndarray) -> Picture:
    picture = Picture(
        _(
            "A column is repeated across and a row is repeated down. Adding them gives a "
            "table of every sum."
        ),
        height=2.1,
    )
    ax, total = picture.ax, column + row
    height, width = total.shape
    ax.set(xlim=(-0.1, 3 * width + 2.1), ylim=(-height - 0.1, 0.8), aspect="equal")
    ax.set_axis_off()
    for k, (array, color) in enumerate(
        [(column, PALE_BLUE), (row, PALE_ORANGE), (total, PALE_GREY)]
    ):
        _table(ax, k * (width + 1), array, total.shape, color)
    _label(ax, (width + 0.5, -height / 2), "+")
    _label(ax, (2 * width + 1.5, -height / 2), "=")
    return picture
