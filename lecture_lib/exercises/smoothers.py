"""Lesson 8's exercises."""

import numpy as np

from lecture_lib.exercises import AnswerExercise, DerivationExercise, FunctionExercise, Mistake
from lecture_lib.exercises.sampling import Sampler
from lecture_lib.language import _

_draw = Sampler(8)

tau_from_gamma = AnswerExercise(
    kind="derive",
    answer=0.1,
    mistakes=[
        Mistake(0.01, _(r"That is $\tau^2$. Take its square root.")),
        Mistake(50**-0.5, _(r"You solved $\gamma = 1/\tau^2$. The denominator has a 2 in it.")),
        Mistake(10, _(r"That is $1/\tau$. A large $\gamma$ is a narrow bell.")),
        Mistake(1 / 5000, _(r"You put 50 in the place of $\tau$. It is the value of $\gamma$.")),
    ],
    hints=[_(r"Multiply both sides of $\gamma = 1/(2\tau^2)$ by $\tau^2/\gamma$.")],
    explanation=_(
        "Solve for the bandwidth:\n\n"
        r"$$\tau = \frac{1}{\sqrt{2\gamma}}$$"
        "\n\n"
        r"With $\gamma = 50$ this is 0.1. It is a distance, so you can compare it with the "
        "spacing of your points. That is a quick way to see whether a value is sensible."
    ),
)

one_point = AnswerExercise(
    kind="derive",
    answer=4 * np.exp(-0.5),
    decimals=2,
    mistakes=[
        Mistake(4, _("That is the prediction at the point itself. The bump is lower farther off.")),
        Mistake(6 * np.exp(-0.5), _(r"You left out $\lambda$, which shrinks $\alpha_1$.")),
        Mistake(
            12 * np.exp(-0.5),
            _(r"$\alpha_1$ is the residual over $\lambda$, and the residual is less than $y_1$."),
        ),
        Mistake(4 * np.exp(-1), _(r"At distance $\tau$ the exponent is $-1/2$.")),
        Mistake(6, _("The bump is not divided by a total weight, so it fades with distance.")),
    ],
    hints=[
        _("The Gram matrix has one entry. What is the kernel of a point with itself?"),
        _(r"Solve $(1 + \lambda)\,\alpha_1 = y_1$, then multiply by $K$ at that distance."),
    ],
    explanation=_(
        r"The Gram matrix is the number 1, so $\alpha_1$ is 6/1.5 = 4. One bandwidth away,"
        "\n\n"
        r"$$\frac{6}{1 + 0.5}\, e^{-1/2} \approx 2.43$$"
        "\n\n"
        "The prediction is shrunk twice: by the penalty, and by the distance."
    ),
)

inverse_of_a_sum = AnswerExercise(
    kind="wrong step",
    answer=2,
    choices=[1, 2, 3],
    mistakes=[
        Mistake(1, _(r"Step 1 puts in the solution for $\boldsymbol{\alpha}$, and is right.")),
        Mistake(3, _("Step 3 multiplies out correctly. The error is already there.")),
    ],
    hints=[_(r"Try it with one point, so that $K$ is the number 1, and with $\lambda = 1$.")],
    explanation=_(
        "Step 2 is wrong: the inverse of a sum is not the sum of the inverses, even for numbers. "
        "The true fitted values are\n\n"
        r"$$K \boldsymbol{\alpha} = \mathbf{y} - \lambda \boldsymbol{\alpha}$$"
        "\n\n"
        r"A check on the result would have caught it: a small $\lambda$ should bring the fit "
        "close to the targets, and the student's formula sends it to infinity."
    ),
)

shifted_targets = AnswerExercise(
    kind="predict",
    answer=(100, 0),
    mistakes=[
        Mistake((100, 100), _("Kernel ridge has no intercept. What do its weights sum to there?")),
        Mistake((0, 0), _("A local line has an intercept, and its weights always sum to 1.")),
        Mistake((0, 100), _("The order is locally weighted first, then kernel ridge.")),
    ],
    hints=[_(r"Put $y_n + 100$ in $\sum_n s_n y_n$, and split the sum in two.")],
    explanation=_(
        "A linear smoother's prediction rises by 100 times the sum of its weights. That sum is "
        "always 1 for the local line. Far from the data it is 0 for kernel ridge. So the answers "
        "of kernel ridge depend on where your scale has its zero, unless you centre the targets."
    ),
)


def kernel_ridge_weights(x: np.ndarray, query: float, tau: float, ridge: float) -> np.ndarray:
    gamma = 1 / (2 * tau**2)
    K = np.exp(-gamma * (x[:, None] - x) ** 2)
    k = np.exp(-gamma * (x - query) ** 2)
    return np.linalg.solve(K + ridge * np.eye(len(x)), k)


def _ridge_on_every_entry(x: np.ndarray, query: float, tau: float, ridge: float) -> np.ndarray:
    return np.linalg.solve(_bell(x[:, None], x, tau) + ridge, _bell(x, query, tau))


def _bell(x: np.ndarray, centre: np.ndarray | float, tau: float) -> np.ndarray:
    return np.exp(-((x - centre) ** 2) / (2 * tau**2))


