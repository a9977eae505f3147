"""A redacted copy of each shared item, with an index of its own. Outside programs are served from nothing else.

Passages are cut, counted and embedded after redaction, so no result and no ranking depends on a hidden value.
"""

import threading
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import msgspec
from msgspec import Struct

from native_host import __version__
from native_host.detect.spans import Reason, Span
from native_host.documents.document import Progress
from native_host.documents.library.contents import Contents, Item
from native_host.documents.library.cutting import cut, opening
from native_host.documents.library.shelf import COLLECTION_DIGITS, Embedded, Passage, Shelf
from native_host.errors import Fault, SidekeepError
from native_host.guards.provenance import Outside
from native_host.language import say
from native_host.privacy.choices import PrivacyChoices, load_choices
from native_host.privacy.known import Known, Rules
from native_host.privacy.markers import Markers
from native_host.privacy.redaction import hide, locate, redact_alone
from native_host.retrieval.stored_index import sound
from native_host.vault.store import Vault


class Label(Struct, frozen=True):
    """What heads a copy."""

    title: str
    url: str
    reasons: tuple[Reason, ...]
    basis: str
    """Changes with whatever changes what is hidden in the item."""


class Copy(NamedTuple):
    label: Label
    text: Outside
    passages: list[Passage]
    embedded: Embedded


class Sharing:
    def __init__(self, vault: Vault, contents: Contents, originals: Shelf) -> None:
        self._vault, self._contents, self._originals = vault, contents, originals
        self._labels = vault.table("library-shared-label", Label)
        self._texts = vault.table("library-shared-text", Outside)
        self.shelf = Shelf(vault, "library-shared")
        self._catching_up = threading.Lock()
        self._current: object = None

    def collections(self) -> set[str]:
        return {each.id for each in self._contents.all_collections() if each.shared}

    def search(self, query: str, limit: int) -> list[tuple[Label, Passage]]:
        """Best first."""
        self.catch_up(_unwatched)
        # An address or a key is sought as its marker. Not so an own term: the difference would confirm a guess at it.
        rules = Rules(PrivacyChoices(never_hide=load_choices(self._vault).never_hide))
        found = self.shelf.search(redact_alone(query, "public", rules)[0], self.collections(), limit)
        return [(label, passage) for passage, _ in found if (label := sound(self._labels, passage.item))]

    def fetch(self, item: str) -> tuple[Label, Outside]:
        """An item that is not shared gets the same answer as one that never was."""
        self.catch_up(_unwatched)
        shared = item[:COLLECTION_DIGITS] in self.collections()
        if shared and (label := self._labels.get(item)) and (text := self._texts.get(item)):
            return label, text
        raise SidekeepError(Fault.NOT_FOUND, say("No shared item has that id. Take one from a search."))

    def catch_up(self, progress: Progress) -> None:
        """Makes the copies that are missing, or were redacted by earlier choices. Each is stored once made."""
        with self._catching_up:
            while (state := self._state()) != self._current:
                choices = load_choices(self._vault)
                shared = [each for id in self.collections() for _, each in self._contents.items.items(id)]
                for item in sorted(shared, key=lambda each: each.updated):
                    label = sound(self._labels, item.id)
                    if label is None or label.basis != self._basis(item, choices):
                        self._renew(item, choices, progress)
                self._current = state

    def prepare(self, item: Item, text: Outside, choices: PrivacyChoices, known: Embedded, progress: Progress) -> Copy:
        """The slow part of `put`. `known` has vectors that serve wherever nothing is hidden."""
        progress(say("Redacting"), 0, 1)
        copy = _redacted(replace(text, exposure=item.exposure_by(choices)), Rules(choices))
        passages = [Passage(copy.title, each.text(copy.text), each.place, each.ranges) for each in cut(copy)]
        label = Label(copy.title, copy.url, item.reasons, self._basis(item, choices))
        return Copy(label, copy, passages, self.shelf.embed(item.id, passages, progress, known))

    def put(self, item: str, copy: Copy) -> None:
        """Inside a transaction."""
        self._labels.put(item, copy.label)
        self._texts.put(item, copy.text)
        self.shelf.put(item, copy.passages, copy.embedded)

    def remove(self, holder: str) -> None:
        """The copies of an item or a collection, inside a transaction."""
        self._labels.delete_prefix(holder)
        self._texts.delete_prefix(holder)
        self.shelf.remove(holder)

    def _renew(self, item: Item, choices: PrivacyChoices, progress: Progress) -> None:
        text = sound(self._contents.texts, item.id)
        copy = self.prepare(item, text, choices, self._originals.vectors(item.id), progress) if text else None
        with self._vault.transaction():
            if sound(self._contents.items, item.id) != item or item.id[:COLLECTION_DIGITS] not in self.collections():
                return
            if copy:
                self.put(item.id, copy)
            else:
                self.remove(item.id)

    def _state(self) -> object:
        versions = [table.version() for table in (self._contents.collections, self._contents.items, self._labels)]
        return versions, self._fingerprint(load_choices(self._vault))

    def _basis(self, item: Item, choices: PrivacyChoices) -> str:
        # A newer Sidekeep may detect more.
        return self._fingerprint(
            (__version__, item.updated, item.exposure_by(choices), choices.hide, choices.never_hide)
        )

    def _fingerprint(self, value: object) -> str:
        return self._vault.fingerprint(msgspec.json.encode(value).decode())


def _unwatched(_label: str, _done: int, _total: int) -> None:
    """An outside program is shown no progress."""


def _redacted(outside: Outside, rules: Rules) -> Outside:
    known, markers, texts = Known(rules), Markers(), (outside.title, outside.url, outside.text)
    found = locate([(each, outside.exposure) for each in texts], known)
    title, url, text = (hide(*_on_one_line(*each), markers, known) for each in zip(texts, found, strict=True))
    # A sheet's name is the file's own word, and may be a value.
    sections = tuple(replace(each, name="") for each in outside.sections)
    return Outside("library", text, outside.exposure, title or text[slice(*opening(text))], url, sections)


def _on_one_line(text: str, spans: Sequence[Span]) -> tuple[str, list[Span]]:
    """Moves each value's line breaks behind it, so that every line keeps its number when the value is a marker."""
    pieces, moved, position, added = [], [], 0, 0
    for span in spans:
        value = text[span.start : span.end]
        pieces += [text[position : span.start], value.replace("\n", " "), "\n" * value.count("\n")]
        moved.append(Span(span.start + added, span.end + added, span.kind))
        position, added = span.end, added + value.count("\n")
    return "".join([*pieces, text[position:]]), moved
