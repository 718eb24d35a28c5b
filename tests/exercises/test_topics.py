"""Every exercise of every lesson."""

import re

import nbformat
import pytest

from tests.exercises.discovery import (
    code_of,
    every_exercise,
    exercises_of,
    notebook_paths,
    topic_of,
)

NOTEBOOKS = {number: nbformat.read(path, 4) for number, path in notebook_paths().items()}
EXERCISES = every_exercise()


@pytest.mark.parametrize("exercise", EXERCISES.values(), ids=EXERCISES)
def test_there_are_hints_named_mistakes_and_a_worked_solution(exercise):
    messages = [mistake.message for mistake in exercise.mistakes]
    assert len(set(messages)) == len(messages) > 0
    assert exercise.hints
    assert exercise.explanation
    assert exercise.explanation in exercise.solution().message


def lessons(numbers):
    topics = {number: topic_of(notebook) for number, notebook in NOTEBOOKS.items()}
    return pytest.mark.parametrize("number", numbers, ids=lambda n: f"{n:0>2}-{topics.get(n)}")


@lessons(range(1, 9))
def test_the_lesson_has_varied_exercises(number):
    kinds = [exercise.kind for exercise in exercises_of(topic_of(NOTEBOOKS[number])).values()]
    assert len(kinds) >= 4
    assert len(set(kinds)) >= 3
    assert "function" in kinds


@lessons(list(NOTEBOOKS))
def test_the_lesson_checks_every_exercise_and_gives_none_away(number):
    code = code_of(NOTEBOOKS[number])
    checked = set(re.findall(r"\bexercises\.(\w+)\.(?:check|box)\(", code))
    assert checked == set(exercises_of(topic_of(NOTEBOOKS[number])))
    # Lesson 0 may show how to ask for help.
    assert number == 0 or not re.search(r"\.(hint|solution)\(\)", code)


def test_every_module_with_exercises_belongs_to_a_lesson():
    used = {topic_of(notebook) for notebook in NOTEBOOKS.values()}
    assert {name.partition(".")[0] for name in EXERCISES} <= used
