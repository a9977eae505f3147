"""An action in the browser, as the gate sees it: facts, and what they add up to. The rules are in `task.py`."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from native_host.guards.addresses import parse_address
from native_host.guards.fields import sensitive_kind
from native_host.language import later

MODES = ("readonly", "compose", "no-submit", "ask", "allow")
NO_ADDRESS, THIS_TAB = later("a document without an address"), later("this tab")
"""They stand for a site where there is no origin."""


class Effect(Enum):
    NONE = auto()
    """It involves no page."""
    READ = auto()
    NAVIGATE = auto()
    MOVE = auto()
    """It scrolls or moves the focus, which a page can observe."""
    FILL = auto()
    PRESS = auto()


VERBS = {
    **dict.fromkeys(("list_tabs", "close_tab", "wait", "extract", "recall", "ask_user", "done"), Effect.NONE),
    **dict.fromkeys(("read", "read_selection", "read_tab", "find", "switch_tab", "screenshot"), Effect.READ),
    **dict.fromkeys(("navigate", "open_tab"), Effect.NAVIGATE),
    "scroll": Effect.MOVE,
    **dict.fromkeys(("fill", "fill_form", "select", "check"), Effect.FILL),
    **dict.fromkeys(("click", "press"), Effect.PRESS),
}
TEXT_ROLES = ("textbox", "searchbox", "combobox")
CHOICE_ROLES = ("checkbox", "radio", "switch", "option", "listbox", "spinbutton", "slider")
_FIELD_ROLES = (*TEXT_ROLES, "listbox", "spinbutton", "slider")
_TICKED_ROLES = (*CHOICE_ROLES, "menuitemcheckbox", "menuitemradio")
_BUTTON_TYPES = ("", "button", "submit", "image", "reset")
_LEAVING_KEYS = re.compile(r"(?:Shift\+)?Tab|Escape")
_MOVING_KEYS = re.compile(r"Home|End|Page(?:Up|Down)|Arrow(?:Up|Down|Left|Right)")
_EDITING_KEYS = re.compile(r"[^\r\n]|Space|Backspace|Delete")
_GOES_NOWHERE = re.compile(r"|#|javascript: ?(?:void ?\(?0?\)?)?;?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Form:
    action: str
    method: str
    is_search: bool = False
    sensitive: tuple[str, ...] = ()
    submit_names: tuple[str, ...] = ()
    """The default button first."""


@dataclass(frozen=True, slots=True)
class Control:
    """Its fields are those of the wire's `LiveElement`: `msgspec.convert(element, Control, from_attributes=True)`."""

    role: str
    name: str
    type: str = ""
    autocomplete: str = ""
    labels: tuple[str, ...] = ()
    sensitive: str = ""
    href: str | None = None
    """None where it is not known."""
    download: bool = False
    submits: bool = False
    form: Form | None = None
    page_has_card_fields: bool = False
    frame_urls_nearby: tuple[str, ...] = ()

    @property
    def is_button(self) -> bool:
        return self.submits or self.type.lower() in ("submit", "image") or self.role == "button"

    @property
    def is_field(self) -> bool:
        return self.role in _FIELD_ROLES and not self.is_button

    @property
    def names_subject(self) -> bool:
        """The label of a field, like a headline, is often a whole sentence about something else."""
        return self.role in ("link", *TEXT_ROLES, *CHOICE_ROLES) and not self.is_button

    @property
    def kind(self) -> str:
        """The kind of sensitive field that it is, if any."""
        return sensitive_kind(self.type, self.autocomplete, self.name) or self.sensitive


