"""Lesson 1's exercises."""

import numpy as np

from lecture_lib import data
from lecture_lib.exercises import (
    AnswerExercise,
    DerivationExercise,
    Form,
    FunctionExercise,
    Mistake,
)
from lecture_lib.exercises.sampling import Sampler
from lecture_lib.language import _

_draw = Sampler(1)

through_the_origin = AnswerExercise(
    kind="derive",
    answer=19 / 14,
    decimals=3,
    mistakes=[
        Mistake(1.5, _(r"That is $\sum_n y_n / \sum_n x_n$. The chain rule gives a factor $x_n$.")),
        Mistake(0.5, _("That is the slope of the best line with an intercept. This one has none.")),
        Mistake(19 / 36, _(r"Square each $x_n$ first, and then add.")),
        Mistake(-19 / 14, _("A sign has slipped. These points need a line that rises.")),
    ],
    hints=[
        _(r"The derivative of $y_n - c\,x_n$ with respect to $c$ is $-x_n$."),
        _(r"You should reach $c \sum_n x_n^2 = \sum_n x_n y_n$."),
    ],
    explanation=_(
        "By the chain rule,\n\n"
        r"$$\frac{\partial}{\partial c} \frac{1}{2} \sum_n (y_n - c\,x_n)^2"
        r" = c \sum_n x_n^2 - \sum_n x_n y_n$$"
        "\n\n"
        r"This is 0 when $c = \sum_n x_n y_n / \sum_n x_n^2$, here 19/14, about 1.357. It is "
        "the normal equation of a design matrix with no column of ones."
    ),
)


def fit_plane(features: np.ndarray, y: np.ndarray) -> np.ndarray:
    X = np.column_stack([np.ones(len(y)), features])
    return np.linalg.solve(X.T @ X, X.T @ y)


plane = FunctionExercise(
    reference=fit_plane,
    inputs=[
        (np.array([[0.0, 0], [1, 0], [0, 1], [2, 1]]), np.array([1.0, 3, 4, 9])),
        *(
            (_draw.array(n, d), _draw.array(n))
            for n, d in [(2, 1), (5, 1), (3, 2), (6, 2), (9, 3), (30, 6)]
        ),
        (_draw.array(7, 2, reach=50), _draw.array(7, reach=500)),
    ],
    mistakes=[
        Mistake(
            lambda features, y: np.linalg.lstsq(features, y)[0],
            _("There is no intercept. The design matrix needs a column of ones."),
        ),
        Mistake(
            lambda features, y: np.roll(fit_plane(features, y), -1),
            _("The intercept has come last. Put the column of ones first."),
        ),
        Mistake(
            lambda features, y: np.append(y.sum(), y @ features),
            _(r"That is $X^\top \mathbf{y}$, the right-hand side. Now solve the equations."),
        ),
        Mistake(
            lambda features, y: np.append(y.mean(), fit_plane(features, y)[1:]),
            _("The slopes are right. The intercept is the mean of `y` only for centred features."),
        ),
    ],
    hints=[
        _("Build the design matrix first. It has one more column than `features`."),
        _("`np.column_stack` can join a vector of ones to a matrix."),
    ],
    explanation=_("Put a column of ones before the features. The normal equations do not change."),
)

fourth_powers = DerivationExercise(
    start="grad_theta 1/4 sum_n (y_n - theta^T x_n)^4",
    goal="-sum_n (y_n - theta^T x_n)^3 x_n",
    symbols={"theta": "vector", "x_n": "vector"},
    given=["r_n := y_n - theta^T x_n"],
    form=Form(_("leave no derivative."), without=["grad"]),
    working="""= sum_n (y_n - theta^T x_n)^3 grad_theta (y_n - theta^T x_n)
               = -sum_n (y_n - theta^T x_n)^3 x_n""",
    mistakes=[
        Mistake(
            "sum_n (y_n - theta^T x_n)^3 x_n",
            _("The prediction is subtracted, so the chain rule brings a minus sign."),
        ),
        Mistake(
            "-1/4 sum_n (y_n - theta^T x_n)^3 x_n",
            _("The power brings down a 4, which cancels the quarter."),
        ),
        Mistake(
            "sum_n (y_n - theta^T x_n)^3",
            _("Multiply by the gradient of the residual too. That makes the result a vector."),
        ),
    ],
    hints=[
        _(r"The derivative of $\frac{1}{4} r^4$ is $r^3$. Use the chain rule on each term."),
        _(r"The gradient of the residual is $-\mathbf{x}_n$, as it was for squares."),
    ],
    explanation=_(
        "Each house now pulls with the cube of its residual, so large misses have far more "
        r"say. The equations are cubic in $\boldsymbol{\theta}$, and no inverse solves them."
    ),
)

