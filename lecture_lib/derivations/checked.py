"""`check_working`, and how its result is shown."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from lecture_lib.derivations.errors import UnreadableError
from lecture_lib.derivations.kinds import declarations, spelled_names
from lecture_lib.derivations.lines import chains
from lecture_lib.derivations.typeset import environment, typeset, typeset_relation
from lecture_lib.derivations.working import Mark, Working
from lecture_lib.language import _

__all__ = ["CheckedWorking", "Mark", "check_working"]

TICKS = {"holds": r"\checkmark", "defines": "", "false": r"\times"}
CONTEXT = 60  # characters on either side of a place that cannot be read


def check_working(text: str, /, **symbols: str) -> "CheckedWorking":
    """Check a chain of steps, such as ``(a + b)^2 = (a + b)(a + b) = a^2 + 2ab + b^2``.

    Write LaTeX, or type it plainly. A keyword gives a symbol's kind: "number" (the default),
    "positive", "vector", "matrix" or "symmetric". Each step is tested at random values of those
    kinds, which is strong evidence but no proof.
    """
    if not isinstance(text, str):
        raise TypeError(_('Give the working as text, between r""" and """.'))
    declarations(symbols)  # A wrong kind is an error, whatever the text.
    text = restored(text)
    try:
        marks = Working(chains(text, spelled_names(symbols)), symbols).marks()
    except UnreadableError as error:
        marks = [refusal(error)]
    return CheckedWorking(text, marks)


def refusal(error: UnreadableError) -> Mark:
    return Mark(0, None, "unreadable", str(error), error.at)


def restored(text: str) -> str:
    r"""Undo what Python makes of \theta, \frac and \alpha in a string with no r in front."""
    escapes = {"\a": "a", "\b": "b", "\f": "f", "\v": "v", "\t": "t", "\r": "r", "\n": "n"}
    lost = (
        "[\a\b\f\v]|\t(?=heta|op|au|imes|ext|frac|anh|ilde)|\r(?=ight|ho|angle|[Vv]ert)|\n(?=abla)"
    )
    return re.sub(lost, lambda found: "\\" + escapes[found[0]], text)


@dataclass(frozen=True, repr=False)
class CheckedWorking:
    """A mark for each step of `text`. It is true if the working passed."""

    text: str
    marks: Sequence[Mark]

    @property
    def passed(self) -> bool:
        return not self.fault and any(mark.verdict == "holds" for mark in self.marks)

    @property
    def step(self) -> int | None:
        """The first false step, from 1."""
        return next((mark.step for mark in self.marks if mark.verdict == "false"), None)

    @property
    def fault(self) -> Mark | None:
        """The first step that is false or else, if none is, the first that is not known to hold."""
        faults = [mark for mark in self.marks if not mark.is_sound]
        return min(faults, key=lambda mark: mark.verdict != "false", default=None)

    @property
    def message(self) -> str:
        """The verdict, in Markdown."""
        if self.passed:
            return _("**Every step holds.** Each was tested at random values, which is no proof.")
        if not (fault := self.fault):
            return _("**There is no step to check.** Write a chain such as `a + a = 2a`.")
        titles = {
            "false": _("**Step {step} is false.**"),
            "unreadable": _("**Step {step} cannot be read.**"),
            "unchecked": _("**Step {step} cannot be checked.**"),
        }
        title = titles[fault.verdict] if fault.step else _("**The working cannot be read.**")
        parts = [title.format(step=fault.step), fault.note]
        if fault.at is not None:
            line, column = self.text.count("\n", 0, fault.at), len(self.line_around(fault.at)[0])
            place = _("Look at line {line}, character {column}.")
            parts.append(place.format(line=line + 1, column=column + 1))
        return " ".join(filter(None, parts))

    @property
    def pointer(self) -> str:
        """The student's own line, with a mark at the place that cannot be read."""
        if not self.fault or self.fault.at is None:
            return ""
        before, after = self.line_around(self.fault.at)
        return re.sub(r"\s", " ", f"{before[-CONTEXT:]}▶{after[:CONTEXT]}")

    @property
    def typeset(self) -> str:
        """The working as it was understood, as a display with a mark on each line."""
        rows = [row(mark) for mark in self.marks if mark.claim]
        return f"$${environment('aligned', rows)}$$" if rows else ""

    def line_around(self, at: int) -> tuple[str, str]:
        return self.text[:at].split("\n")[-1], self.text[at:].split("\n")[0]

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"{self.message}\n\n{self.pointer}".strip()

    def _repr_markdown_(self) -> str:
        code = self.pointer and f"    {self.pointer}"  # An indented line is shown as it is.
        return "\n\n".join(filter(None, [self.typeset, self.message, code]))


def row(mark: Mark) -> str:
    assert mark.claim
    left, relation, right, opens = mark.claim
    words = {
        "holds": "",
        "defines": _("definition"),
        "false": _("false"),
        "unreadable": _("unreadable"),
        "unchecked": _("unchecked"),
    }
    verdict = rf"{TICKS.get(mark.verdict, '?')}\ \text{{{words[mark.verdict]}}}"
    step = f"{typeset_relation(relation)} {typeset(right)}" if relation else ""
    return rf"{typeset(left) if opens else ''} &{step} && ({mark.step})\ {verdict}"
