"""Controls as plain descriptions: a name, and the values that it can take."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any, Self

import numpy as np
from matplotlib.ticker import MaxNLocator

# Round numbers, about evenly spaced on a log scale, by how many there are in a factor of ten.
ROUND_NUMBERS = {
    1: (1,),
    2: (1, 3),
    3: (1, 2, 5),
    6: (1, 1.5, 2, 3, 5, 7),
    10: (1, 1.25, 1.6, 2, 2.5, 3, 4, 5, 6.5, 8),
}


def plain(value: Any) -> str:
    """A control's value as a person would write it."""
    if not isinstance(value, Real):
        return str(value)
    return "∞" if value == math.inf else f"{value:.12g}".replace("-", "−")


@dataclass(frozen=True)
class Control:
    """`name` is the control's keyword in Python, and `label` is what the reader sees."""

    name: str
    label: str
    values: Sequence[Any]
    start: Any
    show: Callable[[Any], str] = plain

    def has(self, value: Any) -> bool:
        return value in self.values

    def offering(self, value: Any) -> Self:
        """This control, if it can take `value`."""
        if value not in self.values:
            raise ValueError(f"{self.name} must be one of {list(self.values)}; got {value!r}.")
        return self


class Choice(Control):
    """A drop-down list. It may change the fixed part of the picture."""


@dataclass(frozen=True)
class Slider(Control):
    """A slider over listed values, so that each position's frame can be kept.

    A page with no kernel has every position of the main slider, but perhaps only some of the
    others'. It always has the `landmarks`, which are the values that the lesson talks about.
    """

    landmarks: Sequence[Any] = ()
    limitless: bool = False  # whether a keyword may add the position ∞

    def has(self, value: Any) -> bool:
        return value in self.values or (self.limitless and value == math.inf)

    def offering(self, value: Any) -> Self:
        """This slider, with one more position if `value` is a number that it lacks."""
        if value in self.values or not all(isinstance(v, float) for v in self.values):
            return super().offering(value)
        if not isinstance(value, Real) or math.isnan(value):
            raise ValueError(f"{self.name} must be a number; got {value!r}.")
        if math.isinf(value) and not self.limitless:
            raise ValueError(f"{self.name} must be finite in this explorer. Use a large number.")
        return replace(self, values=sorted([*self.values, float(value)]))


def log_steps(low: float, high: float, per_decade: int = 6) -> list[float]:
    """Round numbers from `low` to `high` on a log scale; `per_decade` is 1, 2, 3, 6 or 10."""
    decades = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    steps = (float(f"{lead}e{power}") for power in decades for lead in ROUND_NUMBERS[per_decade])
    return [step for step in steps if low <= step <= high]


def even_steps(low: float, high: float, at_most: int = 80) -> list[float]:
    """Round numbers from `low` to `high`, evenly spaced."""
    ticks = np.asarray(MaxNLocator(at_most, steps=[1, 2, 5, 10]).tick_values(low, high))
    digits = 1 - math.floor(math.log10(ticks[1] - ticks[0]))
    steps = (round(float(tick), digits) + 0.0 for tick in ticks)  # + 0.0 turns −0 into 0
    return [step for step in steps if low <= step <= high]


def nearest(values: Iterable[float], target: float) -> float:
    """The one of `values` that is closest to `target`."""
    return min(values, key=lambda value: abs(value - target))
