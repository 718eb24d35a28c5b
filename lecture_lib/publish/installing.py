"""Replacing the last build with a new one: all of it or none, and nobody else's files."""

import json
import shutil
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path

from lecture_lib.course.lessons import LessonError, digest

MANIFEST = ".lecture-build.json"  # the hash of every file that the last build wrote


def file_digest(path: Path) -> str | None:
    return digest(path.read_bytes()) if path.is_file() and not path.is_symlink() else None


def own_files(out: Path) -> dict[str, str]:
    """The files in `out` that are still as the last build left them."""
    manifest = out / MANIFEST
    try:
        listed = dict(json.loads(manifest.read_bytes())) if manifest.exists() else {}
    except (ValueError, TypeError) as error:
        raise LessonError(f"{manifest} is damaged. Build into another folder.") from error
    return {
        name: was
        for name, was in listed.items()
        if (out / name).resolve().is_relative_to(out) and file_digest(out / name) == was
    }


def refuse_to_overwrite(out: Path, names: Iterable[str], own: dict[str, str]) -> None:
    paths = (out / name for name in names if name not in own)
    if foreign := [str(path) for path in paths if path.exists() or path.is_symlink()]:
        advice = "These files were changed, or not made by `lecture build`. Move them, or build "
        raise LessonError("\n  ".join([advice + "into another folder:", *foreign]))


def install(draft: Path, out: Path) -> None:
    """Make `out` hold the files of `draft`, and none that only the last build had."""
    paths = (path for path in sorted(draft.rglob("*")) if path.is_file())
    new = {path.relative_to(draft).as_posix(): file_digest(path) for path in paths}
    own = own_files(out)
    changed = [name for name in new if new[name] != file_digest(out / name)]
    refuse_to_overwrite(out, changed, own)
    outdated = [name for name in own if name not in new]
    (draft / MANIFEST).write_text(json.dumps(new, indent=1), "utf-8")
    out.mkdir(parents=True, exist_ok=True)
    # Copy first, since a stick can fill up. What follows is only renaming, which can be undone.
    with tempfile.TemporaryDirectory(prefix=".lecture-", dir=out) as folder, ExitStack() as undo:
        arriving = {name: Path(folder, f"new-{i}") for i, name in enumerate([*changed, MANIFEST])}
        for name, waiting in arriving.items():
            shutil.copyfile(draft / name, waiting)
        for i, name in enumerate([*outdated, *arriving]):
            target = out / name
            if target.exists():
                undo.callback(target.replace(Path(folder, f"old-{i}")).replace, target)
            if name in arriving:
                target.parent.mkdir(parents=True, exist_ok=True)
                undo.callback(arriving[name].replace(target).unlink)
        undo.pop_all()
    for name in outdated:
        for parent in Path(name).parents[:-1]:
            with suppress(OSError):  # it is not empty
                (out / parent).rmdir()
