"""Finding, reading and writing the lessons."""

import hashlib
import json
import os
import shutil
from pathlib import Path

import nbformat
from nbformat import NotebookNode

PACKAGE = Path(__file__).resolve().parents[1]

DRAFT = "lecture-part"


class LessonError(Exception):
    """A fault that the person at the command line can fix. The message says how."""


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
        return parse(path.read_bytes(), str(path))
    except OSError as error:
        raise LessonError(f"{path} cannot be read as a notebook: {error}") from error


def parse(contents: bytes, name: str) -> NotebookNode:
    try:
        return nbformat.reads(contents.decode("utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, TypeError, nbformat.ValidationError) as error:
        raise LessonError(f"{name} cannot be read as a notebook: {error}") from error


def as_bytes(notebook: NotebookNode) -> bytes:
    return (nbformat.writes(notebook) + "\n").encode()


def write_whole(path: Path, contents: bytes) -> None:
    """Replace a file in one step, so that an interruption cannot leave half of it."""
    path = path.resolve()  # a symbolic link stays one
    draft = path.with_name(f".{os.getpid()}-{digest(os.fsencode(path.name))[:8]}.{DRAFT}")
    try:
        draft.write_bytes(contents)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def remove_drafts(folder: Path) -> None:
    """Clear away what a killed `write_whole` left."""
    for draft in folder.glob(f".*.{DRAFT}"):
        draft.unlink()


def digest(contents: bytes) -> str:
    return hashlib.sha256(contents).hexdigest()


def fingerprint(notebook: NotebookNode) -> str:
    """Changes when a notebook's cells do, whatever their outputs."""
    return digest(json.dumps([(cell.cell_type, cell.source) for cell in notebook.cells]).encode())
