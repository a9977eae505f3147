"""Lists and searches the conversations. What it has opened stays in memory until the vault is locked."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from msgspec import Struct

from native_host.assistant.conversation import Conversation
from native_host.protocol.methods.conversation import ConversationEntry, Conversations
from native_host.protocol.turns import Turn
from native_host.vault.store import Vault

_EXCERPT_MARGIN = 50
_KEPT_CHARACTERS = 50_000_000
_OPENED_AT_ONCE = 50


class Listed(Struct, gc=False):
    """As much of a head as a list shows."""

    title: str
    space: str
    updated: float
    revision: int = 0


class Words(Struct):
    """As much of a stored turn as a search reads."""

    text: str
    answer: str


class Browsing:
    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._heads, self._words = vault.table("conversation", Listed), vault.table("turn", Words)
        self.forget()
        vault.on_lock(self.forget)

    def forget(self) -> None:
        """New tables, so that a search still running fills one that nothing holds."""
        self._listing: tuple[int, list[tuple[str, Listed]]] | None = None
        self._folded: dict[tuple[str, int], str] = {}
        """The words of the conversations that were searched, by id and revision."""

    def newest_first(self) -> list[tuple[str, Listed]]:
        if self._vault.state() == "missing":
            return []
        version, listing = self._heads.version(), self._listing
        if listing is None or listing[0] != version:
            listing = self._listing = version, _sorted(self._heads.items())
            current = {(id, head.revision) for id, head in listing[1]}
            self._folded = {key: text for key, text in self._folded.copy().items() if key in current}
        return listing[1]

    def page(self, held: Mapping[str, Conversation], query: str, before: float | None, limit: int) -> Conversations:
        """`held` are those that wait for a vault."""
        listed = self.newest_first()
        if held:
            heads = {id: Listed(each.head.title, each.head.space, each.head.updated) for id, each in held.items()}
            listed = _sorted((dict(listed) | heads).items())
        listed = [(id, head) for id, head in listed if before is None or head.updated < before]
        words = query.casefold().split()
        found = self._matching(listed, words, held) if words else ((id, head, "") for id, head in listed)
        entries = [
            ConversationEntry(id, head.title, head.updated, excerpt, head.space)
            for id, head, excerpt in islice(found, limit + 1)
        ]
        return Conversations(entries[:limit], more=len(entries) > limit)

    def _matching(
        self, listed: Sequence[tuple[str, Listed]], words: Sequence[str], held: Mapping[str, Conversation]
    ) -> Iterator[tuple[str, Listed, str]]:
        """Each with its excerpt."""
        kept = self._folded
        room = _KEPT_CHARACTERS - sum(map(len, list(kept.values())))
        for start in range(0, len(listed), _OPENED_AT_ONCE):
            some = listed[start : start + _OPENED_AT_ONCE]
            opened = self._texts([id for id, head in some if (id, head.revision) not in kept], held)
            for id, head in some:
                if (folded := kept.get((id, head.revision))) is None:
                    folded = opened[id].casefold()
                    if id not in held and (room := room - len(folded)) > 0:
                        kept[id, head.revision] = folded
                if all(word in folded or word in head.title.casefold() for word in words):
                    text = opened[id] if id in opened else self._texts([id], held)[id]
                    yield id, head, _around(text, folded.find(words[0]))

    def _texts(self, ids: Sequence[str], held: Mapping[str, Conversation]) -> dict[str, str]:
        turns: dict[str, list[Turn | Words]] = {id: list(held[id].turns if id in held else ()) for id in ids}
        if stored := [f"{id}/" for id in ids if id not in held]:
            for key, turn in self._words.items_under(stored):
                turns[key.rpartition("/")[0]].append(turn)
        return {id: "\n".join(part for turn in row for part in (turn.text, turn.answer)) for id, row in turns.items()}


def _sorted(heads: Iterable[tuple[str, Listed]]) -> list[tuple[str, Listed]]:
    return sorted(heads, key=lambda entry: -entry[1].updated)


def _around(text: str, at: int) -> str:
    """The start, where only the title matched."""
    return " ".join(text[max(0, at - _EXCERPT_MARGIN) : at + 2 * _EXCERPT_MARGIN].split())
