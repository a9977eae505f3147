"""The records of one kind. Values are sealed; kinds and ids are not, so they must hold no content."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Generic, Protocol, TypeVar

import msgspec

from native_host.errors import Fault, SidekeepError
from native_host.language import say
from native_host.vault.database import Database

if TYPE_CHECKING:
    from native_host.vault.cipher import Cipher

T = TypeVar("T")
_PAGE = 512
_KIND = "FROM records WHERE kind = ?"
_RANGE = f"{_KIND} AND id >= ? AND id < CAST(? AS TEXT)"
# The clock keeps a number that was rolled back from being given out again.
_BUMP = (
    "INSERT INTO versions VALUES (?, ?) ON CONFLICT (kind) DO UPDATE SET version = max(version + 1, excluded.version)"
)


class Keeper(Protocol):
    """What a table needs of its vault."""

    def cipher(self) -> "Cipher": ...

    def transaction(self) -> AbstractContextManager[None]: ...


class Table(Generic[T]):
    def __init__(self, vault: Keeper, database: Database, kind: str, type: type[T], damaged: set[str]) -> None:
        self._vault, self._database, self._kind, self._damaged = vault, database, kind, damaged
        self._decode: Callable[[bytes], T] = msgspec.msgpack.Decoder(type).decode

    def get(self, id: str) -> T | None:
        cipher = self._vault.cipher()
        try:
            rows = self._database.read(f"SELECT sealed {_KIND} AND id = ?", self._kind, id)
        except SidekeepError as error:
            if error.kind is Fault.VAULT_DAMAGED:
                self._damaged.add(id)
            raise
        return self._open(cipher, id, rows[0][0]) if rows else None

    def get_or(self, id: str, if_damaged: T | None) -> T | None:
        try:
            return self.get(id)
        except SidekeepError as error:
            if error.kind is not Fault.VAULT_DAMAGED:
                raise
            return if_damaged

    def get_many(self, ids: Sequence[str]) -> list[T]:
        """In the order asked, without those that are absent or damaged. It takes a few hundred."""
        cipher = self._vault.cipher()
        found = dict(self._opened(cipher, self._rows(f"{_KIND} AND id IN ({','.join('?' * len(ids))})", *ids)))
        return [found[id] for id in ids if id in found]

    def items(self, prefix: str = "") -> Iterator[tuple[str, T]]:
        """In id order, without damaged records. It reads as it goes: use a transaction for one moment's view."""
        self._vault.cipher()
        return self._items(prefix)

    def items_under(self, prefixes: Sequence[str]) -> Iterator[tuple[str, T]]:
        """The `items` of one to a few dozen prefixes, in one read."""
        cipher = self._vault.cipher()
        ranges = ",".join(f"(?{2 * number + 2}, ?{2 * number + 3})" for number in range(len(prefixes)))
        source = (
            f"FROM (VALUES {ranges}) CROSS JOIN records "
            "WHERE kind = ?1 AND id >= column1 AND id < CAST(column2 AS TEXT) ORDER BY id"
        )
        bounds = [bound for prefix in prefixes for bound in (prefix, _past(prefix))]
        return self._opened(cipher, self._rows(source, *bounds))

    def count(self) -> int:
        self._vault.cipher()
        return int(self._database.read("SELECT count(*) FROM records WHERE kind = ?", self._kind)[0][0])

    def last_id(self) -> str | None:
        self._vault.cipher()
        rows = self._database.read("SELECT id FROM records WHERE kind = ? ORDER BY id DESC LIMIT 1", self._kind)
        return str(rows[0][0]) if rows else None

    def version(self) -> int:
        """A number that changes whenever any host writes or deletes here."""
        self._vault.cipher()
        rows = self._database.read("SELECT version FROM versions WHERE kind = ?", self._kind)
        return int(rows[0][0]) if rows else 0

    def put(self, id: str, value: T) -> None:
        self.put_many([(id, value)])

    def put_many(self, pairs: Iterable[tuple[str, T]]) -> None:
        cipher = self._vault.cipher()
        rows = [(self._kind, id, cipher.seal(msgspec.msgpack.encode(value), self._label(id))) for id, value in pairs]
        with self._vault.transaction():
            if self._vault.cipher().secret != cipher.secret:
                raise SidekeepError(Fault.BUSY, say("The vault was just restored from a backup. Try again."))
            self._change("INSERT OR REPLACE INTO records VALUES (?, ?, ?)", rows)
        self._damaged.difference_update(row[1] for row in rows)

    def delete(self, id: str) -> bool:
        """Whether there was such a record."""
        deleted = self._change("DELETE FROM records WHERE kind = ? AND id = ?", [(self._kind, id)])
        self._damaged.discard(id)
        return deleted > 0

    def delete_prefix(self, prefix: str) -> int:
        """How many records went."""
        deleted = self._change(f"DELETE {_RANGE}", [(self._kind, prefix, _past(prefix))])
        self._damaged.difference_update([id for id in list(self._damaged) if id.startswith(prefix)])
        return deleted

    def _change(self, statement: str, rows: Sequence[Sequence[object]]) -> int:
        with self._vault.transaction():
            changed = self._database.write(statement, rows)
            if changed > 0:
                self._database.write(_BUMP, [(self._kind, time.time_ns() // 1000)])
        return changed

    def _items(self, prefix: str) -> Iterator[tuple[str, T]]:
        start, end = prefix, _past(prefix)
        while True:
            cipher, rows = self._vault.cipher(), self._rows(f"{_RANGE} ORDER BY id LIMIT {_PAGE}", start, end)
            yield from self._opened(cipher, rows)
            if len(rows) < _PAGE:
                return
            start = rows[-1][0] + "\0"

    def _opened(self, cipher: "Cipher", rows: Iterable[tuple[str, bytes]]) -> Iterator[tuple[str, T]]:
        for id, sealed in rows:
            try:
                value = self._open(cipher, id, sealed)
            except SidekeepError:
                continue
            yield id, value

    def _rows(self, source: str, *values: object) -> list[tuple[str, bytes]]:
        try:
            return self._database.read(f"SELECT id, sealed {source}", self._kind, *values)
        except SidekeepError as error:
            if error.kind is not Fault.VAULT_DAMAGED:
                raise
        # A page of the file is damaged. The index still names the records, and most lie on other pages.
        return [(id, self._salvage(id)) for (id,) in self._database.read(f"SELECT id {source}", self._kind, *values)]

    def _salvage(self, id: str) -> bytes:
        try:
            rows = self._database.read(f"SELECT sealed {_KIND} AND id = ?", self._kind, id)
        except SidekeepError as error:
            if error.kind is not Fault.VAULT_DAMAGED:
                raise
            return b""
        return rows[0][0] if rows else b""

    def _open(self, cipher: "Cipher", id: str, sealed: bytes) -> T:
        try:
            return self._decode(cipher.open(sealed, self._label(id)))
        except ValueError:
            self._damaged.add(id)
            raise SidekeepError(
                Fault.VAULT_DAMAGED, say("This record is damaged; the rest of the vault is not affected. Delete it.")
            ) from None

    def _label(self, id: str) -> bytes:
        return f"{self._kind}\0{id}".encode()


def _past(prefix: str) -> bytes:
    """A bound above every id with this prefix: no UTF-8 text holds the byte 0xFF."""
    return prefix.encode() + b"\xff"
