import pytest

from native_host.errors import Fault, SidekeepError
from native_host.harness.wire import Host


def store(host, *texts):
    return host.call("memory.import", episodes=[{"text": text} for text in texts])["ids"]


def search(host, query):
    return [episode["id"] for episode in host.call("memory.search", query=query, limit=10)["episodes"]]


def test_import_gives_twins_one_id_and_refusals_none(host):
    boat, empty, twin, overlong, cat = store(host, "I sail.", " ", "I sail.", "a " * 16_001, "I have a cat.")
    assert (twin, empty, overlong) == (boat, None, None)
    assert store(host, "I have a cat.") == [cat]
    assert search(host, "pets") == [cat, boat]


def test_a_bad_time_imports_nothing(host):
    with pytest.raises(SidekeepError, match="episode 2") as refusal:
        host.call("memory.import", episodes=[{"text": "I sail."}, {"text": "I row.", "at": "last week"}])
    assert refusal.value.kind is Fault.BAD_INPUT
    assert host.call("memory.list")["total"] == 0


def test_a_long_episode_is_found_by_its_end(host):
    filler = "The orchard was pruned in spring and gave a fair crop of pears. " * 480
    long, *_ = store(host, filler + "My physician prescribed tablets for hypertension. " * 4, "I sail.", "I cook.")
    assert search(host, "blood pressure medication")[0] == long


def test_the_list_is_paged_newest_first(host):
    days = ["2024-03-02", "2024-03-03T01:00:00+02:00", "2024-03-01T10:00:00Z"]
    host.call("memory.import", episodes=[{"text": day, "at": day} for day in days])
    first, second = host.call("memory.list", limit=2), host.call("memory.list", limit=2, offset=2)
    assert [episode["text"] for episode in first["episodes"] + second["episodes"]] == [days[1], days[0], days[2]]
    assert (first["more"], second["more"], first["episodes"][1]["at"]) == (True, False, 1709337600)


def test_two_hosts_share_writes_deletions_and_locking(host, home):
    with Host(home).open_vault() as other:
        (boat,) = store(host, "My boat is magenta.")
        assert search(other, "boat") == [boat]
        twin, cat = store(other, "My boat is magenta.", "I have a cat.")
        assert search(host, "boat") == [twin, cat]
        assert not any(b"magenta" in path.read_bytes() for path in home.rglob("*") if path.is_file())
        other.call("memory.forget", id=boat)
        assert search(host, "boat") == [cat]
        assert not any(boat.encode() in path.read_bytes() for path in home.rglob("*") if path.is_file())
        other.call("vault.lock")
        with pytest.raises(SidekeepError) as refusal:
            search(host, "cat")
        assert refusal.value.kind is Fault.VAULT_LOCKED


def test_search_may_come_before_there_is_a_vault(bare_host):
    assert search(bare_host, "boat") == []
