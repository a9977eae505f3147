"""The library of one vault. Its texts are outside text, and nothing here knows of memory."""

import re
import time
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

from msgspec.structs import replace

from native_host.detect.spans import Kind, Reason, Span
from native_host.documents.document import Progress
from native_host.documents.library.contents import Collection, Contents, Item, unused_id
from native_host.documents.library.cutting import Range, cut, opening
from native_host.documents.library.sharing import Sharing
from native_host.documents.library.shelf import COLLECTION_DIGITS, ITEM_DIGITS, Passage, Shelf
from native_host.errors import Fault, SidekeepError
from native_host.guards.provenance import Exposure, Outside
from native_host.language import say
from native_host.privacy.choices import PrivacyChoices, load_choices
from native_host.privacy.known import Known, Rules
from native_host.privacy.redaction import locate
from native_host.retrieval.stored_index import sound
from native_host.vault.store import Vault

_LONGEST_NAME = 100
# A fragment with a slash names a page of its own, as in webmail.
_ANCHOR = re.compile(r"#[^/!=]*$")


@dataclass(frozen=True)
class Found:
    item: str
    title: str
    url: str
    place: str
    text: str
    """Cleaned. A passage from the middle of a table begins with the header row."""
    exposure: Exposure
    values: dict[str, Kind]
    """What detection found in this text and title when it read the whole item, where the only cue may stand.

    The privacy gate must know them before it words the passage: add them to `Secrecy.unsent`.
    """
    ranges: tuple[Range, ...]
    """Where the parts of `text` stand in `Library.text(item)`."""
    reasons: tuple[Reason, ...]
    """What was flagged anywhere in the item, before cleaning."""
    relevant: bool
    """False for a passage that is merely the nearest."""
    spans: tuple[Span, ...]
    """Where the `values` stand in `text`."""


class Listed(NamedTuple):
    id: str
    name: str
    items: int
    shared: bool


class Library:
    """Thread-safe. A missing vault has no collections; any use of a locked one raises."""

    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._contents = Contents(vault)
        self._shelf = Shelf(vault, "library-passage")
        self.sharing = Sharing(vault, self._contents, self._shelf)

    def collections(self) -> list[Listed]:
        """By name."""
        return sorted(map(self._listed, self._contents.all_collections()), key=lambda each: each.name.casefold())

    def create(self, name: str) -> Listed:
        with self._vault.transaction():
            id = unused_id(self._contents.collections, "", COLLECTION_DIGITS)
            collection = Collection(id, self._free_name(name, id))
            self._contents.collections.put(id, collection)
        return self._listed(collection)

    def change(self, id: str, name: str | None, shared: bool | None, progress: Progress) -> Listed:
        """Sharing makes the redacted copies. If that is cancelled or fails, the collection is not shared."""
        with self._vault.transaction():
            collection = self._contents.collection(id)
            if name is not None:
                collection = replace(collection, name=self._free_name(name, id))
            newly_shared = shared and not collection.shared
            if shared is not None:
                collection = replace(collection, shared=shared)
            self._contents.collections.put(id, collection)
            if shared is False:
                self.sharing.remove(id)
        if newly_shared:
            try:
                self.sharing.catch_up(progress)
            except BaseException:
                self.change(id, None, False, progress)
                raise
        return self._listed(collection)

    def delete(self, collection: str) -> None:
        with self._vault.transaction():
            if not self._contents.collections.delete(collection):
                self._contents.collection(collection)
            self._discard(collection)

    def items(self, collection: str) -> list[Item]:
        """Newest first."""
        items = self._contents.items.items(self._contents.collection(collection).id)
        return sorted((each for _, each in items), key=lambda each: -each.updated)

    def item(self, id: str) -> Item:
        return self._contents.item(id)

    def text(self, item: str) -> Outside:
        return self._contents.text(item)

    def add(
        self,
        collection: str,
        outside: Outside,
        progress: Progress,
        *,
        reasons: tuple[Reason, ...] = (),
        address: str = "",
        replacing: str | None = None,
    ) -> Item:
        """All or nothing. `outside` has been cleaned; `address` is a page's whole address, by which it is refreshed."""
        if not outside.text.strip():
            raise SidekeepError(Fault.BAD_INPUT, say("There is no text in that to add. The library takes no pictures."))
        key = self._vault.fingerprint(same) if (same := _key_of(outside, address)) else ""
        before = self._replaced(collection, replacing, key)
        progress(say("Reading"), 0, 1)
        title, passages = _passages_of(outside)
        embedded = self._shelf.embed(before, passages, progress)
        item = Item(
            before, outside.source if outside.source in ("file", "page") else "note", title, outside.url,
            len(outside.text.split()), time.time(), outside.exposure, reasons, key,
        )  # fmt: skip
        copy = None
        if collection in self.sharing.collections():
            copy = self.sharing.prepare(item, outside, load_choices(self._vault), embedded, progress)
        with self._vault.transaction():
            before = self._replaced(collection, replacing, key)
            item = replace(item, id=before or unused_id(self._contents.items, collection, ITEM_DIGITS))
            self._contents.items.put(item.id, item)
            self._contents.texts.put(item.id, outside)
            self._shelf.put(item.id, passages, embedded)
            if copy and collection in self.sharing.collections():
                self.sharing.put(item.id, copy)
            elif before:
                self.sharing.remove(item.id)
            if before:
                self._vault.scrub()
        return item

    def remove(self, item: str) -> None:
        with self._vault.transaction():
            if not self._contents.items.delete(item):
                self._contents.item(item)
            self._discard(item)

    def search(self, query: str, collections: Sequence[str], limit: int) -> list[Found]:
        """Best first, with no cut-off. No collections stands for all; one that is gone is `NOT_FOUND`."""
        chosen = [self._contents.collection(id) for id in collections] or self._contents.all_collections()
        if not chosen:
            return []
        item_of, choices = cache(partial(sound, self._contents.items)), load_choices(self._vault)
        found = []
        for passage, relevant in self._shelf.search(query, {each.id for each in chosen}, limit):
            if item := item_of(passage.item):
                exposure = item.exposure_by(choices)
                same = exposure == item.exposure
                spans = passage.spans if same else passage.private_spans
                values = (passage.values if same else passage.private_values) | _values(passage.text, spans)
                cited = (item.id, item.title, item.url, passage.place, passage.text)
                found.append(Found(*cited, exposure, values, passage.ranges, item.reasons, relevant, spans))
        return found

    def reembed(self, progress: Callable[[int, int], None]) -> None:
        """Brings every vector to the chosen model. Until all are done, the model before serves every search."""
        self._shelf.reembed(progress)
        self.sharing.shelf.reembed(progress)

    def pending(self) -> int:
        """How many passages lack a vector of the chosen model."""
        return self._shelf.pending() + self.sharing.shelf.pending()

    def _listed(self, collection: Collection) -> Listed:
        count = sum(1 for _ in self._contents.items.items(collection.id))
        return Listed(collection.id, collection.name, count, collection.shared)

    def _replaced(self, collection: str, replacing: str | None, key: str) -> str:
        """The item that is being refreshed, if any."""
        self._contents.collection(collection)
        if replacing is None:
            return next((each.id for each in self.items(collection) if each.address == key), "") if key else ""
        if not self._contents.item(replacing).id.startswith(collection):
            raise SidekeepError(Fault.BAD_INPUT, say("That item is in another collection. Refresh it there."))
        return replacing

    def _discard(self, holder: str) -> None:
        self._contents.items.delete_prefix(holder)
        self._contents.texts.delete_prefix(holder)
        self._shelf.remove(holder)
        self.sharing.remove(holder)
        self._vault.scrub()

    def _free_name(self, name: str, id: str) -> str:
        name = " ".join(name.split())
        if not 0 < len(name) <= _LONGEST_NAME:
            raise SidekeepError(
                Fault.BAD_INPUT, say("Give the collection a name of up to {limit} characters.", limit=_LONGEST_NAME)
            )
        if name.casefold() in (each.name.casefold() for each in self._contents.all_collections() if each.id != id):
            raise SidekeepError(Fault.BAD_INPUT, say("Another collection has that name. Choose a different one."))
        return name


