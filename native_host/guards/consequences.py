"""What an action may set off on its own site: the questions that this raises in every mode, and the modes' limits."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from native_host.guards.action_wording import (
    says_add_to_cart,
    says_browse,
    says_commit,
    says_find,
    says_onward,
    says_remove,
    says_save,
    says_yes,
)
from native_host.guards.actions import CHOICE_ROLES, Action, Effect, web_origin
from native_host.guards.addresses import parse_address
from native_host.guards.floors import MADE_BY_A_PAGE, addresses_in
from native_host.guards.flow import in_words
from native_host.guards.payment_places import is_checkout
from native_host.guards.wording import fold
from native_host.language import say

_SEARCH_BUTTONS = ("submit", "submit search", "submit query")
_PLACE_ROLES = ("tab", "treeitem")


class Fill(IntEnum):
    """The most that the agent has entered on a site."""

    NONE = 0
    SEARCH = 1
    CHOICE = 2
    TEXT = 3


class Arrival(IntEnum):
    """How the agent came to a page."""

    STARTED = 0
    OPENED = 1
    WITH_PARAMETERS = 2
    """By an address that can have filled in a form."""


@dataclass(frozen=True, slots=True)
class Setting:
    is_private: bool
    filled: Fill
    arrival: Arrival = Arrival.STARTED


@dataclass(frozen=True, slots=True)
class Question:
    reason: str
    key: tuple[str, ...] = ()
    """Once granted, questions with this key are no longer asked."""
    grant: str = ""
    """What "for the rest of this task" allows, as a sentence. Empty if that is not on offer."""
    is_first: bool = False
    """It is about the first time, so any yes settles it."""


def consequences(action: Action, setting: Setting) -> Iterator[Question]:
    site, name = action.site, in_words(action.site)
    for url in addresses_in(action):
        if (address := parse_address(url)) and address.scheme in MADE_BY_A_PAGE:
            reason = say("This address holds a document that a page made.")
            if url in (action.link, action.form_target):
                yield Question(reason)
            else:
                grant = say("Until this task ends, the agent may work in the document that is open.")
                yield Question(reason, ("made", site), grant)
    if action.link and is_checkout(action.link):
        yield Question(say("This opens a checkout."))
    if action.effect not in (Effect.FILL, Effect.PRESS):
        return
    if target := action.target:
        if action.effect is Effect.FILL and (target.kind or (target.form and target.form.sensitive)):
            reason = say("This form asks for sensitive details.")
            grant = say("Until this task ends, the agent may fill forms with sensitive fields on {site}.", site=name)
            yield Question(reason, ("sensitive", site), grant)
        if target.type.lower() == "file":
            yield Question(say("This uploads a file."))
        if target.download:
            grant = say("Until this task ends, the agent may download files from {site}.", site=name)
            yield Question(say("This downloads a file."), ("download", site), grant)
    if (other := web_origin(action.form_target or "")) and other != site:
        reason = say("This sends data to {site}.", site=other)
        grant = say("Until this task ends, the agent may send forms of {site} to {other}.", site=name, other=other)
        yield Question(reason, ("form", site, other), grant)
    if reason := _commitment(action, setting):
        grant = say("Until this task ends, the agent may press controls with this name on {site}.", site=name)
        yield Question(reason, ("commit", site, fold(" ".join(action.wordings))), grant)
    elif action.effect is Effect.PRESS:
        yield from _unknown_press(action, setting)


def _commitment(action: Action, setting: Setting) -> str:
    if _commits(action):
        return say("This may send, publish, delete or commit to something.")
    if setting.is_private and action.effect is Effect.PRESS and action.target:
        may_be_a_place = action.follows_link or action.target.role in _PLACE_ROLES
        if any(says_remove(wording, may_be_a_place) for wording in action.wordings):
            return say("This may archive, block or remove something in your account.")
    return ""


def _commits(action: Action) -> bool:
    """The default button of a search is often called Submit."""
    wordings = [each for each in action.wordings if not (action.is_search and fold(each) in _SEARCH_BUTTONS)]
    return any(says_commit(wording, action.names_subject) for wording in wordings)


def _unknown_press(action: Action, setting: Setting) -> Iterator[Question]:
    site, name = action.site, in_words(action.site)
    if _is_harmless(action, setting):
        return
    if setting.filled:
        reason = say("This may submit what the agent has filled in.")
        grant = say("Until this task ends, the agent may submit what it fills in on {site}.", site=name)
        yield Question(reason, ("submit", site), grant)
    elif setting.is_private and _sends_what_it_found(action, setting):
        reason = say("This may submit what the page or its address has filled in.")
        grant = say("Until this task ends, the agent may submit forms that it finds filled in on {site}.", site=name)
        yield Question(reason, ("prefilled", site), grant)
    if setting.is_private and action.is_shortcut:
        reason = say("A key can be a shortcut for anything on this site.")
        grant = say("Until this task ends, the agent may press this key on {site}.", site=name)
        yield Question(reason, ("key", site, action.key), grant)
    elif setting.is_private and not action.is_named:
        reason = say("This control has no name that shows what it does.")
        grant = say("Until this task ends, the agent may press controls without a name on {site}.", site=name)
        yield Question(reason, ("unnamed", site), grant)


def _sends_what_it_found(action: Action, setting: Setting) -> bool:
    """A link can bring up a form that is ready to go. The page that the user started on is as they left it."""
    agrees = any(map(says_yes, action.wordings))
    if setting.arrival is Arrival.WITH_PARAMETERS:
        return action.submits or agrees or any(map(says_save, action.wordings))
    return setting.arrival is Arrival.OPENED and action.submits and agrees


def _is_harmless(action: Action, setting: Setting) -> bool:
    """Whether a press is known to send nothing that was filled in, other than a search or a choice of goods."""
    if _looks_around(action, setting):
        return True
    return action.is_named and says_add_to_cart(action.wordings[0]) and setting.filled < Fill.TEXT


def _looks_around(action: Action, setting: Setting) -> bool:
    target = action.target
    if target is None or action.is_shortcut:
        return False
    if action.follows_link or _searches(action, setting):
        return True
    if action.submits:
        return False
    if action.effect is Effect.FILL:
        return not _types_text(action) and says_browse(target.name)
    turns_page = says_onward(target.name) and setting.filled <= Fill.SEARCH
    return target.is_field or target.role == "tab" or turns_page or says_browse(target.name)


def _searches(action: Action, setting: Setting) -> bool:
    """Many public sites search by script, from a box that is in no form, or by a form that only its button names."""
    target = action.target
    is_loose_box = target is not None and target.role == "searchbox" and target.form is None
    is_fresh_and_public = not setting.is_private and setting.filled <= Fill.SEARCH
    return action.is_search or (is_fresh_and_public and (is_loose_box or _finds_by_get(action)))


def _finds_by_get(action: Action) -> bool:
    target = action.target
    if target is None or (form := target.form) is None or action.is_shortcut:
        return False
    is_plain = form.method == "get" and not form.sensitive and web_origin(form.action) == action.site
    is_used = action.effect is Effect.FILL or action.submits
    return is_plain and is_used and bool(form.submit_names) and all(map(says_find, form.submit_names))


def _types_text(action: Action) -> bool:
    if action.target is None or action.verb in ("select", "check", "click"):
        return False
    return action.target.role not in CHOICE_ROLES


def fill_of(action: Action, setting: Setting) -> Fill:
    if _looks_around(action, setting):
        return Fill.SEARCH
    return Fill.TEXT if _types_text(action) else Fill.CHOICE


def only_browses(action: Action, setting: Setting) -> bool:
    """Whether it changes nothing on its site. On a private site, only links and searches are taken on trust."""
    if action.effect not in (Effect.FILL, Effect.PRESS):
        return True
    if any(consequences(action, setting)):
        return False
    return action.follows_link or action.is_search or (not setting.is_private and _looks_around(action, setting))


def mode_refusal(mode: str, action: Action, setting: Setting) -> str:
    if mode == "readonly" and action.verb == "close_tab":
        return say("In this mode the agent only reads and navigates.")
    if action.effect not in (Effect.FILL, Effect.PRESS):
        return ""
    is_doubtful = any(consequences(action, setting))
    is_final = action.effect is Effect.PRESS and (is_doubtful or action.submits or action.is_shortcut)
    if mode == "readonly" and (is_doubtful or not action.follows_link):
        return say("In this mode the agent only reads and navigates.")
    if mode == "compose" and (action.effect is Effect.FILL or is_final):
        return say("In this mode you fill and submit forms yourself.")
    if mode == "no-submit" and is_final and (is_doubtful or not _searches(action, setting)):
        return say("In this mode the final click is yours.")
    return ""
