"""Lesson 12's exercises."""

import numpy as np

from lecture_lib.exercises import AnswerExercise, DerivationExercise, FunctionExercise, Mistake
from lecture_lib.exercises.sampling import Sampler
from lecture_lib.language import _

_draw = Sampler(12)

prior_guess = DerivationExercise(
    start="(y - t)^2 + lambda (t - a)^2",
    goal="(1 + lambda) (t - (y + lambda a)/(1 + lambda))^2 + lambda (y - a)^2/(1 + lambda)",
    symbols={"lam": "positive"},
    working="""= (1 + λ) t^2 - 2 (y + λ a) t + y^2 + λ a^2
        = (1 + λ) (t - (y + λ a)/(1 + λ))^2 - (y + λ a)^2/(1 + λ) + y^2 + λ a^2
        = (1 + λ) (t - (y + λ a)/(1 + λ))^2 + λ (y - a)^2/(1 + λ)""",
    mistakes=[
        Mistake(
            "(1 + λ) (t - (y + λ a)/(1 + λ))^2 + y^2 + λ a^2",
            _("The square brings a constant of its own. Subtract it again."),
        ),
        Mistake(
            "(1 + λ) t^2 - 2 (y + a) t + y^2 + λ a^2",
            _(r"$\lambda$ multiplies all three terms of the second square."),
        ),
    ],
    hints=[
        _("Multiply out, and collect the terms in $t^2$ and in $t$."),
        _("Write the square that has those two terms, and subtract the constant that it adds."),
    ],
    explanation=_(
        "The centre of the square is the posterior mean. It is a weighted average of "
        r"the measurement and the prior's guess, and the guess counts as $\lambda$ "
        "measurements."
    ),
)

new_sale = AnswerExercise(
    kind="derive",
    answer=1.96 * 0.6,
    decimals=2,
    mistakes=[
        Mistake(
            1.96 * 0.2**0.5, _("That is the interval for the line. A new target has noise as well.")
        ),
        Mistake(
            1.96 * (0.2**0.5 + 0.4), _("You added standard deviations. It is variances that add.")
        ),
        Mistake(
            1.96 * 1.56**0.5,
            _("You left out the covariance of intercept and slope, which comes in twice."),
        ),
        Mistake(
            1.96 * 0.36, _("Take the square root of the variance before you multiply by 1.96.")
        ),
        Mistake(1.96 * 0.6**0.5, _(r"The variance of the noise is $\sigma^2$, not $\sigma$.")),
    ],
    hints=[
        _(
            r"The feature vector is $(1, 3)$. Find $\mathbf{x}^\top \Sigma \mathbf{x}$ "
            "first."
        )
    ],
    explanation=_(
        "The line's variance is 0.5 − 1.2 + 0.9 = 0.2, and the noise adds 0.16:"
        "\n\n"
        r"$$1.96 \sqrt{0.2 + 0.16} \approx 1.18$$"
        "\n\n"
        "The negative covariance helps: an intercept that is too high comes with a "
        "slope that is too low."
    ),
)

tripled_targets = AnswerExercise(
    kind="predict",
    answer=(3, 1),
    mistakes=[
        Mistake((3, 3), _(r"Look for $\mathbf{y}$ in the formula for the variance. Is it there?")),
        Mistake(
            (3, 9),
            _("A variance would grow ninefold if it scaled with the targets. Does this one?"),
        ),
        Mistake((1, 1), _("The mean is a weighted sum of the targets, as in lesson 8.")),
        Mistake((1, 3), _("Give the factor for the mean first.")),
    ],
    hints=[_("Which of the two boxed formulas of the kernel form contains the targets?")],
    explanation=_(
        "The mean is linear in the targets, so it triples. The variance depends only on"
        r" the inputs, the kernel and $\sigma$, so the band keeps its width. It learns "
        r"how large the targets are only if you choose $\sigma_0$ and $\sigma$ again."
    ),
)

at_the_inputs = DerivationExercise(
    start="K - K (K + sigma^2 I)^-1 K",
    goal="sigma^2 K (K + sigma^2 I)^-1",
    symbols={"K": "positive definite", "sigma": "positive"},
    given=["Sigma_y := K + sigma^2 I"],
    working="""= K - K (K + sigma^2 I)^-1 (K + sigma^2 I - sigma^2 I)
        = K - K + sigma^2 K (K + sigma^2 I)^-1
        = sigma^2 K (K + sigma^2 I)^-1""",
    mistakes=[
        Mistake(
            "K - K (K^-1 + I/sigma^2) K", _("The inverse of a sum is not the sum of the inverses.")
        ),
        Mistake("-sigma^2 K (K + sigma^2 I)^-1", _("Two minus signs meet in the last term.")),
    ],
    hints=[
        _(
            r"Add and subtract $\sigma^2 I$ in the last $K$, so that part of it cancels the "
            "inverse."
        )
    ],
    explanation=_(
        r"The result is $\sigma^2$ times the matrix that takes the targets to the fitted"
        r" values. So the variance at a training input is $\sigma^2$ times the weight of"
        " its own target, and it vanishes with the noise."
    ),
)


def new_target_sd(x: np.ndarray, query: float, gamma: float, sigma: float) -> float:
    Sigma_y = np.exp(-gamma * (x[:, None] - x) ** 2) + sigma**2 * np.eye(len(x))
    k = np.exp(-gamma * (x - query) ** 2)
    return np.sqrt(1 - k @ np.linalg.solve(Sigma_y, k) + sigma**2)


def _curve_sd(x: np.ndarray, query: float, gamma: float, sigma: float) -> float:
    return np.sqrt(new_target_sd(x, query, gamma, sigma) ** 2 - sigma**2)


new_target = FunctionExercise(
    reference=new_target_sd,
    inputs=[
        (np.array([0.0]), 0.0, 1.0, 0.5),
        (np.array([0.0, 1.0]), 0.25, 2.0, 0.3),
        (np.array([0.0, 1.0]), 0.3, 9.0, 0.1),
        *(
            (_draw.spread(n), _draw.number(-3, 3), _draw.number(0.2, 3), _draw.number(0.1, 2))
            for n in (2, 3, 5, 8)
        ),
        (np.array([10.0, 14.0, 14.0, 18.0]), 21.0, 0.02, 0.05),
        (np.array([-1.0, 0.5]), 0.4, 8.0, 6.0),
        (np.array([9.0, -4.0, 2.0]), -1.0, 0.03, 0.4),
    ],
    mistakes=[
        Mistake(
            _curve_sd, _("That is the doubt about the curve. Add the variance of the new noise.")
        ),
        Mistake(
            lambda *given: new_target_sd(*given) ** 2,
            _("That is the variance. Take its square root."),
        ),
        Mistake(
            lambda x, query, gamma, sigma: _curve_sd(x, query, gamma, sigma) + sigma,
            _("You added standard deviations. It is variances that add."),
        ),
        Mistake(
            lambda x, query, gamma, sigma: new_target_sd(x, query, gamma, sigma**0.5),
            _(r"The variance of the noise is $\sigma^2$, not $\sigma$."),
        ),
    ],
    hints=[
        _(
            r"`x[:, None] - x` holds every difference of two inputs. Build $\Sigma_\text{y}$"
            r" and $\mathbf{k}$."
        ),
        _(
            "The kernel of the query with itself is 1. The noise comes in twice: in "
            r"$\Sigma_\text{y}$, and at the end."
        ),
    ],
    explanation=_(
        "Start from the prior's variance, subtract what the points explain, and add the"
        " new target's noise. No targets are needed, so you can find the band before "
        "you measure anything."
    ),
)
