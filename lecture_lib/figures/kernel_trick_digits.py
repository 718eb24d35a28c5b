"""Lesson 6's handwritten digits."""

import math
from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes

from lecture_lib.figures.picture import Picture
from lecture_lib.figures.text import _fig
from lecture_lib.language import _
from lecture_lib.validation import Array

SIDE = 8  # pixels
TILE = SIDE + 1  # with a gap


def odd_and_even(pixels: Array, digits: Array, each: int = 5) -> Picture:
    """The first few images of each digit: a panel of even ones, and a panel of odd."""
    description = _(
        "Small, blurred images of handwritten digits: even on the left, odd on the right."
    )
    picture = Picture(description, 2, height=2.8)
    titles = _fig("Even: class −1"), _fig("Odd: class +1")
    for first, (ax, title) in enumerate(zip(picture.axes, titles, strict=True)):
        columns = np.stack([pixels[digits == digit][:each] for digit in range(first, 10, 2)], 1)
        _draw_tiles(ax, columns.reshape(-1, SIDE**2), rows=each, columns=5)
        ax.set_title(title)
    return picture


def missed_digits(missed: Mapping[int, Array], columns: int = 12) -> Picture:
    """The images that each degree gets wrong, all at one size so that areas compare."""
    titles = [
        _fig("Q = {degree}: {count} mistakes").format(degree=degree, count=len(images))
        for degree, images in missed.items()
    ]
    description = _("The digits that each classifier gets wrong. {titles}.")
    picture = Picture(description.format(titles="; ".join(titles)), len(missed), height=2.7)
    picture.figure.set_layout_engine("constrained", wspace=0.1)
    rows = math.ceil(max(map(len, missed.values())) / columns)
    for ax, images, title in zip(picture.axes, missed.values(), titles, strict=True):
        _draw_tiles(ax, images, rows, columns)
        ax.set_title(title)
    return picture


def _draw_tiles(ax: Axes, images: Array, rows: int, columns: int) -> None:
    tiles = np.zeros((rows * columns, TILE, TILE))
    tiles[: len(images), :SIDE, :SIDE] = images.reshape(-1, SIDE, SIDE)
    sheet = tiles.reshape(rows, columns, TILE, TILE).swapaxes(1, 2).reshape(rows * TILE, -1)
    ax.imshow(sheet, cmap="gray_r", vmin=0, vmax=1, interpolation="nearest", gid="digits")
    ax.set_axis_off()
