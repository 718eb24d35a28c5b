"""`lecture check` on an instructor's notebook that has one fault of each kind."""

import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lecture_lib.checking import check_paths
from lecture_lib.course.lessons import LessonError

pytestmark = pytest.mark.slow

BESIDE = """
import numpy as np
from lecture_lib.exercises import FunctionExercise

def total(x):
    return np.sum(x)

early, late = (
    FunctionExercise(reference=total, inputs=[([1, 2],)], hints=[], explanation="") for _ in "12"
)
"""
EXPLORER = """
from lecture_lib import data
from lecture_lib.explorers import Explorer, Readout, Slider

class Wave(Explorer):
    description = "A wave."

    def datasets(self):
        return {"houses": data.six_points()}

    def controls(self):
        names = ["size", "speed", "turn", "unused", "fragile"]
        return [Slider(name, name, [0, 1, 2], 0) for name in names]

    def draw(self, axes, at):
        x = self.X
        y = 1 + at.size * np.cos(at.speed * x) + at.turn % 2 + 0.1 / (2 - at.fragile)
        axes[0].plot(x, y, color="black")
        return Readout({"unused": str(at.unused)})

class Jitter(Wave):
    def draw(self, axes, at):
        axes[0].plot(self.X, np.random.permutation(self.y) + np.random.random(), color="black")
        return Readout()

def show():
    display(Wave())
"""
# By cell id: its source, and the start of each fault expected there.
CELLS = {
    "imports": (
        "import ours\nfrom lecture_lib.exercises import *\nHELP = dict(hints=[], explanation='')",
        [],
    ),
    "raises": ("1 / 0", ["ZeroDivisionError"]),
    "syntax": ("def", ["SyntaxError"]),
    "raises-exception": ("1 / 0", []),
    "skip-execution": ("1 / 0", []),
    "empty": ("", []),
    "magic": ("%%capture\nprint(1)", []),
    "in-widget": ("from ipywidgets import interact\ninteract(lambda x: [][x], x=1)", ["IndexErr"]),
    "no-np-yet": (
        "def mine(x): ...\nours.early.check(mine)",
        ["exercise early: the shown solution does not pass here"],
    ),
    "np": ("import numpy as np", []),
    "has-np": ("ours.late.check(mine)", []),
    "solved": ("ours.late.check(lambda x: np.array(x)[..., :].sum())", []),
    "blank-passes": (
        "def mine(x):\n    ...\n    return 3\nours.late.check(mine)",
        ["the check passes with this cell's `...`"],
    ),
    "own-function": (
        "def double(x):\n    return 2 * x\n"
        "slips = [lambda x: x * x, lambda x: x, lambda x: x + 0, lambda x: 1 / 0]\n"
        "slips = [Mistake(slip, f'Slip {n}.') for n, slip in enumerate(slips)]\n"
        "own = FunctionExercise(reference=double, inputs=[(2,)], mistakes=slips, **HELP)\n"
        "own.check(...)",
        [
            "exercise own: mistake 1 passes",
            "exercise own: mistake 3 is not named",
            "exercise own: mistake 4 is not named",
        ],
    ),
    "reported-once": ("own.or_solution(...)", []),
    "lambda": (
        "FunctionExercise(reference=lambda x: x, inputs=[(2,)], **HELP).check(...)",
        ["exercise with no name: the shown solution does not run here: TypeError: Students read"],
    ),
    "choices": (
        "pick = AnswerExercise(kind='predict', answer='C', choices='AB', **HELP)\npick.check(...)",
        ["exercise pick: none of the choices passes"],
    ),
    "own-class": (
        "from dataclasses import dataclass\n@dataclass\nclass Lenient(AnswerExercise):\n"
        "    def check(self, attempt):\n        return Feedback('Fine.', passed=True)\n"
        "easy = Lenient(kind='predict', answer=1, **HELP)\neasy.check(2)",
        ["exercise easy: the blank passes"],
    ),
    "explorer": (EXPLORER, []),
    "shown": (
        "show()",
        [
            "Wave: moving the slider fragile raises ZeroDivisionError",
            "Wave: the slider unused does not change the picture",
        ],
    ),
    "restless": ("Jitter()", ["Jitter: the picture changes while no slider moves"]),
    "dies": ("import os\nos._exit(1)", ["the run stopped here"]),
    "never-reached": ("1 / 0", []),
}


def report_on(*paths):
    lines = []
    with pytest.raises(LessonError, match=r"\d+ fault") as ending:
        lines.extend(check_paths(paths))
    return lines, str(ending.value)


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("週一 class")
    (folder / "ours.py").write_text(BESIDE)
    cells = [
        new_code_cell(source, id=name, metadata={"tags": [name]})
        for name, (source, _) in CELLS.items()
    ]
    path = folder / "week.ipynb"
    nbformat.write(new_notebook(cells=[new_markdown_cell("# Week 1"), *cells]), path)
    before = path.read_bytes()
    lines, ending = report_on(folder)
    assert path.read_bytes() == before
    return path, lines, ending


@pytest.mark.parametrize("name", CELLS)
def test_each_cell_gets_its_own_faults_and_no_others(checked, name):
    path, lines, _ = checked
    place = f"{path}, cell {list(CELLS).index(name) + 2} (id {name}): "
    found = [line.removeprefix(place) for line in lines if line.startswith(place)]
    expected = CELLS[name][1]
    assert len(found) == len(expected), found
    assert all(map(str.startswith, found, expected)), found


def test_the_faults_are_counted_and_give_their_cause(checked):
    _, lines, ending = checked
    assert ending == f"{sum(len(faults) for _, faults in CELLS.values())} fault(s) found."
    assert any(re.search("no-np-yet.*NameError: name 'np'", line, re.DOTALL) for line in lines)


def test_a_path_that_cannot_be_checked_is_a_fault_and_hides_no_other(tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "torn.ipynb").write_text("{")
    nbformat.write(new_notebook(cells=[new_markdown_cell("Words.")]), tmp_path / "words.ipynb")
    lines, ending = report_on(tmp_path / "empty", tmp_path / "missing.ipynb", tmp_path)
    assert ending == "3 fault(s) found."
    for line, said in zip(
        lines,
        ["empty holds no", "missing.ipynb cannot", "torn.ipynb cannot", "words.ipynb: no faults"],
        strict=True,
    ):
        assert said in line
