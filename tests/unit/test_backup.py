import io
import random
from functools import cache
from pathlib import Path

import pytest

from native_host.errors import Fault
from native_host.harness.wire import PASSPHRASE
from native_host.vault import backup, database, keys
from native_host.vault.store import FILE_NAME, Vault
from tests.support.vaults import fails_with, open_vault, sql

OWN = "the backup's own words"
NOTES = {f"{number:02}": f"zebra crossing {number}" for number in range(9)}


@pytest.fixture(autouse=True)
def small_and_quick(monkeypatch):
    """Several frames from a few records, and a passphrase that is stretched once for all the cases of a test."""
    monkeypatch.setattr(backup, "_BATCH_BYTES", 100)
    monkeypatch.setattr(keys, "stretch", cache(keys.stretch))


def notes(vault):
    return dict(vault.table("note", str).items())


def backed_up(vault, progress=lambda done, total: None):
    backup.write_backup(vault, OWN, file := io.BytesIO(), progress)
    return file.getvalue()


def restore(vault, data, passphrase=OWN, replace=True):
    return backup.restore_backup(vault, io.BytesIO(data), passphrase, lambda *_: None, keyring=False, replace=replace)


@pytest.fixture
def source(tmp_path):
    vault = open_vault(tmp_path / "source")
    vault.table("note", str).put_many(NOTES.items())
    return vault


@pytest.fixture
def occupied(home):
    vault = open_vault(home)
    vault.table("note", str).put("old", "kept aside")
    return vault


def test_another_machine_gets_the_same_vault(source, home):
    data = backed_up(source)
    assert b"zebra" not in data and b"note" not in data
    assert restore(Vault(home), data, replace=False).kept_aside is None
    (vault := Vault(home)).unlock(OWN)
    assert notes(vault) == NOTES and vault.fingerprint("a") == source.fingerprint("a")
    assert vault.table("note", str).version() > 0


def test_a_backup_of_the_first_version_still_restores(home):
    restore(vault := Vault(home), (Path(__file__).parents[1] / "fixtures" / "version-1.backup").read_bytes())
    assert notes(vault) == {"first": "from version 1"}


def test_a_backup_is_of_one_moment(source, home):
    data = backed_up(source, lambda *_: source.table("note", str).delete_prefix(""))
    restore(vault := Vault(home), data)
    assert (notes(source), notes(vault)) == ({}, NOTES)


def test_replacing_needs_a_yes_and_keeps_the_old_vault(source, occupied, home, tmp_path):
    data, other, dropped = backed_up(source), open_vault(home), []
    other.on_lock(lambda: dropped.append(True))
    version = other.table("note", str).version()
    with fails_with(Fault.VAULT_EXISTS, "Confirm"):
        restore(occupied, data, replace=False)
    aside = restore(occupied, data).kept_aside
    assert notes(occupied) == NOTES and aside in occupied.files() and aside.stat().st_mode & 0o077 == 0
    with fails_with(Fault.VAULT_LOCKED):
        notes(other)
    other.unlock(OWN)
    assert dropped and notes(other) == NOTES and other.table("note", str).version() > version
    (tmp_path / "back").mkdir()
    aside.rename(tmp_path / "back" / FILE_NAME)
    assert notes(open_vault(tmp_path / "back")) == {"old": "kept aside"}


def test_a_damaged_vault_is_replaced_too(source, home):
    home.mkdir()
    (home / FILE_NAME).write_bytes(b"not a database" * 999)
    aside = restore(vault := Vault(home), backed_up(source)).kept_aside
    assert notes(vault) == NOTES and aside.read_bytes() == b"not a database" * 999


@pytest.mark.slow
def test_whichever_page_is_damaged_a_backup_drops_no_record_unnoticed(source, tmp_path, monkeypatch):
    written = NOTES | {f"long{number:02}": "z" * 700 * (number % 8) for number in range(16)}
    source.table("note", str).put_many(written.items())
    source.scrub()
    unwrapped = keys.stretch
    monkeypatch.setattr(keys, "stretch", lambda words, *rest: b"quick" if words == OWN else unwrapped(words, *rest))
    whole, [(size,)] = (source.home / FILE_NAME).read_bytes(), sql(source.home, "PRAGMA page_size")
    # The first two pages hold the layout and the key, without which nothing opens.
    for start in range(2 * size, len(whole), size):
        (folder := tmp_path / str(start)).mkdir()
        (folder / FILE_NAME).write_bytes(whole[:start] + b"\xa5" * size + whole[start + size :])
        restore(vault := open_vault(folder), backed_up(vault))
        found = notes(vault)
        assert found.items() <= written.items() and len(found) + vault.damaged == len(written)
        assert sql(folder, "PRAGMA integrity_check") == [("ok",)]


def test_a_newer_vault_or_backup_is_left_alone(source, occupied, home):
    with fails_with(Fault.VAULT_NEWER, "backup"):
        restore(occupied, backed_up(source).replace(b"backup 1", b"backup 2", 1))
    sql(home, "PRAGMA user_version = 2")
    with fails_with(Fault.VAULT_NEWER, "vault"):
        restore(occupied, backed_up(source))


def test_each_fault_of_the_file_is_named_and_changes_nothing(source, occupied):
    data, files = backed_up(source), occupied.files()
    start = data.index(b"\n") + 1
    with fails_with(Fault.WRONG_PASSPHRASE, "backup's passphrase"):
        restore(occupied, data, PASSPHRASE)
    for foreign in (b"", b'{"episodes": []}', random.Random(1).randbytes(999)):
        with fails_with(Fault.BAD_INPUT, "not a Sidekeep backup"):
            restore(occupied, foreign)
    for at in range(start, len(data)):
        with fails_with(Fault.BAD_INPUT, "cut short"):
            restore(occupied, data[:at])
        with fails_with(Fault.BAD_INPUT, "altered"):
            restore(occupied, data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :])
    assert notes(occupied) == {"old": "kept aside"} and occupied.files() == files


def test_frames_cannot_be_dropped_moved_added_or_rewritten(source, home):
    file, frames = io.BytesIO(data := backed_up(source)), []
    first = file.readline()
    while file.tell() < len(data):
        frames.append(backup._read_frame(file))
    key, contents, one, two, *rest = frames
    for changed in ([two, *rest], [two, one, *rest], [one, two, *rest, one], [one[::-1], two, *rest]):
        with fails_with(Fault.BAD_INPUT, "altered"):
            restore(Vault(home), first + b"".join(map(backup._frame, [key, contents, *changed])))
    assert not home.exists()


@pytest.mark.parametrize("before", ["missing", "sound", "damaged"])
def test_a_disk_that_fills_midway_changes_nothing(source, home, monkeypatch, before):
    data, vault = backed_up(source), Vault(home) if before != "sound" else open_vault(home)
    if before == "damaged":
        home.mkdir()
        (home / FILE_NAME).write_bytes(b"not a database" * 999)
    state, fill = vault.state(), database._fill

    def fill_the_disk(connection, records):
        fill(connection, records)
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(database, "_fill", fill_the_disk)
    with fails_with(Fault.STORAGE_FAILED, "disk is full"):
        restore(vault, data)
    assert vault.state() == state and not list(home.glob("*replaced*"))
    assert before != "sound" or notes(vault) == {}


def test_a_write_that_a_restore_overtakes_is_refused(source, occupied):
    def overtaken():
        restore(occupied, backed_up(source))
        yield "late", "sealed with the old key"

    with fails_with(Fault.BUSY, "restored"):
        occupied.table("note", str).put_many(overtaken())
    assert notes(occupied) == NOTES and occupied.damaged == 0
