"""Starting anew without the passphrase: the old vault is kept, and still opens with it."""

import shutil

from native_host.errors import Fault
from native_host.harness.wire import Host
from native_host.vault.store import FILE_NAME
from tests.support.vaults import fails_with


def test_the_old_vault_is_set_aside_whole_and_the_new_one_is_empty(bare_host, home, tmp_path):
    bare_host.call("vault.create", passphrase="forgotten words")
    bare_host.call("memory.add", text="My boat is red.")
    with Host(home) as locked_out:
        with fails_with(Fault.BAD_INPUT, "empty"):
            locked_out.call("vault.start_anew", passphrase=" ")
        with fails_with(Fault.NO_KEYRING):
            locked_out.call("vault.start_anew")
        assert bare_host.call("memory.list")["total"] == 1
        aside = locked_out.call("vault.start_anew", passphrase="new words")["kept_aside"]
        assert locked_out.call("memory.list")["total"] == 0
    assert bare_host.call("hello")["vault"] == "locked"
    bare_host.call("vault.unlock", passphrase="new words")
    assert bare_host.call("memory.search", query="boat")["episodes"] == []

    (tmp_path / "later").mkdir()
    shutil.copy(aside, tmp_path / "later" / FILE_NAME)
    with Host(tmp_path / "later") as later:
        later.call("vault.unlock", passphrase="forgotten words")
        assert later.call("memory.list")["episodes"][0]["text"] == "My boat is red."


def test_a_ruined_file_is_set_aside_as_it_is(bare_host, home):
    home.mkdir(exist_ok=True)
    (home / FILE_NAME).write_bytes(ruin := b"not a database" * 400)
    assert (home / bare_host.call("vault.start_anew", passphrase="new words")["kept_aside"]).read_bytes() == ruin
    assert bare_host.call("vault.status")["state"] == "open"
