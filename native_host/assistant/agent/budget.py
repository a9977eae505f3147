"""When a run has to end: too many steps, too much time, too many malformed calls, or going round in circles."""

import math
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import Literal

from native_host.errors import Fault
from native_host.language import say, say_count
from native_host.net.metering import run_clock
from native_host.protocol.turns import Problem

_MALFORMED_IN_A_ROW = 3
_REPEATS_TO_WARN, _REPEATS_TO_END = 3, 8
_REPEATING = "You are repeating steps and nothing changes. Try another way, or end the task and say why."


class SpentError(Exception):
    def __init__(self, ending: Literal["budget", "loop", "failed"], kind: Fault, message: str) -> None:
        super().__init__(message)
        self.ending, self.problem = ending, Problem(kind, message)


class Budget:
    def __init__(self, steps: int, seconds: float) -> None:
        self._steps, self._seconds = steps, seconds
        self._taken = self._malformed = self._repeats = 0
        self._now = run_clock()
        self._deadline = self._now() + seconds
        self._seen: set[int] = set()

    @property
    def seconds_left(self) -> float:
        return self._deadline - self._now()

    def out_of_time(self) -> SpentError:
        if self._seconds >= 120:
            message = say(
                "The task was not done in {count} minutes. Try it in smaller parts.", count=round(self._seconds / 60)
            )
        else:
            message = say_count(
                math.ceil(self._seconds),
                "The task was not done in {count} second. Try it in smaller parts.",
                "The task was not done in {count} seconds. Try it in smaller parts.",
            )
        return SpentError("budget", Fault.TOO_LARGE, message)

    def take_step(self) -> None:
        if self._taken == self._steps:
            message = say_count(
                self._steps,
                "The task was not done in {count} step. Try it in smaller parts.",
                "The task was not done in {count} steps. Try it in smaller parts.",
            )
            raise SpentError("budget", Fault.TOO_LARGE, message)
        if self.seconds_left <= 0:
            raise self.out_of_time()
        self._taken += 1

    @contextmanager
    def waiting_for_user(self) -> Iterator[None]:
        began = self._now()
        try:
            yield
        finally:
            self._deadline += self._now() - began

    def note_reply(self, usable: bool) -> None:
        self._malformed = 0 if usable else self._malformed + 1
        if self._malformed == _MALFORMED_IN_A_ROW:
            message = say(
                "The model's last {count} replies could not be used. Try another model.", count=_MALFORMED_IN_A_ROW
            )
            raise SpentError("failed", Fault.PROVIDER_FAILED, message)

    def note_step(self, call_and_result: Hashable) -> str:
        """A word for the model, if any. Going back to a list is no loop while new steps come in between."""
        key = hash(call_and_result)
        self._repeats = self._repeats + 1 if key in self._seen else 0
        self._seen.add(key)
        if self._repeats == _REPEATS_TO_END:
            raise SpentError("loop", Fault.REFUSED, say("The model kept repeating the same steps. Reword the task."))
        return _REPEATING if self._repeats >= _REPEATS_TO_WARN else ""
