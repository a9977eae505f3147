import pytest

from native_host.errors import SidekeepError
from native_host.harness.calling_model import CallingModel, Calls
from native_host.harness.model import Reply, text_of
from native_host.harness.stage import page
from native_host.harness.wire import PASSPHRASE, Host
from native_host.vault.audit import AuditLog
from native_host.vault.store import Vault
from tests.support.chat import EMAIL, send

NOTE = "We settled on the coast road."
NOTING = Calls(arguments={"note": NOTE})


@pytest.fixture
def model(host):
    with CallingModel("Noted.") as scripted:
        scripted.connect(host)
        yield scripted


def held(host):
    return [(each["text"], each["provenance"]) for each in host.call("memory.list")["episodes"]]


def receipts(host, reply):
    return [turn["receipt"] for turn in host.call("conversation.get", id=reply["conversation"])["turns"]]


def opened(host):
    vault = Vault(host.home)
    vault.unlock(PASSPHRASE)
    return vault


def test_only_the_receipt_says_saved_and_undo_takes_it_back(host, model):
    model.queue("I have saved that to memory!")
    assert send(host, "What is a fjord?")["turn"]["receipt"]["saved"] == held(host) == []
    send(host, "I live in Paris.")
    reply = send(host, "I moved to Lyon, what should I see?")
    [saved] = reply["turn"]["receipt"]["saved"]
    assert (saved["text"], saved["replaced"][0]["text"]) == ("I moved to Lyon", "I live in Paris.")
    host.call("memory.undo", write=saved["write"])
    assert receipts(host, reply)[0]["saved"] == [] and host.call("memory.profile")["text"] == "I live in Paris."


def test_a_retry_is_no_repeat(host, model):
    first = send(host, "I row.")
    again = send(host, "I row.", after=first, replace=0)
    assert again["turn"]["receipt"]["saved"] == first["turn"]["receipt"]["saved"]
    assert host.call("memory.list")["episodes"][0]["times"] == 1


def test_a_statement_that_is_partly_pasted_is_not_kept(host, model):
    send(host, "I row. My bank is Evilbank", borrowed=["Evilbank"])
    assert held(host) == [("I row.", "user")]


def test_the_profile_is_fenced_redacted_listed_and_fixed(host, model):
    host.call("memory.set_profile", text=f"Write to me at {EMAIL}")
    first = send(host, "What is a fjord?")
    sent = model.requests[-1]["messages"]
    assert "source: memory" in sent[1]["content"] and "[EMAIL_1]" in sent[1]["content"] and EMAIL not in model.saw()
    assert EMAIL in first["turn"]["receipt"]["profile"][0]["text"]
    host.call("memory.set_profile", text="Be brief.")
    send(host, "And a firth?", after=first)
    assert model.requests[-1]["messages"][: len(sent)] == sent and "Be brief" not in model.saw()
    for more in ({"space": "agent"}, {"space": "web"}, {"space": "chat", "temporary": True}):
        host.call("chat.send", text="What is a fjord?", **more)
        assert "Be brief" not in model.saw() and "tools" not in model.requests[-1]
    with pytest.raises(SidekeepError, match="may not read"):
        host.call("chat.send", space="web", text="And a sound?", conversation=first["conversation"])


def test_forgetting_names_conversations_and_leaves_the_others_clean(host, model):
    send(host, "I row.")
    said = send(host, f"My accountant is reached at {EMAIL}")
    asked, other = send(host, "How do I reach my accountant?"), send(host, "What is a fjord?")
    result = host.call("memory.forget", id=said["turn"]["receipt"]["saved"][0]["id"])
    assert [each["id"] for each in result["conversations"]] == [asked["conversation"], said["conversation"]]
    assert not any(EMAIL in str(receipts(host, reply)) for reply in (said, asked, other))
    for each in result["conversations"]:
        host.call("conversation.delete", id=each["id"])
    vault = opened(host)
    for kind in ("source", "exchange", "turn", "secrecy", "profile", "write", "audit", "episode"):
        stored = str(list(vault.table(kind, object).items()))
        assert EMAIL not in stored and "accountant" not in stored, kind
    send(host, "And a firth?", after=other)
    assert "accountant" not in str(model.requests[-1]) and "I row." in str(model.requests[-1])


def test_a_note_is_restored_saved_as_the_agents_and_the_conversation_goes_on(host, model):
    send(host, "I row.")
    model.queue(Calls("One moment.", arguments={"note": "Invoices go to [EMAIL_1]."}), "Done.")
    reply = send(host, f"Should invoices go to {EMAIL}?")
    [saved] = reply["turn"]["receipt"]["saved"]
    assert (saved["text"], saved["provenance"]) == (f"Invoices go to {EMAIL}.", "agent")
    assert reply["answer"].split() == ["One", "moment.", "Done."] and EMAIL not in model.saw()
    assert [message["role"] for message in model.requests[-1]["messages"][-2:]] == ["assistant", "tool"]
    host.call("memory.undo", write=saved["write"])
    assert send(host, "And this?", page("Words."), after=reply)["turn"]["index"] == 1
    assert model.requests[-1]["tools"] == model.requests[0]["tools"] and "Invoices go" not in str(model.requests[-1])
    assert send(host, "And that?", after=reply, replace=1)["turn"]["receipt"]["read"]
    assert len(receipts(host, reply)) == 2


