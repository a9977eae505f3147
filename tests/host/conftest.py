import pytest

from native_host.harness.model import ScriptedModel


@pytest.fixture
def model(host):
    """A scripted cloud model, the host's default."""
    with ScriptedModel("Noted.") as scripted:
        scripted.provider = scripted.connect(host)
        yield scripted
