"""The exercises of lesson 11: support vector regression and the lasso."""

import numpy as np

from lecture_lib.exercises import (
    AnswerExercise,
    DerivationExercise,
    Form,
    FunctionExercise,
    Mistake,
)
from lecture_lib.exercises.sampling import Sampler
from lecture_lib.language import _

three_residuals = AnswerExercise(
    kind="predict",
    answer=(0.0, 2.0, -2.0),
    mistakes=[
        Mistake((0.0, 2.0, 2.0), _("A point below the tube pulls down, so its $c_n$ is negative.")),
        Mistake(
            (0.0, -2.0, 2.0), _("A positive residual is a point above the curve: it pulls up.")
        ),
        Mistake((0.0, 0.8, -2.0), _("Outside the tube, the pull does not depend on the slack.")),
        Mistake((0.4, 1.8, -3.0), _("Coefficients in proportion to residuals are kernel ridge's.")),
    ],
    hints=[_("Decide whether each point is inside the tube, above it or below it.")],
    explanation=_(
        "The first point is inside the tube, so its coefficient is 0. The second is above it and "
        "the third below it. Both have slack, so they pull with the full $C$: 2 and −2."
    ),
)

zero_is_best = DerivationExercise(
    start="1/2 N theta^2 - N u theta + lambda |theta|",
    goal="0",
    relation=">=",
    symbols={"N": "positive", "lam": "positive"},
    given=["N |u| <= lambda"],
    working=""">= 1/2 N theta^2 - N |u| |theta| + lambda |theta|
               = 1/2 N theta^2 + (lambda - N |u|) |theta|
               >= 0""",
    mistakes=[
        Mistake(
            "1/2 N theta^2 + (lambda - N u) |theta|",
            _(r"That takes $\theta$ to be positive. Take the absolute value of $u$ as well."),
        ),
        Mistake(
            "1/2 N theta^2 + lambda |theta|",
            _("The middle term can be negative, so dropping it can raise the sum."),
        ),
    ],
    hints=[
        _("A product is never more than the product of the absolute values."),
        _(r"Collect the two terms in $\lvert \theta \rvert$, and use what is given."),
    ],
    explanation=_(
        "A move away from 0 adds at least as much to the penalty as it takes off the squared error."
    ),
)

three_coefficients = AnswerExercise(
    kind="derive",
    answer=(0.4, -0.2, 0.0),
    mistakes=[
        Mistake((0.4, -0.4, -0.05), _("Each coefficient moves towards 0, and stops there.")),
        Mistake((0.4, -0.2, -0.05), _("A coefficient stops at 0. It does not cross it.")),
        Mistake((0.5, -0.3, 0.0), _("The lasso also shrinks the coefficients that it keeps.")),
        Mistake((0.0, 0.0, 0.0), _(r"The threshold is $\lambda$ divided by $N$.")),
    ],
    hints=[_(r"With uncorrelated features, treat each coefficient alone. Find $\lambda/N$.")],
    explanation=_(
        "The threshold is 0.1. Each coefficient moves that far towards 0, or stops at 0 if it is "
        "nearer: 0.4, −0.2 and 0."
    ),
)


def lasso_pass(X: np.ndarray, y: np.ndarray, theta: np.ndarray, penalty: float) -> np.ndarray:
    theta = theta.copy()
    for j, column in enumerate(X.T):
        theta[j] = 0
        pull = column @ (y - X @ theta)
        theta[j] = (pull - np.clip(pull, -penalty, penalty)) / (column @ column)
    return theta


def _all_at_once(X: np.ndarray, y: np.ndarray, theta: np.ndarray, penalty: float) -> np.ndarray:
    squares = np.sum(X**2, axis=0)
    pulls = X.T @ (y - X @ theta) + squares * theta
    return (pulls - pulls.clip(-penalty, penalty)) / squares


_draw = Sampler(11)
one_pass = FunctionExercise(
    reference=lasso_pass,
    inputs=[
        (np.array([[1.0, 1.0], [1.0, 0.0]]), np.array([3.0, 2.0]), np.zeros(2), 1.0),
        *(
            (_draw.array(N, d, reach=reach), _draw.array(N, reach=8), _draw.array(d, reach=5), lam)
            for N, d, reach, lam in [
                (3, 1, 1, 0.3),
                (4, 3, 0.5, 0.05),
                (5, 4, 2, 9.5),
                (3, 6, 6, 2.5),
                (14, 2, 3, 30.0),
                (2, 5, 0.3, 0.6),
            ]
        ),
    ],
    mistakes=[
        Mistake(_all_at_once, _("Each coefficient should see the new values of those before it.")),
        Mistake(
            lambda X, y, theta, penalty: lasso_pass(X, y, theta, 0),
            _("That is least squares. Move each inner product towards 0 by the penalty first."),
        ),
        Mistake(
            lambda X, y, theta, penalty: lasso_pass(X, y, theta, penalty / len(y)),
            _("Dividing by the column's squared length already does the job of dividing by $N$."),
        ),
    ],
    hints=[
        _("Set `theta[j]` to 0. Then `y - X @ theta` is what the other features leave."),
        _("`p - np.clip(p, -penalty, penalty)` moves `p` towards 0, and stops there."),
    ],
    explanation=_("Each coefficient in turn solves the lasso for one feature, on what is left."),
)

ridge_dual = DerivationExercise(
    start="1/2 theta^T theta + C/2 sum_n r_n^2 + sum_n nu_n (y_n - theta^T z_n - r_n)",
    goal="sum_n nu_n y_n - 1/(2C) sum_n nu_n^2 - 1/2 sum_n sum_m nu_n nu_m z_n^T z_m",
    symbols=dict.fromkeys(["theta", "z_n", "nu", "y"], "vector") | {"K": "matrix", "C": "positive"},
    given=["theta := sum_n nu_n z_n", "r_n := nu_n / C", "K_nm := z_n^T z_m"],
    form=Form(_(r"leave neither $\boldsymbol{\theta}$ nor $r_n$."), without=["theta", "r"]),
    working="""= sum_n nu_n y_n + sum_n (C/2 r_n^2 - nu_n r_n) - 1/2 theta^T theta
               = sum_n nu_n y_n - 1/(2C) sum_n nu_n^2 - 1/2 theta^T theta
               = sum_n nu_n y_n - 1/(2C) sum_n nu_n^2 - 1/2 sum_n sum_m nu_n nu_m z_n^T z_m""",
    mistakes=[
        Mistake(
            "sum_n nu_n y_n + 1/(2C) sum_n nu_n^2 - 1/2 theta^T theta",
            _("Two terms hold $r_n$. The second is negative, and twice the size of the first."),
        ),
        Mistake(
            "sum_n nu_n y_n - 1/(2C) sum_n nu_n^2 + 1/2 theta^T theta",
            _(r"The last sum also gives $-\boldsymbol{\theta}^\top \boldsymbol{\theta}$."),
        ),
    ],
    hints=[
        _(r"Split the last sum in three. One part contains the sum for $\boldsymbol{\theta}$."),
        _("Collect the terms in $r_n$, then substitute."),
    ],
    explanation=_(
        "This is the tube's dual with squares in place of absolute values, and no constraints. "
        "A square has no corner, so kernel ridge keeps every point."
    ),
)
