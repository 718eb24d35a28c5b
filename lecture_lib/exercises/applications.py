"""Lesson 13's exercises."""

import numpy as np

from lecture_lib.exercises import AnswerExercise, DerivationExercise, FunctionExercise, Mistake
from lecture_lib.exercises.sampling import Sampler
from lecture_lib.language import _

_draw = Sampler(13)

alphabet = AnswerExercise(
    kind="predict",
    answer=(325, 200),
    mistakes=[
        Mistake((650, 200), _("A against B is the same SVM as B against A.")),
        Mistake((325, 2600), _("Each SVM sees the images of its own two classes only.")),
        Mistake((325, 100), _("Each SVM needs the images of both its classes.")),
        Mistake((26, 2600), _("That is one against the rest.")),
    ],
    hints=[_("Each of the 26 letters meets 25 others. How often does that count each pair?")],
    explanation=_(
        "There are 26 × 25 / 2 = 325 pairs, each with 200 images. Their Gram matrices "
        "have 13 million entries in all. Those of one against the rest would have 176 "
        "million."
    ),
)

papaya = AnswerExercise(
    kind="derive",
    answer=5,
    mistakes=[
        Mistake(2, _("That is the number of different pieces in common. Repeats count too.")),
        Mistake(3, _("Multiply the two counts of a piece: each copy matches each copy.")),
        Mistake(4, _("Pieces overlap, so `ap` is one too.")),
        Mistake(
            6, _("You added the counts of each shared piece. An inner product multiplies them.")
        ),
    ],
    hints=[_("List the five pieces of the first word and the three of the second.")],
    explanation=_(
        "Both words have `pa` twice, which makes 4 matches, and `ap` once, which makes 1 more."
    ),
)

one_cosine = DerivationExercise(
    start="(1 + exp(-gamma (2t)^2))/2 - (exp(-gamma t^2))^2",
    goal="(1 - exp(-2 gamma t^2))^2/2",
    symbols={"gamma": "positive"},
    working="""= (1 + exp(-4 gamma t^2))/2 - exp(-2 gamma t^2)
        = (1 - 2 exp(-2 gamma t^2) + exp(-4 gamma t^2))/2
        = (1 - exp(-2 gamma t^2))^2/2""",
    mistakes=[
        Mistake(
            "(1 + exp(-2 gamma t^2))/2 - exp(-2 gamma t^2)", _("The 2 in $(2t)^2$ is squared too.")
        ),
        Mistake(
            "(1 + exp(-4 gamma t^2))/2 - exp(-gamma^2 t^4)",
            _("Squaring an exponential doubles its exponent. It does not square it."),
        ),
    ],
    hints=[_(r"Write both exponentials as powers of $e^{-2\gamma t^2}$, over one denominator.")],
    explanation=_(
        "The variance is 0 for equal inputs and nearly 1/2 for distant ones. The mean "
        "of $M/2$ independent cosines therefore has a standard deviation of at most "
        r"$1/\sqrt{M}$, however many entries an input has."
    ),
)

rare_disease = AnswerExercise(
    kind="derive",
    answer=(0.8, 0.16),
    decimals=2,
    mistakes=[
        Mistake((0.16, 0.8), _("Recall divides by the true cases, and precision by the alarms.")),
        Mistake((0.8, 0.19), _("The alarms include the true ones as well as the false ones.")),
        Mistake(
            (0.8, 0.96), _("The second number is the accuracy. Precision looks only at the alarms.")
        ),
    ],
    hints=[_("How many people are ill? How many set off an alarm?")],
    explanation=_(
        "It finds 8 of the 10, but only 8 of its 50 alarms are true. When a class is "
        "rare, even a low rate of false alarms can swamp it."
    ),
)


def confusion_counts(truth: np.ndarray, predicted: np.ndarray, classes: int) -> np.ndarray:
    counts = np.zeros((classes, classes))
    for row, column in zip(truth, predicted, strict=True):
        counts[row, column] += 1
    return counts


confusion = FunctionExercise(
    reference=confusion_counts,
    inputs=[
        (np.array([0, 0, 0, 1]), np.array([0, 1, 1, 1]), 2),
        (np.array([2, 0]), np.array([0, 0]), 4),  # some classes never occur
        *(
            (*_draw.random.integers(c, size=(2, n)), c)
            for n, c in [(1, 1), (9, 3), (40, 2), (30, 10)]
        ),
    ],
    mistakes=[
        Mistake(
            lambda *given: confusion_counts(*given).T,
            _("The true class picks the row, and the predicted class the column."),
        ),
        Mistake(
            lambda *given: np.minimum(confusion_counts(*given), 1),
            _(
                "A repeated pair was counted once. Indexing with whole arrays does that, so use"
                " a loop."
            ),
        ),
    ],
    hints=[_("Start from a square matrix of zeros, and add 1 for each example.")],
    explanation=_(
        "Each example adds to one entry. A diagonal entry divided by its row's sum is "
        "that class's recall, and divided by its column's sum is its precision."
    ),
)

one_landmark = DerivationExercise(
    start="||u - (u^T v)/(v^T v) v||^2",
    goal="u^T u - (u^T v)^2/(v^T v)",
    symbols={"u": "vector", "v": "vector"},
    working="""= u^T u - 2 (u^T v)/(v^T v) u^T v + ((u^T v)/(v^T v))^2 v^T v
        = u^T u - 2 (u^T v)^2/(v^T v) + (u^T v)^2/(v^T v)
        = u^T u - (u^T v)^2/(v^T v)""",
    mistakes=[
        Mistake("u^T u + (u^T v)^2/(v^T v)", _("The square of a difference has a cross term too.")),
        Mistake(
            "u^T u - 2 (u^T v)^2/(v^T v) + u^T v",
            _("The number in front of the landmark's vector is squared too."),
        ),
    ],
    hints=[_("The fraction is just a number. Expand the squared length into three terms.")],
    explanation=_(
        "Every term is a kernel value. For the Gaussian kernel, the loss is 1 minus the"
        " square of the kernel between the input and the landmark: nothing at the "
        "landmark, and everything far from it."
    ),
)
