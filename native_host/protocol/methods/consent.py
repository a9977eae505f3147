"""The question before sensitive values go to a cloud model."""

from typing import Literal

from msgspec import Struct

from native_host.privacy.exchange import Hidden
from native_host.protocol.catalog import Method, Params
from native_host.protocol.methods.core import RequestId


class ConsentQuestion(Struct):
    request: RequestId
    conversation: str
    provider: str
    """The provider's name."""
    found: list[Hidden]


class ConsentAnswer(Params):
    choice: Literal["markers", "always", "cancel"]


METHODS = [
    Method(
        "consent.ask",
        ConsentQuestion,
        ConsentAnswer,
        "`always` sends with markers and asks no more in this conversation. An error or no reply is `cancel`.",
        from_host=True,
    ),
]
