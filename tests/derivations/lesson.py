"""A lesson's displays and its world, and everything that is wrong with them."""

import importlib
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import nbformat

from lecture_lib.derivations.checker import Checker
from tests.derivations.mutations import edited, unfailing_steps
from lecture_lib.derivations.steps import SOLUTION, read_steps
from lecture_lib.derivations.world import World
from tests.exercises.discovery import exercises_of, notebook_paths, topic_of

INLINE = re.compile(r"(?<!\$)\$([^$\n]+)\$(?!\$)")


@dataclass(frozen=True)
class Lesson:
    name: str
    cells: dict
    world: World

    @cached_property
    def checker(self):
        return Checker(read_steps(self.cells, self.world), self.world)

    def describe(self, step, reason):
        return f"{self.name}, {step}: {reason}\n    {step.text}"

    def problems(self):
        """Describe each step that fails, and each mark that points at nothing."""
        steps = {(step.cell, step.number) for step in self.checker.steps}
        marks = [(cell, (1,)) for cell in sorted(self.world.cells())]
        marks += [*self.world.wrong_steps.items(), *(mark[:2] for mark in self.world.arguments)]
        return [self.describe(step, reason) for step, reason, _ in self.checker.failures()] + [
            f"{self.name}, cell {cell}, step {number}: it is in the world but not in the lesson"
            for cell, numbers in marks
            for number in numbers
            if (cell, number) not in steps
        ]

    def unfailing(self):
        reason = (
            "no change to it is caught: use it in a later step, or give it a meaning in the world"
        )
        return [self.describe(step, reason) for step in unfailing_steps(self.checker)]

    def mutated(self, cell, old, new):
        return Lesson(
            self.name, self.cells | {cell: edited(self.cells[cell], old, new)}, self.world
        )

    def catches(self, mutation):
        """Return whether the edit makes a step false that was not false before."""
        checker = self.mutated(*mutation).checker
        onwards = list(self.cells)[list(self.cells).index(mutation.cell) :]
        suspects = [step for step in checker.steps if step.cell in onwards]
        for failure in checker.failures(suspects):
            before = [step for step in self.checker.steps if str(step) == str(failure.step)]
            if failure.is_false and not any(self.checker.failures(before)):
                return True
        return False


def load_world(number):
    module = f"lesson_{number:02}"
    if not (Path(__file__).parent / "worlds" / f"{module}.py").exists():
        return World()
    return importlib.import_module(f"tests.derivations.worlds.{module}").world


def load_lesson(number):
    path = notebook_paths()[number]
    notebook = nbformat.read(path, 4)
    cells = cells_of(notebook, exercises_of(topic_of(notebook)))
    world = load_world(number)
    if "recap" in cells:
        cells["recap"] = with_claims_displayed(cells["recap"], world.restated)
    return Lesson(path.stem, cells, world)


def with_claims_displayed(recap, restated):
    """Make a display of each inline equation, and of each formula that the world gives a name."""
    for words, meaning in restated.items():
        found = re.search(INLINE.pattern.join(map(re.escape, words.split("{}"))), recap)
        if not found:
            raise LookupError(f"the recap has no formula at: {words}")
        recap = f"{recap[: found.start(1)]}{meaning} = {recap[found.start(1) :]}"
    return INLINE.sub(lambda maths: f"${maths[0]}$" if "=" in maths[1] else maths[0], recap)


def cells_of(notebook, exercises):
    """Return the Markdown of each cell, with each exercise's texts where it is first checked."""
    cells = {}
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cells[cell.id] = cell.source
            continue
        for name in re.findall(r"\b(\w+)\.check\(", cell.source):
            if exercise := exercises.get(name):
                messages = [mistake.message for mistake in exercise.mistakes]
                texts = [exercise.explanation, *exercise.hints, *messages]
                cells.setdefault(SOLUTION + name, "\n\n".join(texts))
    return cells
