"""A turn meets a provider that stalls or floods, a lock, or the end of its host."""

import pytest

from native_host.harness.model import Reply, ScriptedModel
from native_host.harness.wire import PASSPHRASE, Host
from tests.support.chat import refusal, send, stalled
from tests.support.floods import BEGUN, FLOODS, FloodingModel, host_with, megabytes


def turns(host, id):
    return host.call("conversation.get", id=id)["turns"]


def survives(host, model, name):
    model.flood = FLOODS[name]
    reply = send(host, "Go")
    assert "sent more than any answer needs" in reply["turn"]["problem"]["message"], name
    assert reply["turn"]["ending"] == "cut" and reply["answer"].startswith(BEGUN.strip())
    assert turns(host, reply["conversation"]) == [reply["turn"]]
    model.flood = b""
    assert send(host, "Again", after=reply)["answer"] == "Noted."


def test_a_flood_is_stopped_and_the_text_so_far_kept(home):
    with host_with(home, MAX_EVENTS=3000, MAX_REPLY_BYTES=1 << 19) as host, FloodingModel("Noted.") as model:
        model.connect(host.open_vault())
        for name in ("arguments", "one line", "single letters", "empty events", "comments"):
            survives(host, model, name)


@pytest.mark.slow
@pytest.mark.timeout(900)
@pytest.mark.parametrize("name", FLOODS)
def test_a_flood_takes_little_memory_under_the_real_limits(home, name):
    with Host(home) as host, FloodingModel("Noted.") as model:
        model.connect(host.open_vault())
        send(host, "Warm up")
        before = megabytes(host)
        survives(host, model, name)
        assert megabytes(host) - before < 250


def test_a_stall_ends_with_the_text_so_far(home):
    class Mute(ScriptedModel):
        def reply_to(self, request):
            if not self.requests:
                self.requests.append(request)
                self._released.wait()
            return super().reply_to(request)

    with host_with(home, STALL_SECONDS=2) as host, Mute() as model:
        model.connect(host.open_vault())
        assert "went silent" in refusal(send, host, "Not even a header").message
        assert not host.call("conversation.list")["conversations"]
        model.queue(Reply("Half", ending="stall"))
        reply = send(host, "Go")
        assert reply["answer"] == "Half" and "went silent" in reply["turn"]["problem"]["message"]
        assert turns(host, reply["conversation"]) == [reply["turn"]]


def test_an_answer_and_its_cost_outlast_a_lock_and_the_end_of_the_host(host, model, host_launcher):
    first = send(host, "One")
    following, id = stalled(host, model, text="The canary question", conversation=first["conversation"])
    opening, new = stalled(host, model)
    with Host(host.home, [host_launcher]) as other:
        other.open_vault().call("vault.lock")
        # A closing host waits under a second for its turns, which a busy machine may overrun.
        for request in (following, opening):
            host.start("cancel", request=request)
            host.result(request)
        host.__exit__()
        deposits = {path: path.read_bytes() for path in host.home.glob("*.deposit.*")}
        assert deposits and not any(b"canary" in each or b"scripted" in each for each in deposits.values())
        other.call("vault.unlock", passphrase=PASSPHRASE)
        [_, turn] = turns(other, id)
        assert (turn["text"], turn["answer"][:4], turn["receipt"]["notes"]) == ("The canary question", "Slow", [])
        assert len(turns(other, new)) == 1 and len(other.call("conversation.list")["conversations"]) == 2
        assert sum(row["purpose"] == "chat" for row in other.call("ledger.list")["rows"]) == 3
        assert not list(host.home.glob("*.deposit*"))


def test_a_deposit_does_not_bring_back_a_deleted_conversation(host, model):
    request, id = stalled(host, model, conversation=send(host, "One")["conversation"])
    host.call("conversation.delete", id=id)
    host.call("vault.lock")
    model.release()
    host.result(request)
    assert not host.open_vault().call("conversation.list")["conversations"]


def test_a_host_killed_in_an_answer_leaves_the_conversation_ready_for_a_retry(home, host_launcher):
    with ScriptedModel("Noted.") as model:
        with Host(home) as host:
            model.connect(host.open_vault())
            first = send(host, "One")
            stalled(host, model, text="Two", conversation=first["conversation"])
            host.process.kill()
        with Host(home, [host_launcher]) as host:
            assert turns(host.open_vault(), first["conversation"]) == [first["turn"]]
            assert send(host, "Two", after=first)["turn"]["index"] == 1
            assert host.call("vault.status")["damaged"] == 0


def test_a_failure_is_told_in_french(host, model):
    host.call("hello", language="fr")
    model.answer = Reply("No.", status=418)
    assert refusal(send, host, "Go").message.startswith("Scripted a échoué avec le code 418. Réessayez")
