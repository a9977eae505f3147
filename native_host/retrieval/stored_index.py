"""An index of records as the vault holds it: sealed segments, and a catalogue that says which have changed."""

import secrets
import threading
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from msgspec import Struct

from native_host.errors import Fault, SidekeepError
from native_host.retrieval.choice import chosen_embedder, chosen_model, embedder_named
from native_host.retrieval.embedder import Floats
from native_host.retrieval.index import Index
from native_host.retrieval.ranking import Ranking
from native_host.retrieval.segment import EMPTY, SIZE, Entry, Segment, Vectors, Words, with_vectors
from native_host.vault.store import Table, Vault


class Indexed(Protocol):
    @property
    def order(self) -> int:
        """Its position in the index."""

    @property
    def text(self) -> str:
        """What is embedded."""


T = TypeVar("T")
Record = TypeVar("Record", bound=Indexed)
_CATALOGUE = "catalogue"
_REEMBED_STEP = 64
_RECENT = 8 * SIZE
"""Vectors held while re-embedding, so that a segment that is written to meanwhile need not start again."""


class Catalogue(Struct, frozen=True):
    model: str
    """The one whose vectors are searched. It changes only when every segment has those of the next."""
    stamps: list[int]
    """For each segment, a random number that is new at each write."""


@dataclass(frozen=True)
class View:
    """The index as of one version of the catalogue."""

    version: int | None
    catalogue: Catalogue
    index: Index
    ranking: Ranking
    rebuilt: frozenset[int] = frozenset()
    """Segments that were damaged and have been made again from the records. The next write stores them."""

    def embed(self, texts: Sequence[str]) -> list[Floats]:
        return embedder_named(self.catalogue.model).documents(texts) if texts else []

    def embed_query(self, text: str) -> Floats:
        return embedder_named(self.catalogue.model).query(text)


def _empty(model: str) -> View:
    index = Index([])
    return View(None, Catalogue(model, []), index, Ranking(index))


def sound(table: Table[T], id: str) -> T | None:
    """A damaged record counts as absent. The vault has taken note of it."""
    return table.get_or(id, None)


