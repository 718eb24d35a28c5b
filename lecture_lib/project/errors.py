"""The error for a table or a choice of columns that cannot be studied."""

from collections.abc import Mapping, Sequence
from typing import Any

from lecture_lib.data.sources import PlainError


class StudyError(PlainError):
    """These columns, or these rows, cannot be studied.

    If the message asks a question, `fixes` holds the keywords of each answer.
    """

    def __init__(self, message: str, fixes: Sequence[dict[str, Any]] = ()) -> None:
        super().__init__(message)
        self.fixes = list(fixes)


def as_keywords(fix: Mapping[str, Any]) -> str:
    """An answer as it would be typed in a call."""
    return ", ".join(f"{name}={value!r}" for name, value in fix.items())
