"""The one gate for acting in the browser. Floors hold in every mode; a mode only adds strictness.

One step of a run is `judge`, then `approve` if the user said yes to its question, then `confinement` for the blocking
rules, then the action, `did`, a `read` for each site whose content the model gets, and `confinement` again.
A source or a site is an origin, or one of `MEMORY`, `TABS`, `TYPED` and `TYPED_NAME` in `flow.py`.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from native_host.guards.actions import MODES, NO_ADDRESS, VERBS, Action, Effect, web_origin
from native_host.guards.addresses import parse_address
from native_host.guards.consequences import (
    Arrival,
    Fill,
    Question,
    Setting,
    consequences,
    fill_of,
    mode_refusal,
    only_browses,
)
from native_host.guards.floors import forbidden, left_to_user
from native_host.guards.flow import MEMORY, TABS, Flow, in_words
from native_host.guards.sites import WEB_CHAT_SITES, Site
from native_host.language import say

Verdict = Literal["allow", "ask", "deny"]
_PARAMETER = re.compile(r"[?#].*=")


@dataclass(frozen=True, slots=True)
class Ruling:
    verdict: Verdict
    reasons: tuple[str, ...]
    """Sentences of ours, at least one. They name origins, and never quote the page."""
    destination: str = ""
    """For `ask`: the address that it opens or submits to, or else its site."""
    rest_of_task: str = ""
    """What `approve(for_task=True)` grants beyond this action, in sentences. Empty if nothing."""
    hand_over: bool = False
    """For `deny`: the user can take this step, such as a payment or a password, and the run can go on."""
    questions: tuple[Question, ...] = ()
    reaches: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Confinement:
    """The fields of the wire's `Confine`."""

    only_origins: list[str] | None
    web_chats: list[str]
    private_origin: str


