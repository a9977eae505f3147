"""The action gate."""

from native_host.assistant.web_sites import own_sites
from native_host.errors import SidekeepError
from native_host.guards import actions, task
from native_host.language import say
from native_host.protocol.methods.action import ActionDecide, ActionDecision
from native_host.server.call import Call


def decide(call: Call, params: ActionDecide) -> ActionDecision:
    try:
        own = own_sites(call.services.vault)
    except SidekeepError as error:
        return ActionDecision(
            "deny", say("Your own AI chat sites cannot be told from other pages. {cause}", cause=error.message)
        )
    control = None
    if target := params.target:
        control = actions.Control(target.role.lower(), target.name, target.type or "", target.autocomplete or "")
    action = actions.Action(params.verb, params.url, control, params.key, tuple(params.frames))
    ruling = task.decide(params.mode, params.page_url, action, own)
    return ActionDecision(ruling.verdict, " ".join(ruling.reasons))
