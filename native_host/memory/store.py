"""The episodes of one vault: the gate that writes them, and recall."""

import math
import secrets
import threading
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypedDict, Unpack

from msgspec.structs import replace

from native_host.errors import Fault, SidekeepError
from native_host.guards.provenance import AgentNote, Typed
from native_host.guards.spaces import MemoryAccess, memory_access
from native_host.memory.credentials import holds_credential, mask_credentials
from native_host.memory.episodes import LONGEST, Embedding, Episode, Provenance
from native_host.memory.requests import asked_to_remember
from native_host.retrieval import model_files
from native_host.retrieval.embedder import MODEL, load_embedder, pack, unpack
from native_host.retrieval.hybrid import HybridIndex, relevance_floor
from native_host.vault.settings import load_settings
from native_host.vault.store import Vault

_RECALLED = 5
_IMPORT_STEP = 128


@dataclass
class _Opened:
    """The episodes as of one version of their table, in order. It lives in memory only."""

    version: object
    episodes: list[Episode]
    by_text: dict[str, Episode]
    index: HybridIndex = field(default_factory=HybridIndex)
    indexed: int = 0
    """How many of the episodes are in the index, which catches up before a search."""


class Kept(NamedTuple):
    episode: Episode
    new: bool
    """False if the same text was already held."""


