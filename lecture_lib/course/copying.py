"""Giving a student the lessons, and later their new versions, without ever losing their work."""

import itertools
from collections.abc import Iterator
from pathlib import Path

from lecture_lib.course import lessons
from lecture_lib.course.catalogues import translated
from lecture_lib.course.lessons import LessonError, as_bytes, fingerprint
from lecture_lib.course.record import Record, locked_record
from lecture_lib.language import ENGLISH


def copy_lessons(
    folder: Path, language: str | None = None, *, beside: bool = False, restore: bool = False
) -> Iterator[str]:
    """Bring `folder` up to date, and yield what the student should be told."""
    if folder.resolve() == lessons.lesson_folder():
        raise LessonError(f"{folder} holds the course's originals. Name another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    behind, deleted = [], []
    with locked_record(folder) as record:
        record.language = language or record.language
        for source in lessons.lesson_paths():
            notebook = translated(lessons.read(source), record.language)
            name, version = source.name, fingerprint(notebook)
            target = None
            if not (folder / name).exists():
                if name in record.files and not restore:
                    deleted.append(name)
                else:
                    target = name
            elif record.untouched(name):
                target = name if record.about(name, "version") != version else None
            elif beside:
                target = spare_name(name, version, record)
            elif version not in versions_present(record):
                behind.append(why_kept(name, record))
            if target:
                # The stored pictures have English labels, so a translation must draw its own.
                undrawn = record.language != ENGLISH
                entry = {"version": version, "language": record.language, "undrawn": undrawn}
                record.deliver(target, as_bytes(notebook), entry)
                yield f"Wrote {target}"
        record.save()
    yield from behind
    if behind:
        yield f'To get the new ones beside yours, run: lecture copy "{folder}" --beside'
    if deleted:
        yield f'To bring back {len(deleted)} deleted lesson(s): lecture copy "{folder}" --restore'


def why_kept(name: str, record: Record) -> str:
    if (was := record.about(name, "language")) is None:
        return f"{name} was not put there by this command, so it is kept."
    news = "a newer version" if was == record.language else f"a version in {record.language}"
    return f"{name} has {news}. Yours has your changes, so it is kept."


def versions_present(record: Record) -> set[str]:
    present = (name for name in record.files if (record.folder / name).exists())
    return {record.about(name, "version") for name in present}


def spare_name(name: str, version: str, record: Record) -> str | None:
    """A free name beside `name`, or None if a clean copy of this version is there already."""
    for count in itertools.count(1):
        spare = f"{Path(name).stem}-new{count if count > 1 else ''}.ipynb"
        if not (record.folder / spare).exists():
            return spare
        if record.untouched(spare) and record.about(spare, "version") == version:
            break
    return None
