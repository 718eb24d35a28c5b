"""Duality and the soft margin."""

import numpy as np
from numpy.random import Generator
from numpy.testing import assert_allclose
from scipy import optimize

from lecture_lib import data
from lecture_lib.checking.worlds.margin import W, fitted, line, separable, solve_shown
from lecture_lib.derivations.algebra import Value
from lecture_lib.derivations.shown import Shown
from lecture_lib.derivations.world import Values, World

world = World()
ALPHA, XI, Y, Z = r"\boldsymbol{\alpha}", r"\boldsymbol{\xi}", r"\mathbf{y}", r"\mathbf{z}_n"
DUAL = r"D(\boldsymbol{\alpha})"  # a cell must name it again, to hide the one-variable D


def optimum(features: Value, y: Value, C: float) -> Values:
    """LIBSVM's answer. It works in single precision, so polish it on its own active set."""
    _, _, alpha = fitted(features, y, C)
    free, K = (alpha > 0) & (alpha < C), features @ features.T
    beta = np.where(free, 0, alpha * y)
    ones = np.ones((1, free.sum()))
    system = np.block([[K[np.ix_(free, free)], ones.T], [ones, np.zeros((1, 1))]])
    *beta[free], b = np.linalg.solve(system, [*(y - K @ beta)[free], -beta.sum()])
    w = beta @ features
    return {W: w, "b": b, ALPHA: beta * y, XI: (1 - y * (features @ w + b)).clip(0)}


def lowest_lagrangian(features: Value, y: Value, alpha: Value) -> Value:
    """The dual function by numerical minimisation, for balanced prices."""
    found = optimize.minimize(
        lambda w: w @ w / 2 + alpha @ (1 - y * (features @ w)), np.zeros(3), jac="3-point"
    )
    return found.fun


def phi(x: Value) -> Value:
    return np.array([x[0], x[1], x[0] * x[1] / 4])


def examples(X: Value, y: Value) -> Values:
    features = np.array([phi(x) for x in X])
    return {
        "X": X,
        Y: y,
        Z: features,
        DUAL: lambda alpha: lowest_lagrangian(features, y, alpha),
    }


@world.values()
def lesson(rng: Generator) -> Values:
    return examples(*separable(rng)) | {
        "N": 6,
        "d": 2,
        W: rng.normal(size=3),
        "b": rng.normal(),
        "C": 0.7,
        "t": rng.uniform(0.2, 0.4),
        ALPHA: rng.uniform(0.5, 1, 6),
        XI: rng.uniform(0.5, 1, 6),
        r"\boldsymbol{\mu}": rng.uniform(0.5, 1, 6),
        r"\mathbf{x}": rng.normal(size=2),
        r"\boldsymbol{\phi}(\mathbf{x})": phi,
    }


@world.values("one-variable")
def one_variable(rng: Generator, v: Values) -> Values:
    def lowest(alpha: Value) -> Value:
        return optimize.minimize_scalar(lambda u: u**2 - alpha * (u - 3)).fun

    return {"u": rng.normal(), r"\alpha": rng.uniform(1, 5), r"D(\alpha)": lowest}


@world.values("stationary", "substitute", "slip", "smo", "smo-top")
def balanced_prices_and_their_line(rng: Generator, v: Values) -> Values:
    y = v[Y]
    alpha = v[ALPHA] / np.where(y > 0, v[ALPHA][y > 0].sum(), v[ALPHA][y < 0].sum()) * 1.7
    shift = np.array([1, -1, 0, 0, 0, 0]) * y
    w = optimize.minimize(
        lambda w: w @ w / 2 - alpha @ (y * (v[Z] @ w)), v[W], jac="3-point", tol=1e-9
    )
    return {ALPHA: alpha, W: w.x, ALPHA + "'": alpha + v["t"] * shift, DUAL: v[DUAL]}


@world.argument("smo-top")
def the_step_gains_most(shown: Shown, v: Values) -> None:
    shift = np.array([1, -1, 0, 0, 0, 0]) * v[Y]
    best = optimize.minimize_scalar(lambda t: -lowest_lagrangian(v[Z], v[Y], v[ALPHA] + t * shift))
    assert_allclose(shown.right(1), best.x, atol=1e-4)


@world.values("weak", "kkt", "recover")
def at_the_hard_optimum(rng: Generator, v: Values) -> Values:
    best = optimum(v[Z], v[Y], 1e8)
    return best | {"s": int(best[ALPHA].argmax()) + 1, DUAL: v[DUAL]}


