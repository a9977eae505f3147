import pytest

from tests.support.browsers.rig import FAMILIES, Browser


@pytest.fixture(scope="session", params=FAMILIES)
def running_browser(request, tmp_path_factory):
    with Browser(request.param, tmp_path_factory.mktemp(request.param)) as running:
        yield running


@pytest.fixture
def browser(running_browser):
    """A real browser as if just installed. tests/support/browsers/rig.py describes it."""
    yield running_browser
    running_browser.reset()