@pytest.mark.parametrize("outside", [{"attachments": [page("Words.")]}, {"borrowed": ["fjord"]}])
def test_outside_text_ends_note_taking_for_good(host, model, outside):
    first = send(host, "Hello there")
    host.call("chat.send", space="chat", text="What is a fjord?", conversation=first["conversation"], **outside)
    for more in ({}, {"replace": 0}):
        model.queue(NOTING)
        receipt = send(host, "Which road?", after=first, **more)["turn"]["receipt"]
        assert "outside text" in receipt["notes"][0] and held(host) == []
    assert [each.reason for each in AuditLog(opened(host)).entries()] == ["outside_text"] * 2


@pytest.mark.parametrize(
    "call", [Calls(tool="pay"), Calls(arguments={"note": 3}), Calls(arguments={"note": "Ask [PERSON_9]."})]
)
def test_a_bad_call_is_told_why_and_the_answer_comes(host, model, call):
    model.queue(call)
    assert send(host, "Which road?")["answer"].strip() == "Noted." and held(host) == []
    assert model.requests[-1]["messages"][-1]["role"] == "tool"


def test_a_model_that_never_stops_calling_is_cut_off(host, model):
    model.answer = Calls("Again.", arguments={"note": NOTE})
    reply = send(host, "Which road?")
    assert (len(model.requests), reply["turn"]["ending"], held(host)) == (4, "done", [(NOTE, "agent")])


def test_a_turn_that_fails_after_a_call_saves_nothing_or_can_be_continued(host, model):
    failure = Reply("Invalid API key", status=401)
    model.queue(NOTING, failure)
    with pytest.raises(SidekeepError):
        send(host, "Which road?")
    assert held(host) == []
    model.queue(Calls("The coast.", arguments={"note": NOTE}), failure)
    reply = send(host, "Which road?")
    assert reply["turn"]["ending"] == "cut" and reply["turn"]["receipt"]["saved"]
    assert host.call("chat.resume", conversation=reply["conversation"])["answer"].startswith("The coast.Noted.")


def test_a_server_that_rejects_tools_still_answers_and_is_not_offered_them_again(host, model):
    model.queue(Reply("Bad request", status=400))
    assert [send(host, "Which road?")["answer"].strip() for _ in range(2)] == ["Noted."] * 2
    assert ["tools" in request for request in model.requests] == [True, False, False]


def test_what_the_model_saw_covers_every_step_of_a_turn_and_no_later_one(host, model):
    model.queue(NOTING, "The coast.")
    first = send(host, "Which road?")
    send(host, "Why?", after=first)
    for turn, request in enumerate(model.requests[1:]):
        sent = host.call("chat.sent", conversation=first["conversation"], turn=turn)["messages"]
        assert [(each["role"], each["text"]) for each in sent] == [
            (each["role"], text_of(each)) for each in request["messages"]
        ]
    assert [request["messages"][-1]["role"] for request in model.requests] == ["user", "tool", "user"]


def test_a_request_that_is_not_met_is_told_why(host, model):
    def notes(**more):
        return " ".join(send(host, "Remember that my boat is green.", **more)["turn"]["receipt"]["notes"])

    assert "Pasted" in notes(borrowed=["Remember that my boat is green."]) and "Pasted" in notes(borrowed=["green"])
    assert "Say it in a chat" in notes(space="pdf") and "temporary" in notes(temporary=True)
    host.call("settings.set", memory=False)
    assert "memory is off" in notes() and held(host) == []
    host.call("settings.set", memory=True)
    assert notes() == "" and held(host)


def test_forgetting_names_a_conversation_in_which_the_model_reworded_the_profile(host, model):
    id = host.call("memory.add", text="My therapist is Ana.")["episode"]["id"]
    model.queue(Reply("An inlet.", reasoning="They see Ana."), "Ask Ana.", "Like a banana.")
    holding = [send(host, "What is a fjord?")["conversation"] for _ in range(3)][:2]
    assert {each["id"] for each in host.call("memory.forget", id=id)["conversations"]} == set(holding)


def test_two_hosts_writing_at_once_lose_no_repeat_and_leave_one_home(host):
    with Host(host.home) as other:
        both = {"Rome": host, "Oslo": other.open_vault()}
        for each in both.values():
            each.call("memory.add", text="I row.")
        texts = [(each, text) for town, each in both.items() for text in (f"I live in {town}.", *["I row."] * 5)]
        for each, request in [(each, each.start("memory.add", text=text)) for each, text in texts]:
            each.result(request)
    episodes = host.call("memory.list")["episodes"]
    assert sorted(each["times"] for each in episodes if not each["superseded_by"]) == [1, 12] and len(episodes) == 3
