"""What a model's stream yields: text and reasoning in any order, and `Finished` last."""

from typing import Literal

from msgspec import Struct

from native_host.privacy.transcript import Message

Ending = Literal["done", "length", "refused"]


class Text(Struct, frozen=True):
    text: str


class Reasoning(Struct, frozen=True):
    text: str


class Usage(Struct, frozen=True):
    input_tokens: int
    """The whole prompt, cached tokens included."""
    output_tokens: int
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0
    cost: float | None = None
    """US dollars, if the server says what it charged."""


class Finished(Struct, frozen=True):
    message: Message
    """For the sent transcript. It holds tool calls only if the ending is `done`."""
    ending: Ending
    usage: Usage | None


Event = Text | Reasoning | Finished
