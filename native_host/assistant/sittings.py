"""The markers of the pages that were copied for a web chat.

Copies made close together form a sitting, in which a value keeps its marker. Numbers run on from one sitting to the
next and are never given out again, so an old reply cannot be restored with another page's values.
"""

import secrets
import time
from collections.abc import Callable
from typing import TypeVar

from msgspec import Struct

from native_host.errors import Fault, SidekeepError
from native_host.privacy.exchange import Secrecy
from native_host.privacy.markers import Markers
from native_host.vault.store import Vault

KEPT_DAYS = 30
_PAUSE_SECONDS = 8 * 3600
_COUNTS = "counts"

Result = TypeVar("Result")


class Sitting(Struct):
    id: str
    updated: float
    secrecy: Secrecy
    addresses: set[str]
    """Those in the copied pages, which alone may be live links in a reply."""


class Sittings:
    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._stored = vault.table("handover", Sitting)
        self._counts = vault.table("handover-counts", dict[str, int])
        self._temporary: dict[str, Sitting] = {}
        vault.on_lock(self._temporary.clear)

    def extend(self, word: Callable[[Sitting], Result], temporary: bool) -> Result:
        """Lets `word` add to the present sitting. It is called again if another copy got in between."""
        while True:
            version = self._counts.version()
            sitting = self._present(temporary)
            result = word(sitting)
            with self._vault.transaction():
                if self._counts.version() != version:
                    continue
                self._counts.put(_COUNTS, sitting.secrecy.markers.counts)
                if temporary:
                    self._temporary[sitting.id] = sitting
                else:
                    self._stored.put(sitting.id, sitting)
                return result

    def together(self) -> Sitting:
        """All that a reply may refer to."""
        kept = self._kept()
        markers = self._numbering(kept)
        for sitting in kept:
            markers.values |= sitting.secrecy.markers.values
        # A page that spelled an earlier sitting's marker must not have it turned into that value.
        for marker in markers.taken:
            markers.values.pop(marker, None)
        return Sitting("", time.time(), Secrecy(markers), set().union(*(each.addresses for each in kept)))

    def forget(self) -> None:
        with self._vault.transaction():
            # The write tells a copy under way to start again, without the forgotten values.
            self._counts.put(_COUNTS, self._numbering(self._kept()).counts)
            self._stored.delete_prefix("")
            self._temporary.clear()
        self._vault.scrub()

    def _present(self, temporary: bool) -> Sitting:
        kept, now = self._kept(), time.time()
        numbering = self._numbering(kept)
        for each in kept:
            if (each.id in self._temporary) == temporary and now - each.updated < _PAUSE_SECONDS:
                secrecy = each.secrecy.copy()
                secrecy.markers.counts, secrecy.markers.taken = numbering.counts, numbering.taken
                return Sitting(each.id, now, secrecy, set(each.addresses))
        return Sitting(secrets.token_hex(8), now, Secrecy(numbering), set())

    def _numbering(self, kept: list[Sitting]) -> Markers:
        try:
            counts = self._counts.get(_COUNTS) or {}
        except SidekeepError as error:
            if error.kind is not Fault.VAULT_DAMAGED:
                raise
            counts = max(kept, key=lambda each: each.updated).secrecy.markers.counts if kept else {}
        return Markers(counts=dict(counts), taken=set().union(*(each.secrecy.markers.taken for each in kept)))

    def _kept(self) -> list[Sitting]:
        """It deletes those that have expired."""
        oldest = time.time() - KEPT_DAYS * 86400
        sittings = [*(sitting for _, sitting in self._stored.items()), *self._temporary.values()]
        for expired in (each for each in sittings if each.updated < oldest):
            self._temporary.pop(expired.id, None)
            if self._stored.delete(expired.id):
                self._vault.scrub()
        return [each for each in sittings if each.updated >= oldest]
