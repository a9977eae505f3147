"""An encrypted copy of the whole vault. Its file travels in pieces, down and up."""

from typing import Annotated

from msgspec import Meta, Struct

from native_host.protocol.catalog import Empty, Method, Params

PIECE_BYTES = 512 * 1024


class BackupCreate(Params):
    passphrase: str
    """The backup's own. Nothing else opens it."""


class BackupMade(Struct):
    transfer: str
    """Names the file in `backup.read` and `backup.discard`."""
    size: int
    file_name: str


class BackupRead(Params):
    transfer: str
    offset: Annotated[int, Meta(ge=0)]


class BackupPiece(Struct):
    data: bytes
    """Base64 of up to 512 KiB."""
    last: bool


class BackupWrite(Params):
    data: Annotated[bytes, Meta(max_length=PIECE_BYTES)]
    """Base64 of up to 512 KiB."""
    transfer: str | None = None
    """None for the first piece."""
    offset: Annotated[int, Meta(ge=0)] = 0
    """Its place in the file, at most 2 MiB past the end of what has arrived."""


class BackupTransfer(Params):
    transfer: str


class BackupRestore(Params):
    transfer: str
    """It stays after a refusal, so that another try needs no new upload."""
    passphrase: str
    """The backup's. It becomes the vault's too, unless `keyring` is set."""
    keyring: bool = False
    """Whether this machine's keyring opens the restored vault."""
    replace: bool = False
    """The user confirmed replacing the vault that is here. Without it, that fails as `vault_exists`."""


class BackupRestored(Struct):
    made_at: float
    """When the backup was made, in seconds since 1970."""
    kept_aside: str | None
    """The path of the vault that was replaced."""


METHODS = [
    Method("backup.create", BackupCreate, BackupMade, "Makes a backup for `backup.read` to fetch, with progress."),
    Method("backup.read", BackupRead, BackupPiece, "One piece of a backup that was made."),
    Method("backup.write", BackupWrite, BackupTransfer, "Takes one piece of a backup to restore."),
    Method("backup.restore", BackupRestore, BackupRestored, "Checks the upload, then makes it the open vault."),
    Method("backup.discard", BackupTransfer, Empty, "Drops a file that was fetched, or is no longer wanted."),
]
