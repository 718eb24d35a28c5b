"""A set as one student would ideally hand it in, with the marking scheme."""

import re
from typing import Any

import numpy as np
from nbformat import NotebookNode

from homework.marking.course import ID_CELL, cell_name, source
from homework.marking.key import HIDDEN, hidden_tests
from homework.marking.words import translated

DELIMITER = re.compile(r"^ *(###|===) (BEGIN|END) (SOLUTION|MARK SCHEME).*\n?", re.MULTILINE)


def typed_out(value: Any) -> str:
    if isinstance(value, str):
        return f'r"""{value}"""'
    return f"[{', '.join(f'{number:.4g}' for number in np.asarray(value))}]"


def model_answers(name: str, student: str, language: str) -> NotebookNode:
    notebook = translated(source(name), language)
    cells = {cell_name(cell): cell for cell in notebook.cells}
    for _, test, model in hidden_tests(name, student):
        if not callable(value := model.names[test.name]):
            cell, line = cells[cell_name(model.cell)], f"{test.name} = {typed_out(value)}"
            cell.source = line if isinstance(value, str) else f"{cell.source}\n\n{line}"
    for cell in notebook.cells:
        if cell_name(cell).endswith(ID_CELL):
            cell.source = f"STUDENT_ID = {student!r}"
        cell.source = DELIMITER.sub("", HIDDEN.sub("", cell.source)).strip()
    return notebook
