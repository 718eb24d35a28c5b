"""The exercises of lesson 10: gradient descent, logistic regression and SMO."""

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

largest_step = AnswerExercise(
    kind="derive",
    answer=2 / 1400,
    mistakes=[
        Mistake(1 / 1400, _("That step lands on the bottom. A longer one can still converge.")),
        Mistake(2 / 140, _("The curvature has the squares of the inputs, so it grows 100 times.")),
        Mistake(2 / 14, _("That is the limit for the inputs 1, 2 and 3.")),
        Mistake(6 / 1400, _("Our cost is a sum over the examples, not a mean.")),
    ],
    hints=[
        _("The curvature is the second derivative of the cost. Differentiate twice."),
        _(r"The curvature is $\sum_n x_n^2$, and the limit is 2 divided by it."),
    ],
    explanation=_(
        r"The second derivative is $\sum_n x_n^2$, which is 1,400. So the limit is 2/1,400, about "
        "0.00143. Inputs that are 10 times larger need steps that are 100 times smaller."
    ),
)

cross_entropy = DerivationExercise(
    start="d/dt (-q log(g(t)) - (1 - q) log(1 - g(t)))",
    goal="g(t) - q",
    given=["g(t) := 1/(1 + exp(-t))"],
    working="""= d/dt (q log(1 + exp(-t)) + (1 - q) log(1 + exp(t)))
               = -q exp(-t)/(1 + exp(-t)) + (1 - q) exp(t)/(1 + exp(t))
               = -q (1 - g(t)) + (1 - q) g(t)
               = g(t) - q""",
    mistakes=[
        Mistake("q - g(t)", _("That is the slope of the log-likelihood. The loss is minus that.")),
        Mistake(
            "-q/g(t) + (1 - q)/(1 - g(t))",
            _("The chain rule also multiplies by the derivative of $g$."),
        ),
        Mistake(
            "q (1 - g(t)) + (1 - q) g(t)",
            _("The derivative of $e^{-t}$ brings a minus sign to the first term."),
        ),
    ],
    hints=[
        _(r"Write the two logarithms with $\log(1 + e^{-t})$ and $\log(1 + e^{t})$."),
        _("Differentiate each by the chain rule, and recognise $g(t)$ and $1 - g(t)$."),
    ],
    explanation=_(
        "The slope is the prediction minus the target, just as it is for the squared error."
    ),
)

poisson = DerivationExercise(
    start="grad_theta sum_n -log(exp(-mu_n) mu_n^(y_n) / y_n!)",
    goal="sum_n (exp(theta^T x_n) - y_n) x_n",
    symbols={"theta": "vector", "x_n": "vector", "y_n": "whole"},
    given=["mu_n := exp(theta^T x_n)"],
    form=Form(_("leave no derivative and no logarithm."), without=["grad", "log"]),
    working="""= grad_theta sum_n (exp(theta^T x_n) - y_n theta^T x_n + log(y_n!))
               = sum_n (exp(theta^T x_n) - y_n) x_n""",
    mistakes=[
        Mistake(
            "sum_n (y_n - exp(theta^T x_n)) x_n",
            _("That is the gradient of the log-likelihood. The cost is minus that."),
        ),
        Mistake(
            "sum_n (theta^T x_n - y_n) x_n",
            _("The derivative of an exponential is still an exponential."),
        ),
    ],
    hints=[
        _("Take the logarithm of each of the three factors first."),
        _(r"The factorial has no $\boldsymbol{\theta}$ in it, so its gradient is 0."),
    ],
    explanation=_(
        "Once more, each example contributes its input times the prediction minus the target."
    ),
)


def logistic_pass(Z: np.ndarray, y: np.ndarray, w: np.ndarray, eta: float) -> np.ndarray:
    for z, label in zip(Z, y, strict=True):
        pull = 1 / (1 + np.exp(label * (w @ z)))
        w = w + eta * pull * label * z
    return w


def _one_full_step(Z: np.ndarray, y: np.ndarray, w: np.ndarray, eta: float) -> np.ndarray:
    return w + eta * (y / (1 + np.exp(y * (Z @ w)))) @ Z


_draw = Sampler(10)
one_pass = FunctionExercise(
    reference=logistic_pass,
    inputs=[
        (np.array([[1.0, 2.0], [1.0, -1.0]]), np.array([1.0, -1.0]), np.zeros(2), 1.0),
        *(
            (_draw.array(N, d), _draw.labels(N), _draw.array(d, reach=reach), eta)
            for N, d, reach, eta in [
                (3, 1, 1, 0.5),
                (5, 3, 2, 0.1),
                (4, 5, 4, 2.5),
                (14, 2, 1, 0.3),
            ]
        ),
        (np.array([[1.0, -0.5]]), np.array([-1.0]), np.array([0.3, 0.2]), 0.05),
        (np.array([[6.0, -7.0], [5.0, 4.0]]), np.array([-1.0, 1.0]), np.array([9.0, 7.0]), 0.2),
        (np.array([[1.0, 5.0], [1.0, -6.0]]), np.array([1.0, -1.0]), np.array([-8.0, 0.5]), 0.4),
    ],
    mistakes=[
        Mistake(
            _one_full_step,
            _("That is one full step. Each example should see the weights that the last one left."),
        ),
        Mistake(
            lambda Z, y, w, eta: logistic_pass(Z, y, w, -eta),
            _("You are walking uphill. The gradient has a minus sign, and we subtract it."),
        ),
        Mistake(
            lambda Z, y, w, eta: -logistic_pass(Z, y, -w, -eta),
            _("The pull is the probability of the wrong label. You used that of the right one."),
        ),
    ],
    hints=[
        _("Loop over the rows of `Z` and the labels together, and change `w` inside the loop."),
        _("The pull is `1 / (1 + np.exp(label * (w @ z)))`."),
    ],
    explanation=_("Each example adds its features, times its label, its pull and the step size."),
)

next_smo_step = AnswerExercise(
    kind="predict",
    answer=(0.5, 0.3, 0.8, 0.0),
    mistakes=[
        Mistake((0.5, 0.5, 1.0, 0.0), _("That is the top of the parabola, but it passes $C$.")),
        Mistake(
            (0.5, 0.5, 0.8, 0.0),
            _("Shorten the move for both multipliers, or the two classes no longer balance."),
        ),
        Mistake(
            (0.5, -0.3, 0.8, 0.0),
            _("Example 2 has the label −1, so its multiplier rises with $t$."),
        ),
    ],
    hints=[
        _("The weights are now (1, 0). Find the two residuals from them."),
        _("Find the top of the parabola, then see how far each multiplier may go."),
    ],
    explanation=_(
        "The residuals of examples 3 and 2 are −1 and −3, and their squared distance is 4, so the "
        "top is at 0.5. Both multipliers rise with $t$, and that of example 3 reaches $C$ at 0.3. "
        "So they become 0.5, 0.3, 0.8 and 0. With no limit, this step would have reached lesson "
        "5's optimum."
    ),
)
