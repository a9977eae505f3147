import pytest

from native_host.harness.agent_model import AgentModel
from native_host.harness.browser import FakeBrowser
from native_host.harness.model import ScriptedModel
from tests.support.agent_runs import Agent


@pytest.fixture
def model(host):
    """A scripted cloud model, the host's default."""
    with ScriptedModel("Noted.") as scripted:
        scripted.provider = scripted.connect(host)
        yield scripted


@pytest.fixture
def agent(host):
    with AgentModel() as model:
        model.provider = model.connect(host)
        yield Agent(host, model, FakeBrowser(host, {}))
