"""A build runs only what changed, fails clearly, and harms nothing."""

import shutil
from pathlib import Path

import pytest

from lecture_lib.cli import main
from lecture_lib.course.lessons import LessonError
from lecture_lib.publish import building
from lecture_lib.publish.installing import MANIFEST, install
from tests.support.sources import code, text, write


def files(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in paths}


def fill(folder, contents):
    for name, words in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(words)
    return folder


@pytest.fixture
def out(tmp_path):
    """An earlier build, and two files of the user's."""
    made = {"index.html": "old", "slides/a.html": "old", "pdf/a.pdf": "old"}
    install(fill(tmp_path / "earlier", made), tmp_path / "out")
    return fill(tmp_path / "out", {"marks.csv": "mine", "slides/guest.html": "mine"})


@pytest.fixture
def build(tmp_path, out, monkeypatch, capsys):
    """`lecture build` from tmp_path/source, without Sphinx, which other tests cover."""
    monkeypatch.setenv("LECTURE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(building, "write_book", lambda *arguments, pdf: None)

    def build(*options, into=out):
        main(["build", str(into), "--source", str(tmp_path / "source"), *options])
        return [line.split()[1] for line in capsys.readouterr().out.splitlines() if ": ran" in line]

    return build


@pytest.mark.slow
def test_a_rebuild_runs_only_what_could_give_other_outputs(tmp_path, out, build):
    first, second = tmp_path / "source/a.ipynb", tmp_path / "source/b.ipynb"
    table = fill(tmp_path, {"prices.txt": "cheap"}) / "prices.txt"
    write(first, text("# One", "slide"), code("6 * 7"))
    write(second, text("# Two", "slide"), code("open('../prices.txt').read()"))
    assert build() == ["a.ipynb:", "b.ipynb:"]

    write(first, text("# Retitled", "slide"), code("6 * 7"))
    assert build() == []
    assert all(word in files(out)["slides/a.html"] for word in ("Retitled", ">42<"))

    write(first, text("# Retitled", "slide"), code("6 * 8"))
    assert build() == ["a.ipynb:"]
    assert ">48<" in files(out)["slides/a.html"]

    table.write_text("very dear")
    assert build() == ["b.ipynb:"]
    assert "very dear" in files(out)["slides/b.html"]

    first.unlink()
    assert build("--fresh") == ["b.ipynb:"]
    assert "slides/a.html" not in files(out)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (code("1 / 0", name="slip"), "ZeroDivisionError"),
        (text("![A plan](plan.png)", name="slip"), "there is no image plan.png"),
    ],
)
def test_a_failure_names_its_cell_and_keeps_the_last_build(tmp_path, out, build, cell, cause):
    before = files(out)
    write(tmp_path / "source/a.ipynb", text("# One", "slide"), cell)
    with pytest.raises(SystemExit, match=rf"(?s)a\.ipynb, cell 2 \(id slip\).*{cause}"):
        build()
    assert files(out) == before


def test_what_cannot_work_is_refused_before_anything_runs(tmp_path, out, build, monkeypatch):
    with pytest.raises(SystemExit, match="no notebook"):
        build()
    write(tmp_path / "source/a.ipynb", code("open('ran', 'w')"))
    with pytest.raises(SystemExit, match="is a file"):
        build(into=out / "marks.csv")
    with pytest.raises(SystemExit, match="mixed with the notebooks"):
        build(into=tmp_path / "source")
    with pytest.raises(SystemExit, match=r"(?s)not made by.*index\.html"):
        build(into=fill(tmp_path / "blog", {"index.html": "mine"}))
    monkeypatch.setenv("LECTURE_CHROMIUM", str(tmp_path / "nothing"))
    with pytest.raises(SystemExit, match="Install Chromium"):
        build("--pdf")
    assert not (tmp_path / "source/ran").exists()


def test_only_the_last_builds_own_unchanged_files_are_removed(tmp_path, out):
    (out / "slides/a.html").write_text("annotated")
    install(fill(tmp_path / "draft", {"index.html": "new"}), out)
    kept = {"marks.csv": "mine", "slides/guest.html": "mine", "slides/a.html": "annotated"}
    assert files(out) == kept | {"index.html": "new"}
    assert not (out / "pdf").exists()


@pytest.mark.parametrize("name", ["slides/guest.html", "slides/a.html"])
def test_a_users_file_or_edit_is_never_overwritten(tmp_path, out, name):
    (out / name).write_text("mine")
    before = files(out)
    with pytest.raises(LessonError, match=Path(name).name):
        install(fill(tmp_path / "draft", {"index.html": "new", name: "new"}), out)
    assert files(out) == before


@pytest.mark.parametrize(("owner", "step"), [(shutil, "copyfile"), (Path, "replace")])
def test_a_disk_that_fails_half_way_keeps_the_last_build(tmp_path, out, monkeypatch, owner, step):
    before, real, calls = files(out), getattr(owner, step), []

    def failing(*arguments):
        calls.append(arguments)
        if len(calls) == 3:
            raise OSError("No space left on device")
        return real(*arguments)

    draft = fill(tmp_path / "draft", {"index.html": "new", "slides/a.html": "new", "b": "new"})
    monkeypatch.setattr(owner, step, failing)
    with pytest.raises(OSError, match="No space"):
        install(draft, out)
    assert files(out) == before
