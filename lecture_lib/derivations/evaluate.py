"""The value of a tree. Each kind of node has a function here, which takes the node's parts."""

import itertools
import math
from collections.abc import Callable
from functools import reduce

import numpy as np

from lecture_lib.derivations import algebra
from lecture_lib.derivations.algebra import Value, tidy, whole
from lecture_lib.derivations.dots import TERMS_TO_INFINITY, expanded
from lecture_lib.derivations.errors import FalseStepError, UncheckableError, UnreadableError
from lecture_lib.derivations.limits import LONGEST_LIST, too_much_work
from lecture_lib.derivations.meanings import Meanings, pick
from lecture_lib.derivations.scope import Entry, FreeIndexError, Scope, draw
from lecture_lib.derivations.symbols import DOTS, Binder, Node, Symbol
from lecture_lib.derivations.symbols import number as number_node
from lecture_lib.language import _

Rule = Callable[..., Value]
RULES: dict[str, Rule] = {}
JITTER = 1e-13  # a relative error, several hundred times that of one operation
SETTLED = 1e-15  # An infinite sum stops once its terms are this small beside its largest.
NEAR = 1e-8  # A limit is taken this far above its point, or at ±1/NEAR for ±∞.


def rule(function: Rule) -> Rule:
    RULES[function.__name__] = function
    return function


