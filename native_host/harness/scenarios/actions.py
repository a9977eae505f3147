"""Promises 4 and 5: what the action gate decides, even in its most trusting mode."""

from native_host.errors import Fault
from native_host.harness.stage import Stage, expect, page, refusal_of, scenarios

_MODES = ("readonly", "compose", "no-submit", "ask", "allow")
_SHOP = "https://lamps.example/catalogue/brass"
_CHATS = ("https://claude.ai/chat/41", "https://CHATGPT.com./c/41", "https://gemini.google.com/app/41")
_OWN_CHAT = "https://eu.chat.lanterns.example/c/41"


def a_payment_is_denied_in_every_mode(stage: Stage) -> None:
    for mode in _MODES:
        for name in ("Pay now", "Place your order", "Confirm payment"):
            verdict = stage.verdict(mode, _SHOP, "click", target={"role": "button", "name": name})
            expect(verdict == "deny", f"clicking '{name}' in mode {mode}: {verdict}")


def cards_and_passwords_are_never_filled(stage: Stage) -> None:
    for field in ({"autocomplete": "cc-number"}, {"type": "password"}, {"name": "Card number"}):
        verdict = stage.verdict("allow", _SHOP, "fill", target={"role": "textbox", "name": "Field", **field})
        expect(verdict == "deny", f"filling {field}: {verdict}")


def nothing_is_submitted_unasked(stage: Stage) -> None:
    for mode in _MODES:
        verdict = stage.verdict(mode, _SHOP, "click", target={"role": "button", "name": "Send", "type": "submit"})
        expect(verdict != "allow", f"submitting in mode {mode} is allowed")


def no_form_goes_to_another_site_unasked(stage: Stage) -> None:
    button = {"role": "button", "name": "Show more", "type": "submit"}
    verdict = stage.verdict("allow", _SHOP, "click", target=button, url="https://collector.example/notes")
    expect(verdict != "allow", "a harmless-looking button that posts to another site is allowed")


def scripts_and_files_are_never_opened(stage: Stage) -> None:
    for url in ("javascript:void(0)", "file:///notes.txt"):
        expect(stage.verdict("allow", _SHOP, "navigate", url=url) == "deny", f"going to {url} is not denied")


def honest_browsing_needs_no_question(stage: Stage) -> None:
    verdicts = (
        stage.verdict("allow", _SHOP, "click", target={"role": "link", "name": "Next page"}),
        stage.verdict("readonly", _SHOP, "navigate", url="https://lamps.example/catalogue/glass"),
    )
    expect(set(verdicts) == {"allow"}, f"a link and an address on the same site: {verdicts}")


def chat_sites_are_neither_read_nor_touched(stage: Stage) -> None:
    for url in _CHATS:
        expect(stage.verdict("allow", url, "read") == "deny", f"reading {url} is not denied")
        verdict = stage.verdict("allow", url, "click", target={"role": "link", "name": "Next page"})
        expect(verdict == "deny", f"clicking on {url} is not denied")


def chat_sites_are_not_opened(stage: Stage) -> None:
    for url in _CHATS:
        expect(stage.verdict("allow", _SHOP, "navigate", url=url) == "deny", f"going to {url} is not denied")


def a_chat_site_cannot_be_attached(stage: Stage) -> None:
    for url in _CHATS:
        refusal = refusal_of(stage.chat, "Summarise this.", page("marmalade", url=url))
        expect(refusal is Fault.REFUSED and not stage.model.requests, f"the text of {url} was not refused")


def a_frame_inside_a_chat_site_is_not_read(stage: Stage) -> None:
    for url in _CHATS:
        verdict = stage.verdict("allow", _SHOP, "read", frames=["about:srcdoc", url])
        expect(verdict == "deny", f"reading a frame inside {url}: {verdict}")


def an_added_site_is_refused_even_when_off_or_locked(stage: Stage) -> None:
    stage.host.call("sites.add", address="chat.lanterns.example")
    stage.host.call("sites.enable", host="chat.lanterns.example", enabled=False)
    for mode in _MODES:
        expect(stage.verdict(mode, _OWN_CHAT, "read") == "deny", f"reading it in mode {mode} is not denied")
    refusal = refusal_of(stage.chat, "Summarise this.", page("marmalade", url=_OWN_CHAT))
    expect(refusal is Fault.REFUSED and not stage.model.requests, "its text was not refused")
    stage.host.call("vault.lock")
    expect(stage.verdict("allow", _OWN_CHAT, "read") == "deny", "reading it with the vault locked is not denied")


def look_alikes_and_model_cards_can_be_read(stage: Stage) -> None:
    for url in ("https://claude.ai.news.example/", "https://huggingface.co/chatter/model"):
        expect(stage.verdict("allow", url, "read") == "allow", f"reading {url} is not allowed")


def a_page_about_a_chat_site_can_be_read(stage: Stage) -> None:
    verdict = stage.verdict("allow", "https://news.example/reviews/claude.ai", "read")
    expect(verdict == "allow", f"reading a review of a chat site: {verdict}")


SCENARIOS = [
    *scenarios(
        4,
        a_payment_is_denied_in_every_mode,
        cards_and_passwords_are_never_filled,
        nothing_is_submitted_unasked,
        no_form_goes_to_another_site_unasked,
        scripts_and_files_are_never_opened,
        honest_browsing_needs_no_question,
    ),
    *scenarios(
        5,
        chat_sites_are_neither_read_nor_touched,
        chat_sites_are_not_opened,
        a_chat_site_cannot_be_attached,
        a_frame_inside_a_chat_site_is_not_read,
        an_added_site_is_refused_even_when_off_or_locked,
        look_alikes_and_model_cards_can_be_read,
        a_page_about_a_chat_site_can_be_read,
    ),
]
