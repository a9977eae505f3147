"""The rewriting prompts, over the wire."""

from native_host.errors import Fault
from tests.support.chat import refusal


def names(host, saved):
    return [each["name"] for each in host.call("improve.prompts")["prompts"] if each["saved"] == saved]


def test_a_prompt_is_saved_sealed_changed_and_deleted(host):
    id = host.call("improve.save", name=" As a  haiku ", text="Make it a zanzibar haiku.")["id"]
    assert names(host, True) == ["As a haiku"]
    assert not any(b"zanzibar" in each.read_bytes() for each in host.home.rglob("*") if each.is_file())
    host.call("improve.save", id=id, name="As a haiku", text="Make it a haiku.")
    assert host.call("improve.prompts")["prompts"][-1]["text"] == "Make it a haiku."
    for fault, params in [
        (Fault.BAD_INPUT, {"name": "as a HAIKU", "text": "x"}),
        (Fault.BAD_INPUT, {"name": "Blank", "text": " "}),
        (Fault.TOO_LARGE, {"name": "Long", "text": "x" * 4001}),
        (Fault.NOT_FOUND, {"name": "Mine", "text": "x", "id": "shorten"}),
    ]:
        assert refusal(host.call, "improve.save", **params).kind is fault
    assert refusal(host.call, "improve.remove", id="shorten").kind is Fault.REFUSED
    host.call("improve.remove", id=id)
    assert names(host, True) == []
    host.call("vault.lock")
    assert {"Rewrite", "Shorten", "Correct"} < set(names(host, False))
    assert refusal(host.call, "improve.save", name="Mine", text="x").kind is Fault.VAULT_LOCKED
