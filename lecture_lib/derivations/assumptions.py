"""Moving random values onto what an exercise assumes, such as ∑ₙ αₙ yₙ = 0."""

import itertools

import numpy as np

from lecture_lib.derivations import algebra
from lecture_lib.derivations.algebra import Value
from lecture_lib.derivations.claims import Claim
from lecture_lib.derivations.evaluate import evaluate, for_all
from lecture_lib.derivations.meanings import Meanings
from lecture_lib.derivations.scope import Scope
from lecture_lib.derivations.symbols import Node, Symbol, name_of, number, symbols_in
from lecture_lib.derivations.unknowns import Unknowns

NEWTON_STEPS = 8
NUDGE = 2.0**-10  # for the slopes that Newton's method needs
SOLVED = 1e-14


def assuming(claims: list[Claim], scope: Scope, unknowns: Unknowns) -> Scope | None:
    """Return `scope` changed so that all of `claims` hold, or None if these values will not do."""
    for claim in claims:
        if claim.relation == "=":
            scope = solved(claim, scope, unknowns)
    holds = all(
        algebra.holds(claim.relation, *pair) for claim in claims for pair in sides(claim, scope)
    )
    return scope if holds else None


def sides(claim: Claim, scope: Scope) -> list[Value]:
    return for_all(lambda inner: (evaluate(claim.left, inner), evaluate(claim.right, inner)), scope)


def solved(claim: Claim, scope: Scope, unknowns: Unknowns) -> Scope:
    """Solve an equation for its first unknown, moving that as little as possible."""
    first = next((s for s in symbols_in(claim.left) if s in unknowns.holders), None)
    if first is None:
        return scope
    parts = members(first, scope)
    starts = [evaluate(Node("symbol", part), scope) for part in parts]

    def at(point: np.ndarray) -> Scope:
        moved = scope
        for part, value in zip(parts, point.reshape(np.shape(starts)), strict=True):
            moved = Meanings(moved, evaluate).with_value(part, value)
        return moved

    def misses(point: np.ndarray) -> np.ndarray:
        return np.ravel([np.subtract(*algebra.aligned(*pair)) for pair in sides(claim, at(point))])

    point, slopes = np.ravel(starts), None
    for step in range(NEWTON_STEPS):
        miss = misses(point)
        if not np.abs(miss).max() > SOLVED:
            break
        if step != 1:  # A linear equation needs its slopes only once.
            slopes = [(misses(point + NUDGE * unit) - miss) / NUDGE for unit in np.eye(len(point))]
        point = point - np.linalg.lstsq(np.transpose(np.array(slopes)), miss)[0]
    is_allowed = unknowns.kinds.of(first) not in ("positive", "probability") or point.min() > 0
    return at(point) if is_allowed else scope


def members(symbol: Symbol, scope: Scope) -> list[Symbol]:
    """Return α₁, …, α_N for αₙ."""
    index_range = Meanings(scope, evaluate).index_range
    choices = [
        [number(at) for at in index_range(name_of(node))] if name_of(node) else [node]
        for node in symbol.subscripts
    ]
    return [symbol._replace(subscripts=subscripts) for subscripts in itertools.product(*choices)]
