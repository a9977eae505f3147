"""Keeps the user's rules and the latest detections, so that Send repeats nothing that the preview did."""

import threading
from collections.abc import Callable, Sequence
from functools import lru_cache

from native_host.detect.spans import Span
from native_host.detect.values import find_values
from native_host.guards.provenance import Exposure
from native_host.privacy.choices import PrivacyChoices, choices_for_redacting, load_choices
from native_host.privacy.known import Rules
from native_host.privacy.studies import StudyingRules
from native_host.vault.store import Vault

_KEPT, _LONG_KEPT = 16, 2
_WORTH_KEEPING = range(2000, 2_000_000)


class Findings:
    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._changing = threading.Lock()
        self._forget()
        vault.on_lock(self._forget)

    def rules(self) -> Rules:
        """For a conversation."""
        return self._rules_of(load_choices(self._vault), self._find_values)

    def rules_alone(self) -> Rules:
        """For a lone text, of which nothing is kept."""
        return self._rules_of(choices_for_redacting(self._vault), find_values)

    def _find_values(self, text: str, exposure: Exposure) -> Sequence[Span]:
        if len(text) >= _WORTH_KEEPING.stop:
            return self._long_values(text, exposure)
        return (self._values if len(text) in _WORTH_KEEPING else find_values)(text, exposure)

    def _rules_of(self, choices: PrivacyChoices, find: Callable[[str, Exposure], Sequence[Span]]) -> Rules:
        with self._changing:
            if find not in self._rules or self._rules[find].choices != choices:
                self._rules[find] = StudyingRules(choices, find)
            return self._rules[find]

    def _forget(self) -> None:
        """New caches, so that a detection still running fills one that nothing holds."""
        with self._changing:
            self._values = lru_cache(_KEPT)(find_values)
            self._long_values = lru_cache(_LONG_KEPT)(find_values)
            self._rules: dict[object, Rules] = {}
