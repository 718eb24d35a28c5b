"""Reusing the last run of a lesson, where that cannot be stale.

Nobody can tell what a notebook reads. So only the code listed in self_contained.txt is reused:
that of the shipped lessons, which read nothing but the library. Any other code runs every time.
After changing a shipped lesson's code, list it again: python -m lecture_lib.publish.cache
"""

import copy
import json
import os
import sys
import tempfile
from contextlib import suppress
from functools import cache
from importlib.metadata import distributions
from pathlib import Path

import nbformat
from matplotlib.font_manager import findSystemFonts
from nbformat import NotebookNode
from platformdirs import user_cache_path

from lecture_lib.course import lessons, running
from lecture_lib.course.catalogues import translated
from lecture_lib.course.lessons import PACKAGE, digest, write_whole
from lecture_lib.language import notebook_language

LISTED = Path(__file__).with_name("self_contained.txt")


def cache_folder() -> Path:
    folder = Path(os.environ.get("LECTURE_CACHE") or user_cache_path("lecture-lib"))
    folder.mkdir(parents=True, exist_ok=True)
    return folder.resolve()


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def code_digest(notebook: NotebookNode) -> str:
    """Prose is left out. Tags are not, since one can keep a cell from running."""
    code = [(cell.source, cell.metadata.get("tags") or []) for cell in code_cells(notebook)]
    return digest(json.dumps(code).encode())


def listing() -> str:
    paths = lessons.lesson_paths()
    return "".join(f"{code_digest(lessons.read(path))}  {path.stem}\n" for path in paths)


@cache
def self_contained(language: str) -> dict[str, str]:
    """The name of each listed lesson, by the digest of its code in `language`."""
    listed = LISTED.read_text("utf-8")
    shipped = {path.stem: lessons.read(path) for path in lessons.lesson_paths()}
    return {
        code_digest(translated(notebook, language)): name
        for name, notebook in shipped.items()
        if code_digest(notebook) in listed
    }


def surroundings() -> list[object]:
    """All that the output of self-contained code depends on."""
    unread = {"__pycache__", "notebooks", "lessons", "publish"}
    files = (path.relative_to(PACKAGE) for path in sorted(PACKAGE.rglob("*")) if path.is_file())
    return [
        [digest((PACKAGE / file).read_bytes()) for file in files if unread.isdisjoint(file.parts)],
        sorted(f"{package.name} {package.version}" for package in distributions()),
        sorted(findSystemFonts()),
        sys.version,
        os.environ.get("LECTURE_FRAMES"),
    ]


def with_results(notebook: NotebookNode, ran: NotebookNode) -> NotebookNode:
    """`notebook` with the outputs of a run of the same code. Its prose may be newer."""
    notebook = copy.deepcopy(notebook)
    notebook.metadata.pop("widgets", None)
    for cell, done in zip(code_cells(notebook), code_cells(ran), strict=True):
        cell.update(outputs=done.outputs, execution_count=done.execution_count)
    return notebook


class Cache:
    """The last run of each shipped lesson in each language, kept in the user's cache folder."""

    def __init__(self, *, fresh: bool = False) -> None:
        self.fresh, self.folder, self.surroundings = fresh, cache_folder(), surroundings()

    def run(self, notebook: NotebookNode, path: Path) -> tuple[NotebookNode, bool]:
        """`notebook` with outputs for a page, and whether it had to be run to get them."""
        language, code = notebook_language(notebook), code_digest(notebook)
        if not (name := self_contained(language).get(code)):
            return running.run(notebook, path, for_page=True), True
        key = digest(json.dumps([code, self.surroundings]).encode())
        entry = self.folder / f"{name}.{language}.json"
        with suppress(OSError, ValueError, KeyError):  # there is no run of this code to reuse
            if not self.fresh:
                stored = json.loads(entry.read_bytes())[key]
                return with_results(notebook, nbformat.from_dict(stored)), False
        # A module beside the notebook could stand in for one that the lesson imports.
        with tempfile.TemporaryDirectory() as empty:
            ran = running.run(notebook, Path(empty, path.name), for_page=True)
        write_whole(entry, json.dumps({key: ran}).encode())
        return ran, True


if __name__ == "__main__":
    LISTED.write_text(listing(), "utf-8", newline="\n")
