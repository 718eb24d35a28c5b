import datetime
import io
import zipfile
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from lecture_lib import read_table
from lecture_lib.data import TableError, workbooks

ROWS = [
    ["日期", "x", "y", "sold"],
    [datetime.date(2024, 1, 5), 1.234, 1200, True],
    [datetime.datetime(2024, 1, 6, 12, 30), 2.345, 980, False],
]
TABLE = {
    "日期": [pd.Timestamp("2024-01-05"), pd.Timestamp("2024-01-06 12:30")],
    "x": [1.234, 2.345],
    "y": [1200, 980],
    "sold": [True, False],
}


def workbook(**sheets):
    book = openpyxl.Workbook()  # Its first sheet stays empty.
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def archive(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in parts.items():
            packed.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize("decimal", [None, ".", ","])
def test_stored_values_are_never_in_doubt(decimal):
    assert read_table(workbook(a=ROWS), decimal=decimal).to_dict("list") == TABLE


def test_the_old_xls_format():
    assert read_table(Path(__file__).with_name("sales.xls")).to_dict("list") == TABLE


def test_a_table_away_from_the_corner_with_a_title_and_a_remark():
    rows = [[], ["Sales"], [], *ROWS, [], ["Checked in March"]]
    assert read_table(workbook(a=[[None, *row] for row in rows])).to_dict("list") == TABLE


def test_numbers_stored_as_text_and_a_bad_cell():
    content = workbook(a=[[], ["x", "y"], [1.5, "1,200"], ["2.5", 3], [3, "many"], [4, 5]])
    with pytest.raises(TableError, match="Line 5, column 'y': 'many'"):
        read_table(content)
    assert read_table(content, missing="many").sum().tolist() == [11, 1208]


def test_a_sheet_of_remarks_is_passed_over():
    assert read_table(workbook(about=[["Read me"], ["Hello"]], a=ROWS)).to_dict("list") == TABLE


def test_two_tables_need_a_choice():
    content = workbook(a=[["p", "q"], [1, 2]], b=ROWS)
    with pytest.raises(TableError, match="sheet='a' or sheet='b'"):
        read_table(content)
    assert read_table(content, sheet="b").to_dict("list") == TABLE
    assert read_table(content, sheet=3).to_dict("list") == TABLE
    choice = read_table(content, sheet=3).attrs["choices"]["sheet"]
    assert choice == {"value": "b", "options": ["Sheet", "a", "b"]}
    with pytest.raises(TableError, match="sheet must be one of"):
        read_table(content, sheet="c")
    with pytest.raises(TableError, match="empty"):
        read_table(content, sheet=1)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (workbook(), "empty"),
        (workbook(a=ROWS)[:1000], "damaged"),
        (workbooks.XLS + bytes(600), "damaged"),
        (archive({"content.xml": ""}), "not an xlsx"),
    ],
    ids=["empty", "cut short", "broken xls", "other archive"],
)
def test_a_broken_workbook_is_refused(content, message):
    with pytest.raises(TableError, match=message):
        read_table(content)


def test_a_far_cell_is_refused_before_it_fills_the_memory():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(file := io.BytesIO())
    with pytest.raises(TableError, match="limit of 20,000,000 cells from A1"):
        read_table(file.getvalue())


def test_a_long_text_shown_in_many_cells_is_refused():
    parts = {
        "xl/workbook.xml": "",
        "xl/sharedStrings.xml": f"<sst><si><t>{'a' * 30_000}</t></si></sst>",
        "xl/worksheets/sheet1.xml": "<sheetData>" + '<c t="s"><v>0</v></c>' * 20_000,
    }
    with pytest.raises(TableError, match="500 MB unpacked"):
        read_table(archive(parts))


def test_a_small_file_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_UNPACKED_MB", 1)
    with pytest.raises(TableError, match="1 MB unpacked"):
        read_table(archive({"xl/workbook.xml": " " * 2 * 10**6}))
