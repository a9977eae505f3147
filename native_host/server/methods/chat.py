"""The chat methods."""

from dataclasses import dataclass

import msgspec

from native_host.assistant import preview as previewing
from native_host.assistant import turn
from native_host.assistant.conversation import Conversation
from native_host.privacy.gate import Question, messages_of
from native_host.protocol.answer import Node
from native_host.protocol.methods import chat
from native_host.protocol.methods.consent import ConsentAnswer, ConsentQuestion
from native_host.server.call import Call


@dataclass(frozen=True)
class Sidebar:
    """The extension as a turn's audience."""

    call: Call

    async def consent(self, conversation: str, provider: str, question: Question) -> ConsentAnswer:
        reply = await self.call.peer.ask(
            "consent.ask", ConsentQuestion(self.call.id, conversation, provider, *question)
        )
        try:
            return msgspec.convert(reply, ConsentAnswer)
        except msgspec.ValidationError:
            return ConsentAnswer("cancel")

    def waiting(self, label: str) -> None:
        self.call.progress(label, 0, 0)

    def started(self, conversation: str) -> None:
        self.call.peer.notify("chat.started", chat.ChatStarted(self.call.id, conversation))

    def show(self, keep: int, blocks: list[Node], reasoning: str) -> None:
        self.call.peer.notify("chat.delta", chat.ChatDelta(self.call.id, keep, blocks, reasoning))


async def send(call: Call, params: chat.ChatSend) -> chat.ChatReply:
    return _reply(await turn.send(call.services, params, Sidebar(call)))


async def resume(call: Call, params: chat.ChatContinue) -> chat.ChatReply:
    return _reply(await turn.resume(call.services, params.conversation, Sidebar(call)))


async def preview(call: Call, params: chat.Draft) -> chat.Preview:
    return await previewing.preview(call.services, params)


def sent(call: Call, params: chat.TurnRef) -> chat.Sent:
    conversation = call.services.history.load(params.conversation)
    if not conversation.exchange(params.turn).basis:
        return chat.Sent([])
    messages = messages_of(conversation.before(params.turn + 1).exchanges)
    if messages[-1].role == "assistant":
        messages.pop()
    shown = [chat.SentMessage(message.role, message.text) for message in messages]
    return chat.Sent([chat.SentMessage("system", conversation.head.system), *shown])


def _reply(conversation: Conversation) -> chat.ChatReply:
    return chat.ChatReply(conversation.id, conversation.turns[-1].answer, conversation.turns[-1])