def _normalised(x: np.ndarray, query: float, tau: float, ridge: float) -> np.ndarray:
    weights = kernel_ridge_weights(x, query, tau, ridge)
    return weights / weights.sum()


ridge_weights = FunctionExercise(
    reference=kernel_ridge_weights,
    inputs=[
        (np.array([0.0, 1.0]), 0.25, 0.6, 0.5),
        (np.array([-2, 0, 1.5, 4]), 3.0, 1.5, 0.1),
        (np.array([1.0, -0.5, 0.0]), -0.5, 0.4, 0.001),  # on a point, with hardly any penalty
        *(
            (_draw.spread(n), _draw.number(-4, 4), _draw.number(0.6, 1.2), _draw.number(0.1, 4))
            for n in (1, 3, 5, 8)
        ),
        (np.array([10.0, 14.0, 18.0]), 25.0, 9.0, 0.002),  # beyond the data, weights exceed 1
    ],
    mistakes=[
        Mistake(
            lambda x, query, tau, ridge: kernel_ridge_weights(x, query, (2 * tau) ** -0.5, ridge),
            _(r"You used $\tau$ as if it were $\gamma$. Convert it first."),
        ),
        Mistake(
            lambda x, query, tau, ridge: kernel_ridge_weights(x, query, tau / np.sqrt(2), ridge),
            _(r"You used $\gamma = 1/\tau^2$. The denominator has a 2 in it."),
        ),
        Mistake(
            _ridge_on_every_entry,
            _(r"`K + ridge` adds $\lambda$ to every entry. Add it to the diagonal only."),
        ),
        Mistake(
            lambda x, query, tau, ridge: kernel_ridge_weights(x, query, tau, 0),
            _(r"You left out $\lambda I$."),
        ),
        Mistake(
            lambda x, query, tau, ridge: _bell(x, query, tau),
            _(r"That is the bell $\mathbf{k}$ itself. It must still go through the inverse."),
        ),
        Mistake(
            lambda x, query, tau, ridge: kernel_ridge_weights(x, query, tau, len(x) * ridge),
            _(r"You added $N\lambda$ to the diagonal. Our cost is a sum, so $\lambda$ is enough."),
        ),
        Mistake(_normalised, _("Do not divide by the sum. These weights need not sum to 1.")),
    ],
    hints=[
        _("`x[:, None] - x` is the matrix of all the differences between inputs."),
        _(r"Solve $(K + \lambda I)\,\mathbf{s} = \mathbf{k}$ with `np.linalg.solve`."),
    ],
    explanation=_(
        "This is the system that fits the model, with the query's bell in place of the targets. "
        "The function needs no targets at all."
    ),
)

second_route = DerivationExercise(
    start="grad_alpha (1/2 ||y - K alpha||^2 + lambda/2 alpha^T K alpha)",
    goal="K ((K + lambda I) alpha - y)",
    symbols={"K": "symmetric", "alpha": "vector", "y": "vector", "lam": "positive"},
    working="""= -K (y - K alpha) + lambda K alpha
               = K (K alpha + lambda alpha - y)
               = K ((K + lambda I) alpha - y)""",
    mistakes=[
        Mistake(
            "K (y - K alpha) + lambda K alpha",
            _("The residual falls as the prediction rises, so the chain rule gives a minus."),
        ),
        Mistake(
            "-K (y - K alpha) + lambda alpha",
            _("This penalty has the matrix in it, and so has its gradient."),
        ),
        Mistake(
            "-K (y - K alpha) + lambda/2 K alpha",
            _(r"$\boldsymbol{\alpha}$ appears twice in the penalty, which cancels the half."),
        ),
    ],
    hints=[
        _("The first term is lesson 1's cost, with $K$ in the place of $X$."),
        _(
            r"For a symmetric $K$, the gradient of $\boldsymbol{\alpha}^\top K "
            r"\boldsymbol{\alpha}$ is $2K\boldsymbol{\alpha}$. Then take $K$ out on the left."
        ),
    ],
    explanation=_(
        "The outer bracket is zero when the lesson's equations hold, so their solution makes this "
        "gradient zero. This route never mentions a feature."
    ),
)

trough_bias = DerivationExercise(
    start="sum_n s_n (x_n - q)^2",
    goal="sum_n s_n x_n^2 - q^2",
    given=["sum_n s_n = 1", "q := sum_n s_n x_n"],
    working="""= sum_n s_n x_n^2 - 2 q sum_n s_n x_n + q^2 sum_n s_n
               = sum_n s_n x_n^2 - 2 q^2 + q^2
               = sum_n s_n x_n^2 - q^2""",
    mistakes=[
        Mistake("sum_n s_n x_n^2 + q^2", _("The cross term is missing. It does not sum to 0.")),
        Mistake("sum_n s_n x_n^2", _("The cross term of a square appears twice.")),
    ],
    hints=[
        _("Multiply out the square, and take the query outside each sum."),
        _("Two of the three sums are given by the rules."),
    ],
    explanation=_(
        "With no negative weight, the start is a sum of terms that are at least 0. So the local "
        "line passes above a trough, and a wider bell makes that worse. Only negative weights, "
        "like the lobes of kernel ridge, can cancel this bias."
    ),
)
