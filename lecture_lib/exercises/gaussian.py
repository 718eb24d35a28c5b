"""Lesson 7's exercises."""

import math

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

_draw = Sampler(7)

three_slips = AnswerExercise(
    kind="wrong step",
    answer=(2, 1, 3),
    mistakes=[
        Mistake((1, 1, 3), _("B and C are right. Step 1 of A only takes out the term k = 0.")),
        Mistake((3, 1, 3), _("B and C are right. Step 3 of A only multiplies out a power.")),
        Mistake((2, 2, 3), _("A and C are right. Step 2 of B only reorders the factors.")),
        Mistake((2, 3, 3), _("A and C are right. Step 3 of B squares a root correctly.")),
        Mistake((2, 1, 1), _("A and B are right. Step 1 of C is the result that we derived.")),
        Mistake((2, 1, 2), _("A and B are right. Step 2 of C only swaps two factors.")),
    ],
    hints=[
        _("Compare each side only with the one just before it. Try the term k = 3 by hand."),
        _("For C, try sums of two terms: is $ac + bd$ equal to $(a + b)(c + d)$?"),
    ],
    explanation=_(
        "**A, step 2.** The divisor is $k!$, not $k$. They agree for $k = 1$ and $k = 2$, which "
        "hides the slip, but $3! = 6$. With $k$, the series diverges once $2xx' > 1$.\n\n"
        "**B, step 1.** The root must cover $k!$ too. Each of the two factors supplies "
        r"$\sqrt{k!}$; as written, their product divides by $(k!)^2$."
        "\n\n"
        "**C, step 3.** A sum of products is not a product of sums. Multiplying the sums out pairs "
        "every feature of $x$ with every feature of $x'$. An inner product pairs "
        "only like with like."
    ),
)


def feature_k(x: np.ndarray, k: int, gamma: float) -> np.ndarray:
    return np.exp(-gamma * x**2) * math.sqrt((2 * gamma) ** k / math.factorial(k)) * x**k


feature = FunctionExercise(
    reference=feature_k,
    inputs=[
        (np.array([0.0, 0.7]), 0, 1.0),
        (np.array([-1.0, 0.5, 2.0]), 3, 0.5),
        (np.linspace(-2, 2, 5), 4, 2.0),
        (np.array([1.3, 0.0, -0.4]), 1, 0.3),
        *((_draw.array(3, reach=2), k, _draw.number(0.5, 3)) for k in (0, 2, 5, 8, 13)),
        (np.array([2.9, -2.4]), 22, 1.5),  # the first factorials that overflow 64 bits
        (np.array([-1.2, 1.5]), 39, 10.0),
        (np.array([6.0, -4.5]), 3, 0.05),
        (np.array([0.1, -0.25]), 2, 10.0),
    ],
    mistakes=[
        Mistake(
            lambda x, k, gamma: feature_k(x, k, gamma) * math.sqrt(math.factorial(max(k - 1, 0))),
            _("You divided by $k$. The divisor is $k!$, which is `math.factorial(k)`."),
        ),
        Mistake(
            lambda x, k, gamma: feature_k(x, k, gamma) / math.sqrt(math.factorial(k)),
            _("The root covers $k!$ too."),
        ),
        Mistake(
            lambda x, k, gamma: (
                np.exp(-gamma * x**2) * (2 * gamma) ** k / float(math.factorial(k)) * x**k
            ),
            _("The root is missing. Each of the two inputs gets the root of the fraction."),
        ),
        Mistake(
            lambda x, k, gamma: feature_k(x, k, gamma) * math.sqrt(2 / 2**k),
            _("The 2 is raised to the power too. Write `(2 * gamma) ** k`, with the brackets."),
        ),
        Mistake(
            lambda x, k, gamma: feature_k(x, k, gamma) / math.sqrt(gamma**k),
            _(r"Under the root, $2^k$ becomes $(2\gamma)^k$."),
        ),
        Mistake(
            lambda x, k, gamma: feature_k(x, k, gamma) * np.exp((gamma - 1) * x**2),
            _(r"The factor in front needs $\gamma$ as well: it is $e^{-\gamma x^2}$."),
        ),
        Mistake(
            lambda x, k, gamma: feature_k(x, k, 1.0),
            _(r"That is the feature for $\gamma = 1$. Use `gamma`, in two places."),
        ),
    ],
    hints=[
        _(r"Start from the lesson's `phi`. There are two places where $\gamma$ enters."),
        _("Take the root with `math.sqrt`, because `np.sqrt` refuses an integer as large as 39!."),
    ],
    explanation=_(
        r"Replace $x^2$ by $\gamma x^2$ in the exponent, and 2 by $2\gamma$ in the root."
    ),
)

