"""The log of what Sidekeep did. It holds no content."""

from typing import Annotated

from msgspec import Meta, Struct

from native_host.protocol.catalog import Method, Params
from native_host.vault.audit import AuditEntry, AuditEvent


class AuditList(Params):
    event: AuditEvent | None = None
    where: str | None = None
    """Only the entries of this space or host name."""
    before: int | None = None
    """For the next page, the `number` of the last entry shown."""
    limit: Annotated[int, Meta(ge=1, le=500)] = 50


class AuditPage(Struct):
    entries: list[AuditEntry]
    total: int
    """How many entries pass the filters, on all pages."""
    more: bool
    events: dict[str, str]
    """Each event with its words, for a filter."""


METHODS = [Method("audit.list", AuditList, AuditPage, "A page of the log, newest first.")]
