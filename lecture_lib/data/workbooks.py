"""The rows of an Excel workbook, written out as a text file would hold them."""

import io
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from ..language import _
from .reading import Reading, Row, require_one_of
from .sources import TableError, check_limit

XLSX, XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # The first bytes of each kind of file.
MAX_UNPACKED_MB = 500
MAX_SHEET_CELLS = 20_000_000
FILLED_CELL = re.compile(rb""" r=["']([A-Za-z]+)(\d+)["'][^>]*+(?<!/)>""")
SHARED_TEXT_CELL = re.compile(rb"""t=["']s["'][^>]*><(?:\w+:)?v>(\d+)""")
# The setting of old Macs that counts days from 1904, in xlsx and in xls.
FROM_1904 = re.compile(rb"""date1904=["'](?:1|true)|\x22\0\x02\0\x01\0""")


def sheet_rows(data: bytes, reading: Reading) -> Iterator[Row]:
    """Return the rows of the sheet named or numbered, or of the only one that holds a table."""
    try:
        if FROM_1904.search(_checked_settings(data) if data.startswith(XLSX) else data):
            reading.day_zero = "1904-01-01"
        with warnings.catch_warnings():
            # The argument that would quiet this is unknown to conda-forge's python-calamine.
            warnings.filterwarnings("ignore", "The default load_", DeprecationWarning)
            cells = _choose_sheet(CalamineWorkbook.from_filelike(io.BytesIO(data)), reading)
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        message = _(
            "The workbook is damaged or has a password ({0}). Save it again as xlsx or CSV."
        )
        raise TableError(message.format(error)) from None
    return as_rows(cells.to_python(skip_empty_area=False), reading)


def as_rows(rows: Iterable[Iterable[object]], reading: Reading) -> Iterator[Row]:
    decimal = reading.given["decimal"] or "."
    for line, row in enumerate(rows, start=1):
        yield line, [_as_text(cell, decimal) for cell in row]


def _choose_sheet(workbook: CalamineWorkbook, reading: Reading) -> Any:
    names, sheet = workbook.sheet_names, reading.given["sheet"]
    require_one_of([*names, *range(1, len(names) + 1)], "sheet", sheet)
    shown = (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
    sheets = [
        workbook.get_sheet_by_name(entry.name)
        for n, entry in enumerate(workbook.sheets_metadata, start=1)
        if sheet in (entry.name, n) or (sheet is None and (entry.typ, entry.visible) == shown)
    ]
    if not (filled := [cells for cells in sheets if cells.height]):
        raise TableError(_("The file is empty."))
    filled = [cells for cells in filled if not _is_prose(cells)] or filled
    if len(filled) > 1:
        raise TableError(_("Several sheets hold a table."), *({"sheet": s.name} for s in filled))
    reading.choose("sheet", filled[0].name, names)
    return filled[0]


def _is_prose(cells: Any) -> bool:
    return cells.width == 1 and all(isinstance(row[0], str) for row in cells.to_python(nrows=50))


def _as_text(cell: object, decimal: str) -> str:
    if type(cell) is not float:  # Dates come out in ISO form.
        return cell.decode() if type(cell) is bytes else str(cell).replace("\0", "")
    text = repr(cell).removesuffix(".0")
    # A stored 1.234 is not in doubt. Written as 1.2340, it cannot be taken for thousands.
    return (text + "0" if text[-4:-3] == "." else text).replace(".", decimal)


def _checked_settings(data: bytes) -> bytes:
    """Return an xlsx file's settings, or refuse it if it would fill the memory once opened."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if "xl/workbook.xml" not in archive.namelist():
            raise TableError(
                _("This archive is not an xlsx workbook. Save the data as xlsx or CSV.")
            )
        size = sum(part.file_size for part in parts)
        check_limit(size / 10**6, MAX_UNPACKED_MB, _("MB unpacked"))
        contents = {part.filename: archive.open(part).read(part.file_size) for part in parts}

    # A text is stored once in the file, but in memory once for every cell that shows it.
    texts = re.split(rb"<(?:\w+:)?si>", contents.get("xl/sharedStrings.xml", b""))[1:]
    long_texts = {b"%d" % n: len(text) for n, text in enumerate(texts) if len(text) > 200}
    cells = 0
    for content in contents.values():
        if b"sheetData" in content:
            cells += _span(content)
            if long_texts:
                size += sum(long_texts.get(n, 0) for n in SHARED_TEXT_CELL.findall(content))
    check_limit(size / 10**6, MAX_UNPACKED_MB, _("MB unpacked"))
    check_limit(cells, MAX_SHEET_CELLS, _("cells from A1 to the farthest filled one"))
    return contents["xl/workbook.xml"]


def _span(sheet: bytes) -> int:
    """Count the cells from A1 to the farthest filled row and column: even empty ones take room."""
    columns, rows = {b"A"}, {b"0"}
    for cell in FILLED_CELL.finditer(sheet):
        columns.add(cell[1])
        rows.add(cell[2])
    letters = max(map(bytes.upper, columns), key=lambda letters: (len(letters), letters))
    width: int = sum((letter - 64) * 26**place for place, letter in enumerate(letters[::-1]))
    return width * max(map(int, rows))
