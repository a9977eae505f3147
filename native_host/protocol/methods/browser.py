"""What the host asks of the browser during an agent's run. Every reply is outside text."""

from typing import Literal

from msgspec import Struct

from native_host.guards.exposure import Signs
from native_host.protocol.catalog import Empty, Method, Params
from native_host.protocol.methods.core import RequestId
from native_host.protocol.recipes import Cue
from native_host.protocol.turns import Attachment


class Tab(Params):
    id: int
    url: str
    """Whole and live. The host removes query and fragment before a model sees it."""
    title: str
    ours: bool
    """Opened by this run, in its window. Only these can be acted in, switched to or closed."""


class Trouble(Params):
    """Why the browser could not do what was asked."""

    kind: Literal["no_access", "gone", "changed", "refused", "blocked", "unreachable", "failed"]
    message: str
    """In the extension's words, never the page's."""
    url: str = ""
    """For `blocked`: the address that the blocking rules stopped. For `no_access`: the page."""


class OutlineEntry(Params):
    """A control, or a heading or short label that places the controls after it."""

    ref: str
    """Stable while the element and its document live, and unique in the tab. Empty for plain text."""
    role: str
    name: str
    value: str = ""
    """Never that of a sensitive field."""
    states: list[str] = []
    """Such as `checked`, `disabled`, `expanded`, `selected`, `required`, `withheld`, `offscreen`."""
    options: list[str] = []
    href: str = ""
    cues: list[Cue] = []
    """Only at the tier `cues`."""


class Repeat(Params):
    """Entries that are left out, since the run's last outline had them."""

    at: int
    """Where they go among this frame's entries, those left out included."""
    start: int
    """Where they are among the last outline's entries, of all its frames."""
    count: int


class OutlinedFrame(Params):
    frames: list[str]
    """The live address and origin of this frame, then those of each frame above it."""
    entries: list[OutlineEntry]
    repeats: list[Repeat] = []


class InPage(Struct, kw_only=True):
    """A question that reaches into a page."""

    own_chats: list[str] | None = None
    """The hosts of the web chats that the user added, read for this question. Null if they cannot be read."""


class LookAt(InPage):
    request: RequestId
    tab: int
    tier: Literal["address", "text", "selection", "controls", "cues", "screenshot"]
    """`cues` is `controls`, each with its cues."""
    origins: list[str]
    """The frame origins that the gate has cleared. Any other frame is left unread and named in `unread`."""
    holds_last: bool = False
    """Whether the host has the run's last outline, so that this one may use `repeats`."""


class Sight(Params):
    tab: Tab | None = None
    document: str = ""
    """Changes when the tab loads another document."""
    text: Attachment | None = None
    outline: list[OutlinedFrame] = []
    image: str = ""
    """A JPEG in base64."""
    unread: list[str] = []
    """The addresses of frames that were left out or are out of reach."""
    trouble: Trouble | None = None
    signs: Signs | None = None
    """With the controls: the page's signs, as a capture has them. Without any, the outline is redacted as private."""


class ElementRef(InPage):
    request: RequestId
    tab: int
    ref: str
    """Empty for the element that has the focus."""


class LiveForm(Params):
    action: str
    """Where it would go if submitted through this element."""
    method: Literal["get", "post", "dialog"]
    is_search: bool
    sensitive: list[str]
    """The kinds of sensitive field in it."""
    submit_names: list[str]
    """The names of its submit buttons, the default one first: what Enter would press."""


class LiveElement(Params):
    """All that the gate judges an element by."""

    ref: str
    role: str
    name: str
    labels: list[str]
    """Its other wordings: visible text, value, title, alt, icon names, and those of a control around it."""
    type: str
    autocomplete: str
    sensitive: str
    """The kind, by the one function for sensitive fields, or empty."""
    href: str
    download: bool
    submits: bool
    form: LiveForm | None
    page_has_card_fields: bool
    frame_urls_nearby: list[str]
    """The addresses of the frames in its document, among which may be a payment service's."""
    frames: list[str]
    """The live address and origin of its frame, then those of each frame above it."""


class Described(Params):
    element: LiveElement | None = None
    ticket: str = ""
    """Names this description in the content script, for one action."""
    trouble: Trouble | None = None
    cues: list[Cue] = []


class Act(InPage):
    """An action that the gate has allowed. The content script spends the ticket, and refuses if anything changed."""

    request: RequestId
    tab: int
    verb: Literal["click", "fill", "select", "check", "press", "scroll"]
    ticket: str
    value: str
    """The text, the option's label, `true` or `false`, the key, or `up`, `down`, `top`, `bottom` or `into_view`."""


class Go(Struct):
    request: RequestId
    verb: Literal["open_tab", "navigate", "switch_tab", "close_tab", "wait"]
    tab: int | None
    url: str


class Outcome(Params):
    """Sent once the page has settled."""

    tab: Tab | None = None
    opened: list[Tab] = []
    """New tabs that the action caused."""
    trouble: Trouble | None = None


class Confine(Struct):
    """Blocking rules for the run's tabs, and for any tab that they open, in force before the reply."""

    request: RequestId
    only_origins: list[str] | None
    """A tab may load these origins alone; null for any that is not forbidden."""
    web_chats: list[str]
    """Forbidden: host names, with their subdomains, each with an optional path."""
    private_origin: str
    """Private addresses are forbidden, except this origin."""
    lifted: bool
    """While the user has taken over, nothing is blocked."""


class OfRun(Struct):
    request: RequestId


class Tabs(Params):
    tabs: list[Tab]
    """Without web-chat sites and browser pages."""


class Cookies(Params):
    hosts: list[str] | None
    """The domains for which the browser holds cookies, and nothing of the cookies. Null if it cannot tell."""


METHODS = [
    Method("browser.look", LookAt, Sight, "Reads a tab at one tier.", from_host=True),
    Method("browser.describe", ElementRef, Described, "Describes a live element for the gate.", from_host=True),
    Method("browser.act", Act, Outcome, "Acts once on a described element.", from_host=True),
    Method("browser.go", Go, Outcome, "Opens, moves, switches or closes a tab of the run, or waits.", from_host=True),
    Method("browser.confine", Confine, Empty, "Sets the blocking rules of the run.", from_host=True),
    Method("browser.tabs", OfRun, Tabs, "Lists the open tabs.", from_host=True),
    Method("browser.cookies", OfRun, Cookies, "Asked once, before the run's first step.", from_host=True),
]
