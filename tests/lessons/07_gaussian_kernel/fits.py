"""Lesson 7's samples, and scikit-learn's fits to them."""

from sklearn.svm import SVC

from lecture_lib import data

MOONS, NEW = data.moons(100, 0.15), data.moons(1000, 0.15, seed=1)
BIRDS = data.penguins("Adelie", "Chinstrap", ["bill_length_mm", "body_mass_g"])


def svc(gamma, C=10):
    return SVC(gamma=gamma, C=C, tol=1e-7)
