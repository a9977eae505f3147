"""The `improve.*` methods."""

from native_host.assistant import rewriting
from native_host.assistant.saved_prompts import SavedPrompts
from native_host.protocol.catalog import Empty
from native_host.protocol.methods import improve as wire
from native_host.server.call import Call
from native_host.server.methods.chat import Sidebar


def prompts(call: Call, _: Empty) -> wire.Prompts:
    return wire.Prompts(call.services.part(SavedPrompts).on_offer())


def save(call: Call, params: wire.PromptSave) -> wire.Prompt:
    return call.services.part(SavedPrompts).save(params.name, params.text, params.id)


def remove(call: Call, params: wire.PromptRef) -> Empty:
    call.services.part(SavedPrompts).remove(params.id)
    return Empty()


async def rewrite(call: Call, params: wire.Rewrite) -> wire.Rewritten:
    return await rewriting.rewrite(call.services, params, Sidebar(call))
