"""The long-lived parts of one host. Each is imported and built on first use."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

from native_host.retrieval.recent import forget_vectors
from native_host.vault.home import data_home
from native_host.vault.store import Vault

if TYPE_CHECKING:
    from native_host.assistant.history import History
    from native_host.memory.keeper import Memory
    from native_host.privacy.findings import Findings
    from native_host.providers.book import ProviderBook

Part = TypeVar("Part")


class Services:
    def __init__(self, home: Path | None = None) -> None:
        self.vault = Vault(home or data_home())
        self.vault.on_lock(forget_vectors)
        self._parts: dict[object, Any] = {}
        self._building = threading.RLock()

    def part(self, build: Callable[[Vault], Part]) -> Part:
        """The one instance of a class that is built from the vault."""
        with self._building:
            if build not in self._parts:
                self._parts[build] = build(self.vault)
            return cast(Part, self._parts[build])

    @property
    def providers(self) -> "ProviderBook":
        from native_host.providers.book import ProviderBook

        return self.part(ProviderBook)

    @property
    def memory(self) -> "Memory":
        from native_host.memory.keeper import Memory

        return self.part(Memory)

    @property
    def findings(self) -> "Findings":
        from native_host.privacy.findings import Findings

        return self.part(Findings)

    @property
    def history(self) -> "History":
        from native_host.assistant.history import History

        return self.part(History)
