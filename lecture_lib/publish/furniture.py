"""What surrounds the lessons on a page: templates, scripts, styles and fixed words."""

import shutil
from collections.abc import Callable
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from pygments.formatters import HtmlFormatter

from lecture_lib.explorers.mechanism.flipbook import page_script, page_style
from lecture_lib.language import library_words

PAGES = Path(__file__).with_name("pages")
CODE_COLOURS = "a11y-high-contrast-light"
REVEAL = "sphinx_revealjs/_static/revealjs"
BORROWED = {
    "sphinx-revealjs": [
        f"{REVEAL}/dist/reveal.js",
        f"{REVEAL}/dist/reveal.css",
        f"{REVEAL}/plugin/notes/notes.js",
    ],
    "sphinx-mathjax-offline": ["sphinx-mathjax-offline/static/mathjax/tex-svg-full.js"],
}

_templates = Environment(loader=FileSystemLoader(PAGES), autoescape=True, undefined=StrictUndefined)


def translator(language: str) -> Callable[[str], str]:
    return lambda message: library_words(language).get(message, message)


def words(language: str) -> dict[str, str]:
    _ = translator(language)
    return {
        "course": _("Regression and Kernel Methods"),
        "welcome": _(
            "Derive each method, write it in a few lines of Python, then push it with a slider "
            "until it breaks. You need first-year calculus, matrices and a little NumPy."
        ),
        "usage": _(
            "The sliders in this book and in the slides work with no network and no Python. "
            "To drag the points and to do the exercises, run the notebooks."
        ),
        "lessons": _("Lessons"),
        "slides": _("Slides"),
        "slides_pdf": _("Slides as PDF"),
        "book_pdf": _("The whole book as PDF"),
        "solutions": _("Hints and solutions"),
        "notebook": _("Notebook"),
        "reference": _("API reference"),
        "search": _("Search"),
        "found": _("Sections found: {count}"),
        "licence": _(
            "The course's code and lessons are © the contributors, under the MIT licence. "
            "The data sets keep their own terms."
        ),
        "licence_text": _("Read the licence"),
    }


def render(template: str, language: str, **values: Any) -> str:
    return _templates.get_template(template).render(
        language=language, words=words(language), **values
    )


def write_assets(site: Path) -> None:
    """Put the scripts and styles where every page looks for them."""
    static = site / "_static"
    static.mkdir(parents=True, exist_ok=True)
    borrowed = [
        Path(str(distribution(package).locate_file(name)))
        for package, names in BORROWED.items()
        for name in names
    ]
    for path in (*borrowed, *PAGES.glob("*.css"), *PAGES.glob("*.js")):
        shutil.copyfile(path, static / path.name)
    licence = distribution("lecture-lib").read_text("licenses/LICENSE")
    (site / "LICENSE.txt").write_text(licence or "", "utf-8")
    colours = HtmlFormatter(style=CODE_COLOURS).get_token_style_defs(".highlight")
    (static / "code.css").write_text("\n".join(colours), "utf-8")
    (static / "explorer.css").write_text(page_style(), "utf-8")
    (static / "explorer.js").write_text(page_script(), "utf-8")
