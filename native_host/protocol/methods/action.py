"""The action gate."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from native_host.protocol.catalog import Method, Params


class ActionTarget(Params):
    role: str
    name: Annotated[str, Meta(max_length=10_000)]
    type: str | None = None
    autocomplete: str | None = None


class ActionDecide(Params):
    mode: str
    """`readonly`, `compose`, `no-submit`, `ask` or `allow`. Any other is denied."""
    page_url: str
    verb: str
    """One of those in [the guards](guards.md#actions). Any other is denied."""
    url: str | None = None
    """The whole address that the action leads to."""
    target: ActionTarget | None = None
    key: str = ""
    """For `press`, as in `KeyboardEvent.key`."""
    frames: Annotated[list[str], Meta(max_length=200)] = []
    """In a frame: its live address and origin, and those of each frame above it."""


class ActionDecision(Struct):
    verdict: Literal["allow", "ask", "deny"]
    reason: str


METHODS = [
    Method("action.decide", ActionDecide, ActionDecision, "Judges the first action of a task started on `page_url`."),
]
