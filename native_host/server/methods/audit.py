"""The `audit.*` methods."""

from native_host.language import say
from native_host.protocol.methods.audit import AuditList, AuditPage
from native_host.server.call import Call
from native_host.vault.audit import EVENT_WORDS, AuditLog


def list_(call: Call, params: AuditList) -> AuditPage:
    entries = AuditLog(call.services.vault).entries(params.event, params.where)
    older = [entry for entry in entries if params.before is None or entry.number < params.before]
    events = {event.value: say(words) for event, words in EVENT_WORDS.items()}
    return AuditPage(older[: params.limit], len(entries), len(older) > params.limit, events)