def _passages_of(outside: Outside) -> tuple[str, list[Passage]]:
    """The title, which is the first words if there is none, and the passages."""
    text, found = outside.text, {}
    exposures: set[Exposure] = {outside.exposure, "private"}
    for exposure in exposures:
        # Own terms and terms never to hide may change, so the gate applies them when it sends.
        texts = [(each, exposure) for each in (outside.title, outside.url, text)]
        found[exposure] = locate(texts, Known(Rules(PrivacyChoices())))
    first = (0, 0) if outside.title else opening(text, found["private"][-1])
    title = outside.title or " ".join(text[slice(*first)].split())

    def heading(exposure: Exposure) -> dict[str, Kind]:
        in_title, in_url, in_text = found[exposure]
        opened = _values(text[slice(*first)], _within(in_text, [first]))
        return _values(outside.title, in_title) | _values(outside.url, in_url) | opened

    values, private = heading(outside.exposure), outside.exposure == "private"
    private_values = {} if private else heading("private")
    return title, [
        Passage(
            title, each.text(text), each.place, each.ranges, values, private_values,
            spans=_within(found[outside.exposure][-1], each.ranges),
            private_spans=() if private else _within(found["private"][-1], each.ranges),
        )
        for each in cut(outside, found["private"][-1])
    ]  # fmt: skip


def _values(text: str, spans: Sequence[Span]) -> dict[str, Kind]:
    return {text[span.start : span.end]: span.kind for span in spans}


def _within(spans: Sequence[Span], ranges: Sequence[Range]) -> tuple[Span, ...]:
    """What lies of the spans in the ranges, counted in the text of those with a line break after each."""
    inside, done = [], 0
    for start, end in ranges:
        first, shift = bisect_right(spans, start, key=lambda span: span.end), done - start
        for span in spans[first : bisect_right(spans, end - 1, key=lambda span: span.start)]:
            inside.append(Span(max(start, span.start) + shift, min(end, span.end) + shift, span.kind))
        done += end - start + 1
    return tuple(inside)


def _key_of(outside: Outside, address: str) -> str:
    """What makes two items one. Files of one name may come from different folders, so their text counts too."""
    if outside.source == "file":
        return f"{outside.title}\n{outside.text}"
    return _ANCHOR.sub("", address) if outside.source == "page" else ""
