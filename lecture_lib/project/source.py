"""Python source that makes an object again. Whatever the reader named goes through `repr`."""

import inspect
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import takewhile
from typing import Any

from sklearn.pipeline import Pipeline, make_pipeline

LINE = 80
INDENT = "    "


class Name(str):
    """Source that is written as it stands, such as a variable's name."""


class Writer:
    """Writes expressions, and remembers what they need to have imported."""

    def __init__(self) -> None:
        self._needs: defaultdict[str, set[str]] = defaultdict(set)

    def imports(self) -> list[str]:
        needs = sorted(self._needs.items())
        return [f"from {module} import {', '.join(sorted(names))}" for module, names in needs]

    def name(self, thing: Any) -> str:
        """The name of a class or function, to be imported from where the manuals put it."""
        parts = list(takewhile(lambda part: part[0] != "_", thing.__module__.split(".")))
        if parts[0] == "lecture_lib":
            parts = parts[:2] if parts[1] == "project" else parts[:1]
        self._needs[".".join(parts)].add(thing.__name__)
        return thing.__name__

    def package(self, name: str) -> str:
        self._needs["lecture_lib"].add(name)
        return name

    def call(self, function: Any, *given: Any, **settings: Any) -> Name:
        """A call, without the settings that are the defaults."""
        if isinstance(function, partial):
            return self.call(function.func, *function.args, *given, **function.keywords | settings)
        defaults = {k: repr(p.default) for k, p in inspect.signature(function).parameters.items()}
        named = [f"{k}={self.value(v)}" for k, v in settings.items() if repr(v) != defaults[k]]
        return Name(_enclosed(f"{self.name(function)}(", [*map(self.value, given), *named], ")"))

    def value(self, value: Any) -> str:
        if isinstance(value, Name):
            return value
        if isinstance(value, Pipeline):
            return self.call(make_pipeline, *(step for __, step in value.steps))
        if isinstance(value, Mapping):
            return _enclosed("{", [f"{k!r}: {self.value(v)}" for k, v in value.items()], "}")
        if isinstance(value, tuple) and len(value) > 1:
            return _enclosed("(", list(map(self.value, value)), ")")
        if isinstance(value, list | tuple):
            return _enclosed("[", list(map(self.value, value)), "]")
        if inspect.isfunction(value):
            return self.name(value)
        if hasattr(value, "get_params") or hasattr(value, "get_n_splits"):
            names = inspect.signature(type(value)).parameters
            return self.call(type(value), **{name: getattr(value, name) for name in names})
        return repr(value)


def _enclosed(opening: str, items: Sequence[str], closing: str) -> str:
    """On one line if it fits. Otherwise an item to a line, or several if all are short."""
    if len(flat := opening + ", ".join(items) + closing) <= LINE and "\n" not in flat:
        return flat
    each = max(1, LINE // (2 + max(map(len, items)))) if len(items) > 8 else 1
    lines = [", ".join(items[n : n + each]) + "," for n in range(0, len(items), each)]
    return f"{opening}\n{INDENT}" + "\n".join(lines).replace("\n", f"\n{INDENT}") + f"\n{closing}"
