"""Lesson 2's exercises."""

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

_draw = Sampler(2)

missing_term = AnswerExercise(
    kind="wrong step",
    answer=2,
    choices=[1, 2, 3],
    mistakes=[
        Mistake(1, _("Step 1 writes out all six terms of the polynomial, correctly.")),
        Mistake(3, _("Step 3 takes a factor $x$ out of each term of the sum above it, correctly.")),
    ],
    hints=[_("Put $x = 0$ in each row."), _("Count the terms in each row.")],
    explanation=_(
        r"Step 2 loses $\theta_0$. The sum must start at $j = 0$, where $x^0 = 1$. From $j = 1$ it "
        "has five parameters, and the curve is forced through the origin. The best such curve "
        "misses the six houses: its squared residuals sum to 0.012524."
    ),
)

another_house = AnswerExercise(
    kind="predict",
    answer=0.55,
    mistakes=[
        Mistake(1.0, _("That is the change. Add it to the old prediction, −0.45.")),
        Mistake(-1.2, _("You used the weight of house 3. House 4 has its own.")),
        Mistake(-1.45, _("Check the sign. The price rises, and its weight is positive.")),
        Mistake(-0.4, _("The prediction moves by 0.05 times that house's weight.")),
    ],
    hints=[_("Find the number that multiplies $y_4$ in the formula for $h(7)$.")],
    explanation=_(
        "The weight of $y_4$ is 20, so $h(7)$ rises by 1, from −0.45 to 0.55. A change of 3% "
        "in one price moves the prediction by more than half the price of the dearest house."
    ),
)

shortcut_for_a_constant = DerivationExercise(
    start="y_n - (N ybar - y_n)/(N - 1)",
    goal="(y_n - ybar)/(1 - 1/N)",
    given=["N > 1"],
    working="""= ((N - 1) y_n - N ybar + y_n)/(N - 1)
               = N (y_n - ybar)/(N - 1)
               = (y_n - ybar)/(1 - 1/N)""",
    mistakes=[
        Mistake(
            "((N - 1) y_n - N ybar - y_n)/(N - 1)",
            _("The minus sign before the fraction changes the sign of both its terms."),
        ),
        Mistake("(y_n - ybar)/(N - 1)", _("A factor $N$ has been lost from the top.")),
    ],
    hints=[
        _("Put both terms over $N - 1$, and collect the top."),
        _("Then divide the top and the bottom by $N$."),
    ],
    explanation=_(
        "The miss is the training residual divided by 1 minus the leverage, as the shortcut says. "
        "With many houses each has little leverage, and training error is nearly honest."
    ),
)


def k_fold_error(x: np.ndarray, y: np.ndarray, degree: int, k: int) -> float:
    fold = np.arange(len(x)) % k
    h = np.empty(len(x))
    for held in range(k):
        out = fold == held
        theta = np.linalg.lstsq(np.vander(x[~out], degree + 1), y[~out], rcond=None)[0]
        h[out] = np.vander(x[out], degree + 1) @ theta
    return float(np.mean((y - h) ** 2))


def _mean_of_folds(x: np.ndarray, y: np.ndarray, degree: int, k: int) -> float:
    folds = [np.arange(len(x)) % k == held for held in range(k)]
    misses = [y[f] - np.polyval(np.polyfit(x[~f], y[~f], degree), x[f]) for f in folds]
    return float(np.mean([np.mean(miss**2) for miss in misses]))


def _sorted_folds(x: np.ndarray, y: np.ndarray, degree: int, k: int) -> float:
    return k_fold_error(np.sort(x), y[np.argsort(x)], degree, k)


def _consecutive_folds(x: np.ndarray, y: np.ndarray, degree: int, k: int) -> float:
    # Put the points in the order that deals each consecutive block into one fold.
    dealt = np.argsort(np.argsort(np.arange(len(x)) % k, kind="stable"))
    return k_fold_error(x[dealt], y[dealt], degree, k)


