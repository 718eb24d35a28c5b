"""The course as a student gets it: from a wheel, far from the checkout."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from lecture_lib.course import lessons
from tests.support.lab import Notebook, jupyterlab

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site packages")
    build = [sys.executable, "-m", "hatchling", "build", "--target=wheel", f"--directory={folder}"]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder)
    return folder


def test_the_wheel_carries_every_file_of_the_library_and_every_lesson(installed):
    def files(package):
        inside = (path.relative_to(package) for path in package.rglob("*.*"))
        return {path for path in inside if "__pycache__" not in path.parts}

    notebooks = {Path("notebooks", path.name) for path in lessons.lesson_paths()}
    notebooks.add(Path("notebooks/course.toml"))
    assert files(installed / "lecture_lib") == files(ROOT / "lecture_lib") | notebooks


@pytest.mark.browser
def test_start_opens_lesson_0_on_loopback_behind_a_token(installed, browser, tmp_path):
    (home := tmp_path / "home").mkdir()
    start = ("-m", "lecture_lib", "start", "我的 課程")
    with jupyterlab(home, start, PYTHONPATH=str(installed)) as lab:
        page = browser.new_page()
        assert urlsplit(lab.url).hostname in ("localhost", "127.0.0.1")
        assert page.request.get(f"{lab.url}api/contents").status == 403

        page.goto(f"{lab.url}?token={lab.token}")
        notebook = Notebook(page, home / "我的 課程/00-start-here.ipynb")
        notebook.wait_until_idle()
        notebook.command("notebook:run-all-cells")
        page.wait_for_selector(".lecture-explorer .noUi-handle", state="attached")
        assert Path(notebook.python("explorers.__file__")).is_relative_to(installed)
        page.close()


def test_nbval_passes_on_a_copied_folder(installed, tmp_path):
    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": str(installed)}
        command = [sys.executable, "-m", *arguments]
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True)
        assert done.returncode == 0, (done.stdout + done.stderr).decode()
        return done.stdout.decode()

    python("lecture_lib", "copy", "我的 課程")
    # The copies equal the originals, which nbval runs anyway. These two touch files and paths.
    assert "passed" in python("pytest", "--nbval", "我的 課程", "-k", "00-start or 09-your")


def test_an_editable_install_needs_no_pth_file(tmp_path):
    """One that names a Chinese folder stops Python 3.11 on Windows, and iCloud can hide one."""
    (checkout := tmp_path / "我的 課程").mkdir()
    for name in ("pyproject.toml", "hatch_build.py", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, checkout)
    (checkout / "lecture_lib").mkdir()
    build = "import hatchling.build as hatch; hatch.build_editable('.')"
    subprocess.run([sys.executable, "-c", build], cwd=checkout, check=True)
    with zipfile.ZipFile(next(checkout.glob("*.whl"))) as wheel:
        assert not [name for name in wheel.namelist() if name.endswith(".pth")]
        wheel.extractall(tmp_path)
    (checkout / "lecture_lib/__init__.py").write_text("edited = 'later'")
    (checkout / "lecture_lib/__main__.py").write_text("from . import edited; print(edited)")
    command = [sys.executable, "-S", "-m", "lecture_lib"]
    assert subprocess.check_output(command, cwd=tmp_path).strip() == b"later"
