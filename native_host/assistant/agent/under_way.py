"""The runs and replays that the user can pause, take over or resume."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from native_host.errors import Fault, SidekeepError
from native_host.language import say
from native_host.protocol.methods.agent import RunControl
from native_host.protocol.methods.core import RequestId

Controller = Callable[[RunControl], Awaitable[None]]
_controllers: dict[RequestId, Controller] = {}


@contextmanager
def under_way(request: RequestId, controller: Controller) -> Iterator[None]:
    _controllers[request] = controller
    try:
        yield
    finally:
        del _controllers[request]


async def control(order: RunControl) -> None:
    if order.request not in _controllers:
        raise SidekeepError(Fault.NOT_FOUND, say("That task has ended."))
    await _controllers[order.request](order)
