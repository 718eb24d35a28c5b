"""The chosen model's score on the test rows, beside the baseline's."""

import numpy as np

from lecture_lib.language import _
from lecture_lib.project.errors import StudyError
from lecture_lib.project.recipe import Code, recipe
from lecture_lib.project.report import Report, Reported
from lecture_lib.project.split import Split
from lecture_lib.project.trial import Trial

FEW_TESTS = 20


class Result(Reported):
    """`model` is fitted to training rows only. `error` and `baseline_error` are on test rows."""

    def __init__(self, study: Split, trial: Trial, baseline: Trial) -> None:
        self.study, self.trial = study, trial
        self.rows = study.sample(trial.method.most_rows)
        self.model = trial.model().fit(study.X[self.rows], study.y[self.rows])
        guess = baseline.model().fit(study.X[study.train], study.y[study.train])
        self.scored = study.sample(trial.method.most_tests, test=True)
        guess_losses = study.losses(guess, self.scored)
        try:
            losses = study.losses(self.model, self.scored)
        except ValueError as refusal:
            message = _(
                "{name} cannot predict a test row that lies far from the training rows. Look for "
                'extreme values, or test another method, as in comparison.test("kernel ridge").'
            )
            raise StudyError(message.format(name=trial.method.name)) from refusal
        self._losses = {baseline.method.name: guess_losses, trial.method.name: losses}
        self.error, self.baseline_error = study.error(losses), study.error(guess_losses)

        # A few huge targets can swamp the spread of squared errors, so their roots count too.
        self.beats_baseline = self.error < self.baseline_error and (
            _clearly_positive(guess_losses - losses)
            or _clearly_positive(np.sqrt(guess_losses) - np.sqrt(losses))
        )
        study.tested.add(f"{sorted(study.examples.features)} {trial.method.key} {trial.setting}")
        self._looks = len(study.tested)

    def code(self) -> Code:
        """A script that reads the table, fits this model and finds the same test error."""
        return recipe(self.study, self.trial.model(), len(self.rows), len(self.scored))

    def report(self) -> Report:
        study = self.study
        second = study.y[self.scored]
        groups = [second == 0, second == 1] if study.classes else []
        by_class = [_("Wrong among “{name}”").format(name=name) for name in study.classes]
        rows = [[_("Method"), _("Test error"), *by_class]]
        for name, losses in self._losses.items():
            wrong = [
                _("{some} of {all}").format(some=int(losses[group].sum()), all=group.sum())
                for group in groups
            ]
            rows.append([name, study.written(study.error(losses)), *wrong])

        if len(self.rows) < len(study.train):
            fitted = _(
                "Fitted to a random {count:,} of the {total:,} training rows, which is this "
                "method's limit here, and scored on {tests:,} test rows."
            )
        else:
            fitted = _("Fitted to all {total:,} training rows, and scored on {tests:,} test rows.")
        sentences = [
            study.task(),
            fitted.format(count=len(self.rows), total=len(study.train), tests=len(second)),
        ]
        if len(self.scored) < len(study.test):
            sample = _(
                "To save time, both scores use that random sample of the {total:,} test rows."
            )
            sentences.append(sample.format(total=len(study.test)))
        if self.beats_baseline:
            sentences.append(_("It beats the baseline by more than two standard errors."))
        else:
            sentences.append(_("These test rows do not show that it beats the baseline."))
        if len(self.scored) < FEW_TESTS:
            sentences.append(_("With so few test rows, another split could give another verdict."))
        if self._looks > 1:
            again = _(
                "{count} models have now been scored on these test rows. If you keep the best of "
                "them, its test error is too hopeful."
            )
            sentences.append(again.format(count=self._looks))
        return Report(rows, sentences)


def _clearly_positive(gains: np.ndarray) -> bool:
    """Whether their mean exceeds two standard errors."""
    return bool(gains.mean() > 2 * gains.std(ddof=1) / np.sqrt(len(gains)))
