"""Lesson 9's exercises: choosing a method, preparing rows without a leak, and rare classes."""

import numpy as np

from lecture_lib.exercises import AnswerExercise, FunctionExercise, Mistake
from lecture_lib.exercises.sampling import Sampler
from lecture_lib.language import _

_draw = Sampler(9)

simplest_good_enough = AnswerExercise(
    kind="predict",
    answer=2,
    choices=[1, 2, 3, 4],
    mistakes=[
        Mistake(
            1,
            _("Add the standard error of the method with the lowest mean, not each method's own."),
        ),
        Mistake(3, _("That one is good enough, but a simpler one is too.")),
        Mistake(4, _("That has the lowest mean. Is its lead larger than its standard error?")),
    ],
    hints=[_("Find the lowest mean, and add its standard error. Which means are below that sum?")],
    explanation=_(
        "The lowest mean is 40 and its standard error is 3, so any mean up to 43 is good enough. "
        "Methods 2, 3 and 4 qualify, and method 2 is the simplest of them."
    ),
)


def prepare(fit: np.ndarray, new: np.ndarray) -> np.ndarray:
    median = np.nanmedian(fit)
    filled = np.where(np.isnan(fit), median, fit)
    return (np.where(np.isnan(new), median, new) - filled.mean()) / filled.std()


def _filled(values: np.ndarray, fill: float) -> np.ndarray:
    return np.where(np.isnan(values), fill, values)


def _with_gaps(count: int) -> np.ndarray:
    return np.where(np.arange(count) % 3 == 1, np.nan, _draw.array(count))


def _by_mean(fit: np.ndarray, new: np.ndarray) -> np.ndarray:
    return prepare(_filled(fit, np.nanmean(fit)), _filled(new, np.nanmean(fit)))


prepare_rows = FunctionExercise(
    reference=prepare,
    inputs=[
        (np.array([1.0, 2.0, np.nan, 7.0]), np.array([3.0, np.nan, 10.0])),
        (np.array([np.nan, 40.0, -12.5, 9.0, 75.0]), np.array([np.nan, 400.0, -300.0, 2.5])),
        *((_with_gaps(fit), _with_gaps(new)) for fit, new in [(5, 3), (9, 6), (30, 12)]),
    ],
    mistakes=[
        Mistake(
            lambda fit, new: prepare(new, new),
            _("You took the median, mean and spread from `new`. All three must come from `fit`."),
        ),
        Mistake(
            lambda fit, new: prepare(np.append(fit, new), new),
            _("You learned from `fit` and `new` together. That is the leak."),
        ),
        Mistake(_by_mean, _("You filled the gaps with the mean. Use the median.")),
        Mistake(
            lambda fit, new: (_filled(new, np.nanmedian(fit)) - np.nanmean(fit)) / np.nanstd(fit),
            _("Fill the gaps of `fit` too, before you take its mean and spread."),
        ),
    ],
    hints=[
        _("`np.nanmedian(fit)` is the median of the values that are there."),
        _("`np.where(np.isnan(new), median, new)` fills the gaps of `new`."),
    ],
    explanation=_(
        "All three numbers come from `fit`. So a new row is prepared in the same way whichever "
        "other new rows arrive with it, just as it will be when the model is in use."
    ),
)

balanced_error = AnswerExercise(
    kind="derive",
    answer=0.31,
    mistakes=[
        Mistake(
            0.049, _("That is the plain share of wrong rows. Find the share in each class first.")
        ),
        Mistake(0.62, _("That is the sum of the two shares. Take their mean.")),
        Mistake(0.6, _("That is the share among the ill alone. The healthy count too.")),
        Mistake(0.69, _("That is the balanced accuracy. The error is 1 minus it.")),
    ],
    hints=[_("What share of the ill is called healthy? What share of the healthy is called ill?")],
    explanation=_(
        "It misses 30 of the 50 ill, a share of 0.6, and 19 of the 950 healthy, a share of 0.02. "
        "Their mean is 0.31. The plain error is 0.049, hardly better than the 0.05 of calling "
        "everyone healthy, whose balanced error is 0.5."
    ),
)
