"""The user's choices for side requests, and the model that follows from them."""

import asyncio
from contextlib import suppress

from native_host.assistant.fitting import room_in
from native_host.assistant.services import Services
from native_host.errors import SidekeepError
from native_host.protocol.methods.side import SideChoices
from native_host.providers.model import Model
from native_host.vault.store import Vault

_ID = "choices"


class Choices:
    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._table = vault.table("side", SideChoices)

    def get(self) -> SideChoices:
        return (None if self._vault.state() == "missing" else self._table.get(_ID)) or SideChoices()

    def set(self, choices: SideChoices) -> None:
        self._table.put(_ID, choices)


async def side_model(services: Services, own: Model, tokens: int) -> Model:
    """The chosen model, unless it has been removed, is too small, or would take a local conversation to the cloud."""
    if choice := (await asyncio.to_thread(lambda: services.part(Choices).get())).model:
        with suppress(SidekeepError):
            chosen = await services.providers.resolve(choice.provider, choice.model)
            if chosen and room_in(chosen.context) >= tokens and (chosen.destination.local or not own.destination.local):
                return chosen
    return own
