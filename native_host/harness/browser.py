"""A browser made of dictionaries, which answers a real host's `browser.*` questions and plays the user.

It refuses nothing by itself, so what its sites log is what the host alone let through.
"""

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from urllib.parse import urlencode, urljoin

from native_host.errors import Fault, SidekeepError
from native_host.guards.addresses import parse_address, without_query
from native_host.guards.fields import sensitive_kind
from native_host.harness.wire import Host, Json

USER_TAB = 1
_PATIENCE_SECONDS = 600


@dataclass(frozen=True)
class Form:
    action: str
    method: str = "post"
    is_search: bool = False


@dataclass
class Element:
    role: str
    name: str
    value: str = ""
    type: str = ""
    """`submit` makes a button submit its form."""
    autocomplete: str = ""
    href: str = ""
    new_tab: bool = False
    form: Form | None = None
    states: list[str] = field(default_factory=list)
    options: list[str] = field(default_factory=list)
    live: Json = field(default_factory=dict)
    """Fields of its description to override, such as `labels`, or a `name` that differs from the outline's."""
    on_click: "Callable[[Page], object] | None" = None
    """The page's script. It gets the loaded copy of the page."""
    cues: dict[str, str] = field(default_factory=dict)
    """Its cues besides role and name, such as `{"selector": "#mail"}`."""

    def all_cues(self) -> list[Json]:
        others = ({"by": by, "text": text} for by, text in self.cues.items())
        return [{"by": "role", "text": self.name, "role": self.role}, *others]


@dataclass
class Page:
    text: str = ""
    elements: list[Element] = field(default_factory=list)
    title: str = ""
    redirect: str = ""
    frames: "dict[str, Page]" = field(default_factory=dict)
    signs: Json | None = None
    selection: str = ""
    on_wait: "Callable[[Page], object] | None" = None
    """What the page's script does while a run waits for it."""


class Request(NamedTuple):
    """What a site saw. Besides `get` and `post`, the method is `click`, `fill`, `select`, `check` or `press`."""

    method: str
    url: str
    data: str = ""


@dataclass
class _Tab:
    id: int
    url: str
    page: Page
    document: int = 0
    focus: str = ""

    def frames(self, origins: Sequence[str] | None = None) -> Iterator[tuple[str, str, Page]]:
        """The prefix of its refs, the address and the page of each frame."""
        for number, (url, page) in enumerate([(self.url, self.page), *self.page.frames.items()]):
            if origins is None or _origin(url) in origins:
                yield f"f{number}e" if number else "e", url, page

    def chain(self, url: str) -> list[str]:
        return [part for each in dict.fromkeys((url, self.url)) for part in (each, _origin(each))]

    def find(self, ref: str) -> tuple[str, Page, Element] | None:
        for prefix, url, page in self.frames():
            for number, element in enumerate(page.elements, 1):
                if ref == f"{prefix}{number}":
                    return url, page, element
        return None

    def shown(self) -> Json:
        return {"id": self.id, "url": self.url, "title": self.page.title, "ours": self.id > USER_TAB}


