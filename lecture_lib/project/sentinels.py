"""Numbers such as −999, which many files write where a value is missing."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from lecture_lib.language import _
from lecture_lib.project.errors import StudyError, as_keywords

NINES = re.compile(r"-?99+(\.9+)?")
FEWEST_VALUES = 8  # with fewer, there is no telling what is far from the rest
REPEATS = 3


def sentinel_in(values: np.ndarray) -> float | None:
    """The lowest or highest value, if it looks like a code and lies apart from the others."""
    values = np.sort(values[np.isfinite(values)])
    if len(np.unique(values)) < FEWEST_VALUES:
        return None
    for end in (values[0], values[-1]):
        rest = values[values != end]
        gap, count = np.abs(rest - end).min(), len(values) - len(rest)
        if count < REPEATS:
            suspect = bool(NINES.fullmatch(f"{end:.12g}")) and gap > np.ptp(rest)
        else:
            coded = NINES.fullmatch(f"{end:.12g}") or (end < 0 and end % 1 == 0)
            middle_half = np.subtract(*np.percentile(np.unique(rest), [75, 25]))
            suspect = bool(coded) and (gap > middle_half or end <= -9 < 0 <= rest[0])
        if suspect:
            return int(end) if end % 1 == 0 else float(end)
    return None


def ask_about_sentinels(
    columns: Mapping[str, pd.Series], missing: Sequence[Any], real: Sequence[Any]
) -> None:
    """Raise the question for the first suspect that is not known to be `real`."""
    for name, column in columns.items():
        values = column.to_numpy(float, na_value=np.nan)
        if (code := sentinel_in(values[~np.isin(values, real)])) is not None:
            fixes = [{"missing": [*missing, code]}, {"real": [*real, code]}]
            question = _(
                "“{name}” holds {code}, far from its other values, in {count:,} of its rows. Does "
                "that stand for a missing value? If so, pass {yes}. If it is real, pass {no}."
            )
            yes, no = map(as_keywords, fixes)
            count = np.count_nonzero(values == code)
            raise StudyError(
                question.format(name=name, code=code, count=count, yes=yes, no=no), fixes
            )
