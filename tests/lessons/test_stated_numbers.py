"""The check on a lesson's numbers leaves its words free, and lets no wrong number through."""

import itertools
import re

import numpy as np
import pytest

from tests.support import prose
from tests.support.prose import Spelled

SENTENCE = "In lesson 2 the line says 1.36, and $h(7) = −0.45$. Four of 2,930 houses miss by 8%."
RESULTS = "1.36", 7, -0.45, Spelled(4), 2930, f"{0.08:.0%}"


@pytest.fixture
def passes(monkeypatch):
    def check(markdown, *values):
        monkeypatch.setattr(prose, "sources", lambda _: {"cell": prose.without_words(markdown)})
        try:
            prose.assert_states("00", "cell", *values)
        except AssertionError:
            return False
        return True

    return check


@pytest.mark.parametrize(
    "markdown",
    [
        SENTENCE,
        SENTENCE.replace("says", "predicts"),
        "We get 1.36 from the two fits (see Exercise 7.1 and [lesson 7](07-a.ipynb)), "
        "while size 7 costs $-0.45$ with $x^7$. Only 4 in 2930 are 8 per cent out, or 12 at most.",
    ],
)
def test_any_wording_passes(passes, markdown):
    assert passes(markdown, *RESULTS)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [("1.36", "1.37"), ("1.36", "11.36"), ("1.36", "1.361"), ("−0", "0"), ("Four", "Five")],
)
def test_a_wrong_number_fails(passes, right, wrong):
    assert not passes(SENTENCE.replace(right, wrong), *RESULTS)


def test_a_twin_cannot_stand_in_for_a_wrong_number(passes):
    assert not passes("The slope is 0.25 and the noise 0.25.", 0.25)
    assert passes("The slope is 0.25 and the noise 0.25.", 0.25, 0.25)
    assert not passes("The slope is 0.52 and the noise 0.25.", 0.25, 0.25)
    assert not passes("Degree 3 gives two diagnoses.", 2)


def test_every_change_and_every_swap_fails_among_repeated_numbers(passes):
    for stated in np.random.default_rng(0).integers(4, size=(30, 5)).tolist():
        changed = [[*stated[:n], stated[n] + 1, *stated[n + 1 :]] for n in range(5)]
        for numbers in {*itertools.permutations(stated), *map(tuple, changed)}:
            markdown = " then ".join(map(str, numbers))
            assert passes(markdown, stated) == (list(numbers) == stated)


def test_a_check_with_no_number_is_refused(passes):
    assert not passes(SENTENCE)
    assert not passes(SENTENCE, 1.36, "the line says")


@pytest.mark.parametrize("lesson", [f"{number:02}" for number in range(10)])
def test_the_tests_of_a_lesson_cannot_see_its_words(lesson):
    """So each run of them is a run on reworded prose."""
    words = re.findall("[a-z]{3,}", prose.text_of(lesson, "title").lower())
    assert set(words) <= set(prose.NUMBER_WORDS)
