"""The primer's exercises: a number, a derivation and a function for each part."""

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

_draw = Sampler(26)

# Vectors

distance = AnswerExercise(
    kind="derive",
    answer=15,
    mistakes=[
        Mistake(
            11,
            _(
                "That is the squared length of the sum. For a difference, the middle term "
                "changes sign."
            ),
        ),
        Mistake(
            13, _("That leaves out the middle term, which is 0 only for perpendicular vectors.")
        ),
        Mistake(14, _("The inner product comes twice in the expansion.")),
    ],
    hints=[
        _(
            r"Put $-\mathbf{v}$ in place of $\mathbf{v}$ in the expansion of $\lVert "
            r"\mathbf{u} + \mathbf{v} \rVert^2$."
        )
    ],
    explanation=_(
        r"The middle term is $-2\,\mathbf{u}^\top \mathbf{v}$, so the total is $9 + 2 + " "4 = 15$."
    ),
)

two_diagonals = DerivationExercise(
    start="||u + v||^2 - ||u - v||^2",
    goal="4 u^T v",
    symbols={"u": "vector", "v": "vector"},
    working="""= (u^T u + 2 u^T v + v^T v) - (u^T u - 2 u^T v + v^T v)
               = 4 u^T v""",
    mistakes=[
        Mistake("2 v^T v", _("Each square has a middle term, and the two do not cancel.")),
        Mistake(
            "4 u^T v + 2 v^T v",
            _("The minus sign applies to all three terms of the second square."),
        ),
    ],
    hints=[_("Expand each square into three terms, and keep the second in brackets.")],
    explanation=_("The squared lengths cancel, and the middle terms add."),
)


def cosine_of_angle(u: np.ndarray, v: np.ndarray) -> float:
    return u @ v / np.sqrt((u @ u) * (v @ v))


cosine = FunctionExercise(
    reference=cosine_of_angle,
    inputs=[
        (np.array([3.0, 4.0]), np.array([2.0, 0.0])),
        (np.array([0.1, 0.2]), np.array([-0.3, 0.1])),
        *((_draw.array(d, reach=9), _draw.array(d, reach=9)) for d in (1, 2, 3, 3, 5, 12)),
    ],
    mistakes=[
        Mistake(lambda u, v: u @ v, _("That is the inner product. Divide it by both lengths.")),
        Mistake(
            lambda u, v: u @ v / ((u @ u) * (v @ v)),
            _("You divided by the squared lengths. Take their square roots."),
        ),
    ],
    hints=[_("`u @ v` is the inner product, and `u @ u` is a squared length.")],
    explanation=_("Dividing the inner product by both lengths leaves only the cosine."),
)

# Projection

nearest_constant = AnswerExercise(
    kind="derive",
    answer=3,
    mistakes=[
        Mistake(
            9,
            _(
                r"That is $\mathbf{u}^\top \mathbf{y}$. Divide it by $\mathbf{u}^\top "
                r"\mathbf{u}$."
            ),
        ),
        Mistake(
            9 / np.sqrt(3),
            _(
                "That is the length of the projection. Divide by the squared length of "
                r"$\mathbf{u}$."
            ),
        ),
    ],
    hints=[_(r"Work out $\mathbf{u}^\top \mathbf{y}$ and $\mathbf{u}^\top \mathbf{u}$.")],
    explanation=_(
        "It is $9 / 3 = 3$, the mean of the entries. The best constant prediction is "
        "always the mean."
    ),
)

left_over = DerivationExercise(
    start="||y - c u||^2",
    goal="y^T y - (u^T y)^2 / (u^T u)",
    symbols={"u": "vector", "y": "vector"},
    given=["c := (u^T y) / (u^T u)"],
    working="""= y^T y - 2 c u^T y + c^2 u^T u
               = y^T y - 2 (u^T y)^2 / (u^T u) + (u^T y)^2 / (u^T u)
               = y^T y - (u^T y)^2 / (u^T u)""",
    mistakes=[Mistake("y^T y - 2 c u^T y + c u^T u", _("The last term has two factors of $c$."))],
    hints=[_("Expand the square with $c$ left as it is. Then put in its value.")],
    explanation=_(
        "After the value of $c$ goes in, the last two terms are multiples of the same fraction."
    ),
)


