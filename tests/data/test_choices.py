"""What the reader tells a picker: its choices, its changes, and the answers to its questions."""

import json
import re

import pandas as pd
import pytest

from lecture_lib import language, read_table
from lecture_lib.data import TableError

SALES = "銷售報表\n日期;金額;比例\n25/01/2024;1,5;10%\n01/02/2024;2,5;20%\n合計;4;\n".encode(
    "cp950"
)
QUESTIONS = {
    "decimal": b"x;y\n1;1.234\n2;5",
    "dates": b"x,y\n01/02/2024,1",
    "header": b"who,1,2,3\nA,7,8,9",
    "missing": b"x,y\n" + b"1,1\n" * 30 + b"".join(b"2,it's %c\n" % c for c in b"abcdefg"),
    "text": b"x,y\n" + b"1,1\n" * 900 + b"".join(b"2,no %d\n" % n for n in range(90)),
    "encoding": "x,y\n1,2\n3,4\n".encode("utf-16-le"),
}


@pytest.fixture(params=["en", "zh-TW"])
def spoken(request, monkeypatch):
    monkeypatch.setattr(language, "language", lambda: request.param)
    return request.param


def test_each_choice_is_in_the_form_that_its_keyword_takes():
    table = read_table(SALES)
    choices = json.loads(json.dumps(table.attrs))["choices"]
    made = {keyword: choice["value"] for keyword, choice in choices.items()}
    assert made == {
        "encoding": "cp950",
        "separator": ";",
        "header": 2,
        "dates": "dmy",
        "decimal": ",",
    }
    assert all(choice["value"] in choice["options"] for choice in choices.values())
    pd.testing.assert_frame_equal(read_table(SALES, **made), table)


def test_changes_name_their_line_or_column(spoken):
    attrs = read_table(SALES).attrs
    assert [c.get("line") or c.get("column") for c in attrs["changes"]] == [None, 1, 5, "比例"]
    assert attrs["notes"] == [change["note"] for change in attrs["changes"]]
    assert all(("，" in note) == (spoken == "zh-TW") for note in attrs["notes"])


@pytest.mark.parametrize("keyword", QUESTIONS)
def test_advice_runs_as_printed(keyword, spoken):
    with pytest.raises(TableError) as caught:
        read_table(QUESTIONS[keyword])
    error = caught.value
    assert error.argument == keyword
    assert str(error).isascii() == (spoken == "en")
    assert "encoding" in error.choices
    printed = re.findall(r"[a-z]+=(?:\[.*?\]|'.*?'|\w+)", str(error), re.ASCII)
    assert [eval(f"dict({advice})") for advice in printed] == error.fixes
    for fix in error.fixes:
        assert len(read_table(QUESTIONS[keyword], **fix)) > 0


def test_advice_keeps_what_was_passed_before():
    content = b"x,y\n1,-999\n2,ill\n3,5\n4,6\n"
    with pytest.raises(TableError) as caught:
        read_table(content, missing=[-999], text="x")
    assert caught.value.fixes[:2] == [{"missing": ["-999", "ill"]}, {"text": ["x", "y"]}]
    assert read_table(content, **caught.value.fixes[0])["y"].sum() == 11
