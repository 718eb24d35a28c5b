"""Getting a table's bytes, within the size limits, and saying why a file is refused."""

import os
from pathlib import Path
from typing import Any, BinaryIO

from ..language import _

Source = str | os.PathLike[str] | bytes | bytearray | memoryview | BinaryIO

MAX_BYTES = 250_000_000
MAX_CELLS = 125_000_000
MAX_COLUMNS = 16_384


class PlainError(ValueError):
    """The message says what to change, so a notebook shows it without a traceback."""

    def _render_traceback_(self) -> list[str]:
        return [f"{type(self).__name__}: {self}"]


class TableError(PlainError):
    """A file cannot be read as a table, or could be read in two ways.

    Each of `fixes` is an argument of `read_table` that settles the matter, such as {"sheet": "B"}.
    `argument` names the first, and `choices` holds what had been chosen before the reader stopped.
    """

    def __init__(self, cause: str, *fixes: dict[str, Any]) -> None:
        self.cause, self.fixes = cause, list(fixes)
        self.argument = next((keyword for fix in fixes for keyword in fix), None)
        self.choices: dict[str, dict[str, Any]] = {}
        uses = {"missing": _("{} (missing values)"), "text": _("{} (kept as text)")}
        advice = _(" or ").join(
            uses.get(key, "{}").format(f"{key}={fix[key]!r}") for fix in fixes for key in fix
        )
        super().__init__(_("{0} Pass {1}.").format(cause, advice) if fixes else cause)


def check_limit(count: float, limit: int, unit: str) -> None:
    if count > limit:
        message = _("The table is over the limit of {limit:,} {unit}. Save a smaller part of it.")
        raise TableError(message.format(limit=limit, unit=unit))


def read_bytes(source: Source) -> bytes:
    """Return the content of a path, a binary file or a buffer."""
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        if not path.exists():
            raise FileNotFoundError(_("There is no file at {path}.").format(path=path.absolute()))
        if path.is_dir():
            raise TableError(_("This is a folder. Give the path of a file in it."))
        check_limit(path.stat().st_size / 10**6, MAX_BYTES // 10**6, "MB")
        with path.open("rb") as file:
            return read_bytes(file)
    data = source.read(MAX_BYTES + 1) if hasattr(source, "read") else source
    if not isinstance(data, bytes | bytearray | memoryview):
        message = _('read_table takes a path, bytes or a file opened with "rb"; got {kind}.')
        raise TypeError(message.format(kind=type(source).__name__))
    check_limit(len(data) / 10**6, MAX_BYTES // 10**6, "MB")
    return bytes(data)
