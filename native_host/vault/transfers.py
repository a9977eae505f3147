"""Backups on their way to or from the browser. Their files have no name, so none outlives its host."""

import os
import secrets
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO

from native_host.errors import Fault, SidekeepError
from native_host.language import say
from native_host.vault.backup import file_faults
from native_host.vault.store import Vault

MAX_GIGABYTES = 16
_KEPT = 4
"""A page that is closed midway discards nothing, so the oldest transfer gives way."""
_AHEAD_BYTES = 2 * 1024 * 1024
"""Pieces that are sent together overtake each other. A gap that stays is damage, which restoring refuses."""


class Transfers:
    def __init__(self, vault: Vault) -> None:
        self._folder = vault.home
        self._files: dict[str, tuple[IO[bytes], threading.Lock]] = {}

    def begin(self) -> str:
        for old in list(self._files)[: 1 - _KEPT]:
            self.discard(old)
        with file_faults():
            # The system's temporary folder may be in memory, and small.
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            file = tempfile.TemporaryFile(dir=self._folder)  # noqa: SIM115
        self._files[transfer := secrets.token_hex(8)] = file, threading.Lock()
        return transfer

    @contextmanager
    def file(self, transfer: str) -> Iterator[IO[bytes]]:
        if held := self._files.get(transfer):
            with held[1], file_faults():
                if not held[0].closed:
                    yield held[0]
                    return
        raise SidekeepError(Fault.NOT_FOUND, say("The host no longer holds this backup. Start again."))

    def read(self, transfer: str, offset: int, length: int) -> tuple[bytes, bool]:
        """A piece, and whether it is the last."""
        with self.file(transfer) as file:
            size = file.seek(0, os.SEEK_END)
            file.seek(min(offset, size))
            return file.read(length), offset + length >= size

    def write(self, transfer: str, offset: int, data: bytes) -> None:
        with self.file(transfer) as file:
            if offset > file.seek(0, os.SEEK_END) + _AHEAD_BYTES:
                raise SidekeepError(Fault.BAD_INPUT, say("A piece of the backup came out of order. Start again."))
            if offset + len(data) > MAX_GIGABYTES * 1024**3:
                raise SidekeepError(
                    Fault.TOO_LARGE,
                    say("This file is over {limit} GB. Use `sidekeep memory restore` for it.", limit=MAX_GIGABYTES),
                )
            file.seek(offset)
            file.write(data)
            file.flush()

    def discard(self, transfer: str) -> None:
        if held := self._files.pop(transfer, None):
            # Closing writes what a full disk refused, and fails again.
            with held[1], suppress(OSError):
                held[0].close()
