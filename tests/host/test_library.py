"""The `library.*` methods of real hosts."""

import pytest

from native_host.errors import Fault, SidekeepError
from native_host.harness.wire import Host


def page(url, text):
    return {"kind": "page", "url": url, "title": "Timetable", "text": text}


def test_a_library_is_filled_refreshed_and_emptied_across_two_hosts(host, home, host_launcher):
    trips = host.call("library.create", name=" Day  trips ")
    assert trips == {"id": trips["id"], "name": "Day trips", "items": 0, "shared": False}

    def add(attachment):
        return host.call("library.add", collection=trips["id"], attachment=attachment)

    ferry = add(page("https://pier.example/times?line=1", "The ferry leaves at nine."))
    add(page("https://pier.example/times?line=2", "The tram stops by the castle."))
    note = add({"kind": "paste", "text": "Remember that I am allergic to walnuts.\nAlways."})
    assert (note["kind"], note["title"], note["words"]) == ("note", "Remember that I am allergic to walnuts.", 8)
    assert any(each["method"] == "progress" for each in host.notifications)
    assert host.call("memory.search", query="walnuts", limit=5)["episodes"] == []
    with pytest.raises(SidekeepError) as refusal:
        add(page("https://chatgpt.com/c/1", "A chat."))
    assert refusal.value.kind is Fault.REFUSED

    with Host(home, [host_launcher]) as other:

        def best():
            return other.call("library.search", query="When does the boat go?")["passages"][0]["text"]

        other.open_vault()
        assert best() == "The ferry leaves at nine."
        assert add(page("https://pier.example/times?line=1#top", "The ferry leaves at ten."))["id"] == ferry["id"]
        assert best() == other.call("library.get", item=ferry["id"])["text"] == "The ferry leaves at ten."
        assert other.call("library.list")["collections"] == [{**trips, "items": 3}]
        host.call("library.remove", item=ferry["id"])
        assert "ferry" not in best()
        host.call("vault.lock")
        with pytest.raises(SidekeepError) as refusal:
            best()
        assert refusal.value.kind is Fault.VAULT_LOCKED

    host.open_vault().call("library.delete", collection=trips["id"])
    assert host.call("library.list") == {"collections": []}


def test_without_a_vault_the_library_is_empty(bare_host):
    assert bare_host.call("library.list") == {"collections": []}
    assert bare_host.call("library.search", query="ferry") == {"passages": []}


def test_an_mcp_client_is_given_a_command_that_needs_no_path(host, home):
    server = host.call("library.server")
    assert server["command"].startswith("/") and server["command"].endswith("/bin/sidekeep")
    assert (server["args"], server["env"]) == (["mcp"], {"SIDEKEEP_HOME": str(home)})
    assert server["install_command"] is None