def residual_of(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    theta = np.linalg.solve(X.T @ X, X.T @ y)
    return y - X @ theta


residual = FunctionExercise(
    reference=residual_of,
    inputs=[
        (np.array([[2.0], [1.0]]), np.array([3.0, 4.0])),
        *(
            (_draw.array(n, d, reach=9), _draw.array(n, reach=9))
            for n, d in [(3, 2), (5, 1), (6, 3), (14, 5)]
        ),
    ],
    mistakes=[
        Mistake(
            lambda X, y: y - residual_of(X, y), _("That is the projection. Subtract it from `y`.")
        ),
        Mistake(
            lambda X, y: y - X @ (X.T @ y / np.sum(X**2, axis=0)),
            _(
                "You projected onto each column alone. That works only if the columns are "
                "perpendicular."
            ),
        ),
    ],
    hints=[_("`np.linalg.solve(X.T @ X, X.T @ y)` solves the normal equations.")],
    explanation=_("Solve for the mix of columns that is closest to `y`, and subtract that mix."),
)

# Matrices

largest_corner = AnswerExercise(
    kind="derive",
    answer=2,
    mistakes=[
        Mistake(4, _("Try the vector $(2, -1)$ with that value. The result is negative.")),
        Mistake(1, _("That value works, but so do some larger ones.")),
    ],
    hints=[
        _(r"Multiply out $\mathbf{v}^\top A \mathbf{v}$, and complete the square in $v_1$."),
    ],
    explanation=_(
        "The form is $(v_1 + t v_2)^2 + (4 - t^2) v_2^2$. The first square can be made "
        "0, so $t^2$ may be at most 4."
    ),
)

multiply_out = DerivationExercise(
    start="(y - X v)^T (y - X v)",
    goal="y^T y - 2 v^T X^T y + v^T X^T X v",
    symbols={"X": "matrix", "y": "vector", "v": "vector"},
    working="""= (y^T - v^T X^T) (y - X v)
               = y^T y - y^T X v - v^T X^T y + v^T X^T X v
               = y^T y - 2 v^T X^T y + v^T X^T X v""",
    mistakes=[
        Mistake(
            "y^T y + v^T X^T X v",
            _("Two brackets of two terms give four products. Two are missing."),
        )
    ],
    hints=[
        _("Transpose the first bracket. The transpose of a product reverses its order."),
        _("A number is its own transpose, so the two middle terms are equal."),
    ],
    explanation=_(
        "Transpose, multiply out, and join the two middle terms, which are the same number."
    ),
)


def solve_shifted(X: np.ndarray, t: float, u: np.ndarray) -> np.ndarray:
    return np.linalg.solve(X.T @ X + t * np.eye(len(u)), u)


shifted = FunctionExercise(
    reference=solve_shifted,
    inputs=[
        (np.array([[1.0, 2.0], [0.0, 1.0]]), 1.0, np.array([4.0, 8.0])),
        *(
            (_draw.array(n, d, reach=6), t, _draw.array(d, reach=6))
            for n, d, t in [(1, 2, 0.3), (3, 1, 2.5), (4, 3, 0.05), (3, 5, 12.0), (12, 4, 0.7)]
        ),
    ],
    mistakes=[
        Mistake(
            lambda X, t, u: np.linalg.lstsq(X.T @ X + t, u)[0],
            _("`+ t` adds to every entry. Only the diagonal should change."),
        ),
        Mistake(
            lambda X, t, u: (X.T @ X + t * np.eye(len(u))) @ u,
            _("You multiplied by the matrix. The task is to undo that multiplication."),
        ),
    ],
    hints=[_("`np.eye(d)` is the identity matrix with `d` rows.")],
    explanation=_(
        "Build the matrix and solve. It is positive definite, so there is exactly one solution."
    ),
)

# Gradients

lopsided = AnswerExercise(
    kind="derive",
    answer=(8, 11),
    mistakes=[
        Mistake(
            (14, 8), _(r"That is $2A\mathbf{x}$, which is the gradient only if $A$ is symmetric.")
        ),
        Mistake(
            (7, 4),
            _(
                r"That is $A\mathbf{x}$. The form holds $\mathbf{x}$ twice, so there is another "
                "term."
            ),
        ),
    ],
    hints=[_(r"Work out $A + A^\top$ first.")],
    explanation=_(
        r"$A + A^\top$ has the rows $(2, 3)$ and $(3, 4)$. Multiplying $(1, 2)$ by it "
        "gives $(8, 11)$."
    ),
)

two_pulls = DerivationExercise(
    start="grad_x (||x - a||^2 + t x^T x)",
    goal="2 (1 + t) x - 2 a",
    symbols={"x": "vector", "a": "vector"},
    form=Form(_("leave no gradient."), without=["grad"]),
    working="""= grad_x (x^T x - 2 a^T x + a^T a + t x^T x)
               = 2 x - 2 a + 2 t x""",
    mistakes=[
        Mistake(
            "2 x - 2 a + t x", _(r"The gradient of $\mathbf{x}^\top \mathbf{x}$ is $2\mathbf{x}$.")
        ),
        Mistake(
            "2 x + 2 t x",
            _(r"The expanded square has a middle term, and that holds $\mathbf{x}$ too."),
        ),
    ],
    hints=[_("Expand the square, and then use the table on each term.")],
    explanation=_(
        r"The gradient is zero at $\mathbf{a} / (1 + t)$. So a positive $t$ shrinks the "
        "minimum towards the origin, as ridge regression does."
    ),
)


def gradient_of_bump(x: np.ndarray, a: np.ndarray) -> np.ndarray:
    return -2 * (x - a) * np.exp(-np.sum((x - a) ** 2))


bump = FunctionExercise(
    reference=gradient_of_bump,
    inputs=[
        (np.array([1.0, 2.0]), np.array([0.0, 1.0])),
        (np.array([2.5, -3.0]), np.array([0.4, -2.2])),
        (np.array([7.2, 4.0]), np.array([4.0, 4.5])),
        (np.array([1.0, 0.2]), np.array([3.0, 0.5])),
        *((_draw.array(d, reach=0.8), _draw.array(d, reach=0.8)) for d in (1, 2, 3, 5, 9)),
    ],
    mistakes=[
        Mistake(
            lambda x, a: -gradient_of_bump(x, a),
            _("The sign is wrong. Uphill is towards the top of the bump, at `a`."),
        ),
        Mistake(
            lambda x, a: -2 * (x - a) * np.exp(-((x - a) ** 2)),
            _("The exponent is one number: add up the squares first."),
        ),
    ],
    hints=[_("By the chain rule, multiply the exponential by the gradient of its exponent.")],
    explanation=_(
        r"The exponent's gradient is $-2(\mathbf{x} - \mathbf{a})$, and the exponential "
        "is its own derivative."
    ),
)

# Probability

difference = AnswerExercise(
    kind="predict",
    answer=5,
    mistakes=[
        Mistake(7, _("Standard deviations do not add. Variances do.")),
        Mistake(1, _("Subtracting a noisy number adds noise. It cannot remove any.")),
        Mistake(np.sqrt(7), _("The factor $-1$ is squared, so the variances add.")),
        Mistake(25, _("That is the variance. Take its square root.")),
    ],
    hints=[_(r"Write the difference as $x + (-1)\,y$, and work with variances.")],
    explanation=_("The variance is $16 + 9 = 25$, so the standard deviation is 5."),
)

variance_shortcut = DerivationExercise(
    start="E[(x - mu)^2]",
    goal="E[x^2] - mu^2",
    symbols={"x": "random"},
    given=["mu := E[x]"],
    working="""= E[x^2 - 2 mu x + mu^2]
               = E[x^2] - 2 mu E[x] + mu^2
               = E[x^2] - mu^2""",
    mistakes=[
        Mistake("E[x^2] + mu^2", _(r"The middle term does not vanish: its mean is $-2\mu^2$.")),
        Mistake("(E[x] - mu)^2", _("The mean of a square is not the square of the mean.")),
    ],
    hints=[
        _(r"Expand the square. Then use the rules for a mean, in which $\mu$ is a " "constant.")
    ],
    explanation=_("A variance is the mean of the square minus the square of the mean."),
)


def variance_of(values: np.ndarray, chances: np.ndarray) -> float:
    mean = chances @ values
    return chances @ (values - mean) ** 2


def _chances(count: int) -> np.ndarray:
    """Hundredths that add up to 1."""
    return (1 + _draw.random.multinomial(100 - count, _draw.random.dirichlet([1] * count))) / 100


variance = FunctionExercise(
    reference=variance_of,
    inputs=[
        (np.array([0.0, 4.0]), np.array([0.75, 0.25])),
        (np.array([4.0, 5.0, 6.0]), np.array([0.1, 0.3, 0.6])),
        (np.array([-0.2, -0.1, -0.5]), np.array([0.2, 0.5, 0.3])),
        *((_draw.array(n, reach=20), _chances(n)) for n in (2, 3, 4, 6, 12)),
    ],
    mistakes=[
        Mistake(
            lambda values, chances: np.var(values), _("That treats every value as equally likely.")
        ),
        Mistake(
            lambda values, chances: chances @ (values - values.mean()) ** 2,
            _("The mean must be weighted by the probabilities too."),
        ),
        Mistake(
            lambda values, chances: chances @ values**2, _("Subtract the mean before you square.")
        ),
    ],
    hints=[_("`chances @ values` is the mean.")],
    explanation=_(
        "Take two weighted averages: of the values, and then of their squared distances "
        "from the mean."
    ),
)

# Conditioning

second_alarm = AnswerExercise(
    kind="derive",
    answer=0.02 * 0.9**2 / (0.02 * 0.9**2 + 0.98 * 0.1**2),
    decimals=3,
    mistakes=[
        Mistake(
            0.81,
            _("That is the probability of two alarms given a fault. The task asks the reverse."),
        ),
        Mistake(0.81 / 0.82, _("That leaves out the prior. Faults are still rare.")),
        Mistake(
            18 / 116, _("That is the answer after one alarm. Use it as the prior for the second.")
        ),
    ],
    hints=[
        _(
            "Of the 18 faulty and 98 sound parts that raised the alarm, how many will raise "
            "it again?"
        )
    ],
    explanation=_(
        "On average 16.2 faulty parts and 9.8 sound ones raise it again, and $16.2 / 26$ is 0.623."
    ),
)

odds = DerivationExercise(
    start="q / (1 - q)",
    goal="(a / c) (p / (1 - p))",
    symbols=dict.fromkeys("acp", "probability"),
    given=["q := a p / (a p + c (1 - p))"],
    working="""= (a p / (a p + c (1 - p))) / (c (1 - p) / (a p + c (1 - p)))
               = (a / c) (p / (1 - p))""",
    mistakes=[Mistake("a / c", _("The prior does not cancel. Only the shared denominator does."))],
    hints=[_("Write $1 - q$ as one fraction, with the same denominator as $q$.")],
    explanation=_(
        "The denominators cancel. So an alarm multiplies the odds of a fault by $a / "
        "c$, which is 9 for our test."
    ),
)


def posterior_of(prior: np.ndarray, likelihood: np.ndarray) -> np.ndarray:
    joint = prior * likelihood
    return joint / np.sum(joint)


posterior = FunctionExercise(
    reference=posterior_of,
    inputs=[
        (np.array([0.02, 0.98]), np.array([0.9, 0.1])),
        (np.array([0.5, 0.2, 0.3]), np.array([4.0, 0.5, 12.0])),
        *((_chances(n), np.abs(_draw.array(n))) for n in (2, 3, 5, 12)),
    ],
    mistakes=[
        Mistake(
            lambda prior, likelihood: prior * likelihood,
            _("Those are the joint probabilities. Divide by their sum."),
        ),
        Mistake(
            lambda prior, likelihood: likelihood / likelihood.sum(),
            _("You have not used the prior."),
        ),
    ],
    hints=[_("The denominator of Bayes' rule is the sum of all the numerators.")],
    explanation=_("Multiply, and then rescale so that the results add up to 1."),
)

# Gaussians

gap_variance = AnswerExercise(
    kind="derive",
    answer=2,
    mistakes=[
        Mistake(5, _("That would be right for independent entries. These have a covariance.")),
        Mistake(8, _("That is the variance of the sum. Here one weight is $-1$.")),
        Mistake(3.5, _("The covariance is in the matrix twice.")),
    ],
    hints=[_(r"Work out $\mathbf{a}^\top \Sigma \mathbf{a}$ for the weights $(1, -1)$.")],
    explanation=_(
        "It is $4 - 1.5 - 1.5 + 1 = 2$. The entries tend to move together, so their "
        "difference varies less."
    ),
)

two_bells = DerivationExercise(
    start="log(exp(-(x - mu)^2 / (2 sigma^2)) / exp(-x^2 / (2 sigma^2)))",
    goal="(2 mu x - mu^2) / (2 sigma^2)",
    symbols={"sigma": "positive"},
    working="""= -(x - mu)^2 / (2 sigma^2) + x^2 / (2 sigma^2)
               = (2 mu x - mu^2) / (2 sigma^2)""",
    mistakes=[
        Mistake("(x - mu)^2 / x^2", _("The log of a ratio is a difference of logs.")),
        Mistake("(2 mu x + mu^2) / (2 sigma^2)", _("The minus sign applies to the whole square.")),
    ],
    hints=[_("Subtract the two exponents, and expand the square.")],
    explanation=_(
        "The terms in $x^2$ cancel. So the evidence for one bell against the other is a "
        "straight line in $x$."
    ),
)


def covariance_of(X: np.ndarray) -> np.ndarray:
    centred = X - X.mean(axis=0)
    return centred.T @ centred / len(X)


covariance = FunctionExercise(
    reference=covariance_of,
    inputs=[
        (np.array([[0.0, 1.0], [1.0, 5.0], [5.0, 3.0]]),),
        *((_draw.array(n, d),) for n, d in [(2, 1), (2, 3), (4, 4), (7, 2), (15, 5)]),
    ],
    mistakes=[
        Mistake(lambda X: X.T @ X / len(X), _("Subtract each column's mean first.")),
        Mistake(
            lambda X: covariance_of(X) * len(X) / (len(X) - 1),
            _("You divided by $N - 1$, as `np.cov` does. The task asks for $N$."),
        ),
    ],
    hints=[
        _(
            "`X - X.mean(axis=0)` gives every column the mean 0. You then need the inner "
            "product of each pair of columns."
        )
    ],
    explanation=_("One matrix product gives the inner products of all the centred columns."),
)

# Broadcasting

result_shape = AnswerExercise(
    kind="predict",
    answer=(6, 3),
    mistakes=[
        Mistake((6, 4), _("That is what `axis=2` would leave. Axes are counted from 0.")),
        Mistake((4, 3), _("That is what `axis=0` would leave.")),
    ],
    hints=[_("Write the shape of `Z` under that of `X[:, None]`, lined up on the right.")],
    explanation=_(
        "The shapes (6, 1, 3) and (4, 3) give (6, 4, 3), and the sum removes the middle axis."
    ),
)

all_pairs = DerivationExercise(
    start="sum_n sum_m (y_n - y_m)^2",
    goal="2 N sum_n y_n^2 - 2 (sum_n y_n)^2",
    working="""= sum_n sum_m (y_n^2 - 2 y_n y_m + y_m^2)
               = N sum_n y_n^2 - 2 (sum_n y_n) (sum_m y_m) + N sum_m y_m^2
               = 2 N sum_n y_n^2 - 2 (sum_n y_n)^2""",
    mistakes=[
        Mistake(
            "2 sum_n y_n^2 - 2 (sum_n y_n)^2",
            _("A term with no $m$ in it is still added $N$ times by the sum over $m$."),
        )
    ],
    hints=[_("Expand the square. The sum of $y_n y_m$ over all pairs is a product of two sums.")],
    explanation=_(
        "Divided by $N^2$, this is twice the variance of the targets. That is the error "
        "which the faulty code reports for a perfect fit."
    ),
)


def standardised(X: np.ndarray) -> np.ndarray:
    return (X - X.mean(axis=0)) / X.std(axis=0)


standardise = FunctionExercise(
    reference=standardised,
    inputs=[
        (np.array([[1.0, 10.0], [2.0, 40.0], [6.0, 10.0]]),),
        (np.array([[0.1, -0.3], [0.2, -0.1], [-0.2, -0.6]]),),
        *((_draw.array(n, d),) for n, d in [(3, 3), (4, 6), (7, 2), (15, 4)]),
    ],
    mistakes=[
        Mistake(
            lambda X: (X - X.mean()) / X.std(),
            _("With no `axis`, the mean is that of the whole table. Each column needs its own."),
        ),
        Mistake(
            lambda X: (X - X.mean(axis=0)) / X.var(axis=0),
            _("Divide by the standard deviation, not the variance."),
        ),
    ],
    hints=[_("`X.mean(axis=0)` and `X.std(axis=0)` each have one entry for each column.")],
    explanation=_(
        "Both arrays line up with the last axis of `X`, so they are repeated down its rows."
    ),
)

# Plotting

grid_shape = AnswerExercise(
    kind="predict",
    answer=(20, 50),
    mistakes=[
        Mistake(
            (50, 20), _("A row of the picture runs across, so there is one row for each height.")
        )
    ],
    hints=[_("The arrays are laid out like the picture, with the first input running across.")],
    explanation=_("There are 20 heights, so 20 rows, and each row has 50 places across."),
)

straight_boundary = DerivationExercise(
    start="||x + a||^2 - ||x - 3 a||^2",
    goal="8 a^T x - 8 a^T a",
    symbols={"x": "vector", "a": "vector"},
    working="""= (x^T x + 2 a^T x + a^T a) - (x^T x - 6 a^T x + 9 a^T a)
               = 8 a^T x - 8 a^T a""",
    mistakes=[Mistake("8 a^T x - 2 a^T a", _("The 3 is squared too."))],
    hints=[_("Expand both squares, as in the part on vectors.")],
    explanation=_(
        r"The terms in $\mathbf{x}^\top \mathbf{x}$ cancel. The score is linear in "
        r"$\mathbf{x}$, so its zero contour is straight."
    ),
)


def points_of_grid(across: np.ndarray, up: np.ndarray) -> np.ndarray:
    x1, x2 = np.meshgrid(across, up)
    return np.column_stack([x1.ravel(), x2.ravel()])


grid_points = FunctionExercise(
    reference=points_of_grid,
    inputs=[
        (np.array([1.0, 2.0, 3.0]), np.array([10.0, 20.0])),
        *(
            (_draw.array(n, reach=9), _draw.array(m, reach=9))
            for n, m in [(1, 3), (2, 2), (4, 5), (12, 9)]
        ),
    ],
    mistakes=[
        Mistake(
            lambda across, up: points_of_grid(up, across)[:, ::-1],
            _("The points are right, but the first entry must change fastest."),
        ),
        Mistake(
            lambda across, up: points_of_grid(across, up).T,
            _("Each point should be a row, not a column."),
        ),
    ],
    hints=[_("Use `np.meshgrid`, then `ravel`, then `np.column_stack`.")],
    explanation=_("`ravel` reads each grid row by row, so the two columns stay in step."),
)
