"""Runs inside a notebook's kernel, and inspects what each cell raised, showed and checked."""

import ast
import json
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType
from typing import Any
from unittest.mock import patch

from IPython import get_ipython
from IPython.core.inputtransformer2 import TransformerManager

from lecture_lib.checking.sliders import slider_faults
from lecture_lib.exercises import Exercise, Feedback
from lecture_lib.explorers import Explorer


class Watcher:
    def __init__(self) -> None:
        self.shown: list[Explorer] = []
        self.checked: list[Exercise] = []
        self.verdicts: list[bool] = []
        self.inspected: list[Exercise] = []
        self.last_error: BaseException | None = None

    def start(self, journal: str) -> None:
        """Notice every explorer shown and exercise checked, whoever defined its class."""
        self.journal = Path(journal)
        display = Explorer._ipython_display_

        def noted_display(explorer: Explorer) -> None:
            display(explorer)
            self.shown.append(explorer)

        def noted_attribute(exercise: Exercise, name: str) -> Any:
            value = object.__getattribute__(exercise, name)
            if name in ("check", "box"):  # the two ways to hand in an attempt
                self.checked.append(exercise)
            return self._noted_check(value) if name == "check" else value

        patch.object(Explorer, "_ipython_display_", noted_display).start()
        patch.object(Exercise, "__getattribute__", noted_attribute).start()

    def after(self, source: str, may_raise: bool) -> None:
        """Add one line to the journal: the faults of the cell that has just run."""
        faults = [*self._errors(may_raise), *self._exercise_faults(source)]
        for explorer in self.shown:
            faults += [f"{type(explorer).__name__}: {text}" for text in slider_faults(explorer)]
        self.shown, self.checked, self.verdicts = [], [], []
        with self.journal.open("a", encoding="utf-8") as file:
            print(json.dumps(faults), file=file)

    def _noted_check(self, check: Callable[..., Feedback]) -> Callable[..., Feedback]:
        def noted(*attempt: Any, **options: Any) -> Feedback:
            feedback = check(*attempt, **options)
            self.verdicts.append(bool(feedback))
            return feedback

        return noted

    def _errors(self, may_raise: bool) -> Iterator[str]:
        # IPython keeps here any error that it shows, even one from a display or from `interact`.
        error = getattr(sys, "last_value", None)
        if error is not self.last_error and not may_raise:
            yield f"{type(error).__name__}: {error}"
        self.last_error = error

    def _exercise_faults(self, source: str) -> Iterator[str]:
        if self.verdicts and all(self.verdicts) and _has_blank(source):
            yield "the check passes with this cell's `...` still in place"
        names = get_ipython().user_ns
        for exercise in list(self.checked):
            if not any(exercise is earlier for earlier in self.inspected):
                self.inspected.append(exercise)
                for text in exercise.faults(names):
                    yield f"exercise {_name_of(exercise, names)}: {text}"


def _has_blank(source: str) -> bool:
    """Whether the code holds a `...` that is no part of an index."""

    def holds(node: ast.AST) -> bool:
        if isinstance(node, ast.Constant):
            return node.value is ...
        return not isinstance(node, ast.Subscript) and any(map(holds, ast.iter_child_nodes(node)))

    return holds(ast.parse(TransformerManager().transform_cell(source)))


def _name_of(exercise: Exercise, names: dict[str, Any]) -> str:
    modules = [vars(value) for value in names.values() if isinstance(value, ModuleType)]
    known = (name for scope in [names, *modules] for name in scope if scope[name] is exercise)
    return next(known, "with no name")


WATCHER = Watcher()
