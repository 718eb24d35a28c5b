"""Whether each slider of an explorer changes its picture."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from lecture_lib.explorers import Explorer, Slider


def slider_faults(explorer: Explorer) -> Iterator[str]:
    with suppress(Exception):  # A picture that cannot be drawn is reported below.
        if _picture(explorer, {}) != _picture(explorer, {}):
            yield "the picture changes while no slider moves, so its sliders cannot be tested"
            return
    sound, still = [], []
    for slider in explorer.sliders:
        try:
            if not _moves(explorer, slider, {}):
                still.append(slider)
            sound.append(slider)
        except Exception as error:
            yield f"moving the slider {slider.name} raises {type(error).__name__}: {error}"
    # One slider may wait on another, as a frequency does while the amplitude is 0.
    for slider in still:
        ends = [{s.name: s.values[end]} for s in sound if s is not slider for end in (0, -1)]
        with suppress(Exception):  # A setting that cannot be drawn shows no change.
            if any(_moves(explorer, slider, other) for other in ends):
                continue
        yield f"the slider {slider.name} does not change the picture"


def _moves(explorer: Explorer, slider: Slider, others: dict[str, Any]) -> bool:
    first, *rest = [others | {slider.name: value} for value in slider.values]
    start = _picture(explorer, first)
    # From the far end, so that both ends are always drawn.
    return any(_picture(explorer, values) != start for values in reversed(rest))


def _picture(explorer: Explorer, changes: dict[str, Any]) -> list[str]:
    return explorer.painter.paint(explorer.values | changes).parts
