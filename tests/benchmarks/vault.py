"""Times the vault's operations: python tests/benchmarks/vault.py [RECORDS]"""

import os
import sys
import tempfile
import timeit
from pathlib import Path

from native_host.vault.audit import AuditEvent, AuditLog, AuditReason
from native_host.vault.backup import restore_backup, write_backup
from native_host.vault.store import FILE_NAME, Vault

RECORD_BYTES = 1000


def report(name, act, number=1, repeat=3):
    seconds = min(timeit.repeat(act, number=number, repeat=repeat)) / number
    print(f"{name:<32}{seconds * 1000:>10.3f} ms")


def main(records):
    with tempfile.TemporaryDirectory() as scratch:
        vault = Vault(Path(scratch))
        vault.create("a phrase for a benchmark")
        table, value = vault.table("record", bytes), os.urandom(RECORD_BYTES)
        report("unlock by passphrase", lambda: vault.unlock("a phrase for a benchmark"))
        report(f"put_many of {records:,}", lambda: table.put_many((f"{n:08}", value) for n in range(records)), repeat=1)
        report(f"items of {records:,}", lambda: sum(1 for _ in table.items()))
        report("put, flushed to disk", lambda: table.put("one", value), 50)
        report("get", lambda: table.get("one"), 1000)
        report("version", table.version, 1000)
        report("scrub", vault.scrub)
        log = AuditLog(vault)
        report("audit entry", lambda: log.record(AuditEvent.WRITTEN, AuditReason.ASKED), 50)
        with tempfile.TemporaryFile(dir=scratch) as file:
            other, words, quiet = Vault(Path(scratch) / "other"), "a phrase for a backup", lambda *_: None
            report("backup", lambda: write_backup(vault, words, file, quiet), repeat=1)
            report("restore", lambda: restore_backup(other, file, words, quiet, keyring=False, replace=False), repeat=1)
        print(f"{'file':<32}{(Path(scratch) / FILE_NAME).stat().st_size / 1e6:>10.1f} MB")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100_000)
