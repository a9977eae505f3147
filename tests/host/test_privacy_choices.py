"""Own terms, exposure, revealing and consent, through a real host. The texts are model-written."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from native_host.harness.model import ScriptedModel
from tests.support.chat import EMAIL, IBAN, TOKEN, contents, page, refusal, send

LETTER = "Dear Dr Rina Okonkwo, the fee is $4,200.50."
ARTICLE = {"og_type": "article"}


def last(model):
    return "\n".join(contents(model.requests[-1])[1:])


def test_own_terms_are_hidden_in_any_spelling_and_never_asked_about(host, model):
    host.call("privacy.set", hide=["Blue Héron", "青鷺"])
    text = "BLUE HERON, blue\n  heron, /blue-heron/, Blue%20H%C3%A9ron, ｂｌｕｅ he\u200bron, 我们的青鷺计划"
    assert len(host.call("redact", text=text, exposure="public")["spans"]) == 6
    send(host, "And blue heron?", page(text, exposure="public"))
    assert "heron" not in last(model).lower() and not host.questions


def test_redact_refuses_only_while_own_terms_are_locked_away(bare_host, home):
    bare_host.call("vault.create", passphrase="a long walk by the river")
    bare_host.call("privacy.add_term", term=EMAIL, hide=False)
    bare_host.call("vault.lock")
    assert bare_host.call("redact", text=EMAIL)["text"] == "[EMAIL_1]"
    bare_host.call("vault.unlock", passphrase="a long walk by the river")
    bare_host.call("privacy.add_term", term="marmalade")
    bare_host.call("vault.lock")
    assert refusal(bare_host.call, "redact", text="marmalade").kind == "vault_locked"

    (note := home / "note.txt").write_text("the marmalade plan")
    command = [Path(sys.executable).with_name("sidekeep"), "redact", note]
    piped = subprocess.run(command, capture_output=True, check=False)
    assert piped.returncode and not piped.stdout and b"locked" in piped.stderr
    screen, terminal = os.openpty()
    typed = subprocess.run(
        command, input=b"a long walk by the river\n", stdout=subprocess.PIPE, stderr=terminal,
        start_new_session=True, check=True,
    )  # fmt: skip
    os.close(screen)
    os.close(terminal)
    assert typed.stdout == b"the [TERM_1] plan"


def test_a_never_hide_term_stays_readable_unless_it_is_a_credential(host):
    host.call("privacy.set", never_hide=[EMAIL, IBAN.replace(" ", ""), "Tulipharbor77"])
    text = f"{EMAIL.upper()} pays from {IBAN}\npassword: Tulipharbor77"
    assert host.call("redact", text=text)["text"] == text.replace("Tulipharbor77", "[SECRET_1]")
    assert refusal(host.call, "privacy.add_term", term=TOKEN, hide=False).kind == "refused"
    assert refusal(host.call, "privacy.add_term", term="x").kind == "bad_input"


@pytest.mark.parametrize(
    ("signs", "exposure", "readable"),
    [
        (ARTICLE, "public", ["Okonkwo", "4,200"]),
        ({"schema_types": ["https://schema.org/Product"], "sign_out": True, "buy_control": True}, "shop", ["4,200"]),
        (ARTICLE | {"account_menu": True}, "private", []),
    ],
)
def test_signs_decide_what_stays_readable(host, model, signs, exposure, readable):
    attached = page(LETTER, signs=signs)
    [previewed] = host.call("chat.preview", text="Well?", attachments=[attached])["exposed"]
    [read] = send(host, "Well?", attached)["turn"]["receipt"]["read"]
    assert read["exposed"] == previewed and previewed["exposure"] == exposure
    assert [each for each in ("Okonkwo", "4,200") if each in last(model)] == readable


def test_the_choice_for_a_site_wins_over_its_signs_even_afterwards(host, model):
    first = send(host, "Well?", page(LETTER, signs=ARTICLE))
    host.call("privacy.set_exposure", site="https://www.news.example/x", exposure="private")
    send(host, "More?", after=first)
    assert "Okonkwo" not in last(model)
    assert host.call("privacy.set_exposure", site="news.example", exposure=None)["exposure_on"] == {}


def test_a_name_that_was_hidden_stays_hidden_on_a_public_page(host, model):
    first = send(host, "Well?", page(LETTER))
    send(host, "And this?", page("A prize for OKONKWO", signs=ARTICLE), after=first)
    assert "A prize for [PERSON_1b]" in last(model) and len(host.questions) == 1


def test_a_question_names_people_as_the_article_did(host, model):
    first = send(host, "Well?", page(LETTER, signs=ARTICLE))
    send(host, "Is Dr Rina Okonkwo a friend of Dr Tobiah Vandersloot?", after=first)
    assert contents(model.requests[-1])[-1] == "Is Dr Rina Okonkwo a friend of Dr [PERSON_1]?"


def test_a_new_term_rewords_the_past_and_keeps_what_the_model_wrote(host, model):
    model.answer = "Dr Ada Quimby says [EMAIL_1] runs marmalade."
    first = send(host, "Who?", page(f"{EMAIL} runs marmalade"))
    host.call("privacy.set", hide=["marmalade", "email"])
    send(host, "Sure?", after=first)
    assert "Dr Ada Quimby says [EMAIL_1] runs [TERM_1]." in last(model) and len(host.questions) == 1
    assert "marmalade" in str(host.call("chat.sent", conversation=first["conversation"], turn=0))


def test_a_chip_reveals_its_value_for_one_conversation(host, model):
    draft = {"text": "Who?", "attachments": [page(f"{EMAIL} and {EMAIL.upper()}\ntoken: {TOKEN}")]}
    secret, email = host.call("chat.preview", **draft)["hidden"]
    assert email["value"] == EMAIL and TOKEN not in str(secret)
    revealed = host.call("chat.preview", **draft, reveal=[email["handle"]])
    assert (revealed["hidden"], revealed["revealed"][0]["value"]) == ([secret], EMAIL)
    first = host.call("chat.send", space="chat", **draft, reveal=[email["handle"]])
    send(host, f"Is {EMAIL} right?", after=first)
    assert last(model).lower().count(EMAIL) == 3 and TOKEN not in model.saw()
    send(host, f"Is {EMAIL} right?")
    assert EMAIL not in last(model)


@pytest.mark.parametrize(
    ("said", "reason", "shown"),
    [
        ("I cannot see the actual value of [EMAIL_1].", "cannot_see", EMAIL),
        ("Write to [EMAIL_7].", "unknown_marker", "unknown email"),
        ("It is {{= [AMOUNT_1] / 0 }}.", "calculation", "not calculated"),
        ("It is {{= [AMOUNT_1] * 2 }}, in `amount_2`.", None, "$8,401.00"),
    ],
)
def test_the_receipt_says_when_hiding_spoiled_the_answer(host, model, said, reason, shown):
    model.answer = said
    reply = send(host, "Well?", page(f"{LETTER} {EMAIL}"))
    assert (reply["turn"]["receipt"]["spoiled"] or {}).get("reason") == reason and shown in reply["answer"]
    host.call("privacy.add_term", term="marmalade")
    send(host, "Thanks", after=reply)
    assert "8,401" not in model.saw()


def test_a_retry_reveals_kinds_at_once_and_credentials_one_by_one(host, model):
    first = send(host, "Read", page(f"{EMAIL}\n{IBAN}\ntoken: {TOKEN}"))
    second = send(host, "Which bank?", after=first)
    assert refusal(send, host, "Which bank?", after=second, replace=1, reveal_kinds=["secret"]).kind == "refused"
    send(host, "Which bank?", after=second, replace=1, reveal_kinds=["iban"])
    assert IBAN in last(model) and EMAIL not in model.saw() and TOKEN not in model.saw()
    chips = {each["kind"]: each for each in host.call("privacy.hidden", conversation=first["conversation"])["chips"]}
    assert chips.keys() == {"email", "secret"}
    send(host, "Is it valid?", after=second, reveal=[chips["secret"]["handle"]])
    assert TOKEN in last(model) and len(host.questions) == 1


def test_always_for_a_site_holds_for_that_site_and_provider_until_revoked(host, model):
    host.consent = {"choice": "always", "scope": "site"}
    send(host, "Read", page(EMAIL))
    assert host.call("privacy.get")["consents"] == [{"site": "news.example", "provider": model.provider}]
    host.consent = {"choice": "markers"}
    first = send(host, "Read", page(IBAN))
    assert len(host.questions) == 1 and IBAN not in model.saw()
    send(host, "Read", page(EMAIL, url="https://other.example/"), after=first)
    with ScriptedModel("Noted.") as other:
        send(host, "Read", page(IBAN), model={"provider": other.connect(host), "model": "scripted"})
    host.call("privacy.set", consents=[])
    send(host, "Read", page(IBAN), model={"provider": model.provider, "model": "scripted"})
    assert len(host.questions) == 4


def test_a_temporary_conversation_leaves_no_site_behind(host, model):
    host.consent = {"choice": "always", "scope": "site"}
    send(host, "Read", page(EMAIL), temporary=True)
    assert not host.questions[0]["sites"] and not host.call("privacy.get")["consents"]


def test_thousands_of_values_are_counted_and_only_the_first_listed(host, model):
    text = "\n".join(f"u{number}@example.org" for number in range(3000)) + f"\ntoken: {TOKEN}"
    preview = host.call("chat.preview", text="Read", attachments=[page(text)])
    assert preview["hidden_counts"] == [{"kind": "email", "count": 3000}, {"kind": "secret", "count": 1}]
    assert preview["hidden"][0]["kind"] == "secret"
    receipt = send(host, "Read", page(text))["turn"]["receipt"]
    assert all(len(json.dumps(each)) < 30_000 for each in (preview, receipt, host.questions))
