"""The files that the user has handed over. They are held in memory alone, until a lock or a lack of room."""

import secrets
import sys
import threading
from dataclasses import dataclass
from functools import cached_property

from native_host.documents.document import Document
from native_host.errors import Fault, SidekeepError
from native_host.guards.cleaning import clean
from native_host.language import say
from native_host.vault.store import Vault

HELD_BYTES = 512 * 2**20
HELD_FILES = 200


@dataclass(frozen=True)
class File:
    """A file that has been read."""

    name: str
    document: Document
    url: str = ""
    """Where it was fetched from."""

    @cached_property
    def cleaned(self) -> str:
        return clean(self.document.text)

    @property
    def size(self) -> int:
        document = self.document
        return 2 * sys.getsizeof(document.text) + sys.getsizeof(document.unseen) + len(document.image)


@dataclass
class _Upload:
    size: int
    data: bytearray


class Files:
    def __init__(self, vault: Vault) -> None:
        self._held: dict[str, _Upload | File] = {}
        """The one used longest ago comes first."""
        self._changing = threading.Lock()
        vault.on_lock(self._forget)

    def begin(self, size: int) -> str:
        """The id of a new file, for whose bytes there is room."""
        id = secrets.token_hex(8)
        with self._changing:
            self._hold(id, _Upload(size, bytearray()))
        return id

    def append(self, id: str, offset: int, data: bytes) -> None:
        with self._changing:
            upload = self._use(id)
            if isinstance(upload, File) or offset != len(upload.data) or offset + len(data) > upload.size:
                raise SidekeepError(
                    Fault.BAD_INPUT, say("The pieces of this file do not fit together. Attach it again.")
                )
            upload.data += data

    def uploaded(self, id: str) -> bytes | File:
        """The bytes of a whole upload, or the file if they have been read already."""
        with self._changing:
            held = self._use(id)
            if isinstance(held, File):
                return held
            if len(held.data) < held.size:
                raise SidekeepError(Fault.BAD_INPUT, say("Only a part of this file arrived. Attach it again."))
            return bytes(held.data)

    def keep(self, id: str, file: File) -> None:
        """Puts what was read in the place of the bytes, unless a lock has dropped those meanwhile."""
        with self._changing:
            self._use(id)
            self._hold(id, file)

    def get(self, id: str) -> File:
        with self._changing:
            held = self._use(id)
        if not isinstance(held, File):
            raise SidekeepError(
                Fault.BAD_INPUT, say("This file has not been read yet. Wait for it, or attach it again.")
            )
        return held

    def discard(self, id: str) -> None:
        with self._changing:
            self._held.pop(id, None)

    def _use(self, id: str) -> _Upload | File:
        if id not in self._held:
            raise SidekeepError(
                Fault.NOT_FOUND, say("Sidekeep no longer holds this file. Remove it and attach it again.")
            )
        self._held[id] = self._held.pop(id)
        return self._held[id]

    def _hold(self, id: str, held: _Upload | File) -> None:
        self._held[id] = held
        total = sum(each.size for each in self._held.values())
        for oldest in list(self._held)[:-1]:
            if total > HELD_BYTES or len(self._held) > HELD_FILES:
                total -= self._held.pop(oldest).size

    def _forget(self) -> None:
        with self._changing:
            self._held.clear()
