import signal
import subprocess
import sys
import time

import nbformat
import psutil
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


def test_a_symbolic_link_stays_one(tmp_path):
    real = notebook_with(tmp_path / "real.ipynb", "6 * 7")
    real.chmod(0o600)
    mode = real.stat().st_mode
    (link := tmp_path / "link.ipynb").symlink_to(real)
    main(["refresh", str(link)])
    assert link.is_symlink()
    assert running.words(lessons.read(real).cells[0]) == ["42"]
    assert real.stat().st_mode == mode


@pytest.mark.posix
@pytest.mark.parametrize(("command", "stop"), [("refresh", "SIGINT"), ("build", "SIGTERM")])
def test_an_interrupt_stops_every_cell_and_leaves_no_kernel(tmp_path, command, stop):
    deaf = "import signal; signal.signal(signal.SIGINT, signal.SIG_IGN); open('begun', 'w')"
    paths = [notebook_with(tmp_path / f"{n}.ipynb", f"{deaf}\nsignal.pause()") for n in range(6)]
    arguments = paths if command == "refresh" else [tmp_path / "site", "--source", tmp_path]
    process = subprocess.Popen(
        [sys.executable, "-m", "lecture_lib", command, *arguments],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # as from a terminal
    )
    while not (tmp_path / "begun").exists():
        assert process.poll() is None
        time.sleep(0.05)
    kernels = psutil.Process(process.pid).children()
    process.send_signal(getattr(signal, stop))
    assert process.communicate(timeout=60)[1].endswith(b"lecture: interrupted\n")
    assert kernels
    assert not any(kernel.is_running() for kernel in kernels)
