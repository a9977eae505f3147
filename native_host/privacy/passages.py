"""The texts of a turn, each with its exposure and the name that the user knows it by."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from urllib.parse import urlsplit

from native_host.guards.exposure import SiteExposure, chosen_for, site_of
from native_host.guards.places import Places
from native_host.guards.provenance import Exposure, Outside, Section
from native_host.language import later, say
from native_host.privacy.exchange import Exchange, Summary

_SOURCE_WORDS = {
    "page": later("the page"),
    "selection": later("the selection"),
    "paste": later("the pasted text"),
    "file": later("the file"),
    "library": later("the library"),
    "tool": later("the tool result"),
    "memory": later("your memory"),
    "result": later("the result"),
}


@dataclass(frozen=True)
class Passage:
    text: str
    exposure: Exposure | None
    """None for what a cloud model wrote itself, which holds markers and tells it nothing new."""
    where: str
    typed: bool = False
    borrowed: tuple[str, ...] = ()
    site: str = ""
    sections: tuple[Section, ...] = field(default=(), compare=False)
    values: tuple[tuple[int, int, str], ...] = ()
    anyones: bool = False
    """A search found it on the public internet, without the user's cookies."""

    @cached_property
    def _places(self) -> Places:
        return Places(self.text, self.sections or ((Section(0, unit="line"),) if "\n" in self.text else ()))

    def place(self, offset: int) -> str:
        return self._places.after(self.where, offset)


def name_of(outside: Outside) -> str:
    """Names a source without its title, which may itself hold a value."""
    source, host = say(_SOURCE_WORDS[outside.source]), urlsplit(outside.url).hostname
    return say("{source} at {host}", source=source, host=host) if host else source


def exposure_now(outside: Outside, choices: Mapping[str, SiteExposure]) -> Exposure:
    """A site made private since it was attached is private now."""
    return "private" if chosen_for(outside.url, choices) == "private" else outside.exposure


def passages_of(outside: Outside, choices: Mapping[str, SiteExposure]) -> tuple[Passage, Passage, Passage]:
    """Title, address and text."""
    name, site, exposure = name_of(outside), site_of(outside.url), exposure_now(outside, choices)
    part = partial(Passage, site=site, anyones=outside.source == "result" and exposure == "public")
    return (
        part(outside.title, exposure, say("the title of {source}", source=name)),
        part(outside.url, exposure, say("the address of {source}", source=name)),
        part(
            outside.text, exposure, name, outside.source == "memory", sections=outside.sections, values=outside.values
        ),
    )


def dialogue_of(exchange: Exchange, local: bool) -> tuple[Passage, Passage]:
    """Question and answer, for a local model or a cloud model."""
    exposure: Exposure = "private" if exchange.borrowed else "typed"
    question = Passage(exchange.text, exposure, say("your message"), True, exchange.borrowed)
    if exchange.went_to_cloud and not local:
        return question, Passage(exchange.sent[exchange.basis].said, None, say("an earlier answer"))
    return question, Passage(exchange.answer, "private", say("an earlier answer"))


def opening_of(first: Exchange, summary: Summary, local: bool) -> tuple[Passage, Passage]:
    """What stands in for the older turns: the user's first message, and the summary."""
    goal, where = dialogue_of(first, local)[0], say("the summary of earlier turns")
    if summary.said and not local:
        return goal, Passage(summary.said, None, where)
    return goal, Passage(summary.text, "private", where)


def argument(name: str, value: str, exchange: Exchange) -> Passage:
    """A tool call's argument, after its name, which may be the only cue."""
    return Passage(f"{name}: {value}", "private", say("an earlier tool call"), typed=exchange.went_to_cloud)
