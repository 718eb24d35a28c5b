import shutil

import nbformat
import pytest

from lecture_lib.cli import main
from lecture_lib.course import lessons
from lecture_lib.course.lab import split_folder

FIRST = "00-start-here.ipynb"


@pytest.fixture
def originals(tmp_path, monkeypatch):
    """A course of one lesson, which a test may revise."""
    folder = tmp_path / "originals"
    folder.mkdir()
    shutil.copy(lessons.lesson_folder() / FIRST, folder)
    monkeypatch.setattr(lessons, "lesson_folder", lambda: folder)
    return folder


@pytest.fixture
def mine(tmp_path, originals):
    folder = tmp_path / "我的 course"
    main(["copy", str(folder)])
    return folder


def write_in(path, words):
    notebook = lessons.read(path)
    notebook.cells.append(nbformat.v4.new_markdown_cell(words))
    path.write_bytes(lessons.as_bytes(notebook))
    return path.read_bytes()


def names(folder):
    return [path.name for path in lessons.lesson_paths(folder)]


def test_a_copy_is_the_whole_course(tmp_path):
    main(["copy", str(tmp_path)])
    for path in lessons.lesson_paths():
        assert lessons.read(tmp_path / path.name) == lessons.read(path)


def test_an_edited_lesson_is_kept_without_fuss(mine, capsys):
    work = write_in(mine / FIRST, "my notes")
    main(["copy", str(mine)])
    assert (mine / FIRST).read_bytes() == work
    assert "has a" not in capsys.readouterr().out


def test_an_untouched_lesson_is_brought_up_to_date(mine, originals):
    revised = write_in(originals / FIRST, "a new section")
    main(["copy", str(mine)])
    assert (mine / FIRST).read_bytes() == revised


def test_a_newer_version_goes_beside_an_edited_lesson_and_never_over_one(mine, originals, capsys):
    work = write_in(mine / FIRST, "my notes")
    revised = write_in(originals / FIRST, "a new section")
    main(["copy", str(mine)])
    told = capsys.readouterr().out
    assert f"{FIRST} has a newer version" in told
    assert "--beside" in told

    for _ in range(2):
        main(["copy", str(mine), "--beside"])
    spare = mine / "00-start-here-new.ipynb"
    assert names(mine) == [spare.name, FIRST]
    assert spare.read_bytes() == revised

    more_work = write_in(spare, "more notes")
    main(["copy", str(mine)])
    assert "has a newer" not in capsys.readouterr().out
    main(["copy", str(mine), "--beside"])
    assert (mine / "00-start-here-new2.ipynb").read_bytes() == revised
    assert [(mine / FIRST).read_bytes(), spare.read_bytes()] == [work, more_work]


def test_a_file_with_no_record_is_kept(mine, capsys):
    (mine / ".lecture.json").unlink()
    (mine / FIRST).write_text("not even a notebook")
    main(["copy", str(mine)])
    assert (mine / FIRST).read_text() == "not even a notebook"
    assert "so it is kept" in capsys.readouterr().out


def test_a_deleted_lesson_comes_back(mine):
    (mine / FIRST).unlink()
    main(["copy", str(mine)])
    assert names(mine) == [FIRST]


def test_refusals_name_their_cause(mine, originals):
    with pytest.raises(SystemExit, match="originals"):
        main(["copy", str(originals)])
    with pytest.raises(SystemExit, match=FIRST):
        main(["copy", str(mine / FIRST)])
    (mine / ".lecture.json").write_text("{")
    with pytest.raises(SystemExit, match="damaged"):
        main(["copy", str(mine)])


@pytest.mark.slow
def test_changing_language_loses_no_work(mine, capsys):
    main(["copy", str(mine), "--lang", "zh-TW"])
    main(["copy", str(mine)])  # the folder remembers its language
    assert "從這裡開始" in lessons.read(mine / FIRST).cells[0].source
    work = write_in(mine / FIRST, "我的筆記")
    main(["copy", str(mine), "--lang", "en"])
    assert (mine / FIRST).read_bytes() == work
    assert "has a version in en" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("line", "folder", "options"),
    [
        ("", None, ""),
        ("--port 9999", None, "--port 9999"),
        ("here --port 9999", "here", "--port 9999"),
        ("--port 9999 here", "here", "--port 9999"),
        ("--no-browser here --port=1", "here", "--no-browser --port=1"),
    ],
)
def test_start_tells_the_folder_from_jupyterlab_options(line, folder, options):
    assert split_folder(line.split()) == (folder, options.split())
