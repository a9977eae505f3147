"""Local or cloud, windows, lists of models, and what is remembered between turns."""

import asyncio
import json

import pytest

from native_host.errors import Fault, SidekeepError
from native_host.providers import listing
from native_host.providers.book import ProviderBook
from native_host.providers.presets import CLOUD, preset_at
from native_host.providers.provider import Connection, Provider
from native_host.providers.survey import Offer, Survey, is_local
from native_host.vault.store import Vault
from tests.support.providers import CannedServer, Reply, ask, cases, looked, model_at, saying, streamed

HERE = {"models": [{"name": "m:latest", "size": 2 << 30, "details": {"format": "gguf"}}]}
ELSEWHERE = {"models": [{"name": "m:latest", "remote_host": "https://cloud.test"}]}


@pytest.fixture
def server():
    with CannedServer() as running:
        yield running


@pytest.fixture
def book(home):
    vault = Vault(home)
    vault.create("a phrase for a scratch vault")
    return ProviderBook(vault)


def resolve(book, provider=None, model=None):
    return asyncio.run(book.resolve(provider, model))


@pytest.mark.parametrize("case", cases("servers"))
def test_each_model_is_judged_by_what_its_server_shows(server, case):
    api = case.get("api", "openai")
    for path, body in case["routes"].items():
        server.on(path, body.encode())
    models = {name: looked(model_at(server.url, api, name, local=case.get("word"))) for name in case["expect"]}
    assert {name: [it.destination.local, it.context] for name, it in models.items()} == case["expect"]
    if "listed" in case:
        found = asyncio.run(listing.list_models(Connection(api, server.url)))
        assert [offer.id for offer in found.chat_models()] == case["listed"]


@pytest.mark.parametrize(
    ("entry", "takes_images"),
    [
        ({"id": "gpt-4o-mini"}, True),
        ({"id": "o3-mini"}, False),
        ({"id": "small", "capabilities": {"vision": True}}, True),
        ({"id": "small", "architecture": {"input_modalities": ["text", "image"]}}, True),
        ({"id": "claude-like", "architecture": {"input_modalities": ["text"]}}, False),
    ],
)
def test_the_servers_word_on_images_outranks_the_models_name(server, entry, takes_images):
    server.on("/v1/models", json.dumps({"data": [entry]}).encode())
    assert looked(model_at(server.url, name=entry["id"])).takes_images == takes_images


def test_another_machine_is_local_only_on_the_users_word():
    connection, offer = Connection("ollama", "http://gpu.lan:11434"), Offer("m", runs_here=True)
    assert [is_local(connection, offer, word) for word in (None, True)] == [False, True]


@pytest.mark.parametrize(
    ("name", "models"),
    [
        ("OpenAI", ["gpt-5.10-mini", "gpt-5.4-mini", "o3", "gpt-6"]),
        ("Anthropic", ["claude-sonnet-4-6", "claude-sonnet-4-20250514", "claude-opus-5"]),
        ("Gemini", ["gemini-3.5-flash", "gemini-2.5-flash", "gemma-4", "gemini-3.5-flash-lite"]),
    ],
)
def test_the_newest_everyday_model_is_suggested(name, models):
    preset = next(preset for preset in CLOUD if preset.name == name)
    assert Survey(preset, [Offer(id) for id in sorted(models)]).chat_models()[0].id == models[0]


def test_openrouters_key_is_tested_although_its_list_is_public(server, monkeypatch):
    monkeypatch.setattr(listing, "preset_at", lambda _: preset_at("https://openrouter.ai"))
    server.on("/v1/models", {"data": [{"id": "m"}]}).on("/v1/key", Reply({}, 401), {})
    with pytest.raises(SidekeepError, match="key"):
        asyncio.run(listing.list_models(Connection("openai", server.url, "k")))
    assert asyncio.run(listing.list_models(Connection("openai", server.url, "k"))).offers


def test_there_is_no_model_without_a_vault(home):
    assert resolve(ProviderBook(Vault(home))) is None


def test_a_warm_resolve_asks_the_server_nothing(book, server):
    assert resolve(book) is None
    id = book.add(Provider("Acme", "openai", server.url, "m"))
    first, asked = resolve(book), len(server.seen)
    assert resolve(book, id, "m") is first
    assert len(server.seen) == asked
    assert resolve(book, id, "other").destination.model == "other"


@pytest.mark.parametrize("later", [ELSEWHERE, {"models": []}, Reply(b"", 404)])
def test_a_model_that_stopped_being_local_is_sent_nothing_unredacted(book, server, later):
    server.on("/api/tags", HERE).on("/api/chat", streamed("ollama", '{"done":true}'))
    book.add(Provider("Ollama", "ollama", server.url, "m"))
    assert resolve(book).destination.local
    assert ask(resolve(book))[-1].ending == "done"
    server.on("/api/tags", later)
    with pytest.raises(SidekeepError) as caught:
        ask(resolve(book))
    assert caught.value.kind is Fault.REFUSED
    assert len(server.chats()) == 1
    assert not resolve(book).destination.local


def test_another_hosts_change_is_seen(book, server, home):
    id = book.add(Provider("Acme", "openai", server.url, "m", local=True))
    assert resolve(book).destination.local
    other = Vault(home)
    other.unlock("a phrase for a scratch vault")
    ProviderBook(other).update(id, local=None)
    assert not resolve(book).destination.local
    other.lock()
    with pytest.raises(SidekeepError) as caught:
        resolve(book)
    assert caught.value.kind is Fault.VAULT_LOCKED


def test_a_window_that_an_overflow_names_is_remembered(book, server):
    server.on("/v1/chat/completions", Reply({"error": "maximum context length is 2048 tokens"}, 400), saying("Yes"))
    book.add(Provider("Acme", "openai", server.url, "m"))
    with pytest.raises(SidekeepError):
        ask(resolve(book))
    assert resolve(book).context == 2048


def test_a_removed_provider_is_not_swapped_for_another(book, server):
    gone, _ = (book.add(Provider("Acme", "openai", server.url, "m")) for _ in range(2))
    book.remove(gone)
    with pytest.raises(SidekeepError, match="Pick another"):
        resolve(book, gone, "m")


def test_discovery_stays_on_this_computer(monkeypatch):
    monkeypatch.setattr(listing, "survey", None)
    with pytest.raises(SidekeepError) as caught:
        asyncio.run(listing.discover_servers(["http://model.test"]))
    assert caught.value.kind is Fault.REFUSED
