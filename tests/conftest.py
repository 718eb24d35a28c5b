import os

import pytest
from matplotlib.font_manager import FontManager

from lecture_lib.course.lessons import LessonError
from lecture_lib.figures.text import CJK_FONTS
from lecture_lib.publish.browser import chromium, find_chromium
from tests.support.firefox import find_firefox, firefox
from tests.support.lab import jupyterlab


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """A laptop may lack a browser or a font. CI may not."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
    return report


@pytest.fixture(scope="session")
def cjk_font():
    known = {font.name for font in FontManager().ttflist}  # matplotlib's saved list may be stale
    if known.isdisjoint(CJK_FONTS):
        pytest.skip("No CJK font is installed (on Debian: sudo apt install fonts-noto-cjk).")


@pytest.fixture(scope="module")
def browser():
    try:
        find_chromium()
    except LessonError as missing:
        pytest.skip(str(missing))
    with chromium() as started:
        yield started


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    with jupyterlab(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    if not find_firefox():
        pytest.skip("Firefox is not installed (on Debian: sudo apt install firefox-esr).")
    with firefox(tmp_path_factory.mktemp("firefox")) as opened:
        yield opened
