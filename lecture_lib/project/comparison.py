"""Every method, tuned by cross-validation on the same folds."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from lecture_lib.explorers import Explorer
from lecture_lib.figures import project as figures
from lecture_lib.figures.picture import Picture
from lecture_lib.language import _
from lecture_lib.progress import progress
from lecture_lib.project import methods
from lecture_lib.project.errors import StudyError
from lecture_lib.project.exploring import open_explorer
from lecture_lib.project.methods import Method
from lecture_lib.project.names import short
from lecture_lib.project.obstacles import obstacle
from lecture_lib.project.question import Question
from lecture_lib.project.report import Report, Reported
from lecture_lib.project.result import Result
from lecture_lib.project.split import FOLDS
from lecture_lib.project.trial import Trial
from lecture_lib.project.tuning import PreparedFold, fitting

COMPARED_ROWS = 1_000


class Comparison(Reported):
    """`best` holds each method's best trial, by key, and `choice` is the key of the one to use."""

    def __init__(self, study: Question, rows: np.ndarray, further: bool, keys: list[str]) -> None:
        self.study, self.rows = study, rows
        if study.features.tidied.iloc[rows].nunique().max() < 2:
            raise StudyError(_("The features are the same in every row compared. Pick others."))
        self.folds = study.folds(rows)
        self.baselines = list(methods.baselines(study))
        self.methods, self.on_offer = _chosen(study, further, keys)
        self.best: dict[str, Trial] = {}
        self.failures: dict[str, list[str]] = {}
        with fitting():
            self._tune()
        contenders = [self.best[m.key] for m in self.methods if m.key in self.best]
        if not contenders:
            raise StudyError(" ".join(self._failure_notes()))
        self.lowest = min(contenders, key=lambda trial: round(trial.error / self._unit, 9))
        # The one-standard-error rule: the simplest method that is about as good as the best.
        self.good_enough = self.lowest.error + self.lowest.standard_error + 1e-9 * self._unit
        self.choice = next(t.method.key for t in contenders if t.error <= self.good_enough)

    def report(self) -> Report:
        study, written = self.study, self.study.score.written
        rows = [[_("Method"), _("Best setting"), _("Validation error"), _("Standard error")]]
        for trial in self.best.values():
            errors = written(trial.error), written(trial.standard_error, 2)
            rows.append([trial.method.name, trial.written_setting(), *errors])
        chosen = _("Choice: {name}, the simplest method within one standard error of the lowest.")
        sentences = [study.task(), *study.scoring(), *self._fold_notes(), *self._failure_notes()]
        if self.on_offer:
            lesson = _("{name} (lesson {number})")
            offers = _(", ").join(
                lesson.format(name=m.name, number=m.lesson) for m in self.on_offer
            )
            sentences.append(_("Pass further=True to add: {methods}.").format(methods=offers))
        sentences.append(chosen.format(name=self.best[self.choice].method.name))
        if min(self.best[m.key].error for m in self.baselines) <= self.good_enough:
            sentences.append(_("No method is clearly better than the baseline."))
        return Report(rows, sentences)

    def picture(self) -> Picture:
        """Each method's error in each fold."""
        errors = {trial.method.name: trial.errors for trial in self.best.values()}
        target = None if self.study.classes else short(self.study.examples.target, 30)
        return figures.fold_errors(errors, self.good_enough, target, self.study.score.balanced)

    def test(self, method: str | None = None) -> Result:
        """Fit the choice, or the method with this key, and score it on the test rows."""
        return Result(self.study, self._trial(method), [self.best[m.key] for m in self.baselines])

    def explorer(
        self, method: str | None = None, features: Any = None, classes: Sequence[Any] | None = None
    ) -> Explorer | None:
        """The choice, or the method with this key, on one feature (two for two classes)."""
        return open_explorer(self.study, self._trial(method), self.rows, features, classes)

    @property
    def _unit(self) -> float:
        """The size of an error, so that differences in its last digits can count as ties."""
        return self.best["baseline"].error or 1.0

    def _trial(self, key: str | None) -> Trial:
        keys = [method.key for method in self.methods if method.key in self.best]
        if key is not None and key not in keys:
            raise StudyError(f"method must be one of {keys}; got {key!r}.")
        return self.best[key or self.choice]

    def _tune(self) -> None:
        trials = [(m, setting) for m in self.baselines + self.methods for setting in m.settings()]
        errors: defaultdict[int, list[float]] = defaultdict(list)
        refused: set[int] = set()
        study = self.study
        # The default size is quick, and a progress line would end up in a stored notebook.
        quick = len(self.rows) <= COMPARED_ROWS and not any(m.lesson for m in self.methods)
        for fit, check in progress(self.folds, _("Comparing"), disable=quick):
            prepared: dict[tuple[bool, int], PreparedFold] = {}
            for number, (method, setting) in enumerate(trials):
                if number in refused:
                    continue
                try:
                    predicted = self._predict(method, setting, fit, check, prepared)
                except ValueError as refusal:  # such as a degree too high for so few distinct x
                    self.failures.setdefault(method.key, []).append(str(refusal))
                    refused.add(number)
                else:
                    losses = study.score.losses(study.y[check], predicted)
                    errors[number].append(study.score.error(losses))
        for number in sorted(errors.keys() - refused):
            trial = Trial(*trials[number], np.array(errors[number]))
            best = self.best.get(trial.method.key)
            if best is None or trial.error < best.error - 1e-9 * self._unit:
                self.best[trial.method.key] = trial

    def _predict(
        self,
        method: Method,
        setting: dict[str, Any],
        fit: np.ndarray,
        check: np.ndarray,
        prepared: dict[tuple[bool, int], PreparedFold],
    ) -> np.ndarray:
        study, model = self.study, method.build(**setting)
        if method in self.baselines:
            past = study.history(check) if study.time else fit  # a sample would blur the seasons
            return model.fit(study.X.iloc[past], study.y[past]).predict(study.X.iloc[check])
        kind = method.scaled, min(len(fit), method.most_rows)
        if kind not in prepared:
            prepared[kind] = PreparedFold(study, study.sample(kind[1], fit), check, method.scaled)
        return prepared[kind].predictions(model)

    def _fold_notes(self) -> list[str]:
        total, folds = len(self.study.train), len(self.folds)
        if len(self.rows) < total:
            used = _(
                "To save time, the {folds} folds use a random {count:,} of the {total:,} training "
                "rows. For more, pass rows={more}."
            )
        else:
            used = _("The {folds} folds use all {total:,} training rows.")
        more = min(total, 3 * len(self.rows))
        sentences = [used.format(folds=folds, count=len(self.rows), total=total, more=more)]
        if folds < FOLDS:
            skipped = _("Folds skipped because their fitting rows hold only one class: {count}.")
            sentences.append(skipped.format(count=FOLDS - folds))
        limited = _("{name} is fitted to at most {count:,} rows of a fold.")
        largest = max(len(fit) for fit, __ in self.folds)
        return sentences + [
            limited.format(name=m.name, count=m.most_rows)
            for m in self.methods
            if m.most_rows < largest
        ]

    def _failure_notes(self) -> list[str]:
        some = _("{name}: {count} of {total} settings could not be fitted, and were skipped.")
        every = _("{name} is left out, because none of its settings could be fitted. {reason}")
        reason = obstacle(self.study, self.folds) if self.failures.keys() - self.best.keys() else ""
        return [
            (some if m.key in self.best else every).format(
                name=m.name, count=len(why), total=len(m.settings()), reason=reason
            )
            for m in self.methods
            if (why := self.failures.get(m.key))
        ]


def _chosen(study: Question, further: bool, keys: list[str]) -> tuple[list[Method], list[Method]]:
    """The methods to try, and the further ones that also suit the table."""
    most = methods.MOST_CELLS // study.features.width
    suited = [
        replace(m, most_rows=min(m.most_rows, most), most_tests=min(m.most_tests, most))
        for m in (methods.for_classes if study.classes else methods.for_numbers)(study)
    ]
    if not set(keys) <= {method.key for method in suited}:
        raise StudyError(f"methods must be among {[m.key for m in suited]}; got {keys}.")
    if keys:
        return [method for method in suited if method.key in keys], []
    offers = [] if further else [method for method in suited if method.lesson]
    return [method for method in suited if method not in offers], offers
