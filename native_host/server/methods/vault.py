"""The `vault.*` methods."""

from contextlib import suppress

from native_host.errors import SidekeepError
from native_host.protocol.catalog import Empty
from native_host.protocol.methods.vault import PassphraseChange, StartedAnew, VaultSecret, VaultStatus
from native_host.server.call import Call
from native_host.vault.system_keyring import keyring_available


def create(call: Call, params: VaultSecret) -> Empty:
    call.services.vault.create(params.passphrase)
    call.services.history.store_held()
    return Empty()


def unlock(call: Call, params: VaultSecret) -> Empty:
    call.services.vault.unlock(params.passphrase)
    return Empty()


def lock(call: Call, _: Empty) -> Empty:
    call.services.vault.lock()
    return Empty()


def change_passphrase(call: Call, params: PassphraseChange) -> Empty:
    call.services.vault.change_passphrase(params.current, params.passphrase)
    return Empty()


def start_anew(call: Call, params: VaultSecret) -> StartedAnew:
    aside = call.services.vault.start_anew(params.passphrase)
    if aside is None:
        call.services.history.store_held()
    return StartedAnew(str(aside) if aside else None)


def status(call: Call, _: Empty) -> VaultStatus:
    vault = call.services.vault
    protection = vault.protection()
    # A vault that stays shut is reported as such; `vault.unlock` gives the reason.
    with suppress(SidekeepError):
        vault.ensure_open()
    return VaultStatus(vault.state(), protection, keyring_available(), vault.damaged)
