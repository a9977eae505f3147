"""Checks outside text with the local patterns, and words what they find. A flag never decides what is sent."""

import hashlib
import sys
import threading
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from native_host.assistant.sentences import Sentence, sentences_of
from native_host.detect.flags import find_flags
from native_host.detect.spans import REASON_WORDS, Reason
from native_host.guards.places import Places
from native_host.guards.provenance import Section
from native_host.language import later, say
from native_host.privacy.exchange import Excerpt
from native_host.protocol.turns import Warned
from native_host.vault.settings import load_settings
from native_host.vault.store import Vault

Part = Literal["text", "title", "address", "unseen"]

_KEPT = 512
_PART_WORDS = {
    "title": later("the title of {name}"),
    "address": later("the address of {name}"),
    "unseen": later("hidden text in {name}"),
}


class Place(NamedTuple):
    """Where a text came from, as a warning names it."""

    name: str
    url: str = ""
    attachment: int | None = None
    sections: tuple[Section, ...] = ()


@dataclass(frozen=True)
class Checked:
    reasons: tuple[Reason, ...] = ()
    """For the fence, so only those of text that is sent."""
    warnings: tuple[Warned, ...] = ()
    failed: bool = False

    @staticmethod
    def of_all(parts: Sequence["Checked"]) -> "Checked":
        reasons = tuple(dict.fromkeys(reason for part in parts for reason in part.reasons))
        warnings = tuple(warning for part in parts for warning in part.warnings)
        return Checked(reasons, warnings, any(part.failed for part in parts))

    def excerpt(self, source: int, ranges: tuple[tuple[int, int], ...], call: str = "") -> Excerpt:
        return Excerpt(source, ranges, self.reasons, call, "patterns" if self.failed else None)


class _Found(NamedTuple):
    reasons: tuple[Reason, ...]
    sentences: list[Sentence]


class Flagging:
    """Keeps its latest results by the text's digest, so that Send repeats nothing that the preview did."""

    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._changing = threading.Lock()
        self._forget()
        vault.on_lock(self._forget)

    def check(self, parts: Mapping[Part, str], place: Place) -> Checked:
        if load_settings(self._vault).flags == "off":
            return Checked()
        reasons: list[Reason] = []
        warnings: list[Warned] = []
        failed = False
        for part, text in parts.items():
            try:
                found = self._find(text)
            except Exception as error:
                # Whatever stops the detector must neither cost the user their answer nor pass for a clean result.
                sys.stderr.write(f"sidekeep-host: {type(error).__name__} while checking a text\n")
                failed = True
                continue
            reasons += found.reasons if part != "unseen" else ()
            warnings += {each.quote: each for each in warnings_for(text, found.sentences, place, part)}.values()
        return Checked(tuple(dict.fromkeys(reasons)), tuple(warnings), failed)

    def _find(self, text: str) -> _Found:
        if not text:
            return _Found((), [])
        kept, digest = self._kept, hashlib.sha256(text.encode(errors="surrogatepass")).digest()
        if (found := kept.get(digest)) is None:
            flags = find_flags(text)
            found = _Found(tuple(dict.fromkeys(flag.reason for flag in flags)), sentences_of(text, flags))
        with self._changing:
            kept[digest] = found
            kept.move_to_end(digest)
            if len(kept) > _KEPT:
                kept.popitem(last=False)
        return found

    def _forget(self) -> None:
        """A new table, so that a check still running fills one that nothing holds."""
        self._kept: OrderedDict[bytes, _Found] = OrderedDict()


def warnings_for(text: str, sentences: Sequence[Sentence], place: Place, part: Part) -> list[Warned]:
    where = place.name if part == "text" else say(_PART_WORDS[part], name=place.name)
    places = Places(text, place.sections if part == "text" else ())
    return [
        Warned(
            _phrase(each.reasons), each.quote(text), places.after(where, each.start), list(each.reasons), part,
            text[each.start : each.end].strip(), place.attachment, place.url, each.more,
        )
        for each in sentences
    ]  # fmt: skip


def _phrase(reasons: Sequence[Reason]) -> str:
    *others, last = (say(REASON_WORDS[reason]) for reason in reasons)
    return say("{others} and {last}", others=", ".join(others), last=last) if others else last
