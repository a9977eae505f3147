"""The user's own control over memory."""

from collections.abc import Iterable
from datetime import UTC, datetime
from functools import partial

from native_host.errors import Fault, SidekeepError
from native_host.guards.provenance import Typed
from native_host.memory.episodes import Episode
from native_host.protocol.catalog import Empty
from native_host.protocol.methods.memory import (
    EpisodeIds,
    EpisodePage,
    EpisodeRef,
    EpisodesFound,
    EpisodeShown,
    MemoryImport,
    MemoryList,
    MemorySearch,
)
from native_host.server.call import Call


def import_(call: Call, params: MemoryImport) -> EpisodeIds:
    entries = [(Typed(each.text), _seconds(each.at, number)) for number, each in enumerate(params.episodes, 1)]
    stored = call.services.memory.import_(entries, partial(call.progress, "Importing memories"))
    return EpisodeIds([episode.id if episode else None for episode in stored])


def search(call: Call, params: MemorySearch) -> EpisodesFound:
    return EpisodesFound(_shown(call.services.memory.search(params.query, params.limit)))


def list_(call: Call, params: MemoryList) -> EpisodePage:
    episodes, end = call.services.memory.newest_first(), params.offset + params.limit
    return EpisodePage(_shown(episodes[params.offset : end]), len(episodes), end < len(episodes))


def forget(call: Call, params: EpisodeRef) -> Empty:
    call.services.memory.forget(params.id)
    return Empty()


def _shown(episodes: Iterable[Episode]) -> list[EpisodeShown]:
    return [EpisodeShown(episode.id, episode.text, episode.at, episode.provenance) for episode in episodes]


def _seconds(at: str | None, number: int) -> float | None:
    if at is None:
        return None
    try:
        moment = datetime.fromisoformat(at)
    except ValueError as error:
        raise SidekeepError(
            Fault.BAD_INPUT, f"The time of episode {number} is not like 2024-05-31T18:30. Nothing was imported."
        ) from error
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
