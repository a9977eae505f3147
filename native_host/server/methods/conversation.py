"""The history methods."""

import asyncio

from native_host.protocol.catalog import Empty
from native_host.protocol.methods import conversation as wire
from native_host.server.call import Call


def list_(call: Call, params: wire.ConversationList) -> wire.Conversations:
    return call.services.history.page(params.query, params.before, params.limit)


def get(call: Call, params: wire.ConversationRef) -> wire.ConversationShown:
    history = call.services.history
    running = params.id in history.running
    head, turns, temporary = history.shown(params.id)
    return wire.ConversationShown(params.id, head.title, head.space, temporary, head.model, list(turns), running)


async def wait(call: Call, params: wire.ConversationRef) -> wire.ConversationShown:
    if running := call.services.history.running.get(params.id):
        await running.ended.wait()
    return await asyncio.to_thread(get, call, params)


def rename(call: Call, params: wire.ConversationRename) -> Empty:
    call.services.history.rename(params.id, params.title)
    return Empty()


def delete(call: Call, params: wire.ConversationRef) -> Empty:
    call.services.history.delete(params.id)
    return Empty()


def export(call: Call, params: wire.ConversationExport) -> wire.Exported:
    from native_host.assistant.export import export

    head, turns, _ = call.services.history.shown(params.id)
    return export(head.title, turns, params.format)
