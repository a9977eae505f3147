"""The vault: who holds its key, and when. Ciphers and the keyring load late, so that `hello` waits for neither."""

import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeVar

from native_host.errors import Fault, SidekeepError
from native_host.language import say
from native_host.vault.database import Database, Record, wrapped_keys
from native_host.vault.faults import damaged_file, vault_exists
from native_host.vault.table import Table

if TYPE_CHECKING:
    from native_host.vault.cipher import Cipher

__all__ = ["DEPOSIT_PREFIX", "FILE_NAME", "Table", "Vault"]

T = TypeVar("T")
FILE_NAME = "vault.sqlite3"
DEPOSIT_PREFIX = f"{FILE_NAME}.deposit."
_KEYRING_PAUSE_SECONDS = 30


class _Header(NamedTuple):
    wrapped_key: bytes
    session: bytes
    """Replaced at each locking and change of format. A host may use its key only in the session in which it got it."""
    locked: bool


class _Held(NamedTuple):
    cipher: "Cipher"
    session: bytes


class Vault:
    def __init__(self, home: Path) -> None:
        self.home = home
        self._database = Database(home / FILE_NAME)
        self._held: _Held | None = None
        self._holding = threading.Lock()
        self._opening = threading.Lock()
        self._keyring_refusal = (0.0, "")
        self._on_lock: list[Callable[[], object]] = []
        self._damaged: dict[str, set[str]] = {}
        self._scrub_due = False

    def state(self) -> Literal["missing", "locked", "open"]:
        """A keyring vault counts as locked until something opens it."""
        with suppress(SidekeepError):
            if self._current():
                return "open"
        return "locked" if self._database.exists() else "missing"

    def protection(self) -> Literal["keyring", "passphrase"] | None:
        from native_host.vault.keys import protection_of

        return protection_of(self._header().wrapped_key) if self._database.exists() else None

    @property
    def damaged(self) -> int:
        """How many records this host has met and could not open."""
        return sum(map(len, list(self._damaged.values())))

    def create(self, passphrase: str | None) -> None:
        from native_host.vault.cipher import new_secret

        if self.state() != "missing":
            raise vault_exists()
        self._install(new_secret(), passphrase, self._database.create)

    @contextmanager
    def snapshot(self) -> Iterator[tuple[bytes, int, Iterator[Record]]]:
        """For a backup: the data key, the number of records, and the sealed records as they are at one moment."""
        self.ensure_open()
        with self._database.snapshot() as (session, total, records):
            if (held := self._held) is None or held.session != session:
                raise _locked()
            yield held.cipher.secret, total, records

    def adopt(self, secret: bytes, records: Iterable[Record], passphrase: str | None, *, replace: bool) -> Path | None:
        """Becomes the vault of a snapshot, open here. Returns the file in which the vault that it replaced is kept."""
        if self.state() == "missing":
            self._install(secret, passphrase, lambda wrapped: self._database.create(wrapped, records))
            return None
        if not replace:
            raise SidekeepError(
                Fault.VAULT_EXISTS, say("There is a vault here already. Confirm that the backup should replace it.")
            )
        aside = self.home / f"{FILE_NAME}.replaced-{time.strftime('%Y-%m-%d')}-{os.urandom(4).hex()}"
        self._install(secret, passphrase, lambda wrapped: self._database.replace(wrapped, records, aside))
        for deposit in list(self.home.glob(f"{DEPOSIT_PREFIX}*")):
            _move_beside(aside, deposit)
        for ids in list(self._damaged.values()):
            ids.clear()
        self._drop_caches()
        return aside

    def start_anew(self, passphrase: str | None) -> Path | None:
        """Becomes an empty vault with a key of its own. The one that was here is kept, as `adopt` keeps it."""
        from native_host.vault.cipher import new_secret

        return self.adopt(new_secret(), (), passphrase, replace=True)

    def send_after_replaced(self, deposit: Path) -> None:
        """Moves a deposit that came too late to go aside with its vault, if one was replaced."""
        if replaced := list(self.home.glob(f"{FILE_NAME}.replaced-????-??-??-????????")):
            _move_beside(max(replaced, key=lambda path: path.stat().st_ctime_ns), deposit)

    def files(self) -> list[Path]:
        """The vault's file, SQLite's side files, deposits, and the vaults that were replaced."""
        return sorted(self.home.glob(f"{FILE_NAME}*"))

    def discard_keys(self) -> None:
        """Removes the keyring entry of each of `files`, which are about to be deleted."""
        from native_host.vault import keys

        vaults = [path for path in self.files() if not path.name.endswith(("-wal", "-shm", "-journal"))]
        for wrapped in [wrapped for path in vaults for wrapped in wrapped_keys(path)]:
            # A damaged header names no entry, and an entry that stays opens nothing.
            with suppress(SidekeepError):
                keys.discard(wrapped)

    def unlock(self, passphrase: str | None) -> None:
        from native_host.vault.keys import unwrap

        header = self._header()
        if self._current() and passphrase is None:
            return
        cipher = unwrap(header.wrapped_key, passphrase)
        if header.locked:
            # Reading matters more than the mark, which a full disk may not take.
            with suppress(SidekeepError):
                self._database.write("UPDATE header SET locked = 0 WHERE session = ?", [(header.session,)])
        self._held = _Held(cipher, header.session)

    def lock(self) -> None:
        """Locks every host. This one forgets its key even when the others cannot be told."""
        try:
            self._database.check_format()
            self._database.write("UPDATE header SET session = randomblob(16), locked = 1")
        finally:
            self._held = None
            self._drop_caches()

    def change_passphrase(self, current: str | None, passphrase: str | None) -> None:
        """No passphrase stands for the keyring, on either side."""
        from native_host.vault import keys

        old = self._header().wrapped_key
        if keys.protection_of(old) == "keyring":
            # An open vault can so be saved after its keyring entry was lost.
            cipher = self.cipher()
        elif current is None:
            raise SidekeepError(Fault.WRONG_PASSPHRASE, say("Enter the current passphrase to change it."))
        else:
            cipher = keys.unwrap(old, current)
        new = keys.wrap(cipher, passphrase)
        if not self._database.write("UPDATE header SET wrapped_key = ? WHERE wrapped_key = ?", [(new, old)]):
            keys.discard(new)
            raise SidekeepError(Fault.BUSY, say("The passphrase was just changed in another browser. Try again."))
        keys.discard(old)
        # The change stands, so it must not be reported as failed; the next scrub clears the old wrapping too.
        with suppress(SidekeepError):
            self._database.scrub()

    def ensure_open(self) -> None:
        self.cipher()

    def cipher(self) -> "Cipher":
        """The open vault's cipher, to be used at once and never kept."""
        return self._current() or self._open_by_keyring(self._header())

    def on_lock(self, callback: Callable[[], object]) -> None:
        """Calls back, from any thread, once this host has lost its key."""
        self._on_lock.append(callback)

    def table(self, kind: str, type: type[T]) -> Table[T]:
        return Table(self, self._database, kind, type, self._damaged.setdefault(kind, set()))

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, across tables and hosts. It belongs to one thread: never `await` inside it."""
        cipher = self.cipher()
        with self._database.transaction():
            if (now := self._current()) is None or now.secret != cipher.secret:
                raise _locked()
            yield
        if self._scrub_due and not self._database.in_transaction():
            self.scrub()

    def fingerprint(self, text: str) -> str:
        """A hash that only this vault's key can compute."""
        return self.cipher().fingerprint(text)

    def holds(self, kind: str) -> bool:
        """Whether there is a record of this kind. It needs no key."""
        query = "SELECT 1 FROM records WHERE kind = ? LIMIT 1"
        return self._database.exists() and bool(self._database.read(query, kind))

    def scrub(self) -> None:
        """Rewrites the file without anything deleted or replaced. Inside a transaction, it waits for the commit."""
        self._scrub_due = self._database.in_transaction()
        if not self._scrub_due:
            self._database.scrub()

    def _install(self, secret: bytes, passphrase: str | None, store: Callable[[bytes], None]) -> None:
        from native_host.vault import keys
        from native_host.vault.cipher import Cipher

        cipher = Cipher(secret)
        wrapped = keys.wrap(cipher, passphrase)
        try:
            store(wrapped)
        except SidekeepError as error:
            # A late failure may leave the new header in place, and that needs its keyring entry.
            if error.kind is Fault.VAULT_EXISTS or not self._database.exists() or self._names_other_than(wrapped):
                keys.discard(wrapped)
            raise
        if (header := self._header()).wrapped_key == wrapped:
            self._held = _Held(cipher, header.session)

    def _names_other_than(self, wrapped: bytes) -> bool:
        return any(found != wrapped for found in wrapped_keys(self._database.path))

    def _header(self) -> _Header:
        self._database.check_format()
        rows = self._database.read("SELECT wrapped_key, session, locked FROM header")
        if len(rows) != 1:
            raise damaged_file()
        return _Header(*rows[0])

    def _current(self) -> "Cipher | None":
        """The key, unless some host has locked or replaced the vault since this one got it."""
        held = self._held
        if held is None:
            return None
        if self._database.exists() and self._database.read("SELECT session FROM header") == [(held.session,)]:
            return held.cipher
        with self._holding:
            if self._held is not held:
                return self._held.cipher if self._held else None
            self._held = None
        # This thread may be reading for a cache whose lock the callback needs.
        dropping = threading.Thread(target=self._drop_caches, daemon=True)
        dropping.start()
        dropping.join(0.1)
        return None

    def _open_by_keyring(self, header: _Header) -> "Cipher":
        from native_host.vault import keys

        if header.locked or keys.protection_of(header.wrapped_key) != "keyring":
            raise _locked()
        with self._opening:
            if cipher := self._current():
                return cipher
            # A locked keyring shows a prompt each time that it is asked.
            if time.monotonic() >= self._keyring_refusal[0]:
                try:
                    cipher = keys.unwrap(header.wrapped_key, None)
                except SidekeepError as error:
                    self._keyring_refusal = (time.monotonic() + _KEYRING_PAUSE_SECONDS, error.message)
            if cipher is None:
                raise SidekeepError(Fault.VAULT_LOCKED, self._keyring_refusal[1])
            self._held = _Held(cipher, header.session)
            return cipher

    def _drop_caches(self) -> None:
        for callback in list(self._on_lock):
            callback()


def _move_beside(aside: Path, deposit: Path) -> None:
    with suppress(OSError):
        deposit.replace(f"{aside}{deposit.name.removeprefix(FILE_NAME)}")


def _locked() -> SidekeepError:
    return SidekeepError(Fault.VAULT_LOCKED, say("The vault is locked. Unlock it to go on."))
