"""The marks as a workbook. In a CSV file, Excel would drop the 0 of 007 and run =A1."""

import csv
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from nbgrader.api import Gradebook
from nbgrader.plugins import ExportPlugin
from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

from homework.marking.course import FOLDER, note_path
from lecture_lib.course.lessons import LessonError

MARKS = FOLDER / "marks.xlsx"
DETAILS = ("last_name", "first_name", "email")


def enrol(gradebook: Gradebook, roster: Path) -> None:
    try:
        rows = list(csv.DictReader(roster.read_text("utf-8-sig").splitlines()))
    except UnicodeDecodeError as error:
        raise LessonError(f'Save {roster.name} as "CSV UTF-8".') from error
    for number, row in enumerate(rows, start=2):
        if not (student := (row.get("id") or "").strip()):
            raise LessonError(f"Row {number} of {roster.name} has nothing in the column `id`.")
        gradebook.update_or_create_student(student, **{key: row.get(key) for key in DETAILS})


def unmarked(submission: Any) -> list[str]:
    """The written answers that still wait for a person."""
    grades = submission.notebooks[0].grades
    return [g.name for g in grades if g.auto_score is None and g.manual_score is None]


def part(name: str) -> str:
    return name.rpartition("-")[2]


def rows(gradebook: Gradebook, name: str) -> Iterable[list[Any]]:
    assignment = gradebook.find_assignment(name)
    parts = sorted(cell.name for cell in assignment.notebooks[0].grade_cells)
    yield ["id", *DETAILS, "mark", "out of", "late penalty", *map(part, parts), "note"]
    for student in sorted(gradebook.students, key=lambda student: student.id):
        path = note_path(student.id, name)
        notes = [path.read_text("utf-8")] if path.exists() else []
        total, penalty, marks = None, None, {}
        if (FOLDER / "autograded" / student.id / name / f"{name}.ipynb").exists():
            submission = gradebook.find_submission(name, student.id)
            waiting, penalty = unmarked(submission), submission.late_submission_penalty
            total = round(max(submission.score - penalty, 0), 2)
            grades = submission.notebooks[0].grades
            marks = {grade.name: grade.score for grade in grades if grade.name not in waiting}
            if waiting:
                notes.append(f"Still to mark by hand: {', '.join(sorted(map(part, waiting)))}.")
        elif not notes:
            notes.append("Nothing was handed in.")
        about = [student.id, *(getattr(student, key) for key in DETAILS)]
        yield [
            *about,
            total,
            assignment.max_score,
            penalty,
            *map(marks.get, parts),
            " ".join(notes),
        ]


class Spreadsheet(ExportPlugin):
    """One sheet for each released set, and one row for each student."""

    def export(self, gradebook: Gradebook) -> None:
        book = Workbook()
        book.remove(book.active)
        for assignment in gradebook.assignments:
            sheet = book.create_sheet(assignment.name)
            sheet.freeze_panes = "B2"
            for i, row in enumerate(rows(gradebook, assignment.name), start=1):
                for j, value in enumerate(row, start=1):
                    if isinstance(value, str):
                        cell = sheet.cell(i, j, ILLEGAL_CHARACTERS_RE.sub("", value))
                        cell.data_type, cell.number_format = "s", "@"
                    else:
                        sheet.cell(i, j, value)
        try:
            book.save(self.to or MARKS)
        except PermissionError as error:
            raise LessonError(f"Close {error.filename}, then run `report`.") from error
