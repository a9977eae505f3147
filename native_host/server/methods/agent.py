"""The agent's methods."""

from native_host.assistant.agent import run as running
from native_host.assistant.agent import tables, under_way
from native_host.assistant.agent.sidebar import Sidebar
from native_host.protocol.catalog import Empty
from native_host.protocol.methods import agent
from native_host.protocol.methods.conversation import Exported
from native_host.server.call import Call
from native_host.server.methods import chat


async def run(call: Call, params: agent.AgentRun) -> agent.RunEnded:
    sidebar = Sidebar(call.peer, call.id, call.services.vault)
    prepared = await running.prepare(call.services, params, sidebar, chat.Sidebar(call))
    with under_way.under_way(call.id, prepared.control):
        return await prepared.perform()


async def control(call: Call, params: agent.RunControl) -> Empty:
    await under_way.control(params)
    return Empty()


def export(call: Call, params: agent.ExtractedExport) -> Exported:
    return tables.export(params.table, params.format)