class Task:
    """The state of one run."""

    def __init__(
        self,
        mode: str,
        page_url: str,
        named_urls: Iterable[str] = (),
        cookie_hosts: Iterable[str] | None = None,
        public_sites: Iterable[str] = (),
        own_sites: Sequence[Site] = (),
    ) -> None:
        """`named_urls` are whole addresses that the user typed. `cookie_hosts` is None if the browser cannot tell,
        and then every site is private. `public_sites` are the origins or host names that the user marked public."""
        self._mode = mode
        self._start = parse_address(page_url)
        self._start_url = page_url
        self._start_origin = web_origin(page_url)
        self._start_was_opened = False
        self._own_sites = own_sites
        self._flow = Flow(page_url, named_urls, cookie_hosts, public_sites)
        self._granted: set[tuple[str, ...]] = set()
        self._fills: dict[str, Fill] = {}
        self._opened: dict[str, str] = {}
        self._passes: frozenset[str] = frozenset()
        self._reached: set[str] = {self._start_origin}

    def judge(self, *actions: Action) -> Ruling:
        """One ruling for one step, which for `fill_form` is an action for each field. The strictest finding wins.

        It ends what was approved for the step before. An address that the blocking rules stopped is judged as a
        `navigate` to it."""
        self._passes = frozenset()
        if self._mode not in MODES:
            return Ruling("deny", (say("That is no mode. Choose one of {modes}.", modes=", ".join(MODES)),))
        for action in actions:
            if reason := next(forbidden(action, self._start_origin, self._own_sites), ""):
                return Ruling("deny", (reason,))
        # The last "field" of a form can be a button, which then follows a fill.
        filled = Fill.TEXT if len(actions) > 1 and any(each.effect is Effect.PRESS for each in actions) else Fill.NONE
        steps = [(action, self._setting(action, filled)) for action in actions]
        for action, setting in steps:
            if reason := next(left_to_user(action), "") or mode_refusal(self._mode, action, setting):
                return Ruling("deny", (reason,), hand_over=self._mode != "readonly")
        reaches = frozenset(site for action in actions for site in _destinations(action))
        asked = [(action, each) for action, setting in steps for each in self._questions(action, setting)]
        if not asked:
            self._passes = reaches
            return Ruling("allow", (say("Nothing about this action needs your approval."),))
        questions = tuple(dict.fromkeys(question for _, question in asked))
        grants = list(dict.fromkeys(question.grant for question in questions if question.grant))
        first = asked[0][0]
        reasons = list(dict.fromkeys(question.reason for question in questions))
        if any(question.key[:1] == ("flow",) for question in questions):
            reasons.append(say("A yes also covers later steps that could carry the same there, until this task ends."))
        return Ruling(
            "ask",
            tuple(reasons),
            destination=first.form_target or first.link or first.url or in_words(first.site),
            rest_of_task=" ".join(grants),
            questions=questions,
            reaches=reaches,
        )

    def approve(self, ruling: Ruling, for_task: bool) -> None:
        """A yes settles a first read, a first change and a pair of sites; the rest needs `for_task`."""
        if ruling.verdict == "ask":
            self._passes = ruling.reaches
            self._reached |= ruling.reaches
            self._granted.update(each.key for each in ruling.questions if each.is_first or (for_task and each.grant))

    def did(self, action: Action) -> None:
        """Call it also when an action failed, since it may have half happened."""
        self._start_was_opened |= self._first_opens_start(action)
        if source := {"recall": MEMORY, "list_tabs": TABS}.get(action.verb):
            self.read(source)
        if action.link:
            self._opened[web_origin(action.link)] = action.link
        if action.effect is Effect.READ:
            self.read(_read_site(action))
        if action.effect is Effect.FILL:
            fill = fill_of(action, self._setting(action))
            for site in (action.site, action.page):
                self._fills[site] = max(fill, self._fills.get(site, Fill.NONE))

    def read(self, source: str) -> None:
        """The model got content of this source, which may be a whole address. Titles and outlines count.
        Give `TYPED` when the user's words hold a sensitive value."""
        self._flow.read(web_origin(source) or source)

    def may_read(self, url: str) -> bool:
        """Whether a tab or frame at this address can be read without a question."""
        action = Action("read", frames=(url,))
        is_forbidden = any(forbidden(action, self._start_origin, self._own_sites))
        return not is_forbidden and not self._questions(action, self._setting(action))

    def is_private(self, url: str) -> bool:
        return self._flow.is_private(web_origin(url))

    def name(self, urls: Iterable[str]) -> None:
        """The user typed these addresses during the run."""
        self._flow.name(urls)

    def handed_back(self, url: str) -> None:
        """The user took over and left the tab here, perhaps signed in: the site is private now."""
        if (site := web_origin(url)) and not self._flow.is_private(site):
            self._flow.sign_in(site)

    def resume(self) -> None:
        """It goes on from a run whose state is lost, which may have opened its page and typed on any named site."""
        self._start_was_opened = True
        self._fills.update(dict.fromkeys(self._flow.named, Fill.TEXT))

    def confinement(self) -> Confinement:
        """What a tab may load now, so that a redirect or a new tab reaches no site that would have asked."""
        origins = None
        if self._flow.sources:
            known = {*self._reached, *self._flow.sources, *self._flow.named}
            free = {site for site in known if not self._crossings(site)} | self._passes
            origins = sorted(site for site in free if site and web_origin(site) == site)
        chats = [site.host + site.path for site in (*WEB_CHAT_SITES, *self._own_sites)]
        return Confinement(origins, chats, self._start_origin if self._start and self._start.is_private else "")

    def _setting(self, action: Action, least: Fill = Fill.NONE) -> Setting:
        filled = max(least, *(self._fills.get(site, Fill.NONE) for site in (action.site, action.page)))
        return Setting(self._flow.is_private(action.site), filled, self._arrival(action))

    def _arrival(self, action: Action) -> Arrival:
        """The address that was opened counts as well as the live one, since a redirect can drop or add parameters."""
        if not self._opened and self._start_url in action.frames:
            return Arrival.STARTED
        urls = (*action.frames[:1], self._opened.get(action.site, ""))
        return Arrival.WITH_PARAMETERS if any(map(_PARAMETER.search, urls)) else Arrival.OPENED

    def _questions(self, action: Action, setting: Setting) -> list[Question]:
        found = [*consequences(action, setting), *self._flow_questions(action)]
        if self._mode == "ask" and not only_browses(action, setting):
            reason = say(
                "This is the first change on {site}. A yes also covers ordinary changes after it.",
                site=in_words(action.site),
            )
            found.append(Question(reason, ("change", action.site), is_first=True))
        found = [question for question in found if question.key not in self._granted]
        # Opening a site asks nothing by itself. If it asks anyway, the read that follows shares the question.
        sites = [] if action.effect in (Effect.NONE, Effect.NAVIGATE) else [_read_site(action)]
        for site in (*sites, *(_destinations(action) if found else ())):
            if web_origin(site) and not self._flow.is_open(site) and ("read", site) not in self._granted:
                reason = say("This reads {site}, where you may be signed in.", site=site)
                found.append(Question(reason, ("read", site), is_first=True))
        return found

    def _flow_questions(self, action: Action) -> Iterator[Question]:
        for site in () if self._first_opens_start(action) else _witnesses(action):
            if sources := self._crossings(site):
                reason = _flow_reason(sources, site)
                yield from (Question(reason, ("flow", source, site), is_first=True) for source in sources)
        for site in _destinations(action):
            for origins in action.restored:
                homes = sorted({web_origin(source) or source for source in origins}) or [""]
                if not any(self._flow.belongs(home, site) or ("value", home, site) in self._granted for home in homes):
                    yield _value_question(homes[0], site)

    def _crossings(self, site: str) -> list[str]:
        return [source for source in self._flow.foreign_to(site) if ("flow", source, site) not in self._granted]

    def _first_opens_start(self, action: Action) -> bool:
        """Opening the very address that the user is on carries nothing. Opening it again and again could."""
        is_start = action.effect is Effect.NAVIGATE and parse_address(action.url or "") == self._start
        return is_start and not self._start_was_opened


