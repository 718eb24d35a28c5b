"""A question about a table, and the split of its rows into training and test."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.model_selection import KFold, StratifiedKFold, TimeSeriesSplit, train_test_split
from sklearn.utils import resample

from lecture_lib.figures import project as figures
from lecture_lib.figures.picture import Picture
from lecture_lib.language import _
from lecture_lib.project.errors import StudyError
from lecture_lib.project.examples import Examples
from lecture_lib.project.report import Report, Reported, rounded
from lecture_lib.project.table import Table
from lecture_lib.validation import whole_number

FOLDS = 5
DRAWN_ROWS = 5_000


class Split(Reported):
    """Predict the column `target` from the columns `features`.

    `source` is a path or a DataFrame, and further options go to `read_table`. `classes` picks two
    of the target's values. With `forecast`, the test rows are the latest by the feature that holds
    dates, or else by the first feature. Without it, `seed` picks them at random. `train` and `test`
    index `X` and `y`.
    """

    test_share = 0.2

    def __init__(
        self,
        source: Any,
        target: str,
        features: Sequence[str] | str,
        *,
        classes: Sequence[Any] | None = None,
        forecast: bool = False,
        seed: int = 0,
        **options: Any,
    ) -> None:
        self.table = source if isinstance(source, Table) else Table(source, **options)
        names = [str(name) for name in ([features] if np.isscalar(features) else features)]
        self.examples = Examples(self.table, str(target), names, classes)
        self.X, self.y, self.classes = self.examples.X, self.examples.y, self.examples.classes
        self.forecast, self.seed = forecast, whole_number("seed", seed, least=0)
        self.stratified = bool(self.classes) and not forecast
        self.time = self.examples.features.index(next(iter(self.examples.origins), names[0]))
        self.train, self.test = train_test_split(
            np.argsort(self.X[:, self.time], kind="stable") if forecast else np.arange(len(self.y)),
            test_size=self.test_share,
            shuffle=not forecast,
            random_state=seed,
            stratify=self.y if self.stratified else None,
        )
        # The table remembers who has seen these test rows, so that a new study does not forget.
        question = (self.examples.target, *self.classes, self.test.tobytes())
        self.tested = self.table.tested.setdefault(question, set())

    def task(self) -> str:
        """Every report says this, so that one left over from other columns is plain to see."""
        if self.classes:
            task = _("The task is to tell “{0}” from “{1}” in “{target}”, using {features}.")
        else:
            task = _("The task is to predict the number “{target}”, using {features}.")
        features = _(", ").join(_("“{name}”").format(name=name) for name in self.examples.features)
        return task.format(*self.classes, target=self.examples.target, features=features)

    def report(self) -> Report:
        counts = (self.examples.total, len(self.y), len(self.train), len(self.test))
        heading = [_("Rows in the table"), _("Usable"), _("Training"), _("Test")]
        sentences = [self.task(), *self.examples.left_out()]
        if self.forecast:
            last = _("The test rows are the last fifth, in order of “{name}”.")
            sentences.append(last.format(name=self.examples.features[self.time]))
        elif self.examples.origins:
            sentences.append(
                _(
                    "The test dates lie among the training dates. To judge predictions of the "
                    "future, pass forecast=True."
                )
            )
        return Report([heading, [f"{count:,}" for count in counts]], sentences)

    def picture(self) -> Picture:
        """The training rows. The test rows stay unseen, even by eye."""
        features = self.examples.features[: 2 if self.classes else 3]
        shown = self.examples.dataset(self.sample(DRAWN_ROWS), features)
        return figures.training_rows(shown, among=len(self.train))

    def sample(self, most: int, test: bool = False) -> np.ndarray:
        """The training or test rows, or `most` of them at random. They keep their order."""
        rows = self.test if test else self.train
        if len(rows) <= most:
            return rows
        places = resample(
            np.arange(len(rows)),
            n_samples=most,
            replace=False,
            random_state=self.seed,
            stratify=self.y[rows] if self.classes else None,
        )
        return rows[np.sort(places)]

    def folds(self, rows: np.ndarray) -> list[tuple[np.ndarray, np.ndarray]]:
        """For each fold, the rows to fit and the rows to validate on."""
        if self.classes and np.bincount(self.y[rows], minlength=2).min() < FOLDS:
            message = _(
                "One class has fewer than {folds} of the {count:,} rows compared. Use more rows, "
                "with compare(rows=…), or pick commoner classes."
            )
            raise StudyError(message.format(folds=FOLDS, count=len(rows)))
        # Random training rows are shuffled already; those of a forecast are in order of time.
        kind = TimeSeriesSplit if self.forecast else StratifiedKFold if self.classes else KFold
        return [(rows[fit], rows[check]) for fit, check in kind(FOLDS).split(rows, self.y[rows])]

    def losses(self, model: Any, rows: np.ndarray) -> np.ndarray:
        """For each row, the squared error, or 1 for a wrong class and 0 for a right one."""
        return (model.predict(self.X[rows]).astype(float) - self.y[rows]) ** 2

    def error(self, losses: np.ndarray) -> float:
        """The share of wrong classes, or the root mean squared error."""
        return float(losses.mean() if self.classes else np.sqrt(losses.mean()))

    def written(self, error: float, digits: int = 3) -> str:
        return f"{error:.1%}" if self.classes else rounded(error, digits)
