"""From what was done in a browser to a draft that obeys the rules."""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from native_host.assistant.agent.sidebar import in_quotes
from native_host.assistant.recipes import rules
from native_host.assistant.recipes.passwords import possible_passwords
from native_host.assistant.recipes.scrubbing import Entered, holds_secret
from native_host.assistant.recipes.wording import deed_of, name_of
from native_host.guards.actions import TEXT_ROLES, web_origin
from native_host.guards.exposure import site_of
from native_host.guards.fields import sensitive_kind
from native_host.language import later, say
from native_host.protocol.methods.recipe import Recorded
from native_host.protocol.recipes import Cue, Parameter, Recipe, RecipeStep

BEFORE_SUBMIT = later("Check the page. The next step submits it.")
SENSITIVE = later("Do this part yourself, then continue. Nothing of it was recorded.")
MISSED = later("What you did as this page loaded was not recorded. Do it yourself, then continue.")
_ENTERING = ("fill", "select")


def draft(events: Sequence[Recorded], by_agent: bool = False, private: Sequence[str] = ()) -> Recipe:
    """What an agent entered is no default, and its addresses keep no query. `private` values are kept nowhere."""
    events = list(_merged(_without_sensitive(events)))
    drafting = _Drafting(by_agent, private, possible_passwords(events))
    for event, following in zip(events, [*events[1:], None], strict=False):
        drafting.take(event, following)
    steps = drafting.steps
    site = next((site for step in steps if (site := site_of(step.url))), "")
    name = say("Task on {site}", site=site)[: rules.NAME_LIMIT] if site else say("Task")
    return Recipe(name, [*steps, RecipeStep("done")] if steps else [], drafting.parameters)


def _is_sensitive(event: Recorded) -> bool:
    if event.did == "sensitive" or (event.did in _ENTERING and rules.is_sensitive(event.cues)):
        return True
    if (element := event.element) is None:
        return False
    labels = (element.name, *element.labels) if event.did in (*_ENTERING, "enter") else ()
    in_such_form = element.form and element.form.sensitive
    return bool(element.sensitive or in_such_form or sensitive_kind(element.type, element.autocomplete, *labels))


def _without_sensitive(events: Sequence[Recorded]) -> Iterator[Recorded]:
    """All that was done from a page's first entry to its last sensitive event, and the submit after, is the user's."""
    visits: list[list[Recorded]] = [[]]
    for event in events:
        if event.did in ("navigate", "arrive") or (visits[-1] and visits[-1][-1].url != event.url):
            visits.append([])
        visits[-1].append(event)
    for visit in visits:
        marked = [at for at, event in enumerate(visit) if _is_sensitive(event)]
        entries = [at for at, event in enumerate(visit) if event.did in (*_ENTERING, "check", "enter")]
        first, last = (min(marked + entries), marked[-1]) if marked else (0, -1)
        if marked and visit[last].did in _ENTERING:
            last = next((at for at in range(last, len(visit)) if visit[at].did in ("click", "enter")), len(visit))
        for at, event in enumerate(visit):
            if first <= at <= last:
                yield Recorded("sensitive", event.url, value=event.value if event.did == "fill" else None)
            else:
                yield event


def _merged(events: Iterator[Recorded]) -> Iterator[Recorded]:
    """Of the typing in one field only the end counts, and the click that went into it does not."""
    last: Recorded | None = None
    for event in events:
        is_repeat = last and last.did in (event.did, "click") and event.did in (*_ENTERING, "check")
        if last and not (is_repeat and _same_target(last, event)):
            yield last
        last = event
    if last:
        yield last


def _same_target(one: Recorded, other: Recorded) -> bool:
    if one.element and other.element and one.element.ref and other.element.ref:
        return (one.url, one.element.ref) == (other.url, other.element.ref)
    return (one.url, one.cues) == (other.url, other.cues)


