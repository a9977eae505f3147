"""Framing the web-chat sites."""

from typing import Any

from msgspec import Struct

from native_host.protocol.catalog import Method, Params


class FramesRules(Params):
    extension_origin: str
    sites: list[str] | None = None
    """The hosts of the enabled sites; by default all built-in ones."""


class FrameRules(Struct):
    rules: list[dict[str, Any]]
    """For `declarativeNetRequest.updateSessionRules`."""


METHODS = [Method("frames.rules", FramesRules, FrameRules, "The rules that let this sidebar alone frame the sites.")]
