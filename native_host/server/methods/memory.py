"""The user's own control over memory."""

from collections.abc import Callable
from datetime import date, datetime
from functools import partial

from native_host.errors import Fault, SidekeepError
from native_host.guards.provenance import Typed
from native_host.language import later, say
from native_host.memory import transfer
from native_host.memory.episodes import Episode
from native_host.memory.profile import LIMIT
from native_host.memory.topics import restates
from native_host.protocol.catalog import Empty
from native_host.protocol.methods import memory as wire
from native_host.protocol.methods.conversation import ConversationEntry, Exported
from native_host.protocol.turns import EpisodeNote
from native_host.retrieval.traits import Trait
from native_host.server.call import Call

_ONLY = {"all": Trait.PRESENT, "pinned": Trait.PINNED, "agent": Trait.NOTE, "superseded": Trait.SUPERSEDED}
_PREVIEWED = 200
_IMPORTING = later("Importing memories")


def import_(call: Call, params: wire.MemoryImport) -> wire.EpisodeIds:
    texts = [(each.text, _seconds(each.at, number)) for number, each in enumerate(params.episodes, 1)]
    call.services.vault.ensure_open()
    stored = transfer.import_own(call.services.memory, texts, partial(call.progress, say(_IMPORTING)))
    return wire.EpisodeIds([episode.id if episode else None for episode in stored])


def search(call: Call, params: wire.MemorySearch) -> wire.EpisodesFound:
    return wire.EpisodesFound(list(map(_shown, call.services.memory.store.search(params.query, params.limit))))


def list_(call: Call, params: wire.MemoryList) -> wire.EpisodePage:
    store, end = call.services.memory.store, params.offset + params.limit
    page, total = store.page(params.offset, params.limit, _ONLY[params.only]), store.count(_ONLY[params.only])
    return wire.EpisodePage(list(map(_shown, page)), total, end < total)


def add(call: Call, params: wire.MemoryAdd) -> wire.EpisodeAdded:
    written = call.services.memory.add(Typed(params.text))
    return wire.EpisodeAdded(_shown(written.episode), written.write, list(map(_shown, written.superseded)))


def edit(call: Call, params: wire.MemoryEdit) -> wire.EpisodeShown:
    edited = call.services.memory.edit(params.id, Typed(params.text))
    _erase(call, lambda note: note.id == edited.id and note.text != edited.text)
    return _shown(edited)


def pin(call: Call, params: wire.MemoryPin) -> wire.EpisodeShown:
    return _shown(call.services.memory.pin(params.id, params.pinned))


def forget(call: Call, params: wire.EpisodeRef) -> wire.Forgotten:
    count, text = call.services.memory.forget(params.id)
    holding = _erase(call, lambda note: note.id == params.id if note.id else restates(note.text, text), text)
    return wire.Forgotten(count, holding)


def forget_all(call: Call, params: Empty) -> wire.Forgotten:
    return wire.Forgotten(call.services.memory.forget_all(), _erase(call, lambda _: True))


def undo(call: Call, params: wire.MemoryUndo) -> Empty:
    from native_host.assistant.forgetting import is_withdrawn

    call.services.memory.undo(params.write)
    _erase(call, lambda note: params.write.startswith(f"{note.id}/") and is_withdrawn(call.services, note))
    return Empty()


def profile(call: Call, params: Empty) -> wire.ProfileShown:
    held = call.services.memory.profile
    return wire.ProfileShown("\n".join(line.text for line in held.lines()), held.is_edited(), LIMIT)


def set_profile(call: Call, params: wire.ProfileChange) -> wire.ProfileShown:
    call.services.memory.profile.set(params.text)
    return profile(call, Empty())


def export(call: Call, params: Empty) -> Exported:
    return Exported(f"sidekeep-memory-{date.today()}.json", transfer.export(call.services.memory))


def preview_file(call: Call, params: wire.MemoryFile) -> wire.ImportPreview:
    plan = transfer.plan(call.services.memory, params.text)
    by_user = sum(each.provenance == "user" for each in plan.new)
    shown = [
        wire.EpisodeShown(
            each.id, each.text, transfer.seconds_of(each.at), "user" if each.provenance == "user" else "agent",
            each.pinned, each.times, each.superseded_by,
        )
        for each in plan.new[:_PREVIEWED]
    ]  # fmt: skip
    counts = by_user, len(plan.new) - by_user, plan.known, plan.refused, plan.masked
    return wire.ImportPreview(*counts, shown, plan.profile, transfer.token_for(params.text))


def import_file(call: Call, params: wire.MemoryFileImport) -> wire.FileImported:
    progress = partial(call.progress, say(_IMPORTING))
    return wire.FileImported(transfer.import_file(call.services.memory, params.text, params.token, progress))


def _erase(call: Call, gone: Callable[[EpisodeNote], bool], text: str = "") -> list[ConversationEntry]:
    """Imported late: a search must not wait for all that a turn needs."""
    from native_host.assistant.forgetting import erase

    return erase(call.services, gone, text)


def _shown(each: Episode) -> wire.EpisodeShown:
    return wire.EpisodeShown(
        each.id, each.text, each.at, each.provenance, each.pinned, round(each.salience), each.superseded_by
    )


def _seconds(at: str | None, number: int) -> float | None:
    try:
        return None if at is None else transfer.seconds_of(datetime.fromisoformat(at))
    except ValueError as error:
        raise SidekeepError(
            Fault.BAD_INPUT,
            say("The time of episode {number} is not like 2024-05-31T18:30. Nothing was imported.", number=number),
        ) from error
