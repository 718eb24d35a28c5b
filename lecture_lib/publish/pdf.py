"""Printing the decks and the book with Chromium."""

import copy
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from bs4 import BeautifulSoup
from playwright.sync_api import Browser, Error

from lecture_lib.course.lessons import LessonError
from lecture_lib.publish.browser import chromium
from lecture_lib.publish.chapters import Chapter
from lecture_lib.publish.furniture import render, words
from lecture_lib.publish.plan import Plan

PATIENCE = 300_000  # milliseconds
# These would lead to the temporary folder in which the PDF was made.
DROP_FILE_LINKS = """document.querySelectorAll("a[href^='../']").forEach(
    link => link.removeAttribute("href"))"""
# What only a browser can tell: deck.js marks a slide that it shrank, and MathJax a bad formula.
FAULTS = """[...document.querySelectorAll("[data-crowded], [data-mjx-error]")].map(part => {
    const { crowded, mjxError } = part.dataset, cell = part.closest("[data-cell]")?.dataset.cell;
    return (cell ? `the slide at cell ${cell}` : "a page")
        + (crowded ? ` is crowded (${crowded})` : ` has a faulty formula (${mjxError})`);
})"""


def move_solutions_to_end(page: BeautifulSoup, title: str) -> None:
    """Paper cannot fold a solution away, and one below its question would give the answer away."""
    for option in page.select("details.option"):  # the options stay, and their verdicts move
        assert option.summary is not None
        kept = page.new_tag("p", attrs={"class": "option"})
        kept.extend(list(copy.copy(option.summary).contents))
        option.wrap(page.new_tag("div", attrs={"class": "output"})).insert_before(kept)
    solutions = page.select(".output:has(> details)")
    exercises = [solution.find_previous(["h1", "h2", "h3", "h4"]) for solution in solutions]
    if solutions:
        page.append(page.new_tag("h2", string=title, attrs={"class": "solutions"}))
    for before, exercise, solution in zip([None, *exercises], exercises, solutions, strict=False):
        assert exercise is not None  # every chapter starts with its title
        if exercise is not before:
            page.append(page.new_tag("h3", string=exercise.get_text(), attrs={"class": "math"}))
        page.append(solution.extract())


def for_print(chapter: Chapter) -> str:
    """A lesson as part of one long page."""
    page = chapter.text(live=False)
    move_solutions_to_end(page, words(chapter.plan.language)["solutions"])
    for fold in page.select("details"):
        del fold["name"]
        fold["open"] = ""
    for heading in page.select(":is(h1, h2, h3, h4, h5, h6)[id]"):
        heading["id"] = f"{chapter.name}.{heading['id']}"
    for link in page.select("a[href^='../lessons/']"):
        link["href"] = "#" + re.sub(r"\.html$|html#", "", unquote(str(link["href"])).split("/")[2])
    return str(page)


def print_page(browser: Browser, address: str, ready: str, target: Path) -> Iterator[str]:
    """Print the page at `address`, and yield what its author should know."""
    with browser.new_page() as page:
        page.set_default_timeout(PATIENCE)
        try:
            page.goto(address)
            page.wait_for_selector(ready, state="attached")
            page.evaluate(DROP_FILE_LINKS)
            page.pdf(
                path=target,
                prefer_css_page_size=True,
                print_background=True,
                outline=True,
                tagged=True,
            )
        except Error as error:
            raise LessonError(f"The browser could not print {target.name}: {error}") from error
        yield f"Printed {target.name}"
        yield from (f"{target.name}: {fault}." for fault in dict.fromkeys(page.evaluate(FAULTS)))


def write_pdfs(chapters: list[Chapter], site: Path, plan: Plan) -> Iterator[str]:
    (folder := site / "pdf").mkdir()
    whole = folder / "print.html"  # as deep as a chapter, whose pictures it shows
    lessons = [(chapter, for_print(chapter)) for chapter in chapters]
    whole.write_text(render("print.html", plan.language, plan=plan, lessons=lessons), "utf-8")
    with chromium() as browser:
        for name in (chapter.name for chapter in chapters if chapter.has_slides):
            address = (site / "slides" / f"{name}.html").as_uri() + "?print-pdf"
            yield from print_page(browser, address, "html.printable", folder / f"{name}.pdf")
        yield from print_page(browser, whole.as_uri(), "html.typeset", folder / "book.pdf")
    whole.unlink()
