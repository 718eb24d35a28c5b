"""The files that a lesson shows or links to, and where they go in the site."""

import base64
import mimetypes
import os
import re
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from nbformat import NotebookNode

from lecture_lib.course.lessons import LessonError, digest, lesson_paths
from lecture_lib.course.public import public_file
from lecture_lib.course.settings import lies_within
from lecture_lib.publish.plan import Plan

DATA = re.compile(r"data:([\w.+/-]+);base64,(.*)", re.DOTALL)


def is_relative(address: str) -> bool:
    return not re.match(r"[a-zA-Z][\w+.-]*:|//", address)


class Media:
    """Addresses are for a page that lies one folder below the top of the site."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.folder = plan, plan.settings.folder
        self.files: dict[str, bytes] = {}

    def file(self, address: str) -> Path:
        return Path(os.path.normpath(self.folder / unquote(urlsplit(address).path)))

    def carry(self, file: Path) -> str | None:
        """Publish a file beside the notebook, if it really lies in the lesson's folder."""
        # A lesson is published as a lesson, or else it is not out yet.
        if not (file.is_file() and lies_within(file, self.folder)) or self.is_lesson(file):
            return None
        name = f"notebooks/{file.relative_to(self.folder).as_posix()}"
        self.files[name] = public_file(file, solutions=self.plan.all_solutions)
        return f"../{quote(name)}"

    def is_lesson(self, file: Path) -> bool:
        return any(file.samefile(lesson) for lesson in lesson_paths(self.folder))

    def shown(self, address: str, cell: NotebookNode, *, private: bool) -> str:
        """Where the page finds an image or a video. A private one is in the page, and no file."""
        if address.startswith("attachment:"):
            kind, contents = attached(address.removeprefix("attachment:"), cell)
        elif data := DATA.fullmatch(address):
            kind, contents = data[1], base64.b64decode(data[2])
        elif not is_relative(address):
            return address
        else:
            file = self.file(address)
            if not file.is_file():
                raise LessonError(f"there is no file {unquote(address)}")
            if file.is_relative_to(self.folder) and not lies_within(file, self.folder):
                raise LessonError(
                    f"{unquote(address)} is a symbolic link out of the notebooks' folder, so it "
                    "is not published. Copy the file into the folder."
                )
            if not private and (carried := self.carry(file)):
                return carried + "".join(address.partition("#")[1:])
            kind, contents = mimetypes.guess_type(file.name)[0] or "", file.read_bytes()
        if private:
            return f"data:{kind};base64,{base64.b64encode(contents).decode()}"
        name = f"_media/{digest(contents)[:16]}{mimetypes.guess_extension(kind) or ''}"
        self.files[name] = contents
        return f"../{name}"

    def write(self, site: Path) -> None:
        for name, contents in self.files.items():
            (target := site / name).parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(contents)


def attached(name: str, cell: NotebookNode) -> tuple[str, bytes]:
    """Jupyter stores a pasted "a b.png" as "a%20b.png"; other editors store it as it is."""
    for stored, bundle in cell.get("attachments", {}).items():
        if unquote(stored) == unquote(name):
            kind, contents = next(iter(bundle.items()))
            is_text = contents.lstrip().startswith("<")  # as an SVG may be
            return kind, contents.encode() if is_text else base64.b64decode(contents)
    raise LessonError(f"there is no attachment {unquote(name)}")
