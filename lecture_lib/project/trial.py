"""One method at one setting, and how it fared in cross-validation."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.pipeline import Pipeline, make_pipeline

from lecture_lib.language import _
from lecture_lib.project.features import Features
from lecture_lib.project.methods import Method

SYMBOLS = {"tau": "τ", "gamma": "γ", "ridge": "λ", "penalty": "λ"}


@dataclass(frozen=True)
class Trial:
    """One method at one setting, with its validation error in each fold."""

    method: Method
    setting: dict[str, Any]
    errors: np.ndarray

    @property
    def error(self) -> float:
        return float(self.errors.mean())

    @property
    def standard_error(self) -> float:
        return float(self.errors.std(ddof=1) / np.sqrt(len(self.errors)))

    def pipeline(self, features: Features) -> Pipeline:
        """An unfitted model that takes rows of the table."""
        return make_pipeline(*features.steps(self.method.scaled), self.method.build(**self.setting))

    def written_setting(self) -> str:
        names = SYMBOLS | {"degree": _("degree"), "season": _("season")}
        return ", ".join(f"{names.get(k, k)} = {value:g}" for k, value in self.setting.items())
