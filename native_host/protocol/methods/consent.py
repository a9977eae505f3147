"""The question before sensitive values or pictures go to a cloud model."""

from typing import Literal

from msgspec import Struct

from native_host.privacy.exchange import Hidden, Tally
from native_host.protocol.catalog import Method, Params
from native_host.protocol.methods.core import RequestId


class ConsentQuestion(Struct):
    request: RequestId
    conversation: str
    provider: str
    """The provider's name."""
    found: list[Hidden]
    """Masked: the first 100, credentials first."""
    counts: list[Tally] = []
    """All that the question is about, by kind."""
    sites: list[str] = []
    """The sites that they come from. Offer "always for this site" only if there are some."""
    pictures: int = 0
    """How many attached pictures would go too. Nothing in them can be hidden, and `always` covers no later one."""


class ConsentAnswer(Params):
    choice: Literal["markers", "always", "cancel"]
    scope: Literal["conversation", "site"] = "conversation"
    """For `always`. `site` holds for the question's sites and this provider, until it is revoked by `privacy.set`."""


METHODS = [
    Method(
        "consent.ask",
        ConsentQuestion,
        ConsentAnswer,
        "`always` sends with markers and asks no more within its scope. An error or no reply is `cancel`.",
        from_host=True,
    ),
]
