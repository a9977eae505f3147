"""The data key at rest: wrapped by a secret in the system keyring, or by one stretched from a passphrase."""

import os
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from native_host.errors import Fault, SidekeepError
from native_host.language import say
from native_host.vault import system_keyring
from native_host.vault.cipher import BrokenSealError, Cipher, new_secret, stretch
from native_host.vault.faults import damaged_file

_LABEL = b"data key"


class KeyringWrap(Struct, frozen=True, tag="keyring"):
    key: bytes
    entry: str


class PassphraseWrap(Struct, frozen=True, tag="passphrase"):
    key: bytes
    salt: Annotated[bytes, Meta(min_length=16)]
    # The second recommendation of RFC 9106. The bounds keep a damaged header from taking all time or memory.
    passes: Annotated[int, Meta(ge=1, le=64)] = 3
    memory_kib: Annotated[int, Meta(ge=1024, le=2**21)] = 64 * 1024
    lanes: Annotated[int, Meta(ge=1, le=16)] = 4


def wrap(cipher: Cipher, passphrase: str | None) -> bytes:
    if passphrase is None:
        # Each wrapping has its own entry, so the stored one still opens if this one is never committed.
        entry, secret = f"vault-{os.urandom(8).hex()}", new_secret()
        system_keyring.store_secret(entry, secret)
        return msgspec.json.encode(KeyringWrap(Cipher(secret).seal(cipher.secret, _LABEL), entry))
    if not passphrase.strip():
        raise SidekeepError(Fault.BAD_INPUT, say("The passphrase is empty. Type a few words that you will remember."))
    recipe = PassphraseWrap(b"", os.urandom(16))
    key = _stretched(recipe, passphrase).seal(cipher.secret, _LABEL)
    return msgspec.json.encode(msgspec.structs.replace(recipe, key=key))


def unwrap(wrapped: bytes, passphrase: str | None) -> Cipher:
    stored = _decode(wrapped)
    if isinstance(stored, KeyringWrap):
        if passphrase is not None:
            raise SidekeepError(
                Fault.WRONG_PASSPHRASE,
                say("This vault has no passphrase: the system keyring opens it. Unlock without one."),
            )
        outer, refusal = Cipher(system_keyring.fetch_secret(stored.entry)), system_keyring.entry_lost()
    elif passphrase is None:
        raise SidekeepError(Fault.VAULT_LOCKED, say("The vault is locked. Enter its passphrase."))
    else:
        outer = _stretched(stored, passphrase)
        refusal = SidekeepError(Fault.WRONG_PASSPHRASE, say("That is not the vault's passphrase. Try again."))
    try:
        return Cipher(outer.open(stored.key, _LABEL))
    except BrokenSealError:
        raise refusal from None


def discard(wrapped: bytes) -> None:
    """Removes what a wrapping that is out of use left in the keyring."""
    if isinstance(stored := _decode(wrapped), KeyringWrap):
        system_keyring.remove_secret(stored.entry)


def protection_of(wrapped: bytes) -> Literal["keyring", "passphrase"]:
    return "keyring" if isinstance(_decode(wrapped), KeyringWrap) else "passphrase"


def _stretched(recipe: PassphraseWrap, passphrase: str) -> Cipher:
    return Cipher(stretch(passphrase, recipe.salt, recipe.passes, recipe.memory_kib, recipe.lanes))


def _decode(wrapped: bytes) -> KeyringWrap | PassphraseWrap:
    try:
        stored: KeyringWrap | PassphraseWrap = msgspec.json.decode(wrapped, type=KeyringWrap | PassphraseWrap)
    except (ValueError, TypeError, RecursionError):
        raise damaged_file() from None
    return stored
