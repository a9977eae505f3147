"""The provider-neutral shape of what a model is sent and what it says."""

from typing import Any, Literal

from msgspec import Struct


class ToolCall(Struct, frozen=True):
    id: str
    name: str
    arguments: str
    """JSON text, as the model wrote it."""


class Tool(Struct, frozen=True):
    name: str
    description: str
    parameters: dict[str, Any]
    """A JSON Schema."""


class Signed(Struct, frozen=True):
    """Signatures and reasoning blocks, which go back unchanged to the model that wrote them and to no other."""

    api: str
    model: str
    data: Any


class Message(Struct, frozen=True, omit_defaults=True):
    role: Literal["user", "assistant", "tool"]
    text: str
    tool_calls: tuple[ToolCall, ...] = ()
    tool_call_id: str = ""
    signed: Signed | None = None
    image: str = ""
    """A JPEG in base64, in a message of the user's."""
    joined_images: tuple[str, ...] = ()
    """Those of the messages before it, for a server that needs them joined into one."""

    @property
    def images(self) -> list[str]:
        return [*self.joined_images, self.image] if self.image else [*self.joined_images]


class Destination(Struct, frozen=True):
    """The model that a request is for."""

    provider: str
    """The provider's id."""
    model: str
    local: bool
