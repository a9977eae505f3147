import os

import pytest
from hypothesis import HealthCheck, settings

from native_host.harness.wire import Host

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


@pytest.fixture
def bare_host(home):
    """A real host process with no vault."""
    with Host(home) as process:
        yield process


@pytest.fixture
def host(bare_host):
    """A real host process with an open vault."""
    return bare_host.open_vault()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI, a test that cannot run has failed."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
    return report
