import os

import pytest

from tests.browser.driver import CHROMIUM, chromium, served


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        assert not os.environ.get("CI"), "CI must have Chromium"
        pytest.skip("no Chromium on PATH; install it, or set CHROMIUM to its path")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    """The address of `course lab`, and the folder that it serves."""
    home = tmp_path_factory.mktemp("student")
    with served("course", home, "lab") as address:
        yield address, home / "my-work"
