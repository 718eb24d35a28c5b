"""Finding the lessons and their exercises."""

import importlib
import pkgutil
import re
from pathlib import Path

import lecture_lib.exercises
from lecture_lib.exercises import Exercise

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


def notebook_paths():
    """Each lesson by its number, and the primer by its letter."""
    paths = {path.name.partition("-")[0]: path for path in sorted(NOTEBOOKS.glob("*-*.ipynb"))}
    return {int(key) if key.isdigit() else key: path for key, path in paths.items()}


def exercises_of(topic):
    if topic is None:
        return {}
    module = importlib.import_module(f"lecture_lib.exercises.{topic}")
    return {name: value for name, value in vars(module).items() if isinstance(value, Exercise)}


def every_exercise():
    """Each exercise of the library, by "topic.name"."""
    return {
        f"{module.name}.{name}": exercise
        for module in pkgutil.iter_modules(lecture_lib.exercises.__path__)
        for name, exercise in exercises_of(module.name).items()
    }


def code_of(notebook):
    """Return the code of a notebook, without its comments."""
    sources = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    return re.sub("#.*", "", "\n".join(sources))


def topic_of(notebook):
    found = re.search(r"from lecture_lib\.exercises import (\w+) as exercises", code_of(notebook))
    return found and found[1]
