"""Reading algebra, and testing each step of it at random values. It needs NumPy alone."""

from lecture_lib.derivations.checked import CheckedWorking, Mark, check_working
from lecture_lib.derivations.forms import Form
from lecture_lib.derivations.world import Random, World

__all__ = ["CheckedWorking", "Form", "Mark", "Random", "World", "check_working"]
