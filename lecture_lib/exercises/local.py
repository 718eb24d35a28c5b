"""Lesson 3's exercises."""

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

_draw = Sampler(3)

two_taus_away = AnswerExercise(
    kind="predict",
    answer=np.exp(-2),
    mistakes=[
        Mistake(np.exp(-4), _(r"The denominator is $2\tau^2$. You left out its 2.")),
        Mistake(np.exp(2), _("The exponent has a minus sign. No weight is more than 1.")),
        Mistake(np.exp(-1), _(r"The distance is squared: $(2\tau)^2$ is $4\tau^2$.")),
        Mistake(np.exp(-0.5), _(r"That is the weight at distance $\tau$. Go twice as far.")),
        Mistake(
            np.exp(-2) / np.sqrt(2 * np.pi),
            _(r"That is a Gaussian density. A weight has no factor $1/(\sqrt{2\pi}\,\tau)$."),
        ),
    ],
    hints=[_(r"Put $x_n - x = 2\tau$ in the formula, and see what cancels.")],
    explanation=_(
        r"The exponent is $-4\tau^2 / (2\tau^2) = -2$, so the weight is $e^{-2}$, about 0.135, "
        r"for every $\tau$. A weight depends only on the distance counted in bandwidths."
    ),
    decimals=3,
)

scaled_rows = AnswerExercise(
    kind="wrong step",
    answer=2,
    choices=[1, 2, 3],
    mistakes=[
        Mistake(1, _("Step 1 is the definition of the weighted cost.")),
        Mistake(3, _("Step 3 only multiplies out the bracket, and does so correctly.")),
    ],
    hints=[_("Try each step with one point, a weight of 0.5 and a residual of 1.")],
    explanation=_(
        r"Step 2 moves $w_n$ inside a square, which squares it. What may go inside is its root:"
        "\n\n"
        r"$$J(\boldsymbol{\theta}) = \frac{1}{2} \sum_{n=1}^N \left(\sqrt{w_n}\, y_n"
        r" - \boldsymbol{\theta}^\top \sqrt{w_n}\, \mathbf{x}_n\right)^2$$"
        "\n\n"
        r"The slip is hard to notice, because squared weights still form a bell, with bandwidth "
        r"$\tau/\sqrt{2}$. For the same reason `np.polyfit` must be given `w=np.sqrt(w)`."
    ),
)

beyond_the_data = AnswerExercise(
    kind="predict",
    answer=1.9,
    mistakes=[
        Mistake(1.8, _("That is the nearest house's price. The method fits a line, with a slope.")),
        Mistake(2.2233, _(r"That is the least-squares line, which is the limit of large $\tau$.")),
        Mistake(1.75, _("That is the mean of the two nearest prices. Extend the line instead.")),
        Mistake(0, _("All the weights are tiny, but only their ratios matter.")),
    ],
    hints=[_("Which two houses are nearest to 7?"), _("Extend the line through them.")],
    explanation=_(
        "The nearest houses are (5, 1.7) and (6, 1.8). The line through them has slope 0.1, so at "
        "size 7 it gives 1.9. Check it in the explorer."
    ),
)

a_wider_bell = DerivationExercise(
    start="d/dtau exp(-(x_n - x)^2/(2 tau^2))",
    goal="(x_n - x)^2/tau^3 exp(-(x_n - x)^2/(2 tau^2))",
    symbols={"tau": "positive"},
    given=["w_n := exp(-(x_n - x)^2/(2 tau^2))"],
    form=Form(_("leave no derivative."), without=["grad"]),
    working="""= exp(-(x_n - x)^2/(2 tau^2)) d/dtau (-(x_n - x)^2/(2 tau^2))
               = exp(-(x_n - x)^2/(2 tau^2)) (x_n - x)^2/tau^3""",
    mistakes=[
        Mistake(
            "-(x_n - x)^2/tau^3 exp(-(x_n - x)^2/(2 tau^2))",
            _(r"There are two minus signs: one in the exponent, and one from $\tau^{-2}$."),
        ),
        Mistake(
            "(x_n - x)^2/(2 tau^3) exp(-(x_n - x)^2/(2 tau^2))",
            _("The square brings down a 2, which cancels the half."),
        ),
        Mistake(
            "(x_n - x)^2/tau^3",
            _("That is the derivative of the exponent. The exponential stays as a factor."),
        ),
    ],
    hints=[
        _("By the chain rule, the result is the weight times the derivative of its exponent."),
        _(r"The derivative of $\tau^{-2}$ is $-2\tau^{-3}$."),
    ],
    explanation=_(
        "No factor is negative, so a wider bell never lowers a weight. As a share of itself, a "
        "weight grows in proportion to the squared distance. So the far houses catch up with the "
        "near ones, and the fit moves towards least squares."
    ),
)

