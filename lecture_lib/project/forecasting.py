"""Splitting rows by time, and the forecasts that any method has to beat."""

from collections.abc import Iterator, Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.model_selection import BaseCrossValidator

from lecture_lib.language import _
from lecture_lib.project.columns import is_category, is_date
from lecture_lib.project.dates import days_since
from lecture_lib.project.errors import StudyError, as_keywords
from lecture_lib.project.table import Table

SEASONS = (1, 7, 365.25)  # in days
MOST_OFFERS = 4


class ByTime(BaseCrossValidator):
    """Like `TimeSeriesSplit`, for rows in any order, and never parting rows of the same time.

    `groups` holds the times. Each split checks on one of the last `n_splits` of so many `parts`.
    """

    def __init__(self, n_splits: int, parts: int) -> None:
        self.n_splits, self.parts = n_splits, parts

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterator[tuple[Any, Any]]:
        place, times = pd.factorize(pd.Series(groups), sort=True)
        size = len(times) // self.parts
        for start in len(times) - size * np.arange(self.n_splits, 0, -1):
            later = place >= start
            yield np.flatnonzero(~later), np.flatnonzero(later & (place < start + size))

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        return self.n_splits


class Repeat(BaseEstimator):
    """Predict the last value seen, or with a `season`, the last one at that point of the season.

    `time` and `group` name columns of X, and each group repeats its own past.
    """

    def __init__(
        self, time: str, group: str | None, average: bool, season: float | None = None
    ) -> None:
        self.time, self.group, self.average, self.season = time, group, average, season

    def fit(self, X: pd.DataFrame, y: np.ndarray) -> Self:
        past = self._keys(X).assign(y=y).groupby(["time", "group"], as_index=False)["y"]
        self.past_ = past.mean() if self.average else past.last()
        return self

    def predict(self, X: pd.DataFrame) -> np.ndarray:
        wanted, last = self._keys(X), self.past_.iloc[-1]
        if self.season:
            # Months and years vary in length, so half a step's excess is not another season.
            ahead = wanted["time"] - last["time"] - step(self.past_["time"]) / 2
            wanted["time"] -= self.season * np.ceil(ahead / self.season)
        wanted = wanted.sort_values("time")
        found = pd.merge_asof(wanted, self.past_, on="time", by="group", direction="nearest")
        return found["y"].fillna(last["y"]).set_axis(wanted.index).sort_index().to_numpy()

    def _keys(self, X: pd.DataFrame) -> pd.DataFrame:
        groups = X[self.group].astype(str).to_numpy() if self.group else 0
        return pd.DataFrame({"time": as_times(X[self.time]), "group": groups})


def as_times(column: pd.Series) -> np.ndarray:
    """Dates in days, and numbers as they are."""
    return (days_since(column, "2000-01-01") if is_date(column) else column).to_numpy(float)


def step(times: Any) -> float:
    """The usual wait from one time to the next."""
    waits = np.diff(np.unique(times))
    return float(np.median(waits)) if len(waits) else 0.0


def seasons_of(column: pd.Series) -> list[float]:
    """The day, week and year, where these dates resolve them and go through them twice."""
    times = as_times(column)
    return [s for s in SEASONS if is_date(column) and 2 * step(times) <= s <= np.ptp(times) / 2]


def time_column(table: Table, forecast: Any, target: str, features: Sequence[str]) -> str | None:
    """The column that orders a forecast: the one named, or else the only dates in question."""
    if forecast is None or isinstance(forecast, bool | np.bool_):
        if not forecast:
            return None
    elif is_category(table.column(str(forecast))) or str(forecast) == target:
        message = _("“{name}” cannot order a forecast. Name another column of dates or numbers.")
        raise StudyError(message.format(name=forecast))
    else:
        return str(forecast)
    dated = [name for name, column in table.frame.items() if is_date(column)]
    dated = [name for name in dated if name in features] or dated
    if len(dated) == 1:
        return dated[0]
    numbers = [name for name in table.measurements() if name != target]
    numbers.sort(key=lambda name: not table.column(name).is_monotonic_increasing)
    fixes = [{"forecast": name} for name in (dated or numbers)[:MOST_OFFERS]]
    if not fixes:
        raise StudyError(_("A forecast needs a column of dates or numbers that gives the time."))
    question = _("Which column gives the time of each row? Name it, as in {answers}.")
    raise StudyError(question.format(answers=_(" or ").join(map(as_keywords, fixes))), fixes)