feature_distance = AnswerExercise(
    kind="derive",
    answer=math.sqrt(2 - 2 * math.exp(-1)),
    decimals=3,
    mistakes=[
        Mistake(2 - 2 * math.exp(-1), _("That is the squared distance. Take its root.")),
        Mistake(math.exp(-1), _("That is the inner product. Expand the squared distance.")),
        Mistake(math.sqrt(2 - math.exp(-1)), _("The cross term of a square appears twice.")),
        Mistake(1.0, _("Each feature vector has length 1. You need the distance between two.")),
        Mistake(math.sqrt(2), _("That is the limit for inputs that are very far apart.")),
    ],
    hints=[
        _("Expand the squared length of the difference into three inner products."),
        _("Each inner product is a value of the kernel, and two of them are 1."),
    ],
    explanation=_(
        r"$$\begin{aligned}"
        r"\lVert \boldsymbol{\phi}(\mathbf{x}) - \boldsymbol{\phi}(\mathbf{x}') \rVert^2"
        r" &= K(\mathbf{x}, \mathbf{x}) - 2K(\mathbf{x}, \mathbf{x}') + K(\mathbf{x}', \mathbf{x}')"
        r" && \text{expand} \\"
        r" &= 2 - 2K(\mathbf{x}, \mathbf{x}') && \text{unit lengths}"
        r"\end{aligned}$$"
        "\n\n"
        r"Here $K = e^{-1}$, so the distance is about 1.124. However far apart two inputs are, "
        r"their features are less than $\sqrt{2}$ apart: all distant inputs look equally distant."
    ),
)

far_away = AnswerExercise(
    kind="predict",
    answer=0.5,
    mistakes=[
        Mistake(0.0, _("The bumps are 0 there, but $b$ remains.")),
        Mistake(0.75, _("That is the share of the class +1. The labels are ±1, not 0 and 1.")),
        Mistake(1.0, _("That is the predicted class. Give the value of $f$.")),
        Mistake(20.0, _("That is the sum of the labels, which equals $Nb$.")),
        Mistake(-0.5, _("Check the sign: the class +1 is the larger.")),
    ],
    hints=[_("Far from every example, what is left of the sum of bumps?"), _("$b$ is a mean.")],
    explanation=_(
        "Only $b$ is left, and it is the mean label, $(30 - 10)/40 = 0.5$. So almost every new "
        "point is given the larger class, although every training point is classified correctly."
    ),
)

new_units = AnswerExercise(
    kind="predict",
    answer=5.0,
    mistakes=[
        Mistake(0.5, _("Distances shrink by 10, but the kernel uses their squares.")),
        Mistake(0.0005, _("Wrong way: the numbers get smaller, so γ must get larger.")),
        Mistake(0.005, _("The numbers get smaller, and the kernel uses their squares.")),
        Mistake(0.05, _("The kernel sees only numbers. With the same γ, each bump is far wider.")),
    ],
    hints=[_(r"The product $\gamma \lVert \mathbf{x} - \mathbf{x}' \rVert^2$ must not change.")],
    explanation=_(
        r"Each squared distance is divided by 100, so $\gamma$ must be multiplied by 100, to 5. "
        "The Gram matrix is then the same as before, so $C$ needs no change."
    ),
)


def laplacian_kernel(X: np.ndarray, Z: np.ndarray, gamma: float) -> np.ndarray:
    distance = sum(np.abs(X[:, i, None] - Z[:, i]) for i in range(X.shape[1]))
    return np.exp(-gamma * distance)