weighted_laplace = DerivationExercise(
    start="log prod_n w_n/(2c) exp(-w_n |r_n|/c)",
    goal="sum_n log(w_n) - N log(2c) - 1/c sum_n w_n |r_n|",
    symbols={"c": "positive", "w_n": "positive"},
    form=Form(
        _("leave no product over $n$, no exponential, and no $c$ inside a sum."),
        without=["prod", "exp"],
        outside_sums=["c"],
    ),
    working="""= sum_n log(w_n/(2c) exp(-w_n |r_n|/c))
               = sum_n (log(w_n) - log(2c) - w_n |r_n|/c)
               = sum_n log(w_n) - N log(2c) - 1/c sum_n w_n |r_n|""",
    mistakes=[
        Mistake(
            "sum_n log(w_n) - log(2c) - 1/c sum_n w_n |r_n|",
            _("Every point brings its own constant, so that term needs a factor $N$."),
        ),
        Mistake(
            "-N log(2c) - 1/c sum_n w_n |r_n|",
            _("The logs of the weights are missing. They move no line, but they are in the sum."),
        ),
    ],
    hints=[
        _("The log of a product is a sum of logs. Type it as `sum_n log(…)`."),
        _("Each term splits into three. Give each of the three its own sum."),
    ],
    explanation=_(
        r"Only the last sum has the line in it, so the most likely line minimises "
        r"$\sum_n w_n \lvert r_n \rvert$. That is a local fit which an outlier barely moves."
    ),
)

local_constant = AnswerExercise(
    kind="derive",
    answer=3.0,
    mistakes=[
        Mistake(5.25, _(r"That is $\sum_n w_n y_n$. The weights do not sum to 1, so divide.")),
        Mistake(1.75, _("Divide by the sum of the weights, which is not the number of points.")),
        Mistake(43 / 21, _("You squared the weights. Only the residual is squared in the cost.")),
        Mistake(13 / 3, _("That is the plain mean. The weights stay when you differentiate.")),
    ],
    hints=[
        _("Differentiate with respect to $c$, and set the result to 0."),
        _(r"You should reach $\sum_n w_n y_n = c \sum_n w_n$."),
    ],
    explanation=_(
        "The derivative is\n\n"
        r"$$\frac{\partial}{\partial c} \frac{1}{2} \sum_n w_n (y_n - c)^2"
        r" = c \sum_n w_n - \sum_n w_n y_n$$"
        "\n\n"
        r"It is 0 when $c$ is the weighted mean $\bar{y}$, here 5.25/1.75 = 3. This is the "
        r"Nadaraya-Watson estimate. It lacks the local line's term $\hat{\theta}_1 (x - \bar{x})$, "
        "so it is too flat at the ends of the data, where all the neighbours lie on one side."
    ),
)


def slope_at(x: np.ndarray, y: np.ndarray, query: float, tau: float) -> float:
    w = np.exp(-((x - query) ** 2) / (2 * tau**2))
    x_bar, y_bar = w @ x / w.sum(), w @ y / w.sum()
    return w @ ((x - x_bar) * (y - y_bar)) / (w @ (x - x_bar) ** 2)


def _bell(x: np.ndarray, query: float, tau: float) -> np.ndarray:
    return np.exp(-((x - query) ** 2) / (2 * tau**2))


def _slope_about(x: np.ndarray, y: np.ndarray, query: float, tau: float, centre: tuple) -> float:
    w = _bell(x, query, tau)
    return w @ ((x - centre[0]) * (y - centre[1])) / (w @ (x - centre[0]) ** 2)


def _height(x: np.ndarray, y: np.ndarray, query: float, tau: float, at: float) -> float:
    roots = np.sqrt(_bell(x, query, tau))
    return np.polyfit(x - at, y, 1, w=roots)[1]


