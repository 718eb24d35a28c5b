"""What the check of a notebook's algebra reports."""

from typing import Literal, NamedTuple

from lecture_lib.derivations.errors import FalseStepError, UncheckableError

Verdict = Literal["false", "unreadable", "unchecked"]


class StepFinding(NamedTuple):
    """A step that is not known to hold. Displayed steps and inline ones are numbered apart."""

    cell: str
    step: int
    verdict: Verdict
    reason: str
    text: str
    inline: bool = False

    @property
    def is_fault(self) -> bool:
        return self.verdict != "unchecked"

    def __str__(self) -> str:
        place = f"cell {self.cell}, {'inline equation' if self.inline else 'step'} {self.step}"
        return f"{place} is {self.verdict}: {self.reason}\n    {self.text}"


def verdict_of(error: Exception) -> Verdict:
    if isinstance(error, FalseStepError):
        return "false"
    return "unchecked" if isinstance(error, UncheckableError) else "unreadable"
