"""Weighted lines and planes with every care, refused where rounding would decide the answer."""

import numpy as np

from lecture_lib.validation import EPSILON, Array

TOLERANCE = 1e-8  # on the bound for a height's rounding error, which the error seldom nears
UNDERFLOW = 1e-150  # a shorter column cannot be squared
SINGULAR = 1e-12  # below this singular value, rounding could spoil the bound itself


def relative_weights(X: Array, queries: Array, tau: float, allowed: Array) -> Array:
    """Return Gaussian weights over the largest allowed one; NaN if rounding would blur them."""
    differences = (X - queries[:, None]) / tau
    exponents = np.einsum("qni,qni->qn", differences, differences) / 2
    exponents[allowed == 0] = np.inf
    least = exponents.min(axis=1, keepdims=True)
    return np.where(EPSILON * least < TOLERANCE / 100, np.exp(least - exponents), np.nan)


def line_rows(X: Array, y: Array, w: Array, queries: Array) -> tuple[Array, Array]:
    """Minimise Σₙ wₙ (yₙ − height − slopeᵀ(xₙ − query))², for each query and its row of w.

    Height and slope are linear in y, so return the rows that multiply y to give them.
    """
    w = w / w.sum(axis=1, keepdims=True)
    # Measuring from the heaviest point keeps offsets, such as timestamps, from cancelling.
    origin, unit = X[w.argmax(axis=1)], np.ptp(X, axis=0)
    u = (X - origin[:, None]) / unit
    mean = np.einsum("qn,qni->qi", w, u)
    u -= mean[:, None]
    lever = (queries - origin) / unit - mean

    if X.shape[1] == 1:
        wu = w * u[..., 0]
        spread = np.vecdot(wu, u[..., 0])[:, None]
        slope = (wu / np.where(spread > UNDERFLOW**2, spread, np.nan))[:, None]
    else:
        slope = _plane_slope_rows(w, u, lever, y)
    return w + np.einsum("qi,qin->qn", lever, slope), slope / unit[:, None]


def _plane_slope_rows(w: Array, u: Array, lever: Array, y: Array) -> Array:
    """Solve the weighted normal equations for centred inputs u, through the SVD of √W u.

    Returns rows that turn y into each slope, or NaN for a query whose plane is undetermined.
    """
    root = np.sqrt(w)
    design = np.nan_to_num(root[..., None] * u)
    norms = np.sqrt(np.einsum("qni,qni->qi", design, design))
    alive = norms.min(axis=1) > UNDERFLOW
    norms[~alive] = 1
    left, singular, right = np.linalg.svd(design / norms[:, None], full_matrices=False)
    inverse = right / singular[..., None] / norms[:, None]
    rows = inverse.mT @ (left * root[..., None]).mT
    rows -= rows.sum(axis=2, keepdims=True) * w[:, None]  # so that they act on y − ȳ
    # A constant y has no slope. That gives the heaviest point's entry, which rounding swamps.
    heaviest = w.argmax(axis=1)
    rows[np.arange(len(w)), :, heaviest] = 0
    rows[np.arange(len(w)), :, heaviest] = -rows.sum(axis=2)

    # The first-order bound on what rounding the design does to the height at the query.
    rise = y - y[heaviest, None]
    target = root * (rise - np.vecdot(w, rise)[:, None])
    along = np.einsum("qnk,qn->qk", left, target)
    residual = np.linalg.norm(target - np.einsum("qnk,qk->qn", left, along), axis=1)
    reach = np.einsum("qki,qi->qk", inverse, lever)
    size = np.linalg.norm(target, axis=1) + np.linalg.norm(along / singular, axis=1)
    error = np.linalg.norm(reach, axis=1) * size
    error += np.linalg.norm(reach / singular, axis=1) * residual
    accurate = EPSILON * error <= TOLERANCE * (np.ptp(y) + np.abs(np.vecdot(reach, along)))
    rows[~(alive & accurate & (singular[:, -1] > SINGULAR))] = np.nan
    return rows
