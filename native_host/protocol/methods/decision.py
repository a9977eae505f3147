"""The decision model: a second, fast model for small typed questions."""

from msgspec import Struct

from native_host.protocol.catalog import Empty, Method, Params
from native_host.protocol.turns import ModelChoice


class JevSetup(Params):
    url: str = ""
    """By default the maker's."""
    key: str | None = None
    """Null keeps the stored one, if the address is the same."""


class DecisionSetup(Params):
    """One of the two."""

    model: ModelChoice | None = None
    jev: JevSetup | None = None


class DecisionInfo(Struct):
    model: ModelChoice | None
    jev_url: str | None
    """Both are null while it is off."""


METHODS = [
    Method("decision.get", Empty, DecisionInfo, "The decision model, if any."),
    Method("decision.set", DecisionSetup, DecisionInfo, "Switches it on."),
    Method("decision.remove", Empty, DecisionInfo, "Switches it off, and deletes its key."),
]
