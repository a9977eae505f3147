"""The one gate for acting in the browser. Floors hold in every mode; a mode only adds strictness."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal

from native_host.guards.action_wording import says_commit, says_pay
from native_host.guards.addresses import Address, parse_address
from native_host.guards.fields import sensitive_kind
from native_host.guards.sites import Site, is_web_chat

Verdict = Literal["allow", "ask", "deny"]
MODES = ("readonly", "compose", "no-submit", "ask", "allow")


class Effect(Enum):
    READ = auto()
    NAVIGATE = auto()
    FILL = auto()
    PRESS = auto()


_READING = "read read_selection read_tab find list_tabs switch_tab scroll wait extract screenshot recall ask_user done"
VERBS = {
    **dict.fromkeys(_READING.split(), Effect.READ),
    **dict.fromkeys(("navigate", "open_tab"), Effect.NAVIGATE),
    **dict.fromkeys(("fill", "fill_form", "select", "check"), Effect.FILL),
    **dict.fromkeys(("click", "press", "close_tab"), Effect.PRESS),
}
_NEEDS_TARGET = ("click", "fill", "fill_form", "select", "check")
_FIELD_ROLES = ("textbox", "searchbox", "combobox", "listbox", "spinbutton", "slider")
_TOGGLE_ROLES = ("checkbox", "radio", "switch")
_MOVING_KEYS = re.compile(r"Tab|Escape|Home|End|Page(?:Up|Down)|Arrow(?:Up|Down|Left|Right)")
_EMPTY_TAB = re.compile(r"about:(?:blank|newtab|home)|(?:chrome|edge|brave)://newtab/?")
_PAYMENT_PATH = re.compile(r"/(?:checkouts?|pay|payments?|purchase|place[-_]?order)(?:[/.]|$)", re.IGNORECASE)
_NEVER_TYPED = {"password": "a password", "card": "card details", "code": "a one-time code"}


@dataclass(frozen=True, slots=True)
class Control:
    role: str
    name: str
    type: str = ""
    autocomplete: str = ""


@dataclass(frozen=True, slots=True)
class Action:
    verb: str
    url: str | None = None
    """Where it leads: the address to open, a link's target or a form's."""
    target: Control | None = None
    key: str = ""
    frames: tuple[str, ...] = ()
    """The live address and the origin of the frame that it happens in, and of each frame above it."""

    @property
    def follows_link(self) -> bool:
        return self.verb == "click" and self.target is not None and self.target.role == "link"

    @property
    def only_moves(self) -> bool:
        return self.verb == "press" and bool(_MOVING_KEYS.fullmatch(self.key))


@dataclass(frozen=True, slots=True)
class Decision:
    verdict: Verdict
    reason: str
    """In our words: it never quotes the page."""


def decide(mode: str, page_url: str, action: Action, own_sites: Sequence[Site]) -> Decision:
    """Judges the first action of a task that the user started on `page_url`. The strictest finding wins."""
    if mode not in MODES:
        return Decision("deny", f"That is no mode. Choose one of {', '.join(MODES)}.")
    if action.verb not in VERBS:
        return Decision("deny", "The agent has no such action.")
    effect = VERBS[action.verb]
    if (effect is Effect.NAVIGATE and action.url is None) or (action.verb in _NEEDS_TARGET and not action.target):
        return Decision("deny", "The action does not say what it is aimed at.")
    if any(is_web_chat(url, own_sites) for url in (page_url, *action.frames, action.url or "")):
        return Decision("deny", "The agent never touches your chats on AI sites.")
    findings = [*_address_floors(page_url, action), *_control_floors(action), *_mode_limits(mode, action)]
    findings.append(Decision("allow", "Nothing about this action needs your approval."))
    return min(findings, key=lambda finding: ("deny", "ask", "allow").index(finding.verdict))


def _address_floors(page_url: str, action: Action) -> Iterator[Decision]:
    page = parse_address(page_url)
    if not (VERBS[action.verb] is Effect.NAVIGATE and _EMPTY_TAB.fullmatch(page_url)):
        yield from _place_floors(page, start=page)
    # A frame with an opaque origin reports it as "null".
    if any(frame != "null" and parse_address(frame) is None for frame in action.frames):
        yield Decision("deny", "The address of a frame is not valid.")
    if action.url is None:
        return
    destination = parse_address(action.url)
    yield from _place_floors(destination, start=page)
    if destination and page and VERBS[action.verb] is Effect.READ and destination.origin != page.origin:
        yield Decision("ask", "This reads another site, where you may be signed in.")
    if destination and VERBS[action.verb] is Effect.PRESS and not action.follows_link:
        if _PAYMENT_PATH.search(destination.path):
            yield Decision("deny", "This control leads to a payment. Do that step yourself.")
        if page and destination.origin != page.origin:
            yield Decision("ask", "This control sends data to another site.")


def _place_floors(place: Address | None, start: Address | None) -> Iterator[Decision]:
    if place is None:
        yield Decision("deny", "The address is not valid.")
    elif place.scheme in ("blob", "data"):
        yield Decision("ask", "This address holds a document that a page made.")
    elif not place.is_web:
        yield Decision("deny", "The agent works on web pages only, not on files, scripts or the browser's own pages.")
    elif place.is_private and (start is None or place.origin != start.origin):
        yield Decision("deny", "This address is on your own machine or network, and the task did not start there.")


def _control_floors(action: Action) -> Iterator[Decision]:
    effect, target = VERBS[action.verb], action.target
    if effect in (Effect.READ, Effect.NAVIGATE) or action.only_moves:
        return
    if action.verb == "press" and (action.key != "Enter" or not target):
        yield Decision("ask", "A key can be a shortcut for anything on this site.")
    if not target:
        return
    is_field = target.role in _FIELD_ROLES
    if action.verb in ("fill", "fill_form", "select") or (action.verb == "press" and (is_field or target.type)):
        kind = sensitive_kind(target.type, target.autocomplete, target.name)
        if kind in _NEVER_TYPED:
            yield Decision("deny", f"The agent never enters {_NEVER_TYPED[kind]}. Fill this field yourself.")
        elif kind:
            yield Decision("ask", "This field asks for sensitive details.")
    if target.type.lower() == "file":
        yield Decision("ask", "This uploads a file.")
    if action.verb != "click" and (is_field or (effect is Effect.FILL and target.role not in ("button", "link"))):
        return
    # The label of a field, like a headline, is often a whole sentence about something else.
    names_subject = target.role in ("link", *_TOGGLE_ROLES, *_FIELD_ROLES)
    if says_pay(target.name, names_subject):
        yield Decision("deny", "The agent never pays, orders or checks out. Do that step yourself.")
    elif says_commit(target.name, names_subject):
        yield Decision("ask", "This may send, publish, delete or commit to something.")
    elif not names_subject and not re.search("[A-Za-z0-9]", target.name):
        yield Decision("ask", "This control has no name that shows what it does.")


def _mode_limits(mode: str, action: Action) -> Iterator[Decision]:
    effect, target = VERBS[action.verb], action.target
    doubtful = any(_control_floors(action))
    if effect in (Effect.READ, Effect.NAVIGATE) or action.only_moves or (action.follows_link and not doubtful):
        return
    submits = action.verb == "press" or (target is not None and target.type.lower() in ("submit", "image"))
    is_final = effect is Effect.PRESS and (doubtful or submits)
    fills = effect is Effect.FILL or (target is not None and target.role in (*_TOGGLE_ROLES, "option"))
    if mode == "readonly":
        yield Decision("deny", "In this mode the agent only reads and navigates.")
    elif mode == "compose" and (fills or is_final):
        yield Decision("deny", "In this mode you fill and submit forms yourself.")
    elif mode == "no-submit" and is_final:
        yield Decision("deny", "In this mode the final click is yours.")
    elif mode == "ask":
        yield Decision("ask", "This is the first change on this site.")
