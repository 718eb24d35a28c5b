"""Real text for a kernel on strings. docs/data.md credits it."""

import numpy as np
from numpy.typing import NDArray

from .datasets import EXTRACTS


def language_names() -> tuple[NDArray[np.str_], NDArray[np.float64]]:
    """The names of 360 languages, each in French (class −1) and then in Italian (class +1).

    They come from the Unicode Common Locale Data Repository, in lower case and without accents.
    """
    path = EXTRACTS / "language_names.tsv"
    pairs = np.loadtxt(path, str, delimiter="\t", skiprows=1, usecols=(1, 2), encoding="utf-8")
    return pairs.ravel(), np.tile([-1.0, 1.0], len(pairs))
