"""Exercises in which the student writes a function."""

import copy
import dis
import inspect
import textwrap
import traceback
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from lecture_lib.exercises.comparison import agree, as_numbers, wrong_form
from lecture_lib.exercises.exercise import Exercise
from lecture_lib.exercises.feedback import Feedback, fenced, show
from lecture_lib.language import _

# Two right ways to compute 0 can differ by this much.
ROUNDING = 1e-12


@dataclass(kw_only=True, repr=False, eq=False)
class FunctionExercise(Exercise):
    """Write a function that does what `reference` does on each tuple of `inputs`.

    Where more than one result is right, `accept(actual, expected, *arguments)` judges.
    """

    reference: Callable[..., Any]
    inputs: Sequence[tuple[Any, ...]]
    accept: Callable[..., bool] | None = None
    refusal: str | Callable[..., str] = ""  # why `accept` turns a result down
    tolerance: float = 1e-6
    kind = "function"

    def check(self, attempt: Any) -> Feedback:
        """Find the first input on which `attempt` fails, and name the likely mistake."""
        if attempt is ... or _is_empty(attempt):
            return self._not_attempted()
        if not callable(attempt):
            return self._wrong(_("Pass the function itself: its name, with no brackets after it."))
        for arguments in self.inputs:
            try:
                actual = _run(attempt, arguments)
            except Exception as error:
                return self._report_error(error, attempt, arguments)
            if actual is ...:
                return self._not_attempted()
            expected = _run(self.reference, arguments)
            if not self._matches(actual, expected, arguments):
                comparison = self._compare(actual, expected)
                reason = self._listed_mistake(attempt) or self._fault(actual, expected, arguments)
                return self._wrong(reason, f"{self._describe_input(arguments)}\n{comparison}")
        return self._correct()

    def or_solution(self, attempt: Any) -> Callable[..., Any]:
        """Return `attempt` if it passes and the solution if not, to drive an explorer."""
        return attempt if self.check(attempt) else self.reference

    def solution(self) -> Feedback:
        """Give the explanation, and the very code that attempts are compared with."""
        return Feedback(f"{self.explanation}\n\n{fenced(self._source(), 'python')}")

    def shown_answer(self, names: dict[str, Any]) -> Any:
        if not self.reference.__name__.isidentifier():
            raise TypeError("Students read the reference, so write it with def, not lambda.")
        pasted = dict(names)
        exec(self._source(), pasted)
        return pasted[self.reference.__name__]

    def stamp(self) -> float:
        # A sum, because another machine's last digits would change a hash.
        values = [[each, _run(self.reference, each)] for each in self.inputs]
        return float(sum(np.log1p(abs(n)) * (1 + i % 7) for i, n in enumerate(_numbers(values))))

    def _source(self) -> str:
        return textwrap.dedent(inspect.getsource(self.reference)).rstrip()

    def _matches(self, actual: Any, expected: Any, arguments: tuple[Any, ...]) -> bool:
        if self.accept is None:
            return agree(actual, expected, self.tolerance, ROUNDING)
        try:
            return bool(self.accept(actual, expected, *copy.deepcopy(arguments)))
        except (TypeError, ValueError, IndexError):  # The result has a form that it cannot judge.
            return False

    def _listed_mistake(self, attempt: Any) -> str | None:
        try:
            results = [_run(attempt, arguments) for arguments in self.inputs]
        except Exception:  # No listed mistake raises an error.
            return None
        for mistake in self.mistakes:
            wrong_results = (_run(mistake.attempt, arguments) for arguments in self.inputs)
            if all(
                agree(actual, wrong, self.tolerance, ROUNDING)
                or self._matches(actual, wrong, arguments)
                for actual, wrong, arguments in zip(
                    results, wrong_results, self.inputs, strict=True
                )
            ):
                return mistake.message
        return None

    def _fault(self, actual: Any, expected: Any, arguments: tuple[Any, ...]) -> str:
        if actual is None:
            return _("Your function returned nothing. Is a `return` missing?")
        form = wrong_form(actual, expected)
        if self.accept and _rows(actual) and _rows(actual) == _rows(expected):
            form = None  # where several matrices are right, so may several widths be
        if form:
            return form
        refusal = self.refusal(actual, *arguments) if callable(self.refusal) else self.refusal
        return refusal or _("Your function gives another result on this input.")

    def _compare(self, actual: Any, expected: Any) -> str:
        returned = _("Your function returned:\n{actual}").format(actual=_indent(show(actual)))
        if self.accept:  # no one result is expected, and ours would give the solution away
            return returned
        return _("Expected:\n{expected}").format(expected=_indent(show(expected))) + f"\n{returned}"

    def _report_error(self, error: Exception, attempt: Any, arguments: tuple[Any, ...]) -> Feedback:
        if isinstance(error, TypeError) and "ellipsis" in str(error):
            return self._not_attempted()
        lines = [*_students_lines(error, attempt), f"{type(error).__name__}: {error}"]
        details = "\n".join([*lines, self._describe_input(arguments)])
        if isinstance(error, TypeError) and "argument 0 of type int" in str(error):
            advice = _("A whole number, such as a factorial, is too large for NumPy. Use `float`.")
            return self._wrong(advice, details)
        return self._wrong(_("Your function stopped with an error."), details)

    def _describe_input(self, arguments: tuple[Any, ...]) -> str:
        named = inspect.signature(self.reference).bind(*arguments).arguments
        lines = [
            f"{name} = " + show(value).replace("\n", "\n" + " " * (len(name) + 3))
            for name, value in named.items()
        ]
        return _("Input:\n{arguments}").format(arguments=_indent("\n".join(lines)))


def _run(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    # An overflow shows in the result. Copies keep one attempt from spoiling the next.
    with np.errstate(all="ignore"):
        return function(*copy.deepcopy(arguments))


def _numbers(value: Any) -> Iterator[float]:
    if isinstance(value, tuple | list):
        yield from (number for part in value for number in _numbers(part))
    elif (array := as_numbers(value)) is not None:
        yield from array[np.isfinite(array)]


def _is_empty(attempt: Any) -> bool:
    """Return whether `attempt` is a function with nothing in it but `...` and a docstring."""
    return inspect.isfunction(attempt) and all(
        step.opname in {"RESUME", "NOP", "RETURN_VALUE"}
        or (step.opname in {"LOAD_CONST", "RETURN_CONST"} and step.argval is None)
        for step in dis.get_instructions(attempt)
    )


def _students_lines(error: Exception, attempt: Any) -> list[str]:
    """Quote the lines of the student's notebook, and of no library, that led to `error`."""
    namespace = getattr(attempt, "__globals__", None)
    frames = traceback.walk_tb(error.__traceback__)
    own = [(frame, line) for frame, line in frames if frame.f_globals is namespace]
    return [
        _("Line {number} of the cell, in {function}:\n{code}").format(
            number=place.lineno, function=place.name, code=_indent(place.line or "")
        )
        for place in traceback.StackSummary.extract(iter(own[-3:]))
    ]


def _rows(value: Any) -> int | None:
    return len(value) if isinstance(value, np.ndarray) and value.ndim == 2 else None


def _indent(text: str) -> str:
    return textwrap.indent(text, "    ")
