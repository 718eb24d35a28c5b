"""The web book. Sphinx adds navigation, search and the API reference to the lessons' HTML."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo

from lecture_lib.course.lessons import LessonError
from lecture_lib.publish.chapters import Chapter, parse
from lecture_lib.publish.furniture import render, translator


def theme_words(language: str) -> Catalog:
    """The words of the theme that Sphinx has no translation for."""
    _ = translator(language)
    catalogue = Catalog()
    catalogue.add("On this page", _("On this page"))
    catalogue.add("Back to top", _("Back to top"))
    catalogue.add("Skip to content", _("Skip to content"))
    catalogue.add("Home", _("Home"))
    return catalogue


def write_sources(chapters: list[Chapter], folder: Path, language: str, pdf: bool) -> None:
    (folder / "lessons").mkdir()
    for chapter in chapters:
        page = chapter.text()
        links = render("links.html", language, chapter=chapter, pdf=pdf, top="../")
        page.insert(1, parse(links))
        (folder / "lessons" / f"{chapter.name}.html").write_text(str(page), "utf-8")
    front = render("front.html", language, chapters=chapters, pdf=pdf, top="")
    (folder / "index.html").write_text(front, "utf-8")
    (folder / "api.rst").write_text(render("api.rst", language), "utf-8")
    order = [*(f"lessons/{chapter.name}" for chapter in chapters), "api"]
    settings = f"from lecture_lib.publish.book_settings import *\nbook_order = {order!r}\n"
    (folder / "conf.py").write_text(settings, "utf-8")
    messages = folder / "locales" / language.replace("-", "_") / "LC_MESSAGES"
    messages.mkdir(parents=True)
    with (messages / "sphinx.mo").open("wb") as file:
        write_mo(file, theme_words(language))


def write_book(chapters: list[Chapter], site: Path, language: str, *, pdf: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        write_sources(chapters, Path(folder), language, pdf)
        # Sphinx keeps global state, and the library speaks one language to a process.
        sphinx = subprocess.run(
            [sys.executable, "-m", "sphinx", "-q", "-d", ".doctrees", ".", str(site)],
            cwd=folder,
            env=os.environ | {"LECTURE_LANGUAGE": language, "PYTHONUTF8": "1"},
            capture_output=True,
            encoding="utf-8",
        )
    if sphinx.returncode:
        raise LessonError(f"Sphinx could not make the book:\n{sphinx.stderr}")
    print(sphinx.stderr, end="", file=sys.stderr)