@dataclass(frozen=True, slots=True)
class Action:
    verb: str
    url: str | None = None
    """The address to open or the tab to read, with markers restored. A live control brings its own."""
    target: Control | None = None
    """For `press`, the element that gets the key."""
    key: str = ""
    frames: tuple[str, ...] = ()
    """Where it happens: the live address and origin of its frame, then those of each frame above it. For a whole tab,
    its address. Empty for `navigate`, `open_tab` and the verbs that involve no page."""
    restored: tuple[frozenset[str], ...] = ()
    """For each marker that was restored in its arguments, every source in which that value was met."""

    @property
    def effect(self) -> Effect:
        """By what it does to this control, since one verb can stand in for another."""
        effect, target = VERBS[self.verb], self.target
        if self.verb == "press":
            return self._effect_of_key()
        if effect is Effect.FILL and self.verb != "fill" and target and (target.is_button or target.role == "link"):
            return Effect.PRESS
        if self.verb == "check" and target and target.role not in _TICKED_ROLES:
            return Effect.PRESS
        if self.verb == "click" and target and target.role in CHOICE_ROLES and not target.is_button:
            return Effect.FILL
        return effect

    def _effect_of_key(self) -> Effect:
        role = self.target.role if self.target and not self.target.is_button else ""
        if _LEAVING_KEYS.fullmatch(self.key):
            return Effect.MOVE
        if _MOVING_KEYS.fullmatch(self.key):
            return Effect.FILL if role in ("combobox", *CHOICE_ROLES) else Effect.MOVE
        # On a row or its box, a letter or Delete is the application's shortcut.
        edits = role in (*TEXT_ROLES, "spinbutton") and _EDITING_KEYS.fullmatch(self.key)
        ticks = role in CHOICE_ROLES and self.key in (" ", "Space")
        return Effect.FILL if edits or ticks else Effect.PRESS

    @property
    def is_enter_in_field(self) -> bool:
        target = self.target
        if self.verb != "press" or not self.key.endswith("Enter") or target is None:
            return False
        is_input = target.type.lower() not in _BUTTON_TYPES
        return is_input or (target.role in (*TEXT_ROLES, *CHOICE_ROLES) and not target.is_button)

    @property
    def is_shortcut(self) -> bool:
        """A key whose effect no control's name tells."""
        if self.verb != "press" or self.effect is not Effect.PRESS:
            return False
        return self.target is None or self.key not in ("Enter", " ", "Space")

    @property
    def submits(self) -> bool:
        target = self.target
        if target is None or self.effect is not Effect.PRESS:
            return False
        by_key = self.is_enter_in_field or (self.is_shortcut and target.form is not None)
        return by_key or target.submits or target.type.lower() in ("submit", "image")

    @property
    def link(self) -> str | None:
        """The address that it opens."""
        target = self.target
        if self.effect is Effect.NAVIGATE:
            return self.url
        if self.effect is not Effect.PRESS or target is None:
            return None
        if target.href is None:
            return self.url if target.role == "link" else None
        document = self.frames[0].partition("#")[0] if self.frames else ""
        stays = _GOES_NOWHERE.fullmatch(target.href) or target.href in (f"{document}#", f"{document}#!")
        return None if stays else target.href

    @property
    def follows_link(self) -> bool:
        """A link without an address is a button."""
        target = self.target
        if self.effect is not Effect.PRESS or target is None or self.is_shortcut or self.submits:
            return False
        return target.role == "link" and (target.href is None or self.link is not None)

    @property
    def form_target(self) -> str | None:
        """The address that it submits to."""
        target = self.target
        if self.effect is not Effect.PRESS:
            return None
        if target is None or target.href is None:
            return None if self.follows_link else self.url
        form = target.form
        if form is None or not self.submits or form.method == "dialog":
            return None
        return None if _GOES_NOWHERE.fullmatch(form.action) else form.action

    @property
    def wordings(self) -> tuple[str, ...]:
        """The names of what it presses. Enter in a field presses the form's default button."""
        target = self.target
        if target is None:
            return ()
        default = target.form.submit_names[:1] if target.form else ()
        if self.is_enter_in_field or (self.is_shortcut and target.is_field):
            return default
        if target.is_field and self.verb != "click":
            return ()
        return (target.name, *target.labels)

    @property
    def names_subject(self) -> bool:
        return self.target is not None and self.target.names_subject and not self.submits

    @property
    def is_named(self) -> bool:
        """A name with no Latin letter or digit is one that we cannot judge."""
        return bool(self.wordings and re.search("[A-Za-z0-9]", self.wordings[0]))

    @property
    def site(self) -> str:
        """The origin of its frame. A frame that has none is a site of its own, as anyone may have written it."""
        origins = (origin for frame in self.frames[:2] if (origin := web_origin(frame)))
        return next(origins, "") or f"{NO_ADDRESS} in {self.page}"

    @property
    def page(self) -> str:
        """The origin of its tab."""
        return next((origin for frame in reversed(self.frames) if (origin := web_origin(frame))), THIS_TAB)

    @property
    def is_search(self) -> bool:
        """Whether it fills or submits a search form that goes to its own site by GET."""
        target = self.target
        form = target.form if target else None
        if target is None or form is None or self.is_shortcut:
            return False
        if not (self.effect is Effect.FILL or self.submits or target.is_field):
            return False
        is_plain = form.is_search and form.method == "get" and not form.sensitive
        return is_plain and web_origin(form.action) == self.site


def web_origin(url: str) -> str:
    """Empty for an address that has none."""
    address = parse_address(url)
    return address.origin if address and address.origin != "null" else ""