cauchy_noise = DerivationExercise(
    start="log prod_n 1/(pi c (1 + r_n^2/c^2))",
    goal="-N log(pi c) - sum_n log(1 + r_n^2/c^2)",
    symbols={"c": "positive"},
    form=Form(
        _(r"leave no product over $n$, and no $\pi$ inside a sum."),
        without=["prod"],
        outside_sums=["pi"],
    ),
    working="""= sum_n log(1/(pi c (1 + r_n^2/c^2)))
               = sum_n (-log(pi c) - log(1 + r_n^2/c^2))
               = -N log(pi c) - sum_n log(1 + r_n^2/c^2)""",
    mistakes=[
        Mistake(
            "-log(pi c) - sum_n log(1 + r_n^2/c^2)",
            _("Every point brings its own constant, so that term needs a factor $N$."),
        ),
        Mistake(
            "-N log(pi c) + sum_n log(1 + r_n^2/c^2)",
            _("The bracket is in the denominator, so its log is subtracted."),
        ),
        Mistake(
            "-N log(pi c) - sum_n r_n^2/c^2",
            _("This density has no exponential to undo, so the log stays."),
        ),
    ],
    hints=[
        _("The log of a product is a sum of logs. Type it as `sum_n log(…)`."),
        _(r"Use $\log(1/(uv)) = -\log u - \log v$, then add up the $N$ equal terms."),
    ],
    explanation=_(
        r"A residual now costs $\log(1 + r_n^2/c^2)$. That grows even more slowly than the "
        "absolute value, so a very distant outlier hardly pulls on the line at all."
    ),
)

log_of_a_product = AnswerExercise(
    kind="wrong step",
    answer=2,
    choices=[1, 2, 3],
    mistakes=[
        Mistake(1, _("Line 1 is right: the log of a product is the sum of the logs.")),
        Mistake(3, _("Line 3 follows from the one above it. The fault is earlier.")),
    ],
    hints=[_(r"Is $\log(uv)$ equal to $\log u \cdot \log v$? Try $u = 1$.")],
    explanation=_(
        "Line 2 multiplies two logs that should be added:\n\n"
        r"$$\ell(\boldsymbol{\theta}) = \sum_n \left(\log \frac{1}{\sqrt{2\pi}\,\sigma}"
        r" - \frac{r_n^2}{2\sigma^2}\right)$$"
        "\n\n"
        r"The slip matters. When $\sigma$ is above 0.4 the first log is negative, so the "
        "student's formula would reward a line for missing the points."
    ),
)


def gaussian_log_likelihood(y: np.ndarray, predicted: np.ndarray, sigma: float) -> float:
    J = np.sum((y - predicted) ** 2) / 2
    return len(y) * np.log(1 / (np.sqrt(2 * np.pi) * sigma)) - J / sigma**2


def _densities(y: np.ndarray, predicted: np.ndarray, sigma: float) -> np.ndarray:
    return np.exp(-((y - predicted) ** 2) / (2 * sigma**2)) / (np.sqrt(2 * np.pi) * sigma)


def _slipped(
    y: np.ndarray, predicted: np.ndarray, sigma: float, constants: int, divisor: float
) -> float:
    constant = np.log(1 / (np.sqrt(2 * np.pi) * sigma))
    return constants * constant - np.sum((y - predicted) ** 2) / divisor


