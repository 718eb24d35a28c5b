"""Finding, reading and writing the lessons."""

import hashlib
import json
import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

import nbformat
from nbformat import NotebookNode

PACKAGE = Path(__file__).resolve().parents[1]

Item = TypeVar("Item")
Result = TypeVar("Result")


class LessonError(Exception):
    """A fault that the person at the command line can mend. The message says how."""


def lesson_folder() -> Path:
    """A wheel carries the notebooks inside the package; a checkout has them beside it."""
    return (
        PACKAGE / "notebooks" if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent / "notebooks"
    )


def lesson_paths(folder: Path | None = None) -> list[Path]:
    """The notebooks in `folder`, or the course's own, in order."""
    return sorted((folder or lesson_folder()).glob("[!.]*.ipynb"))


def read(path: Path) -> NotebookNode:
    try:
        return nbformat.read(path, as_version=4)
    except (OSError, ValueError, AttributeError, nbformat.ValidationError) as error:
        raise LessonError(f"{path} cannot be read as a notebook: {error}") from error


def as_bytes(notebook: NotebookNode) -> bytes:
    return (nbformat.writes(notebook) + "\n").encode()


def write_whole(path: Path, contents: bytes) -> None:
    """Replace a file in one step, so that an interruption cannot leave half of it."""
    draft = path.with_name(f".{path.name}.part")
    draft.write_bytes(contents)
    draft.replace(path)


def digest(contents: bytes) -> str:
    return hashlib.sha256(contents).hexdigest()


def fingerprint(notebook: NotebookNode) -> str:
    """Changes when a notebook's cells do, whatever their outputs."""
    return digest(json.dumps([(cell.cell_type, cell.source) for cell in notebook.cells]).encode())


def side_by_side(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """`map`, one item to a core. Threads are enough, because each notebook has its own kernel."""
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        yield from pool.map(work, items)
