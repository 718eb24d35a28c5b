"""What only the course's own lessons are held to: every display is checked, and can fail."""

from dataclasses import replace
from functools import cache

from lecture_lib.checking.steps import Algebra
from lecture_lib.course import lessons
from tests.derivations.mutations import edited, unfailing_steps

PATHS = {path.stem: path for path in lessons.lesson_paths()}


@cache
def load_lesson(name):
    return Algebra.of(lessons.read(PATHS[name]))


def problems(lesson):
    """Describe each step that fails or goes unchecked, and each mark that points at nothing."""
    world = lesson.world
    steps = {(step.cell, step.number) for step in lesson.checker.steps}
    marks = [*world.wrong_steps.items(), *(mark[:2] for mark in world.arguments)]
    return [
        *(str(found) for found in lesson.findings() if found.is_fault or not found.inline),
        *(f"cell {cell} is only in the world" for cell in sorted(world.cells() - {*lesson.cells})),
        *(
            f"cell {cell}, step {number} is only in the world"
            for cell, numbers in marks
            for number in numbers
            if (cell, number) not in steps
        ),
    ]


def unfailing(lesson):
    reason = "no change to it is caught: use it in a later step, or give it a meaning in the world"
    return [f"{step}: {reason}\n    {step.text}" for step in unfailing_steps(lesson.checker)]


def mutated(lesson, cell, old, new):
    return replace(lesson, cells={**lesson.cells, cell: edited(lesson.cells[cell], old, new)})


def catches(lesson, mutation):
    """Return whether the edit makes a step false. The lesson must have none before it."""
    findings = mutated(lesson, *mutation).findings(since=mutation.cell)
    return any(finding.verdict == "false" for finding in findings)
