"""The translations: one gettext catalogue for each set, and one for the marker's own words."""

import copy
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from babel.messages.extract import extract_from_file
from nbformat import NotebookNode

from homework import handout
from homework.marking.course import FOLDER
from lecture_lib import language as library
from lecture_lib.course.catalogues import load


def catalogue_folder(language: str) -> Path:
    return FOLDER / "locale" / language.replace("-", "_")


@cache
def words(language: str) -> dict[str, str]:
    return {
        str(message.id): str(message.string)
        for path in catalogue_folder(language).glob("*.po")
        for message in load(path)
        if message.id and message.string and not message.fuzzy
    }


def speak(language: str) -> None:
    """Choose the language of the marker, the handout and the library."""
    library.speak(language)
    handout.WORDS = words(language)


def _(message: str) -> str:
    """Return `message` in the language of the submission in hand."""
    return words(library.language()).get(message, message)


def marked_words(paths: Iterable[Path]) -> list[str]:
    """The strings that these modules pass to `_`."""
    return [str(found[1]) for path in paths for found in extract_from_file("python", path)]


def translated(notebook: NotebookNode, language: str) -> NotebookNode:
    """A cell with no translation, such as one that has been edited, stays in English."""
    notebook = copy.deepcopy(notebook)
    notebook.metadata["lecture"] = {"language": language}
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = words(language).get(cell.source, cell.source)
    return notebook
