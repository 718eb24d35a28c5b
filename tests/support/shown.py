"""Comparing what a browser shows with matplotlib's own pixels of the same drawing."""

import io
import re

import numpy as np
from PIL import Image, ImageFilter

ALIKE = 45  # text set by two engines differs by up to 35
PICTURE = "document.querySelector('.lecture-picture')"
ALT = f"{PICTURE}?.querySelector('img').alt"
SETTLED = f"{ALT} && !{PICTURE}.hasAttribute('aria-busy')"


def difference(png, image):
    """The largest difference of colour, out of 255, between two pictures seen a little blurred."""
    size = (image.width // 2, image.height // 2)
    one, other = (
        np.asarray(each.convert("RGB").resize(size).filter(ImageFilter.GaussianBlur(3)), int)
        for each in (Image.open(io.BytesIO(png)), image)
    )
    return np.abs(one - other).max()


def outlines(svg):
    return re.findall(r' d="(.*?)"', svg)


def assert_shows(page, explorer):
    """The page's first picture, in Chromium or Firefox, becomes the one that `explorer` draws."""
    frame = explorer.painter.paint(explorer.values)
    page.wait_for_function(f"{SETTLED} && {ALT} == {frame.description!r}")
    parts = page.evaluate(f"{PICTURE}.querySelector('.lecture-parts').shadowRoot.innerHTML")
    assert outlines(parts) == outlines("".join(frame.parts))
    box = page.evaluate(f"{PICTURE}.getBoundingClientRect().toJSON()")
    png = page.screenshot(clip={side: box[side] for side in ("x", "y", "width", "height")})
    assert difference(png, explorer.painter.image(explorer.values)) < ALIKE
