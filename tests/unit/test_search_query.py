import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from native_host.assistant.conversation import Conversation
from native_host.assistant.fitting import Request
from native_host.assistant.web_search.need import needs_web
from native_host.assistant.web_search.query import query_for
from native_host.guards.provenance import Outside
from native_host.privacy.choices import PrivacyChoices
from native_host.privacy.known import Rules
from native_host.privacy.spelling import handle_of

RULES = Rules(PrivacyChoices(hide=["Project Bluefinch", "sea glass"]))
EMAIL = "r.okonkwo58@fastmail.com"
QUESTIONS = {
    True: [
        "Who won the match last night?", "Quelle est la météo à Lyon ?", "Was kostet ein Deutschlandticket?",
        "¿Cuál es la última versión de Python?", "Can you look up otters", "Check my claim on the web",
        "Such im Internet nach Ottern", "Cherche des loutres",
    ],
    False: [
        "Thanks a lot!", "Merci beaucoup", "Übersetze: heute regnet es", "Escribe un poema sobre hoy", "12 * (3 + 4)",
        "Remember that I fly tomorrow", "Summarise this page", "Don't search: what is the latest Python?",
    ],
    None: ["Why is the sky blue?", "Where is my latest invoice?", "Wer leitet den Hafen?", "Is binary search fast?"],
}  # fmt: skip


def query(text, *borrowed, earlier=None):
    return query_for(earlier or Conversation.start("chat", "", False), Request(text, borrowed, ()), RULES).text


@pytest.mark.parametrize(("needed", "text"), [(needed, text) for needed in QUESTIONS for text in QUESTIONS[needed]])
def test_the_rule(needed, text):
    assert needs_web(text, attached=False) is needed


def test_a_fresh_word_does_not_settle_it_beside_an_attachment():
    assert needs_web("What is the latest total?", attached=True) is None
    assert needs_web("Search the web for the latest total", attached=True)


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("What did Angela Merkel say about Siemens in 2015?", "What did Angela Merkel say about Siemens in 2015?"),
        ("Please search the web for sea otters", "sea otters"),
        ("laptops under $900", "laptops under $900"),
        ("meilleur aspirateur à moins de 300 €", "meilleur aspirateur à moins de 300 €"),
        ("Did Marisol Quintero buy a house", "Did buy a house"),
        ("Cherche sur le web Marisol Quintero", "Marisol Quintero"),
        (f"Search the web for Marisol Quintero {EMAIL} Project Bluefinch", "Marisol Quintero"),
        ("news on Marisol Quintero", "news on"),
        ("my salary is under $84,000, what tax in 2027", "my salary is under , what tax in 2027"),
        ("I owe Tom Jenkins $500, check the rate online", "I owe , check the rate online"),
        ("price of Marisol Quintero's house", "price of 's house"),
        ("news on project  BLUEFINCH", "news on"),
        (f"sea {EMAIL} glass news", "news"),
        ("who is [PERSON_1] really", "who is really"),
        ("is https://docs.example.org/d/Zq81?k=1 down", "is docs.example.org down"),
        ("is http://wiki.lan/plans down", "is down"),
        (f"is https://docs.example.org/u/{EMAIL}/Zq81 down", "is docs.example.org down"),
        ("!!g otters :fr", "g otters fr"),
        ("It rained all day. " * 20 + "When does it stop?", "When does it stop?"),
        (f"{EMAIL}?", ""),
    ],
)
def test_a_query_is_the_users_words_less_what_is_private(text, asked):
    assert query(text) == asked


def test_pasted_words_never_go_even_once_edited():
    assert query("news on the tall heliotrope", "tall heliotrope") == "news on the"
    assert query("news on the tell heliotrope", "tall heliotrope") == ""


def test_a_value_that_was_hidden_stays_out_even_if_the_model_may_read_it():
    earlier = Conversation.start("chat", "", False)
    earlier.secrecy.markers.assign("PERSON", "Marisol Quintero")
    earlier.secrecy.revealed.add(handle_of("marisol quintero"))
    assert query("news on Quintero and otters", earlier=earlier) == "news on and otters"


def test_an_order_to_search_frees_what_was_only_typed_and_nothing_that_was_read():
    earlier, asked = Conversation.start("chat", "", False), "Search the web for Marisol Quintero and otters"
    earlier.secrecy.markers.assign("PERSON", "Marisol Quintero")
    assert query(asked, earlier=earlier) == "Marisol Quintero and otters"
    mail = Outside("page", "Dear Marisol Quintero, your results are in.", "private")
    assert query(asked, earlier=replace(earlier, sources=(mail,))) == "and otters"


@given(st.text(), st.text())
def test_any_query_is_short_and_holds_no_value(before, after):
    asked = query(f"{before} {EMAIL} Project Bluefinch {after}")
    assert len(asked) <= 400
    assert "okonkwo" not in asked
    assert "Bluefinch" not in asked
