"""A lesson that has been run, with its links and images made to work outside Jupyter."""

import base64
import copy
import itertools
import mimetypes
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup, Tag
from nbformat import NotebookNode

from lecture_lib.course.lessons import LessonError, as_bytes
from lecture_lib.publish import markup
from lecture_lib.publish.prose import markdown


def slug(text: str) -> str:
    """`text` in a form that is safe in any address and on any disk."""
    return re.sub(r"\W+", "-", text).strip("-") or "untitled"


def unique(name: str, taken: Iterable[str]) -> str:
    used = {other.casefold() for other in taken}
    names = itertools.chain([name], (f"{name}-{count}" for count in itertools.count(2)))
    return next(name for name in names if name.casefold() not in used)


def page_names(paths: list[Path]) -> dict[Path, str]:
    names: dict[Path, str] = {}
    for path in paths:
        names[path] = unique(slug(path.stem), ["book", *names.values()])  # pdf/book.pdf is taken
    return names


def parse(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")


@dataclass
class Chapter:
    path: Path
    notebook: NotebookNode
    names: dict[Path, str]  # the page of every lesson in the build
    files: set[Path] = field(default_factory=set)  # what it links to or shows from its folder
    dead_ends: set[str] = field(default_factory=set)  # links to what is not in this build

    @property
    def name(self) -> str:
        return self.names[self.path]

    @property
    def has_slides(self) -> bool:
        return any(markup.slide_type(c) in ("slide", "subslide") for c in self.notebook.cells)

    @cached_property
    def title(self) -> str:
        texts = (cell.source for cell in self.notebook.cells if cell.cell_type == "markdown")
        headings = (parse(markdown(text)).h1 for text in texts)
        return next((heading.get_text() for heading in headings if heading), self.path.stem)

    def html(self, cell: NotebookNode, **options: bool) -> BeautifulSoup:
        """One cell, for a page that lies one folder below the top of the build."""
        page = parse(markup.cell_html(cell, **options))
        for image in page.select("img[src]"):
            image["src"] = self._embedded(str(image["src"]), cell)
        for link in page.select("a[href]"):
            self._redirect(link)
        for table in page.select("table"):
            table.wrap(page.new_tag("div", attrs={"class": "table-wrapper"}))
        # Whatever can scroll sideways on a phone must be within the keyboard's reach.
        for block in page.select("pre, .display, .table-wrapper"):
            block["tabindex"] = "0"
        return page

    def text(self, *, sliders: bool = True) -> BeautifulSoup:
        """The whole lesson under its title, without the speaker notes."""
        page = parse("")
        for cell in self.notebook.cells:
            if markup.slide_type(cell) != "notes":
                page.extend(list(self.html(cell, sliders=sliders).contents))
        title = page.find("h1", recursive=False) or page.new_tag("h1", string=self.title)
        page.insert(0, title.extract())
        for other in page.select("h1")[1:]:
            other.name = "h2"
        anchors: list[str] = []
        for heading in page.select("h1, h2, h3, h4, h5, h6"):
            anchors.append(unique(slug(heading.get_text()), anchors))
            heading["id"] = anchors[-1]
        return page

    def download(self) -> bytes:
        """The notebook with the outputs that Jupyter can show."""
        notebook = copy.deepcopy(self.notebook)
        for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
            cell.outputs = [out for out in cell.outputs if not markup.is_folds(out)]
            for output in filter(markup.is_flipbook, cell.outputs):
                del output.data["text/html"]
        return as_bytes(notebook)

    def _embedded(self, address: str, cell: NotebookNode) -> str:
        if address.startswith("attachment:"):
            name = unquote(address.removeprefix("attachment:"))
            for kind, contents in cell.get("attachments", {}).get(name, {}).items():
                return f"data:{kind};base64,{contents}"
        elif not is_relative(address):
            return address
        elif (file := self._file(address)).is_file():
            self._carry(file)
            contents = base64.b64encode(file.read_bytes()).decode()
            return f"data:{mimetypes.guess_type(file.name)[0]};base64,{contents}"
        where = f"cell {self.notebook.cells.index(cell) + 1} (id {cell.get('id')})"
        raise LessonError(f"{self.path.name}, {where}: there is no image {unquote(address)}")

    def _redirect(self, link: Tag) -> None:
        address = str(link["href"])
        if not is_relative(address):
            return
        place, _hash, heading = address.partition("#")
        file = self._file(address) if place else self.path
        if file in self.names:
            anchor = f"#{quote(slug(unquote(heading)))}" if heading else ""
            link["href"] = f"../lessons/{quote(self.names[file])}.html{anchor}"
        elif self._carry(file):
            link["href"] = f"../notebooks/{quote(file.relative_to(self.path.parent).as_posix())}"
        else:
            self.dead_ends.add(unquote(address))
            link.unwrap()

    def _file(self, address: str) -> Path:
        return Path(os.path.normpath(self.path.parent / unquote(urlsplit(address).path)))

    def _carry(self, file: Path) -> bool:
        """Take a file along for the downloads, if it is in the lesson's folder."""
        if inside := file.is_file() and file.is_relative_to(self.path.parent):
            self.files.add(file)
        return inside


def is_relative(address: str) -> bool:
    return not re.match(r"[a-zA-Z][\w+.-]*:|//", address)
