"""The `handover.*` methods."""

from native_host.protocol.catalog import Empty
from native_host.protocol.methods import handover as wire
from native_host.server.call import Call


def copy(call: Call, params: wire.HandoverCopy) -> wire.PageCopy:
    from native_host.assistant.handover import copy_page

    return copy_page(call.services, params.attachment, params.temporary)


def restore(call: Call, params: wire.HandoverRestore) -> wire.RestoredReply:
    from native_host.assistant.handover import restore_reply

    return restore_reply(call.services, params.text)


def status(call: Call, _: Empty) -> wire.KeptValues:
    from native_host.assistant.sittings import KEPT_DAYS, Sittings

    return wire.KeptValues(len(call.services.part(Sittings).together().secrecy.markers.values), KEPT_DAYS)


def forget(call: Call, params: Empty) -> wire.KeptValues:
    from native_host.assistant.sittings import Sittings

    call.services.part(Sittings).forget()
    return status(call, params)
