"""The episodes of one vault, stored and recalled. What is worth keeping, and who may ask, is decided elsewhere."""

import math
import secrets
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple, TypedDict, Unpack

import numpy as np
from msgspec.structs import replace

from native_host.errors import Fault, SidekeepError
from native_host.guards.provenance import AgentNote, Typed
from native_host.language import say
from native_host.memory.episodes import LONGEST, Episode, Provenance
from native_host.retrieval.embedder import Floats
from native_host.retrieval.segment import Entry, Positions, code
from native_host.retrieval.stored_index import StoredIndex, View, sound
from native_host.retrieval.traits import Trait
from native_host.vault.store import Vault

_PROVENANCES: dict[type, Provenance] = {Typed: "user", AgentNote: "agent"}
_FIRST_READ, _LARGEST_READ = 10, 500
"""Episodes in one query. Most callers stop after the first few."""


class Added(NamedTuple):
    episode: Episode
    new: bool
    """False if the same text was already held."""


class Changes(TypedDict, total=False):
    text: str
    salience: float
    pinned: bool
    superseded_by: str | None
    topic: str | None


class EpisodeStore:
    """Thread-safe. Reads of a missing vault are empty; writes to one, and any use of a locked one, raise."""

    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._episodes = vault.table("episode", Episode)
        self._index = StoredIndex(vault, "episode", self._episodes, _entry)

    def add(self, entries: Sequence[tuple[Typed | AgentNote, float]]) -> list[Added]:
        """Stores texts with their times in seconds since 1970, all or none. Identical text gets its twin, unchanged.

        Any other type is `REFUSED`; a blank text is `BAD_INPUT`, and one over `LONGEST` is `TOO_LARGE`.
        It masks nothing. Give it a few hundred at a time, and do not call it inside a transaction of the vault.
        """
        if any(type(said) not in _PROVENANCES for said, _ in entries):
            raise SidekeepError(Fault.REFUSED, say("Memory keeps only what you typed or imported yourself."))
        texts = [_checked(said.text) for said, _ in entries]
        if not all(math.isfinite(at) for _, at in entries):
            raise SidekeepError(Fault.BAD_INPUT, say("A memory needs the time at which it was said."))
        self._vault.ensure_open()
        early = self._index.view()
        typed = {said.text for said, _ in entries if type(said) is Typed}
        known = self._twins(early, texts, typed)
        # The slow part holds up no other host.
        vectors = _embedded(early, [text for text in texts if text not in known], {})
        with self._vault.transaction():
            view = self._index.view()
            if view is not early:
                known = self._twins(view, texts, typed)
                usable = vectors if view.catalogue.model == early.catalogue.model else {}
                vectors = _embedded(view, [text for text in texts if text not in known], usable)
            added, new = [], list[Episode]()
            for said, at in entries:
                if is_new := said.text not in known:
                    order = len(view.index.rows) + len(new)
                    known[said.text] = Episode(secrets.token_hex(12), said.text, at, _PROVENANCES[type(said)], order)
                    new.append(known[said.text])
                added.append(Added(known[said.text], is_new))
            if new:
                self._write(view, new, {each.order: vectors[each.text] for each in new})
        return added

    def get(self, id: str) -> Episode | None:
        return None if self._vault.state() == "missing" else sound(self._episodes, id)

    def update(self, id: str, **changes: Unpack[Changes]) -> Episode:
        """The changed episode, or `NOT_FOUND`. A new text is indexed, and the old one is scrubbed from the file.

        A text that another episode holds is `BAD_INPUT`.
        """
        if changes.keys() - Changes.__optional_keys__:
            raise SidekeepError(Fault.REFUSED, say("Where a memory came from, and when, cannot be changed."))
        with self._vault.transaction():
            if (before := self.get(id)) is None:
                raise SidekeepError(Fault.NOT_FOUND, say("That memory is no longer there."))
            episode, view = replace(before, **changes), self._index.view()
            if episode.text != before.text:
                if self._twins(view, [_checked(episode.text)]):
                    raise SidekeepError(Fault.BAD_INPUT, say("Another memory already says exactly that."))
                self._write(view, [episode], {episode.order: view.embed([episode.text])[0]})
                self._vault.scrub()
            elif episode != before:
                self._write(view, [episode], {})
        return episode

    def forget(self, ids: Iterable[str]) -> int:
        """How many went. It scrubs the file, once. What they had superseded counts as current again.

        If a forgotten episode was itself superseded, its successor takes its place.
        """
        with self._vault.transaction():
            view, gone = self._index.view(), {id: self.get(id) for id in ids}
            successors = {id: episode.superseded_by if episode else None for id, episode in gone.items()}
            heirs = [
                replace(each, superseded_by=_heir(each.superseded_by, successors))
                for each in self._at(view, view.index.where("successor", [code(id) for id in gone]))
                if each.superseded_by in gone and each.id not in gone
            ]
            deleted = [id for id in gone if self._episodes.delete(id)]
            if deleted:
                self._write(view, heirs, {}, view.index.where("id", deleted).tolist())
            # Even if nothing went: an earlier attempt may have been cut off between the two.
            self._vault.scrub()
        return len(deleted)

    def forget_all(self) -> int:
        """How many went. It scrubs the file."""
        with self._vault.transaction():
            deleted = self._episodes.delete_prefix("")
            self._index.clear()
            self._vault.scrub()
        return deleted

    def search(self, query: str, limit: int) -> list[Episode]:
        """Best first, with no cut-off, superseded ones included."""
        view = self._index.view()
        if not len(view.index.present):
            return []
        limit = min(limit, len(view.index.present))
        ranked = view.ranking.best(query, view.embed_query(query), time.time(), limit, None)
        return list(islice(self._at(view, ranked.positions), limit))

    def recall(self, query: str, limit: int, provenances: Collection[Provenance]) -> list[Episode]:
        """Only what bears on the query, best first. A superseded episode gives its place to what replaced it."""
        view = self._index.view()
        if not len(view.index.present) or not query.strip():
            return []
        notes = view.index.traits & Trait.NOTE.value != 0
        allowed = (notes & ("agent" in provenances)) | (~notes & (view.index.traits != 0) & ("user" in provenances))
        ranked = view.ranking.best(query, view.embed_query(query), time.time(), limit, allowed)
        found: dict[str, Episode] = {}
        for episode in self._at(view, ranked.relevant(query, len(view.index.present))):
            if len(found) >= limit:
                break
            # The sealed record decides, not the index.
            if episode.provenance in provenances:
                latest = self._latest(episode, provenances)
                found.setdefault(latest.id, latest)
        return list(found.values())

    def similar(self, text: str, limit: int) -> list[tuple[Episode, float]]:
        """The nearest by meaning alone, with their cosines, nearest first, superseded ones included."""
        view = self._index.view()
        nearest = dict(view.ranking.nearest(view.embed_query(text), limit)) if len(view.index.present) else {}
        return [(each, nearest[each.order]) for each in self._at(view, np.fromiter(nearest, np.intp))]

    def with_topic(self, topic: str) -> list[Episode]:
        """Newest first, superseded ones included."""
        view = self._index.view()
        found = (each for each in self._at(view, view.index.where("topic", [code(topic)])) if each.topic == topic)
        return sorted(found, key=lambda each: (each.at, each.order), reverse=True)

    def most_salient(self, limit: int) -> list[Episode]:
        """Pinned first, then by salience, then newest first. None is superseded."""
        view = self._index.view()
        index = view.index
        current = index.newest_first[~index.having(Trait.SUPERSEDED, index.newest_first)]
        order = np.lexsort([-index.rows["salience"][current], ~index.having(Trait.PINNED, current)])
        return list(islice(self._at(view, current[order]), limit))

    def page(self, offset: int, limit: int, only: Trait = Trait.PRESENT) -> list[Episode]:
        """Newest first. `only` may be `PINNED`, `SUPERSEDED` or `NOTE`."""
        view = self._index.view()
        positions = view.index.newest_first[view.index.having(only, view.index.newest_first)]
        return list(self._at(view, positions[offset : offset + limit]))

    def count(self, only: Trait = Trait.PRESENT) -> int:
        index = self._index.view().index
        return int(index.having(only, index.present).sum())

    def __iter__(self) -> Iterator[Episode]:
        """In the order stored."""
        view = self._index.view()
        return self._at(view, view.index.present)

    def reembed(self, progress: Callable[[int, int], None]) -> None:
        """Brings every vector to the chosen model, reporting done and total. If `progress` raises, what is done stays.

        Until all are done, the model before serves every search.
        """
        self._index.reembed(progress)

    def pending(self) -> int:
        """How many episodes lack a vector of the chosen model. It loads no model and changes nothing."""
        return self._index.pending()

    def _at(self, view: View, positions: Positions) -> Iterator[Episode]:
        """Without those that are damaged, or that another host has just forgotten."""
        ids, start, size = view.index.rows["id"], 0, _FIRST_READ
        while len(some := positions[start : start + size]):
            yield from self._episodes.get_many([id.decode() for id in ids[some].tolist()])
            start, size = start + size, min(2 * size, _LARGEST_READ)

    def _twins(self, view: View, texts: Sequence[str], typed: Collection[str] = ()) -> dict[str, Episode]:
        """A note is no twin of what the user typed, which would lose its provenance."""
        wanted = set(texts)
        alike = self._at(view, view.index.where("text", [code(text) for text in wanted]))
        twins = (each for each in alike if each.text in wanted)
        return {each.text: each for each in twins if each.provenance == "user" or each.text not in typed}

    def _latest(self, episode: Episode, provenances: Collection[Provenance]) -> Episode:
        passed = {episode.id}
        while episode.superseded_by and episode.superseded_by not in passed:
            passed.add(episode.superseded_by)
            successor = sound(self._episodes, episode.superseded_by)
            if successor is None or successor.provenance not in provenances:
                break
            episode = successor
        return episode

    def _write(
        self, view: View, episodes: Sequence[Episode], embedded: Mapping[int, Floats], vacated: Sequence[int] = ()
    ) -> None:
        self._episodes.put_many((each.id, each) for each in episodes)
        self._index.write(view, {**dict.fromkeys(vacated), **{each.order: each for each in episodes}}, embedded)


def _entry(episode: Episode) -> Entry:
    traits = (
        Trait.PINNED * episode.pinned
        | Trait.SUPERSEDED * (episode.superseded_by is not None)
        | Trait.NOTE * (episode.provenance == "agent")
    )
    return Entry(episode.id, episode.text, episode.at, episode.salience, episode.topic, episode.superseded_by, traits)


def _checked(text: str) -> str:
    if not text.strip():
        raise SidekeepError(Fault.BAD_INPUT, say("That memory is empty. Type what should be remembered."))
    if len(text) > LONGEST:
        raise SidekeepError(Fault.TOO_LARGE, say("A memory holds up to {limit:,} characters. Split it.", limit=LONGEST))
    return text


def _embedded(view: View, texts: Sequence[str], done: Mapping[str, Floats]) -> dict[str, Floats]:
    missing = [text for text in dict.fromkeys(texts) if text not in done]
    return {**done, **dict(zip(missing, view.embed(missing), strict=True))}


def _heir(id: str | None, successors: Mapping[str, str | None]) -> str | None:
    """The first in a line of succession that is not being forgotten."""
    for _ in successors:
        id = successors.get(id, id) if id else None
    return None if id in successors else id
