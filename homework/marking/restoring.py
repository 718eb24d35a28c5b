"""Putting a student's answers into a clean copy of the set, so that no question can be changed."""

import re
from collections import defaultdict
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell
from nbgrader.preprocessors import NbGraderPreprocessor

from homework.marking.course import cell_name, is_answer, released
from lecture_lib.language import ENGLISH, LANGUAGES, notebook_language

TAG = re.compile(r"<(?=[A-Za-z/!?])")


def language_of(submission: NotebookNode) -> str:
    language = notebook_language(submission)
    return language if language in LANGUAGES else ENGLISH


def own_text(text: str, kind: str) -> str:
    """A space after `<` keeps a student's prose from being HTML, and leaves its maths the same."""
    return TAG.sub("< ", text) if kind == "markdown" else text


def restored(submission: NotebookNode, name: str) -> NotebookNode:
    """The released set, with the student's answers, and their added cells where they put them."""
    clean = released(name, language_of(submission))
    unseen = {cell_name(cell): cell for cell in clean.cells}
    added: dict[str, list[NotebookNode]] = defaultdict(list)
    place = cell_name(clean.cells[0])
    makers = {"code": new_code_cell, "markdown": new_markdown_cell}
    for cell in submission.cells:
        if original := unseen.pop(cell_name(cell), None):
            place = cell_name(original)
            if is_answer(original):
                original.source = own_text(cell.source, original.cell_type)
        elif cell.cell_type in makers:
            added[place].append(makers[cell.cell_type](own_text(cell.source, cell.cell_type)))
    clean.cells = [each for cell in clean.cells for each in (cell, *added[cell_name(cell)])]
    return clean


class RestoreQuestions(NbGraderPreprocessor):
    """nbgrader's own step would restore English questions, and the hidden tests with them."""

    def preprocess(self, nb: NotebookNode, resources: dict[str, Any]) -> tuple[Any, Any]:
        return restored(nb, resources["nbgrader"]["assignment"]), resources
