"""Which of an explorer's positions a page with no kernel has frames for."""

import itertools
import math
import os
from collections.abc import Iterator
from typing import Any

from lecture_lib.explorers.mechanism.controls import Choice
from lecture_lib.explorers.mechanism.scene import Scene

USUAL_FRAMES = 800  # at least, for the starting choices, unless there are fewer combinations
COARSE_FRAMES = 200  # for each other choice, if there is room
FEWEST_STOPS = 3

Stops = list[list[Any]]  # some values of each slider; a page has every combination of them


def draft_frames() -> int:
    """LECTURE_FRAMES asks for about that many frames, to get a draft quickly."""
    return int(os.environ.get("LECTURE_FRAMES") or 0)


def count(values: Stops) -> int:
    return math.prod(map(len, values))


def stops(explorer: Scene, frames: int = USUAL_FRAMES) -> Stops:
    """The whole main slider, the others' landmarks, and more of them spread evenly."""
    if draft := draft_frames():
        return _spread(explorer, [[] for _slider in explorer.sliders], fewest=2, most=draft)
    return _spread(explorer, _needed(explorer), FEWEST_STOPS, least=frames)


def variants(explorer: Scene) -> tuple[list[Choice], list[tuple[Scene, Stops]]]:
    """The choices that fit, and the explorer at each other combination of them, with its stops."""
    choices: list[Choice] = []
    coarse: list[tuple[Scene, Stops]] = []
    room = max(count(stops(explorer)), COARSE_FRAMES)  # so they at most double a long build
    for choice in [] if draft_frames() else explorer.choices:
        others = list(_others(explorer, [*choices, choice]))
        share = min(COARSE_FRAMES, room // len(others))
        needs = [_spread(other, _needed(other), FEWEST_STOPS, most=share) for other in others]
        if sum(map(count, needs)) <= room:
            choices, coarse = [*choices, choice], list(zip(others, needs, strict=True))
    return choices, coarse


def _others(explorer: Scene, choices: list[Choice]) -> Iterator[Scene]:
    for values in itertools.product(*(choice.values for choice in choices)):
        chosen = {choice.name: value for choice, value in zip(choices, values, strict=True)}
        if explorer.values | chosen != explorer.values:
            yield explorer.variant(**chosen)


def _needed(explorer: Scene) -> Stops:
    return [list(s.landmarks if i else s.values) for i, s in enumerate(explorer.sliders)]


def _spread(explorer: Scene, needed: Stops, fewest: int, least: int = 0, most: int = 0) -> Stops:
    """Add to the needed and present values: up to `least` frames, and then within `most`."""
    sliders = explorer.sliders
    kept = [
        [p for p, value in enumerate(s.values) if value in (*values, explorer.values[s.name])]
        for s, values in zip(sliders, needed, strict=True)
    ]

    def can_grow(i: int) -> bool:
        frames, size = count(kept), len(kept[i])
        wanted = size < fewest or frames < least or frames + frames // size <= most
        return wanted and size < len(sliders[i].values)

    def fullness(i: int) -> tuple[bool, float]:
        return len(kept[i]) >= fewest, len(kept[i]) / len(sliders[i].values)

    while growing := [i for i in range(len(sliders)) if can_grow(i)]:
        i = min(growing, key=fullness)
        positions = range(len(sliders[i].values))
        kept[i].append(max(positions, key=lambda p: min(abs(p - other) for other in kept[i])))
    return [[s.values[p] for p in sorted(held)] for s, held in zip(sliders, kept, strict=True)]