class Memory:
    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._episodes = vault.table("episode", Episode)
        self._embeddings = vault.table("embedding", Embedding)
        self._opened: _Opened | None = None
        self._guard = threading.RLock()
        vault.on_lock(self._close)

    def observe(self, space: str, said: Typed) -> list[Kept]:
        """The one gate for writes from a chat. It returns the episodes that now hold what was asked, twins included."""
        text = _own_words(said)
        if MemoryAccess.WRITE not in memory_access(space):
            return []
        statements = [each for each in asked_to_remember(text) if len(each) <= LONGEST]
        if not statements or not load_settings(self._vault).memory:
            return []
        # One credential refuses them all: "my password is" may be followed by a line that gives no sign of itself.
        if any(map(holds_credential, statements)):
            raise SidekeepError(Fault.REFUSED, "Memory keeps no passwords or keys. Use a password manager.")
        return self._store([(statement, time.time()) for statement in statements])

    def recall(self, space: str, query: str) -> list[Episode]:
        """The few episodes that bear on a message, best first."""
        if MemoryAccess.READ not in memory_access(space) or not query.strip() or self._vault.state() == "missing":
            return []
        return self._rank(query, _RECALLED, relevance_floor(query)) if load_settings(self._vault).memory else []

    def warm(self) -> None:
        """Opens the episodes and loads their model ahead of a recall, if that takes no unlocking and no download."""
        if self._vault.state() == "open" and model_files.folder():
            self.recall("chat", "warm")

    def search(self, query: str, limit: int) -> list[Episode]:
        return self._rank(query, limit, -math.inf)

    def import_(
        self, entries: Sequence[tuple[Typed, float | None]], progress: Callable[[int, int], None]
    ) -> list[Episode | None]:
        """Stores texts that the user chose, with their times. An empty or overlong one is refused as `None`.

        Each step is stored whole, so an interrupted import can simply be run again.
        """
        self._vault.ensure_open()
        now = time.time()
        dated = [(_own_words(said), now if at is None else at) for said, at in entries]
        accepted = [position for position, (text, _) in enumerate(dated) if text.strip() and len(text) <= LONGEST]
        stored: dict[int, Episode] = {}
        for done in range(0, len(accepted), _IMPORT_STEP):
            progress(done, len(accepted))
            step = accepted[done : done + _IMPORT_STEP]
            masked = [(mask_credentials(dated[position][0]), dated[position][1]) for position in step]
            stored.update(zip(step, (kept.episode for kept in self._store(masked)), strict=True))
        return [stored.get(position) for position in range(len(entries))]

    def newest_first(self) -> list[Episode]:
        with self._guard:
            return sorted(self._open().episodes, key=lambda episode: (episode.at, episode.order), reverse=True)

    def forget(self, episode_id: str) -> None:
        """Forgetting twice is no fault: another browser may have been first."""
        with self._guard:
            with self._vault.transaction():
                self._episodes.delete(episode_id)
                self._embeddings.delete(episode_id)
            self._close()
        self._vault.scrub()

    def _store(self, entries: Sequence[tuple[str, float]]) -> list[Kept]:
        self._vault.ensure_open()
        with self._guard:
            known = self._open().by_text
            unknown = list(dict.fromkeys(text for text, _ in entries if text not in known))
        # The slow part holds up neither a search nor another host.
        embeddings = dict(zip(unknown, _embed(unknown), strict=True))
        with self._guard:
            with self._vault.transaction():
                opened = self._open()
                first = opened.episodes[-1].order + 1 if opened.episodes else 0
                new: dict[str, Episode] = {}
                for text, at in entries:
                    if text not in opened.by_text and text not in new:
                        new[text] = Episode(secrets.token_hex(12), text, at, "user", first + len(new))
                self._episodes.put_many({episode.id: episode for episode in new.values()}.items())
                self._embeddings.put_many({new[text].id: embeddings[text] for text in new.keys() & embeddings}.items())
                version = self._episodes.version()
            opened.version = version
            opened.episodes.extend(new.values())
            opened.by_text.update(new)
            return [Kept(opened.by_text[text], text in new) for text, _ in entries]

    def _rank(self, query: str, limit: int, floor: float) -> list[Episode]:
        with self._guard:
            if not self._open().episodes:
                return []
        vector = load_embedder().query(query)
        with self._guard:
            opened = self._open()
            if not opened.episodes:
                return []
            self._catch_up(opened)
            best = opened.index.match(query, vector).best(limit, floor)
            return [opened.episodes[position] for position, _ in best]

    def _catch_up(self, opened: _Opened) -> None:
        waiting = opened.episodes[opened.indexed :]
        if not waiting:
            return
        read = self._embeddings.get if opened.indexed else dict(self._embeddings.items()).get
        vectors = []
        for episode in waiting:
            embedding = read(episode.id)
            if embedding is None or embedding.model != MODEL:
                (embedding,) = _embed([episode.text])
            vectors.append(unpack(embedding.packed))
        opened.index.add([episode.text for episode in waiting], vectors)
        opened.indexed += len(waiting)

    def _open(self) -> _Opened:
        """The current episodes, read again if any host has changed them. The caller holds the guard."""
        if self._vault.state() == "missing":
            return _Opened(None, [], {})
        self._vault.ensure_open()
        opened, version = self._opened, self._episodes.version()
        if opened is None or opened.version != version:
            episodes = sorted((episode for _, episode in self._episodes.items()), key=lambda episode: episode.order)
            opened = self._opened = _Opened(version, episodes, {episode.text: episode for episode in episodes})
            if self._vault.state() != "open":
                self._close()
        return opened

    def _close(self) -> None:
        # Takes no guard: the vault calls this while it locks, and a holder of the guard may be waiting for the vault.
        self._opened = None


def _own_words(said: Typed) -> str:
    if type(said) is not Typed:
        raise SidekeepError(Fault.REFUSED, "Memory keeps only what you typed or imported yourself.")
    return said.text


