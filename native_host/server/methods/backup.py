"""The `backup.*` methods."""

from functools import partial

from native_host.language import say
from native_host.protocol.catalog import Empty
from native_host.protocol.methods.backup import (
    PIECE_BYTES,
    BackupCreate,
    BackupMade,
    BackupPiece,
    BackupRead,
    BackupRestore,
    BackupRestored,
    BackupTransfer,
    BackupWrite,
)
from native_host.server.call import Call
from native_host.vault.backup import file_name, restore_backup, write_backup
from native_host.vault.transfers import Transfers


def create(call: Call, params: BackupCreate) -> BackupMade:
    transfers = call.services.part(Transfers)
    transfer = transfers.begin()
    try:
        with transfers.file(transfer) as file:
            write_backup(call.services.vault, params.passphrase, file, partial(call.progress, say("Making the backup")))
            return BackupMade(transfer, file.tell(), file_name())
    except BaseException:
        transfers.discard(transfer)
        raise


def read(call: Call, params: BackupRead) -> BackupPiece:
    return BackupPiece(*call.services.part(Transfers).read(params.transfer, params.offset, PIECE_BYTES))


def write(call: Call, params: BackupWrite) -> BackupTransfer:
    transfers = call.services.part(Transfers)
    transfer = params.transfer or transfers.begin()
    transfers.write(transfer, params.offset, params.data)
    return BackupTransfer(transfer)


def restore(call: Call, params: BackupRestore) -> BackupRestored:
    transfers, progress = call.services.part(Transfers), partial(call.progress, say("Checking the backup"))
    with transfers.file(params.transfer) as file:
        made_at, aside = restore_backup(
            call.services.vault, file, params.passphrase, progress, keyring=params.keyring, replace=params.replace
        )
    transfers.discard(params.transfer)
    if aside is None:
        call.services.history.store_held()
    return BackupRestored(made_at, str(aside) if aside else None)


def discard(call: Call, params: BackupTransfer) -> Empty:
    call.services.part(Transfers).discard(params.transfer)
    return Empty()
