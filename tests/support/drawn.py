"""Reading back what a figure or an explorer drew."""

import numpy as np
from matplotlib.colors import to_hex
from matplotlib.lines import Line2D

from lecture_lib import explorers

EXPLORERS = [
    kind
    for kind in (getattr(explorers, name) for name in explorers.__all__)
    if isinstance(kind, type)
    and issubclass(kind, explorers.Explorer)
    and hasattr(kind, "description")
]


def coordinates(artist):
    for method in ("get_xydata", "get_segments", "get_offsets"):
        if hasattr(artist, method):
            return np.array(getattr(artist, method)(), dtype=float)
    return artist


def by_gid(artists):
    """The coordinates of each artist that has a gid (the artist itself, if it has none)."""
    return {artist.get_gid(): coordinates(artist) for artist in artists if artist.get_gid()}


def on_axes(ax):
    return by_gid(ax.get_children())


def drawn(explorer):
    """What an explorer's changing part holds now, by gid."""
    with explorer.painter.drawing(explorer.values) as (artists, _):
        return by_gid(artists)


def spot(explorer, x, y):
    """Where the data point (x, y) is, in fractions of the picture."""
    painter = explorer.painter
    painter.prepare()
    pixel = painter.axes[0].transData.transform((x, y))
    return painter.figure.transFigure.inverted().transform(pixel).tolist()


def ink(line):
    hollow = line.get_markerfacecolor() == "none" and line.get_linestyle() == "None"
    return to_hex(line.get_markeredgecolor() if hollow else line.get_color())


def alike(line, sample):
    """As the eye matches them: strokes by their dashes, and marks by their shape."""
    cue = Line2D.get_marker if line.get_linestyle() == "None" else Line2D.get_linestyle
    return ink(line) == ink(sample) and cue(line) == cue(sample)


def keyed(figure, artists=None):
    """For each label of the figure's legends, the gids of the lines that look like its sample."""
    artists = artists or [artist for ax in figure.axes for artist in ax.get_children()]
    lines = [artist for artist in artists if isinstance(artist, Line2D) and artist.get_gid()]
    legends = [*figure.legends, *filter(None, (ax.get_legend() for ax in figure.axes))]
    return {
        text.get_text(): {line.get_gid() for line in lines if alike(line, sample)}
        for legend in legends
        for text, sample in zip(legend.get_texts(), legend.legend_handles, strict=True)
        if isinstance(sample, Line2D)
    }


def explorer_key(explorer):
    with explorer.painter.drawing(explorer.values):
        return keyed(explorer.painter.figure)