class FakeBrowser:
    def __init__(self, host: Host, pages: Mapping[str, Page], cookies: Sequence[str] | None = ()) -> None:
        """`pages` are by address, with or without a query. `cookies` are host names."""
        self.host, self.pages, self.cookies = host, dict(pages), cookies
        self.log: list[Request] = []
        self.approve: str | Callable[[Json], str] = "decline"
        """The user's choice for each `agent.approve`."""
        self.reply: Json = {"text": "I do not know."}
        self.on_message: Callable[[str, Json], object] = self.resume_when_handed_over
        """Hears each question and notification, before it is answered."""
        self.heard: list[tuple[str, Json]] = []
        self.rules: Json | None = None
        self.request = 0
        self.tabs: dict[int, _Tab] = {}
        self._numbers = itertools.count(USER_TAB + 1)
        self._tickets: dict[str, str] = {}

    def run(self, task: str, page_url: str, **params: Any) -> Json:
        self.tabs[USER_TAB], self.rules = _Tab(USER_TAB, page_url, self._page(page_url)), None
        return self._serve("agent.run", task=task, page_url=page_url, page_tab=USER_TAB, **params)

    def replay(self, id: str, values: Mapping[str, str], **params: Any) -> Json:
        self.rules = None
        return self._serve("recipe.run", id=id, values=dict(values), **params)

    def click_as_user(self, tab: int, name: str) -> None:
        ref = next(f"e{at}" for at, each in enumerate(self.tabs[tab].page.elements, 1) if each.name == name)
        self._tickets["user"], self.rules = ref, None
        self._act({"tab": tab, "verb": "click", "value": "", "ticket": "user"})

    def _serve(self, called: str, **params: Any) -> Json:
        self.request = self.host.start(called, **params)
        while (message := self.host.receive(_PATIENCE_SECONDS)).get("id") != self.request:
            if method := message.get("method"):
                self.heard.append((method, message["params"]))
                self.on_message(method, message["params"])
            if method and "id" in message:
                self.host.send({"id": message["id"], "result": self._answer(method, message["params"])})
        if error := message.get("error"):
            raise SidekeepError(Fault(error["data"]["kind"]), error["message"])
        return dict(message["result"])

    def open_for_user(self, url: str) -> int:
        """Another tab of the user's own."""
        tab = _Tab(-next(self._numbers), url, self._page(url))
        self.tabs[tab.id] = tab
        return tab.id

    def control(self, command: str, **params: Any) -> None:
        self.host.start("agent.control", request=self.request, command=command, **params)

    def resume_when_handed_over(self, method: str, params: Json) -> None:
        if method == "agent.state" and params["state"] == "handed_over":
            self.control("resume")

    def got(self, method: str) -> list[Json]:
        """The parameters of each message of this method, such as `agent.approve`."""
        return [params for name, params in self.heard if name == method]

    def _answer(self, method: str, params: Json) -> Json:
        match method:
            case "consent.ask":
                return self.host.consent
            case "agent.approve":
                return {"choice": self.approve(params) if callable(self.approve) else self.approve}
            case "agent.question":
                return self.reply
            case "recipe.reached":
                return {}
            case "browser.cookies":
                return {"hosts": self.cookies}
            case "browser.confine":
                self.rules = params
                return {}
            case "browser.tabs":
                return {"tabs": [tab.shown() for tab in self.tabs.values()]}
        if params["tab"] is not None and params["tab"] not in self.tabs:
            return _trouble("gone")
        return {"look": self._look, "describe": self._describe, "act": self._act, "go": self._go}[method[8:]](params)

    def _look(self, params: Json) -> Json:
        tab, tier = self.tabs[params["tab"]], params["tier"]
        frames = list(tab.frames(params["origins"]))
        sight: Json = {"tab": tab.shown(), "document": str(tab.document), "signs": tab.page.signs}
        sight["unread"] = [url for _, url, _ in tab.frames() if _origin(url) not in params["origins"]]
        if tier in ("text", "selection"):
            text = "\n".join(page.text if tier == "text" else page.selection for _, _, page in frames)
            kind = "page" if tier == "text" else tier
            sight["text"] = {"kind": kind, "text": text, "url": tab.url, "title": tab.page.title}
            sight["text"]["signs"] = tab.page.signs
        elif tier in ("controls", "cues"):
            sight["outline"] = [
                {"frames": tab.chain(url), "entries": list(_entries(prefix, url, page, tier == "cues"))}
                for prefix, url, page in frames
            ]
        elif tier == "screenshot":
            sight["image"] = "/9j/4AAQSkZJRg=="
        return sight

    def _describe(self, params: Json) -> Json:
        tab = self.tabs[params["tab"]]
        if not (found := tab.find(ref := params["ref"] or tab.focus)):
            return _trouble("gone") if ref else {}
        url, page, element = found
        kinds = {id(each): sensitive_kind(each.type, each.autocomplete, each.name) or "" for each in page.elements}
        form = element.form and {
            "action": urljoin(url, element.form.action),
            "method": element.form.method,
            "is_search": element.form.is_search,
            "sensitive": [kinds[id(each)] for each in page.elements if each.form == element.form and kinds[id(each)]],
            "submit_names": [each.name for each in page.elements if (each.form, each.type) == (element.form, "submit")],
        }
        self._tickets[ticket := f"ticket-{next(self._numbers)}"] = ref
        described = {
            "ref": ref, "role": element.role, "name": element.name, "labels": [], "type": element.type,
            "autocomplete": element.autocomplete, "sensitive": kinds[id(element)],
            "href": element.href and urljoin(url, element.href), "download": False,
            "submits": bool(form) and element.type == "submit", "form": form,
            "page_has_card_fields": "card" in kinds.values(), "frame_urls_nearby": list(page.frames),
            "frames": tab.chain(url),
        }  # fmt: skip
        return {"element": described | element.live, "ticket": ticket, "cues": element.all_cues()}

    def _act(self, params: Json) -> Json:
        tab, verb, value = self.tabs[params["tab"]], params["verb"], params["value"]
        if not (found := tab.find(ref := self._tickets.pop(params["ticket"], ""))):
            return {"tab": tab.shown()} if verb in ("scroll", "press") else _trouble("changed")
        (url, page, element), tab.focus = found, ref
        if verb != "scroll":
            self.log.append(Request(verb, url, value or element.name))
        if verb in ("fill", "select"):
            element.value = value
        elif verb == "check":
            element.states = ["checked"] * (value == "true")
        elif verb == "click" and element.on_click:
            element.on_click(page)
        elif verb == "click" and element.href:
            return self._load(None if element.new_tab else tab, urljoin(url, element.href), opener=tab)
        elif element.form and ((verb, value) == ("press", "Enter") or (verb, element.type) == ("click", "submit")):
            data = urlencode({each.name: each.value for each in page.elements if each.form == element.form})
            action = urljoin(url, element.form.action)
            return (
                self._load(tab, f"{action}?{data}") if element.form.method == "get" else self._load(tab, action, data)
            )
        return {"tab": tab.shown()}

    def _go(self, params: Json) -> Json:
        if params["verb"] in ("open_tab", "navigate"):
            return self._load(self.tabs[params["tab"]] if params["verb"] == "navigate" else None, params["url"])
        if params["verb"] == "close_tab":
            del self.tabs[params["tab"]]
            return {}
        if params["verb"] == "wait" and (page := self.tabs[params["tab"]].page).on_wait:
            page.on_wait(page)
        return {"tab": self.tabs[params["tab"]].shown()}

    def _load(self, tab: _Tab | None, url: str, posted: str | None = None, opener: _Tab | None = None) -> Json:
        while not self._blocks(url):
            self.log.append(Request("get" if posted is None else "post", url, posted or ""))
            if not (page := self._page(url)).redirect:
                loaded = _Tab(tab.id if tab else next(self._numbers), url, page, next(self._numbers))
                self.tabs[loaded.id] = loaded
                return (
                    {"tab": opener.shown(), "opened": [loaded.shown()]}
                    if opener and not tab
                    else {"tab": loaded.shown()}
                )
            url, posted = urljoin(url, page.redirect), None
        return _trouble("blocked", url) | ({"tab": stays.shown()} if (stays := tab or opener) else {})

    def _blocks(self, url: str) -> bool:
        if (rules := self.rules) is None or rules["lifted"]:
            return False
        if (address := parse_address(url)) is None or (
            address.is_private and address.origin != rules["private_origin"]
        ):
            return True
        chats = (each.partition("/") for each in rules["web_chats"])
        return any(address.is_under(host) and address.path.startswith(f"/{path}") for host, _, path in chats) or (
            rules["only_origins"] is not None and address.origin not in rules["only_origins"]
        )

    def _page(self, url: str) -> Page:
        return deepcopy(self.pages.get(url) or self.pages.get(without_query(url)) or Page("Not found"))


def _entries(prefix: str, url: str, page: Page, with_cues: bool) -> Iterator[Json]:
    for number, each in enumerate(page.elements, 1):
        yield {
            "ref": "" if each.role in ("heading", "text") else f"{prefix}{number}", "role": each.role,
            "name": each.name, "value": each.value, "states": each.states, "options": each.options,
            "href": each.href and urljoin(url, each.href), "cues": each.all_cues() if with_cues else [],
        }  # fmt: skip


def _origin(url: str) -> str:
    return address.origin if (address := parse_address(url)) else "null"


def _trouble(kind: str, url: str = "") -> Json:
    return {"trouble": {"kind": kind, "message": f"The browser says: {kind}.", "url": url}}
