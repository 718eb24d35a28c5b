"""Input checks that every model shares. Each error names the argument and the fix.

The checks of arrays and settings need NumPy alone. Those of a model load scikit-learn.
"""

import math
from datetime import date, timedelta
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

if TYPE_CHECKING:
    from sklearn.base import BaseEstimator

Array = NDArray[np.float64]
Indices = NDArray[np.intp]
EPSILON = float(np.finfo(np.float64).eps)


def finite_numbers(name: str, values: Any) -> Array:
    """Return `values` as an array of finite floats, of the same shape."""
    if hasattr(values, "toarray"):
        raise ValueError(f"{name} is sparse, which is not supported. Pass {name}.toarray().")
    array = _as_array(name, values)
    if array.dtype.kind == "c":
        raise ValueError(f"Complex data not supported in {name}. Pass its real part or its size.")
    first_row = array[:1].flat if array.dtype.kind == "O" and array.ndim else ()
    if array.dtype.kind in "mM" or any(isinstance(cell, date | timedelta) for cell in first_row):
        raise ValueError(f"{name} holds dates or times. Turn them into numbers, such as days.")
    if array.dtype.kind not in "fiub":
        _refuse_missing(name, array)
    try:
        array = array.astype(np.float64, copy=False)
    except (TypeError, ValueError) as error:
        kind = TypeError if isinstance(error, TypeError) else ValueError
        raise kind(f"{name} must hold numbers ({error}). Convert or drop the rest.") from None
    _refuse_missing(name, array)
    return array


def training_data(
    model: "BaseEstimator", X: ArrayLike, y: ArrayLike, *, numeric_target: bool = True
) -> tuple[Array, NDArray[Any]]:
    """Return X as an N-by-d array of floats, and y as an array of length N."""
    from sklearn.utils.validation import column_or_1d, validate_data

    rows = _rows(X)
    if y is None:
        raise ValueError("fit requires y to be passed, but the target y is None. Call fit(X, y).")
    target = finite_numbers("y", y) if numeric_target else _as_array("y", y)
    if target.shape[1:] == (1,):
        target = column_or_1d(target, warn=True)
    if target.ndim != 1:
        raise ValueError(f"y should be a 1d array; got shape {target.shape}. Pass one column.")
    if not numeric_target:
        _refuse_missing("y", target)
    if len(rows) != len(target):
        raise ValueError(
            f"X and y have different lengths, {len(rows)} and {len(target)}. "
            "Give one y for each row of X."
        )
    if hasattr(X, "columns") or hasattr(model, "feature_names_in_"):
        validate_data(model, X, skip_check_array=True)  # notes, or forgets, the columns' names
    model._columns = list(getattr(X, "columns", ()))  # scikit-learn notes only names that are text
    model.n_features_in_ = rows.shape[1]
    return rows, target


def query_data(model: "BaseEstimator", X: ArrayLike) -> Array:
    """Return the points to predict at, with the features that `model` was fitted on."""
    from sklearn.utils.validation import check_is_fitted, validate_data

    check_is_fitted(model)
    if hasattr(X, "columns") and hasattr(model, "feature_names_in_"):
        validate_data(model, X, skip_check_array=True, reset=False)  # catches swapped columns
    columns = list(getattr(X, "columns", ()))
    if columns != model._columns and set(columns) == set(model._columns):
        raise ValueError(f"X has the columns {columns}. Put them in the order {model._columns}.")
    rows = _rows(X)
    if rows.shape[1] != model.n_features_in_:
        raise ValueError(
            f"X has {rows.shape[1]} features, but {type(model).__name__} is expecting "
            f"{model.n_features_in_} features as input. Reshape your data to one row for each "
            "point, with the columns given to fit: write one point as [[x1, x2]]."
        )
    return rows


def two_classes(labels: NDArray[Any]) -> tuple[NDArray[Any], Array]:
    """Return the two labels in order, and −1 or +1 for each row."""
    try:
        classes = np.unique(labels)
    except TypeError as error:
        raise ValueError("y mixes numbers and text. Give every label the same type.") from error
    if len(classes) == 1:
        raise ValueError(f"y has only one class, {classes[0]}. Add examples of a second class.")
    if len(classes) > 2:
        from sklearn.utils.multiclass import check_classification_targets

        check_classification_targets(labels)
        raise ValueError(
            f"Only binary classification is supported, but y has {len(classes)} classes. Keep two "
            "of them, or wrap the model in sklearn.multiclass.OneVsRestClassifier."
        )
    return classes, np.where(labels == classes[1], 1.0, -1.0)


