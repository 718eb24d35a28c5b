import nbformat
import pytest

from lecture_lib.cli import main
from lecture_lib.course import lessons, running

pytestmark = pytest.mark.slow


def notebook_with(path, *sources):
    cells = [nbformat.v4.new_code_cell(source, id=f"c{i}") for i, source in enumerate(sources)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
    return path


def test_refresh_stores_a_picture_and_no_widget_and_then_changes_nothing(tmp_path, capsys):
    path = notebook_with(tmp_path / "a.ipynb", "import lecture_lib as L; L.explorers.FirstLine()")
    main(["refresh", str(path)])
    (output,) = lessons.read(path).cells[0].outputs
    assert set(output.data) == {"image/png", "text/plain"}
    assert "widget" not in path.read_text("utf-8")
    main(["refresh", str(path)])
    assert capsys.readouterr().out == "a.ipynb: refreshed\na.ipynb: unchanged\n"


def test_interact_leaves_what_it_shows_at_the_start(tmp_path):
    source = "from ipywidgets import interact\ninteract(lambda k=3: print(k * k), k=(1, 10));"
    path = notebook_with(tmp_path / "a.ipynb", source)
    running.refresh(path)
    assert running.words(lessons.read(path).cells[0]) == ["9\n"]


def test_a_failing_cell_is_named_and_the_file_is_left_alone(tmp_path):
    path = notebook_with(tmp_path / "a.ipynb", "1", "1 / 0")
    before = path.read_bytes()
    with pytest.raises(SystemExit, match=r"(?s)a\.ipynb, cell 2 \(id c1\).*ZeroDivisionError"):
        main(["refresh", str(path)])
    assert path.read_bytes() == before


def test_a_timed_cell_keeps_its_picture_until_its_description_changes(tmp_path):
    def cell(description):
        picture = f"{{'text/plain': '{description}', 'image/svg+xml': str(time.time_ns())}}"
        return f"import time; display({picture}, raw=True)"

    path = notebook_with(tmp_path / "a.ipynb", cell("slow"))
    notebook = lessons.read(path)
    notebook.cells[0].metadata.tags = ["timed"]
    nbformat.write(notebook, path)
    assert [running.refresh(path), running.refresh(path)] == [True, False]
    notebook = lessons.read(path)
    notebook.cells[0].source = cell("quick")
    nbformat.write(notebook, path)
    assert running.refresh(path)
    assert running.words(lessons.read(path).cells[0]) == ["quick"]