class StoredIndex(Generic[Record]):
    def __init__(self, vault: Vault, kind: str, records: Table[Record], entry: Callable[[Record], Entry]) -> None:
        self._vault, self._records, self._entry = vault, records, entry
        self._catalogue = vault.table(f"{kind}-catalogue", Catalogue)
        self._words = vault.table(f"{kind}-words", Words)
        self._vectors = vault.table(f"{kind}-vectors", Vectors)
        self._view: View | None = None
        self._reading = threading.Lock()
        vault.on_lock(self._close)

    def view(self) -> View:
        """Reads only the segments that some host has changed since the last call."""
        try:
            version = self._catalogue.version()
        except SidekeepError as error:
            if error.kind is not Fault.VAULT_MISSING:
                raise
            return _empty(chosen_model(self._vault))
        view = self._view
        if view is None or view.version != version or not view.index.segments:
            with self._reading:
                view = self._view = self._read(self._view)
            if self._vault.state() != "open":
                self._close()
        return view

    def write(self, view: View, records: Mapping[int, Record | None], embedded: Mapping[int, Floats]) -> None:
        """Fills or vacates positions. The caller took the view inside the transaction that it still holds."""
        changes: defaultdict[int, dict[int, Entry | None]] = defaultdict(dict, {each: {} for each in view.rebuilt})
        for position, record in records.items():
            changes[position // SIZE][position] = self._entry(record) if record else None
        stamps, segments = list(view.catalogue.stamps), view.index.segments
        for number, entries in sorted(changes.items()):
            before = segments[number] if number < len(segments) else EMPTY
            segment = before.changed(entries, {each: embedded[each] for each in entries if each in embedded})
            self._words.put(str(number), segment.words)
            # Vectors made ahead for another model go too: they may be those of a forgotten text.
            self._vectors.delete_prefix(f"{number}/")
            self._vectors.put(self._vectors_id(number, view.catalogue.model), segment.vectors)
            stamps[number : number + 1] = [secrets.randbits(63)]
        self._catalogue.put(_CATALOGUE, Catalogue(view.catalogue.model, stamps))

    def clear(self) -> None:
        for table in (self._catalogue, self._words, self._vectors):
            table.delete_prefix("")
        self._close()

    def reembed(self, progress: Callable[[int, int], None]) -> None:
        """Stores the chosen model's vectors beside those in use, a segment at a time, and then changes over."""
        recent: defaultdict[str, dict[str, Floats]] = defaultdict(dict)
        while (view := self.view()).catalogue.model != (model := chosen_model(self._vault)):
            for number in self._lacking(view, model):
                if len(recent[model]) > _RECENT:
                    recent.clear()
                self._prepare(view, number, model, recent[model], progress)
            with self._vault.transaction():
                if model == chosen_model(self._vault) and self._catch_up(view := self.view(), model, recent[model]):
                    self._change_over(view, model)
        progress(len(view.index.present), len(view.index.present))

    def pending(self) -> int:
        view, model = self.view(), chosen_model(self._vault)
        if view.catalogue.model == model:
            return 0
        present = view.index.present
        bounds = (present.searchsorted([each * SIZE, (each + 1) * SIZE]) for each in self._lacking(view, model))
        return sum(int(end - first) for first, end in bounds)

    def _lacking(self, view: View, model: str) -> list[int]:
        numbers = range(len(view.index.segments))
        return [each for each in numbers if sound(self._vectors, self._vectors_id(each, model)) is None]

    def _texts(self, view: View, number: int) -> dict[int, str]:
        """By position. A damaged record keeps its place, so that it can still be forgotten."""
        present = view.index.present
        positions = present[present // SIZE == number]
        records = self._records.get_many([id.decode() for id in view.index.rows["id"][positions]])
        texts = {record.order: record.text for record in records}
        return {position: texts.get(position, "") for position in positions.tolist()}

    def _prepare(
        self, view: View, number: int, model: str, recent: dict[str, Floats], progress: Callable[[int, int], None]
    ) -> None:
        present, texts = view.index.present, self._texts(view, number)
        first, wanted = int(present.searchsorted(number * SIZE)), list(texts.values())
        for done in range(0, len(wanted), _REEMBED_STEP):
            progress(first + done, len(present))
            if not self._embed(wanted[done : done + _REEMBED_STEP], model, recent):
                return
        with self._vault.transaction():
            if self.view().catalogue.stamps[number : number + 1] == [view.catalogue.stamps[number]]:
                self._put_ahead(number, model, texts, recent)

    def _catch_up(self, view: View, model: str, recent: dict[str, Floats]) -> bool:
        """Embeds what was written meanwhile, if it is little. Other hosts wait, or a busy one would always be ahead."""
        if model == view.catalogue.model:
            return False
        lacking = {number: self._texts(view, number) for number in self._lacking(view, model)}
        new = [text for texts in lacking.values() for text in texts.values() if text not in recent]
        if len(new) > _REEMBED_STEP or not self._embed(new, model, recent):
            return False
        for number, texts in lacking.items():
            self._put_ahead(number, model, texts, recent)
        return True

    def _embed(self, texts: Sequence[str], model: str, recent: dict[str, Floats]) -> bool:
        """False if another model has been chosen since."""
        if new := [text for text in texts if text not in recent]:
            if (embedder := chosen_embedder(self._vault)).name != model:
                return False
            recent.update(zip(new, embedder.documents(new), strict=True))
        return True

    def _put_ahead(self, number: int, model: str, texts: Mapping[int, str], vectors: Mapping[str, Floats]) -> None:
        embedded = {position: vectors[text] for position, text in texts.items()}
        self._vectors.put(self._vectors_id(number, model), with_vectors(Vectors(), embedded, []))

    def _change_over(self, view: View, model: str) -> None:
        for number in range(len(view.index.segments)):
            self._vectors.delete(self._vectors_id(number, view.catalogue.model))
        self._catalogue.put(_CATALOGUE, Catalogue(model, view.catalogue.stamps))

    def _read(self, before: View | None) -> View:
        """It takes no transaction, which would wait for other hosts: it reads again if one has written meanwhile."""
        while True:
            version = self._catalogue.version()
            if before and before.version == version and before.index.segments:
                return before
            stored = sound(self._catalogue, _CATALOGUE)
            catalogue = stored or self._catalogue_from_records()
            same = _unchanged(before, catalogue) if before and stored else {}
            segments = [same.get(each) or self._segment(each, catalogue.model) for each in range(len(catalogue.stamps))]
            damaged = {number for number, segment in enumerate(segments) if segment is None}
            if damaged and self._catalogue.version() != version:
                continue
            rebuilt = self._rebuilt(damaged, catalogue.model)
            index = Index([each or rebuilt[at] for at, each in enumerate(segments)], before.index if before else None)
            damaged.update(before.rebuilt & same.keys() if before else ())
            before = View(version, catalogue, index, Ranking(index), frozenset(damaged))
            if self._catalogue.version() == version:
                return before

    def _catalogue_from_records(self) -> Catalogue:
        last = max((record.order for _, record in self._records.items()), default=-1)
        return Catalogue(chosen_model(self._vault), [0] * (last // SIZE + 1))

    def _segment(self, number: int, model: str) -> Segment | None:
        words, vectors = sound(self._words, str(number)), sound(self._vectors, self._vectors_id(number, model))
        return Segment(words, vectors) if words and vectors else None

    def _rebuilt(self, numbers: set[int], model: str) -> dict[int, Segment]:
        members: dict[int, dict[int, Entry]] = {number: {} for number in numbers}
        for _, record in self._records.items() if numbers else ():
            if record.order // SIZE in numbers:
                members[record.order // SIZE][record.order] = self._entry(record)
        rebuilt = {}
        for number, entries in members.items():
            vectors = embedder_named(model).documents([entry.text for entry in entries.values()])
            rebuilt[number] = EMPTY.changed(entries, dict(zip(entries, vectors, strict=True)))
        return rebuilt

    def _vectors_id(self, number: int, model: str) -> str:
        # A model's name may be a folder of the user's, and ids are not sealed.
        return f"{number}/{self._vault.fingerprint(model)}"

    def _close(self) -> None:
        # Takes no lock: the vault calls this while it locks, and a reader may be waiting for the vault.
        self._view = None


def _unchanged(before: View, now: Catalogue) -> dict[int, Segment]:
    stamps = zip(before.catalogue.stamps, now.stamps if now.model == before.catalogue.model else (), strict=False)
    return {number: before.index.segments[number] for number, (old, new) in enumerate(stamps) if old == new}