class _Drafting:
    def __init__(self, by_agent: bool, private: Sequence[str], passwords: Iterable[str]) -> None:
        self.steps: list[RecipeStep] = []
        self.parameters: list[Parameter] = []
        self._by_agent, self._entered, self._withheld = by_agent, Entered(private), Entered(passwords)

    def take(self, event: Recorded, following: Recorded | None) -> None:
        if event.did in (*_ENTERING, "sensitive"):
            self._entered.add(event.value or "")
        if event.did == "sensitive":
            self._withheld.add(event.value or "")
        if event.did == "navigate" or not self.steps:
            self._open(event.url)
        match event.did:
            case "sensitive":
                self._human(say(SENSITIVE))
            case "missed":
                self._human(say(MISSED))
            case "enter":
                self._enter(event, following)
            case "fill" | "select" | "click" | "check" | "extract" as deed:
                self._act(RecipeStep(deed, _origin(event), self._cues(event.cues)), event, following)

    def _open(self, url: str) -> None:
        if not site_of(url):
            return
        address = self._entered.address(url, keep_query=not self._by_agent)
        if rules.is_web_address(address):
            if self.steps[-1:] != [step := RecipeStep("navigate", address)]:
                self.steps.append(step)
        else:
            self.steps.append(RecipeStep("navigate", f"{web_origin(url)}/"))
            self._human(say("Open the page that you need on this site. Its address held a value, and was not kept."))

    def _act(self, step: RecipeStep, event: Recorded, following: Recorded | None) -> None:
        element = event.element
        if step.do == "click" and element and element.role in TEXT_ROLES[:2] and not element.submits:
            return
        if not step.cues and step.do != "extract":
            self._human(
                say("One step ({step}) could not be recorded. Do it yourself, then continue.", step=deed_of(step))
            )
            return
        if by_script := _sent_by_script(event, following):
            self._human(say(BEFORE_SUBMIT))
        if step.do in _ENTERING:
            self._add(replace(step, parameter=self._parameter(step, event.value)))
        elif step.do == "check":
            self._add(replace(step, checked=event.value != "false"))
        else:
            submits = step.do == "click" and (by_script or bool(element and rules.submits(element, event.url)))
            self._add(replace(step, submits=submits))

    def _enter(self, event: Recorded, following: Recorded | None) -> None:
        element = event.element
        pressed = following.element if following and (following.did, following.url) == ("click", event.url) else None
        if pressed and pressed.submits and element and element.form:
            # The browser itself has clicked the form's default button.
            return
        names = element.form.submit_names[:1] if element and element.form else []
        if element and (cues := self._cues([Cue("role", name, "button") for name in names])):
            button = replace(element, role="button", name=names[0], labels=[], type="submit", submits=True)
            self._add(RecipeStep("click", _origin(event), cues, submits=rules.submits(button, event.url)))
        else:
            name = name_of(RecipeStep("human", cues=self._cues(event.cues)))
            field = in_quotes(name) if name else say("the field")
            self._human(say("Press Enter in {field}, then continue.", field=field))

    def _add(self, step: RecipeStep) -> None:
        if rules.is_submitting(step) or rules.sends_entries_on(self.steps, step):
            self._human(say(BEFORE_SUBMIT))
            step = replace(step, submits=step.do == "click")
        self.steps.append(step)

    def _human(self, note: str) -> None:
        if self.steps[-1:] != [step := RecipeStep("human", note=note[: rules.TEXT_LIMIT])]:
            self.steps.append(step)

    def _cues(self, cues: Sequence[Cue]) -> list[Cue]:
        fitting = [cue for cue in cues if cue.text.strip() and max(len(cue.text), len(cue.role)) <= rules.TEXT_LIMIT]
        return self._entered.cues(fitting)[: rules.CUE_LIMIT]

    def _parameter(self, step: RecipeStep, value: str | None) -> str:
        stem = "_".join(re.findall(r"[^\W_]+", name_of(step).lower())[:5])[:40] or say("value")
        taken = {each.name for each in self.parameters}
        name = next(each for each in (stem, *(f"{stem}_{n + 2}" for n in range(len(taken)))) if each not in taken)
        may_keep = value and not self._by_agent and len(value) <= rules.DEFAULT_LIMIT
        is_default = value and may_keep and not holds_secret(value) and not self._withheld.is_in(value)
        self.parameters.append(Parameter(name, value if is_default else None))
        return name


def _sent_by_script(event: Recorded, following: Recorded | None) -> bool:
    """Whether a form left upon a step whose control does not show that it submits. A search is no such form."""
    element = event.element
    if not (element and following and following.by_form) or element.submits or event.did == "extract":
        return False
    return rules.submits(replace(element, role="button", type="submit", submits=True), event.url)


def _origin(event: Recorded) -> str:
    frames = event.element.frames[:2] if event.element else []
    return next((web_origin(url) for url in (*frames, event.url) if site_of(url)), "")
