"""Where conversations are kept: sealed in the vault, or in memory alone when they must not or cannot be."""

import asyncio
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from native_host.assistant.browsing import Browsing, Listed, Words
from native_host.assistant.conversation import Conversation, Head, new_id
from native_host.errors import Fault, SidekeepError
from native_host.guards.provenance import Outside
from native_host.language import say
from native_host.privacy.exchange import Exchange, Secrecy
from native_host.protocol.methods.conversation import Conversations
from native_host.protocol.turns import Receipt, Turn
from native_host.vault.deposits import deposits_of
from native_host.vault.store import Table, Vault

T = TypeVar("T")
_UNSTORED_LIMIT = 50


class Remembered(Words):
    """As much of a stored turn as forgetting reads."""

    reasoning: str
    receipt: Receipt


class _Deposit(Struct):
    followed: Head
    """The conversation's head before the turn."""
    conversation: Conversation


class Running(NamedTuple):
    """A conversation with a turn under way, as it was before that turn."""

    conversation: Conversation
    ended: asyncio.Event


class History:
    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._heads = vault.table("conversation", Head)
        self._secrecies = vault.table("secrecy", Secrecy)
        self._sources = vault.table("source", Outside)
        self._exchanges = vault.table("exchange", Exchange)
        self._turns = vault.table("turn", Turn)
        self._browsing = Browsing(vault)
        self._unstored: dict[str, Conversation] = {}
        self._changing = threading.Lock()
        self._latest: Conversation | None = None
        self.running: dict[str, Running] = {}
        self.on_turn: set[Callable[[str], None]] = set()
        """Each is told the id of a conversation in which a turn begins."""
        self._deleted_running: set[str] = set()
        vault.on_lock(self._forget_opened)

    def ensure_idle(self, id: str | None) -> None:
        """Asked before loading too: a turn that ends in between would leave the loaded state behind."""
        if id in self.running:
            raise SidekeepError(Fault.BUSY, say("This conversation is still answering. Wait for it, or press Stop."))

    @contextmanager
    def occupy(self, conversation: Conversation) -> Iterator[None]:
        self.ensure_idle(conversation.id)
        deposits_of(self._vault).prepare()
        self.running[conversation.id] = Running(conversation, asyncio.Event())
        for tell in list(self.on_turn):
            tell(conversation.id)
        try:
            yield
        finally:
            self.running.pop(conversation.id).ended.set()
            self._deleted_running.discard(conversation.id)

    def load(self, id: str) -> Conversation:
        if held := self._held(id):
            return held
        head, latest = self._head(id), self._latest
        if latest and (latest.id, latest.head.revision) == (id, head.revision):
            return replace(latest, head=head)
        with self._vault.transaction():
            secrecy = self._secrecies.get(id)
            sources, exchanges, turns = _row(self._sources, id), _row(self._exchanges, id), _row(self._turns, id)
            head = self._head(id)
        read = [excerpt.source for exchange in exchanges for excerpt in exchange.excerpts]
        if (
            secrecy is None
            or sum(not each.is_step for each in exchanges) != len(turns)
            or max(read, default=-1) >= len(sources)
        ):
            raise SidekeepError(Fault.VAULT_DAMAGED, say("Part of this conversation is damaged. Start a new one."))
        self._latest = Conversation(id, False, head, secrecy, sources, exchanges, turns)
        return self._latest

    def shown(self, id: str) -> tuple[Head, Sequence[Turn], bool]:
        """The head, the turns and whether it is temporary. It opens no page, and survives a damaged record."""
        if held := self._held(id):
            return held.head, held.turns, held.temporary
        return self._head(id), _row(self._turns, id), False

    def save(self, old: Conversation, new: Conversation) -> Conversation:
        """Writes what changed. If another browser has moved the conversation on, this branch becomes a new one."""
        if new.id in self._deleted_running:
            raise _deleted()
        if new.temporary or self._vault.state() == "missing":
            self._hold(new)
            return new
        with self._vault.transaction():
            stored = self._heads.get(new.id)
            if stored is None and old.head.revision:
                raise _deleted()
            if stored and stored.revision != old.head.revision:
                new, stored = replace(new, id=new_id()), None
            if stored is None:
                old = old.before(0)
            renamed = stored and (stored.title, stored.titled_by) != (old.head.title, old.head.titled_by)
            named = stored if stored and renamed else new.head
            head = replace(new.head, title=named.title, titled_by=named.titled_by, revision=new.head.revision + 1)
            new = replace(new, head=head)
            self._heads.put(new.id, new.head)
            self._secrecies.put(new.id, new.secrecy)
            _rewrite(self._sources, new.id, old.sources, new.sources)
            _rewrite(self._exchanges, new.id, old.exchanges, new.exchanges)
            _rewrite(self._turns, new.id, old.turns, new.turns)
        self._unstored.pop(new.id, None)
        self._latest = new
        return new

    def deposit(self, old: Conversation, new: Conversation) -> bool:
        """Sets aside what `save` could not write, for `collect` in any host. False if that fails too."""
        return deposits_of(self._vault).put("conversation", _Deposit(old.head, new))

    def collect(self) -> None:
        deposits_of(self._vault).collect("conversation", _Deposit, self._save_deposit)

    def _save_deposit(self, deposit: _Deposit) -> None:
        new = deposit.conversation
        try:
            old = self.load(new.id) if deposit.followed.revision else new
            self.save(replace(old, head=deposit.followed), new)
        except SidekeepError as error:
            if error.kind is not Fault.NOT_FOUND:
                raise

    def annotate(self, seen: Conversation, change: Callable[[Conversation], Conversation | None]) -> bool:
        """Adds a title or a summary, unless the conversation has moved on since it was seen or `change` declines.

        The revision stays, so that a turn which began meanwhile, in any browser, is not taken for a branch.
        """
        if seen.id in self.running:
            return False
        with self._changing:
            if held := self._unstored.get(seen.id):
                new = change(held) if held.turns is seen.turns else None
                self._unstored[seen.id] = new or held
                return new is not None
        with self._vault.transaction():
            old = self.load(seen.id)
            if old.head.revision != seen.head.revision or seen.id in self.running or not (new := change(old)):
                return False
            self._heads.put(new.id, new.head)
            _rewrite(self._exchanges, new.id, old.exchanges, new.exchanges)
            self._latest = new
        return True

    def store_held(self) -> None:
        """Moves the conversations begun without a vault into the new one. A running turn stores its own."""
        for id, held in list(self._unstored.items()):
            if not held.temporary and id not in self.running:
                self.save(held, held)

    def _hold(self, conversation: Conversation) -> None:
        """Keeps a conversation in memory alone, until the host ends or the vault is locked."""
        with self._changing:
            self._unstored.pop(conversation.id, None)
            self._unstored[conversation.id] = conversation
            for id in list(self._unstored)[:-_UNSTORED_LIMIT]:
                del self._unstored[id]

    def rename(self, id: str, title: str) -> None:
        if unstored := self._unstored.get(id):
            self._hold(replace(unstored, head=replace(unstored.head, title=title, titled_by="user")))
            return
        with self._vault.transaction():
            self._heads.put(id, replace(self._head(id), title=title, titled_by="user"))

    def delete(self, id: str, *, scrub: bool = True) -> None:
        """Scrubbing rewrites the whole file, which is owed only to what the user deletes."""
        self._latest = None
        self._browsing.forget()
        running = self.running.get(id)
        if running:
            self._deleted_running.add(id)
        if self._unstored.pop(id, None) or (running and running.conversation.temporary):
            return
        with self._vault.transaction():
            if not self._heads.delete(id) and not running:
                raise _not_found()
            self._secrecies.delete(id)
            for table in (self._sources, self._exchanges, self._turns):
                table.delete_prefix(f"{id}/")
            if scrub:
                self._vault.scrub()

    def page(self, query: str, before: float | None, limit: int) -> Conversations:
        held = {id: kept for id, kept in self._unstored.copy().items() if not kept.temporary}
        return self._browsing.page(held, query, before, limit)

    def everything(self) -> Iterator[tuple[str, Listed, Sequence[Remembered]]]:
        """The stored conversations, newest first."""
        table = self._vault.table("turn", Remembered)
        return ((id, head, _row(table, id)) for id, head in self._browsing.newest_first())

    def _held(self, id: str) -> Conversation | None:
        running = self.running.get(id)
        if running is None:
            return self._unstored.get(id)
        if id in self._deleted_running:
            raise _not_found()
        if running.conversation.head.revision:
            self._vault.ensure_open()
        return running.conversation

    def _head(self, id: str) -> Head:
        head = None if self._vault.state() == "missing" else self._heads.get(id)
        if head is None:
            raise _not_found()
        return head

    def _forget_opened(self) -> None:
        self._latest = None
        self._unstored.clear()


def _row(table: Table[T], id: str) -> tuple[T, ...]:
    return tuple(value for _, value in table.items(f"{id}/"))


def _rewrite(table: Table[T], id: str, old: Sequence[T], new: Sequence[T]) -> None:
    changed = [index for index, value in enumerate(new) if index >= len(old) or old[index] is not value]
    table.put_many((f"{id}/{index:06}", new[index]) for index in changed)
    for index in range(len(new), len(old)):
        table.delete(f"{id}/{index:06}")


def _deleted() -> SidekeepError:
    return SidekeepError(Fault.NOT_FOUND, say("The conversation was deleted meanwhile."))


def _not_found() -> SidekeepError:
    return SidekeepError(Fault.NOT_FOUND, say("That conversation is no longer here. Start a new one."))
