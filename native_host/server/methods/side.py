"""The methods for side requests."""

from native_host.assistant.side.after import after_answer
from native_host.assistant.side.choices import Choices
from native_host.protocol.catalog import Empty
from native_host.protocol.methods import side as wire
from native_host.server.call import Call


def get(call: Call, params: Empty) -> wire.SideChoices:
    return call.services.part(Choices).get()


def set_(call: Call, params: wire.SideChoices) -> wire.SideChoices:
    call.services.part(Choices).set(params)
    return params


async def after(call: Call, params: wire.SideAfter) -> wire.SideNews:
    return await after_answer(call.services, params.conversation)
