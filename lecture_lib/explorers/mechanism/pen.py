"""A matplotlib renderer that writes one artist as a short piece of SVG.

matplotlib's own SVG renderer writes whole documents, with an element for every marker. These
pieces stand alone, so frames can share them, and they hold only numbers: text becomes outlines.
"""

import zlib
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Transform
from PIL import Image

from lecture_lib.figures.picture import SHARPNESS, is_crowded, png_text

UNITS = 8  # SVG units to a pixel: whole numbers are then exact enough for a projector
LETTERS = {Path.MOVETO: "M", Path.LINETO: "L", Path.CURVE3: "Q", Path.CURVE4: "C"}
CAPS = {"butt": "butt", "round": "round", "projecting": "square"}


class NeedsPixelsError(Exception):
    """The artist is an image, or has a hatch, a gradient or a clip that is not a rectangle."""


class Pen(RendererBase):
    def __init__(self, figure: Figure) -> None:
        super().__init__()
        self.figure, self.dpi = figure, figure.dpi
        self.width, self.height = figure.bbox.size
        self.view_box = f"0 0 {self.width * UNITS:g} {self.height * UNITS:g}"
        self._written: list[str] = []

    def write(self, artist: Artist) -> str:
        """The artist as SVG, in the coordinates of `view_box`."""
        if is_crowded(artist):
            return self._as_pixels(artist)
        self._written = []
        try:
            artist.draw(self)
        except NeedsPixelsError:
            return self._as_pixels(artist)
        return "".join(self._written)

    def draw_path(self, gc: Any, path: Path, transform: Transform, rgbFace: Any = None) -> None:
        # A line is cut at the picture's edge. A fill cannot be, for that would change its shape.
        edge = None if rgbFace is not None else (0, 0, self.width, self.height)
        if outline := _outline(path, transform, self.height, edge):
            self._add(gc, f'<path d="{outline}" style="{self._style(gc, rgbFace)}"/>')

    def draw_markers(
        self,
        gc: Any,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        """One unseen line through the points, with the mark at each of its corners."""
        places = trans.transform(path.vertices)
        places = places[(np.abs(places) < 2 * self.width).all(axis=1)]  # and so not NaN
        if not len(places):
            return
        shape = _mark(marker_path, marker_trans.get_affine().get_matrix().tobytes())
        mark = f'<path d="{shape}" style="{self._style(gc, rgbFace)}"/>'
        name = f"m{zlib.crc32(mark.encode()):x}"
        steps = " ".join(map(str, _steps(_in_units(places, self.height))))
        self._add(
            gc,
            f'<marker id="{name}" overflow="visible">{mark}</marker><path d="m{steps} 0 0" '
            f'fill="none" marker-start="url(#{name})" marker-mid="url(#{name})"/>',
        )

    def draw_image(self, *unused: Any, **also_unused: Any) -> None:
        raise NeedsPixelsError

    draw_gouraud_triangles = draw_quad_mesh = draw_image

    def flipy(self) -> bool:
        return False

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height

    def points_to_pixels(self, points: Any) -> Any:
        return points * self.dpi / 72

    def _add(self, gc: GraphicsContextBase, markup: str) -> None:
        if gc.get_hatch() or gc.get_clip_path()[0] is not None:
            raise NeedsPixelsError
        if (clip := gc.get_clip_rectangle()) is not None:
            (left, bottom), (right, top) = clip.get_points().tolist()
            box = (left, self.height - top, right - left, top - bottom)
            x, y, width, height = (round(UNITS * side) for side in box)
            markup = (
                f'<svg x="{x}" y="{y}" width="{width}" height="{height}" '
                f'viewBox="{x} {y} {width} {height}">{markup}</svg>'
            )
        self._written.append(markup)

    def _style(self, gc: Any, face: Any) -> str:
        if face is not None and (gc.get_forced_alpha() or len(face) == 3):
            face = (*face[:3], gc.get_alpha())
        style = "fill:none" if face is None else f"fill:{_colour(*face)}"
        if not (width := gc.get_linewidth()):
            return style
        unit = UNITS * self.dpi / 72
        style += (
            f";stroke:{_colour(*gc.get_rgb())};stroke-width:{unit * width:.1f}"
            f";stroke-linecap:{CAPS[gc.get_capstyle()]};stroke-linejoin:{gc.get_joinstyle()}"
        )
        offset, dashes = gc.get_dashes()
        if dashes is not None:
            lengths = " ".join(f"{unit * dash:.1f}" for dash in dashes)
            style += f";stroke-dasharray:{lengths};stroke-dashoffset:{unit * offset:.1f}"
        return style

    def _as_pixels(self, artist: Artist) -> str:
        self.figure.set_dpi(SHARPNESS * self.dpi)
        try:
            width, height = map(round, self.figure.bbox.size)
            artist.draw(renderer := RendererAgg(width, height, self.figure.dpi))
        finally:
            self.figure.set_dpi(self.dpi)
        layer = Image.fromarray(np.asarray(renderer.buffer_rgba()))
        if not (inked := layer.getbbox()):
            return ""
        left, top, right, bottom = (side * UNITS // SHARPNESS for side in inked)
        png = png_text(layer.crop(inked).quantize(method=Image.Quantize.FASTOCTREE))
        return (
            f'<image x="{left}" y="{top}" width="{right - left}" height="{bottom - top}" '
            f'href="data:image/png;base64,{png}"/>'
        )


@lru_cache(256)
def _colour(*rgba: float) -> str:
    return "#" + bytes(round(255 * part) for part in rgba).hex()


@lru_cache(256)
def _mark(shape: Path, matrix: bytes) -> str:
    return _curves(shape, Affine2D(np.frombuffer(matrix).reshape(3, 3)), 0)


def _in_units(pixels: np.ndarray, top: float) -> np.ndarray:
    """matplotlib measures up from the bottom, and SVG down from the top."""
    return np.rint((pixels - (0, top)) * (UNITS, -UNITS)).clip(-1e9, 1e9).astype(int)


def _steps(places: np.ndarray) -> list[int]:
    """Each place as a move from the one before, which takes fewer digits."""
    moves = places.copy()
    moves[1:] -= places[:-1]
    return moves.ravel().tolist()


def _outline(path: Any, transform: Transform, top: float, edge: Any) -> str:
    """A path's `d`. Of a long line it keeps only the corners that can be seen."""
    if (path.codes is not None and len(path.codes) < 32) or _is_curved(path):
        return _curves(path, transform, top)
    line: Any = path.cleaned(transform, remove_nans=True, clip=edge, simplify=True)
    drawn = (line.codes == Path.MOVETO) | (line.codes == Path.LINETO)
    pattern = line.codes[drawn].tobytes().replace(b"\1", b"m%d %d").replace(b"\2", b" %d %d")
    return (pattern % tuple(_steps(_in_units(line.vertices[drawn], top)))).decode()


def _is_curved(path: Any) -> bool:
    return path.codes is not None and (Path.CURVE3 in path.codes or Path.CURVE4 in path.codes)


def _curves(path: Path, transform: Transform, top: float) -> str:
    """Any path's `d`, a segment at a time."""
    flip = transform + Affine2D().translate(0, -top).scale(UNITS, -UNITS)
    return "".join(
        "Z" if code == Path.CLOSEPOLY else LETTERS[code] + " ".join(f"{n:.0f}" for n in numbers)
        for numbers, code in path.iter_segments(flip, simplify=False)
    )
