"""Acts on a page's controls: describe the live element, have it judged, and spend its ticket."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import msgspec

from native_host.assistant.agent.oversight import Oversight
from native_host.assistant.agent.sidebar import NotDoneError, in_quotes
from native_host.assistant.agent.tabs import Restored, RunTabs
from native_host.guards.actions import Action, Control, Effect
from native_host.guards.exposure import site_of
from native_host.language import say
from native_host.protocol.methods.browser import Act, Described, ElementRef, Tab

Hand = Literal["click", "fill", "select", "check", "press", "scroll"]
Vet = Callable[[Described, Action], None]
"""A caller's own look at the live element, before the gate's. It raises to refuse."""
_BOXES = ("checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio")
_TICKS = dict.fromkeys(("true", "yes", "on", "1"), "true") | dict.fromkeys(("false", "no", "off", "0"), "false")


@dataclass(frozen=True)
class _Aimed:
    verb: Hand
    value: str
    described: Described
    action: Action

    @property
    def ref(self) -> str:
        return self.described.element.ref if self.described.element else ""

    @property
    def name(self) -> str:
        if (element := self.described.element) is None:
            return say("the page")
        return in_quotes(element.name) if element.name.strip() else say("a control without a name")

    @property
    def entry(self) -> list[str]:
        line = say("{name}: {value}", name=self.name, value=self.value)
        return [line] if self.verb in ("fill", "select", "check") else []

    @property
    def summary(self) -> str:
        name, value = self.name, in_quotes(self.value)
        ticks = self.value == "true"
        return {
            "click": say("Click {name}", name=name),
            "fill": say("Fill {name}", name=name),
            "select": say("Choose {value} in {name}", value=value, name=name),
            "check": say("Tick {name}", name=name) if ticks else say("Clear {name}", name=name),
            "press": say("Press {key} in {name}", key=value, name=name),
            "scroll": say("Scroll {name}", name=name),
        }[self.verb]


class Acting:
    def __init__(self, oversight: Oversight, tabs: RunTabs) -> None:
        self._oversight, self._sidebar, self._tabs = oversight, oversight.sidebar, tabs
        self._entered: dict[tuple[str, ...], dict[str, list[str]]] = {}
        """What was filled into each page, by ref: a question about a later click shows it."""

    async def act(self, verb: Hand, ref: str, value: str, restored: Restored, vet: Vet | None = None) -> None:
        tab = await self._tabs.current()
        aimed = _aimed(tab, verb, value, await self._describe(tab, ref), restored)
        summary = say("Scroll the page") if verb == "scroll" and not ref else aimed.summary
        self._sidebar.update(summary=summary, site=site_of(aimed.action.site), detail=value * (verb == "fill"))
        if vet:
            vet(aimed.described, aimed.action)
        data = aimed.entry
        if aimed.action.effect is Effect.PRESS and not aimed.action.follows_link:
            data += [line for entry in self._entered.get(aimed.action.frames, {}).values() for line in entry]
        await self._tabs.leave_data_page_to_user(aimed.action)
        await self._oversight.allow(aimed.action, data=data, ref=aimed.ref)
        await self._spend(tab, aimed)

    async def fill_form(self, fields: Sequence[tuple[str, str]], lists: set[str], restored: Restored) -> None:
        """One question covers the form. Each field is described again in its turn, and judged again if it differs."""
        tab = await self._tabs.current()
        form = [await self._aim_at_field(tab, ref, value, lists, restored) for ref, value in fields]
        data = [line for aimed in form for line in aimed.entry]
        self._sidebar.update(site=site_of(form[0].action.site), detail="\n".join(data))
        await self._oversight.allow(*(aimed.action for aimed in form), data=data, ref=form[0].ref)
        for done, (judged, (ref, value)) in enumerate(zip(form, fields, strict=True)):
            try:
                aimed = await self._aim_at_field(tab, ref, value, lists, restored)
                if aimed.action != judged.action:
                    await self._oversight.allow(aimed.action, data=aimed.entry, ref=aimed.ref)
                await self._spend(tab, aimed)
            except NotDoneError as error:
                stop = say("It stopped at field {number}, and those before it are filled.", number=done + 1)
                error.words = f"{stop} {error.words}".strip()
                raise

    async def _aim_at_field(self, tab: Tab, ref: str, value: str, lists: set[str], restored: Restored) -> _Aimed:
        described = await self._describe(tab, ref)
        if described.element and described.element.role in _BOXES:
            if value.lower() not in _TICKS:
                raise NotDoneError("failed", say("A box takes true or false."))
            return _aimed(tab, "check", _TICKS[value.lower()], described, restored)
        return _aimed(tab, "select" if ref in lists else "fill", value, described, restored)

    async def _describe(self, tab: Tab, ref: str) -> Described:
        asked = ElementRef(self._sidebar.request, tab.id, ref.strip("[] "))
        described = await self._sidebar.ask_browser("describe", asked, Described)
        if described.trouble:
            raise NotDoneError.of(described.trouble)
        return described

    async def _spend(self, tab: Tab, aimed: _Aimed) -> None:
        order = Act(self._sidebar.request, tab.id, aimed.verb, aimed.described.ticket, aimed.value)
        outcome = await self._oversight.carry_out(order, aimed.action)
        if aimed.entry:
            self._entered.setdefault(aimed.action.frames, {})[aimed.ref] = aimed.entry
        if outcome.trouble is None or outcome.trouble.kind == "blocked":
            self._tabs.trace.acted(aimed.verb, aimed.value, tab.url, aimed.described)
        await self._tabs.arrive(outcome)


def _aimed(tab: Tab, verb: Hand, value: str, described: Described, restored: Restored) -> _Aimed:
    element = described.element
    control = msgspec.convert(element, Control, from_attributes=True) if element else None
    frames = tuple(element.frames) if element else (tab.url,)
    return _Aimed(verb, value, described, Action(verb, None, control, value * (verb == "press"), frames, restored))
