"""The episodes of one vault: the gate that writes them, and recall."""

import math
import secrets
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from native_host.errors import Fault, SidekeepError
from native_host.guards.provenance import Typed
from native_host.guards.spaces import MemoryAccess, memory_access
from native_host.memory.credentials import holds_credential, mask_credentials
from native_host.memory.episodes import LONGEST, Embedding, Episode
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
