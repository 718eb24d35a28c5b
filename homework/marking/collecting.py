"""Finding the notebook in what a student handed in. nbgrader would skip a renamed one."""

import glob
import shutil
from pathlib import Path

from nbformat import NotebookNode

from homework.marking.course import FOLDER, cell_name, is_answer, source
from lecture_lib.course.lessons import LessonError, as_bytes, read

MOST_BYTES = 20_000_000


def attempt_at(name: str, path: Path) -> NotebookNode:
    if path.is_symlink() or path.stat().st_size > MOST_BYTES:
        raise LessonError(f"{path.name} is a link, or is over {MOST_BYTES / 1e6:.0f} MB.")
    try:
        notebook = read(path)
        held = {cell_name(cell) for cell in notebook.cells if isinstance(cell.source, str)}
    except (LessonError, AttributeError, TypeError, RecursionError) as error:
        raise LessonError(f"{path.name} is damaged, or is not a notebook.") from error
    if held.isdisjoint(cell_name(cell) for cell in source(name).cells if is_answer(cell)):
        raise LessonError(f"{path.name} has none of the answer cells of {name}.")
    return notebook


def collect(name: str, student: str) -> str:
    """Put the student's notebook where nbgrader will look. Return a note if it was renamed."""
    if glob.escape(student.strip()) != student:
        raise LessonError("nbgrader takes no id with [, * or ?, or with a space at either end.")
    handed_in = FOLDER / "submitted" / student / name
    attempts, faults = {}, []
    for path in sorted(handed_in.rglob("*")):
        is_hidden = any(part.startswith(".") for part in path.relative_to(handed_in).parts)
        if path.is_file() and ".ipynb" in path.name.lower() and not is_hidden:
            try:
                attempts[path.relative_to(handed_in).as_posix()] = attempt_at(name, path)
            except LessonError as fault:
                faults.append(str(fault))
    if not attempts:
        raise LessonError(" ".join(faults) or "No notebook was handed in.")
    if len(attempts) > 1:  # The one with the right name may be the untouched one.
        raise LessonError(f"There are several notebooks, so keep one: {', '.join(attempts)}.")
    [(file, notebook)] = attempts.items()
    collected = FOLDER / "collected" / student / name
    collected.mkdir(parents=True)
    (collected / f"{name}.ipynb").write_bytes(as_bytes(notebook))
    if (handed_in / "timestamp.txt").exists():
        shutil.copy(handed_in / "timestamp.txt", collected)
    return " ".join([*faults, *([f"Marked {file}."] if file != f"{name}.ipynb" else [])])
