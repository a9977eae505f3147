"""Framing the web-chat sites."""

from native_host.guards.frames import frame_rules
from native_host.protocol.methods.frames import FrameRules, FramesRules
from native_host.server.call import Call


def rules(_: Call, params: FramesRules) -> FrameRules:
    return FrameRules(frame_rules(params.extension_origin, params.sites))
