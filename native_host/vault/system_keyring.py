"""The operating system's keyring. The library takes long to import, so each function imports it late."""

import sys
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from native_host.errors import Fault, SidekeepError
from native_host.language import say

if TYPE_CHECKING:
    from keyring.backend import KeyringBackend

_SERVICE = "Sidekeep"
# Other back ends keep secrets in a plain file, or nowhere.
_REAL = [
    f"keyring.backends.{name}"
    for name in {"darwin": ["macOS.Keyring"], "win32": ["Windows.WinVaultKeyring"]}.get(
        sys.platform,
        ["SecretService.Keyring", "libsecret.Keyring", "kwallet.DBusKeyring", "kwallet.DBusKeyringKWallet4"],
    )
]


def keyring_available() -> bool:
    return _backend() is not None


def store_secret(entry: str, secret: bytes) -> None:
    backend = _backend()
    # Each back end has exceptions of its own, so success is judged by reading the secret back.
    with suppress(Exception):
        if backend:
            backend.set_password(_SERVICE, entry, secret.hex())
            if backend.get_password(_SERVICE, entry) == secret.hex():
                return
    raise SidekeepError(
        Fault.NO_KEYRING, say("No system keyring could keep the vault's key. Choose a passphrase instead.")
    )


def fetch_secret(entry: str) -> bytes:
    backend = _backend()
    if backend is None:
        raise SidekeepError(
            Fault.NO_KEYRING,
            say("The vault's key is in the system keyring, which is not running. Start it and unlock."),
        )
    try:
        stored = backend.get_password(_SERVICE, entry)
    except Exception:
        raise SidekeepError(
            Fault.NO_KEYRING,
            say("The system keyring did not give out the vault's key. Unlock the keyring and try again."),
        ) from None
    with suppress(ValueError):
        if stored:
            return bytes.fromhex(stored)
    raise entry_lost()


def entry_lost() -> SidekeepError:
    return SidekeepError(
        Fault.NO_KEYRING,
        say(
            "The system keyring no longer holds this vault's key. If another browser still has the vault open, set a "
            "passphrase there. Otherwise bring back the keyring's Sidekeep entry, restore a backup of the vault, or "
            "start anew in the settings."
        ),
    )


def remove_secret(entry: str) -> None:
    """An entry that stays behind opens nothing, so failing to remove it is no fault."""
    with suppress(Exception):
        if backend := _backend():
            backend.delete_password(_SERVICE, entry)


def _backend() -> "KeyringBackend | None":
    try:
        return _found()
    except Exception:
        return None


@cache
def _found() -> "KeyringBackend":
    """It raises where there is none, so that a keyring which starts later is found."""
    from keyring.core import load_config, load_env, load_keyring

    if chosen := load_env() or load_config():
        named: list[KeyringBackend] = getattr(chosen, "backends", [chosen])
        return next(each for each in named if f"{type(each).__module__}.{type(each).__name__}" in _REAL)
    # The library's own search loads every system's back end, and that of macOS runs a compiler to find its files.
    running = []
    for name in _REAL:
        with suppress(Exception):
            running.append(load_keyring(name))
    return max(running, key=lambda each: each.priority)
