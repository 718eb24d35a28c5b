import pytest

from tests.conftest import cannot_run
from tests.support.firefox import find_firefox, firefox


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    if not find_firefox():
        cannot_run("Firefox is not installed (on Debian: sudo apt install firefox-esr).")
    with firefox(tmp_path_factory.mktemp("firefox")) as opened:
        yield opened
