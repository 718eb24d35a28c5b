"""What every exercise has: a check, hints and a worked solution."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakKeyDictionary

from lecture_lib.exercises.feedback import Feedback, PagePart
from lecture_lib.language import _
from lecture_lib.page import for_page

# Whether each exercise that has been checked passed the last time.
TRIED: "WeakKeyDictionary[Exercise, bool]" = WeakKeyDictionary()


@dataclass(frozen=True)
class Mistake:
    """A wrong function or answer, and what to tell a student whose attempt matches it."""

    attempt: Any
    message: str


@dataclass(kw_only=True, repr=False, eq=False)
class Exercise(ABC):
    """An exercise whose task is stated in a lesson. Its texts are Markdown."""

    hints: Sequence[str]
    explanation: str
    mistakes: Sequence[Mistake] = ()
    _hints_given: int = field(default=0, init=False)

    def __repr__(self) -> str:
        return _("An exercise. Call its check(), hint() or solution().")

    @abstractmethod
    def check(self, attempt: Any) -> Feedback:
        """Say whether `attempt` is right and, if it is not, what probably went wrong."""

    def hint(self) -> Feedback:
        """Give the next hint. After the last, repeat them all and point to the solution."""
        titled = [f"**{title}**\n\n{hint}" for title, hint in self._titled_hints()]
        if self._hints_given == len(titled):
            ending = _("There are no more hints. Call `solution()` for the worked solution.")
            return Feedback("\n\n".join([*titled, ending]))
        self._hints_given += 1
        return Feedback(titled[self._hints_given - 1])

    def solution(self) -> Feedback:
        """Give the worked solution."""
        return Feedback(self.explanation)

    @abstractmethod
    def shown_answer(self, names: dict[str, Any]) -> Any:
        """What a student who copies the solution hands to `check`, in a notebook with `names`."""

    def faults(self, names: dict[str, Any]) -> Iterator[str]:
        """Tell the author what is wrong with the exercise itself, in a notebook with `names`."""
        try:
            if not (feedback := self.check(self.shown_answer(names))):
                yield f"the shown solution does not pass here: {feedback!r}"
            if self.check(...):
                yield "the blank passes"
        except Exception as error:
            yield f"the shown solution does not run here: {type(error).__name__}: {error}"
        for number, mistake in enumerate(self.mistakes, start=1):
            try:
                if feedback := self.check(mistake.attempt):
                    yield f"mistake {number} passes"
                elif mistake.message not in feedback.message:
                    yield f"mistake {number} is not named. The student reads: {feedback!r}"
            except Exception as error:
                yield f"mistake {number} stops the check: {type(error).__name__}: {error}"

    def _titled_hints(self) -> list[tuple[str, str]]:
        return [
            (_("Hint {number} of {count}").format(number=number, count=len(self.hints)), hint)
            for number, hint in enumerate(self.hints, start=1)
        ]

    def stamp(self) -> float | str:
        """Changes when the key does, so that a page can tell that it has the same exercise."""
        return ""

    def _answering(self) -> dict[str, Any]:
        """How a web page takes an answer."""
        return {"kind": "code"}

    def _not_attempted(self) -> Feedback:
        TRIED[self] = False
        blank = _("**Not attempted.** Replace `...` with your work and run the cell again.")
        if not for_page():
            return Feedback(blank)
        # A web page has no kernel to ask, so it carries the help with it.
        help_: dict[str, Any] = {"hints": self._titled_hints(), "solution": self.solution().message}
        help_["stamp"] = self.stamp()
        return PagePart(blank, part=help_ | self._answering())

    def _correct(self) -> Feedback:
        TRIED[self] = True
        return Feedback(_("**Correct.**"), passed=True)

    def _wrong(self, reason: str, details: str = "") -> Feedback:
        TRIED[self] = False
        return Feedback(_("**Not yet.** {reason}").format(reason=reason), details)