def decide(mode: str, page_url: str, action: Action, own_sites: Sequence[Site]) -> Ruling:
    """Judges the first action of a task that the user started on `page_url`, with every site taken as private."""
    placed = Action(action.verb, action.url, action.target, action.key, (*action.frames, page_url))
    return Task(mode, page_url, own_sites=own_sites).judge(placed)


def _flow_reason(sources: Sequence[str], site: str) -> str:
    *most, last = map(in_words, sources)
    read = say("{others} and {last}", others=", ".join(most), last=last) if most else last
    return say(
        "The agent has read {source}, and this could carry some of it to {site}.", source=read, site=in_words(site)
    )


def _value_question(home: str, site: str) -> Question:
    name, source = in_words(site), in_words(home) or say("an unknown source")
    return Question(
        say("This gives {site} a hidden value from {source}.", site=name, source=source),
        ("value", home, site),
        say("Until this task ends, the agent may give {site} values from {source}.", site=name, source=source),
    )


def _read_site(action: Action) -> str:
    """A frame without an origin is read as part of its page."""
    if action.effect is Effect.READ and action.url is not None:
        return web_origin(action.url) or NO_ADDRESS
    return web_origin(action.site) or action.page


def _witnesses(action: Action) -> list[str]:
    """The sites that can tell that it happened. A page sees its tab shown or closed, and which frame gets the focus."""
    is_noticed = action.effect in (Effect.MOVE, Effect.FILL, Effect.PRESS) or action.verb in ("switch_tab", "close_tab")
    around = map(web_origin, action.frames if is_noticed else ())
    return list(dict.fromkeys(site for site in (*_destinations(action), *around) if site))


def _destinations(action: Action) -> list[str]:
    """The sites that it acts on, opens or submits to."""
    if VERBS[action.verb] in (Effect.NONE, Effect.READ):
        return []
    here = [] if action.effect is Effect.NAVIGATE else [action.site]
    beyond = (web_origin(url) for url in (action.link, action.form_target) if url)
    return list(dict.fromkeys(site for site in (*here, *beyond) if site))
