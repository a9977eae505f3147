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


# These pages use nothing in which the browsers differ, so the ordinary run takes them in Chromium alone.
FIREFOX_WHEN_SLOW = ("test_options", "test_memory_", "test_chat_history", "test_chat_hiding")


def pytest_itemcollected(item):
    family = item.callspec.params.get("running_browser") if hasattr(item, "callspec") else None
    if family == "firefox" and item.path.name.startswith(FIREFOX_WHEN_SLOW):
        item.add_marker(pytest.mark.slow)
