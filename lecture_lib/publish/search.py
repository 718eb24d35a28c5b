"""The book's search index: the words of each section, which the search page looks through.

Sphinx's own search cannot show excerpts from file://, and has no words to split Chinese into.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from bs4 import BeautifulSoup, Tag

from lecture_lib.publish.plain import plain_text

HEADING = re.compile("h[1-6]")
UNSEARCHED = """script, style, svg, .display, .lesson-links, .headerlink,
    .exercise, .elsewhere, .hint, .solution, .option > :not(summary)"""


def sections(page: BeautifulSoup) -> Iterator[tuple[str, str, str]]:
    """The anchor, heading and text of each section of a lesson."""
    for heading in page.find_all(HEADING, recursive=False):
        text = []
        for part in heading.next_siblings:
            if isinstance(part, Tag):
                if HEADING.fullmatch(part.name):
                    break
                text.append(plain_text(part))
        yield str(heading["id"]), plain_text(heading), " ".join(text)


def reference_entries(page: BeautifulSoup) -> Iterator[tuple[str, str, str]]:
    for name in page.select("dt[id]"):
        about = name.parent.select("dd > p") if name.parent else []
        own = (plain_text(part) for part in about if part.find_parent("dl") is name.parent)
        yield str(name["id"]), str(name["id"]), " ".join(own)


def write_index(site: Path, lessons: dict[str, BeautifulSoup]) -> None:
    """`lessons` gives each lesson's page by its address. The pages are used up."""
    pages = {**lessons, "api.html": BeautifulSoup((site / "api.html").read_bytes(), "html.parser")}
    index = []
    for address, page in pages.items():
        for part in page.select(UNSEARCHED):
            part.extract()
        is_lesson = address in lessons
        found = sections(page) if is_lesson else reference_entries(page)
        about = {"page": quote(address), "title": plain_text(page.h1 or page), "lesson": is_lesson}
        index.append(about | {"sections": list(found)})
    contents = f"const searchIndex = {json.dumps(index, ensure_ascii=False)};\n"
    (site / "_static" / "search-index.js").write_text(contents, "utf-8")
