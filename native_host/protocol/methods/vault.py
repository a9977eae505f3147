"""Making, opening and locking the vault."""

from typing import Literal

from msgspec import Struct

from native_host.protocol.catalog import Empty, Method, Params


class VaultSecret(Params):
    passphrase: str | None = None
    """Without one, the system keyring is used."""


class PassphraseChange(Params):
    current: str | None = None
    """Needed when the vault has a passphrase now."""
    passphrase: str | None = None
    """Without one, the system keyring protects the vault from now on."""


class VaultStatus(Struct):
    state: Literal["missing", "locked", "open"]
    protection: Literal["keyring", "passphrase"] | None
    keyring_available: bool
    damaged: int
    """How many records this host has met that it could not open."""


class StartedAnew(Struct):
    kept_aside: str | None
    """The file that now holds the vault that was here, sealed as before."""


METHODS = [
    Method("vault.create", VaultSecret, Empty, "Makes the vault and leaves it open."),
    Method("vault.unlock", VaultSecret, Empty, "Opens the vault."),
    Method("vault.lock", Empty, Empty, "Locks the vault in every browser until it is unlocked."),
    Method("vault.change_passphrase", PassphraseChange, Empty, "Sets a passphrase, or moves the key to the keyring."),
    Method("vault.start_anew", VaultSecret, StartedAnew, "Sets the vault aside, open or not, and makes an empty one."),
    Method("vault.status", Empty, VaultStatus, "The vault's state. A keyring vault opens unless the user locked it."),
]
