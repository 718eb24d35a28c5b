"""What a student's notebook has in place of an exercise whose solution is not out yet."""

from collections.abc import Callable
from typing import Any

from lecture_lib.exercises.feedback import Feedback
from lecture_lib.language import _


class Withheld:
    """It takes every call that an exercise does, so that the rest of the lesson still runs."""

    def check(self, *attempt: Any) -> Feedback:
        return Feedback(_("This exercise can be checked once its solution is released."))

    hint = solution = box = check

    def or_solution(self, attempt: Callable[..., Any]) -> Callable[..., Any]:
        return attempt
