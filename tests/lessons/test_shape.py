"""What every taught lesson has: an honest time, pictures on its slides, and questions."""

import pytest

from lecture_lib.course.cells import slide_type, tags
from lecture_lib.course.lessons import lesson_paths, read
from lecture_lib.publish.markup import is_picture
from tests.support.pace import core_and_whole
from tests.support.prose import numbers_in

LECTURES = [path for path in lesson_paths() if path.name[:2] not in ("00", "09", "A-")]
SITTINGS = {"05": 2}

pytestmark = pytest.mark.parametrize("path", LECTURES, ids=lambda path: path.stem)


def test_the_core_path_takes_about_an_hour_and_the_lesson_says_how_long(path):
    core, whole = core_and_whole(read(path))
    assert core <= 75 * SITTINGS.get(path.name[:2], 1)
    stated = numbers_in(path.name[:2], "time")
    assert all(any(abs(said - time) <= 5 for said in stated) for time in (core, whole)), (
        core,
        whole,
    )


def test_no_five_slides_in_a_row_lack_a_picture(path):
    bare = []
    for cell in read(path).cells:
        if slide_type(cell) in ("slide", "subslide"):
            assert len(bare) < 5, bare
            bare.append(cell.id)
        if slide_type(cell) not in ("skip", "notes") and any(
            map(is_picture, cell.get("outputs", []))
        ):
            bare = []
    assert len(bare) < 5, bare


def test_the_room_gets_two_or_three_questions_each_with_one_right_option(path):
    questions = [cell for cell in read(path).cells if "question" in tags(cell)]
    assert 2 <= len(questions) <= 3
    for cell in questions:
        assert slide_type(cell) == "slide"
        assert cell.source.count("**Correct.**") == 1
        assert cell.source.count("**Not yet.**") == cell.source.count("<details>") - 1 >= 2


def test_at_least_two_exercises_take_a_derivation(path):
    assert (
        sum(".box()" in cell.source for cell in read(path).cells if cell.cell_type == "code") >= 2
    )
