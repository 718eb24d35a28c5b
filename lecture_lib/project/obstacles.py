"""Why a method could not be fitted. A model's own advice names options that a study lacks."""

import numpy as np

from lecture_lib.language import _
from lecture_lib.project.names import listed
from lecture_lib.project.split import Fold, Split
from lecture_lib.project.tuning import PreparedFold

ROUNDING = 1e-8  # of a scaled feature


def obstacle(study: Split, folds: list[Fold]) -> str:
    names = study.features.numbers
    for fit, check in folds:
        Z = PreparedFold(study, fit, check, scaled=True).Z
        for place, name in enumerate(names if len(fit) > len(names) else []):
            weights = np.linalg.lstsq(Z[:, :place], Z[:, place])[0]
            if np.abs(Z[:, :place] @ weights - Z[:, place]).max() > ROUNDING:
                continue
            if causes := [names[n] for n in np.flatnonzero(np.abs(weights) > ROUNDING)]:
                message = _("“{name}” follows exactly from {others}. Leave it out.")
                return message.format(name=name, others=listed(causes))
            return _("“{name}” is constant in a fold's fitting rows.").format(name=name)
    return _("A fold has too few different rows, near enough to each other, to determine it.")
