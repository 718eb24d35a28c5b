"""What a column holds: numbers, dates, or categories such as words."""

import numpy as np
import pandas as pd
from pandas.api import types

FEWEST_ROWS = 15
FEWEST_OF_A_CLASS = 7  # one for each of five folds, after the test rows are taken
MOST_CLASSES = 50
MOST_CODES = 10  # whole numbers that are taken for classes unasked, such as the ten digits


def is_date(column: pd.Series) -> bool:
    return types.is_datetime64_any_dtype(column)


def is_number(column: pd.Series) -> bool:
    return types.is_numeric_dtype(column) and not types.is_complex_dtype(column)


def is_category(column: pd.Series) -> bool:
    return not (is_number(column) or is_date(column))


def is_whole(column: pd.Series) -> bool:
    return is_number(column) and bool((column.dropna().astype(float) % 1 == 0).all())


def common_values(column: pd.Series) -> list:
    """The values that have enough rows to be a class, in order."""
    counts = column.value_counts()
    return sorted(counts.index[counts >= FEWEST_OF_A_CLASS].tolist(), key=_in_order)


def looks_coded(column: pd.Series) -> bool:
    """Whether these numbers look like names of classes: a few, all common, counted from 0 or 1."""
    count = column.nunique()
    if count > MOST_CODES or not is_whole(column):
        return False
    return len(common_values(column)) == count > 0 and column.min() in (-1, 0, 1)


def names_the_rows(column: pd.Series) -> bool:
    """Whether most of these categories occur once, as people's names do."""
    return is_category(column) and 2 * (column.value_counts() == 1).sum() > column.count()


def as_labels(column: pd.Series) -> np.ndarray:
    """Classes in a type that scikit-learn takes for classes: truths, whole numbers or text."""
    values = pd.Series(column.tolist())
    if types.is_bool_dtype(values):
        return values.to_numpy(bool)
    return values.to_numpy(int) if is_whole(values) else np.array(values.map(str).tolist())


def _in_order(value: object) -> tuple[bool, object]:
    return (False, value) if isinstance(value, int | float) else (True, str(value))
