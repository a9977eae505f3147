"""What one request leaves in the audit log: events, reasons, sites and counts, never content."""

from collections import Counter
from collections.abc import Iterable

from native_host.detect.spans import Kind
from native_host.guards.exposure import site_of
from native_host.privacy.exchange import Exchange
from native_host.privacy.gate import Choice, Gate
from native_host.protocol.turns import Warned
from native_host.vault.audit import AuditEvent, AuditLog, AuditReason
from native_host.vault.store import Vault

_HIDDEN_FOR = {Kind.SECRET: AuditReason.CREDENTIAL, Kind.TERM: AuditReason.OWN_TERM}
_ANSWERS = {
    "markers": (AuditEvent.APPROVED, AuditReason.ONCE),
    "always": (AuditEvent.APPROVED, AuditReason.FOR_CONVERSATION),
    "cancel": (AuditEvent.STOPPED, AuditReason.CANCELLED),
}


def hidden_for(kind: Kind) -> AuditReason:
    return _HIDDEN_FOR.get(kind, AuditReason.PERSONAL)


class Trail:
    """Gathers entries for one write at the end, which the answer's first word does not wait for."""

    def __init__(self, vault: Vault, space: str, temporary: bool) -> None:
        self.to_reveal = 0
        """How many values the user has chosen to reveal. It counts only once a request has been cleared."""
        self._vault, self._space, self._temporary = vault, space, temporary
        self._counts: Counter[tuple[AuditEvent, AuditReason, str]] = Counter()

    def add(self, event: AuditEvent, reason: AuditReason, site: str = "", count: int = 1) -> None:
        self._counts[event, reason, site or self._space] += count

    def worded(self, gate: Gate, exchanges: Iterable[Exchange], warnings: Iterable[Warned]) -> None:
        """What was flagged, not checked and hidden in these exchanges. A second try is not counted twice."""
        counts: Counter[tuple[AuditEvent, AuditReason, str]] = Counter()
        for warning in warnings:
            reasons = [AuditReason.UNSEEN] if warning.part == "unseen" else map(AuditReason, warning.reasons)
            counts.update((AuditEvent.FLAGGED, reason, site_of(warning.url) or self._space) for reason in reasons)
        counts.update(
            (AuditEvent.UNCHECKED, AuditReason.CHECK_FAILED, site_of(gate.sources[each.source].url) or self._space)
            for exchange in exchanges
            for each in exchange.excerpts
            if each.failed_check
        )
        counts.update(
            (AuditEvent.HIDDEN, hidden_for(each.kind), each.site or self._space) for each in gate.hidden.values()
        )
        counts[AuditEvent.REVEALED, AuditReason.CHOSEN, self._space] = self.to_reveal
        self._counts |= counts

    def answered(self, choice: Choice, sites: list[str], for_sites: bool) -> None:
        event, reason = (AuditEvent.APPROVED, AuditReason.FOR_SITE) if for_sites else _ANSWERS[choice]
        for site in sites or [""]:
            self.add(event, reason, site)

    def write(self) -> None:
        """A temporary conversation leaves nothing behind."""
        if not self._temporary:
            AuditLog(self._vault).record_all(+self._counts)
