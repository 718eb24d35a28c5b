"""`lecture build`: from a folder of notebooks to the book, the decks and the PDFs."""

import os
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock

from lecture_lib.course import lessons
from lecture_lib.course.catalogues import translated
from lecture_lib.course.lessons import LessonError, digest
from lecture_lib.course.workers import side_by_side
from lecture_lib.language import folder_language, notebook_language
from lecture_lib.publish import installing
from lecture_lib.publish.book import write_book
from lecture_lib.publish.browser import find_chromium
from lecture_lib.publish.cache import Cache, cache_folder
from lecture_lib.publish.chapters import Chapter, page_names
from lecture_lib.publish.decks import write_deck
from lecture_lib.publish.furniture import write_assets
from lecture_lib.publish.pdf import write_pdfs
from lecture_lib.publish.public import download, public


def build(
    out: Path,
    source: Path | None = None,
    language: str | None = None,
    *,
    pdf: bool | None = None,
    fresh: bool = False,
) -> Iterator[str]:
    """Build into `out`, and yield a line at each step. Nothing there changes until the last."""
    out, source = out.resolve(), (source or lessons.lesson_folder()).resolve()
    paths = lessons.lesson_paths(source)
    check_folders(out, source, paths)
    had_pdfs = any(name.startswith("pdf/") for name in installing.own_files(out))
    if pdf is None and had_pdfs:
        yield "The last build had PDFs, so they are printed again. --no-pdf removes them instead."
    pdf = had_pdfs if pdf is None else pdf
    if pdf:
        find_chromium()
    language = language or folder_language(source)
    notebooks = {path: translated(lessons.read(path), language) for path in paths}
    for path, notebook in notebooks.items():
        if notebook_language(notebook) != language:
            yield f"{path.name} is in {notebook_language(notebook)}, and stays so."

    yield f"Running {len(paths)} notebook(s)…"
    cache, names, chapters = Cache(fresh=fresh), page_names(paths), []
    runs = side_by_side(lambda path: cache.run(notebooks[path], path), paths)
    for path, (notebook, ran) in zip(paths, runs, strict=True):
        chapters.append(Chapter(path, public(notebook), names, language))
        remark = "" if chapters[-1].has_slides else " (no cell starts a slide, so it has no deck)"
        yield f"[{len(chapters)}/{len(paths)}] {path.name}: {'ran' if ran else 'unchanged'}{remark}"

    # Two builds into one folder take turns.
    work = cache_folder() / f"build-{digest(os.fsencode(out))[:16]}"
    with FileLock(work.with_suffix(".lock")), installing.scratch(work):
        yield "Writing the book and the slides…"
        yield from write_site(chapters, work, language, pdf=pdf)
        installing.install(work / "site", out)
    if had_pdfs and not pdf:
        yield "Removed the last build's PDFs."
    yield f"Open {out / 'index.html'}"


def write_site(chapters: list[Chapter], work: Path, language: str, *, pdf: bool) -> Iterator[str]:
    site, sources = work / "site", work / "sphinx"
    sources.mkdir()
    write_book(chapters, site, language, pdf=pdf, scratch=sources)
    write_assets(site)
    for chapter in chapters:
        if chapter.has_slides:
            write_deck(chapter, site, language)
        chapter.media.files[f"notebooks/{chapter.path.name}"] = download(chapter.notebook)
        chapter.media.write(site)
        for address in sorted(chapter.dead_ends):
            yield f"{chapter.path.name}: {address} is not in the build, so its link is dropped."
    (site / ".nojekyll").touch()  # or GitHub Pages leaves out _static
    if pdf:
        yield from write_pdfs(chapters, site, language)


def check_folders(out: Path, source: Path, paths: list[Path]) -> None:
    """Refuse now what would otherwise be refused after minutes of work."""
    if not paths:
        raise LessonError(f"There is no notebook (*.ipynb) in {source}.")
    if out.exists() and not out.is_dir():
        raise LessonError(f"{out} is a file. Name a folder to build into.")
    if source in (out, out / "notebooks"):
        raise LessonError(f"The build would be mixed with the notebooks in {source}.")
    installing.refuse_to_overwrite(out, ["index.html"], installing.own_files(out))
