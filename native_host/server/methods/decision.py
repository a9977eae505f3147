"""Switching the decision model on and off."""

from native_host.assistant.decisions.choice import DecisionChoice
from native_host.errors import Fault, SidekeepError
from native_host.language import say
from native_host.protocol.catalog import Empty
from native_host.protocol.methods.decision import DecisionInfo, DecisionSetup
from native_host.server.call import Call


def get(call: Call, _: Empty) -> DecisionInfo:
    chosen = call.services.part(DecisionChoice).get()
    return DecisionInfo(chosen.model, chosen.jev_url)


def set_(call: Call, params: DecisionSetup) -> DecisionInfo:
    choice = call.services.part(DecisionChoice)
    if params.model and not params.jev:
        call.services.providers.get(params.model.provider)
        choice.use_model(params.model)
    elif params.jev and not params.model:
        choice.use_jev(params.jev)
    else:
        raise SidekeepError(Fault.BAD_INPUT, say("Choose either one of your models or Jev."))
    return get(call, Empty())


def remove(call: Call, params: Empty) -> DecisionInfo:
    call.services.part(DecisionChoice).remove()
    return get(call, params)
