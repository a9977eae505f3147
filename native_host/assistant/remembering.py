"""A turn's two dealings with memory. Neither may cost the user their answer, so a failure becomes a note."""

from datetime import date

from native_host.assistant.intake import Taken
from native_host.assistant.services import Services
from native_host.errors import Fault, SidekeepError
from native_host.guards.cleaning import clean
from native_host.guards.provenance import Outside, Typed
from native_host.protocol.turns import EpisodeNote, Receipt


def recall(services: Services, space: str, query: str, receipt: Receipt) -> list[Taken]:
    """The relevant episodes as one dated text, which is fenced and redacted like any other."""
    if services.vault.state() == "missing":
        return []
    try:
        episodes = services.memory.recall(space, query)
    except SidekeepError as error:
        receipt.notes.append(f"Memory was not read. {error.message}")
        return []
    receipt.recalled = [EpisodeNote(episode.id, episode.text) for episode in episodes]
    lines = [f"On {date.fromtimestamp(episode.at)} the user said: {episode.text}" for episode in episodes]
    return [Taken(Outside("memory", clean("\n".join(lines)), "private"))] if lines else []


def remember(services: Services, space: str, said: Typed, receipt: Receipt) -> None:
    try:
        kept = services.memory.observe(space, said)
    except SidekeepError as error:
        reason = "Finish setting up to use memory." if error.kind is Fault.VAULT_MISSING else error.message
        receipt.notes.append(f"Nothing was remembered. {reason}")
        return
    # Undo forgets what is listed as saved, so an episode from an earlier turn must not be listed.
    receipt.saved = [EpisodeNote(episode.id, episode.text) for episode, new, *_ in kept if new]
    receipt.notes += [f"Already remembered: {episode.text}" for episode, new, *_ in kept if not new]
