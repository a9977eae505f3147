"""What the three adapters share. Each is pure: a cleared request in and a body out; payloads in and events out."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, ClassVar

import msgspec

from native_host.errors import Fault, SidekeepError
from native_host.language import say
from native_host.net.http import flood_error
from native_host.privacy.cleared import Cleared
from native_host.privacy.transcript import Message, Signed, Tool, ToolCall
from native_host.providers.events import Ending, Finished, Reasoning, Text, Usage
from native_host.providers.presets import Quirks
from native_host.providers.provider import Api, Connection
from native_host.providers.think_tags import ThinkTags

Json = dict[str, Any]
MAX_ANSWER_CHARACTERS = 2_000_000
MAX_TOOL_CALLS = 256
_MOST_USED = 10**9


@dataclass
class PartialCall:
    id: str = ""
    name: str = ""
    arguments: list[str] = field(default_factory=list)
    signature: Any = None


class Adapter(ABC):
    """One request and its reply."""

    api: ClassVar[Api]

    def __init__(self, request: Cleared, quirks: Quirks, context: int, *, signatures: bool = True) -> None:
        if not isinstance(request, Cleared):
            raise TypeError("an adapter accepts only a cleared request")
        self.request, self.quirks, self.context = request, quirks, context
        self.without_reasoning = request.brief and quirks.reasoning_switch
        self.ending: Ending | None = None
        """Set once the server has said that the answer is whole."""
        self.closed = False
        """Set once nothing more is to come."""
        self.usage: Usage | None = None
        self.calls: list[PartialCall] = []
        to = request.destination
        # Reasoning bypasses redaction, so it is bound to the provider and to local or cloud as well as to the model.
        self._signer = f"{to.provider}/{'local' if to.local else 'cloud'}/{to.model}"
        self._signatures = signatures
        self._tags = ThinkTags()
        self._text: list[str] = []
        self._characters = 0

    @abstractmethod
    def url(self, connection: Connection) -> str: ...

    @abstractmethod
    def body(self) -> Json: ...

    @abstractmethod
    def parse(self, payload: str) -> Iterator[Text | Reasoning]:
        """Takes in one payload. It raises `Rejection` for an error that the server sent."""

    def to_sign(self) -> Any:
        """What has to go back with this reply, or None."""
        return None

    def count(self, *kept: str) -> None:
        """Whatever is kept of a reply counts against its limit, shown or not."""
        self._characters += sum(map(len, kept))

    def read(self, payload: str) -> list[Text | Reasoning]:
        try:
            parsed = [piece for piece in self.parse(payload) if piece.text]
        except (msgspec.DecodeError, RecursionError):
            raise SidekeepError(
                Fault.PROVIDER_FAILED, say("The reply is not a model's answer. Check the provider's address and API.")
            ) from None
        # Budgets add these up, so figures that cannot be true give way to an estimate.
        if self.usage and not all(0 <= (each or 0) <= _MOST_USED for each in msgspec.structs.astuple(self.usage)):
            self.usage = None
        self.count(*(piece.text for piece in parsed))
        if self._characters > MAX_ANSWER_CHARACTERS or len(self.calls) > MAX_TOOL_CALLS:
            raise flood_error()
        pieces: list[Text | Reasoning] = []
        for piece in parsed:
            pieces += self._tags.feed(piece.text) if isinstance(piece, Text) else [piece]
        return self._keep(pieces)

    def finish(self) -> list[Text | Reasoning | Finished]:
        if self.ending is None:
            raise SidekeepError(Fault.STREAM_CUT, say("The answer broke off before its end. Continue, or try again."))
        rest = self._keep(self._tags.flush())
        # A call from an answer that was cut short may lack half its arguments.
        self.calls = [call for call in self.calls if call.name and self.ending == "done"]
        # A result names its call by the id alone.
        taken = {""}
        for call in self.calls:
            call.id = f"call_{secrets.token_hex(8)}" if call.id in taken else call.id
            taken.add(call.id)
        calls = tuple(ToolCall(call.id, call.name, "".join(call.arguments) or "{}") for call in self.calls)
        data = self.to_sign() if self.ending == "done" else None
        signed = Signed(self.api, self._signer, data) if data and _can_be_stored(data) else None
        return [
            *rest,
            Finished(Message("assistant", "".join(self._text), calls, signed=signed), self.ending, self.usage),
        ]

    def messages(self) -> list[Message]:
        """The transcript in an order of roles that this server takes."""
        messages: list[Message] = []
        for message in self.request.messages:
            # Servers refuse an answer that was stopped before its first word.
            if not (message.text.strip() or message.tool_calls or message.role == "tool"):
                continue
            roles = (messages[-1].role if messages else None, message.role)
            if self.quirks.bridge_after_tool and roles == ("tool", "user"):
                messages.append(Message("assistant", "Noted."))
            joined = self.quirks.join_messages and roles == ("user", "user")
            if joined:
                first = messages.pop()
                text = f"{first.text}\n\n{message.text}"
                messages.append(Message("user", text, image=message.image, joined_images=tuple(first.images)))
            else:
                messages.append(message)
        return messages

    def signed_data(self, message: Message) -> Any:
        signed = message.signed
        ours = self._signatures and signed and (signed.api, signed.model) == (self.api, self._signer)
        return signed.data if signed and ours else None

    def _keep(self, pieces: list[Text | Reasoning]) -> list[Text | Reasoning]:
        self._text += (piece.text for piece in pieces if isinstance(piece, Text))
        return pieces


def _can_be_stored(data: Any) -> bool:
    """JSON has larger numbers than the vault does. The answer is worth more than its signature."""
    try:
        msgspec.msgpack.encode(data)
    except (OverflowError, RecursionError):
        return False
    return True


def arguments_object(call: ToolCall) -> Json:
    """For APIs that want an object. A malformed call goes back empty, beside the result that says what was wrong."""
    try:
        return msgspec.json.decode(call.arguments, type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError):
        return {}


def function_tools(tools: tuple[Tool, ...]) -> Json:
    return {"tools": [{"type": "function", "function": msgspec.to_builtins(tool)} for tool in tools]} if tools else {}