k_fold = FunctionExercise(
    reference=k_fold_error,
    inputs=[
        (np.arange(1.0, 7.0), np.array([0.5, 1, 1.55, 1.6, 1.7, 1.8]), 1, 3),
        (np.linspace(-1, 2, 11), np.cos(np.arange(11.0) ** 2), 2, 4),
        (np.sin(np.arange(14.0)), np.sqrt(np.arange(14.0)), 3, 5),
        *(
            (_draw.spread(n, reach=2), _draw.array(n), degree, k)
            for n, degree, k in [(5, 0, 2), (7, 1, 7), (9, 2, 2), (23, 4, 10)]
        ),
        (_draw.spread(10, reach=8), _draw.array(10, reach=200), 2, 3),
    ],
    mistakes=[
        Mistake(
            lambda x, y, degree, k: np.mean((y - np.polyval(np.polyfit(x, y, degree), x)) ** 2),
            _("That is the training error. Each fit must not see the fold that it predicts."),
        ),
        Mistake(
            lambda x, y, degree, k: k_fold_error(x, y, degree, len(x)),
            _("That is leave-one-out. Hold out a whole fold at a time."),
        ),
        Mistake(
            lambda x, y, degree, k: len(x) * k_fold_error(x, y, degree, k),
            _("That is the sum of the squares. Divide by the number of points."),
        ),
        Mistake(
            lambda x, y, degree, k: k_fold_error(x, y, degree - 1, k),
            _("Your degree is one too low. Degree $Q$ needs $Q + 1$ columns."),
        ),
        Mistake(
            _consecutive_folds,
            _("Your folds are consecutive blocks. Point `n` belongs in fold `n % k`."),
        ),
        Mistake(_sorted_folds, _("You sorted the points. Deal them in the order given.")),
        Mistake(
            lambda x, y, degree, k: np.sqrt(k_fold_error(x, y, degree, k)),
            _("That is the square root of the mean squared error. Leave out the root."),
        ),
        Mistake(
            _mean_of_folds,
            _(
                "You averaged the folds' means. That is close, but folds can differ in size. "
                "Take one mean over all the points."
            ),
        ),
    ],
    hints=[
        _("`np.arange(len(x)) % k` gives the fold of each point."),
        _("If `out` is true for one fold, fit to `x[~out]` and `y[~out]`, and predict `x[out]`."),
    ],
    explanation=_(
        "Each point is predicted once, by the one fit that did not see it. With `k = len(x)` this "
        "is leave-one-out."
    ),
)

best_shrinkage = AnswerExercise(
    kind="derive",
    answer=0.8,
    mistakes=[
        Mistake(1, _("That has no bias, but it has variance 1. A smaller $c$ has a smaller sum.")),
        Mistake(2 / 3, _(r"The bias is squared, so $\mu$ enters as $\mu^2$.")),
        Mistake(0.875, _("Multiplying by $c$ multiplies the variance by $c^2$, not by $c$.")),
        Mistake(0.5, _(r"The bias is $c\mu - \mu$. Keep its factor $\mu$ when you square it.")),
        Mistake(0.2, _("That is $1 - c$, the share that is taken away.")),
    ],
    hints=[
        _(r"The mean of $cy$ is $c\mu$, and its variance is $c^2\sigma^2$."),
        _(r"Differentiate $(1 - c)^2\mu^2 + c^2\sigma^2$ with respect to $c$."),
    ],
    explanation=_(
        "Squared bias plus variance, and its derivative, are\n\n"
        r"$$\begin{aligned}"
        r"\mathbb{E}[(cy - \mu)^2] &= (1 - c)^2 \mu^2 + c^2 \sigma^2 \\"
        r"\frac{\partial}{\partial c} \left((1 - c)^2 \mu^2 + c^2 \sigma^2\right)"
        r" &= 2c\,(\mu^2 + \sigma^2) - 2\mu^2"
        r"\end{aligned}$$"
        "\n\n"
        r"The derivative is 0 at $c = \mu^2 / (\mu^2 + \sigma^2)$, here 0.8. The expected squared "
        r"error falls from 1 to 0.8. Whenever there is noise, some shrinking helps. The best "
        r"amount depends on the unknown $\mu$, which is why we need cross-validation to find it."
    ),
)

