"""What a run is doing, and how the user takes the helm."""

import asyncio
from collections.abc import Callable
from typing import Literal

State = Literal["thinking", "acting", "paused", "handed_over"]
Cause = Literal["think", "act", "pause", "take_over", "hand_over", "resume"]

_HOLDS: dict[Cause, State] = {"pause": "paused", "take_over": "handed_over", "hand_over": "handed_over"}
TRANSITIONS: dict[State, dict[Cause, State]] = {
    "thinking": {"act": "acting", **_HOLDS},
    "acting": {"think": "thinking", **_HOLDS},
    "paused": {"resume": "thinking", "take_over": "handed_over", "hand_over": "handed_over"},
    "handed_over": {"resume": "thinking"},
}
"""A cause that a state does not list leaves it as it is: only the user's `resume` ends a hold."""


class Helm:
    def __init__(self, announce: Callable[[State, str], None]) -> None:
        self.state: State = "thinking"
        self.overtaken = False
        """Whether the user has steered or used the browser since the model was last asked."""
        self._announce = announce
        self._free = asyncio.Event()
        self._free.set()

    @property
    def held(self) -> bool:
        return not self._free.is_set()

    def move(self, cause: Cause, reason: str = "") -> None:
        if (state := TRANSITIONS[self.state].get(cause)) is None:
            return
        self.state = state
        self.overtaken |= state == "handed_over"
        (self._free.clear if "resume" in TRANSITIONS[state] else self._free.set)()
        self._announce(state, reason)

    async def released(self) -> None:
        while self.held:
            await self._free.wait()
