"""The vault's SQLite file, shared by threads and by hosts. It sees sealed bytes only."""

import shutil
import sqlite3
import threading
import time
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from native_host.errors import Fault, SidekeepError
from native_host.language import say
from native_host.vault.faults import (
    busy,
    damaged_file,
    fault_of,
    is_damage,
    is_read_only,
    no_vault,
    storage_failed,
    vault_exists,
)

FORMAT = 1
_SCHEMA = (
    "CREATE TABLE header (wrapped_key BLOB NOT NULL, session BLOB NOT NULL, locked INTEGER NOT NULL)",
    "CREATE TABLE records (kind TEXT NOT NULL, id TEXT NOT NULL, sealed BLOB NOT NULL, PRIMARY KEY (kind, id))",
    "CREATE TABLE versions (kind TEXT PRIMARY KEY, version INTEGER NOT NULL) WITHOUT ROWID",
    f"PRAGMA user_version = {FORMAT}",
)
_PATIENCE_SECONDS = 60
_SIDE_FILES = ("-wal", "-shm")
_SEALED = "ifnull(CAST(sealed AS BLOB), x'')"
Record = tuple[str, str, bytes]
"""Kind, id and sealed value."""


class Database:
    """Reads have a connection of their own, so that they never wait for another thread's transaction."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._reading = threading.Lock()
        self._writing = threading.RLock()
        self._connections: dict[str, tuple[int, sqlite3.Connection]] = {}
        self._writing_thread: int | None = None
        self._read_only = False

    def exists(self) -> bool:
        return self._inode() is not None

    def in_transaction(self) -> bool:
        return self._writing_thread == threading.get_ident()

    def create(self, wrapped_key: bytes, records: Iterable[Record] = ()) -> None:
        with self._faults():
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # SQLite gives its side files the mode of this one.
            self.path.touch(mode=0o600)
            self.path.chmod(0o600)
            with closing(self._connect()) as connection:
                connection.execute("BEGIN IMMEDIATE")
                if connection.execute("SELECT 1 FROM sqlite_master").fetchall():
                    raise vault_exists()
                for statement in _SCHEMA:
                    connection.execute(statement)
                connection.execute("INSERT INTO header VALUES (?, randomblob(16), 0)", (wrapped_key,))
                _fill(connection, records)
                connection.execute("COMMIT")
        with self._faults(), self._writing:
            self._connection("writer")

    def replace(self, wrapped_key: bytes, records: Iterable[Record], aside: Path) -> None:
        """Takes other contents, and leaves the old ones in a new file. All or nothing."""
        if not self._is_sound():
            self._replace_damaged(wrapped_key, records, aside)
            return
        try:
            self._replace_in_place(wrapped_key, records, aside)
        except BaseException:
            with suppress(OSError):
                aside.unlink()
            raise
        with suppress(SidekeepError):
            self.scrub()

    @contextmanager
    def snapshot(self) -> Iterator[tuple[bytes, int, Iterator[Record]]]:
        """One moment's session, number of records and records. Writers go on meanwhile."""
        with self._faults(), closing(self._connect()) as connection:
            connection.execute("BEGIN")
            (session,) = connection.execute("SELECT session FROM header").fetchone()
            with closing(_records(connection)) as records:
                yield session, _count(connection), records

    def check_format(self) -> None:
        """A newer host may have changed the format since this one connected."""
        self._check_format(self.read("PRAGMA user_version")[0][0])

    def read(self, query: str, *values: object) -> list[Any]:
        try:
            if self.in_transaction():
                return self._writer().execute(query, values).fetchall()
            with self._reading:
                return self._connection("reader").execute(query, values).fetchall()
        except (sqlite3.Error, OSError) as error:
            raise self._fault_of(error) from None

    def write(self, statement: str, rows: Iterable[Sequence[object]] = ((),)) -> int:
        """Runs the statement once for each row, and returns how many records changed."""
        with self.transaction(), self._faults():
            return self._writer().executemany(statement, rows).rowcount

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._writing:
            nested = self.in_transaction()
            with self._faults():
                connection = self._writer() if nested else self._idle_writer()
                connection.execute("SAVEPOINT step" if nested else "BEGIN IMMEDIATE")
            self._writing_thread = threading.get_ident()
            try:
                yield
                with self._faults():
                    self._writer().execute("RELEASE step" if nested else "COMMIT")
            except BaseException:
                with self._faults():
                    if connection.in_transaction:
                        for statement in ("ROLLBACK TO step", "RELEASE step") if nested else ("ROLLBACK",):
                            connection.execute(statement)
                raise
            finally:
                if not nested:
                    self._writing_thread = None

    def scrub(self) -> None:
        with self._faults(), self._writing:
            connection = self._idle_writer()
            try:
                # `secure_delete` clears a deleted row, but not the copies left behind when it moved between pages.
                connection.execute("VACUUM")
            finally:
                # After a failure too: the log holds old pages, and may be what has filled the disk.
                _insist(connection, "PRAGMA wal_checkpoint(TRUNCATE)")

    def _is_sound(self) -> bool:
        try:
            self.check_format()
            return self.read("PRAGMA integrity_check(1)") == [("ok",)] and len(self.read("SELECT 1 FROM header")) == 1
        except SidekeepError as error:
            if error.kind is not Fault.VAULT_DAMAGED:
                raise
            return False

    def _replace_in_place(self, wrapped_key: bytes, records: Iterable[Record], aside: Path) -> None:
        """Other hosts hold the file open, and renaming it would part them from its log."""
        with self.transaction(), self._faults():
            aside.touch(mode=0o600)
            with closing(self._connect()) as source, closing(sqlite3.connect(aside)) as copy:
                source.backup(copy)
            writer = self._writer()
            writer.execute("DELETE FROM records")
            writer.execute("UPDATE header SET wrapped_key = ?, session = randomblob(16), locked = 0", (wrapped_key,))
            _fill(writer, records)

    def _replace_damaged(self, wrapped_key: bytes, records: Iterable[Record], aside: Path) -> None:
        with self._faults(), self._writing:
            with self._reading:
                self._disconnect()
                _move(self.path, aside)
            try:
                self.create(wrapped_key, records)
            except BaseException:
                if not self.exists():
                    _move(aside, self.path)
                raise

    def _check_format(self, found: int) -> None:
        if found > FORMAT:
            raise SidekeepError(
                Fault.VAULT_NEWER, say("A newer Sidekeep wrote this vault. Update Sidekeep to open it.")
            )
        if found < FORMAT:
            raise damaged_file() if self.exists() else no_vault()

    def _writer(self) -> sqlite3.Connection:
        connection = self._connections["writer"][1]
        # SQLite rolls back by itself on a full disk. What follows must not be committed alone.
        if not connection.in_transaction:
            raise storage_failed(say("an earlier write failed"), self.path.parent)
        return connection

    def _idle_writer(self) -> sqlite3.Connection:
        if self._read_only:
            # What SQLite opened read-only stays so, until the process has closed its last connection to it.
            with self._reading:
                self._disconnect()
        return self._connection("writer")

    def _disconnect(self) -> None:
        self._read_only = False
        while self._connections:
            self._connections.popitem()[1][1].close()

    def _inode(self) -> int | None:
        """Nothing for an empty file too, which is what a host killed while creating the vault leaves."""
        try:
            found = self.path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError:
            # A vault that cannot be reached is not a missing one. Opening it gives the fault.
            return -1
        return found.st_ino if found.st_size else None

    def _connection(self, role: str) -> sqlite3.Connection:
        """Follows the path, so that a vault that was removed or replaced is not served from its old file."""
        inode = self._inode()
        if held := self._connections.get(role):
            if held[0] == inode:
                return held[1]
            self._connections.pop(role)[1].close()
        if inode is None:
            raise no_vault()
        for suffix in _SIDE_FILES:
            # Those made while the vault's file was read-only are read-only too, and outlast it.
            with suppress(OSError):
                shutil.copymode(self.path, f"{self.path}{suffix}")
        connection = self._connect()
        try:
            self._check_format(connection.execute("PRAGMA user_version").fetchall()[0][0])
            if role == "writer":
                _insist(connection, "PRAGMA journal_mode = WAL")
        except BaseException:
            connection.close()
            raise
        self._connections[role] = inode, connection
        return connection

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self.path, _PATIENCE_SECONDS, isolation_level=None, check_same_thread=False)
        connection.executescript("PRAGMA secure_delete = ON; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
        return connection

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise self._fault_of(error) from None

    def _fault_of(self, error: sqlite3.Error | OSError) -> SidekeepError:
        self._read_only |= is_read_only(error)
        return fault_of(error, self.path.parent)


def _count(connection: sqlite3.Connection) -> int:
    try:
        return int(connection.execute("SELECT count(*) FROM records").fetchone()[0])
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
    return int(connection.execute("SELECT count(length(id)) FROM records NOT INDEXED").fetchone()[0])


def _records(connection: sqlite3.Connection) -> Generator[Record, None, None]:
    """One on a damaged page comes empty, and so stays damaged: lost settings must not pass for none at all."""
    last = 0
    try:
        with closing(connection.execute(f"SELECT rowid, kind, id, {_SEALED} FROM records")) as rows:
            for last, kind, id, sealed in rows:  # noqa: B007
                yield kind, id, sealed
        return
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
    # The index alone answers this, so it names those on the damaged pages too.
    for rowid, kind, id in connection.execute("SELECT rowid, kind, id FROM records ORDER BY kind, id").fetchall():
        if rowid > last:
            try:
                found = connection.execute(f"SELECT {_SEALED} FROM records WHERE rowid = ?", (rowid,)).fetchall()
            except sqlite3.DatabaseError as error:
                if not is_damage(error):
                    raise
                found = []
            yield kind, id, found[0][0] if found else b""


def _fill(connection: sqlite3.Connection, records: Iterable[Record]) -> None:
    """Every kind gets a version that no host has seen."""
    now = (time.time_ns() // 1000,)
    connection.executemany("INSERT INTO records VALUES (?, ?, ?)", records)
    connection.execute("UPDATE versions SET version = max(version + 1, ?)", now)
    connection.execute("INSERT OR IGNORE INTO versions SELECT DISTINCT kind, ? FROM records", now)


def _move(source: Path, target: Path) -> None:
    for suffix in ("", *_SIDE_FILES):
        with suppress(FileNotFoundError):
            Path(f"{source}{suffix}").replace(f"{target}{suffix}")


def wrapped_keys(path: Path) -> list[bytes]:
    """What the header of any vault's file holds, in whatever format. Nothing for a file that does not read."""
    with suppress(sqlite3.Error), closing(sqlite3.connect(f"{path.as_uri()}?mode=rw", uri=True)) as connection:
        return [wrapped for (wrapped,) in connection.execute("SELECT wrapped_key FROM header")]
    return []


def _insist(connection: sqlite3.Connection, pragma: str) -> None:
    """Repeats a pragma that gives up at once while another host runs it: by an error, or by answering 1."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        try:
            if connection.execute(pragma).fetchall()[0][0] != 1:
                return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                raise
        time.sleep(0.01)
    raise busy()
