"""Lesson 0: what its text says of its explorer, its exercises and its times."""

import re
from functools import partial

import numpy as np
from numpy.testing import assert_allclose

from lecture_lib import check_working, data, explorers
from lecture_lib.course.lessons import lesson_folder, read
from lecture_lib.exercises import start as exercises
from tests.support.drawn import drawn
from tests.support.pace import MINUTES, core_and_whole
from tests.support.prose import assert_states, text_of

states = partial(assert_states, "00")
x, y = data.six_points()
LESSON = read(lesson_folder() / "00-start-here.ipynb")


def source_of(cell_id):
    return next(cell.source for cell in LESSON.cells if cell.id == cell_id)


def test_the_best_slope():
    slope = f"{np.polyfit(x, y, 1)[0]:.2f}"
    states("explorer-notes", slope)
    states("explorer-how", slope, 0.25)


def test_the_gaps_join_the_houses_to_the_line_and_their_squares_are_summed():
    explorer = explorers.FirstLine(slope=0.1)
    shown, predicted = drawn(explorer), y.mean() + 0.1 * (x - x.mean())
    assert_allclose(shown["points"].T, [x, y])
    assert_allclose(shown["gaps"][0::3].T, [x, y])
    assert_allclose(shown["gaps"][1::3].T, [x, predicted])
    total = np.sum((y - predicted) ** 2)
    assert explorer.readout.numbers["Sum of squared gaps"] == f"{total:.3g}"


def test_the_suggested_mistake_is_named():
    (mistake,) = re.findall(r"`return (.*?)`", text_of("00", "exercise-how"))
    verdict = exercises.squared_gaps.check(eval(f"lambda y, predicted: {mistake}"))
    assert "added the gaps and then squared" in verdict.message


def test_the_example_working_and_every_spelling_in_the_table_are_read():
    (example,) = re.findall(r"(?s)```text(.*?)```", source_of("working"))
    assert check_working(example).passed
    pairs = [
        pair
        for row in source_of("working-task").splitlines()[2:5]
        for pair in zip(re.findall(r"\$(.*?)\$", row), re.findall("`(.*?)`", row), strict=True)
    ]
    assert len(pairs) == 7
    for latex, typed in pairs:
        assert check_working(f"{latex} = {typed}").passed, typed


def test_the_derivation_takes_the_route_that_the_task_describes_and_no_leap():
    start, goal = re.findall("`(.*?)`", source_of("working-task"))[-2:]
    middle = "= y^2 + 2yc + c^2 + (y - c)^2"
    assert exercises.two_squares.check(f"{start}\n{middle}\n= {goal}")
    assert exercises.two_squares.check(f"{middle}\n= {goal}")
    assert not exercises.two_squares.check(f"= {goal}")


def test_the_times_are_those_of_the_estimate():
    states("intro", 5 * round(core_and_whole(LESSON)[1] / 5))
    states("map-how", round(1 / MINUTES["word"]), MINUTES["answer"], MINUTES["derivation"])
