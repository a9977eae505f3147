"""The few lines about the user that begin a conversation. Only the user's edits are stored; the rest is derived."""

import time
from collections.abc import Container, Iterator, Sequence

from msgspec import Struct

from native_host.errors import Fault, SidekeepError
from native_host.language import say
from native_host.memory.credentials import refuse_credentials
from native_host.memory.episodes import Episode
from native_host.memory.statements import LONGEST_STATEMENT, stated
from native_host.memory.store import EpisodeStore
from native_host.memory.topics import BASICS, restates, supersedes, words_of
from native_host.vault.store import Vault

LIMIT = 2000
"""Characters in a profile."""
_LINES, _BUILT_CHARACTERS, _CONSIDERED = 12, 800, 100
_ID = "edits"


class Line(Struct, frozen=True):
    text: str
    episode: str = ""
    """The episode that it comes from, and goes with."""


class _Edits(Struct, frozen=True):
    lines: list[Line] = []
    removed: list[str] = []
    """The episodes whose lines the user took out."""
    at: float | None = None


class Profile:
    def __init__(self, vault: Vault, store: EpisodeStore) -> None:
        self._vault, self._store = vault, store
        self._table = vault.table("profile", _Edits)

    def lines(self) -> list[Line]:
        edits = self._edits()
        lines = [line for line in edits.lines if not line.episode or self._is_current(line.episode)]
        settled = {*edits.removed, *(line.episode for line in lines)}
        size, built = sum(len(line.text) + 1 for line in lines), list[Episode]()
        room = min(size + _BUILT_CHARACTERS, LIMIT)
        for episode in self._candidates(edits.at, settled):
            text = one_line(episode.text)
            fits = size + len(text) <= (LIMIT if episode.pinned else room)
            if not episode.pinned and len(built) >= _LINES:
                break
            # Imported episodes supersede nothing, so two of them may disagree.
            if fits and not any(each.at >= episode.at and supersedes(each.text, text) for each in built):
                built.append(episode)
                size += len(text) + 1
        return lines + [Line(one_line(episode.text), episode.id) for episode in built]

    def is_edited(self) -> bool:
        return self._edits() != _Edits()

    def own_lines(self) -> list[str]:
        """Those that the user wrote into it."""
        held = ((line, self._store.get(line.episode)) for line in self._edits().lines)
        return [line.text for line, episode in held if episode is None or one_line(episode.text) != line.text]

    def set(self, text: str | None) -> None:
        if text is None:
            self._write(None)
            return
        if len(text) > LIMIT:
            raise SidekeepError(
                Fault.TOO_LARGE, say("A profile may have {limit:,} characters. Shorten it.", limit=LIMIT)
            )
        refuse_credentials(text)
        before = {line.text: line for line in self.lines()}
        wanted = list(dict.fromkeys(filter(None, map(one_line, text.splitlines()))))
        gone = [line for line in before.values() if line.text not in wanted and line.episode]
        lines = [before.get(each) or Line(each, _reworded_from(each, gone)) for each in wanted]
        self._write(_Edits(lines, self._edits().removed + [line.episode for line in gone], time.time()))

    def extend(self, texts: Sequence[str]) -> None:
        edits = self._edits()
        self._write(_Edits([*edits.lines, *map(Line, texts)], edits.removed, edits.at))

    def reword(self, old: Episode, new: Episode) -> None:
        """Follows an episode's edit."""
        edits = self._edits()
        if any(line.episode == old.id for line in edits.lines):
            text = one_line(new.text)[:LONGEST_STATEMENT]
            lines = [Line(text, old.id) if line.episode == old.id else line for line in edits.lines]
            self._write(_Edits(lines, edits.removed, edits.at))

    def drop(self, id: str, text: str) -> None:
        """Takes out the lines that come from an episode, or restate it."""
        edits = self._edits()
        lines = [line for line in edits.lines if (line.episode or None) != id and not restates(line.text, text)]
        if lines != edits.lines or id in edits.removed:
            self._write(_Edits(lines, [each for each in edits.removed if each != id], edits.at))

    def _candidates(self, since: float | None, settled: Container[str]) -> Iterator[Episode]:
        # Where one lives is said once and stays true, so a run of newer remarks must not push it out.
        basics = [each for topic in BASICS for each in self._store.with_topic(topic) if not each.superseded_by]
        salient = {each.id: each for each in basics + self._store.most_salient(_CONSIDERED)}.values()
        for episode in sorted(salient, key=lambda each: (not each.pinned, -each.salience - (each.topic in BASICS))):
            if episode.id in settled:
                continue
            if episode.pinned or ((since is None or episode.at > since) and _describes_user(episode)):
                yield episode

    def _is_current(self, id: str) -> bool:
        episode = self._store.get(id)
        return episode is not None and not episode.superseded_by

    def _edits(self) -> _Edits:
        if self._vault.state() == "missing":
            return _Edits()
        # The user may have taken lines out, and losing their edits must not bring those back.
        return self._table.get_or(_ID, _Edits(at=time.time())) or _Edits()

    def _write(self, edits: _Edits | None) -> None:
        if edits is None:
            self._table.delete(_ID)
        else:
            self._table.put(_ID, edits)
        self._vault.scrub()


def one_line(text: str) -> str:
    return " ".join(text.split())


def _describes_user(episode: Episode) -> bool:
    """An import may hold anything, such as whole chats."""
    if episode.provenance != "user" or len(episode.text) > LONGEST_STATEMENT:
        return False
    return episode.topic is not None or 2 * sum(map(len, stated(episode.text))) > len(episode.text)


def _reworded_from(text: str, gone: Sequence[Line]) -> str:
    words = set(words_of(text))
    return next((line.episode for line in gone if 2 * len(words & set(old := words_of(line.text))) >= len(old)), "")
