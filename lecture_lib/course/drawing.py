"""Running the translated lessons of a folder, so that their stored figures are translated too."""

from collections import defaultdict
from pathlib import Path
from threading import Lock

from lecture_lib.course.lessons import as_bytes, read
from lecture_lib.course.record import Record, locked_record

_being_drawn: defaultdict[Path, Lock] = defaultdict(Lock)


def undrawn(folder: Path) -> list[Path]:
    record = Record(folder)
    names = (name for name in sorted(record.files) if record.about(name, "undrawn"))
    return [folder / name for name in names if record.untouched(name)]


def draw(path: Path) -> None:
    """Store a lesson's translated outputs, unless it has them or the student has changed it."""
    from lecture_lib.course.running import run  # slow to import, and English never needs it

    with _being_drawn[path]:
        if path not in undrawn(path.parent):
            return
        before = read(path)
        contents = as_bytes(run(before, path))
        with locked_record(path.parent) as record:
            if record.untouched(path.name) and read(path) == before:
                record.deliver(path.name, contents, record.files[path.name] | {"undrawn": False})
