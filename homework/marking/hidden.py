"""The kinds of hidden test. Each gives a share of its part's marks, and says why.

They run in the marker's process. All that they take from a student is text and numbers.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from homework.handout import Task, drawn, numbers_fault, shape_fault, typed, working_fault
from homework.marking.kernel import NoAnswerError, StudentKernel
from homework.marking.key import Model
from homework.marking.words import _
from lecture_lib.derivations import CheckedWorking, Form
from lecture_lib.derivations.forms import outline
from lecture_lib.derivations.route import is_padded
from lecture_lib.exercises import DerivationExercise, Mistake

__all__ = ["Derivation", "Experiment", "Form", "Function", "Numbers"]

TYPED_TOLERANCE = 1e-3  # four significant digits, rounded or cut
COMPUTED_TOLERANCE = 1e-6

# Text of the model answer, what a mistaken student has in its place, and what to tell them.
Slips = Sequence[tuple[str, str, str]]


class Work(NamedTuple):
    """A student's code cells, and the kernel that has run them."""

    cells: list[str]
    kernel: StudentKernel

    def typed(self, name: str, fault_in: Callable[[Any], str]) -> Any:
        value = typed(name, self.cells)
        if value is ... or (isinstance(value, str) and value.strip() in ("", "...")):
            raise NoAnswerError(_("No answer was found."))
        if fault := fault_in(value):
            raise NoAnswerError(fault)
        return value


class Verdict(NamedTuple):
    share: float
    message: str


def agree(found: Any, expected: Any, tolerance: float = COMPUTED_TOLERANCE) -> bool:
    if shape_fault(found, np.shape(expected)):
        return False
    return np.allclose(np.asarray(found, dtype=float), expected, rtol=tolerance, atol=1e-9)


@dataclass
class Numbers:
    """A typed list, whose entries count equally."""

    name: str
    mistakes: Slips = ()

    def mark(self, work: Work, model: Model) -> Verdict:
        expected = model.names[self.name]
        found = work.typed(self.name, lambda value: numbers_fault(value, len(expected)))
        wrong = [i for i, e in enumerate(expected) if not agree(found[i], e, TYPED_TOLERANCE)]
        if not wrong:
            return Verdict(1, _("The numbers are right."))
        said = [_("Number {place} is wrong.").format(place=i + 1) for i in wrong]
        for right, slip, message in self.mistakes:
            slipped = model.slipped(right, slip)[self.name]
            if any(agree(found[i], slipped[i], TYPED_TOLERANCE) for i in wrong):
                said.append(_(message))
        return Verdict(1 - len(wrong) / len(expected), " ".join(said))


@dataclass
class Function:
    """A function, called on cases that count equally. A call that fails ends the test."""

    name: str
    cases: Sequence[tuple[Any, ...]]
    mistakes: Slips = ()

    def mark(self, work: Work, model: Model) -> Verdict:
        passed, missed, said = 0, [], []
        try:
            for case in self.cases:
                found, expected = work.kernel.call(self.name, case), model.names[self.name](*case)
                if fault := shape_fault(found, np.shape(expected)):
                    raise NoAnswerError(fault)
                if agree(found, expected):
                    passed += 1
                else:
                    missed.append((case, found))
        except NoAnswerError as reason:
            said.append(str(reason))
        for right, slip, message in self.mistakes if missed else ():
            slipped = model.slipped(right, slip)[self.name]
            if all(agree(found, slipped(*case)) for case, found in missed):
                said.insert(0, _(message))
        count = _("Right on {passed} of {count} cases.").format(
            passed=passed, count=len(self.cases)
        )
        return Verdict(passed / len(self.cases), " ".join([count, *said]))


@dataclass
class Experiment(Numbers):
    """Half for typed numbers, and half for a plot with the model's curves and labelled axes.

    Copied code draws the right plot for any id, so the plot counts only beside a right number.
    """

    axes: str = field(kw_only=True)

    def mark(self, work: Work, model: Model) -> Verdict:
        numbers = super().mark(work, model)
        if not numbers.share:
            return Verdict(0, numbers.message + " " + _("The plot counts once a number is right."))
        try:
            checks = list(self._plot_checks(work.kernel.plot(self.axes), model))
        except NoAnswerError as reason:
            return Verdict(numbers.share / 2, f"{numbers.message} {reason}")
        faults = [fault for fault in checks if fault]
        # Labels alone earn nothing.
        plot = 1 - len(faults) / len(checks) if not all(checks[:-1]) else 0
        said = " ".join([numbers.message, *(faults or [_("The plot is right.")])])
        return Verdict((numbers.share + plot) / 2, said)

    def _plot_checks(self, plot: dict[str, Any], model: Model) -> Iterator[str]:
        for place, curve in enumerate(drawn(model.names[self.axes])["curves"], start=1):
            is_there = any(agree(found, curve, TYPED_TOLERANCE) for found in plot["curves"])
            yield "" if is_there else _("Curve {place} is missing or wrong.").format(place=place)
        yield "" if plot["labelled"] else _("Both axes need a label.")


@dataclass
class Derivation:
    """Any true route earns full marks. Otherwise true lines from the start earn up to half.

    `goal` and `form` are for a task that does not show its goal. A mistake is a wrong line.
    """

    name: str
    task: Task
    goal: str = ""
    form: Form | None = None
    relation: str = "="
    mistakes: Sequence[tuple[str, str]] = ()

    def mark(self, work: Work, model: Model) -> Verdict:
        checked, fault = self._exercise().mark(work.typed(self.name, working_fault))
        sides = {outline(side) for m in checked.marks if m.claim for side in m.claim.sides}
        if not fault and len(sides) < 3:
            fault = _("The result is right, but a derivation needs a line in between.")
            return Verdict(0.5, f"{checked.typeset}\n\n{fault}")
        if not fault:
            return Verdict(1, checked.typeset + "\n\n" + _("Every step holds."))
        needed = self._true_lines(self._exercise().mark(model.names[self.name])[0])
        return Verdict(
            min(self._true_lines(checked) / needed, 1) / 2, f"{checked.typeset}\n\n{fault}"
        )

    def _exercise(self) -> DerivationExercise:
        form = self.form and replace(self.form, asks=_(self.form.asks))
        return DerivationExercise(
            start=self.task.start,
            goal=self.goal or self.task.goal,
            given=self.task.given,
            symbols=self.task.symbols,
            form=form,
            relation=self.relation,
            mistakes=[Mistake(line, _(message)) for line, message in self.mistakes],
            hints=(),
            explanation="",
        )

    def _true_lines(self, checked: CheckedWorking) -> int:
        """Count the different lines that true steps reach from the start."""
        opening = self._exercise().mark(f"= {self.task.start}")[0].marks[0].claim
        assert opening
        reached, lines = {outline(opening.left)}, set()
        for claim in (mark.claim for mark in checked.marks if mark.verdict == "holds"):
            if claim and outline(claim.left) in reached:
                reached.add(outline(claim.right))
                if not is_padded(claim.right, opening.left):
                    lines.add(outline(claim.right))
        return len(lines)
