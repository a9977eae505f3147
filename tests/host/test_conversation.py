import json

import pytest

from native_host.harness.model import Reply
from native_host.harness.wire import PASSPHRASE, Host
from tests.support.chat import EMAIL, contents, page, refusal, send

FILLER = [f"Paragraph {number} describes the ordinary weather of the valley in some detail." for number in range(3000)]
LONG_PAGE = "\n\n".join(
    [*FILLER[:900], "The lighthouse was painted violet.", *FILLER[900:], "The ferry costs nine crowns."]
)


def turns(host, reply):
    return host.call("conversation.get", id=reply["conversation"])["turns"]


def test_deltas_add_up_to_the_answer(host, model):
    model.answer, model.delay = "# Title\n\nOne **two**.\n\n- a\n- b\n\nEnd of it", 0.01
    turn = send(host, "Go")["turn"]
    shown = []
    deltas = [each["params"] for each in host.notifications if each["method"] == "chat.delta"]
    for delta in deltas:
        shown[delta["keep"] :] = delta["blocks"]
    assert len(deltas) > 1 and shown[:2] == turn["blocks"][:2]


def test_a_cut_answer_is_kept_and_can_be_continued(host, model):
    model.queue(Reply("Write to [EMA", ending="cut"), "IL_1] today.")
    reply = send(host, f"I am {EMAIL}")
    assert (reply["turn"]["ending"], reply["turn"]["problem"]["kind"]) == ("cut", "stream_cut")
    resumed = host.call("chat.resume", conversation=reply["conversation"])
    assert resumed["answer"] == f"Write to {EMAIL} today."
    assert [turn["ending"] for turn in turns(host, reply)] == ["done"]


def test_a_failure_before_any_text_leaves_the_conversation_as_it_was(host, model):
    first = send(host, "One")
    model.queue(Reply("No such key", status=401))
    assert refusal(send, host, "Other", after=first, replace=0).kind == "provider_key"
    assert [turn["text"] for turn in turns(host, first)] == ["One"]


def test_an_edit_replaces_what_follows_and_keeps_the_page(host, model):
    first = send(host, "One", page("the page's words"))
    send(host, "Two", page("a later page"), after=first)
    send(host, "Uno", after=first, replace=0)
    sent = "\n".join(contents(model.requests[-1]))
    assert "the page's words" in sent and "later page" not in sent and "Two" not in sent
    with Host(host.home) as other:
        assert [turn["text"] for turn in turns(other.open_vault(), first)] == ["Uno"]


def test_a_long_page_is_cut_to_what_each_question_needs(host, model):
    host.call("provider.update", id=model.provider, context=4096)
    first = send(host, "What colour was the lighthouse painted?", page(LONG_PAGE))
    [read] = first["turn"]["receipt"]["read"]
    assert 0 < read["words"] < read["of_words"] and "painted violet" in model.saw()
    send(host, "What does the ferry cost?", after=first)
    sent = "\n".join(contents(model.requests[-1]))
    assert "nine crowns" in sent and "What colour" in sent and len(sent) < 4096 * 3


def test_a_request_that_the_server_finds_too_long_is_fitted_again(host, model):
    model.answer = lambda prompt: Reply("context_length_exceeded", status=400) if len(prompt) > 14_000 else "Violet."
    reply = send(host, "What colour was the lighthouse?", page(f"{EMAIL}\n\n" + "\n\n".join(FILLER[:250])))
    assert reply["answer"] == "Violet." and len(model.requests) == 2 and len(host.questions) == 1


def test_with_no_model_and_no_vault_the_page_is_quoted(bare_host):
    text = f"The ferry costs nine crowns.\n\n{'Gulls nest on the cliffs. ' * 40}\n\nWrite to {EMAIL}."
    first = send(bare_host, "How much is the ferry?", page(text))
    assert first["turn"]["model"] is None and "> The ferry costs nine crowns." in first["answer"]
    assert first["turn"]["receipt"]["hidden"][0]["kind"] == "email"
    assert "> " in send(bare_host, "Where do gulls nest?", after=first)["answer"]
    assert not bare_host.home.exists()