log_likelihood = FunctionExercise(
    reference=gaussian_log_likelihood,
    inputs=[
        (np.array([1.0, 2.0]), np.array([1.0, 3.0]), 0.5),
        (np.array([0.5, 1.0, 4.0]), np.array([1.0, -1.0, 2.5]), 3.0),
        *((_draw.array(n), _draw.array(n), _draw.number(0.3, 4)) for n in (1, 4, 7)),
        (np.array([0.02, -0.01]), np.array([0.01, 0.01]), 0.01),  # a density can be above 1
        (np.array([0.0, 50.0]), np.array([0.0, 0.0]), 1.0),  # L itself rounds to 0 here
        (np.linspace(0, 900, 300), np.full(300, 450.0), 200.0),  # and here so does its constant
    ],
    mistakes=[
        Mistake(
            lambda y, h, sigma: _slipped(y, h, sigma, len(y), sigma**2),
            _(r"The squares are divided by $2\sigma^2$. You left out the 2."),
        ),
        Mistake(
            lambda y, h, sigma: _slipped(y, h, sigma, len(y), 2 * sigma),
            _(r"You divided by $2\sigma$. It should be $2\sigma^2$."),
        ),
        Mistake(
            lambda y, h, sigma: _slipped(y, h, sigma, 1, 2 * sigma**2),
            _("Every point brings its own constant, so that term needs a factor $N$."),
        ),
        Mistake(
            lambda y, h, sigma: _slipped(y, h, sigma, 0, 2 * sigma**2),
            _(r"The first term is missing. It moves no line, but it is part of $\ell$."),
        ),
        Mistake(
            lambda y, h, sigma: gaussian_log_likelihood(y, h, sigma) + len(y) * np.log(sigma) / 2,
            _(r"The root covers only $2\pi$. Under it, $\sigma$ would have to be squared."),
        ),
        Mistake(
            lambda y, h, sigma: -gaussian_log_likelihood(y, h, sigma),
            _(r"That is $-\ell$. Larger residuals must give a smaller result."),
        ),
        Mistake(
            lambda y, h, sigma: np.prod(_densities(y, h, sigma)),
            _("That is the likelihood $L$. The exercise asks for its log."),
        ),
        Mistake(
            lambda y, h, sigma: np.log(np.prod(_densities(y, h, sigma))),
            _(
                "Right on paper, but a tiny density rounds to 0 before you take its log. Use the "
                "last line of the derivation, which has no exponential."
            ),
        ),
        Mistake(
            lambda y, h, sigma: np.sum(np.log(_densities(y, h, sigma))),
            _(
                "Nearly. Far from the line one density rounds to 0 by itself, so let the log undo "
                "the exponential on paper first."
            ),
        ),
        Mistake(
            lambda y, h, sigma: (
                np.log((np.sqrt(2 * np.pi) * sigma) ** -len(y))
                + _slipped(y, h, sigma, 0, 2 * sigma**2)
            ),
            _(
                "Right on paper, but with many points the constant's $N$th power is beyond the "
                "computer's range. Take the log first, then multiply by $N$."
            ),
        ),
    ],
    hints=[
        _("Compute $J$ first: half the sum of the squared residuals."),
        _(r"Then $\ell$ is $N$ times a log, minus $J/\sigma^2$. In code, $N$ is `len(y)`."),
    ],
    explanation=_("The last line of the derivation needs no exponential, so nothing rounds to 0."),
)

_x, _y = data.six_points()
_intercept, _slope = fit_plane(_x, _y).tolist()
_fitted = _intercept + _slope * _x
_sigma = float(np.std(_y - _fitted))
_peak = float(gaussian_log_likelihood(_y, _fitted, _sigma))

every_house_twice = AnswerExercise(
    kind="predict",
    answer=(_slope, _sigma, 2 * _peak),
    mistakes=[
        Mistake((_slope, _sigma, _peak), _(r"$\ell$ is a sum, and it now has twelve terms.")),
        Mistake(
            (_slope, _sigma, _peak**2), _("It is $L$ that is squared. What happens to its log?")
        ),
        Mistake(
            (_slope, _sigma / np.sqrt(2), 2 * _peak),
            _(r"$\hat{\sigma}$ is the size of the noise, which more data does not shrink."),
        ),
        Mistake(
            (_slope, _sigma * np.sqrt(2), 2 * _peak),
            _(r"$\hat{\sigma}^2$ is a mean. The sum of squares doubles, and so does $N$."),
        ),
    ],
    hints=[
        _("What happens to $J$, for every line? Does its minimum move?"),
        _(r"Look at how $N$ and $J$ enter the formulas for $\hat{\sigma}^2$ and $\ell$."),
    ],
    explanation=_(
        r"$J$ doubles for every line, so the best slope is still 0.247. $N$ doubles too, so "
        r"$\hat{\sigma}$ is still 0.184, and $\ell$ doubles to 3.28. The peak of $\ell$ is now "
        "sharper, as if we knew more. We do not: the copies break the assumption of independence."
    ),
    decimals=2,
)

the_comma = AnswerExercise(
    kind="wrong step",
    answer=3,
    choices=[1, 2, 3, 4],
    mistakes=[
        Mistake(1, _("Step 1 is right. That is just what the semicolon means.")),
        Mistake(2, _("Step 2 is right. The formula is the same, and only its reading changes.")),
        Mistake(4, _("Step 4 is right. It is Bayes' rule.")),
    ],
    hints=[_("Who chooses a hyperparameter? What must a quantity be, to have a density?")],
    explanation=_(
        r"Step 3 is wrong. A Bayesian $\boldsymbol{\theta}$ is a random variable with a prior, "
        "and the data turn that prior into a posterior. A hyperparameter is a setting that is "
        "fixed before the fit, such as the width of the prior. Step 4 shows the clash: a fixed "
        "setting would have no density to update."
    ),
)