laplacian = FunctionExercise(
    reference=laplacian_kernel,
    inputs=[
        (np.array([[0.0, 0.0]]), np.array([[0.3, -0.4], [1.0, 0.0]]), 2.0),
        (np.linspace(-1, 1, 12).reshape(4, 3), np.cos(np.arange(6.0)).reshape(2, 3), 0.7),
        *(
            (_draw.array(n, d), _draw.array(m, d), _draw.number(0.1, 1))
            for n, m, d in [(1, 1, 1), (3, 2, 1), (3, 3, 3), (6, 9, 5)]
        ),
        (_draw.array(3, 2, reach=30), _draw.array(4, 2, reach=30), 0.02),
        (_draw.array(2, 2, reach=0.2), _draw.array(3, 2, reach=0.2), 10.0),
    ],
    mistakes=[
        Mistake(
            lambda X, Z, gamma: np.exp(-gamma * ((X[:, None] - Z) ** 2).sum(axis=2)),
            _("That is the Gaussian kernel. Take absolute values in place of squares."),
        ),
        Mistake(
            lambda X, Z, gamma: np.exp(-gamma * np.linalg.norm(X[:, None] - Z, axis=2)),
            _("That is the straight-line distance. Add the absolute differences instead."),
        ),
        Mistake(
            lambda X, Z, gamma: np.exp(-gamma * np.abs((X[:, None] - Z).sum(axis=2))),
            _("Take absolute values before you add, or the differences cancel."),
        ),
        Mistake(
            lambda X, Z, gamma: np.exp(-gamma * np.abs(X[:, None] - Z)).sum(axis=2),
            _("The sum belongs inside the exponential."),
        ),
        Mistake(
            lambda X, Z, gamma: laplacian_kernel(X, Z, -gamma),
            _("Your kernel grows with distance. The exponent needs a minus sign."),
        ),
        Mistake(
            lambda X, Z, gamma: laplacian_kernel(Z, X, gamma),
            _("Your matrix is transposed. It needs a row for each row of `X`."),
        ),
    ],
    hints=[_("Start from the lesson's `gaussian`."), _("Replace the square by `np.abs`.")],
    explanation=_(
        "`np.abs(X[:, None] - Z).sum(axis=2)` gives every distance. Adding one input at a time, "
        "as here, is quicker. SciPy's `cdist` calls this the city-block distance."
    ),
)

three_factors = DerivationExercise(
    start="exp(-gamma ||x - x'||^2)",
    goal="exp(-gamma ||x||^2) exp(2 gamma x^T x') exp(-gamma ||x'||^2)",
    symbols={"x": "vector", "gamma": "positive"},
    working="""= exp(-gamma (||x||^2 - 2 x^T x' + ||x'||^2))
               = exp(-gamma ||x||^2 + 2 gamma x^T x' - gamma ||x'||^2)
               = exp(-gamma ||x||^2) exp(2 gamma x^T x') exp(-gamma ||x'||^2)""",
    mistakes=[
        Mistake("exp(-gamma ||x + x'||^2)", _(r"The cross term has a minus, and so has $\gamma$.")),
        Mistake(
            "exp(-gamma (||x||^2 - x^T x' + ||x'||^2))",
            _("The cross term of a square appears twice."),
        ),
        Mistake(
            "exp(-gamma ||x||^2) + exp(2 gamma x^T x') + exp(-gamma ||x'||^2)",
            _("A sum in the exponent becomes a product."),
        ),
    ],
    hints=[
        _("A squared length is the inner product of a vector with itself. Multiply it out."),
        _("A sum in the exponent becomes a product."),
    ],
    explanation=_(
        "This gives a second proof that the bell is a kernel. The exponential series turns the "
        "middle factor into powers of the inner product, with positive coefficients, and lesson 6 "
        "found features for each power. Each outer factor holds one point only, and just rescales "
        "that point's features."
    ),
)

score_gradient = DerivationExercise(
    start="grad_x (sum_n c_n exp(-gamma ||x - x_n||^2) + b)",
    goal="2 gamma sum_n c_n exp(-gamma ||x - x_n||^2) (x_n - x)",
    symbols={"x": "vector", "x_n": "vector", "gamma": "positive"},
    given=["K(u, v) := exp(-gamma ||u - v||^2)"],
    form=Form(_("work out the gradient in full."), without=["grad"]),
    working="""= sum_n c_n exp(-gamma ||x - x_n||^2) grad_x (-gamma ||x - x_n||^2)
               = 2 gamma sum_n c_n exp(-gamma ||x - x_n||^2) (x_n - x)""",
    mistakes=[
        Mistake(
            "2 gamma sum_n c_n exp(-gamma ||x - x_n||^2) (x - x_n)",
            _("The exponent has a minus sign. A bump rises towards its centre."),
        ),
        Mistake(
            "2 sum_n c_n exp(-gamma ||x - x_n||^2) (x_n - x)",
            _(r"The chain rule brings $\gamma$ down from the exponent too."),
        ),
    ],
    hints=[
        _("Take one bump at a time. The chain rule gives the bump times its exponent's gradient."),
        _(r"The gradient of the squared distance is $2(\mathbf{x} - \mathbf{x}_n)$."),
    ],
    explanation=_(
        "Each term points from the query towards a positive example, or away from a negative "
        "one. Only examples within reach count, so far from the data the score is flat."
    ),
)