local_slope = FunctionExercise(
    reference=slope_at,
    inputs=[
        (np.array([1.0, 2.0, 4.0]), np.array([1.0, 3.0, 4.0]), 2.0, 1.5),
        (np.arange(1.0, 7.0), np.array([0.5, 1, 1.55, 1.6, 1.7, 1.8]), 2.2, 0.7),
        (np.linspace(-2, 3, 9), np.linspace(-2, 3, 9) ** 2, 2.5, 3.0),
        (np.linspace(-2, 3, 9), np.linspace(-2, 3, 9) ** 2, -1.5, 0.8),
        *(
            (_draw.spread(n), _draw.array(n), _draw.number(-3, 3), _draw.number(0.8, 3))
            for n in (3, 5, 8, 25)
        ),
        (np.array([1.0, 0.0, 1.0, 2.0]), np.array([2.0, 3.0, -1.0, 0.5]), 4.0, 1.2),
        (_draw.spread(12, reach=0.5), _draw.array(12), 0.1, 0.08),
        (_draw.spread(6, reach=20) + 50, 300 + _draw.array(6, reach=200), 45.0, 12.0),
        (np.array([-1.0, 1.0, 0.0]), np.array([-9.0, 12.0, 4.0]), 0.5, 1.0),
    ],
    mistakes=[
        Mistake(
            lambda x, y, query, tau: slope_at(x, y, query, np.sqrt(tau)),
            _(r"You divided by $2\tau$. The bandwidth is squared too."),
        ),
        Mistake(
            lambda x, y, query, tau: slope_at(x, y, query, tau / np.sqrt(2)),
            _(r"Your weights are squared. Is the 2 of $2\tau^2$ missing, or is `w` used twice?"),
        ),
        Mistake(
            lambda x, y, query, tau: _slope_about(x, y, query, tau, (0, 0)),
            _("Your line has no intercept, so it is forced through the origin."),
        ),
        Mistake(
            lambda x, y, query, tau: _slope_about(x, y, query, tau, (x.mean(), y.mean())),
            _(r"You centred on the plain means. $\bar{x}$ and $\bar{y}$ are weighted means."),
        ),
        Mistake(
            lambda x, y, query, tau: slope_at(x, y, query, tau * np.sqrt(2)),
            _("You used the roots of the weights. They belong only on the rows of a plain fit."),
        ),
        Mistake(
            lambda x, y, query, tau: slope_at(x, y, query, np.inf),
            _("That is the least-squares slope. The weights have not been used."),
        ),
        Mistake(
            lambda x, y, query, tau: _height(x, y, query, tau, at=0),
            _("That is the intercept, `theta[0]`. The slope is `theta[1]`."),
        ),
        Mistake(
            lambda x, y, query, tau: _height(x, y, query, tau, at=query),
            _("That is the prediction at the query. Return the slope of its line."),
        ),
    ],
    hints=[
        _("Compute the weights first, then the two weighted means."),
        _("`w @ x / w.sum()` is the weighted mean of `x`."),
    ],
    explanation=_(
        "Find the weighted means, then divide one weighted sum by the other. Solving the weighted "
        "normal equations and returning `theta[1]` is just as good."
    ),
)


def tricube_weights(x: np.ndarray, query: float, tau: float) -> np.ndarray:
    u = np.abs(x - query) / tau
    return np.where(u < 1, (1 - u**3) ** 3, 0.0)


tricube = FunctionExercise(
    reference=tricube_weights,
    inputs=[
        (np.array([0.0, 2.0, 3.0, 6.0]), 3.0, 2.0),
        (np.array([-0.49, -0.5, -0.51, -1.49, -1.51]), -1.0, 0.5),  # at the edges of the bell
        (np.array([5.0, -4.0]), 0.5, 1.5),  # none is within reach
        *((_draw.array(n), _draw.number(-2, 2), _draw.number(1, 4)) for n in (1, 6, 9, 30)),
        (_draw.spread(8, reach=40) + 50, 45.0, 30.0),
    ],
    mistakes=[
        Mistake(
            lambda x, query, tau: (1 - np.abs((x - query) / tau) ** 3) ** 3,
            _(r"Beyond $\tau$ your weights are negative. They must be 0 there."),
        ),
        Mistake(
            lambda x, query, tau: np.maximum(1 - ((x - query) / tau) ** 3, 0) ** 3,
            _("Points left of the query weigh more than 1. Take the absolute distance."),
        ),
        Mistake(
            lambda x, query, tau: np.maximum(1 - np.abs((x - query) / tau) ** 3, 0),
            _("There are two cubes: one of $u$, and one of the whole bracket."),
        ),
        Mistake(
            lambda x, query, tau: tricube_weights(x, query, 1.0),
            _(r"Divide the distance by $\tau$."),
        ),
        Mistake(
            lambda x, query, tau: tricube_weights(x, query, tau)[np.abs(x - query) < tau],
            _("You dropped the distant points. Keep them, each with a weight of 0."),
        ),
    ],
    hints=[
        _("Start with `u = np.abs(x - query) / tau`."),
        _("`np.where(condition, a, b)` chooses between `a` and `b` for each element."),
    ],
    explanation=_("Measure the distance in bandwidths, apply the formula, and cut it off at 1."),
)
