"""Giving a student the lessons, and later their new versions, without ever losing their work."""

import itertools
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from nbformat import NotebookNode

from lecture_lib.course import lessons
from lecture_lib.course.catalogues import translated
from lecture_lib.course.lessons import LessonError, digest, fingerprint
from lecture_lib.language import ENGLISH, RECORD


class Record:
    """For each file that was delivered: the hash of its bytes, its version and its language."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / RECORD
        try:
            stored = json.loads(self.path.read_bytes()) if self.path.exists() else {}
        except ValueError as error:
            raise LessonError(f"{self.path} is damaged. Delete it: no lesson is lost.") from error
        self.language: str = stored.get("language", ENGLISH)
        self.files: dict[str, dict[str, str]] = stored.get("files", {})

    def untouched(self, path: Path) -> bool:
        return path.is_file() and self.about(path, "bytes") == digest(path.read_bytes())

    def about(self, path: Path, what: str) -> str | None:
        return self.files.get(path.name, {}).get(what)

    def save(self) -> None:
        contents = json.dumps({"language": self.language, "files": self.files}, indent=1)
        lessons.write_whole(self.path, contents.encode())


@dataclass
class Delivery:
    notebook: NotebookNode
    target: Path

    def contents(self, language: str) -> bytes:
        if language == ENGLISH:
            return lessons.as_bytes(self.notebook)
        from lecture_lib.course.running import run

        # The stored pictures have English labels, so a translation draws its own.
        return lessons.as_bytes(run(self.notebook, self.target))


def copy_lessons(folder: Path, language: str | None = None, beside: bool = False) -> Iterator[str]:
    """Bring `folder` up to date, and yield what the student should be told."""
    if folder.resolve() == lessons.lesson_folder():
        raise LessonError(f"{folder} holds the course's originals. Name another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    record = Record(folder)
    record.language = language or record.language
    deliveries, behind = [], []
    for source in lessons.lesson_paths():
        notebook, target = translated(lessons.read(source), record.language), folder / source.name
        version = fingerprint(notebook)
        if not target.exists():
            deliveries.append(Delivery(notebook, target))
        elif record.untouched(target):
            if record.about(target, "version") != version:
                deliveries.append(Delivery(notebook, target))
        elif beside:
            if spare := spare_name(target, version, record):
                deliveries.append(Delivery(notebook, spare))
        elif not any(was["version"] == version for was in present(record, folder)):
            behind.append(target)
    yield from deliver(deliveries, record)
    for target in behind:
        if (was := record.about(target, "language")) is None:
            yield f"{target.name} was not put there by this command, so it is kept."
        else:
            news = (
                "a newer version" if was == record.language else f"a version in {record.language}"
            )
            yield f"{target.name} has {news}. Yours has your changes, so it is kept."
    if behind:
        yield f'To get the new ones beside yours, run: lecture copy "{folder}" --beside'
    yield f"The lessons are in {folder.resolve()}"


def present(record: Record, folder: Path) -> list[dict[str, str]]:
    return [about for name, about in record.files.items() if (folder / name).exists()]


def spare_name(target: Path, version: str, record: Record) -> Path | None:
    """A free name beside `target`, or None if a clean copy of this version is there already."""
    for count in itertools.count(1):
        spare = target.with_stem(f"{target.stem}-new{count if count > 1 else ''}")
        if not spare.exists():
            return spare
        if record.untouched(spare) and record.about(spare, "version") == version:
            break
    return None


def deliver(deliveries: list[Delivery], record: Record) -> Iterator[str]:
    if deliveries and record.language != ENGLISH:
        yield f"Drawing the figures of {len(deliveries)} lesson(s) in {record.language}…"
    made = lessons.side_by_side(lambda delivery: delivery.contents(record.language), deliveries)
    for delivery, contents in zip(deliveries, made, strict=True):
        target = delivery.target
        if target.exists() and not record.untouched(target):
            yield f"{target.name} was saved just now, so it is kept."
            continue
        lessons.write_whole(target, contents)
        record.files[target.name] = {
            "bytes": digest(contents),
            "version": fingerprint(delivery.notebook),
            "language": record.language,
        }
        record.save()
        yield f"Wrote {target.name}"
    record.save()
