"""Lesson 7's explorer: γ and C for the Gaussian kernel."""

from collections.abc import Callable
from functools import cache, partial

import numpy as np
from matplotlib.axes import Axes
from sklearn.model_selection import StratifiedKFold

from lecture_lib import data
from lecture_lib.explorers.kernel_svm import KernelSvm, gamma_steps, percent, training_accuracy
from lecture_lib.explorers.mechanism.controls import Control, Slider, log_steps
from lecture_lib.explorers.mechanism.explorer import Readout, Values
from lecture_lib.explorers.numbers import number
from lecture_lib.kernels import GaussianKernel
from lecture_lib.language import _
from lecture_lib.svm import Kind, SupportVectorClassifier

SOURCES: dict[str, Callable[..., data.Dataset]] = {
    "moons": partial(data.moons, noise=0.15),
    "rings": data.rings,
    "xor": data.xor,
}
FOLDS = 5
MANY = 500  # above this many points, one fold is a fair test and five are slow


@cache
def fresh_points(source: str) -> data.Dataset:
    """New points from the source of a made-up data set, which no fit has seen."""
    return SOURCES[source](1000, seed=1)


class GaussianSvm(KernelSvm):
    """A support vector machine with the Gaussian kernel, or your own `kernel(X, Z, gamma)`.

    γ is in the units of the data. Made-up data is tested on 1,000 new points from its source.
    Other data has no new points, so it is tested by fitting again with some points left out.
    """

    description = _("Two classes, and the boundary that a sum of bumps draws between them.")
    family = GaussianKernel

    def datasets(self) -> dict[str, data.Dataset]:
        made_up = {name: source(100) for name, source in SOURCES.items()}
        return made_up | {"penguins": data.penguins("Adelie", "Chinstrap")}

    def controls(self) -> list[Control]:
        gammas = gamma_steps(self._mean_squared_distance())
        limits = log_steps(0.01, 1000, per_decade=2)
        return [
            Slider("gamma", "γ", gammas, gammas[len(gammas) // 2]),
            Slider("C", "C", limits, 10.0, landmarks=(0.01, 1000), limitless=True),
        ]

    def read(self, model: SupportVectorClassifier, axes: list[Axes], at: Values) -> Readout:
        training = training_accuracy(model)
        held_out, how = self._held_out(model, at)
        shared = super().read(model, axes, at).numbers
        numbers = {
            _("Training accuracy"): shared[_("Training accuracy")],
            _("Held-out accuracy"): how.format(accuracy=percent(held_out or 0)),
            _("Support vectors"): shared[_("Support vectors")],
        }
        return Readout(numbers, self._note(model, at, training, held_out))

    def _held_out(self, model: SupportVectorClassifier, at: Values) -> tuple[float | None, str]:
        """The accuracy on points that the fit has not seen, and words for how it was found."""
        if at.data in SOURCES:
            X, y = fresh_points(at.data)
            return np.mean(model.predict(X) == y), _("{accuracy} (1,000 new points)")
        X, y = self.data
        if min(np.sum(y > 0), np.sum(y < 0)) < FOLDS:
            return None, _("needs 5 points of each class")
        folds = list(StratifiedKFold(FOLDS, shuffle=True, random_state=0).split(X, y))
        how = _("{accuracy} (5-fold cross-validation)")
        if len(y) > MANY:
            folds, how = folds[:1], _("{accuracy} (refitted with a fifth left out)")
        refit = SupportVectorClassifier(model.kernel, C=at.C)
        right = [refit.fit(X[seen], y[seen]).predict(X[rest]) == y[rest] for seen, rest in folds]
        return np.concatenate(right).mean(), how

    def _mean_squared_distance(self) -> float:
        return 2 * self.data.X.var(axis=0).sum()

    def _note(
        self, model: SupportVectorClassifier, at: Values, training: float, held_out: float | None
    ) -> str:
        if held_out is not None and training - held_out > 0.1:
            note = _("The fit is much better on its own points than on new ones: it overfits.")
            advice = _("Try a smaller γ.")
            return f"{note} {advice}" if self.can_lower("gamma", at) else note
        if any(np.mean(model.kind_[self.data.y == sign] == Kind.BOUND) > 0.9 for sign in (-1, 1)):
            note = _("Slack is so cheap that the margin covers nearly all of a class.")
            advice = _("Raise C to fit the points more closely.")
            return f"{note} {advice}" if self.can_raise("C", at) else note
        if not isinstance(model.kernel, GaussianKernel):
            return _(
                "This boundary is a weighted sum of the given kernel, one for each ringed point."
            )
        if at.gamma * self._mean_squared_distance() < 0.5:
            return _(
                "Each bump is wider than the data, so the boundary bends little unless C is large."
            )
        return _(
            "Each ringed point carries a bump, which falls to 37% at a distance of {reach}."
        ).format(reach=number(at.gamma**-0.5, 2))
