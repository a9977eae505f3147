"""All that a decision model is ever given, and its way through the privacy gate."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from native_host.assistant.shortening import shortened
from native_host.detect.spans import Kind
from native_host.guards.addresses import without_query
from native_host.guards.cleaning import clean
from native_host.guards.fence import new_nonce
from native_host.guards.provenance import Outside
from native_host.privacy.exchange import Excerpt, Exchange, Secrecy, Window
from native_host.privacy.gate import Gate
from native_host.privacy.known import Rules

LONGEST_EXCERPT, MOST_LABELS = 3000, 60
LONGEST_LINE = 200
_LINE_END = re.compile(rf"(?<=^.{{{LONGEST_LINE}}}).+\n?", re.MULTILINE)
_QUESTION = "Answer the question."
# How a capture writes a field. A value may hold brackets and lines itself, so all to the last bracket counts.
FIELD = re.compile(r"\[value: (?:.*\]|.*)|\[[x ]\]", re.DOTALL)


@dataclass(frozen=True)
class State:
    page: Outside
    """Its address, its title, and the start of its text unless that `may_hold_draft`."""
    labels: Sequence[str] = ()
    wanted: str = ""
    """A description of one of the labels."""
    task: str = ""
    """The user's own words."""
    borrowed: tuple[str, ...] = ()
    values: Collection[str] = ()
    """What fields hold. Wherever the rest repeats one, it is hidden like a term of the user's own."""

    def gate(self, secrecy: Secrecy, rules: Rules) -> Gate:
        """It words the state as for a cloud model, whichever model is to have it."""
        page = self.page
        sources = [
            replace(
                page, title=shortened(_line(page.title), LONGEST_LINE), url=clean(without_query(page.url)), image=""
            )
        ]
        excerpts = [
            Excerpt(
                0, _without(FIELD, page.text, 0 if may_hold_draft(page) else min(len(page.text), LONGEST_EXCERPT)), ()
            )
        ]
        lines = [f"Wanted: {_line(self.wanted)}"] if self.wanted else []
        lines += [f"{number}. {_line(label)}" for number, label in enumerate(self.labels[:MOST_LABELS], 1)]
        if listed := "\n".join(lines):
            sources.append(Outside(page.source, listed, page.exposure))
            excerpts.append(Excerpt(1, _without(_LINE_END, listed, len(listed)), ()))
        pieces = (piece.strip() for value in self.values for piece in (value, *value.splitlines()))
        terms = {piece: Kind.TERM for piece in pieces if piece and piece not in secrecy.markers.markers}
        secrecy = Secrecy(secrecy.markers, secrecy.settled, secrecy.always, terms | secrecy.unsent)
        exchange = Exchange(new_nonce(), tuple(excerpts), self.task or _QUESTION, self.borrowed, Window())
        return Gate(sources, [exchange], secrecy, rules, local=False)


def may_hold_draft(outside: Outside) -> bool:
    """A capture does not mark what stands in a rich-text editor. A private or saved page may have one unannounced."""
    if outside.source == "library":
        return bool(outside.url)
    return outside.has_editor or (outside.source == "page" and outside.exposure == "private")


def nearest(labels: Sequence[str], wanted: str) -> list[int]:
    """The places of as many labels as a state takes, in their order. Those that share most words with it stay."""
    words = set(re.findall(r"\w+", wanted.casefold()))
    shared = [len(words.intersection(re.findall(r"\w+", label.casefold()))) for label in labels]
    return sorted(sorted(range(len(labels)), key=lambda index: -shared[index])[:MOST_LABELS])


def _line(text: str) -> str:
    return clean(" ".join(text.split()))


def _without(parts: re.Pattern[str], text: str, end: int) -> tuple[tuple[int, int], ...]:
    """As ranges, so that detection reads the whole text, and no cut leaves half a value readable."""
    edges = [0, *(min(at, end) for found in parts.finditer(text) for at in found.span()), end]
    return tuple((start, stop) for start, stop in zip(edges[::2], edges[1::2], strict=True) if start < stop)
