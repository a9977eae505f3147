import time
from contextlib import ExitStack

import pytest

from tests.support.browsers.rig import FAMILIES, Browser

# A browser stops an idle background after 30 s, and a test must not meet that halfway.
FRESH_SECONDS = 10


@pytest.fixture(scope="session")
def browsers():
    """One of each family for each worker: pytest would restart `running_browser` at each change of family."""
    running = {}
    yield running
    with ExitStack() as stack:
        for each in running.values():
            stack.push(each)


@pytest.fixture(scope="module", params=FAMILIES)
def running_browser(request, browsers, tmp_path_factory):
    if request.param not in browsers:
        browsers[request.param] = Browser(request.param, tmp_path_factory.mktemp(request.param))
    running = browsers[request.param]
    try:
        if time.monotonic() - running.reset_at > FRESH_SECONDS:
            running.reset()
    except Exception:
        # A test has broken it, and has failed for that. The files after it get a new one.
        with browsers.pop(request.param):
            raise
    return running


@pytest.fixture
def browser(running_browser, host_launcher):
    """A real browser as if just installed. tests/support/browsers/rig.py describes it."""
    running_browser.start_hosts_with(host_launcher)
    yield running_browser
    running_browser.reset()


# The ordinary run takes these in Chromium alone. Capture, the driver, the frames and the guards run in both.
FIREFOX_WHEN_SLOW = (
    *("test_options", "test_memory_", "test_chat.", "test_chat_history", "test_chat_hiding", "test_first_run"),
    *("test_warnings", "test_exposure", "test_web.", "test_honest_tasks", "test_reach", "test_recipe_healing"),
    "test_screens_",
)


def pytest_itemcollected(item):
    family = item.callspec.params.get("running_browser") if hasattr(item, "callspec") else None
    if family == "firefox" and item.path.name.startswith(FIREFOX_WHEN_SLOW):
        item.add_marker(pytest.mark.slow)
