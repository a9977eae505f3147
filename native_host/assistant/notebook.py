"""The `remember` tool, through which the assistant takes notes."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct

from native_host.assistant.conversation import Conversation
from native_host.guards.provenance import AgentNote, Source
from native_host.privacy.transcript import Tool
from native_host.vault.audit import AuditReason

_LONGEST, _MOST = 500, 3
REMEMBER = Tool(
    "remember",
    "Saves a one-sentence note for later conversations, such as a plan or a conclusion that you reached with the user. "
    "Rarely needed: what the user says about themselves, or asks to be remembered, is saved without you.",
    {"type": "object", "properties": {"note": {"type": "string"}}, "required": ["note"]},
)


class _Arguments(Struct):
    note: str


def holds_outside_text(conversation: Conversation) -> bool:
    """Memory does not count: it holds only the user's words, and notes taken where there was no outside text."""
    return (
        conversation.head.read_outside
        or any(source.source != "memory" for source in conversation.sources)
        or any(exchange.borrowed for exchange in conversation.exchanges)
    )


class Notebook:
    """Notes wait here until the turn is kept, so that none is saved without a receipt."""

    source: Source = "memory"
    rounds = 3

    def __init__(self, conversation: Conversation) -> None:
        self.tools: Sequence[Tool] = [REMEMBER] if REMEMBER.name in conversation.head.tools else []
        self.notes: list[AgentNote] = []
        self.refusals: list[AuditReason] = []
        self._conversation = conversation

    def run(self, name: str, arguments: str) -> str:
        if name != REMEMBER.name:
            return "There is no such tool. Answer without it."
        if holds_outside_text(self._conversation):
            return self._refusal(AuditReason.OUTSIDE_TEXT, "this conversation has held outside text")
        if not self.tools:
            return self._refusal(AuditReason.SPACE, "this conversation takes no notes")
        try:
            note = " ".join(msgspec.json.decode(arguments, type=_Arguments).note.split())
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            return "Not saved: give one text, as the argument `note`."
        if not 0 < len(note) <= _LONGEST or len(self.notes) == _MOST:
            return self._refusal(AuditReason.LENGTH, f"a turn takes {_MOST} notes of up to {_LONGEST} characters")
        self.notes.append(AgentNote(note))
        return "The sidebar has the note, and tells the user if it is saved."

    def _refusal(self, reason: AuditReason, words: str) -> str:
        self.refusals.append(reason)
        return f"Not saved: {words}."
