import os
import shutil
import stat
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest

from native_host.errors import Fault, SidekeepError
from native_host.harness.wire import PASSPHRASE
from native_host.vault.database import FORMAT
from native_host.vault.store import FILE_NAME, Vault
from tests.support.vaults import bytes_on_disk, fails_with, open_vault, sql


@contextmanager
def without_privilege():
    """File modes do not bind root."""
    user = os.geteuid()
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)


def test_only_the_owner_can_read_the_files(home):
    vault = open_vault(home)
    vault.table("notes", str).put("a", "b")
    assert stat.S_IMODE(home.stat().st_mode) == 0o700
    assert [stat.S_IMODE(path.stat().st_mode) for path in home.iterdir()] == [0o600] * 3


def test_a_folder_that_cannot_be_written_is_named(home):
    open_vault(home).scrub()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        shutil.copyfile(home / FILE_NAME, folder / FILE_NAME)
        folder.chmod(0o555)
        with without_privilege():
            with fails_with(Fault.STORAGE_FAILED, scratch):
                Vault(folder / "new").create(PASSPHRASE)
            with fails_with(Fault.STORAGE_FAILED, scratch):
                open_vault(folder).table("notes", str).put("a", "b")
        folder.chmod(0o700)


def test_a_newer_vault_is_refused_and_left_alone(home):
    running = open_vault(home)
    sql(home, f"PRAGMA user_version = {FORMAT + 1}")
    sql(home, "UPDATE header SET session = x'00'")
    header = sql(home, "SELECT * FROM header")
    for vault in (running, Vault(home)):
        assert vault.state() == "locked"
        for act in (vault.ensure_open, vault.lock):
            with fails_with(Fault.VAULT_NEWER):
                act()
        with fails_with(Fault.VAULT_NEWER):
            vault.unlock(PASSPHRASE)
    assert sql(home, "SELECT * FROM header") == header


def test_a_file_that_is_no_vault_is_never_overwritten(home):
    home.mkdir()
    (home / FILE_NAME).write_bytes(b"not a database" * 100)
    with fails_with(Fault.VAULT_EXISTS):
        Vault(home).create(PASSPHRASE)
    with fails_with(Fault.VAULT_DAMAGED):
        Vault(home).unlock(PASSPHRASE)
    assert bytes_on_disk(home) == b"not a database" * 100


@pytest.mark.parametrize("change", ["UPDATE header SET wrapped_key = x'7b'", "DELETE FROM header", "DROP TABLE header"])
def test_a_damaged_header_is_not_called_a_wrong_passphrase(home, change):
    open_vault(home)
    sql(home, change)
    with fails_with(Fault.VAULT_DAMAGED):
        Vault(home).unlock(PASSPHRASE)


def test_the_empty_file_of_an_interrupted_creation_is_no_vault(home):
    home.mkdir()
    (home / FILE_NAME).touch()
    assert Vault(home).state() == "missing"
    assert open_vault(home).state() == "open"


def test_a_replaced_vault_never_gets_records_under_the_old_key(home):
    old = open_vault(home)
    shutil.rmtree(home)
    new = open_vault(home)
    with fails_with(Fault.VAULT_LOCKED):
        old.table("notes", str).put("a", "b")
    old.unlock(PASSPHRASE)
    old.table("notes", str).put("a", "b")
    assert new.table("notes", str).get("a") == "b"


def test_the_old_wrapping_is_gone_after_a_change_of_passphrase(home):
    vault = open_vault(home)
    [(old,)] = sql(home, "SELECT wrapped_key FROM header")
    vault.change_passphrase(PASSPHRASE, "another")
    assert old[30:90] not in bytes_on_disk(home)


def test_an_accent_may_be_typed_either_way(home):
    Vault(home).create("caf\u00e9 noir")
    vault = Vault(home)
    vault.unlock("cafe\u0301 noir")
    assert vault.state() == "open"


def test_hosts_that_start_together_on_a_new_vault_wait_for_each_other(tmp_path, monkeypatch):
    monkeypatch.setattr("native_host.vault.keys.stretch", lambda passphrase, *_: passphrase.encode())

    def join(folder):
        vault = Vault(folder)
        try:
            vault.create(PASSPHRASE)
        except SidekeepError as error:
            assert error.kind is Fault.VAULT_EXISTS
            vault.unlock(PASSPHRASE)
        vault.table("notes", int).put(os.urandom(8).hex(), 1)
        vault.scrub()

    with ThreadPoolExecutor(3) as pool:
        for folder in (tmp_path / str(number) for number in range(60)):
            list(pool.map(join, [folder] * 3))
            assert sql(folder, "SELECT count(*) FROM records") == [(3,)]
