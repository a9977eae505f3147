"""Limits on what cloud models may spend."""

from native_host.assistant.spending.account import limits_of
from native_host.errors import Fault, SidekeepError
from native_host.protocol.catalog import Empty
from native_host.protocol.methods.budget import Budgets, BudgetSet
from native_host.server.call import Call


def get(call: Call, _: Empty) -> Budgets:
    limits = limits_of(call.services.vault)
    try:
        if (chosen := limits.chosen()) is not None:
            return Budgets(limits.use(chosen), offer=False)
    except SidekeepError as error:
        # Damaged budgets stop cloud calls, so the page on which they are set again has to open.
        if error.kind is not Fault.VAULT_DAMAGED:
            raise
    providers, _default = call.services.providers.listing()
    return Budgets([], offer=any(each.key and not each.local for each in providers.values()))


def set_(call: Call, params: BudgetSet) -> Budgets:
    limits_of(call.services.vault).choose(params.limits)
    return get(call, Empty())
