"""The command's report and exit status, with the algebra among the other findings."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lecture_lib import cli
from lecture_lib.exercises import local

TRUE = new_markdown_cell("$$(a + b)^2 = a^2 + 2ab + b^2$$")
UNCHECKED = new_markdown_cell("Suppose that $u^2 = 9$.", id="supposed")


def check(folder, *cells):
    nbformat.write(new_notebook(cells=list(cells)), folder / "week.ipynb")
    cli.main(["check", str(folder)])


def test_an_unchecked_equation_is_listed_and_is_no_fault(tmp_path, capsys):
    check(tmp_path, TRUE, UNCHECKED)
    report = capsys.readouterr().out
    assert "cell 2 (id supposed): inline equation 1 is unchecked" in report
    assert report.endswith("week.ipynb: no faults\n")


@pytest.mark.slow
def test_faults_of_algebra_and_of_code_come_in_the_order_of_their_cells(
    tmp_path, capsys, monkeypatch
):
    monkeypatch.setattr(local.two_taus_away, "explanation", "$$2 + 2 = 5$$")
    exercise = (
        "from lecture_lib.exercises import local as exercises\nexercises.two_taus_away.check(...)"
    )
    with pytest.raises(SystemExit, match="4 fault"):
        check(
            tmp_path,
            new_markdown_cell("$$(a + b)^2 = a^2 + b^2$$", id="square"),
            new_code_cell("1 / 0", id="code"),
            new_markdown_cell(r"$$a = \frac{a$$", id="torn"),
            new_code_cell(exercise, id="task"),
        )
    report = capsys.readouterr().out
    said = [
        "cell 1 (id square): step 1 is false",
        "cell 2 (id code): ZeroDivisionError",
        "cell 3 (id torn): step 1 is unreadable",
        "cell 4 (id task): exercise two_taus_away: step 1 is false",
    ]
    places = [report.index(words) for words in said]
    assert places == sorted(places)
