"""What meets a locked vault waits sealed, and is stored exactly once."""

from pathlib import Path

import pytest

from native_host.harness.wire import PASSPHRASE
from native_host.vault.deposits import Deposits
from native_host.vault.store import FILE_NAME, Vault
from tests.support.vaults import open_vault


def refuse(*_, **__):
    raise OSError


def collected(deposits):
    found = []
    deposits.collect("note", str, found.append)
    return found


@pytest.fixture
def deposits(home):
    deposits = Deposits(vault := open_vault(home))
    deposits.prepare()
    vault.lock()
    deposits.unlock = lambda: vault.unlock(PASSPHRASE)
    return deposits


def test_each_is_stored_once_though_its_file_outlives_the_write(deposits, home, monkeypatch):
    assert deposits.put("note", "one") and deposits.put("note", "two") and not collected(deposits)
    assert not Deposits(Vault(home)).prepare()
    deposits.unlock()
    with monkeypatch.context() as patch:
        patch.setattr(Path, "unlink", refuse)
        assert collected(deposits) == ["one", "two"]
    assert deposits.waiting() and not collected(deposits) and not deposits.waiting()


def test_one_that_the_disk_refuses_waits_in_memory(deposits, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", refuse)
        assert deposits.put("note", "one")
    deposits.unlock()
    assert collected(deposits) == ["one"] and not deposits.waiting()


def test_a_forged_one_is_dropped(deposits, home):
    deposits.put("note", "one")
    [name] = deposits.waiting()
    (home / name).rename(home / f"{name}1")
    deposits.unlock()
    assert not collected(deposits) and not deposits.waiting()


def test_they_go_aside_with_their_vault_and_come_back_with_it(deposits, home, tmp_path):
    deposits.put("note", "before")
    aside = (anew := Vault(home)).start_anew("new words")
    assert not deposits.waiting()
    deposits.put("note", "after")
    assert not collected(Deposits(anew)) and not deposits.waiting()

    (later := tmp_path / "later").mkdir()
    for path in home.glob(f"{aside.name}*"):
        path.rename(later / path.name.replace(aside.name, FILE_NAME))
    (old := Vault(later)).unlock(PASSPHRASE)
    assert collected(Deposits(old)) == ["before", "after"]
