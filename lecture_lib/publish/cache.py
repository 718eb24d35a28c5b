"""Running a lesson for its pages only when something that it depends on has changed."""

import copy
import hashlib
import json
import os
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import distributions
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from platformdirs import user_cache_path

from lecture_lib.course import running
from lecture_lib.course.lessons import PACKAGE, digest, write_whole
from lecture_lib.language import notebook_language
from lecture_lib.publish.installing import MANIFEST

KEPT_SECONDS = 30 * 24 * 3600
QUOTED = re.compile(r"""(?=["']([^"'\n]+)["']|%run +(\S+))""")
IMPORTED = re.compile(r"^\s*(?:from|import) +([\w, ]+)", re.MULTILINE)


def files_under(folder: Path) -> Iterator[Path]:
    """Every file but the notebooks, leaving out what is hidden, installed or built."""
    for parent, folders, names in os.walk(folder):
        if {MANIFEST, "pyvenv.cfg", "conda-meta"} & {*names, *folders} and Path(parent) != folder:
            folders.clear()
            continue
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__pycache__")))
        paths = (Path(parent, name) for name in sorted(names) if not name.startswith("."))
        yield from (path for path in paths if path.suffix != ".ipynb" and path.is_file())


def contents(path: Path) -> tuple[str, str]:
    with path.open("rb") as file:
        return str(path), hashlib.file_digest(file, "sha256").hexdigest()


def library_files() -> Iterator[Path]:
    """What can change an output. The lessons' translations hold only prose."""
    yield Path(running.__file__)
    for path in files_under(PACKAGE):
        if not {"publish", "lessons"} & set(path.relative_to(PACKAGE).parts):
            yield path


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def with_results(notebook: NotebookNode, ran: NotebookNode) -> NotebookNode:
    """`notebook` with the outputs of a run of the same code. Its prose may be newer."""
    notebook = copy.deepcopy(notebook)
    notebook.metadata.pop("widgets", None)
    for cell, done in zip(code_cells(notebook), code_cells(ran), strict=True):
        cell.update(outputs=done.outputs, execution_count=done.execution_count)
    return notebook


def named_paths(notebook: NotebookNode, folder: Path) -> Iterator[Path]:
    """Each file or folder that the code names in quotes, runs or imports."""
    code = "\n".join(cell.source for cell in code_cells(notebook))
    names = [quoted or run for quoted, run in QUOTED.findall(code)]
    for module in re.findall(r"\w+", " ".join(IMPORTED.findall(code))):
        names += [f"{module}.py", f"{module}/__init__.py"]
    for name in names:
        with suppress(OSError, ValueError):  # most strings are no file's name
            path = Path(os.path.normpath(folder / os.path.expanduser(name)))  # noqa: PTH111
            if path.exists():
                yield path


def named_files(notebook: NotebookNode, folder: Path) -> Iterator[tuple[str, int, int]]:
    """The size and date of each file that the code names, or that is in a folder that it names."""
    for named in named_paths(notebook, folder):
        with suppress(OSError):
            for path in sorted(named.iterdir()) if named.is_dir() else [named]:
                if path.is_file() and (path == named or path.suffix != ".ipynb"):
                    yield str(path), path.stat().st_size, path.stat().st_mtime_ns


class Cache:
    """The last run of each notebook of `source`, kept in the user's cache folder."""

    def __init__(self, source: Path, *, fresh: bool = False) -> None:
        self.fresh = fresh
        self.folder = Path(os.environ.get("LECTURE_CACHE") or user_cache_path("lecture-lib"))
        self.folder.mkdir(parents=True, exist_ok=True)
        for entry in self.folder.glob("*.lecture-run"):
            if entry.stat().st_mtime < time.time() - KEPT_SECONDS:
                entry.unlink(missing_ok=True)
        self.shared = [
            [contents(path) for path in (*library_files(), *files_under(source))],
            sorted(f"{package.name} {package.version}" for package in distributions()),
            os.environ.get("LECTURE_FRAMES"),
        ]

    def run(self, notebook: NotebookNode, path: Path) -> tuple[NotebookNode, bool]:
        """`notebook` with outputs for a page, and whether it had to be run to get them."""
        code = [(cell.source, cell.metadata.get("tags")) for cell in code_cells(notebook)]
        inputs = [self.shared, code, list(named_files(notebook, path.parent))]
        key = digest(json.dumps(inputs).encode())
        name = digest(os.fsencode(f"{path} {notebook_language(notebook)}"))
        entry = self.folder / f"{name}.lecture-run"
        if entry.exists() and not self.fresh:
            stored_key, _newline, stored = entry.read_text("utf-8").partition("\n")
            if stored_key == key:
                return with_results(notebook, nbformat.from_dict(json.loads(stored))), False
        ran = running.run(notebook, path, for_page=True)
        write_whole(entry, f"{key}\n{json.dumps(ran)}".encode())
        return with_results(notebook, ran), True
