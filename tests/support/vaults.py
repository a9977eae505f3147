"""What the vault's tests share."""

import sqlite3
from contextlib import closing, contextmanager

import pytest

from native_host.errors import SidekeepError
from native_host.harness.wire import PASSPHRASE
from native_host.vault.store import FILE_NAME, Vault


@contextmanager
def fails_with(kind, saying=None):
    with pytest.raises(SidekeepError, match=saying) as caught:
        yield
    assert caught.value.kind == kind


def open_vault(home):
    """A further holder of the key, as another host would be."""
    vault = Vault(home)
    (vault.create if vault.state() == "missing" else vault.unlock)(PASSPHRASE)
    return vault


def sql(home, statement, *values):
    """Goes to the file behind the vault's back."""
    with closing(sqlite3.connect(home / FILE_NAME, isolation_level=None)) as connection:
        return connection.execute(statement, values).fetchall()


def bytes_on_disk(home):
    return b"".join(path.read_bytes() for path in home.iterdir())


def wreck_page(home, kind, id):
    """Overwrites the page of the file on which a short record lies, and makes open connections read it anew."""
    [(sealed,)] = sql(home, "SELECT sealed FROM records WHERE kind = ? AND id = ?", kind, id)
    [(size,)] = sql(home, "PRAGMA page_size")
    sql(home, "PRAGMA wal_checkpoint(TRUNCATE)")
    with (home / FILE_NAME).open("r+b") as file:
        file.seek(file.read().index(sealed) // size * size)
        file.write(b"\xa5" * size)
    for _ in range(2):
        sql(home, "UPDATE header SET locked = 1 - locked")