def as_rows(X: ArrayLike) -> Array:
    """Return one row for each point, reading a 1-D X as one feature."""
    rows = np.asarray(X, dtype=np.float64)
    if rows.ndim > 2:
        raise ValueError(f"Give one row for each point, in 2 dimensions; got shape {rows.shape}.")
    return rows if rows.ndim == 2 else rows.reshape(-1, 1)


def both_as_rows(X: ArrayLike, Z: ArrayLike) -> tuple[Array, Array]:
    """Return a kernel's two arguments as rows of the same length."""
    X, Z = as_rows(X), as_rows(Z)
    if X.shape[1] != Z.shape[1]:
        raise ValueError(
            f"X and Z must have the same number of features; got {X.shape[1]} and {Z.shape[1]}. "
            "A 1-D input is read as many points with one feature: write one point as [[x1, x2]]."
        )
    return X, Z


def column_precisions(X: Any) -> Array:
    """Return the relative rounding of each of X's columns as it was given, or one for them all."""
    columns = [column for _, column in X.items()] if hasattr(X, "iloc") and X.ndim == 2 else [X]
    kinds = [np.asarray(column).dtype for column in columns]
    return np.array(
        [max(float(np.finfo(k).eps), EPSILON) if k.kind == "f" else EPSILON for k in kinds]
    )


def whole_number(name: str, value: Any, *, least: int) -> int:
    """Return a setting as an int, or say what it should have been."""
    if isinstance(value, Integral) and not isinstance(value, bool) and int(value) >= least:
        return int(value)
    example = f"{name}={max(least, 2)}"
    raise ValueError(
        f"{name} must be a whole number of {least} or more, such as {example}; got {value!r}."
    )


def positive(name: str, value: Any, *, or_zero: bool = False, or_infinite: bool = False) -> float:
    """Return a setting as a float, or say what it should have been."""
    if isinstance(value, Real) and not isinstance(value, bool):
        number = float(value)
        if (number > 0 or (or_zero and number == 0)) and (or_infinite or math.isfinite(number)):
            return number
    kind = "a number" if or_infinite else "a finite number"
    bound = "of 0 or more" if or_zero else "above 0"
    raise ValueError(f"{name} must be {kind} {bound}, such as {name}=1; got {value!r}.")


def within_limit(what: str, size: int, limit: float, fix: str) -> None:
    """Refuse, before any work, an input that would exhaust time or memory."""
    if size > limit:
        raise ValueError(f"{what} is limited to {limit:,}; got {size:,}. {fix}")


def within_limits(
    X: Array, *, rows: float = math.inf, features: float = math.inf, entries: float = math.inf
) -> None:
    """Refuse training data with too many rows, too many features, or too many of both."""
    within_limit("X, in rows,", len(X), rows, "Fit a random sample.")
    within_limit("X, in features,", X.shape[1], features, "Keep fewer columns.")
    within_limit("X, in rows times features,", X.size, entries, "Fit a random sample.")


def _rows(X: ArrayLike) -> Array:
    """Return one row for each point, reading a 1-D X as one feature."""
    rows = finite_numbers("X", X)
    if rows.ndim > 2:
        raise ValueError(f"X has shape {rows.shape}. Reshape it to one row for each point.")
    if rows.ndim < 2:
        rows = rows.reshape(-1, 1)
    if len(rows) == 0:
        raise ValueError("X has no rows. Pass at least one; check any filter that made it.")
    if rows.shape[1] == 0:
        raise ValueError(
            f"X has 0 feature(s) (shape={rows.shape}) while a minimum of 1 is required. "
            "Select at least one column."
        )
    return rows


def _as_array(name: str, values: Any) -> NDArray[Any]:
    if isinstance(values, np.ma.MaskedArray):  # asarray would bring back what lies under the mask
        _refuse_missing(name, np.where(values.mask, np.nan, 0))
    try:
        return np.asarray(values)
    except ValueError as error:
        raise ValueError(f"{name} is ragged. Give every row the same length.") from error


def _refuse_missing(name: str, array: NDArray[Any]) -> None:
    if array.dtype.kind == "f":
        missing = ~np.isfinite(array)
    elif array.dtype.kind == "O":
        import pandas as pd  # knows every spelling of "missing": None, NaN, NA and NaT

        missing = np.asarray(pd.isna(array))
    else:
        return
    if missing.any():
        row = np.argwhere(np.atleast_1d(missing))[0, 0]
        raise ValueError(
            f"{name} contains NaN, infinity or a missing value, first in row {row} "
            "(counting from 0). Drop those rows or fill them in."
        )
