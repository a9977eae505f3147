import os
from contextlib import ExitStack
from functools import cache

import pytest
from hypothesis import HealthCheck, settings

from native_host.harness.wire import Host
from native_host.setup.registration import host_program
from tests.support.warm_hosts import warm_host_program

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=100, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test reaches the user's own vault or keyring."""
    monkeypatch.setenv("SIDEKEEP_HOME", str(tmp_path / "sidekeep"))
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    return tmp_path / "sidekeep"


def pytest_addoption(parser):
    parser.addoption("--cold-hosts", action="store_true", help="start each host afresh, not as a warm fork")


@pytest.fixture(scope="session")
def start_warm_hosts():
    with ExitStack() as stack:
        yield cache(lambda: stack.enter_context(warm_host_program()))


@pytest.fixture
def host_launcher(request, start_warm_hosts):
    """What starts this test's hosts."""
    cold = request.config.getoption("--cold-hosts") or request.node.get_closest_marker("cold_host")
    return host_program() if cold else start_warm_hosts()


@pytest.fixture
def bare_host(home, host_launcher):
    """A real host process with no vault."""
    with Host(home, [host_launcher]) as process:
        yield process


@pytest.fixture
def host(bare_host):
    """A real host process with an open vault."""
    return bare_host.open_vault()


# Workers take files in this order. With the long ones first and the short ones last, they end together.
LONGEST_FIRST = (
    "host/test_installers",
    "host/test_real_models",
    "host/test_embedders",
    "host/test_harness",
    "browser/",
)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: [not item.nodeid.startswith(f"tests/{start}") for start in LONGEST_FIRST])


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI, a test that cannot run has failed."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
    return report
