"""Checking notebooks, each in one run of its own kernel."""

import json
import tempfile
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from lecture_lib.course.lessons import LessonError, lesson_paths, read
from lecture_lib.course.running import run
from lecture_lib.course.workers import side_by_side

# An expression, so that the notebook gains no name and cannot delete one that we need.
WATCHER = "__import__('importlib').import_module('lecture_lib.checking.watcher').WATCHER"
MAY_RAISE = "raises-exception"  # Jupyter's own tags
SKIPPED = "skip-execution"


@dataclass(frozen=True)
class Fault:
    cell: int  # counting every cell, from 1
    text: str


def check_paths(paths: Sequence[Path]) -> Iterator[str]:
    """Report on notebooks and folders of them, and end in an error if any has a fault."""
    found = [each for path in paths for each in (path.is_dir() and lesson_paths(path)) or [path]]
    count = 0
    for path, faults in zip(found, side_by_side(_report, found), strict=True):
        count += len(faults)
        yield from faults or [f"{path}: no faults"]
    if count:
        raise LessonError(f"{count} fault(s) found.")


def check_notebook(notebook: NotebookNode, path: Path) -> list[Fault]:
    """Every fault of `notebook`, in the order of its cells. It runs in the folder of `path`."""
    return list(_running_faults(notebook, path))


def _report(path: Path) -> list[str]:
    if path.is_dir():
        return [f"{path} holds no notebooks."]
    try:
        notebook = read(path)
    except LessonError as error:
        return [str(error)]
    lines = []
    for fault in check_notebook(notebook, path):
        cell_id = notebook.cells[fault.cell - 1].get("id")
        place = f"cell {fault.cell}" + (f" (id {cell_id})" if cell_id else "")
        lines.append(f"{path}, {place}: {textwrap.indent(fault.text, '    ').lstrip()}")
    return lines


def _running_faults(notebook: NotebookNode, path: Path) -> Iterator[Fault]:
    code = {
        number: cell
        for number, cell in enumerate(notebook.cells, start=1)
        if cell.cell_type == "code" and SKIPPED not in cell.metadata.get("tags", [])
    }
    if not code:
        return
    stopped = None
    # The kernel reports to a file, so that what it has found outlives a crash.
    with tempfile.TemporaryDirectory() as folder:
        journal = Path(folder, "journal")
        journal.touch()
        try:
            run(new_notebook(cells=list(_watched(code, journal)), metadata=notebook.metadata), path)
        except LessonError as error:
            stopped = error.__cause__ or error
        reports = [json.loads(line) for line in journal.read_bytes().splitlines()]
    for number, texts in zip(code, reports, strict=False):
        yield from (Fault(number, text) for text in texts)
    if stopped:
        last = list(code)[min(len(reports), len(code) - 1)]
        yield Fault(last, f"the run stopped here, so no later cell was tried: {stopped}")


def _watched(code: dict[int, NotebookNode], journal: Path) -> Iterator[NotebookNode]:
    """Each cell, allowed to fail, and after it one that inspects what it did."""
    yield new_code_cell(f"{WATCHER}.start({str(journal)!r})")
    for cell in code.values():
        may_raise = MAY_RAISE in cell.metadata.get("tags", [])
        yield new_code_cell(cell.source, metadata={"tags": [MAY_RAISE]})
        yield new_code_cell(f"{WATCHER}.after({cell.source!r}, may_raise={may_raise})")
