"""What `python -m homework` does: nbgrader's own steps, for both languages and on every core."""

import logging
import os
import warnings
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

import matplotlib.font_manager  # noqa: F401  (lists the fonts once, before any kernel needs them)
from nbgrader.api import Gradebook
from nbgrader.converters import Autograde, GenerateAssignment, GenerateFeedback, NbGraderException
from nbgrader.coursedir import CourseDirectory
from nbgrader.utils import rmtree
from tqdm import tqdm
from traitlets.config import Config, PyFileConfigLoader

from homework.marking import course
from homework.marking.answers import model_answers
from homework.marking.collecting import collect
from homework.marking.course import FOLDER
from homework.marking.isolation import require_sandbox
from homework.marking.release import handout_text
from homework.marking.spreadsheet import MARKS, Spreadsheet, enrol
from lecture_lib.course.lessons import LessonError, as_bytes, read
from lecture_lib.language import ENGLISH, LANGUAGES


def settings(**course_directory: str) -> Config:
    config = PyFileConfigLoader(str(FOLDER / "nbgrader_config.py")).load_config()
    config.CourseDirectory.update(course_directory)
    return config


def open_gradebook() -> Gradebook:
    folder = settings().CourseDirectory
    return Gradebook(folder.db_url, folder.course_id)


def convert(step: type, config: Config) -> None:
    logging.basicConfig(format="%(message)s")
    # nbgrader makes a submission's rows before it adds them, which is harmless.
    warnings.filterwarnings("ignore", "Object of type <Submitted.*> not in session")
    step(CourseDirectory(config=config), config=config, force=True).start()


def release(name: str) -> None:
    for language in LANGUAGES:
        config = settings(assignment_id=name, release_directory=course.release_folder(language))
        config.Translate.language = language
        config.SaveCells.enabled = language == ENGLISH  # the gradebook holds one set for both
        convert(GenerateAssignment, config)
        print(f"Hand out {FOLDER / course.release_folder(language) / name}")


def write_feedback(name: str, student: str) -> None:
    convert(GenerateFeedback, settings(assignment_id=name, student_id=student))


def write_note(name: str, student: str, note: str) -> None:
    if note:
        course.note_path(student, name).parent.mkdir(parents=True, exist_ok=True)
        course.note_path(student, name).write_text(note, "utf-8")


def clear(name: str, student: str, *steps: str) -> None:
    for step in steps:
        if (FOLDER / step / student / name).exists():
            rmtree(FOLDER / step / student / name)


def mark_one(name: str, isolate: bool, student: str) -> str:
    """Mark a submission and write its feedback. Return a note, if it needs a look."""
    clear(name, student, "collected", "autograded", "feedback")
    config = settings(assignment_id=name, student_id=student, submitted_directory="collected")
    if isolate:
        config.RunHiddenTests.isolate = True
    try:
        notes = [collect(name, student)]
        convert(Autograde, config)
        write_feedback(name, student)
        marked = read(FOLDER / "autograded" / student / name / f"{name}.ipynb")
        notes.append(marked.metadata.lecture.warning)
    except LessonError as fault:
        notes = [f"Not marked. {fault}"]
    except NbGraderException:
        notes = ["Not marked. nbgrader failed on this notebook, and printed why."]
    write_note(name, student, note := " ".join(filter(None, notes)))
    return note


def rewrite_feedback(name: str, student: str) -> str:
    path = course.note_path(student, name)
    note = path.read_text("utf-8") if path.exists() else ""
    clear(name, student, "feedback")
    write_feedback(name, student)
    write_note(name, student, note)
    return note


def students_in(step: str, name: str) -> list[str]:
    return sorted(path.parent.name for path in (FOLDER / step).glob(f"*/{name}") if path.is_dir())


def for_each(work: Callable[[str], str], students: list[str]) -> None:
    """Do `work` for each student, one to a core, and then write the spreadsheet."""
    with open_gradebook() as gradebook:
        if (FOLDER / "students.csv").exists():
            enrol(gradebook, FOLDER / "students.csv")
        for student in students:
            gradebook.update_or_create_student(student)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Processes, because nbgrader changes the working folder.
    with ProcessPoolExecutor(min(os.cpu_count() or 1, 8), get_context("spawn")) as pool:
        notes = tqdm(pool.map(work, students), total=len(students), disable=None, leave=False)
        for student, note in zip(students, notes, strict=True):
            if note:
                tqdm.write(f"{student}: {note}")
    with open_gradebook() as gradebook:
        Spreadsheet().export(gradebook)
    print(f"Marks: {MARKS}\nFeedback: {FOLDER / 'feedback'}")


def mark(name: str, students: list[str], isolate: bool) -> None:
    course.released(name, ENGLISH)
    if isolate:
        require_sandbox()
    handed_in = students_in("submitted", name)
    for student in students or (() if handed_in else ["ID"]):
        if student not in handed_in:
            raise LessonError(f"There is no folder {FOLDER / 'submitted' / student / name}")
    for stray in [*FOLDER.glob("submitted/*.ipynb"), *FOLDER.glob("submitted/*/*.ipynb")]:
        print(f"Not marked, since it is not in a folder submitted/ID/{name}: {stray}")
    for_each(partial(mark_one, name, isolate), students or handed_in)


def report(name: str) -> None:
    course.released(name, ENGLISH)
    for_each(partial(rewrite_feedback, name), students_in("autograded", name))


def answers(name: str, student: str, language: str) -> None:
    folder = FOLDER / "answers" / student / name
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.ipynb").write_bytes(as_bytes(model_answers(name, student, language)))
    (folder / "handout.py").write_text(handout_text(language), "utf-8")
    print(f"Model answers: {folder / name}.ipynb")
