import random
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import Struct

from native_host.errors import Fault
from native_host.vault.settings import Settings, load_settings, update_settings
from native_host.vault.store import Vault
from tests.support.vaults import bytes_on_disk, fails_with, open_vault, sql, wreck_page


class Note(Struct):
    text: str
    vector: bytes = b""


def test_a_table_behaves_like_a_sorted_dict(vault):
    table = vault.table("notes", Note)
    ids = st.text("ab/%_\0é\U0010ffff", max_size=3)

    @given(st.dictionaries(ids, st.builds(Note, st.text(), st.binary())), ids, ids)
    def check(notes, prefix, one):
        with vault.transaction():
            table.delete_prefix("")
            table.put_many(notes.items())
            under = [(id, notes[id]) for id in sorted(notes) if id.startswith(prefix)]
            assert list(table.items(prefix)) == under
            assert table.get(one) == notes.get(one)
            assert table.delete_prefix(prefix) == len(under)
            assert table.count() == len(notes) - len(under)

    check()


def test_a_long_table_is_read_whole_and_in_order(vault):
    pairs = [(f"{number:05}", number) for number in range(1024)]
    vault.table("numbers", int).put_many(reversed(pairs))
    vault.table("other", int).put("0", 0)
    assert list(vault.table("numbers", int).items()) == pairs


def test_the_version_follows_any_hosts_changes_to_that_table(vault, home):
    mine, theirs = vault.table("notes", str), open_vault(home).table("notes", str)
    seen = [mine.version()]
    for change in (lambda: theirs.put("a", "1"), lambda: theirs.put("a", "2"), lambda: theirs.delete("a")):
        change()
        seen.append(mine.version())
    assert len(set(seen)) == 4
    vault.table("other", str).put("a", "1")
    assert not theirs.delete("absent")
    assert mine.version() == seen[-1]


def test_a_failed_transaction_leaves_nothing_and_its_version_is_not_reused(vault):
    notes, other = vault.table("notes", str), vault.table("other", str)
    with pytest.raises(KeyError), vault.transaction():
        notes.put("a", "lost")
        other.put("a", "lost")
        undone = notes.version()
        raise KeyError
    assert (notes.count(), other.count()) == (0, 0)
    notes.put("b", "kept")
    assert notes.version() != undone


def test_a_failed_inner_transaction_is_undone_alone(vault):
    notes = vault.table("notes", str)
    with vault.transaction():
        notes.put("a", "kept")
        with pytest.raises(KeyError), vault.transaction():
            notes.put("b", "lost")
            raise KeyError
    assert dict(notes.items()) == {"a": "kept"}


def test_another_thread_neither_waits_for_a_transaction_nor_sees_into_it(vault):
    notes = vault.table("notes", str)
    with ThreadPoolExecutor() as pool, vault.transaction():
        notes.put("a", "pending")
        assert pool.submit(lambda: (vault.state(), notes.get("a"))).result(30) == ("open", None)


def test_no_increment_is_lost_among_threads_and_hosts(vault, home):
    def count(holder):
        counter = holder.table("counter", int)
        for _ in range(25):
            with holder.transaction():
                counter.put("n", (counter.get("n") or 0) + 1)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(count, [vault, open_vault(home)] * 2))
    assert vault.table("counter", int).get("n") == 100


@pytest.mark.parametrize(
    "sealed",
    [
        "(SELECT sealed FROM records WHERE kind = 'notes' AND id = 'b')",
        "(SELECT sealed FROM records WHERE kind = 'other' AND id = 'a')",
        "substr(sealed, 1, length(sealed) - 1)",
        "x''",
        "7",
    ],
)
def test_a_swapped_or_changed_record_is_reported_and_the_rest_opens(vault, home, sealed):
    notes = vault.table("notes", str)
    notes.put_many([("a", "first"), ("b", "second")])
    vault.table("other", str).put("a", "third")
    sql(home, f"UPDATE records SET sealed = {sealed} WHERE kind = 'notes' AND id = 'a'")
    assert dict(notes.items()) == {"b": "second"}
    with fails_with(Fault.VAULT_DAMAGED):
        notes.get("a")
    assert vault.damaged == 1
    notes.delete("a")
    assert vault.damaged == 0


def test_a_damaged_page_costs_only_its_own_records(vault, home):
    vault.table("notes", str).put_many((f"{number:03}", "x" * 500) for number in range(100))
    vault.scrub()
    wreck_page(home, "notes", "050")
    reopened = open_vault(home)
    found = dict(reopened.table("notes", str).items())
    assert "050" not in found
    assert len(found) == 100 - reopened.damaged > 90


def test_the_files_hold_no_content(vault, home):
    vault.table("notes", str).put("a", "my heron is called Quillon")
    assert b"Quillon" not in bytes_on_disk(home)


def test_scrubbing_leaves_no_piece_of_a_deleted_record(vault, home):
    chance = random.Random(1)
    notes, other_host = vault.table("notes", bytes), open_vault(home)
    for _ in range(5):
        notes.put_many((str(chance.randrange(400)), bytes(chance.choice([40, 700, 9000]))) for _ in range(200))
    doomed = sql(home, "SELECT id, sealed FROM records")[::3]
    other_host.table("notes", bytes).count()
    with vault.transaction():
        for id, _ in doomed:
            notes.delete(id)
        vault.scrub()
    left = bytes_on_disk(home)
    assert [id for id, sealed in doomed if sealed[:16] in left or sealed[-16:] in left] == []
    assert len(list(other_host.table("notes", bytes).items())) == notes.count() > 0


def test_a_fingerprint_belongs_to_its_vault(vault, home, tmp_path):
    assert vault.fingerprint("a") == open_vault(home).fingerprint("a") != vault.fingerprint("b")
    assert vault.fingerprint("a") != open_vault(tmp_path / "second").fingerprint("a")


def test_holds_needs_no_key(vault, home, tmp_path):
    vault.table("terms", str).put("a", "term")
    assert (Vault(home).holds("terms"), Vault(home).holds("notes")) == (True, False)
    assert not Vault(tmp_path / "none").holds("terms")


def test_a_cache_that_reads_under_its_own_lock_is_dropped_when_another_host_locks(vault, home):
    guard, dropped = threading.Lock(), threading.Event()

    def drop():
        with guard:
            dropped.set()

    vault.on_lock(drop)
    open_vault(home).lock()
    with guard, fails_with(Fault.VAULT_LOCKED):
        vault.table("notes", str).version()
    assert dropped.wait(30)


def test_asking_for_the_state_loads_no_cipher_and_makes_no_file(home):
    script = (
        "import sys; from native_host.vault.home import data_home; from native_host.vault.store import Vault;"
        "vault = Vault(data_home()); vault.table('notes', str);"
        "print(vault.state(), *{'cryptography', 'keyring'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["missing"]
    assert not home.exists()
    open_vault(home)
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["locked"]


def test_a_newer_hosts_setting_survives_a_change(vault):
    stored = vault.table("settings", dict)
    stored.put("chosen", {"future": 1})
    assert update_settings(vault, {"welcomed": True}) == Settings(welcomed=True)
    assert stored.get("chosen") == {"future": 1, "welcomed": True}
    with fails_with(Fault.BAD_INPUT):
        update_settings(vault, {"memory": "no"})


def test_damaged_settings_do_not_switch_memory_on_and_can_be_set_again(vault, home):
    update_settings(vault, {"memory": False})
    sql(home, "UPDATE records SET sealed = x'00'")
    assert (load_settings(vault).memory, vault.damaged) == (False, 1)
    assert (update_settings(vault, {"memory": True}).memory, vault.damaged) == (True, 0)
