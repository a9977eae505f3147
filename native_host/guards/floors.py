"""What is denied in every mode, whatever has been approved."""

import re
from collections.abc import Iterator, Sequence

from native_host.guards.action_wording import says_add_to_cart, says_browse, says_pay
from native_host.guards.actions import VERBS, Action, Effect, web_origin
from native_host.guards.addresses import parse_address
from native_host.guards.fields import sensitive_kind
from native_host.guards.payment_places import is_card_frame, is_checkout, is_payment_frame, takes_payment
from native_host.guards.sites import Site, is_web_chat
from native_host.language import later, say

MADE_BY_A_PAGE = ("blob", "data")
_EMPTY_TAB = re.compile(r"about:(?:blank|newtab|home)|(?:chrome|edge|brave)://newtab/?")
_EMPTY_FRAME = re.compile(r"null|about:(?:blank|srcdoc)(?:[?#].*)?")
_NEVER_TYPED = {
    "password": later("The agent never enters a password. Fill this field yourself."),
    "card": later("The agent never enters card details. Fill this field yourself."),
    "code": later("The agent never enters a one-time code. Fill this field yourself."),
}


def forbidden(action: Action, private_origin: str, own_sites: Sequence[Site]) -> Iterator[str]:
    """Why nobody can take this step for the agent: it is not valid, or it involves a place that is off limits."""
    if action.verb not in VERBS:
        yield say("The agent has no such action.")
        return
    if not _is_aimed(action):
        yield say("The action does not say what it is aimed at.")
    places = addresses_in(action)
    if any(is_web_chat(url, own_sites) for url in places):
        yield say("The agent never touches your chats on AI sites.")
    for url in places:
        place = parse_address(url)
        if place and place.scheme == "blob":
            place = parse_address(place.origin) or place
        if place is None:
            yield say("The address is not valid.")
        elif not place.is_web and place.scheme not in MADE_BY_A_PAGE:
            yield say("The agent works on web pages only, not on files, scripts or the browser's own pages.")
        elif place.is_web and place.is_private and place.origin != private_origin:
            yield say("This address is on your own machine or network, and the task did not start there.")


def left_to_user(action: Action) -> Iterator[str]:
    """Why only the user may take this step."""
    if action.effect not in (Effect.FILL, Effect.PRESS):
        return
    target = action.target
    if target and action.verb != "click":
        # A link named "Forgot your password?" takes none.
        is_pressed = action.effect is Effect.PRESS and (target.is_button or target.role == "link")
        declared = sensitive_kind(target.type, target.autocomplete)
        for kind in (declared,) if is_pressed else (target.kind, target.sensitive):
            if kind in _NEVER_TYPED:
                yield say(_NEVER_TYPED[kind])
    if any(says_pay(wording, action.names_subject) for wording in action.wordings):
        yield say("The agent never pays, orders or checks out. Do that step yourself.")
    if _pays_by_structure(action):
        yield say("This control is part of a payment. Do that step yourself.")


def addresses_in(action: Action) -> list[str]:
    """Every address that it involves, without the blank frames inside a page and an empty tab that it leaves."""
    frames = action.frames
    if action.effect is Effect.NAVIGATE:
        frames = tuple(frame for frame in frames if not _EMPTY_TAB.fullmatch(frame))
    places = [frame for frame in frames if not _EMPTY_FRAME.fullmatch(frame)] or frames
    return [*places, *(url for url in (action.url, action.link, action.form_target) if url is not None)]


def _is_aimed(action: Action) -> bool:
    if VERBS[action.verb] is Effect.NONE:
        return True
    if action.effect is Effect.NAVIGATE:
        return action.url is not None
    if action.effect is Effect.READ:
        return bool(action.frames or action.url)
    return bool(action.frames) and (action.target is not None or action.verb in ("press", "scroll"))


def _pays_by_structure(action: Action) -> bool:
    if any(is_payment_frame(frame) for frame in action.frames if web_origin(frame) != action.page):
        return True
    if action.effect is not Effect.PRESS or action.is_search:
        return False
    if takes_payment(action.form_target or ""):
        return True
    if action.link and takes_payment(action.link) and not (action.follows_link and action.is_named):
        return True
    if action.follows_link and action.is_named:
        return False
    target = action.target
    if target and not action.submits and not action.is_shortcut and (target.is_field or target.role == "tab"):
        return False
    if target and target.form and "card" in target.form.sensitive and action.submits:
        return True
    is_harmless = action.is_named and (
        says_add_to_cart(action.wordings[0]) or (says_browse(action.wordings[0]) and not action.submits)
    )
    return _is_at_till(action) and (action.is_shortcut or not is_harmless)


def _is_at_till(action: Action) -> bool:
    """Where a payment is being taken, a script can make any button the one that pays."""
    if any(is_checkout(frame) for frame in action.frames):
        return True
    if action.target is None:
        return False
    return action.target.page_has_card_fields or any(is_card_frame(url) for url in action.target.frame_urls_nearby)
