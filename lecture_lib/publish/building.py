"""`lecture build`: from a folder of notebooks to the book, the decks and the PDFs."""

import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from lecture_lib.course import lessons
from lecture_lib.course.catalogues import translated
from lecture_lib.course.lessons import LessonError
from lecture_lib.language import folder_language, notebook_language
from lecture_lib.publish import installing
from lecture_lib.publish.book import write_book
from lecture_lib.publish.browser import find_chromium
from lecture_lib.publish.cache import Cache, named_paths
from lecture_lib.publish.chapters import Chapter, page_names
from lecture_lib.publish.decks import write_deck
from lecture_lib.publish.furniture import write_assets
from lecture_lib.publish.pdf import write_pdfs


def build(
    out: Path,
    source: Path | None = None,
    language: str | None = None,
    *,
    pdf: bool = False,
    fresh: bool = False,
) -> Iterator[str]:
    """Build into `out`, and yield a line at each step. Nothing there changes until the last."""
    out, source = out.resolve(), (source or lessons.lesson_folder()).resolve()
    paths = lessons.lesson_paths(source)
    check_folders(out, source, paths)
    if pdf:
        find_chromium()
    language = language or folder_language(source)
    notebooks = {path: translated(lessons.read(path), language) for path in paths}
    for path, notebook in notebooks.items():
        if notebook_language(notebook) != language:
            yield f"{path.name} is in {notebook_language(notebook)}, and stays so."

    yield f"Running {len(paths)} notebook(s)…"
    cache, names, chapters = Cache(source, fresh=fresh), page_names(paths), []
    runs = lessons.side_by_side(lambda path: cache.run(notebooks[path], path), paths)
    for path, (notebook, ran) in zip(paths, runs, strict=True):
        chapters.append(Chapter(path, notebook, names))
        remark = "" if chapters[-1].has_slides else " (no cell starts a slide, so it has no deck)"
        yield f"[{len(chapters)}/{len(paths)}] {path.name}: {'ran' if ran else 'unchanged'}{remark}"

    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder)
        yield "Writing the book and the slides…"
        write_book(chapters, draft, language, pdf=pdf)
        write_assets(draft)
        for chapter in chapters:
            if chapter.has_slides:
                write_deck(chapter, draft, language)
            write_downloads(chapter, draft / "notebooks")
            for address in sorted(chapter.dead_ends):
                yield f"{chapter.path.name}: {address} is not in the build, so its link is dropped."
            if names_left := ", ".join(left_behind(chapter)):
                yield (
                    f"{chapter.path.name}: its code uses {names_left}. To publish a file beside "
                    "the notebook, link to it in a Markdown cell."
                )
        (draft / ".nojekyll").touch()  # or GitHub Pages leaves out _static
        if pdf:
            yield from write_pdfs(chapters, draft, language)
        installing.install(draft, out)
    yield f"Open {out / 'index.html'}"


def check_folders(out: Path, source: Path, paths: list[Path]) -> None:
    """Refuse now what would otherwise be refused after minutes of work."""
    if not paths:
        raise LessonError(f"There is no notebook (*.ipynb) in {source}.")
    if out.exists() and not out.is_dir():
        raise LessonError(f"{out} is a file. Name a folder to build into.")
    if source in (out, out / "notebooks"):
        raise LessonError(f"The build would be mixed with the notebooks in {source}.")
    installing.refuse_to_overwrite(out, ["index.html"], installing.own_files(out))


def left_behind(chapter: Chapter) -> list[str]:
    """Files that the download needs. They may be private, so only a link takes them along."""
    folder = chapter.path.parent
    used = set(filter(Path.is_file, named_paths(chapter.notebook, folder)))
    inside = (file for file in used - chapter.files if file.is_relative_to(folder))
    return sorted(file.relative_to(folder).as_posix() for file in inside)


def write_downloads(chapter: Chapter, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    (folder / chapter.path.name).write_bytes(chapter.download())
    for file in chapter.files:
        target = folder / file.relative_to(chapter.path.parent)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, target)
