"""The language that this process speaks to the reader, and the words for it."""

import json
import os
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

ENGLISH = "en"
LANGUAGES = (ENGLISH, "zh-TW")
LIBRARY = "library.po"
RECORD = ".lecture.json"  # what `lecture copy` put in a folder


def notebook_language(notebook: Mapping[str, Any]) -> str:
    return notebook["metadata"].get("lecture", {}).get("language", ENGLISH)


def speak(chosen: str) -> None:
    """Choose the language of figures and feedback. A translated lesson begins by calling this."""
    os.environ["LECTURE_LANGUAGE"] = chosen
    language.cache_clear()


@cache
def language() -> str:
    """The language that `speak` chose, or else that of the notebook that this kernel runs.

    Jupyter names that notebook in JPY_SESSION_NAME. Other runners only start in its folder.
    """
    if chosen := os.environ.get("LECTURE_LANGUAGE"):
        if chosen not in LANGUAGES:
            raise ValueError(f"LECTURE_LANGUAGE must be one of {LANGUAGES}; got {chosen!r}.")
        return chosen
    notebook = Path(os.environ.get("JPY_SESSION_NAME", ""))
    if notebook.suffix == ".ipynb" and notebook.is_file():
        return notebook_language(json.loads(notebook.read_bytes()))
    return folder_language(Path())


def folder_language(folder: Path) -> str:
    """The language that `lecture copy` last put in a folder."""
    try:
        return json.loads((folder / RECORD).read_bytes())["language"]
    except (OSError, ValueError, TypeError, KeyError):  # `lecture copy` reports a damaged record
        return ENGLISH


def catalogue_folder(language: str) -> Path:
    return Path(__file__).with_name("locale") / language.replace("-", "_")


@cache
def library_words(language: str) -> dict[str, str]:
    """The translations of the library's own strings."""
    if language == ENGLISH:
        return {}
    from babel.messages.pofile import read_po

    with (catalogue_folder(language) / LIBRARY).open("rb") as file:
        return {str(m.id): str(m.string) for m in read_po(file) if m.string and not m.fuzzy}


def _(message: str) -> str:
    """Return `message` in the reader's language."""
    return library_words(language()).get(message, message)