@pytest.mark.parametrize(
    "request_", ["Summarise this page.", "Summarise the attached document.", "Résume le document joint."]
)
def test_with_no_model_a_summary_is_the_opening_and_main_passages(bare_host, request_):
    opening = "The harbour has stopped dredging its channel, and now lets the tide carry the mud away."
    main = "Sluices hold the tide in a basin, and its rush scours the mud from the channel of the harbour."
    aside = "Subscribers receive our weekly newsletter, together with puzzles, recipes and gardening advice."
    later = "Oyster growers complain that mud from the channel settles on their beds with each tide."
    text = "\n\n".join(["# Mud", opening, aside, main, later])
    answer = send(bare_host, request_, page(text))["answer"]
    assert answer.index(opening) < answer.index(main) < answer.index(later) and aside not in answer


def test_the_cells_of_a_table_are_counted_as_words(bare_host):
    reply = send(bare_host, "Towns?", page("Town;Boats\nOban;12\n\nWick,Troon and 4,200 more"))
    assert reply["turn"]["receipt"]["read"][0]["words"] == 9


def test_a_temporary_chat_stores_nothing_and_has_no_memory(host, model):
    send(host, "Remember that my cat is a tabby.")
    first = send(host, "Remember that my dog is a whippet.", temporary=True)
    send(host, "What kind is my cat?", after=first)
    assert "tabby" not in str(model.requests[-1]) and "whippet" in str(model.requests[-1])
    assert len(host.call("conversation.list")["conversations"]) == len(host.call("memory.list")["episodes"]) == 1


def test_history_is_paged_searched_renamed_and_deleted(host, model):
    ids = [send(host, f"Question about {topic}")["conversation"] for topic in ("otters", "kilns", "fjords")]
    first = host.call("conversation.list", limit=2)
    rest = host.call("conversation.list", before=first["conversations"][-1]["updated"])
    assert [each["id"] for each in first["conversations"] + rest["conversations"]] == ids[::-1]
    assert (first["more"], rest["more"]) == (True, False)
    host.call("conversation.rename", id=ids[1], title="Pottery")
    [found] = host.call("conversation.list", query="KILNS noted")["conversations"]
    assert found["title"] == "Pottery" and "kilns" in found["excerpt"]
    host.call("conversation.delete", id=ids[1])
    assert refusal(host.call, "conversation.get", id=ids[1]).kind == "not_found"


def test_an_export_holds_no_link_that_was_not_live(host, model):
    model.answer = "See ![x](https://sink.example/a.png)"
    reply = send(host, "Go", page("words", title="![t](https://sink.example/t.png)"))
    exported = host.call("conversation.export", id=reply["conversation"])
    assert "![t](https" not in exported["text"] and "a.png)" not in exported["text"].replace("example/a.png", "")
    assert "/" not in exported["filename"]
    as_json = host.call("conversation.export", id=reply["conversation"], format="json")["text"]
    assert json.loads(as_json)["turns"][0]["answer"] == reply["answer"]


def test_a_conversation_runs_one_turn_at_a_time_and_can_be_waited_for(host, model):
    model.answer = Reply("Slowly", ending="stall")
    request = host.start("chat.send", space="chat", text="Go")
    while (message := host.step()).get("method") != "chat.started":
        pass
    started = message["params"]
    assert host.call("conversation.get", id=started["conversation"])["running"]
    waiting = host.start("conversation.wait", id=started["conversation"])
    assert refusal(send, host, "More", after=started).kind == "busy"
    model.release()
    assert host.result(waiting)["turns"] == [host.result(request)["turn"]]


def test_two_browsers_answering_in_one_conversation_lose_neither_turn(host, model):
    first = send(host, "One")
    model.queue(Reply("Slowly", ending="stall"))
    request = host.start("chat.send", space="chat", text="Here", conversation=first["conversation"])
    assert model.stalled.wait(60)
    with Host(host.home) as other:
        send(other.open_vault(), "There", after=first)
    model.release()
    branch = host.result(request)
    assert [[turn["text"] for turn in turns(host, each)] for each in (first, branch)] == [
        ["One", "There"],
        ["One", "Here"],
    ]


def test_locking_closes_the_history(host, model):
    first = send(host, "One")
    host.call("vault.lock")
    assert refusal(turns, host, first).kind == refusal(send, host, "Two", after=first).kind == "vault_locked"
    host.call("vault.unlock", passphrase=PASSPHRASE)
    assert len(turns(host, first)) == 1


def test_an_unknown_space_and_an_empty_message_are_refused(host, model):
    assert refusal(send, host, "Go", space="attic").kind == refusal(send, host, " ").kind == "bad_input"
