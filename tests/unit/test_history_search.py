"""Searching more conversations than are opened at once."""

import pytest

from native_host.assistant.browsing import Browsing, Listed, Words
from native_host.vault.store import Vault


@pytest.fixture
def browsing(tmp_path):
    """The ids `c1`, `c12` and `c120` begin alike. Conversation `c7` has no turn."""
    vault = Vault(tmp_path)
    vault.create("a phrase")
    heads = ((f"c{number}", Listed(f"Title {number}", "chat", number)) for number in range(130))
    vault.table("conversation", Listed).put_many(heads)
    turns = vault.table("turn", Words)
    turns.put_many(
        (f"c{number}/{turn:06}", Words(f"ask-{number}-{turn}.", "even" if number % 2 == 0 else "odd"))
        for number in set(range(130)) - {7}
        for turn in (1, 0)
    )
    return Browsing(vault)


def found(browsing, query, before=None, limit=200):
    page = browsing.page({}, query, before, limit)
    return [entry.id for entry in page.conversations], page.more


def test_each_conversation_is_found_by_its_own_words_alone(browsing):
    for _ in ("opened", "kept"):
        [entry] = browsing.page({}, "ask-12-1.", None, 30).conversations
        assert (entry.id, entry.excerpt) == ("c12", "ask-12-0. even ask-12-1. even")
    assert found(browsing, "ask-1-0. ask-12-0.") == ([], False)
    assert found(browsing, "title 7", before=8) == (["c7"], False)


def test_matches_are_paged_newest_first(browsing):
    even = [f"c{number}" for number in range(128, -1, -2)]
    assert found(browsing, "even", limit=60) == (even[:60], True)
    assert found(browsing, "even", before=10, limit=5) == (even[60:], False)
