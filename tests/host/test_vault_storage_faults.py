"""What the disk can do to a real host's vault: each fault is named, loses nothing, and ends with its cause."""

import base64
import os
import resource
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from native_host.errors import Fault
from native_host.harness.model import ScriptedModel
from native_host.harness.wire import HOST_COMMAND, PASSPHRASE, Host
from native_host.vault.database import FORMAT
from native_host.vault.store import FILE_NAME
from tests.support.chat import send
from tests.support.vaults import fails_with, sql, wreck_page

KEPT = "I keep bees."
# File modes bind root only without these capabilities.
BOUND_BY_MODES = ["setpriv", "--bounding-set=-dac_override,-dac_read_search", "--inh-caps=-all"] * (os.geteuid() == 0)


def remembered(host):
    return [each["text"] for each in host.call("memory.list")["episodes"]]


def fill(host):
    host.open_vault().call("memory.import", episodes=[{"text": KEPT}])
    return host.call("library.create", name="Notes")["id"]


def writes(collection):
    return {
        "settings.set": {"welcomed": True},
        "memory.import": {"episodes": [{"text": "I row."}]},
        "library.add": {"collection": collection, "attachment": {"kind": "paste", "text": "Herons nest early."}},
        "vault.change_passphrase": {"current": PASSPHRASE, "passphrase": "another"},
        "backup.create": {"passphrase": "another"},
    }


def assert_whole_and_writable(host, collection):
    assert remembered(host) == [KEPT] and not host.call("settings.get")["welcomed"]
    assert host.call("library.items", collection=collection)["items"] == []
    for method, params in writes(collection).items():
        host.call(method, **params)
    assert remembered(host) == ["I row.", KEPT] and host.call("vault.status")["damaged"] == 0


def on_a_small_disk(home):
    """A prefix that gives a command a real file system of 2 MB, which nothing else sees."""
    return ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=2m tmpfs "$0" && exec "$@"', str(home)]


@contextmanager
def disk_filled(host):
    ballast = Path(f"/proc/{host.process.pid}/root{host.home}/ballast")
    with suppress(OSError):
        ballast.write_bytes(bytes(3 * 2**20))
    yield "disk is full"
    ballast.unlink()


@contextmanager
def files_limited(host):
    limits = resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
    yield "disk"
    resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("mounting", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_a_full_disk(home, mounting):
    """Where the system allows no mount, a limit on the size of files stands in."""
    home.mkdir()
    mounted = mounting and subprocess.run([*on_a_small_disk(home), "true"], check=False).returncode == 0
    prefix, full = (on_a_small_disk(home), disk_filled) if mounted else ([], files_limited)
    with Host(home, [*prefix, *HOST_COMMAND]) as host, ScriptedModel("At nine.") as model:
        collection = fill(host)
        model.connect(host, local=True)
        first = send(host, "When does it leave?")
        # This empties the log, whose used pages could take a write.
        host.call("vault.change_passphrase", current=PASSPHRASE, passphrase=PASSPHRASE)
        with full(host) as cause:
            for method, params in writes(collection).items():
                with fails_with(Fault.STORAGE_FAILED, cause):
                    host.call(method, **params)
            assert host.call("memory.search", query="insects")["episodes"][0]["text"] == KEPT
            second = send(host, "And tomorrow?", after=first)
            assert second["answer"] == "At nine." and cause in " ".join(second["turn"]["receipt"]["notes"])
        last = send(host, "Thanks.", after=second)
        assert_whole_and_writable(host, collection)
        host.call("vault.lock")
        host.call("vault.unlock", passphrase="another")
        turns = host.call("conversation.get", id=last["conversation"])["turns"]
        assert [each["text"] for each in turns] == ["When does it leave?", "And tomorrow?", "Thanks."]


@pytest.mark.parametrize("shut", ["file", *(pytest.param(each, marks=pytest.mark.slow) for each in ("folder", "both"))])
def test_a_read_only_folder(bare_host, home, shut):
    with bare_host:
        collection = fill(bare_host)
    sql(home, "PRAGMA wal_checkpoint(TRUNCATE)")
    modes = {"folder": {home: 0o500}, "file": {home / FILE_NAME: 0o400}}
    modes = modes.get(shut, modes["folder"] | modes["file"])
    for path, mode in modes.items():
        path.chmod(mode)
    with Host(home, [*BOUND_BY_MODES, *HOST_COMMAND]) as host:
        assert host.call("hello")["vault"] == "locked"
        with fails_with(Fault.STORAGE_FAILED, f"may not write to {home}"):
            host.open_vault().call("settings.set", welcomed=True)
        for path, mode in modes.items():
            path.chmod(mode | 0o200)
        assert_whole_and_writable(host.open_vault(), collection)


def test_a_damaged_page_costs_its_own_records_and_a_backup_mends_the_file(host, home):
    texts = [f"Shelf {number} holds {'jars and ' * 50}tins." for number in range(60)]
    ids = host.call("memory.import", episodes=[{"text": text} for text in texts])["ids"]
    host.call("settings.set", welcomed=True)
    wreck_page(home, "episode", ids[30])
    left = set(remembered(host)) | {each["text"] for each in host.call("memory.list", offset=50)["episodes"]}
    assert set(texts) > left and len(left) > 50
    assert host.call("vault.status")["damaged"] == len(texts) - len(left)
    with fails_with(Fault.VAULT_DAMAGED, "make a backup and restore it"):
        host.call("memory.forget", id=ids[30])

    made = host.call("backup.create", passphrase=PASSPHRASE)
    data = base64.b64decode(host.call("backup.read", transfer=made["transfer"], offset=0)["data"])
    transfer = host.call("backup.write", data=base64.b64encode(data).decode())["transfer"]
    assert host.call("backup.restore", transfer=transfer, passphrase=PASSPHRASE, replace=True)["kept_aside"]
    assert sql(home, "PRAGMA integrity_check") == [("ok",)]
    assert {each["text"] for each in host.call("memory.list", limit=200)["episodes"]} == left
    assert host.call("memory.forget", id=ids[30])["episodes"] == 1
    assert host.call("settings.get")["welcomed"]


def test_a_vault_from_a_newer_version(host, home, host_launcher):
    collection = fill(host)
    sql(home, f"PRAGMA user_version = {FORMAT + 1}")
    sql(home, "UPDATE header SET session = randomblob(16)")
    before = [sql(home, f"SELECT * FROM {table}") for table in ("header", "records")]
    asked = {"vault.status": {}, "vault.unlock": {"passphrase": PASSPHRASE}, "memory.list": {}, **writes(collection)}
    with Host(home, [host_launcher]) as started_since:
        for each in (host, started_since):
            assert each.call("hello")["vault"] == "locked"
            for method, params in asked.items():
                with fails_with(Fault.VAULT_NEWER, "Update Sidekeep"):
                    each.call(method, **params)
        assert [sql(home, f"SELECT * FROM {table}") for table in ("header", "records")] == before
        sql(home, f"PRAGMA user_version = {FORMAT}")
        assert_whole_and_writable(started_since.open_vault(), collection)
