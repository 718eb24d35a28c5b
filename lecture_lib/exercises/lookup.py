"""An answer exercise's verdicts as a table, which a page with no Python can look answers up in."""

import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np

from lecture_lib.exercises.comparison import leeway

Rule = dict[str, Any]
LARGEST = np.finfo(float).max  # stands for ∞, which JSON lacks


def bounds(target: Any, tolerance: float, rounding: float = 0.0) -> list[list[float]]:
    """The least and the most of each number that `agree` accepts for `target`."""
    if isinstance(target, tuple):
        return [pair for part in target for pair in bounds(part, tolerance, rounding)]
    middle = np.asarray(target, dtype=float)
    room = leeway(middle, tolerance, rounding)
    pairs = np.column_stack([np.ravel(middle - room), np.ravel(middle + room)])
    return pairs.clip(-LARGEST, LARGEST).tolist()


def proper_subsets(members: set[Any]) -> Iterator[list[Any]]:
    for size in range(1, len(members)):
        yield from map(list, itertools.combinations(sorted(members), size))