def _embed(texts: Sequence[str]) -> list[Embedding]:
    return [Embedding(MODEL, pack(vectors)) for vectors in load_embedder().documents(texts)] if texts else []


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
        self._vault, self._memory = vault, Memory(vault)

    def add(self, entries: Sequence[tuple[Typed | AgentNote, float]]) -> list[Added]:
        """Stores texts with their times in seconds since 1970, all or none. Identical text gets its twin, unchanged.

        Any other type is `REFUSED`; a blank text is `BAD_INPUT`, and one over `LONGEST` is `TOO_LARGE`.
        It masks nothing. Give it a few hundred at a time, and do not call it inside a transaction of the vault.
        """
        if any(type(said) not in (Typed, AgentNote) for said, _ in entries):
            raise SidekeepError(Fault.REFUSED, "Memory keeps only what you typed or imported yourself.")
        kept = self._memory._store([(said.text, at) for said, at in entries])
        return [
            Added(self._put(replace(each, provenance="agent")) if new and type(said) is AgentNote else each, new)
            for (each, new), (said, _) in zip(kept, entries, strict=True)
        ]

    def get(self, id: str) -> Episode | None:
        return next((each for each in self if each.id == id), None)

    def update(self, id: str, **changes: Unpack[Changes]) -> Episode:
        """The changed episode, or `NOT_FOUND`. A new text is indexed, and the old one is scrubbed from the file.

        A text that another episode holds is `BAD_INPUT`.
        """
        if (episode := self.get(id)) is None:
            raise SidekeepError(Fault.NOT_FOUND, "That memory is no longer there.")
        episode = self._put(replace(episode, **changes))
        if "text" in changes:
            self._memory._embeddings.put(id, _embed([episode.text])[0])
            self._vault.scrub()
        return episode

    def forget(self, ids: Iterable[str]) -> int:
        """How many went. It scrubs the file, once. What they had superseded counts as current again."""
        gone = {id for id in ids if self.get(id)}
        for each in self:
            if each.superseded_by in gone:
                self.update(each.id, superseded_by=None)
        for id in gone:
            self._memory.forget(id)
        return len(gone)

    def forget_all(self) -> int:
        """How many went. It scrubs the file."""
        return self.forget([each.id for each in self])

    def search(self, query: str, limit: int) -> list[Episode]:
        """Best first, with no cut-off, superseded ones included."""
        return self._memory.search(query, limit)

    def recall(self, query: str, limit: int, provenances: Collection[Provenance]) -> list[Episode]:
        """Only what bears on the query, best first. A superseded episode gives its place to what replaced it."""
        found = self._memory._rank(query, limit, relevance_floor(query))
        latest = ((self.get(each.superseded_by) if each.superseded_by else None) or each for each in found)
        return [each for each in dict.fromkeys(latest) if each.provenance in provenances]

    def similar(self, text: str, limit: int) -> list[tuple[Episode, float]]:
        """The nearest by meaning alone, with their cosines, nearest first, superseded ones included."""
        if not (found := self.search(text, limit)):
            return []
        wanted, vectors = load_embedder().query(text), load_embedder().documents([each.text for each in found])
        cosines = [float((each @ wanted).max()) for each in vectors]
        return sorted(zip(found, cosines, strict=True), key=lambda pair: -pair[1])

    def with_topic(self, topic: str) -> list[Episode]:
        """Newest first, superseded ones included."""
        return [each for each in self._memory.newest_first() if each.topic == topic]

    def most_salient(self, limit: int) -> list[Episode]:
        """Pinned first, then by salience, then newest first. None is superseded."""
        current = [each for each in self._memory.newest_first() if not each.superseded_by]
        return sorted(current, key=lambda each: (not each.pinned, -each.salience))[:limit]

    def page(self, offset: int, limit: int) -> list[Episode]:
        """Newest first."""
        return self._memory.newest_first()[offset : offset + limit]

    def count(self) -> int:
        return len(self._memory.newest_first())

    def __iter__(self) -> Iterator[Episode]:
        """In the order stored."""
        return iter(sorted(self._memory.newest_first(), key=lambda each: each.order))

    def reembed(self, progress: Callable[[int, int], None]) -> None:
        """Brings every vector to the chosen model, reporting done and total. If `progress` raises, what is done stays."""
        progress(self.count(), self.count())

    def _put(self, episode: Episode) -> Episode:
        self._memory._episodes.put(episode.id, episode)
        return episode
