"""A redacted copy of each shared item, with an index of its own. Outside programs are served from nothing else.

Passages are cut, counted and embedded after redaction, so no result and no ranking depends on a hidden value.
"""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import msgspec
from msgspec import Struct, structs

from native_host import __version__
from native_host.detect.spans import Kind, Reason, Span
from native_host.documents.document import Progress
from native_host.documents.library.contents import Contents, Item
from native_host.documents.library.cutting import cut, opening
from native_host.documents.library.pooling import Pool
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
    pooled: str = ""
    """Names the shared items whose values the copy is known to be free of."""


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
        """Makes the copies that are missing, were redacted by earlier choices, or show a value of another shared
        item. Each is stored once made."""
        with self._catching_up:
            while (state := self._state()) != self._current:
                self._bring_up_to_date(load_choices(self._vault), progress)
                self._current = state

    def prepare(
        self,
        item: Item,
        text: Outside,
        choices: PrivacyChoices,
        known: Embedded,
        progress: Progress,
        pool: Pool | None = None,
    ) -> Copy:
        """The slow part of `put`. `known` has vectors that serve wherever nothing is hidden.

        Without the `pool`, the copy is checked against it before it is first served.
        """
        progress(say("Redacting"), 0, 1)
        text = replace(text, exposure=item.exposure_by(choices))
        copy = _redacted(text, Rules(choices), pool.found_in(text) if pool else {})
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

    def _bring_up_to_date(self, choices: PrivacyChoices, progress: Progress) -> None:
        shared = [each for id in self.collections() for _, each in self._contents.items.items(id)]
        bases = {item.id: self._basis(item, choices) for item in shared}
        pooled = self._fingerprint(sorted(bases.items()))
        values = (self._originals.values(item.id, item.exposure_by(choices) != item.exposure) for item in shared)
        pool, clear = Pool(chain.from_iterable(values), Rules(choices)), {}
        for item in sorted(shared, key=lambda each: each.updated):
            label = sound(self._labels, item.id)
            if label is None or label.basis != bases[item.id]:
                self._renew(item, choices, pool, pooled, progress)
            elif label.pooled != pooled:
                if (copy := sound(self._texts, item.id)) and not pool.found_in(copy):
                    clear[item.id] = label
                else:
                    self._renew(item, choices, pool, pooled, progress)
        if clear:
            with self._vault.transaction():
                unchanged = [(id, label) for id, label in clear.items() if sound(self._labels, id) == label]
                self._labels.put_many((id, structs.replace(label, pooled=pooled)) for id, label in unchanged)

    def _renew(self, item: Item, choices: PrivacyChoices, pool: Pool, pooled: str, progress: Progress) -> None:
        text = sound(self._contents.texts, item.id)
        copy = self.prepare(item, text, choices, self._originals.vectors(item.id), progress, pool) if text else None
        with self._vault.transaction():
            if sound(self._contents.items, item.id) != item or item.id[:COLLECTION_DIGITS] not in self.collections():
                return
            if copy:
                self.put(item.id, copy._replace(label=structs.replace(copy.label, pooled=pooled)))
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


def _redacted(outside: Outside, rules: Rules, elsewhere: Mapping[str, Kind]) -> Outside:
    known, markers, texts = Known(rules), Markers(), (outside.title, outside.url, outside.text)
    known.learn(elsewhere)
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
