import pytest

from native_host.errors import Fault, SidekeepError
from native_host.harness.wire import PASSPHRASE, Host
from native_host.protocol.methods.settings import SettingsChange
from native_host.vault.settings import Settings
from tests.support.vaults import fails_with, sql


def test_without_a_vault_settings_are_the_defaults_and_nothing_is_written(bare_host, home):
    status = {"state": "missing", "protection": None, "keyring_available": False, "damaged": 0}
    assert bare_host.call("vault.status") == status
    assert bare_host.call("settings.get")["memory"] is True
    for method in ("settings.set", "vault.unlock", "vault.lock", "vault.change_passphrase"):
        with fails_with(Fault.VAULT_MISSING):
            bare_host.call(method)
    with fails_with(Fault.NO_KEYRING, "passphrase"):
        bare_host.call("vault.create")
    with fails_with(Fault.BAD_INPUT):
        bare_host.call("vault.create", passphrase=" ")
    assert not home.exists()


def test_every_setting_can_be_set():
    assert SettingsChange.__struct_fields__ == Settings.__struct_fields__


@pytest.mark.parametrize("change", [{"memory": 1}, {"memory": None}, {"unknown": True}, {"attach_page_on": {"a": 1}}])
def test_a_bad_setting_is_refused(bare_host, change):
    with fails_with(Fault.BAD_INPUT):
        bare_host.call("settings.set", **change)


def test_locking_and_unlocking(host):
    host.call("settings.set", welcomed=True)
    host.call("vault.lock")
    for method in ("settings.get", "vault.unlock"):
        with fails_with(Fault.VAULT_LOCKED):
            host.call(method)
    with fails_with(Fault.WRONG_PASSPHRASE):
        host.call("vault.unlock", passphrase="wrong")
    with fails_with(Fault.VAULT_EXISTS):
        host.call("vault.create", passphrase="another")
    assert host.open_vault().call("settings.get")["welcomed"]


def test_changing_the_passphrase_needs_the_current_one(host, home):
    host.call("settings.set", welcomed=True)
    for current in (None, "wrong"):
        with fails_with(Fault.WRONG_PASSPHRASE):
            host.call("vault.change_passphrase", current=current, passphrase="new")
    with fails_with(Fault.NO_KEYRING):
        host.call("vault.change_passphrase", current=PASSPHRASE)
    host.call("vault.change_passphrase", current=PASSPHRASE, passphrase="new")
    with Host(home) as later:
        with fails_with(Fault.WRONG_PASSPHRASE):
            later.open_vault()
        later.call("vault.unlock", passphrase="new")
        assert later.call("settings.get")["welcomed"]


def test_two_hosts_share_writes_and_locking(host, home):
    with Host(home) as other:
        other.open_vault()
        first, second = host.start("settings.set", memory=False), other.start("settings.set", welcomed=True)
        host.result(first), other.result(second)
        assert host.call("settings.get") == other.call("settings.get")
        assert (host.call("settings.get")["memory"], host.call("settings.get")["welcomed"]) == (False, True)
        other.call("vault.lock")
        other.open_vault()
        assert host.call("hello")["vault"] == "locked"


def test_of_two_hosts_that_create_at_once_one_wins(bare_host, home):
    with Host(home) as other:
        racers = {"one": bare_host, "two": other}
        requests = {name: racer.start("vault.create", passphrase=name) for name, racer in racers.items()}
        outcomes = {}
        for name, racer in racers.items():
            try:
                racer.result(requests[name])
                outcomes["won"] = name
            except SidekeepError as error:
                outcomes[error.kind] = name
        racers[outcomes[Fault.VAULT_EXISTS]].call("vault.unlock", passphrase=outcomes["won"])
        assert [racer.call("hello")["vault"] for racer in racers.values()] == ["open", "open"]


def test_status_counts_damaged_records(host, home):
    host.call("settings.set", welcomed=True)
    sql(home, "UPDATE records SET sealed = x'00'")
    host.call("settings.get")
    assert host.call("vault.status")["damaged"] == 1
