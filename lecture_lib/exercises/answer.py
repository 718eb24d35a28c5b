"""Exercises that are answered with a number, an array or a choice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from lecture_lib.exercises.comparison import agree, as_numbers, wrong_form
from lecture_lib.exercises.exercise import Exercise
from lecture_lib.exercises.feedback import Feedback, show
from lecture_lib.language import _

CLOSE = 0.05  # relative


@dataclass(kw_only=True, repr=False, eq=False)
class AnswerExercise(Exercise):
    """Predict a result, derive one on paper, or find the wrong step."""

    kind: Literal["predict", "derive", "wrong step"]
    answer: Any
    choices: Sequence[Any] = ()
    tolerance: float = 5e-3  # Enough for any answer that is rounded to three figures.
    decimals: int | None = None  # If the task asks for so many, they replace the tolerance.

    def check(self, attempt: Any, *more: Any) -> Feedback:
        """Say whether `attempt` is right, without giving the answer away."""
        attempt = _flattened((attempt, *more) if more else attempt, self.answer)
        if _has_blank(attempt):
            return self._not_attempted()
        if self._matches(attempt, self.answer):
            return self._correct()
        given = _("Your answer: {answer}").format(answer=show(attempt))
        return self._wrong(self._diagnose(attempt), given)

    def shown_answer(self, names: dict[str, Any]) -> Any:
        return self.answer

    def faults(self, names: dict[str, Any]) -> Iterator[str]:
        yield from super().faults(names)
        if self.choices and not any(self.check(choice) for choice in self.choices):
            yield "none of the choices passes"

    def _matches(self, attempt: Any, target: Any) -> bool:
        if isinstance(target, set):
            return _members(attempt) == target
        if _is_count(target):  # 5,051 is not 5,050
            return agree(attempt, target, 1e-12)
        if self.decimals is not None:  # the last digit may be rounded or cut off
            unit = 10.0**-self.decimals
            cut = np.trunc(np.asarray(target) / unit) * unit
            return agree(attempt, target, 0, 0.501 * unit) or agree(attempt, cut, 1e-9)
        return agree(attempt, target, self.tolerance)

    def _diagnose(self, attempt: Any) -> str:
        for mistake in self.mistakes:
            if self._matches(attempt, mistake.attempt):
                return mistake.message
        if isinstance(attempt, str) and not isinstance(self.answer, str):
            return _("Anything in quotes is text. Give numbers, with no quotes.")
        if self.choices and not any(self._matches(attempt, choice) for choice in self.choices):
            listed = _(", ").join(f"`{show(choice)}`" for choice in self.choices)
            return _("Answer with one of these: {choices}.").format(choices=listed)
        if isinstance(self.answer, set):  # how many there are is part of that answer
            if set() < _members(attempt) < self.answer:
                return _("That is right so far, but there is more to find.")
        elif fault := wrong_form(attempt, self.answer):
            return fault
        elif not _is_count(self.answer) and agree(attempt, self.answer, CLOSE):
            return _("That is close. Check your arithmetic, and give more digits.")
        return _("That is not the answer. Try again, or call `hint()`.")


def _members(attempt: Any) -> set[float]:
    numbers = as_numbers(attempt)
    return set() if numbers is None else set(numbers.flat)


def _is_count(answer: Any) -> bool:
    parts = answer if isinstance(answer, tuple) else [answer]
    return all(isinstance(part, int) for part in parts)


def _flattened(attempt: Any, answer: Any) -> Any:
    """Read a set as a tuple where order does not count, and `((w1, w2), b)` as `(w1, w2, b)`."""
    if isinstance(attempt, set) and isinstance(answer, set):
        return tuple(attempt)
    wanted = as_numbers(answer)
    if isinstance(attempt, tuple | list) and wanted is not None and wanted.ndim == 1:
        parts = [as_numbers(part) for part in attempt]
        numbers = [part for part in parts if part is not None]
        if len(numbers) == len(parts) and any(part.ndim for part in numbers):
            return tuple(value for part in numbers for value in part.flat)
    return attempt


def _has_blank(attempt: Any) -> bool:
    if isinstance(attempt, tuple | list):
        return any(map(_has_blank, attempt))
    return attempt is ...
