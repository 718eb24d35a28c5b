"""nbgrader's step that runs a submission, with the hidden tests kept out of its kernel."""

from contextlib import closing
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_output
from nbgrader.preprocessors import NbGraderPreprocessor
from traitlets import Bool, Float

from homework import handout
from homework.marking.course import cell_name, is_test
from homework.marking.hidden import Verdict, Work
from homework.marking.kernel import NoAnswerError, StudentKernel
from homework.marking.key import hidden_tests
from homework.marking.words import _, speak
from lecture_lib.language import notebook_language


def student_code(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code" and not is_test(cell)]


def id_warning(notebook: NotebookNode, student: str) -> str:
    """The notebook runs with the id that it states, but its key is drawn from the marker's."""
    stated = handout.typed("STUDENT_ID", [cell.source for cell in student_code(notebook)])
    if handout.plain_id(stated) == handout.plain_id(student):
        return ""
    message = _("STUDENT_ID is {stated}, but the work was marked on the numbers of {student}.")
    return message.format(stated=repr(stated)[:40], student=repr(student))


def said(message: str) -> NotebookNode:
    return new_output("display_data", {"text/markdown": message, "text/plain": message})


class RunHiddenTests(NbGraderPreprocessor):
    """Leaves in each test cell a comment, and the number that nbgrader takes as its mark."""

    seconds = Float(20, help="The time limit for a cell, or a call of a function.").tag(config=True)
    isolate = Bool(False, help="Run students' code in a bubblewrap sandbox.").tag(config=True)

    def preprocess(self, nb: NotebookNode, resources: dict[str, Any]) -> tuple[Any, Any]:
        speak(notebook_language(nb))
        name, student = (resources["nbgrader"][key] for key in ("assignment", "student"))
        cells = {cell_name(cell): cell for cell in nb.cells}
        with closing(StudentKernel(self.seconds, self.isolate)) as kernel:
            for cell in student_code(nb):
                try:
                    cell.outputs = kernel.run(cell.source)
                except NoAnswerError as reason:
                    cell.outputs = [said(str(reason))]
            work = Work([cell.source for cell in student_code(nb)], kernel)
            for test_name, test, model in hidden_tests(name, student):
                try:
                    verdict = test.mark(work, model)
                except NoAnswerError as reason:
                    verdict = Verdict(0, str(reason))
                cell = cells[test_name]
                mark = round(verdict.share * cell.metadata.nbgrader.points, 2)
                result = new_output("execute_result", {"text/plain": str(mark)})
                cell.outputs = [said(verdict.message), result]
        nb.metadata.lecture["warning"] = id_warning(nb, student)
        return nb, resources