@world.argument("weak")
def the_chain_holds_for_feasible_pairs_and_is_tight_at_the_optimum(shown: Shown, v: Values) -> None:
    for step in (1, 2, 3):
        assert abs(shown.slack(step)[0]) < 1e-6
    for stretch, price in [(1.5, 0.3), (3, 2)]:
        elsewhere = {W: stretch * v[W], "b": stretch * v["b"], ALPHA: v[ALPHA] + price}
        assert shown.slack(1, elsewhere) > 0
        assert shown.holds(2, elsewhere)
        assert shown.slack(3, elsewhere) > 0


@world.argument("kkt", 1, 2)
def the_feasibility_conditions_are_the_constraints(shown: Shown, v: Values) -> None:
    assert_allclose(shown.slack(1), v[Y] * (v[Z] @ v[W] + v["b"]) - 1, atol=1e-9)
    assert_allclose(shown.slack(2), v[ALPHA], atol=1e-9)


def primal_value(v: Values, C: float) -> Value:
    return v[W] @ v[W] / 2 + C * v[XI].sum()


def assert_no_gap(shown: Shown, best: Values, C: float, inequalities: Value) -> None:
    alpha, value = solve_shown(shown, 1, inequalities, lambda t: {ALPHA: t}, np.zeros(6), [2])
    assert_allclose(value, primal_value(best, C), rtol=1e-4)
    assert_allclose(alpha, best[ALPHA], atol=2e-3)


@world.argument("dual")
def strong_duality(shown: Shown, v: Values) -> None:
    assert_no_gap(shown, optimum(v[Z], v[Y], 1e8), 0, [3])


@world.values("recover-by-hand")
def four_points(rng: Generator, v: Values) -> Values:
    X, y = data.four_points()
    return optimum(X, y, 1e8)


@world.values("soft", "hinge", "soft-dual", "soft-slackness")
def overlapping(rng: Generator, v: Values) -> Values:
    X = v["X"].copy()
    X[0] = X[1::2].mean(axis=0)  # a negative example in the middle of the positive ones
    given = examples(X, v[Y])
    return given | optimum(given[Z], v[Y], v["C"])


@world.argument("soft")
def the_program_is_the_soft_margin_svm(shown: Shown, v: Values) -> None:
    found, value = solve_shown(shown, 1, [2, 3], lambda t: line(t[:4]) | {XI: t[4:]}, np.ones(10))
    assert_allclose(found, [*v[W], v["b"], *v[XI]], atol=2e-3)
    assert_allclose(value, primal_value(v, v["C"]), rtol=1e-4)


@world.values("soft-lagrangian")
def prices_times_shortfalls(rng: Generator, v: Values) -> Values:
    rows = v[Y][:, None] * np.column_stack([v[Z], np.ones(6)])
    constraints = np.block([[rows, np.eye(6)], [np.zeros((6, 4)), np.eye(6)]])
    shortfalls = np.repeat([1, 0], 6) - constraints @ [*v[W], v["b"], *v[XI]]
    prices = np.concatenate([v[ALPHA], v[r"\boldsymbol{\mu}"]])
    return {r"L_\text{soft}": primal_value(v, v["C"]) + prices @ shortfalls}


@world.argument("soft-dual")
def strong_duality_with_slack(shown: Shown, v: Values) -> None:
    assert_no_gap(shown, v, v["C"], [3, 4])
    assert_allclose(shown.slack(3), v[ALPHA])


@world.setting
def a_constraint_that_is_slack(rng: Generator, v: Values) -> Values:
    alpha = rng.uniform(1, 5)
    lowest = optimize.minimize_scalar(lambda u: u**2 - alpha * (u + 1)).fun
    return {r"\alpha": alpha, r"D(\alpha)": lambda alpha: lowest}


world.supposes(r"u = 1 + \alpha/2", r"\mu_n = C - \alpha_n", r"y_n f(\mathbf{x}_n) = 1 - \xi_n")
world.wrong_step("slip", 2)
world.mutation("one-variable", r"- \tfrac14 \alpha^2", r"- \tfrac12 \alpha^2")
world.mutation("weak", r"D(\boldsymbol{\alpha}) &\le", r"D(\boldsymbol{\alpha}) &\ge")
world.mutation("substitute", "y_n y_m", "y_n")
world.mutation("dual", r"\tfrac12", "")
world.mutation("soft", r"C \sum_n", r"\sum_n")
world.mutation("soft-dual", r"\le C", r"\le 2C")
world.mutation("smo", "t^2", "t")
