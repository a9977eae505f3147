"""The backup file: the data key and every record, sealed again under a passphrase of the file's own."""

import errno
import os
import re
import struct
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import IO, NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from native_host.errors import Fault, SidekeepError
from native_host.language import say
from native_host.vault import keys
from native_host.vault.cipher import Cipher, new_secret
from native_host.vault.database import FORMAT, Record
from native_host.vault.store import Vault

T = TypeVar("T")
Progress = Callable[[int, int], None]
VERSION = 1
_FIRST_LINE = re.compile(rb"Sidekeep backup (\d+)\n")
_SIZES = struct.Struct(">III")
"""A frame's length, and checksums of that and of its body. They tell damage from a cut and from a wrong passphrase."""
_BATCH_BYTES = 1024 * 1024


class _Contents(Struct):
    format: int
    secret: bytes
    made_at: float


class Restored(NamedTuple):
    made_at: float
    kept_aside: Path | None


def file_name() -> str:
    return f"sidekeep-{date.today()}.backup"


def write_backup(vault: Vault, passphrase: str, file: IO[bytes], progress: Progress) -> None:
    vault.ensure_open()
    cipher = Cipher(new_secret())
    wrapped = keys.wrap(cipher, passphrase)
    with vault.snapshot() as (secret, total, records), file_faults():
        file.write(b"Sidekeep backup %d\n" % VERSION + _frame(wrapped))
        file.write(_sealed(cipher, 0, _Contents(FORMAT, secret, time.time())))
        done = 0
        for number, batch in enumerate(_batches(records), 1):
            file.write(_sealed(cipher, number, batch))
            progress(done := done + len(batch), total)
        file.flush()


def restore_backup(
    vault: Vault, file: IO[bytes], passphrase: str, progress: Progress, *, keyring: bool, replace: bool
) -> Restored:
    """The whole file is checked before anything changes."""
    with file_faults():
        size = file.seek(0, os.SEEK_END)
        file.seek(0)
        cipher = _file_cipher(file, passphrase)
        contents = _opened(file, cipher, 0, _Contents)
        if contents.format != FORMAT:
            raise _newer()
        start = file.tell()
        for _ in _read_batches(file, cipher):
            progress(file.tell(), size)
        file.seek(start)
    records = (record for batch in _read_batches(file, cipher) for record in batch)
    aside = vault.adopt(contents.secret, records, None if keyring else passphrase, replace=replace)
    return Restored(contents.made_at, aside)


@contextmanager
def file_faults() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno == errno.ENOSPC:
            message = say("The disk is full. Make room for the backup, then try again.")
            raise SidekeepError(Fault.STORAGE_FAILED, message) from None
        raise SidekeepError(
            Fault.STORAGE_FAILED,
            say(
                "The backup's file could not be used ({cause}). Check the path and the free disk space.",
                cause=error.strerror,
            ),
        ) from None


def _batches(records: Iterable[Record]) -> Iterator[list[Record]]:
    """The last one, and no other, is empty."""
    batch, size = [], 0
    for record in records:
        batch.append(record)
        if (size := size + len(record[2])) >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
    yield []


def _read_batches(file: IO[bytes], cipher: Cipher) -> Iterator[list[Record]]:
    number = 1
    while batch := _opened(file, cipher, number, list[Record]):
        yield batch
        number += 1
    if file.read(1):
        raise _altered()


def _file_cipher(file: IO[bytes], passphrase: str) -> Cipher:
    first = _FIRST_LINE.fullmatch(file.readline(32))
    if not first:
        raise SidekeepError(
            Fault.BAD_INPUT,
            say(
                "This is not a Sidekeep backup, or its start is damaged, so nothing was restored. Choose a .backup "
                "file."
            ),
        )
    if int(first[1]) != VERSION:
        raise _newer() if int(first[1]) > VERSION else _altered()
    wrapped = _read_frame(file)
    try:
        if keys.protection_of(wrapped) != "passphrase":
            raise _altered()
        return keys.unwrap(wrapped, passphrase)
    except SidekeepError as error:
        if error.kind is Fault.WRONG_PASSPHRASE:
            raise SidekeepError(error.kind, say("That is not the backup's passphrase. Try again.")) from None
        raise _altered() from None


def _sealed(cipher: Cipher, number: int, value: object) -> bytes:
    return _frame(cipher.seal(msgspec.msgpack.encode(value), _label(number)))


def _opened(file: IO[bytes], cipher: Cipher, number: int, kind: type[T]) -> T:
    try:
        return msgspec.msgpack.decode(cipher.open(_read_frame(file), _label(number)), type=kind)
    except ValueError:
        raise _altered() from None


def _label(number: int) -> bytes:
    return b"backup %d frame %d" % (VERSION, number)


def _frame(body: bytes) -> bytes:
    return _SIZES.pack(len(body), zlib.crc32(len(body).to_bytes(4)), zlib.crc32(body)) + body


def _read_frame(file: IO[bytes]) -> bytes:
    length, of_length, of_body = _SIZES.unpack(_read_exactly(file, _SIZES.size))
    if zlib.crc32(length.to_bytes(4)) != of_length or zlib.crc32(body := _read_exactly(file, length)) != of_body:
        raise _altered()
    return body


def _read_exactly(file: IO[bytes], length: int) -> bytes:
    if len(data := file.read(length)) < length:
        raise SidekeepError(
            Fault.BAD_INPUT, say("This backup is cut short, so nothing was restored. Copy the file again.")
        )
    return data


def _altered() -> SidekeepError:
    return SidekeepError(
        Fault.BAD_INPUT,
        say("This backup was altered or damaged after it was made, so nothing was restored. Use another copy."),
    )


def _newer() -> SidekeepError:
    return SidekeepError(Fault.VAULT_NEWER, say("A newer Sidekeep made this backup. Update Sidekeep to restore it."))
