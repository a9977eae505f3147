"""The `improve.*` methods."""

from native_host.assistant.saved_prompts import SavedPrompts
from native_host.protocol.catalog import Empty
from native_host.protocol.methods import improve as wire
from native_host.server.call import Call


def prompts(call: Call, _: Empty) -> wire.Prompts:
    return wire.Prompts(call.services.part(SavedPrompts).on_offer())


def save(call: Call, params: wire.PromptSave) -> wire.Prompt:
    return call.services.part(SavedPrompts).save(params.name, params.text, params.id)


def remove(call: Call, params: wire.PromptRef) -> Empty:
    call.services.part(SavedPrompts).remove(params.id)
    return Empty()