def evaluate(node: Node, scope: Scope) -> Value:
    meter = scope.meter
    meter.spend()
    value = tidy(RULES[node.kind](scope, *node.parts))
    if isinstance(value, np.ndarray):
        meter.spend(value.size // 100)
    # Whole numbers are exact, and may be about to serve as subscripts.
    if meter.jitter and not isinstance(value, algebra.Identity) and np.any(value % 1):
        return value * (1 + JITTER * meter.jitter.standard_normal(np.shape(value) or None))
    return value


def for_all(compute: Callable[[Scope], Value], scope: Scope) -> list[Value]:
    """Return `compute(scope)` for every setting of the indices that it finds free."""
    try:
        return [compute(scope)]
    except FreeIndexError as free:
        scopes = [scope.bound(free.name, value) for value in free.values]
    return [result for inner in scopes for result in for_all(compute, inner)]


def values(scope: Scope, items: tuple[Node, ...]) -> list[Value]:
    if DOTS in items:
        items = expanded(items, lambda node: whole(evaluate(node, scope)))
    return [evaluate(item, scope) for item in items]


def entries(scope: Scope, items: tuple[Node, ...]) -> list[Value]:
    found = values(scope, items)
    if sum(map(np.size, found)) > LONGEST_LIST:
        raise too_much_work()
    return found


@rule
def unreadable(scope: Scope, error: UnreadableError) -> Value:
    raise error


@rule
def dots(scope: Scope) -> Value:
    raise UnreadableError(_("Expected dots only in a list, a sum or a product."))


@rule
def optimum(scope: Scope, operator: str, objective: Node) -> Value:
    raise UncheckableError(_("Trying values cannot check a minimum or maximum over all values."))


@rule
def number(scope: Scope, digits: str) -> Value:
    return np.float64(digits)


@rule
def symbol(scope: Scope, *parts: Value) -> Value:
    for pattern, meaning in scope.named(parts[0])[:1]:  # Most symbols simply have a value.
        if isinstance(meaning, (float, int, np.ndarray)) and not any(parts[1:] + pattern[1:]):
            return meaning
    scope.meter.spend()
    return Meanings(scope, evaluate).value(Symbol(*parts))


@rule
def add(scope: Scope, *terms: Node) -> Value:
    return reduce(algebra.add, values(scope, terms))


@rule
def negate(scope: Scope, node: Node) -> Value:
    return algebra.multiply(-1.0, evaluate(node, scope))


@rule
def multiply(scope: Scope, *factors: Node) -> Value:
    # Before another factor, (a, b)^T is a row. Alone it is the usual way to write a column.
    # So is the first list of (a, b)(c, d)^T.
    rows = [
        Node("transpose", (Node("add", (node,)),))
        if is_upright_list(node) or (node.kind == "vector" and is_upright_list(following))
        else node
        for node, following in itertools.pairwise(factors)
    ]
    return reduce(algebra.multiply, values(scope, (*rows, factors[-1])))


def is_upright_list(node: Node) -> bool:
    return node.kind == "transpose" and node.parts[0].kind == "vector"


@rule
def dot(scope: Scope, left: Node, right: Node) -> Value:
    a, b = evaluate(left, scope), evaluate(right, scope)
    return algebra.multiply(algebra.transpose(a) if np.ndim(a) == np.ndim(b) == 1 else a, b)


RULES["inner"] = dot


@rule
def divide(scope: Scope, top: Node, bottom: Node) -> Value:
    return algebra.multiply(evaluate(top, scope), 1 / algebra.scalar(evaluate(bottom, scope)))


@rule
def power(scope: Scope, base: Node, exponent: Node) -> Value:
    return algebra.power(evaluate(base, scope), evaluate(exponent, scope))


@rule
def transpose(scope: Scope, node: Node) -> Value:
    value = evaluate(node, scope)
    return value if node.kind == "vector" else algebra.transpose(value)


RULES["prime"] = transpose


@rule
def function(scope: Scope, name: str, operand: Node) -> Value:
    return algebra.FUNCTIONS[name](evaluate(operand, scope))


@rule
def binomial(scope: Scope, top: Node, bottom: Node) -> Value:
    return algebra.binomial(*values(scope, (top, bottom)))


@rule
def norm(scope: Scope, *node_and_order: Node) -> Value:
    return algebra.norm(*values(scope, node_and_order))


@rule
def component(scope: Scope, node: Node, subscripts: tuple[Node, ...]) -> Value:
    return pick(evaluate(node, scope), values(scope, subscripts))


@rule
def vector(scope: Scope, *items: Node) -> Value:
    return np.concatenate([np.ravel(value) for value in entries(scope, items)])


@rule
def row(scope: Scope, *cells: Node) -> Value:
    return np.hstack([algebra.as_matrix(value) for value in entries(scope, cells)])


@rule
def matrix(scope: Scope, *rows: Node) -> Value:
    return np.vstack([algebra.as_matrix(value) for value in entries(scope, rows)])


@rule
def condition(scope: Scope, relations: tuple[str, ...], sides: tuple[Node, ...]) -> Value:
    pairs = itertools.pairwise(values(scope, sides))
    return all(algebra.holds(sign, *pair) for sign, pair in zip(relations, pairs, strict=True))


@rule
def cases(scope: Scope, *branches: tuple[Node, Node | None]) -> Value:
    for value, test in branches:
        if test is None or evaluate(test, scope):
            return evaluate(value, scope)
    raise FalseStepError(_("None of the cases applies."))


@rule
def series(scope: Scope, operator: str, binder: Binder, body: Node) -> Value:
    low, high = values(scope, binder.limits) or (None, None)
    if low is None:
        ranges = [Meanings(scope, evaluate).index_range(name) for name in binder.names]
    else:
        stop = whole(low) + TERMS_TO_INFINITY if high == np.inf else whole(high) + 1
        ranges = [range(whole(low), stop)] * len(binder.names)
    if math.prod(max(r.stop - r.start, 1) for r in ranges) > scope.meter.limit:
        raise too_much_work()
    terms: list[Value] = []
    for setting in itertools.product(*ranges):
        inner = scope.extended(map(Entry, map(Symbol, binder.names), setting))
        if binder.condition is None or evaluate(binder.condition, inner):
            terms.append(evaluate(body, inner))
        if high == np.inf and len(ranges) == 1 and has_settled(operator, terms):
            break
    if high == np.inf and operator != r"\sum":
        raise UncheckableError(_("Only a sum can run to infinity."))
    if operator == r"\prod":
        return reduce(algebra.multiply, terms, 1.0)
    if operator != r"\sum":
        return algebra.FUNCTIONS[operator](terms)
    if high == np.inf and not np.abs(terms[-1]).max() <= algebra.NEGLIGIBLE * np.abs(terms).max():
        reason = _("The series has not converged after {count} terms.")
        is_growing = np.abs(terms[-1]).max() >= np.abs(terms[-2]).max()
        error = FalseStepError if is_growing else UncheckableError
        raise error(reason.format(count=TERMS_TO_INFINITY))
    return reduce(algebra.add, terms, 0.0)


def has_settled(operator: str, terms: list[Value]) -> bool:
    if operator != r"\sum" or len(terms) % 4 or not terms:
        return False
    sizes = np.abs(terms)
    return bool(sizes[-3:].max() < SETTLED * sizes.max())


@rule
def limit(scope: Scope, target: Node, point: Node, body: Node) -> Value:
    end = algebra.scalar(evaluate(point, scope))
    near = np.sign(end) / NEAR if np.isinf(end) else end + NEAR
    return evaluate(body, scope.extended([Entry(target.parts, near)]))


@rule
def mean(scope: Scope, sources: tuple[str, ...], body: Node) -> Value:
    names = [draw(source) for source in sources] or scope.sources()
    if not names or set(names) - set(scope.sources()):
        raise UncheckableError(_('Nothing here is random. Give a symbol the kind "random".'))

    def average(inner: Scope) -> Value:
        try:
            return evaluate(body, inner)
        except FreeIndexError as free:
            if free.name not in names:
                raise
            scopes = [inner.bound(free.name, value) for value in free.values]
        return np.mean([average(one) for one in scopes], axis=0)

    # An inner expectation draws afresh, whatever an outer one has drawn.
    undrawn = [next(e for e in scope.named(n) if isinstance(e.meaning, range)) for n in names]
    return average(scope.extended(undrawn))


@rule
def variance(scope: Scope, sources: tuple[str, ...], body: Node) -> Value:
    square = Node("power", (body, number_node(2)))
    return mean(scope, sources, square) - mean(scope, sources, body) ** 2


@rule
def derivative(scope: Scope, target: Node | None, body: Node) -> Value:
    meanings = Meanings(scope, evaluate)
    target = target or meanings.first_argument(body)
    if target.kind == "power":  # With respect to σ², by the chain rule.
        base = target.parts[0]
        return derivative(scope, base, body) / derivative(scope, base, target)
    if target.kind != "symbol":
        raise UnreadableError(_("Expected a derivative with respect to a symbol."))
    centre = evaluate(target, scope)

    # A jittered run takes a longer step, so that it shows the rule's own error too.
    step = 2e-3 if scope.meter.jitter else 1e-3

    def slope(direction: Value) -> Value:
        weights = {-2: 1, -1: -8, 1: 8, 2: -1}  # The five-point rule, exact up to quartics.
        moved = {
            t: meanings.with_value(target.parts, centre + t * step * direction) for t in weights
        }
        return sum(weights[t] * evaluate(body, moved[t]) for t in weights) / (12 * step)

    if np.ndim(centre) == 0:
        return slope(1.0)
    slopes = np.array([slope(unit.reshape(centre.shape)) for unit in np.eye(centre.size)])
    return slopes.reshape(centre.shape + slopes.shape[1:])
