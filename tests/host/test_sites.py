"""The list of web-chat sites, and the refusal that follows it."""

import sqlite3

import pytest

from native_host.errors import Fault
from native_host.guards.actions import MODES
from native_host.harness.wire import Host
from tests.support.chat import page, refusal, send

ORIGIN = "chrome-extension://" + "a" * 32
OWN = "chat.lanternworks.example"


def enabled(listing):
    return [site["host"] for site in listing["sites"] if site["enabled"]]


def own(listing):
    return [site for site in listing["sites"] if site["own"]]


def verdict(host, url, /, mode="allow", verb="read", **more):
    return host.call("action.decide", mode=mode, page_url=url, verb=verb, **more)["verdict"]


def test_built_in_sites_are_switched_without_a_vault_and_outlast_the_host(bare_host):
    listing = bare_host.call("sites.list")
    assert (len(listing["sites"]), enabled(listing), listing["locked"]) == (12, [], False)
    assert listing["sites"][0]["hosts"] == ["chatgpt.com", "chat.openai.com"]
    assert all(verdict(bare_host, site["start"]) == "deny" for site in listing["sites"])
    for site, on in (("claude.ai", True), ("grok.com", True), ("grok.com", False), ("kimi.com", False)):
        bare_host.call("sites.enable", host=site, enabled=on)
    with Host(bare_host.home) as other:
        assert enabled(other.call("sites.list")) == ["claude.ai"]
        assert other.call("hello")["vault"] == "missing"
    assert refusal(bare_host.call, "sites.add", address=OWN).kind is Fault.VAULT_MISSING


@pytest.mark.parametrize(
    ("typed", "site", "start"),
    [
        (f" {OWN.upper()} ", OWN, f"https://{OWN}/"),
        (f"https://me:pw@{OWN}/new?key=1#x", OWN, f"https://{OWN}/new"),
        ("bücher.example", "xn--bcher-kva.example", "https://xn--bcher-kva.example/"),
        ("http://127.0.0.1:3000", "127.0.0.1", "http://127.0.0.1:3000/"),
        ("http://localhost:3000", "localhost", "http://localhost:3000/"),
    ],
)
def test_an_added_site_can_be_framed(host, typed, site, start):
    [added] = own(host.call("sites.add", address=typed))
    assert added == {"host": site, "name": site, "start": start, "hosts": [site], "own": True, "enabled": True}
    assert host.call("frames.rules", extension_origin=ORIGIN, sites=added["hosts"])["rules"]


def test_bad_input_changes_nothing(host):
    before = host.call("sites.add", address=OWN)
    taken = (OWN, f"eu.{OWN}", "CLAUDE.ai.", "huggingface.co")
    for typed in ("", "com", "*.example.org", "two words.example", "file:///notes", "ftp://a.example", *taken):
        assert refusal(host.call, "sites.add", address=typed).kind is Fault.BAD_INPUT, typed
    assert refusal(host.call, "sites.remove", host="claude.ai").kind is Fault.REFUSED
    for method in ("sites.remove", "sites.enable"):
        assert refusal(host.call, method, host="../elsewhere").kind is Fault.NOT_FOUND
    assert host.call("sites.list") == before


def test_an_own_site_is_sealed_and_refused_enabled_or_not_until_removed(host):
    host.call("sites.add", address=OWN, name="Lanternworks")
    assert enabled(host.call("sites.enable", host=OWN, enabled=False)) == []
    for path in host.home.rglob("*"):
        assert b"anternworks" not in path.name.encode() + (path.read_bytes() if path.is_file() else b"")
    for url in (f"https://{OWN}/c/1", f"http://u@EU.{OWN}.:81\\x", f"blob:https://{OWN}/1"):
        assert {verdict(host, url, mode) for mode in MODES} == {"deny"}
        assert verdict(host, "https://news.example/", verb="navigate", url=url) == "deny"
    for url in (f"https://my{OWN}/", f"https://{OWN}.news.example/", f"https://{OWN}@news.example/"):
        assert verdict(host, url) == "allow"
    host.call("sites.remove", host=OWN)
    assert verdict(host, f"https://{OWN}/") == "allow"


def test_a_chat_cannot_be_attached_previewed_or_copied(host):
    host.call("sites.add", address=OWN)
    for url in (f"https://{OWN}/c/1", f"blob:https://{OWN}/1", "blob:https://claude.ai/1"):
        chat = page("My chat", url=url)
        assert refusal(send, host, "Summarise", chat).kind is Fault.REFUSED
        assert refusal(host.call, "chat.preview", text="Summarise", attachments=[chat]).kind is Fault.REFUSED
        assert refusal(host.call, "handover.copy", attachment=chat).kind is Fault.REFUSED
    assert "My notes" in host.call("handover.copy", attachment=page("My notes", url=f"https://my{OWN}/"))["text"]


def test_frames_and_their_ancestors_are_judged(bare_host):
    models = "https://huggingface.co/models"
    for above in ("https://claude.ai", "https://huggingface.co/chat/1", "blob:https://grok.com/1", "http://["):
        assert verdict(bare_host, models, frames=["about:srcdoc", "null", above]) == "deny"
    assert verdict(bare_host, models, frames=["about:blank", "null", "https://huggingface.co"]) == "allow"


def test_a_locked_vault_is_in_the_way_only_if_it_holds_sites(host):
    host.call("sites.add", address=OWN)
    host.call("vault.lock")
    listing = host.call("sites.enable", host="claude.ai")
    assert (listing["locked"], enabled(listing)) == (True, ["claude.ai"])
    assert verdict(host, "https://news.example/") == "deny"
    host.open_vault().call("sites.remove", host=OWN)
    host.call("vault.lock")
    assert not host.call("sites.list")["locked"]
    assert verdict(host, "https://news.example/") == "allow"


def test_a_damaged_list_refuses_until_it_is_started_anew(host):
    host.call("sites.add", address=OWN)
    database = sqlite3.connect(host.home / "vault.sqlite3", isolation_level=None)
    database.execute("UPDATE records SET sealed = randomblob(80) WHERE kind = 'own-sites'")
    database.close()
    assert host.call("sites.list")["damaged"]
    assert verdict(host, "https://news.example/") == "deny"
    assert len(own(host.call("sites.add", address=OWN))) == 1
    assert verdict(host, "https://news.example/") == "allow"
