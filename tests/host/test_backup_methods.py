import base64
import os

import pytest

from native_host.errors import Fault
from native_host.harness.wire import Host
from native_host.protocol.methods.backup import PIECE_BYTES
from native_host.vault import system_keyring
from native_host.vault.store import FILE_NAME, Vault
from tests.support.desktop import unlocked_desktop
from tests.support.vaults import fails_with, open_vault

desktop = pytest.fixture(unlocked_desktop)


def download(host, passphrase="its own words"):
    made, data = host.call("backup.create", passphrase=passphrase), b""
    while True:
        piece = host.call("backup.read", transfer=made["transfer"], offset=len(data))
        data += base64.b64decode(piece["data"])
        if piece["last"]:
            host.call("backup.discard", transfer=made["transfer"])
            assert len(data) == made["size"]
            return data


def upload(host, data):
    transfer = None
    for offset in range(0, len(data), PIECE_BYTES):
        piece = base64.b64encode(data[offset : offset + PIECE_BYTES]).decode()
        transfer = host.call("backup.write", transfer=transfer, offset=offset, data=piece)["transfer"]
    return transfer


def test_a_vault_travels_in_pieces_to_another_machine(host, home, tmp_path):
    host.call("memory.import", episodes=[{"text": "My boat is called Albatross."}])
    open_vault(home).table("filler", bytes).put("large", os.urandom(3 * PIECE_BYTES))
    data = download(host)
    with Host(tmp_path / "elsewhere") as other:
        transfer = upload(other, data)
        with fails_with(Fault.WRONG_PASSPHRASE):
            other.call("backup.restore", transfer=transfer, passphrase="other words")
        with fails_with(Fault.NO_KEYRING):
            other.call("backup.restore", transfer=transfer, passphrase="its own words", keyring=True)
        assert other.call("hello")["vault"] == "missing"
        assert other.call("backup.restore", transfer=transfer, passphrase="its own words")["kept_aside"] is None
        assert "Albatross" in other.call("memory.search", query="ship")["episodes"][0]["text"]
        assert all(path.name.startswith(FILE_NAME) for path in other.home.iterdir())


def test_running_hosts_serve_the_restored_memory_and_none_of_the_old(host, home):
    def texts(asked):
        return [each["text"] for each in asked.call("memory.search", query="boat")["episodes"]]

    host.call("memory.import", episodes=[{"text": "My boat is red."}])
    transfer = upload(host, download(host))
    host.call("memory.import", episodes=[{"text": "I sold the boat."}])
    with Host(home) as other:
        assert len(texts(other.open_vault())) == len(texts(host)) == 2
        with fails_with(Fault.VAULT_EXISTS):
            host.call("backup.restore", transfer=transfer, passphrase="its own words")
        assert host.call("backup.restore", transfer=transfer, passphrase="its own words", replace=True)["kept_aside"]
        assert other.call("hello")["vault"] == "locked"
        other.call("vault.unlock", passphrase="its own words")
        assert texts(other) == texts(host) == ["My boat is red."]


def test_a_backup_needs_an_open_vault_and_a_passphrase(host):
    with fails_with(Fault.BAD_INPUT, "empty"):
        download(host, " ")
    host.call("vault.lock")
    with fails_with(Fault.VAULT_LOCKED):
        download(host)


def test_stray_pieces_are_refused_and_old_transfers_give_way(bare_host):
    first, *_, last = [upload(bare_host, b"abc") for _ in range(5)]
    with fails_with(Fault.BAD_INPUT, "out of order"):
        bare_host.call("backup.write", transfer=last, offset=5 * PIECE_BYTES, data="AAAA")
    with fails_with(Fault.NOT_FOUND):
        bare_host.call("backup.read", transfer=first, offset=0)


def test_pieces_may_overtake_each_other_but_none_may_be_missing(host, home):
    def write(number, transfer):
        piece = base64.b64encode(data[number * PIECE_BYTES :][:PIECE_BYTES]).decode()
        return host.call("backup.write", transfer=transfer, offset=number * PIECE_BYTES, data=piece)["transfer"]

    open_vault(home).table("filler", bytes).put("large", os.urandom(3 * PIECE_BYTES))
    data, transfer = download(host), None
    for number in (0, 3, 1):
        transfer = write(number, transfer)
    with fails_with(Fault.BAD_INPUT, "altered or damaged"):
        host.call("backup.restore", transfer=transfer, passphrase="its own words", replace=True)
    write(2, transfer)
    assert host.call("backup.restore", transfer=transfer, passphrase="its own words", replace=True)["kept_aside"]


def test_a_keyring_vault_opens_where_its_keyring_is_not(home, desktop, tmp_path):
    with Host(home, env=desktop) as host, Host(tmp_path / "elsewhere") as other, Host(home, env=desktop) as second:
        host.call("vault.create")
        host.call("settings.set", welcomed=True)
        data = download(host)
        other.call("backup.restore", transfer=upload(other, data), passphrase="its own words")
        assert other.call("settings.get")["welcomed"]
        second.call("settings.set", welcomed=False)
        host.call("backup.restore", transfer=upload(host, data), passphrase="its own words", keyring=True, replace=True)
        assert second.call("settings.get")["welcomed"]


def test_removal_discards_the_key_of_a_replaced_vault_too(home, monkeypatch):
    entries = {}
    monkeypatch.setattr(system_keyring, "store_secret", entries.__setitem__)
    monkeypatch.setattr(system_keyring, "remove_secret", entries.pop)
    (vault := Vault(home)).create(None)
    vault.adopt(os.urandom(32), [], None, replace=True)
    assert len(entries) == 2
    vault.discard_keys()
    assert not entries
