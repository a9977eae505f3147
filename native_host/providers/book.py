"""The user's providers, kept in the vault, and the models that have been looked up."""

import asyncio
import secrets
import time
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace

from native_host.errors import Fault, SidekeepError
from native_host.language import say
from native_host.net.address import Address
from native_host.providers.provider import Provider
from native_host.vault.store import Vault

if TYPE_CHECKING:
    from native_host.providers.model import Model


class _Entry(Struct, frozen=True):
    provider: Provider
    added: int
    chosen: int = 0
    """The provider that was chosen last is the default; until one is, the first."""


class ProviderBook:
    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._table = vault.table("providers", _Entry)
        self._models: dict[tuple[str, str], Model] = {}
        vault.on_lock(self._models.clear)

    def listing(self) -> tuple[dict[str, Provider], str | None]:
        """The providers by id, oldest first, and the default one's id. With none stored, it needs no key."""
        if not self._vault.holds("providers"):
            return {}, None
        entries = dict(sorted(self._table.items(), key=lambda pair: pair[1].added))
        default = max(entries, key=lambda id: entries[id].chosen, default=None)
        return {id: entry.provider for id, entry in entries.items()}, default

    def get(self, id: str) -> Provider:
        return self._entry(id).provider

    def add(self, provider: Provider) -> str:
        """Setting the default provider up again, under its name, makes the new one the default and keeps the old."""
        id, provider = secrets.token_hex(8), provider.checked()
        with self._vault.transaction():
            (providers, default), now = self.listing(), self._moment()
            succeeds = default is not None and providers[default].name == provider.name
            self._table.put(id, _Entry(provider, now, chosen=now if succeeds else 0))
        return id

    def update(self, id: str, **changes: Any) -> None:
        with self._vault.transaction():
            entry = self._entry(id)
            if "url" in changes and Address(changes["url"]).origin != Address(entry.provider.url).origin:
                # A key, and the word that a server is local, were given for one server only.
                changes = {"key": "", "local": None, **changes}
            provider = replace(entry.provider, **changes).checked()
            self._table.put(id, replace(entry, provider=provider))
            if entry.provider.key not in ("", provider.key):
                self._vault.scrub()
        self._models.clear()

    def choose(self, id: str, model: str | None) -> None:
        with self._vault.transaction():
            entry = self._entry(id)
            provider = entry.provider if model is None else replace(entry.provider, model=model).checked()
            self._table.put(id, replace(entry, provider=provider, chosen=self._moment()))

    def remove(self, id: str) -> None:
        if not self._table.delete(id):
            raise _gone()
        self._models.clear()
        self._vault.scrub()

    async def resolve(self, provider: str | None, model: str | None) -> "Model | None":
        """The named model, or the default one; None if there are no providers.

        A model that is kept here may since have stopped being local. `Model.stream` checks that before it sends.
        """
        providers, id = await asyncio.to_thread(self.listing)
        if id is None:
            return None
        id = provider or id
        if id not in providers:
            raise _gone()
        stored = providers[id]
        name = model or stored.model
        known = self._models.get((id, name))
        if known and replace(known.provider, model=stored.model) != stored:
            known = None
        if known and known.fresh:
            return known
        found = await asyncio.to_thread(_model, id, stored, name, known)
        await found.look()
        self._models[id, name] = found
        return found

    def _entry(self, id: str) -> _Entry:
        if entry := self._table.get(id):
            return entry
        raise _gone()

    def _moment(self) -> int:
        """Later than any stored moment, even if the clock was set back."""
        return max([time.time_ns(), *(max(entry.added, entry.chosen) + 1 for _, entry in self._table.items())])


def _model(id: str, provider: Provider, name: str, known: "Model | None") -> "Model":
    """The adapters load with the first model, which listing the providers does not wait for."""
    from native_host.providers.model import Model

    return Model(id, provider, name, known.quirks if known else None)


def _gone() -> SidekeepError:
    return SidekeepError(Fault.NOT_FOUND, say("That provider has been removed. Pick another model."))
