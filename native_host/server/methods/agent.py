"""The agent's methods."""

from native_host.assistant.agent import run as running
from native_host.assistant.agent import tables
from native_host.assistant.agent.sidebar import Sidebar
from native_host.errors import Fault, SidekeepError
from native_host.protocol.catalog import Empty
from native_host.protocol.methods import agent
from native_host.protocol.methods.conversation import Exported
from native_host.protocol.methods.core import RequestId
from native_host.server.call import Call
from native_host.server.methods import chat

_runs: dict[RequestId, running.Run] = {}


async def run(call: Call, params: agent.AgentRun) -> agent.RunEnded:
    _runs[call.id] = await running.prepare(call.services, params, Sidebar(call.peer, call.id), chat.Sidebar(call))
    try:
        return await _runs[call.id].perform()
    finally:
        del _runs[call.id]


async def control(call: Call, params: agent.RunControl) -> Empty:
    if params.request not in _runs:
        raise SidekeepError(Fault.NOT_FOUND, "That task has ended.")
    await _runs[params.request].control(params)
    return Empty()


def export(call: Call, params: agent.ExtractedExport) -> Exported:
    return tables.export(params.table, params.format)
