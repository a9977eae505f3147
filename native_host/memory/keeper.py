"""The one gate to memory: who may read and write, what is kept, and what a write does to older episodes."""

import secrets
import threading
import time
from collections.abc import Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from msgspec import Struct

from native_host.errors import Fault, SidekeepError
from native_host.guards.provenance import AgentNote, Typed
from native_host.guards.spaces import MemoryAccess, memory_access
from native_host.language import say
from native_host.memory.credentials import holds_credential, refuse_credentials
from native_host.memory.episodes import LONGEST, Episode, Provenance
from native_host.memory.profile import Line, Profile
from native_host.memory.prose import BORROWED, own_sentences
from native_host.memory.requests import asked_to_remember
from native_host.memory.statements import LONGEST_STATEMENT, stated, style_preferences
from native_host.memory.store import EpisodeStore
from native_host.memory.topics import repeats, says_all_of, supersedes, topics_of, words_of
from native_host.retrieval import model_files
from native_host.vault.audit import AuditEvent, AuditLog, AuditReason
from native_host.vault.settings import load_settings
from native_host.vault.store import Vault

_RECALLED = 5
_COMPARED = 20
_STYLES = 10
_SEARCHED_FOR_STYLE = 5000
_READS: dict[MemoryAccess, Provenance] = {MemoryAccess.READ_USER: "user", MemoryAccess.READ_AGENT: "agent"}


class Written(NamedTuple):
    episode: Episode
    new: bool
    """False if it repeats an older episode, which is the one given."""
    write: str
    """For `undo`."""
    superseded: list[Episode]


class _Write(Struct):
    """What undoing a write must put back. It is stored under its episode's id, and goes with it."""

    superseded: list[str]
    was_superseded_by: str | None


