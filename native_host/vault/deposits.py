"""What a run could not store, as when the vault was locked under it. It waits in a sealed file."""

import os
import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, TypeVar

import msgspec

from native_host.errors import SidekeepError
from native_host.vault.store import DEPOSIT_PREFIX, FILE_NAME, Vault

if TYPE_CHECKING:
    from native_host.vault.cipher import Cipher

T = TypeVar("T")
_UNWRITTEN_LIMIT = 50


class Deposits:
    """A series of keys derives from the vault's. Each gives the next and is dropped: none opens anything older."""

    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._collected = vault.table("deposit", bool)
        self._next: tuple[str, int, Cipher] | None = None
        self._unwritten: dict[str, bytes] = {}
        """Those that the disk did not take."""
        self._changing = threading.Lock()

    def prepare(self) -> bool:
        """Takes a key while the vault is open. False if there is none to deposit with."""
        if self._vault.state() == "open":
            with suppress(SidekeepError), self._changing:
                series = secrets.token_hex(8)
                self._next = series, 0, self._cipher(series, 0)
        return self._next is not None

    def put(self, kind: str, value: object) -> bool:
        """Whether it was taken. If the disk refuses it, it waits in memory."""
        with self._changing:
            if self._next is None:
                return False
            series, number, cipher = self._next
            self._next = series, number + 1, _following(cipher)
        name = f"{DEPOSIT_PREFIX}{kind}.{series}.{number}"
        sealed = cipher.seal(msgspec.msgpack.encode(value), name.encode())
        unfinished = self._vault.home / f"{FILE_NAME}.depositing.{series}.{number}"
        try:
            with open(unfinished, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                file.write(sealed)
                file.flush()
                os.fsync(file.fileno())
            unfinished.replace(self._vault.home / name)
        except OSError:
            with suppress(OSError):
                unfinished.unlink()
            if len(self._unwritten) >= _UNWRITTEN_LIMIT:
                return False
            self._unwritten[name] = sealed
        return True

    def waiting(self) -> list[str]:
        with suppress(OSError):
            names = (path.name for path in self._vault.home.iterdir())
            return [*sorted(name for name in names if name.startswith(DEPOSIT_PREFIX)), *self._unwritten]
        return []

    def collect(self, kind: str, type: type[T], store: Callable[[T], object]) -> None:
        """Stores each once, whichever hosts try and wherever one is killed. What fails is tried again next time."""
        for name in (each for each in self.waiting() if each.startswith(f"{DEPOSIT_PREFIX}{kind}.")):
            path = self._vault.home / name
            with suppress(SidekeepError, OSError):
                with self._vault.transaction():
                    sealed = self._unwritten.get(name) or path.read_bytes()
                    if (value := self._open(name, sealed, type)) is None:
                        self._vault.send_after_replaced(path)
                    elif not self._collected.get(name):
                        store(value)
                    self._collected.put(name, True)
                if not self._unwritten.pop(name, None):
                    path.unlink(missing_ok=True)
                self._collected.delete(name)

    def _open(self, name: str, sealed: bytes, type: type[T]) -> T | None:
        """None if it was meant for a vault that has been replaced since."""
        with suppress(ValueError):
            *_, series, number = name.split(".")
            return msgspec.msgpack.decode(self._cipher(series, int(number)).open(sealed, name.encode()), type=type)
        return None

    def _cipher(self, series: str, number: int) -> "Cipher":
        cipher = _following(self._vault.cipher(), f"deposits {series}")
        for _ in range(number):
            cipher = _following(cipher)
        return cipher


@cache
def deposits_of(vault: Vault) -> Deposits:
    return Deposits(vault)


def _following(cipher: "Cipher", label: str = "next") -> "Cipher":
    from native_host.vault.cipher import Cipher

    return Cipher("".join(cipher.fingerprint(f"{label} {half}") for half in (1, 2)).encode())
