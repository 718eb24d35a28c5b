"""Opening an explorer on the training rows, in their own units, at the tuned setting."""

from typing import Any

import numpy as np

from lecture_lib import explorers
from lecture_lib.language import _
from lecture_lib.project.errors import StudyError
from lecture_lib.project.scaled_svm import ScaledSvm
from lecture_lib.project.split import Split
from lecture_lib.project.trial import Trial

MOST_POINTS = 1_000
MOST_SVM_POINTS = 400  # a slider solves a new problem at every step


def open_explorer(
    study: Split, trial: Trial, compared: np.ndarray, features: Any
) -> explorers.Explorer | None:
    every, count = study.examples.features, 2 if study.classes else 1
    if len(every) < count:  # not an error, which would stop Run All short of the test
        print(_("The explorer draws two classes in a plane. Pick a second feature to open it."))
        return None
    shown = every[:count] if features is None else [str(name) for name in np.atleast_1d(features)]
    if len(shown) != count or len(set(shown) & set(every)) != count:
        message = _("This explorer draws {count} of the study's features, which are {features}.")
        raise StudyError(message.format(count=count, features=every))
    rows = study.sample(min(len(compared), MOST_SVM_POINTS if study.classes else MOST_POINTS))
    if len(rows) < len(study.train):
        note = _("The explorer shows a random {count:,} of the {total:,} training rows.")
        print(note.format(count=len(rows), total=len(study.train)))
    if len(shown) < len(every):
        print(_("It uses only the features on its axes, so it is not the model that was compared."))
        print(_("Choose others with features=, from {features}.").format(features=every))

    data, key, setting = study.examples.dataset(rows, shown), trial.method.key, trial.setting
    if study.classes:
        return ScaledSvm(data, kernel=key, **setting)
    if key in ("line", "polynomial"):
        every_point = explorers.Degree(data).control["size"].values[-1]
        return explorers.Degree(data, degree=setting.get("degree", 1), size=every_point)
    unit = data.X.std() if trial.method.scaled else 1.0
    if key == "local":
        return explorers.Bandwidth(data, tau=_tidy(unit * setting["tau"]))
    tau = _tidy(unit / np.sqrt(2 * setting["gamma"]))
    return explorers.Smoothers(data, tau=tau, ridge=setting["ridge"], level="mean")


def _tidy(value: float) -> float:
    return float(f"{value:.3g}")
