"""The exercises of each lesson, one module a topic, and the parts that they are made from."""

from lecture_lib.exercises.answer import AnswerExercise
from lecture_lib.exercises.counting import tally
from lecture_lib.exercises.derivation import DerivationExercise, Form
from lecture_lib.exercises.exercise import Exercise, Mistake
from lecture_lib.exercises.feedback import Feedback
from lecture_lib.exercises.function import FunctionExercise

__all__ = [
    "AnswerExercise",
    "DerivationExercise",
    "Exercise",
    "Feedback",
    "Form",
    "FunctionExercise",
    "Mistake",
    "tally",
]
