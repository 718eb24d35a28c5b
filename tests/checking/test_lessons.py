"""The course's own lessons pass `lecture check`."""

import pytest

from lecture_lib.checking import check_paths
from lecture_lib.course.lessons import lesson_paths


@pytest.mark.slow
@pytest.mark.parametrize("path", lesson_paths(), ids=lambda path: path.stem)
def test_the_lesson_has_no_faults(path):
    for line in check_paths([path]):  # which ends in an error if there is a fault
        print(line)
    assert line == f"{path}: no faults"
