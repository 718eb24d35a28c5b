"""Every method, tuned by cross-validation on the same folds."""

from typing import Any

import numpy as np
from sklearn.preprocessing import StandardScaler

from lecture_lib.explorers import Explorer
from lecture_lib.figures import project as figures
from lecture_lib.figures.picture import Picture
from lecture_lib.language import _
from lecture_lib.progress import progress
from lecture_lib.project import methods
from lecture_lib.project.errors import StudyError
from lecture_lib.project.exploring import open_explorer
from lecture_lib.project.names import short
from lecture_lib.project.report import Report, Reported
from lecture_lib.project.result import Result
from lecture_lib.project.split import FOLDS, Split
from lecture_lib.project.trial import Trial

COMPARED_ROWS = 1_000


class Comparison(Reported):
    """`best` holds each method's best trial, by key, and `choice` is the key of the one to use."""

    def __init__(self, study: Split, rows: np.ndarray) -> None:
        self.study, self.rows = study, rows
        if not np.ptp(study.X[rows], axis=0).any():
            raise StudyError(_("The features are the same in every row compared. Pick others."))
        self.folds = study.folds(rows)
        self.methods = (methods.for_classes if study.classes else methods.for_numbers)(
            study.X[rows]
        )
        self.best: dict[str, Trial] = {}
        self.failures: dict[str, list[str]] = {}
        self._tune()
        contenders = [trial for key, trial in self.best.items() if key != "baseline"]
        if not contenders:
            raise StudyError(" ".join(self._failure_notes()))
        self.lowest = min(contenders, key=lambda trial: round(trial.error / self._unit, 9))
        # The one-standard-error rule: the simplest method that is about as good as the best.
        self.good_enough = self.lowest.error + self.lowest.standard_error + 1e-9 * self._unit
        self.choice = next(t.method.key for t in contenders if t.error <= self.good_enough)

    def report(self) -> Report:
        study = self.study
        rows = [[_("Method"), _("Best setting"), _("Validation error"), _("Standard error")]]
        for trial in self.best.values():
            errors = study.written(trial.error), study.written(trial.standard_error, 2)
            rows.append([trial.method.name, trial.written_setting(), *errors])
        if len(self.rows) < len(study.train):
            used = _(
                "To save time, the {folds} folds use a random {count:,} of the {total:,} training "
                "rows. Pass rows= to use more."
            )
        else:
            used = _("The {folds} folds use all {total:,} training rows.")
        scaled = _("Features are scaled, by each fold's fitting rows alone, for: {methods}.")
        chosen = _("Choice: {name}, the simplest method within one standard error of the lowest.")
        sentences = [
            study.task(),
            used.format(folds=FOLDS, count=len(self.rows), total=len(study.train)),
            scaled.format(methods=_(", ").join(m.name for m in self.methods if m.scaled)),
            *self._failure_notes(),
            chosen.format(name=self.best[self.choice].method.name),
        ]
        if self.best["baseline"].error <= self.good_enough:
            sentences.append(_("No method is clearly better than the baseline."))
        return Report(rows, sentences)

    def picture(self) -> Picture:
        """Each method's error in each fold."""
        errors = {trial.method.name: trial.errors for trial in self.best.values()}
        target = None if self.study.classes else short(self.study.examples.target, 30)
        return figures.fold_errors(errors, self.good_enough, target)

    def test(self, method: str | None = None) -> Result:
        """Fit the choice, or the method with this key, and score it on the test rows."""
        return Result(self.study, self._trial(method), self.best["baseline"])

    def explorer(self, method: str | None = None, features: Any = None) -> Explorer | None:
        """The choice, or the method with this key, on one feature (two for classes)."""
        return open_explorer(self.study, self._trial(method), self.rows, features)

    @property
    def _unit(self) -> float:
        """The size of an error, so that differences in its last digits can count as ties."""
        return self.best["baseline"].error or 1.0

    def _trial(self, key: str | None) -> Trial:
        keys = [key for key in self.best if key != "baseline"]
        if key is not None and key not in keys:
            raise StudyError(f"method must be one of {keys}; got {key!r}.")
        return self.best[key or self.choice]

    def _tune(self) -> None:
        trials = [(method, setting) for method in self.methods for setting in method.settings()]
        quick = len(self.rows) <= COMPARED_ROWS and self.study.X.shape[1] <= 2
        for method, setting in progress(trials, _("Comparing"), disable=quick):
            try:
                trial = Trial(method, setting, self._validate(method.model(setting)))
            except ValueError as refusal:  # such as a degree too high for so few distinct x
                self.failures.setdefault(method.key, []).append(str(refusal))
                continue
            best = self.best.get(method.key)
            if best is None or trial.error < best.error - 1e-9 * self._unit:
                self.best[method.key] = trial

    def _validate(self, model: Any) -> np.ndarray:
        study, errors = self.study, []
        for fit, check in self.folds:
            model.fit(study.X[fit], study.y[fit])
            errors.append(study.error(study.losses(model, check)))
        return np.array(errors)

    def _obstacle(self) -> str:
        """Why a method fails at every setting. A model's own advice names options not on offer."""
        folds = [StandardScaler().fit_transform(self.study.X[fit]) for fit, _check in self.folds]
        for count, name in enumerate(self.study.examples.features, start=1):
            if any(np.linalg.matrix_rank(X[:, :count], rtol=1e-10) < count for X in folds):
                return _(
                    "In a fold's fitting rows, “{name}” is constant or follows exactly from the "
                    "features before it. Leave it out."
                ).format(name=name)
        return _("The features take too few different values to determine it.")

    def _failure_notes(self) -> list[str]:
        some = _("{name}: {count} of {total} settings could not be fitted, and were skipped.")
        every = _("{name} is left out, because none of its settings could be fitted. {reason}")
        return [
            (some if m.key in self.best else every).format(
                name=m.name, count=len(why), total=len(m.settings()), reason=self._obstacle()
            )
            for m in self.methods
            if (why := self.failures.get(m.key))
        ]
