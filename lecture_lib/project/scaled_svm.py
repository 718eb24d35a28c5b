"""An explorer whose SVM sees scaled features while the reader sees their own units."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

from lecture_lib.data import Dataset
from lecture_lib.explorers.classifier import NO_BOUNDARY, ClassifierExplorer
from lecture_lib.explorers.mechanism.controls import Control, Slider, log_steps
from lecture_lib.explorers.mechanism.explorer import Readout, Values
from lecture_lib.figures.decision import GRID, draw_regions, draw_rings, is_flat
from lecture_lib.figures.points import draw_classes
from lecture_lib.kernels import GaussianKernel, Kernel, LinearKernel
from lecture_lib.language import _
from lecture_lib.project import methods
from lecture_lib.svm import SupportVectorClassifier
from lecture_lib.svm.errors import NotSolvedError

SHAPED_BY = {"linear": None, "polynomial": "degree", "gaussian": "gamma"}


class ScaledSvm(ClassifierExplorer):
    """`kernel` is "linear", "polynomial" or "gaussian". `model` takes rows in their own units."""

    description = _("Your two classes, and the boundary that an SVM draws between them.")

    def __init__(self, data: Dataset, *, kernel: str, **start: Any) -> None:
        self.kind = kernel
        super().__init__(data, **start)

    def controls(self) -> list[Control]:
        sliders = [
            Slider("gamma", "γ", log_steps(0.01, 100, per_decade=3), 1.0),
            Slider("degree", _("Degree"), [1, 2, 3, 4, 5], 2),
            Slider("C", "C", log_steps(0.01, 1000, per_decade=2), 1.0),
        ]
        return [slider for slider in sliders if slider.name in ("C", SHAPED_BY[self.kind])]

    def fit(self, at: Values) -> Pipeline:
        kernel: Kernel = LinearKernel()
        if self.kind == "polynomial":
            kernel = methods.polynomial_kernel(at.degree, d=2)
        elif self.kind == "gaussian":
            kernel = GaussianKernel(at.gamma)
        return make_pipeline(StandardScaler(), SupportVectorClassifier(kernel, at.C)).fit(
            *self.data
        )

    def draw(self, axes: list[Axes], at: Values) -> Readout:
        (ax,), (X, y) = axes, self.data
        draw_classes(ax, X, y)
        try:
            model = self.fit(at)
        except NotSolvedError:
            if self.can_lower("C", at):
                return Readout(note=_("The solver found no answer at this setting. Try a lower C."))
            return Readout(note=_("The solver found no answer at this setting."))
        scaler, svm = model[0], model[-1]
        sides = np.column_stack(
            [np.linspace(*ends, GRID) for ends in (ax.get_xlim(), ax.get_ylim())]
        )
        draw_regions(ax, sides[:, 0], sides[:, 1], svm.decision_grid(*scaler.transform(sides).T))
        draw_rings(ax, X[svm.support_], len(y))
        counts = {
            _("Support vectors"): len(svm.support_),
            _("Training mistakes"): np.count_nonzero(model.predict(X) != y),
        }
        scaled = _("The axes are in your units. The SVM sees each feature scaled to a spread of 1.")
        return Readout(
            {k: _("{some} of {all}").format(some=n, all=len(y)) for k, n in counts.items()},
            NO_BOUNDARY if is_flat(svm) else scaled,
        )
