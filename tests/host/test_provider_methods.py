"""The provider methods, through a real host."""

import json
import secrets

import pytest

from native_host.errors import Fault, SidekeepError
from tests.support.providers import CannedServer, Reply


@pytest.fixture
def server():
    with CannedServer() as running:
        yield running.on("/v1/models", {"data": [{"id": "m"}, {"id": "text-embedding"}]})


def fault(host, method, /, **params):
    with pytest.raises(SidekeepError) as caught:
        host.call(method, **params)
    return caught.value.kind


def listed(host, *fields):
    return [tuple(it[field] for field in fields) for it in host.call("provider.list")["providers"]]


def test_first_run_needs_no_vault(bare_host, server):
    assert listed(bare_host) == []
    assert len(bare_host.call("provider.presets")["presets"]) == 8
    models = bare_host.call("provider.models", api="openai", url=server.url, key=" k\n")["models"]
    assert models == [{"id": "m", "local": False, "context": None}]
    assert server.seen[0].headers["authorization"] == "Bearer k"
    server.on("/v1/models", Reply({}, 401))
    assert fault(bare_host, "provider.models", api="openai", url=server.url, key="k") is Fault.PROVIDER_KEY
    assert bare_host.call("hello")["vault"] == "missing"


def test_discovery_skips_what_is_no_model_server(bare_host, server):
    with CannedServer() as website:
        website.on("/v1/models", b"<html>Welcome</html>")
        found = bare_host.call("provider.discover", addresses=[website.url, server.url])["servers"]
    assert [it["url"] for it in found] == [f"{server.url}/v1"]


def test_providers_are_added_chosen_changed_and_removed(host, server):
    key = secrets.token_hex(20)
    first = host.call("provider.add", name="One", api="openai", url=server.url, model="m", key=key)["id"]
    second = host.call("provider.add", name="Two", api="ollama", url=server.url, model="m", local=True)["id"]
    assert server.seen == []
    assert listed(host, "id", "has_key", "default") == [(first, True, True), (second, False, False)]
    assert key not in json.dumps(host.call("provider.list"))

    host.call("provider.choose", id=second, model="n")
    host.call("provider.update", id=first, name="Uno", context=9000)
    assert listed(host, "name", "model", "context", "default") == [("Uno", "m", 9000, False), ("Two", "n", None, True)]
    host.call("provider.models", id=first)
    assert server.seen[0].headers["authorization"] == f"Bearer {key}"

    host.call("provider.remove", id=second)
    host.call("provider.update", id=first, key=None, context=None)
    assert listed(host, "has_key", "context", "default") == [(False, None, True)]
    assert fault(host, "provider.choose", id=second) is Fault.NOT_FOUND


def test_a_key_and_the_word_local_do_not_follow_to_another_server(host, server):
    id = host.call("provider.add", name="One", api="openai", url=server.url, model="m", key="k", local=True)["id"]
    host.call("provider.update", id=id, url=f"{server.url}/v1")
    assert listed(host, "has_key", "local") == [(True, True)]
    with CannedServer() as other:
        assert fault(host, "provider.models", id=id, url=other.url) is Fault.BAD_INPUT
        host.call("provider.update", id=id, url=other.url)
    assert listed(host, "has_key", "local") == [(False, None)]


def test_bad_input_stores_nothing(host, server):
    sound = {"name": "One", "api": "openai", "url": server.url, "model": "m"}
    for change in [{"name": " "}, {"model": ""}, {"url": "nowhere"}, {"key": "a\nb"}, {"key": "é"}, {"context": 0}]:
        assert fault(host, "provider.add", **sound | change) is Fault.BAD_INPUT
    assert listed(host) == []


def test_setting_the_default_up_again_succeeds_it_and_loses_nothing(host):
    def add(name, port):
        return host.call("provider.add", name=name, api="openai", url=f"http://127.0.0.1:{port}/v1", model="m")["id"]

    _, again, _ = add("Desk", 1), add("Desk", 2), add("Other", 3)
    providers = host.call("provider.list")["providers"]
    assert len(providers) == 3 and [each["id"] for each in providers if each["default"]] == [again]
