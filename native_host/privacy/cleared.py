"""The only request that an adapter accepts."""

from dataclasses import InitVar, dataclass

from native_host.privacy.transcript import Destination, Message, Tool

GATE_SEAL = object()
"""For `privacy.gate` alone; a test checks that no other module names it."""


@dataclass(frozen=True, slots=True)
class Cleared:
    """A request that the privacy gate has cleared for one destination."""

    seal: InitVar[object]
    destination: Destination
    system: str
    messages: tuple[Message, ...]
    tools: tuple[Tool, ...] = ()
    brief: bool = False
    """Whether the model is asked to answer without reasoning."""

    def __post_init__(self, seal: object) -> None:
        if seal is not GATE_SEAL:
            raise TypeError("only the privacy gate clears a request")
