"""What may leave the author's computer. Every page and download is made from this."""

import copy

from nbformat import NotebookNode

from lecture_lib.course.lessons import as_bytes
from lecture_lib.explorers.mechanism.mime import FRAMES
from lecture_lib.publish import markup
from lecture_lib.publish.markup import slide_type, tags


def is_public(output: NotebookNode, marks: set[str]) -> bool:
    # The error stream holds progress bars and warnings, which name the author's own files.
    stream = output.get("name")
    return stream != "stderr" and marks.isdisjoint(["remove-output", f"remove-{stream}"])


def public(notebook: NotebookNode) -> NotebookNode:
    """`notebook` without what its tags remove. Such a cell is left empty, and keeps its place."""
    notebook = copy.deepcopy(notebook)
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        marks = tags(cell)
        if "remove-cell" in marks:
            marks |= {"remove-input", "remove-output"}
        if "remove-input" in marks:
            cell.source = ""
            cell.pop("attachments", None)
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if is_public(output, marks)]
            for error in (output for output in cell.outputs if output.output_type == "error"):
                error.traceback = [f"{error.ename}: {error.evalue}"]
    return notebook


def download(notebook: NotebookNode) -> bytes:
    """The notebook with no speaker notes, and with the outputs that Jupyter can show."""
    notebook = public(notebook)
    notebook.cells = [
        cell
        for cell in notebook.cells
        if slide_type(cell) != "notes" and "remove-cell" not in tags(cell)
    ]
    for cell in notebook.cells:
        for part, state in (("input", "source_hidden"), ("output", "outputs_hidden")):
            if tags(cell) & {"hide-cell", f"hide-{part}"}:
                cell.metadata.setdefault("jupyter", {})[state] = True
        if cell.cell_type == "code":
            cell.outputs = [out for out in cell.outputs if not markup.is_folds(out)]
            for output in filter(markup.is_flipbook, cell.outputs):
                del output.data["text/html"], output.data[FRAMES]
            for output in cell.outputs:  # Jupyter shows no SVG in a notebook that it does not trust
                if "image/png" in output.get("data", {}):
                    output.data.pop(markup.SVG, None)
                    output.metadata.pop(markup.SVG, None)
    return as_bytes(notebook)
