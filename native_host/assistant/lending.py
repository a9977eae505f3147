"""What an outside program gets of the library: redacted copies of shared items, flagged, fenced and audited."""

from collections.abc import Iterator
from contextlib import contextmanager

from native_host.assistant.flagging import Flagging, Place
from native_host.assistant.services import Services
from native_host.assistant.trail import Trail, hidden_for
from native_host.detect.spans import REASON_WORDS
from native_host.documents.library.library import Library
from native_host.documents.library.sharing import Label
from native_host.errors import Fault, SidekeepError
from native_host.guards.cleaning import clean
from native_host.guards.fence import fence, new_nonce
from native_host.guards.places import Places, stretches_of, without_labels
from native_host.language import say
from native_host.privacy.markers import MARKER_SHAPE, marker_in
from native_host.privacy.redaction import kind_of
from native_host.vault.audit import AuditEvent, AuditReason

PART = 20_000
"""The characters that one fetch gives."""
_NOTHING_SHARED = "No collection is shared. The user can share one under Library in Sidekeep's options."


class Lending:
    def __init__(self, services: Services) -> None:
        self._vault, self._flagging = services.vault, services.part(Flagging)
        self._sharing = services.part(Library).sharing

    def search(self, query: str, limit: int) -> str:
        with self._trail() as trail:
            found = self._sharing.search(query, limit)
            trail.add(AuditEvent.SERVED, AuditReason.SEARCHED, count=len(found))
            results = [
                ", ".join(filter(None, (f"{number}. id {each.item}", f"start {each.ranges[-1][0]}", each.place)))
                + f"\n{self._fenced(label, without_labels(each.text), trail)}"
                for number, (label, each) in enumerate(found, 1)
            ]
            return "\n\n".join(results) or "Nothing was found."

    def fetch(self, item: str, start: int) -> str:
        with self._trail() as trail:
            label, copy = self._sharing.fetch(item)
            text = copy.text
            if start >= len(text):
                raise SidekeepError(
                    Fault.BAD_INPUT, say("That item has {length} characters. Start earlier.", length=len(text))
                )
            end = min(len(text), start + PART)
            if end < len(text):
                end = text.rfind("\n", start + PART // 2, end) + 1 or end
            stretches = stretches_of(copy, Places(text, copy.sections).with_headers([(start, end)]))
            lines = (line for each in stretches for line in (each.label, without_labels(text[each.start : each.end])))
            trail.add(AuditEvent.SERVED, AuditReason.FETCHED)
            more = f"\nThere is more: fetch again with start {end}." if end < len(text) else ""
            return self._fenced(label, "\n".join(filter(None, lines)), trail) + more

    @contextmanager
    def _trail(self) -> Iterator[Trail]:
        trail = Trail(self._vault, "mcp", temporary=False)
        try:
            if not self._sharing.collections():
                raise SidekeepError(Fault.NOT_FOUND, _NOTHING_SHARED)
            yield trail
        except SidekeepError as error:
            if error.kind is Fault.NOT_FOUND:
                trail.add(AuditEvent.STOPPED, AuditReason.NOT_SHARED)
            raise
        finally:
            trail.write()

    def _fenced(self, label: Label, text: str, trail: Trail) -> str:
        heading = [f"{name}: {value}" for name, value in (("Title", label.title), ("Address", label.url)) if value]
        body = clean("\n".join([*heading, text]))
        checked = self._flagging.check({"text": body}, Place("the library"))
        remarks = []
        for reason in dict.fromkeys((*checked.reasons, *label.reasons)):
            remarks.append(f"warning: it {REASON_WORDS[reason]}")
            trail.add(AuditEvent.FLAGGED, AuditReason(reason))
        if checked.failed:
            remarks.append("not checked")
            trail.add(AuditEvent.UNCHECKED, AuditReason.CHECK_FAILED)
        for kind in filter(None, map(kind_of, {marker_in(each) for each in MARKER_SHAPE.finditer(body)})):
            trail.add(AuditEvent.HIDDEN, hidden_for(kind))
        return fence(new_nonce(), "library", body, remarks)