huge_ridge = AnswerExercise(
    kind="predict",
    answer=8.15 / 6,
    decimals=3,
    mistakes=[
        Mistake(0, _(r"That would need $\theta_0$ to shrink too, but it is not in the penalty.")),
        Mistake(2.2233, _(r"That is the least-squares line. The slope $\theta_1$ shrinks too.")),
        Mistake(1.575, _("That is the median. Squared residuals lead to another average.")),
        Mistake(-0.45, _(r"That is the prediction with $\lambda = 0$.")),
    ],
    hints=[
        _("Which parameter is not in the penalty?"),
        _(r"Find the best constant: set the derivative of $\sum_n (y_n - \theta_0)^2$ to zero."),
    ],
    explanation=_(
        r"The penalty drives $\theta_1, \ldots, \theta_5$ to 0 and leaves $\theta_0$ free. The "
        "best constant is the mean price, 1.358, so that is the prediction at every size."
    ),
)

towards_last_year = DerivationExercise(
    start="grad_theta (1/2 ||y - X theta||^2 + lambda/2 ||theta - u||^2)",
    goal="(X^T X + lambda I) theta - X^T y - lambda u",
    symbols={"X": "matrix", "y": "vector", "theta": "vector", "u": "vector", "lam": "positive"},
    given=["r := y - X theta"],
    form=Form(_("leave no derivative."), without=["grad"]),
    working="""= X^T X theta - X^T y + grad_theta (lambda/2 ||theta - u||^2)
               = X^T X theta - X^T y + lambda (theta - u)
               = (X^T X + lambda I) theta - X^T y - lambda u""",
    mistakes=[
        Mistake(
            "X^T X theta - X^T y + lambda theta",
            _(r"That pulls towards 0. The chain rule keeps the whole bracket, with $\mathbf{u}$."),
        ),
        Mistake(
            "X^T X theta - X^T y + lambda/2 (theta - u)",
            _("The square brings down a 2, which cancels the half."),
        ),
        Mistake(
            "X^T y - X^T X theta + lambda (theta - u)",
            _("The prediction is subtracted, so the chain rule brings a minus sign."),
        ),
    ],
    hints=[
        _("The first term is lesson 1's cost, whose gradient is `X^T X theta - X^T y`."),
        _(r"Differentiate $\frac{\lambda}{2} (\theta_j - u_j)^2$ for one $j$, then stack them."),
    ],
    explanation=_(
        r"The penalty pulls the parameters towards $\mathbf{u}$. Set the gradient to zero, and "
        r"the right side of the normal equations gains $\lambda \mathbf{u}$. With a huge "
        r"$\lambda$, the fit stays as it was last year."
    ),
)


def cosine_features(x: np.ndarray, degree: int) -> np.ndarray:
    j = np.arange(degree + 1)
    return np.cos(np.pi * np.outer(x + 1, j) / 2)


cosines = FunctionExercise(
    reference=cosine_features,
    inputs=[
        (np.linspace(-1, 1, 4), 2),
        (np.ones(2), 0),
        *((_draw.array(n, reach=1), degree) for n, degree in [(1, 1), (3, 2), (2, 5), (9, 15)]),
        (np.array([2.5, -1.3]), 3),  # a fit is also used beyond its data
        (_draw.array(5, reach=20), 1),
    ],
    mistakes=[
        Mistake(
            lambda x, degree: cosine_features(x, degree)[:, 1:],
            _("You started at $j = 1$. The column for $j = 0$ is all ones: it is the intercept."),
        ),
        Mistake(
            lambda x, degree: cosine_features(x, degree)[:, :-1],
            _("The last column is missing. `np.arange(degree)` stops before `degree`."),
        ),
        Mistake(
            lambda x, degree: cosine_features(x, degree).T,
            _("Your matrix is transposed. It needs one row for each point."),
        ),
        Mistake(
            lambda x, degree: cosine_features(x - 1, degree),
            _("Add 1 to $x$ first, so that every cosine starts at its crest when $x = -1$."),
        ),
        Mistake(
            lambda x, degree: cosine_features(2 * x + 1, degree),
            _("Your cosines turn twice as fast as they should. Divide the angle by 2."),
        ),
        Mistake(
            lambda x, degree: cosine_features((x + 1) / np.pi - 1, degree),
            _("The angle lacks its factor `np.pi`."),
        ),
    ],
    hints=[
        _("Start with `j = np.arange(degree + 1)`."),
        _("`np.outer(a, b)` has `a[n] * b[j]` in row `n` and column `j`."),
    ],
    explanation=_("Make a table of angles, with a row for each point, and take its cosine."),
)
