"""What can go wrong with the vault's file, in words that name the cause and the remedy."""

import errno
import os
import sqlite3
from pathlib import Path

from native_host.errors import Fault, SidekeepError
from native_host.language import say


def no_vault() -> SidekeepError:
    return SidekeepError(Fault.VAULT_MISSING, say("There is no vault yet. Create one to keep this."))


def vault_exists() -> SidekeepError:
    return SidekeepError(Fault.VAULT_EXISTS, say("There is a vault already. Unlock it instead."))


def damaged_file() -> SidekeepError:
    return SidekeepError(
        Fault.VAULT_DAMAGED,
        say(
            "The vault's file is damaged. If it still opens, make a backup and restore it: that keeps all that can be "
            "read. Otherwise restore an earlier backup, or start anew in the settings."
        ),
    )


def busy() -> SidekeepError:
    return SidekeepError(Fault.BUSY, say("Another program is holding the vault. Close other browsers and try again."))


def storage_failed(cause: str, folder: Path) -> SidekeepError:
    return SidekeepError(
        Fault.STORAGE_FAILED,
        say(
            "The vault could not be used ({cause}). Check that the disk has room and that you may write to "
            "{folder}, then try again.",
            cause=cause,
            folder=folder,
        ),
    )


def is_damage(error: sqlite3.Error) -> bool:
    return _code(error) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


def is_read_only(error: sqlite3.Error | OSError) -> bool:
    return _code(error) & 0xFF == sqlite3.SQLITE_READONLY


def fault_of(error: sqlite3.Error | OSError, folder: Path) -> SidekeepError:
    if isinstance(error, OSError):
        cause = error.strerror or say("the system refused")
        full, shut = error.errno == errno.ENOSPC, error.errno in (errno.EACCES, errno.EROFS)
    elif is_damage(error):
        return damaged_file()
    elif (code := _code(error) & 0xFF) == sqlite3.SQLITE_BUSY:
        return busy()
    else:
        cause, full = str(error), code == sqlite3.SQLITE_FULL or _code(error) == sqlite3.SQLITE_IOERR_SHMSIZE
        shut = is_read_only(error) or (code == sqlite3.SQLITE_CANTOPEN and not os.access(folder, os.W_OK))
    if full:
        message = say("The disk is full. Make room on the one that holds {folder}, then try again.", folder=folder)
    elif shut:
        message = say(
            "Sidekeep may not write to {folder}. Make that folder and its files writable, then try again.",
            folder=folder,
        )
    else:
        return storage_failed(cause, folder)
    return SidekeepError(Fault.STORAGE_FAILED, message)


def _code(error: sqlite3.Error | OSError) -> int:
    """Python's own errors, as for text that does not decode, have none."""
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
