"""Against GNOME Keyring, on a message bus of the test's own."""

import subprocess
import sys

import pytest

from native_host.errors import Fault
from native_host.harness.wire import Host
from tests.support.desktop import unlocked_desktop
from tests.support.vaults import fails_with

COLLECTION = "import secretstorage as s; collection = s.Collection(s.dbus_init());"

desktop = pytest.fixture(unlocked_desktop)


def in_keyring(env, code):
    return subprocess.check_output([sys.executable, "-c", COLLECTION + code], env=env, text=True).strip()


def entries(env):
    return int(in_keyring(env, "print(len(list(collection.get_all_items())))"))


@pytest.fixture
def keyring_host(home, desktop):
    with Host(home, env=desktop) as host:
        host.call("vault.create")
        host.call("settings.set", welcomed=True)
        yield host


def test_a_keyring_vault_opens_by_itself_unless_the_user_locked_it(keyring_host, home, desktop):
    with Host(home, env=desktop) as other:
        status = {"state": "open", "protection": "keyring", "keyring_available": True, "damaged": 0}
        assert other.call("vault.status") == status
        keyring_host.call("vault.lock")
        with fails_with(Fault.VAULT_LOCKED):
            other.call("settings.get")
    with Host(home, env=desktop) as restarted:
        assert restarted.call("vault.status")["state"] == "locked"
        restarted.call("vault.unlock")
    assert keyring_host.call("settings.get")["welcomed"]


def test_the_keyring_is_found_without_the_back_ends_of_other_systems(desktop):
    script = (
        "import sys; from native_host.vault.system_keyring import keyring_available as found;"
        "print(found(), 'keyring.backends.macOS' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], env=desktop, text=True).split() == ["True", "False"]


def test_moving_to_a_passphrase_and_back(keyring_host, home, desktop):
    assert entries(desktop) == 1
    keyring_host.call("vault.change_passphrase", passphrase="new")
    assert entries(desktop) == 0
    with Host(home, env=desktop) as other:
        assert other.call("vault.status")["state"] == "locked"
        other.call("vault.change_passphrase", current="new")
        assert other.call("settings.get")["welcomed"]
    assert entries(desktop) == 1


def test_a_lost_entry_is_named_and_an_open_host_can_still_save_the_vault(keyring_host, home, desktop):
    in_keyring(desktop, "[item.delete() for item in collection.get_all_items()]")
    with Host(home, env=desktop) as other:
        with fails_with(Fault.VAULT_LOCKED, "no longer holds"):
            other.call("settings.get")
        with fails_with(Fault.NO_KEYRING, "no longer holds"):
            other.call("vault.unlock")
        keyring_host.call("vault.change_passphrase", passphrase="new")
        other.call("vault.unlock", passphrase="new")
        assert other.call("settings.get")["welcomed"]


@pytest.mark.slow
def test_a_lost_entry_that_is_brought_back_opens_the_vault_again(keyring_host, home, desktop):
    taken = "[item] = collection.get_all_items(); print((item.get_attributes(), item.get_secret())); item.delete()"
    entry = in_keyring(desktop, taken)
    with Host(home, env=desktop) as other:
        assert other.call("vault.status")["state"] == "locked"
        with fails_with(Fault.VAULT_EXISTS):
            other.call("vault.create")
        in_keyring(desktop, f"collection.create_item('Sidekeep', *{entry})")
        other.call("vault.unlock")
        assert other.call("settings.get")["welcomed"]


def test_a_keyring_that_is_locked_or_gone_is_named(keyring_host, home, desktop):
    with (
        Host(home, env={"PYTHON_KEYRING_BACKEND": "keyring.backends.fail.Keyring"}) as without,
        fails_with(Fault.NO_KEYRING, "not running"),
    ):
        without.call("vault.unlock")
    in_keyring(desktop, "collection.lock()")
    with Host(home, env=desktop) as other, fails_with(Fault.NO_KEYRING, "Unlock the keyring"):
        other.call("vault.unlock")


def test_a_plain_text_back_end_is_never_given_the_key(home, tmp_path):
    (tmp_path / "plain.py").write_text(
        "import pathlib, keyring.backend\n"
        "FILE = pathlib.Path(__file__).with_name('secret')\n"
        "class Keyring(keyring.backend.KeyringBackend):\n"
        "    priority = 9\n"
        "    def set_password(self, service, user, password): FILE.write_text(password)\n"
        "    def get_password(self, service, user): return FILE.read_text()\n"
    )
    env = {"PYTHONPATH": str(tmp_path), "PYTHON_KEYRING_BACKEND": "plain.Keyring"}
    with Host(home, env=env) as host, fails_with(Fault.NO_KEYRING):
        host.call("vault.create")
    assert not (tmp_path / "secret").exists()
