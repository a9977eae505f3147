"""Each line is a piece of a backup file: the number of one of its real frames, or else bytes.

After a `+` the bytes get a frame's checksums, and after a `=` they stand bare. An object changes fields of the
wrapped key. Whatever is restored is all that was backed up.
"""

import hashlib
import io
from contextlib import nullcontext
from functools import cache
from types import SimpleNamespace
from unittest.mock import patch

from native_host.errors import Fault, SidekeepError
from native_host.vault import backup, keys

SEEDS = [
    "=Sidekeep backup 1\n0\n1\n2\n3\n4",
    '=Sidekeep backup 1\n{"passes":3,"lanes":4,"type":"passphrase"}\n1\n2\n3\n4',
    '=Sidekeep backup 2\n+{"type":"keyring","key":"","entry":"a"}\n1',
]
WORDS = [*"01234+=\n", "\n2", "\n3", "\n4", "\n+", "key", "salt", "memory_kib", "entry", "keyring", "type", "AAAA"]
_RECORDS = [("note", "a", b"1" * 60), ("note", "b", b"2" * 60), ("note", "c", b"3")]
_PASSPHRASE = "the backup's own words"


def _quick_stretch(*recipe):
    return hashlib.sha256(repr(recipe).encode()).digest()


@cache
def _real_frames():
    vault = SimpleNamespace(ensure_open=list, snapshot=lambda: nullcontext((bytes(32), len(_RECORDS), _RECORDS)))
    with patch.object(backup, "_BATCH_BYTES", 100):
        backup.write_backup(vault, _PASSPHRASE, file := io.BytesIO(), lambda *_: None)
    file.seek(0)
    file.readline()
    return [backup._read_frame(file) for _ in range(5)]


def _piece(line):
    if line in (b"0", b"1", b"2", b"3", b"4"):
        return backup._frame(_real_frames()[int(line)])
    if line.startswith(b"+"):
        return backup._frame(line[1:])
    if line.startswith(b"{"):
        return backup._frame(_real_frames()[0][:-1] + b"," + line[1:])
    return line[1:] + b"\n" if line.startswith(b"=") else line


def check(data):
    adopted = []
    vault = SimpleNamespace(adopt=lambda secret, records, *_, **__: adopted.append((secret, list(records))))
    with patch.object(keys, "stretch", _quick_stretch):
        file = io.BytesIO(b"".join(map(_piece, data.split(b"\n"))))
        try:
            backup.restore_backup(vault, file, _PASSPHRASE, lambda *_: None, keyring=False, replace=True)
        except SidekeepError as error:
            assert error.kind in (Fault.BAD_INPUT, Fault.WRONG_PASSPHRASE, Fault.VAULT_NEWER) and not adopted
            assert data.decode(errors="replace") not in SEEDS[:2]
        else:
            assert adopted == [(bytes(32), _RECORDS)]
