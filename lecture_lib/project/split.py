"""Which rows train, validate and test: at random, group by group, or in order of time."""

import warnings
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn import model_selection as splitters

from lecture_lib.language import _
from lecture_lib.project.errors import StudyError
from lecture_lib.project.examples import Examples
from lecture_lib.project.forecasting import ByTime
from lecture_lib.project.rows import sample
from lecture_lib.project.scores import Score, has_rare_class

FOLDS = 5
TEST_PARTS = 5  # the test rows are one of so many
FEWEST_UNITS = 7  # groups or times: one to test on, and enough for five folds
STRETCHES = 6  # of a forecast's test rows, each of which counts as one piece of evidence

Fold = tuple[np.ndarray, np.ndarray]  # the rows to fit, and the rows to validate on


class Split:
    """`train` and `test` index the examples' X and y. `time` and `group` name columns of X."""

    def __init__(
        self,
        examples: Examples,
        time: str | None,
        group: str | None,
        balanced: bool | None,
        seed: int,
    ) -> None:
        self.examples, self.time, self.group, self.seed = examples, time, group, seed
        self.X, self.y, self.classes = examples.X, examples.y, examples.classes
        self.features = examples.features
        rare = bool(self.classes) and (has_rare_class(self.y) if balanced is None else balanced)
        self.score = Score(bool(self.classes), rare)
        self.by = time or group  # rows with one value here stay on one side of every split
        self.units = pd.factorize(self.X[self.by], sort=bool(time))[0] if self.by else None
        self._require_units(np.arange(len(self.y)), FEWEST_UNITS)
        self.splitter, self._folder = self._splitters()
        self.train, self.test = self._parts(self.splitter, np.arange(len(self.y)))[0]

    def sampler(self, most: int) -> partial:
        """Takes rows and y, and gives at most so many of the rows."""
        by_class = "evenly" if self.score.balanced else "shares" if self.classes else None
        return partial(sample, most=most, seed=self.seed, by_class=by_class)

    def sample(self, most: int, rows: np.ndarray | None = None) -> np.ndarray:
        """At most so many of these rows, which by default are the training rows."""
        rows = self.train if rows is None else rows
        return rows if len(rows) <= most else self.sampler(most)(rows, self.y)

    def folds(self, rows: np.ndarray) -> list[Fold]:
        """The folds of these rows, but for any whose fitting rows are all of one class."""
        self._require_units(rows, FOLDS + bool(self.time))
        counts = np.unique(self.y[rows], return_counts=True)[1]
        if (
            self.classes
            and len(rows) < len(self.train)
            and (len(counts) < 2 or counts.min() < FOLDS)
        ):
            message = _(
                "One class has fewer than {folds} of the {count:,} rows compared. Pass "
                "rows={total} "
                "to compare them all, or pick commoner classes."
            )
            raise StudyError(message.format(folds=FOLDS, count=len(rows), total=len(self.train)))
        folds = self._parts(self._folder, rows)
        if self.classes:
            folds = [(fit, check) for fit, check in folds if len(np.unique(self.y[fit])) > 1]
        if len(folds) < 2:
            message = _(
                "Split by “{name}”, the rows to fit hold only one class in nearly every fold, so "
                "there is nothing to learn the others from."
            )
            raise StudyError(message.format(name=self.by))
        return folds

    def history(self, check: np.ndarray) -> np.ndarray:
        """Every training row from before these rows of a forecast."""
        assert self.units is not None
        return self.train[self.units[self.train] < self.units[check].min()]

    def clusters(self, rows: np.ndarray) -> np.ndarray:
        """A label for each row, which it shares with the rows whose errors resemble its own."""
        if self.units is None:
            return rows
        units = self.units[rows] - self.units[rows].min()
        return units * STRETCHES // (units.max() + 1) if self.time else units

    def _splitters(self) -> tuple[Any, Any]:
        """One for the test rows, and one for the folds. The first leaves random rows shuffled."""
        once = {"n_splits": 1, "test_size": 1 / TEST_PARTS, "random_state": self.seed}
        if self.time:
            return ByTime(1, TEST_PARTS), ByTime(FOLDS, FOLDS + 1)
        if self.group and self.classes:
            kind = partial(splitters.StratifiedGroupKFold, shuffle=True, random_state=self.seed)
            return kind(TEST_PARTS), kind(FOLDS)
        if self.group:
            return splitters.GroupShuffleSplit(**once), splitters.GroupKFold(FOLDS)
        if self.classes:
            return splitters.StratifiedShuffleSplit(**once), splitters.StratifiedKFold(FOLDS)
        return splitters.ShuffleSplit(**once), splitters.KFold(FOLDS)

    def _parts(self, splitter: Any, rows: np.ndarray) -> list[Fold]:
        groups = self.X[self.by].iloc[rows] if self.by else None
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "The least populated class")  # `folds` sees to it
            parts = list(splitter.split(rows, self.y[rows], groups))
        return [(rows[fit], rows[check]) for fit, check in parts if len(check)]

    def _require_units(self, rows: np.ndarray, fewest: int) -> None:
        if self.units is not None and (count := len(np.unique(self.units[rows]))) < fewest:
            message = _(
                "A split by “{name}” needs {fewest} different values of it, and these rows have "
                "{count}."
            )
            raise StudyError(message.format(name=self.by, fewest=fewest, count=count))
