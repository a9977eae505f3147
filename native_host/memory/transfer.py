"""Episodes in bulk: the user's own texts, and the plain file of an export."""

import hmac
import secrets
import time
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import islice
from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from native_host.errors import Fault, SidekeepError
from native_host.guards.provenance import AgentNote, Typed
from native_host.language import say
from native_host.memory.credentials import holds_credential, mask_credentials
from native_host.memory.episodes import LONGEST, Episode
from native_host.memory.keeper import Memory
from native_host.memory.profile import LIMIT, one_line
from native_host.memory.store import Added
from native_host.vault.audit import AuditEvent, AuditReason

Progress = Callable[[int, int], None]
_STEP = 256
_EARLIEST, _TOO_LATE = (datetime(year, 1, 1, tzinfo=UTC).timestamp() for year in (1900, 3000))
_KINDS: dict[str, type[Typed | AgentNote]] = {"user": Typed, "agent": AgentNote}
_TOKEN_KEY = secrets.token_bytes(32)


class Entry(Struct, omit_defaults=True):
    text: str
    at: datetime
    provenance: str
    times: Annotated[int, Meta(ge=1, le=10**6)] = 1
    pinned: bool = False
    id: str = ""
    superseded_by: str | None = None


class _File(Struct):
    format: Literal["sidekeep-memory"]
    version: Literal[1]
    episodes: list[Entry]
    profile: list[str] = []
    """The lines that the user wrote into it."""


class Plan(NamedTuple):
    """What importing a file would add."""

    new: list[Entry]
    known: int
    refused: int
    masked: int
    profile: list[str]
    texts: dict[str, str]
    """Each usable text, by its id in the file."""


def seconds_of(moment: datetime) -> float:
    """A time is in UTC unless it has an offset. One that no calendar could show later is refused."""
    seconds = moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    if not _EARLIEST <= seconds < _TOO_LATE:
        raise SidekeepError(
            Fault.BAD_INPUT, say("An episode is dated in the year {year}. Nothing was imported.", year=moment.year)
        )
    return seconds


def import_own(memory: Memory, texts: Sequence[tuple[str, float | None]], progress: Progress) -> list[Episode | None]:
    """Stores texts that the user chose, with their times. An empty or overlong one is refused as `None`."""
    now = time.time()
    usable = [position for position, (text, _) in enumerate(texts) if _is_usable(text)]
    entries = ((Typed(_masked(text)), now if at is None else at) for text, at in map(texts.__getitem__, usable))
    stored = dict(zip(usable, (added.episode for added in _store(memory, entries, len(usable), progress)), strict=True))
    memory.audit.record(AuditEvent.REFUSED, AuditReason.LENGTH, count=len(texts) - len(usable))
    return [stored.get(position) for position in range(len(texts))]


def export(memory: Memory) -> str:
    entries = [
        Entry(
            each.text, datetime.fromtimestamp(each.at, UTC), each.provenance, round(each.salience), each.pinned,
            each.id, each.superseded_by,
        )
        for each in memory.store
    ]  # fmt: skip
    return msgspec.json.format(
        msgspec.json.encode(_File("sidekeep-memory", 1, entries, memory.profile.own_lines()))
    ).decode()


def token_for(text: str) -> str:
    return hmac.digest(_TOKEN_KEY, text.encode(), "sha256").hex()


def plan(memory: Memory, text: str) -> Plan:
    try:
        file = msgspec.json.decode(text.removeprefix("\ufeff"), type=_File)
    except (msgspec.DecodeError, RecursionError) as error:
        raise SidekeepError(
            Fault.BAD_INPUT, say("This is not a memory export ({cause}). Choose another file.", cause=error)
        ) from None
    held = {each.text for each in memory.store}
    usable = [each for each in file.episodes if each.provenance in _KINDS and _is_usable(each.text)]
    new, masked, texts = list[Entry](), 0, dict[str, str]()
    for entry in usable:
        seconds_of(entry.at)
        safe = texts[entry.id] = entry.text if entry.text in held else _masked(entry.text)
        if safe not in held:
            held.add(safe)
            new.append(replace(entry, text=safe))
            masked += safe != entry.text
    shown, lines = [line.text for line in memory.profile.lines()], list[str]()
    for line in map(one_line, file.profile):
        if line and line not in shown + lines and len("\n".join([*shown, *lines, line])) <= LIMIT:
            lines += [] if holds_credential(line) else [line]
    return Plan(new, len(usable) - len(new), len(file.episodes) - len(usable), masked, lines, texts)


def import_file(memory: Memory, text: str, token: str, progress: Progress) -> int:
    if token != token_for(text):
        raise SidekeepError(
            Fault.REFUSED, say("This file has not been previewed. Choose it again, and check the preview.")
        )
    planned = plan(memory, text)
    if planned.profile:
        memory.profile.extend(planned.profile)
    entries = ((_KINDS[each.provenance](each.text), seconds_of(each.at)) for each in planned.new)
    added = _store(memory, entries, len(planned.new), progress)
    ids = {each.text: each.id for each in memory.store} if any(each.superseded_by for each in planned.new) else {}
    for entry, (episode, new) in zip(planned.new, added, strict=True):
        newer = ids.get(planned.texts.get(entry.superseded_by, "")) if entry.superseded_by else None
        # A file could name a circle, in which no episode is current.
        if newer and (newer == episode.id or _leads_to(memory, newer, episode.id)):
            newer = None
        if new and (entry.times > 1 or entry.pinned or newer):
            memory.store.update(episode.id, salience=entry.times, pinned=entry.pinned, superseded_by=newer)
    return sum(each.new for each in added)


def _store(
    memory: Memory, entries: Iterator[tuple[Typed | AgentNote, float]], total: int, progress: Progress
) -> list[Added]:
    """Each step is stored whole, so an interrupted import can simply be run again."""
    added: list[Added] = []
    try:
        for done in range(0, total, _STEP):
            progress(done, total)
            added += memory.store.add(list(islice(entries, _STEP)))
    finally:
        memory.audit.record(AuditEvent.WRITTEN, AuditReason.IMPORTED, count=sum(each.new for each in added))
    return added


def _leads_to(memory: Memory, start: str, id: str) -> bool:
    episode = memory.store.get(start)
    while episode and episode.id != id:
        episode = memory.store.get(episode.superseded_by or "")
    return episode is not None


def _masked(text: str) -> str:
    """A mask can be longer than what it hides."""
    return mask_credentials(text)[:LONGEST]


def _is_usable(text: str) -> bool:
    return bool(text.strip()) and len(text) <= LONGEST
