"""An explorer's data, its controls' values, and how to draw them. It shows nothing itself."""

import copy
import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from types import SimpleNamespace
from typing import Any, ClassVar, Self, TypeVar

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture_lib.data import Dataset
from lecture_lib.explorers.mechanism.controls import Choice, Control, Slider
from lecture_lib.explorers.mechanism.own_data import own_data
from lecture_lib.figures.points import frame_data
from lecture_lib.figures.style import panels
from lecture_lib.language import _

Values = SimpleNamespace  # the controls' values by name: at.tau, at.query
T = TypeVar("T")

# JupyterLab handles widgets on a thread of their own, and matplotlib is not thread-safe.
LOCK = threading.RLock()


@dataclass(frozen=True)
class Readout:
    """The live numbers under a picture, by label, and a sentence on what the state means."""

    numbers: dict[str, str] = field(default_factory=dict)
    note: str = ""


@dataclass(frozen=True)
class Handle:
    """A spot in the picture that the reader can drag to move the slider `name`."""

    name: str
    x: float
    y: float
    along: int = 0  # 0 if the slider's value is the spot's x, 1 if its y


class Scene:
    """All of an `Explorer` that painters, panels and pages need to know."""

    description: ClassVar[str]  # what the picture shows, for a reader who cannot see it
    features: ClassVar[int] = 1  # 1: regression; 2: two classes, with y = ±1
    editable: ClassVar[bool] = True  # whether points in the first Axes can be moved
    height: ClassVar[float] = 3.0
    data: Dataset

    # What each explorer says for itself.

    def datasets(self) -> dict[str, Dataset]:
        """The data on offer when the reader brings none, by keyword."""
        raise NotImplementedError

    def controls(self) -> list[Control]:
        """The controls, main slider first. Their values may depend on `self.data`."""
        raise NotImplementedError

    def draw_fixed(self, figure: Figure) -> list[Axes]:
        """Make the Axes, with limits, labels, legends and all else that no slider changes."""
        axes = panels(figure)
        frame_data(axes[0], self.data)
        return axes

    def fit(self, at: Values) -> Any:
        """The model of `self.data` at these values."""
        raise NotImplementedError

    def draw(self, axes: list[Axes], at: Values) -> Readout:
        """Draw the changing part, points included. It may depend on `self.data` and `at` only."""
        raise NotImplementedError

    def handles(self) -> list[Handle]:
        """What can be dragged besides the points."""
        return []

    # What they all share.

    def __init__(self, X: Any = None, y: Any = None, **start: Any) -> None:
        if isinstance(X, Dataset):
            own_data(X.X, X.y, self.features)
            self._offered = {"own": X}
        elif X is None and y is None:
            self._offered = self.datasets()
        else:
            self._offered = {"own": own_data(X, y, self.features)}
        self.listeners: list[Callable[[], None]] = []
        self.edition = 0  # goes up whenever frames drawn so far stop being true
        self.backdrop = 0  # goes up whenever the fixed part does
        self._start = start
        self.reset()

    def reset(self) -> None:
        """Go back to the data and values that the explorer began with."""
        with LOCK:
            self._load(self._start.get("data", next(iter(self._offered))))
            self.set(**self._start)

    def set(self, **values: Any) -> None:
        """Move controls from Python: `explorer.set(tau=0.5)`."""
        with LOCK:
            if "data" in values and values["data"] != self.values["data"]:
                self._change_data(values["data"])
            if unknown := values.keys() - self.values.keys():
                raise TypeError(f"No control is called {min(unknown)}. Try {list(self.values)}.")
            offered = {name: self.control[name].offering(value) for name, value in values.items()}
            for name, control in offered.items():
                if isinstance(control, Choice) and values[name] != self.values[name]:
                    self._outdate(backdrop=True)
                elif control is not self.control[name]:
                    self._outdate()
            self.control |= offered
            self.values |= values
            self._announce()

    def set_points(self, X: np.ndarray, y: np.ndarray) -> None:
        """Replace the points, keeping the axes and controls."""
        with LOCK:
            self.data = replace(self.data, X=X, y=y)
            self._outdate()
            self._announce()

    def variant(self, **values: Any) -> Self:
        """A separate explorer like this one, with these controls moved."""
        other = copy.copy(self)
        other.listeners, other.control, other.values = [], dict(self.control), dict(self.values)
        other.set(**values)
        return other

    def can_raise(self, name: str, at: Values) -> bool:
        """Whether the slider goes higher. A note must not advise a move that it cannot make."""
        return bool(getattr(at, name) < self.control[name].values[-1])

    def can_lower(self, name: str, at: Values) -> bool:
        return bool(getattr(at, name) > self.control[name].values[0])

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Keep a slow result that many frames share, until the data or a choice changes."""
        if key not in self._remembered:
            self._remembered[key] = compute()
        return self._remembered[key]

    @property
    def X(self) -> np.ndarray:
        """The inputs as they now stand."""
        return self.data.X.copy()

    @property
    def y(self) -> np.ndarray:
        """The targets as they now stand."""
        return self.data.y.copy()

    @property
    def model(self) -> Any:
        """The fitted model that the picture shows."""
        return self.fit(Values(**self.values))

    @property
    def sliders(self) -> list[Slider]:
        return [control for control in self.control.values() if isinstance(control, Slider)]

    @property
    def choices(self) -> list[Choice]:
        """The lists that have something to choose between."""
        return [c for c in self.control.values() if isinstance(c, Choice) and len(c.values) > 1]

    def _change_data(self, key: str) -> None:
        """A control that has been moved stays where it is, if it can with the new data."""
        moved = {n: v for n, v in self.values.items() if v != self.control[n].start and n != "data"}
        self._load(key)
        for name, value in moved.items():
            if name in self.control and self.control[name].has(value):
                self.control[name], self.values[name] = self.control[name].offering(value), value

    def _load(self, key: str) -> None:
        names = {offered: data.name for offered, data in self._offered.items()}
        chooser = Choice("data", _("Data"), list(names), key, names.__getitem__).offering(key)
        self.data = self._offered[key]
        self._outdate(backdrop=True)
        controls = [control.offering(control.start) for control in self.controls()]
        self.control = {control.name: control for control in [*controls, chooser]}
        self.values = {name: control.start for name, control in self.control.items()}

    def _outdate(self, backdrop: bool = False) -> None:
        self.edition += 1
        self.backdrop += backdrop
        self._remembered: dict[Hashable, Any] = {}

    def _announce(self) -> None:
        for listener in self.listeners:
            listener()
