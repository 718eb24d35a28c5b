"""Lesson 6's explorer: γ, the degree and C for the polynomial kernel."""

import math

import numpy as np
from matplotlib.axes import Axes

from lecture_lib import data
from lecture_lib.explorers.kernel_svm import KernelSvm, gamma_steps
from lecture_lib.explorers.mechanism.controls import Control, Slider, log_steps
from lecture_lib.explorers.mechanism.explorer import Readout, Values
from lecture_lib.kernels import PolynomialKernel
from lecture_lib.language import _
from lecture_lib.svm import Kind, SupportVectorClassifier


class PolynomialSvm(KernelSvm):
    """A support vector machine with the kernel (1 + γ xᵀx′) to the power `degree`.

    `kernel` is your own function `kernel(X, Z, gamma, degree)`, to use in its place.
    """

    description = _("Two classes, and the boundary that a polynomial kernel draws between them.")
    family = PolynomialKernel
    settings = ("gamma", "degree")

    def datasets(self) -> dict[str, data.Dataset]:
        return {
            "blobs": data.blobs(30, seed=1),
            "rings": data.rings(),
            "xor": data.xor(),
            "moons": data.moons(noise=0.07),
        }

    def controls(self) -> list[Control]:
        gammas = gamma_steps(np.sum(self.data.X**2, axis=1).max(), per_decade=3)
        middle = gammas[len(gammas) // 2]
        limits = [*log_steps(0.01, 1000, per_decade=1), math.inf]
        return [
            Slider("gamma", "γ", gammas, middle),
            Slider("degree", _("Degree Q"), [1, 2, 3, 4, 5, 6], 2, landmarks=(1, 2, 3, 6)),
            Slider("C", "C", limits, 10.0, landmarks=(1.0, math.inf)),
        ]

    def explain_overlap(self) -> str:
        return _("No boundary of this degree separates the classes. Only a finite C has an answer.")

    def read(self, model: SupportVectorClassifier, axes: list[Axes], at: Values) -> Readout:
        return Readout(super().read(model, axes, at).numbers, self.explain(model, at))

    def explain(self, model: SupportVectorClassifier, at: Values) -> str:
        """Say what shapes the boundary at these values."""
        if np.mean(model.kind_ == Kind.BOUND) > 0.8:
            if self.can_raise("gamma", at):
                return _("Slack is cheaper than weight here: most points have α = C. Raise γ or C.")
            return _("Slack is cheaper than weight here: most points have α = C.")
        if not isinstance(model.kernel, PolynomialKernel):
            return ""  # What follows is true of the polynomial kernel only.
        if at.degree == 1:
            return _("Degree 1 draws a straight line. Multiplying γ by 10 acts like doing so to C.")
        size = at.gamma * np.sum(self.data.X**2, axis=1).max()
        if size < 0.1:
            return _("With a small γ products cost a lot, so the boundary bends only if it must.")
        if size > 30:
            return _(
                "With a large γ the highest powers are cheapest, so the boundary bends freely."
            )
        return _("With this γ, neither the low powers nor the high ones are much cheaper.")