class Memory:
    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self.store = EpisodeStore(vault)
        self.profile = Profile(vault, self.store)
        self.audit = AuditLog(vault)
        self._writes = vault.table("write", _Write)
        self._changing = threading.RLock()

    def access(self, space: str) -> MemoryAccess:
        """What a conversation in this space may do now."""
        return memory_access(space) if load_settings(self._vault).memory else MemoryAccess.NONE

    def observe(self, space: str, said: Typed) -> list[Written]:
        """Keeps what the user asks to be remembered, and what they state about themselves in passing."""
        text = self._text_of(said, Typed, space)
        asked = [each for each in asked_to_remember(text) if len(each) <= LONGEST and BORROWED not in each]
        statements = asked + _beside([each for each in stated(text) if BORROWED not in each], asked)
        if not statements or not load_settings(self._vault).memory:
            return []
        access = memory_access(space)
        if MemoryAccess.WRITE_ANY not in access:
            statements = style_preferences(text, statements) if MemoryAccess.WRITE_STYLE in access else []
            if not statements:
                self.audit.record(AuditEvent.REFUSED, AuditReason.SPACE, where=space, count=len(asked))
                return []
        # One credential refuses them all: "my password is" may be followed by a line that gives no sign of itself.
        self._refuse_credentials("\n".join(asked), space)
        safe = list(takewhile(lambda each: not holds_credential(each), statements))
        self.audit.record(AuditEvent.REFUSED, AuditReason.CREDENTIAL, where=space, count=len(statements) - len(safe))
        return [self._write(each, AuditReason.ASKED if each in asked else AuditReason.STATED, space) for each in safe]

    def note(self, space: str, note: AgentNote) -> Written | None:
        """Keeps the assistant's note, unless it is known. A note never raises or supersedes what the user said."""
        text = self._text_of(note, AgentNote, space)
        if MemoryAccess.WRITE_ANY not in self.access(space):
            self.audit.record(AuditEvent.REFUSED, AuditReason.SPACE, where=space)
            raise SidekeepError(Fault.REFUSED, say("The assistant may not save notes here."))
        self._refuse_credentials(text, space)
        with self._changing:
            if any(_adds_nothing(text, each) for each, _ in self.store.similar(text, _COMPARED)):
                return None
            ((episode, new),) = self.store.add([(note, time.time())])
            return self._record(Written(episode, True, "", []), None, AuditReason.NOTED, space) if new else None

    def add(self, said: Typed) -> Written:
        text = self._text_of(said, Typed, "").strip()
        self._refuse_credentials(text, "")
        return self._write(text, AuditReason.ADDED, "")

    def recall(self, space: str, query: str) -> list[Episode]:
        """The few episodes that bear on a message, best first."""
        access = self.access(space)
        provenances = [provenance for right, provenance in _READS.items() if right in access]
        return self.store.recall(query, _RECALLED, provenances) if provenances and query.strip() else []

    def profile_for(self, space: str) -> list[Line]:
        return self.profile.lines() if MemoryAccess.PROFILE in self.access(space) else []

    def style_for(self, space: str) -> list[Episode]:
        """The user's standing wishes about how to write, the most salient first."""
        current = self.store.most_salient(_SEARCHED_FOR_STYLE) if MemoryAccess.READ_USER in self.access(space) else []
        wishes = (each for each in current if each.provenance == "user" and len(each.text) <= LONGEST_STATEMENT)
        return list(islice((each for each in wishes if _is_only_style(each.text)), _STYLES))

    def warm(self) -> None:
        """Opens the episodes and loads their model ahead of a recall, if that takes no unlocking and no download."""
        if self._vault.state() == "open" and model_files.folder():
            self.recall("chat", "warm")

    def edit(self, id: str, said: Typed) -> Episode:
        text = self._text_of(said, Typed, "").strip()
        self._refuse_credentials(text, "")
        with self._changing:
            if (old := self.store.get(id)) is None:
                raise SidekeepError(Fault.NOT_FOUND, say("That memory is no longer there."))
            if text == old.text:
                return old
            edited = self.store.update(id, text=text, topic=_topic_of(text))
            self.profile.reword(old, edited)
            for older in self._related(old.text):
                if older.superseded_by == id and not supersedes(text, older.text):
                    self.store.update(older.id, superseded_by=edited.superseded_by)
        self.audit.record(AuditEvent.WRITTEN, AuditReason.EDITED)
        return edited

    def pin(self, id: str, pinned: bool) -> Episode:
        return self.store.update(id, pinned=True, superseded_by=None) if pinned else self.store.update(id, pinned=False)

    def forget(self, id: str, reason: AuditReason = AuditReason.FORGOTTEN) -> tuple[int, str]:
        """How many went, and the text unless it was damaged. Twice is no fault: another browser may have been first."""
        with self._changing:
            text = episode.text if (episode := self.store.get(id)) else ""
            # Undo takes back one write, and the user's own lines of the profile were there before it.
            self.profile.drop(id, "" if reason is AuditReason.UNDONE else text)
            self._writes.delete_prefix(f"{id}/")
            count = self.store.forget([id])
        self.audit.record(AuditEvent.DELETED, reason, count=count)
        return count, text

    def forget_all(self) -> int:
        with self._changing:
            self._writes.delete_prefix("")
            self.profile.set(None)
            count = self.store.forget_all()
        self.audit.record(AuditEvent.DELETED, AuditReason.CLEARED, count=count)
        return count

    def undo(self, write: str) -> None:
        """Takes back one saying of an episode, which goes only with its last."""
        with self._changing:
            undone, episode = self._writes.get(write), self.store.get(write.partition("/")[0])
            if undone is None or episode is None or not self._writes.delete(write):
                return
            if episode.salience < 2:
                self.forget(episode.id, AuditReason.UNDONE)
                return
            for older in map(self.store.get, undone.superseded):
                if older and older.superseded_by == episode.id:
                    self.store.update(older.id, superseded_by=episode.superseded_by)
            former = self.store.get(undone.was_superseded_by or "")
            superseded_by = episode.superseded_by or (former.id if former and not episode.pinned else None)
            self.store.update(episode.id, salience=episode.salience - 1, superseded_by=superseded_by)
        self.audit.record(AuditEvent.DELETED, AuditReason.UNDONE)

    def stands(self, write: str) -> bool:
        """Whether a write has been neither undone nor forgotten."""
        return self._writes.get(write) is not None

    def _write(self, text: str, reason: AuditReason, space: str) -> Written:
        self._vault.ensure_open()
        with self._changing:
            related = self._related(text)
            twin = next((each for each in related if each.provenance == "user" and repeats(text, each.text)), None)
            episode, new = (twin, False) if twin else self.store.add([(Typed(text), time.time())])[0]
            # Another browser may have written meanwhile, so what follows is read and changed in one go.
            with self._vault.transaction():
                before = self.store.get(episode.id) or episode
                salience = before.salience + (not new)
                episode = self.store.update(episode.id, salience=salience, topic=_topic_of(text), superseded_by=None)
                others = (each for each in self._related(text) if each.id != episode.id)
                replaced = [
                    each for each in others if not (each.pinned or each.superseded_by) and supersedes(text, each.text)
                ]
                superseded = [self.store.update(each.id, superseded_by=episode.id) for each in replaced]
                written = Written(episode, new, "", superseded)
                return self._record(written, before.superseded_by, reason if new else AuditReason.REPEATED, space)

    def _record(self, written: Written, was_superseded_by: str | None, reason: AuditReason, space: str) -> Written:
        write = f"{written.episode.id}/{secrets.token_hex(6)}"
        with self._vault.transaction():
            self._writes.put(write, _Write([each.id for each in written.superseded], was_superseded_by))
            self.audit.record(AuditEvent.WRITTEN, reason, where=space)
        return written._replace(write=write)

    def _related(self, text: str) -> list[Episode]:
        """Those near in meaning, and those on the same topic in any language."""
        near = [each for each, _ in self.store.similar(text, _COMPARED)] if text else []
        same = [each for topic in topics_of(text) for each in self.store.with_topic(topic)]
        return list({each.id: each for each in near + same}.values())

    def _text_of(self, said: Typed | AgentNote, expected: type, space: str) -> str:
        if type(said) is not expected:
            self.audit.record(AuditEvent.REFUSED, AuditReason.NOT_TYPED, where=space)
            raise SidekeepError(Fault.REFUSED, say("Memory keeps only what you typed or imported yourself."))
        return said.text

    def _refuse_credentials(self, text: str, space: str) -> None:
        try:
            refuse_credentials(text[:LONGEST])
        except SidekeepError:
            self.audit.record(AuditEvent.REFUSED, AuditReason.CREDENTIAL, where=space)
            raise


def _topic_of(text: str) -> str:
    """Empty if it has none. Only an imported episode has `None`."""
    return next(iter(topics_of(text)), "")


def _is_only_style(text: str) -> bool:
    """A sentence about anything else would go along with it."""
    sentences = own_sentences(text)
    return bool(sentences) and all(style_preferences(each, [each]) for each in sentences)


def _beside(statements: Sequence[str], asked: Sequence[str]) -> list[str]:
    """Without those that a request covers."""
    return [each for each in statements if not any(says_all_of(each, one) or says_all_of(one, each) for one in asked)]


def _adds_nothing(note: str, episode: Episode) -> bool:
    """A note is in the third person: "The user lives in Lyon"."""
    noted, known = ({word.removesuffix("s") for word in words_of(text)} for text in (note, episode.text))
    return not episode.superseded_by and noted - {"user", "their", "they"} == known - {"user", "their", "they"}
