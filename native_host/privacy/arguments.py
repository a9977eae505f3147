"""The values inside a tool call's JSON arguments."""

import json
from collections.abc import Callable

from native_host.errors import Fault, SidekeepError
from native_host.language import say
from native_host.privacy.markers import Markers


def restore_arguments(arguments: str, markers: Markers) -> str:
    """The arguments with their values back. A marker that stands for nothing must never be typed into a page."""

    def restore(_: str, text: str) -> str:
        if unknown := markers.doubtful_in(text):
            raise SidekeepError(
                Fault.REFUSED, say("{marker} stands for no value. Use only markers that were given.", marker=unknown[0])
            )
        return markers.restore(text)

    try:
        return _encode(_change(json.loads(arguments or "{}"), "", restore))
    except (ValueError, RecursionError):
        raise SidekeepError(
            Fault.BAD_INPUT, say("The tool call's arguments are not valid JSON. Call it again.")
        ) from None


def change_arguments(arguments: str, change: Callable[[str, str], str]) -> str:
    """Calls `change(name, text)` on each key, string and number. What is not JSON counts as one text."""
    try:
        return _encode(_change(json.loads(arguments or "{}"), "", change))
    except (ValueError, RecursionError):
        return change("", arguments)


def _change(node: object, name: str, change: Callable[[str, str], str]) -> object:
    if isinstance(node, dict):
        return {change("", key): _change(value, key, change) for key, value in node.items()}
    if isinstance(node, list):
        return [_change(value, name, change) for value in node]
    if node is None or isinstance(node, bool):
        return node
    changed = change(name, str(node))
    return node if changed == str(node) else changed


def _encode(node: object) -> str:
    return json.dumps(node, ensure_ascii=False)
