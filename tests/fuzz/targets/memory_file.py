"""The text is a memory export. Importing it does what the preview said, once, and leaves a memory that exports."""

import json
import tempfile
from functools import cache
from pathlib import Path

from native_host.errors import SidekeepError
from native_host.memory import transfer
from native_host.memory.keeper import Memory
from native_host.memory.profile import LIMIT
from tests.fuzz.inputs import text_of
from tests.support.vaults import open_vault


def export_of(*episodes, profile=()):
    filled = [{"at": "2026-03-01T10:00:00Z", "provenance": "user", **each} for each in episodes]
    return json.dumps({"format": "sidekeep-memory", "version": 1, "episodes": filled, "profile": profile})


SEEDS = [
    export_of(
        {"text": "I live in Lyon.", "id": "a", "superseded_by": "b"}, {"text": "I moved.", "id": "b", "times": 3}
    ),
    export_of({"text": "My PIN is four nines", "provenance": "agent", "pinned": True}, profile=["Be brief."]),
]
WORDS = [
    *"ab .\n\0é\u2028\ufeff",
    *("user", "agent", "page", "id", "superseded_by", "times", "pinned", "my password is ", " is my pin", "[removed]"),
    *("1900-01-01T00:00:00+23:59", "2999-12-31T23:59:59.999999-23:59", "0001-01-01T00:00:00", "1969-12-31T00:00:00"),
]


@cache
def _memory():
    """With its folder, which lasts as long as it is held."""
    folder = tempfile.TemporaryDirectory(prefix="sidekeep-fuzz-")
    return Memory(open_vault(Path(folder.name) / "vault")), folder


def check(data):
    text, (memory, _) = text_of(data), _memory()
    try:
        planned = transfer.plan(memory, text)
    except SidekeepError:
        return
    try:
        added = transfer.import_file(memory, text, transfer.token_for(text), lambda *_: None)
        held = {each.id: each for each in memory.store}
        assert added == len(held) and sorted(each.text for each in held.values()) == sorted(e.text for e in planned.new)
        assert memory.profile.own_lines() == planned.profile and len("\n".join(planned.profile)) <= LIMIT
        for episode in held.values():
            for _ in held:
                episode = held[episode.superseded_by] if episode.superseded_by else episode
            assert not episode.superseded_by
        assert not transfer.plan(memory, text).new
        again = transfer.plan(memory, transfer.export(memory))
        assert (again.new, again.known, again.profile) == ([], added, [])
    finally:
        memory.forget_all()
