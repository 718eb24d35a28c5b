"""Lesson 0's exercises, which are there to show how exercises work."""

import numpy as np

from lecture_lib.exercises import DerivationExercise, FunctionExercise, Mistake
from lecture_lib.exercises.sampling import Sampler
from lecture_lib.language import _

_draw = Sampler(0)


def sum_of_squared_gaps(y: np.ndarray, predicted: np.ndarray) -> float:
    return np.sum((y - predicted) ** 2)


squared_gaps = FunctionExercise(
    reference=sum_of_squared_gaps,
    inputs=[
        (np.array([1.0, 2.0]), np.array([3.0, 1.0])),
        (np.array([0.5, 1.0, 4.0]), np.array([1.0, 1.0, 1.5])),
        *((_draw.array(n), _draw.array(n)) for n in (1, 4, 7, 30)),
        (np.array([40.0, -12.5]), np.array([39.9, -12.2])),
    ],
    mistakes=[
        Mistake(
            lambda y, predicted: np.sum(y - predicted) ** 2,
            _("You added the gaps and then squared. Square first, or opposite gaps cancel."),
        ),
        Mistake(
            lambda y, predicted: np.mean((y - predicted) ** 2),
            _("That is the mean of the squared gaps. The task asks for their sum."),
        ),
        Mistake(
            lambda y, predicted: np.sum(y**2 - predicted**2),
            _("You squared each array and then subtracted. Subtract first."),
        ),
        Mistake(
            lambda y, predicted: (y - predicted) ** 2,
            _("Those are the squared gaps. Now add them up."),
        ),
    ],
    hints=[
        _("`y - predicted` is an array of all the gaps."),
        _("`** 2` squares every entry of an array, and `np.sum` adds the entries up."),
    ],
    explanation=_("Subtract, square each gap, then add. NumPy does each step for all the points."),
)

two_squares = DerivationExercise(
    start="(y + c)^2 + (y - c)^2",
    goal="2y^2 + 2c^2",
    working="""= y^2 + 2yc + c^2 + y^2 - 2yc + c^2
               = 2y^2 + 2c^2""",
    mistakes=[
        Mistake(
            "y^2 + c^2 + y^2 - c^2",
            _("The square of $-c$ is $+c^2$, and each square also has a middle term."),
        ),
        Mistake("2y^2 + 4yc + 2c^2", _("The second middle term is negative.")),
    ],
    hints=[
        _(
            "Type `=`, and then both squares multiplied out. Put the goal on the next line, "
            "after another `=`."
        )
    ],
    explanation=_("Multiply out. The two middle terms cancel."),
)
