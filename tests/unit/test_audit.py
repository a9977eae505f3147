import pytest

from native_host.errors import Fault
from native_host.vault import audit
from native_host.vault.audit import EVENT_WORDS, REASON_WORDS, AuditEvent, AuditLog, AuditReason
from native_host.vault.store import FILE_NAME, Vault
from tests.support.vaults import bytes_on_disk, fails_with, open_vault, sql

WRITE = AuditEvent.WRITTEN, AuditReason.ASKED


def test_every_event_and_reason_has_words():
    assert (set(EVENT_WORDS), set(REASON_WORDS)) == (set(AuditEvent), set(AuditReason))


def test_entries_of_two_hosts_are_sealed_in_one_order(home):
    first, second = AuditLog(open_vault(home)), AuditLog(open_vault(home))
    first.record(*WRITE, where="chat")
    second.record(AuditEvent.REFUSED, AuditReason.OUTSIDE_TEXT, where="mail.example.org", count=3)
    found = [(each.number, each.event, each.where, each.count) for each in first.entries()]
    assert found == [(2, "refused", "mail.example.org", 3), (1, "written", "chat", 1)]
    assert not any(word in bytes_on_disk(home) for word in (b"example", b"refused", b"outside_text"))


@pytest.mark.parametrize("where", ["I live in Lyon", "https://example.org/inbox?id=7", "ana@example.org", "a" * 254])
def test_content_has_no_way_in(home, where):
    log = AuditLog(open_vault(home))
    log.record(*WRITE, where=where)
    with pytest.raises(ValueError, match="not a valid"):
        log.record(AuditEvent.WRITTEN, where)
    assert [each.where for each in log.entries()] == [""]


def test_the_oldest_entries_give_way(home, monkeypatch):
    monkeypatch.setattr(audit, "KEPT", 3)
    log = AuditLog(open_vault(home))
    for _ in range(8):
        log.record(*WRITE)
    assert [each.number for each in log.entries()] == [8, 7, 6]


def test_a_missing_locked_or_damaged_vault_fails_no_work(home):
    AuditLog(Vault(home)).record(*WRITE)
    assert not home.exists() and AuditLog(Vault(home)).entries() == []
    log, locked = AuditLog(open_vault(home)), AuditLog(Vault(home))
    locked.record(*WRITE)
    with fails_with(Fault.VAULT_LOCKED):
        locked.entries()
    log.record(*WRITE)
    sql(home, "UPDATE records SET sealed = x'00', id = 'damaged'")
    log.record(*WRITE)
    assert log.entries() == []
    (home / FILE_NAME).unlink()
    log.record(*WRITE)


def test_work_that_is_rolled_back_leaves_no_entry(home):
    vault = open_vault(home)
    with pytest.raises(KeyError), vault.transaction():
        AuditLog(vault).record(*WRITE)
        raise KeyError
    assert AuditLog(vault).entries() == []


def test_the_wire_pages_and_filters(host, home):
    log = AuditLog(open_vault(home))
    for where in ("chat", "improve", "chat", "chat"):
        log.record(*WRITE, where=where)
    log.record(AuditEvent.DELETED, AuditReason.FORGOTTEN)

    def page(**filters):
        found = host.call("audit.list", limit=2, **filters)
        return [each["number"] for each in found["entries"]], found["total"], found["more"]

    assert page() == ([5, 4], 5, True)
    assert page(event="written", before=3) == ([2, 1], 4, False)
    assert page(where="improve") == ([2], 1, False)
