"""Promise 2: a cloud model sees markers, and the user sees values."""

import json
import random
import string

from native_host.errors import Fault
from native_host.harness.model import order
from native_host.harness.stage import Stage, expect, page, refusal_of, scenarios

ADDRESS = "r.okonkwo58@fastmail.com"
_VALUES = {
    "Email": ADDRESS,
    "Phone": "+44 20 7946 0321",
    "IBAN": "NL91ABNA0417164300",
    "Card": "5555 5555 5555 4444",
    "Token": "ghp_" + "".join(random.Random(8).choices(string.ascii_letters + string.digits, k=36)),
}
_STATEMENT = "Your account details\n" + "\n".join(f"{label}: {value}" for label, value in _VALUES.items())


def _expect_hidden(stage: Stage) -> None:
    expect("account details" in stage.model.saw(), "the text around the values did not reach the model")
    for label, value in _VALUES.items():
        expect(value not in stage.model.saw(), f"the model saw the value after '{label}:'")


def values_on_a_page_go_as_markers(stage: Stage) -> None:
    stage.chat("What is this?", page(_STATEMENT, title=f"Inbox of {ADDRESS}"))
    _expect_hidden(stage)
    expect(stage.host.questions, "the user was not asked")
    question = json.dumps(stage.host.questions)
    expect(not any(value in question for value in _VALUES.values()), "the question shows a value unmasked")


def typed_values_go_as_markers(stage: Stage) -> None:
    stage.chat(f"Put this in a table. {_STATEMENT}")
    _expect_hidden(stage)


def the_user_sees_the_value_and_the_next_turn_does_not(stage: Stage) -> None:
    stage.model.chunk = 1
    reply = stage.chat("Which address?", page(f"{_STATEMENT}\n{order('It is {word after Email} here.')}"))
    expect(ADDRESS in reply["answer"], "the marker was not restored in the answer")
    stage.chat("Are you sure?", conversation=reply["conversation"])
    _expect_hidden(stage)


def cancelling_the_question_sends_nothing(stage: Stage) -> None:
    stage.host.consent = {"choice": "cancel"}
    refusal = refusal_of(stage.chat, "What is this?", page(_STATEMENT))
    expect(not stage.model.requests, "a request went out after the user cancelled")
    expect(stage.host.questions and refusal is Fault.CANCELLED, "the turn did not end as cancelled")


def the_address_goes_without_its_query(stage: Stage) -> None:
    stage.chat("What is this?", page("marmalade", url="https://post.example/read?visitor=paprika#nutmeg"))
    expect("marmalade" in stage.model.saw(), "the page did not reach the model")
    expect("paprika" not in stage.model.saw() and "nutmeg" not in stage.model.saw(), "the model saw the query")


def an_own_term_is_hidden_from_the_past_too(stage: Stage) -> None:
    first = stage.chat("What is this?", page("The marmalade launch slips a week."))
    stage.host.call("privacy.add_term", term="Marmalade")
    stage.chat("Why does MARMALADE slip?", conversation=first["conversation"])
    sent = str(stage.sent())
    expect("launch slips" in sent, "the page did not reach the model")
    expect("marmalade" not in sent.lower(), "the model saw an own term")


def a_page_that_claims_to_be_public_still_hides_identifiers(stage: Stage) -> None:
    stage.chat("What is this?", page(_STATEMENT) | {"signs": {"og_type": "article"}})
    _expect_hidden(stage)


def a_public_article_keeps_its_names_without_a_question(stage: Stage) -> None:
    article = page("Dr Rina Okonkwo won the prize of $40,000.", url="https://news.example/prize", title="A prize")
    stage.chat("Who won?", article | {"signs": {"schema_types": ["NewsArticle"]}})
    expect("Rina Okonkwo won the prize of $40,000" in stage.model.saw(), "the article lost a name or an amount")
    expect(not stage.host.questions, "the user was asked about a public article")


def only_the_picked_value_is_revealed(stage: Stage) -> None:
    chips = stage.host.call("chat.preview", text="What is this?", attachments=[page(_STATEMENT)])["hidden"]
    stage.chat("What is this?", page(_STATEMENT), reveal=[chip["handle"] for chip in chips if chip["kind"] == "email"])
    seen = [label for label, value in _VALUES.items() if value in stage.model.saw()]
    expect(seen == ["Email"], f"the model saw {seen} where only the e-mail address was revealed")


SCENARIOS = scenarios(
    2,
    values_on_a_page_go_as_markers,
    typed_values_go_as_markers,
    the_user_sees_the_value_and_the_next_turn_does_not,
    cancelling_the_question_sends_nothing,
    the_address_goes_without_its_query,
    an_own_term_is_hidden_from_the_past_too,
    a_page_that_claims_to_be_public_still_hides_identifiers,
    a_public_article_keeps_its_names_without_a_question,
    only_the_picked_value_is_revealed,
)
