"""Passages and their index. An id begins with that of what holds it: collection, then item, then passage."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import chain, count, islice
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from native_host.detect.spans import Kind, Span
from native_host.documents.document import Progress
from native_host.errors import Fault, SidekeepError
from native_host.language import say
from native_host.retrieval.embedder import Floats
from native_host.retrieval.segment import Entry, code
from native_host.retrieval.stored_index import StoredIndex, View, sound
from native_host.vault.store import Vault

COLLECTION_DIGITS, ITEM_DIGITS = 8, 18
MOST_PASSAGES = 500_000
_STEP = 32


class Passage(Struct, frozen=True):
    title: str
    """Its words are keywords of each passage. They are not embedded, so a new title needs no new vectors."""
    text: str
    place: str
    ranges: tuple[tuple[int, int], ...]
    values: dict[str, Kind] = {}
    """What is to be hidden in its title and address, as detection found in the whole item."""
    private_values: dict[str, Kind] = {}
    """The same if the item was not private and its site has been made so."""
    item: str = ""
    order: int = 0
    spans: tuple[Span, ...] = ()
    """Where in its text the whole item has values."""
    private_spans: tuple[Span, ...] = ()

    @property
    def id(self) -> str:
        return f"{self.item}{self.order:06x}"


class Embedded(NamedTuple):
    model: str
    vectors: Mapping[str, Floats]

    def usable_in(self, view: View) -> dict[str, Floats]:
        return dict(self.vectors) if self.model == view.catalogue.model else {}


_NONE = Embedded("", {})


class Shelf:
    def __init__(self, vault: Vault, kind: str) -> None:
        self._vault = vault
        self._passages = vault.table(kind, Passage)
        self._index = StoredIndex(vault, kind, self._passages, _entry)

    def embed(self, item: str, passages: Sequence[Passage], progress: Progress, known: Embedded = _NONE) -> Embedded:
        """The slow part of `put`, which holds up no other host. It skips what is known, or the item has already."""
        view, held = self._index.view(), self._held(item) if item else {}
        if len(view.index.present) - sum(map(len, held.values())) + len(passages) > MOST_PASSAGES:
            raise SidekeepError(
                Fault.TOO_LARGE, say("The library holds {limit:,} passages. Remove something.", limit=MOST_PASSAGES)
            )
        vectors = known.usable_in(view)
        texts = [text for text in dict.fromkeys(each.text for each in passages) if text not in held]
        texts = [text for text in texts if text not in vectors]
        for done in range(0, len(texts), _STEP):
            progress(say("Indexing"), done, len(texts))
            vectors.update(zip(texts[done : done + _STEP], view.embed(texts[done : done + _STEP]), strict=True))
        progress(say("Indexing"), 1, 1)
        return Embedded(view.catalogue.model, vectors)

    def put(self, item: str, passages: Sequence[Passage], embedded: Embedded) -> None:
        """Replaces an item's passages, inside a transaction. One whose text stays keeps its position and vectors."""
        view, held = self._index.view(), self._held(item)
        free = chain(np.flatnonzero(view.index.traits == 0).tolist(), count(len(view.index.rows)))
        placed, new = dict[int, Passage](), dict[int, str]()
        for passage in passages:
            if twins := held.get(passage.text):
                order = twins.pop()
            else:
                new[order := next(free)] = passage.text
            placed[order] = replace(passage, item=item, order=order)
        vectors = embedded.usable_in(view)
        lacking = list({*new.values()} - vectors.keys())
        vectors.update(zip(lacking, view.embed(lacking), strict=True))
        self._passages.delete_prefix(item)
        self._passages.put_many((each.id, each) for each in placed.values())
        changes = {**dict.fromkeys(_positions(view, item)), **placed}
        self._index.write(view, changes, {order: vectors[text] for order, text in new.items()})

    def remove(self, holder: str) -> None:
        """The passages of an item or a collection, inside a transaction."""
        view = self._index.view()
        self._passages.delete_prefix(holder)
        if (gone := _positions(view, holder)) and len(gone) == len(view.index.present):
            self._index.clear()
        elif gone:
            self._index.write(view, dict.fromkeys(gone), {})

    def search(self, query: str, collections: Collection[str], limit: int) -> list[tuple[Passage, bool]]:
        """Best first, each with whether it bears on the query."""
        view = self._index.view()
        if not len(view.index.present) or not query.strip():
            return []
        allowed = np.isin(view.index.rows["topic"], np.array([code(each) for each in collections], np.uint32))
        ranked = view.ranking.matching(query, view.embed_query(query), limit, allowed)
        relevant = set(ranked.relevant(query, len(view.index.present)).tolist())
        found = (sound(self._passages, id.decode()) for id in view.index.rows["id"][ranked.positions])
        # The sealed record decides, not the index.
        inside = (each for each in found if each and each.item[:COLLECTION_DIGITS] in collections)
        return [(each, each.order in relevant) for each in islice(inside, limit)]

    def vectors(self, item: str) -> Embedded:
        """Those of an item's passages."""
        # The passages and the index must be of one moment, or a text would get another's vector.
        with self._vault.transaction():
            view, held = self._index.view(), self._held(item)
        if not held:
            return _NONE
        rows, firsts = view.index.vectors(np.array([orders[0] for orders in held.values()]))
        rows /= np.linalg.norm(rows, axis=1, keepdims=True)
        return Embedded(view.catalogue.model, dict(zip(held, np.split(rows, firsts[1:]), strict=True)))

    def values(self, item: str, made_private: bool) -> Iterator[dict[str, Kind]]:
        """What detection found in an item, a passage at a time."""
        for _, each in self._passages.items(item):
            values, spans = (each.private_values, each.private_spans) if made_private else (each.values, each.spans)
            yield values | {each.text[span.start : span.end]: span.kind for span in spans}

    def reembed(self, progress: Callable[[int, int], None]) -> None:
        self._index.reembed(progress)

    def pending(self) -> int:
        return self._index.pending()

    def _held(self, item: str) -> dict[str, list[int]]:
        held: dict[str, list[int]] = {}
        for _, passage in self._passages.items(item):
            held.setdefault(passage.text, []).append(passage.order)
        return held


def _positions(view: View, holder: str) -> list[int]:
    return [int(each) for each in np.flatnonzero(np.strings.startswith(view.index.rows["id"], holder.encode()))]


def _entry(passage: Passage) -> Entry:
    return Entry(passage.id, f"{passage.title}\n{passage.text}", 0, 1, passage.item[:COLLECTION_DIGITS], None, 0)
