"""The collections, their items and the items' whole texts."""

import secrets
from typing import Literal, TypeVar

from msgspec import Struct

from native_host.detect.spans import Reason
from native_host.errors import Fault, SidekeepError
from native_host.guards.exposure import chosen_for
from native_host.guards.provenance import Exposure, Outside
from native_host.language import later, say
from native_host.privacy.choices import PrivacyChoices
from native_host.vault.store import Table, Vault

T = TypeVar("T")
_NO_COLLECTION = later("That collection is no longer in the library.")
_NO_ITEM = later("That item is no longer in the library.")


class Collection(Struct, frozen=True):
    id: str
    name: str
    shared: bool = False


class Item(Struct, frozen=True):
    id: str
    kind: Literal["file", "page", "note"]
    title: str
    url: str
    words: int
    updated: float
    exposure: Exposure
    reasons: tuple[Reason, ...]
    """What was flagged in it before it was cleaned."""
    address: str
    """The fingerprint of a file or a page. Two pages may differ only in the query, which `url` has lost."""

    def exposure_by(self, choices: PrivacyChoices) -> Exposure:
        """A site made private since it was added is private now."""
        return "private" if chosen_for(self.url, choices.exposure_on) == "private" else self.exposure


class Contents:
    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self.collections = vault.table("library-collection", Collection)
        self.items = vault.table("library-item", Item)
        self.texts = vault.table("library-text", Outside)

    def all_collections(self) -> list[Collection]:
        return [] if self._vault.state() == "missing" else [each for _, each in self.collections.items()]

    def collection(self, id: str) -> Collection:
        return _needed(self.collections, id, _NO_COLLECTION)

    def item(self, id: str) -> Item:
        return _needed(self.items, id, _NO_ITEM)

    def text(self, item: str) -> Outside:
        return _needed(self.texts, item, _NO_ITEM)


def unused_id(table: Table[T], prefix: str, digits: int) -> str:
    while table.get(id := prefix + secrets.token_hex((digits - len(prefix)) // 2)):
        pass
    return id


def _needed(table: Table[T], id: str, missing: str) -> T:
    if (found := table.get(id)) is None:
        raise SidekeepError(Fault.NOT_FOUND, say(missing))
    return found
