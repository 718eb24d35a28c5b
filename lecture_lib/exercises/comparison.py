"""Comparing a student's value with the expected one."""

from typing import Any

import numpy as np

from lecture_lib.language import _


def as_numbers(value: Any) -> np.ndarray | None:
    """Return `value` as an array of floats, or None if it is not made of real numbers."""
    try:
        array = np.asarray(value)
        # Fractions and very large integers arrive as objects; float() refuses the rest.
        if array.dtype == object:
            return np.vectorize(float, otypes=[float])(array)
    except (TypeError, ValueError, OverflowError):
        return None
    return array.astype(float) if array.dtype.kind in "biuf" else None


def wrong_form(actual: Any, expected: Any) -> str | None:
    """Say how the type or shape of `actual` differs from that of `expected`, if it does."""
    if isinstance(expected, tuple):
        # A lone w with two entries is not the pair w, b.
        lone_array = isinstance(actual, np.ndarray) and actual.ndim <= max(map(np.ndim, expected))
        if lone_array or not _is_sequence(actual) or len(actual) != len(expected):
            return _("The result should be {count} values, separated by commas.").format(
                count=len(expected)
            )
        return next(filter(None, map(wrong_form, actual, expected)), None)
    if isinstance(expected, str):
        return None if isinstance(actual, str) else _("The result should be text, in quotes.")
    numbers = as_numbers(actual)
    if numbers is None:
        return _("The result should be a real number or an array of real numbers.")
    if numbers.shape == np.shape(expected):
        return None
    if np.ndim(expected) == 0:
        return _("The result should be one number, but it has shape {actual}.").format(
            actual=numbers.shape
        )
    if numbers.ndim == 0:
        return _("The result should have shape {expected}, but it is one number.").format(
            expected=np.shape(expected)
        )
    return _("The result should have shape {expected}, but it has shape {actual}.").format(
        expected=np.shape(expected), actual=numbers.shape
    )


def agree(actual: Any, expected: Any, tolerance: float, rounding: float = 0.0) -> bool:
    """Return whether two values have one form and differ by at most a relative `tolerance`.

    A difference below `rounding` is never counted.
    """
    if expected is None or wrong_form(actual, expected):
        return False
    if isinstance(expected, tuple):
        return all(agree(a, e, tolerance, rounding) for a, e in zip(actual, expected, strict=True))
    if isinstance(expected, str):
        return actual.strip().casefold() == expected.casefold()
    target = np.asarray(expected, dtype=float)
    numbers, room = np.asarray(actual, dtype=float), leeway(target, tolerance, rounding)
    return bool(np.isclose(numbers, target, rtol=0, atol=room, equal_nan=True).all())


def leeway(target: np.ndarray, tolerance: float, rounding: float) -> np.ndarray:
    """Return how far a number may lie from each entry of `target`."""
    sizes = np.where(np.isfinite(target), np.abs(target), 0.0)
    # An entry that should be 0 is judged on the scale of the others, or of 1 if all are 0.
    scale = sizes.max(initial=0.0)
    is_zero = sizes <= min(tolerance, 1e-4) * scale
    return rounding + tolerance * (sizes + (scale or 1.0) * is_zero)


def _is_sequence(value: Any) -> bool:
    return isinstance(value, tuple | list) or (isinstance(value, np.ndarray) and value.ndim > 0)
