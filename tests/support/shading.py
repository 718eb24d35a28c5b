"""Reading a classifier's picture: its shades, keys and labels."""

import colorsys
from functools import cache

import numpy as np
from matplotlib.colors import to_hex, to_rgb
from matplotlib.contour import ContourSet
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from numpy.testing import assert_array_equal

from tests.support.drawn import by_gid

CLASSES_KEY = {"−1": {"class -1"}, "+1": {"class 1"}}
FITTED_KEY = {
    "support vector": {"support vectors"},
    "boundary": {"level 0"},
    "margin": {"level -1", "level 1"},
}


def labels(ax):
    """The place of each piece of text on the Axes."""
    return {text.get_text(): text.get_position() for text in ax.texts}


def ticks(axis):
    names = (label.get_text() for label in axis.get_ticklabels())
    return dict(zip(names, axis.get_ticklocs(), strict=True))


def covers(path, points):
    """Unlike `Path.contains_points`, this leaves out a region's holes."""
    loops = np.split(path.vertices, np.flatnonzero(path.codes == Path.MOVETO)[1:])
    return sum(Path(loop).contains_points(points) for loop in loops) % 2 == 1


@cache
def hue(colour):
    return colorsys.rgb_to_hsv(*to_rgb(colour))[0]


def shaded_class(artists, points):
    """At each point, the class whose marks have the hue of the topmost shade there, or else 0."""
    hues = {sign: hue(a.get_color()) for a in artists for sign in (-1, 1) if is_class(a, sign)}
    found = np.zeros(len(points))
    for artist in sorted(artists, key=lambda artist: artist.get_zorder()):
        shades = []
        if isinstance(artist, PathPatch):
            shades = [(artist.get_path(), artist.get_facecolor())]
        elif isinstance(artist, ContourSet) and artist.filled:
            shades = zip(artist.get_paths(), artist.get_facecolor(), strict=True)
        for path, colour in shades:
            signs = [sign for sign in hues if abs(hues[sign] - hue(to_hex(colour))) < 0.05]
            found[covers(path, points)] = sum(signs)
    return found


def is_class(artist, sign):
    return artist.get_gid() == f"class {sign}"


def assert_classes(artists, X, y):
    for sign in (-1, 1):
        assert_array_equal(by_gid(artists)[f"class {sign}"], X[y == sign])


def assert_shaded(artists, X, y, f):
    """Each point has its class's mark, and lies in the shade that its score f calls for."""
    assert_classes(artists, X, y)
    clear = np.abs(f) > 0.2  # a drawn boundary is only as exact as its grid
    assert set(np.sign(f[clear])) == {-1, 1}
    assert_array_equal(shaded_class(artists, X[clear]), np.sign(f[clear]))


def assert_explorer_shaded(explorer, X, y, f):
    with explorer.painter.drawing(explorer.values) as (artists, _):
        assert_shaded([a for a in artists if a.axes is explorer.painter.axes[0]], X, y, f)
