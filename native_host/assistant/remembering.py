"""A turn's dealings with memory. None may cost the user their answer, so a failure becomes a note."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING

from native_host.assistant.conversation import Conversation
from native_host.assistant.fitting import Request
from native_host.assistant.intake import Taken, own_words
from native_host.assistant.notebook import REMEMBER, Notebook
from native_host.assistant.services import Services
from native_host.errors import Fault, SidekeepError
from native_host.guards.cleaning import clean
from native_host.guards.provenance import Outside
from native_host.guards.spaces import SPACES, MemoryAccess, memory_access
from native_host.language import say
from native_host.memory.episodes import Episode
from native_host.memory.requests import asked_to_remember
from native_host.protocol.turns import EpisodeNote, Receipt, SavedNote
from native_host.vault.audit import AuditEvent, AuditReason
from native_host.vault.settings import load_settings

if TYPE_CHECKING:
    from native_host.memory.keeper import Written

_PROFILE = "The user's profile, in their own words. Use it only where it helps."
_WHO = {"user": "the user said", "agent": "the assistant noted"}
_NOTE_LINE = re.compile(rf"^On \S+ {_WHO['agent']}: .*", re.MULTILINE)


def line_of(text: str) -> str:
    """An episode as a model is given it: on one line, so that forgetting can take out that line."""
    return " ".join(clean(text).split())


def without_notes(outside: Outside) -> str:
    """The text without what the assistant noted: an address that it invented must not return as one that was read."""
    return _NOTE_LINE.sub("", outside.text) if outside.source == "memory" else outside.text


def tools_for(services: Services, conversation: Conversation) -> tuple[str, ...]:
    """What a new conversation is offered."""
    writes = MemoryAccess.WRITE_ANY in memory_access(conversation.head.space) and not conversation.temporary
    usable = writes and services.vault.state() == "open" and load_settings(services.vault).memory
    return tuple(name for name in SPACES[conversation.head.space].tools if usable or name != REMEMBER.name)


def ensure_readable(conversation: Conversation, space: str) -> None:
    """Moving a conversation must not carry memory into a space that may not read it."""
    lost = memory_access(conversation.head.space) & MemoryAccess.READ & ~memory_access(space)
    if lost and any(source.source == "memory" for source in conversation.sources):
        raise SidekeepError(
            Fault.REFUSED, say("This conversation holds memory that this space may not read. Start a new one.")
        )


def profile(services: Services, earlier: Conversation, receipt: Receipt) -> list[Taken]:
    """The profile for a first turn; later the same text again, if a small context has pushed it out."""
    if earlier.turns:
        start = max(earlier.exchanges[-1].window.fenced_from, earlier.summarised)
        seen = {excerpt.source for each in earlier.exchanges[start:] for excerpt in each.excerpts}
        first = earlier.sources[0] if earlier.turns[0].receipt.profile and 0 not in seen else None
        receipt.profile = earlier.turns[0].receipt.profile if first else []
        return [Taken(first)] if first else []
    if services.vault.state() != "missing":
        with _noting(receipt, say("The profile was not read.")):
            lines = services.memory.profile_for(earlier.head.space)
            receipt.profile = [EpisodeNote(line.episode, line.text) for line in lines]
    return _taken([_PROFILE, *(f"- {line_of(each.text)}" for each in receipt.profile)]) if receipt.profile else []


def recall(services: Services, space: str, query: str, receipt: Receipt) -> list[Taken]:
    """The relevant episodes as one dated text, which is fenced and redacted like any other."""
    episodes: list[Episode] = []
    if services.vault.state() != "missing":
        with _noting(receipt, say("Memory was not read.")):
            episodes = services.memory.recall(space, query)
    receipt.recalled = _notes(episodes)
    return _taken([f"On {_day(each.at)} {_WHO[each.provenance]}: {line_of(each.text)}" for each in episodes])


def remember(services: Services, space: str, request: Request | None, notebook: Notebook, receipt: Receipt) -> None:
    """Writes what the turn brought, and enters in the audit log what it read. A continued answer has no request."""
    memory = services.memory
    if request:
        memory.audit.record(AuditEvent.RECALLED, AuditReason.RELEVANT, where=space, count=len(receipt.recalled))
        memory.audit.record(AuditEvent.RECALLED, AuditReason.PROFILE, where=space, count=len(receipt.profile))
    # A retry carries over what the first try saved, and is no repeat.
    if request and not receipt.saved:
        with _noting(receipt, say("Nothing was remembered.")):
            receipt.saved = list(map(_saved, memory.observe(space, own_words(request.text, request.borrowed))))
            _explain(services, space, request, receipt)
    for note in notebook.notes:
        with _noting(receipt, say("The assistant's note was not saved.")):
            if written := memory.note(space, note):
                receipt.saved = [*receipt.saved, _saved(written)]
    for reason in notebook.refusals:
        memory.audit.record(AuditEvent.REFUSED, reason, where=space)
    if AuditReason.OUTSIDE_TEXT in notebook.refusals:
        receipt.notes.append(
            say("The assistant's note was not saved, because this conversation has held outside text.")
        )


def explain_temporary(text: str, receipt: Receipt) -> None:
    if asked_to_remember(text):
        receipt.notes.append(say("Nothing was remembered, because this chat is temporary."))


def _explain(services: Services, space: str, request: Request, receipt: Receipt) -> None:
    """The model may well answer "Saved", so a request that was not met gets its reason."""
    if not (asked := asked_to_remember(request.text)):
        return
    if not load_settings(services.vault).memory:
        receipt.notes.append(say("Nothing was remembered, because memory is off. Switch it on in the options."))
    elif MemoryAccess.WRITE_ANY not in memory_access(space) and not receipt.saved:
        receipt.notes.append(say("Nothing was remembered here. Say it in a chat, or add it on the memory page."))
    elif not set(asked) <= set(asked_to_remember(own_words(request.text, request.borrowed).text)):
        services.memory.audit.record(AuditEvent.REFUSED, AuditReason.NOT_TYPED, where=space)
        receipt.notes.append(say("Pasted text was not remembered. Type it, or add it on the memory page."))


@contextmanager
def _noting(receipt: Receipt, lead: str) -> Iterator[None]:
    try:
        yield
    except SidekeepError as error:
        reason = say("Finish setting up to use memory.") if error.kind is Fault.VAULT_MISSING else error.message
        receipt.notes.append(f"{lead} {reason}")


def _day(at: float) -> str:
    """`fromtimestamp` fails on Windows for a time before 1970."""
    moment = datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=at)
    return (moment.astimezone() if at > 86_400 else moment).date().isoformat()


def _taken(lines: list[str]) -> list[Taken]:
    return [Taken(Outside("memory", "\n".join(lines), "private"))] if lines else []


def _notes(episodes: Iterable[Episode]) -> list[EpisodeNote]:
    return [EpisodeNote(episode.id, episode.text) for episode in episodes]


def _saved(written: "Written") -> SavedNote:
    episode = written.episode
    return SavedNote(
        episode.id, episode.text, written.write, episode.provenance, not written.new, _notes(written.superseded)
    )
