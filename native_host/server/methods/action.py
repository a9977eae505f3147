"""The action gate."""

from native_host.guards import actions
from native_host.protocol.methods.action import ActionDecide, ActionDecision
from native_host.server.call import Call


def decide(_: Call, params: ActionDecide) -> ActionDecision:
    control = None
    if target := params.target:
        control = actions.Control(target.role.lower(), target.name, target.type or "", target.autocomplete or "")
    decision = actions.decide(
        params.mode, params.page_url, actions.Action(params.verb, params.url, control, params.key)
    )
    return ActionDecision(decision.verdict, decision.reason)
