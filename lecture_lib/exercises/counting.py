"""How many of a lesson's exercises are done."""

from types import ModuleType

from lecture_lib.exercises.exercise import TRIED, Exercise
from lecture_lib.exercises.feedback import Feedback, PagePart
from lecture_lib.language import _
from lecture_lib.page import for_page


def tally(topic: ModuleType | None = None) -> Feedback:
    """Count the exercises of `topic`, or else all those checked so far, that passed last time."""
    if for_page():
        return PagePart("", part={"kind": "tally"})
    found = vars(topic).values() if topic else TRIED
    exercises = {each for each in found if isinstance(each, Exercise)}
    done = sum(TRIED.get(each, False) for each in exercises)
    words = _("**Exercises done: {done} of {count}.** Run this cell again to count afresh.")
    return Feedback(words.format(done=done, count=len(exercises)), passed=done == len(exercises))
