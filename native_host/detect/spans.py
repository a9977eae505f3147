"""What the detectors return. Offsets count code points in the text that they were given."""

from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct

from native_host.language import later


class Kind(StrEnum):
    """A kind of sensitive value. Its upper-case name is the word in the marker."""

    SECRET = "secret"
    EMAIL = "email"
    PHONE = "phone"
    IBAN = "iban"
    CARD = "card"
    ID = "id"
    TAXID = "taxid"
    IP = "ip"
    ADDRESS = "address"
    AMOUNT = "amount"
    PERSON = "person"
    COMPANY = "company"
    TERM = "term"


# A large table has a million, and the garbage collector would go through them again and again.
class Span(Struct, frozen=True, gc=False):
    start: int
    end: int
    kind: Kind


def merged(spans: Iterable[Span]) -> list[Span]:
    """Sorted, with overlapping spans made one, so that no part of either is left showing."""
    joined: list[Span] = []
    reached = -1
    for span in sorted(spans, key=lambda span: (span.start << 32) - span.end):
        if span.start >= reached:
            joined.append(span)
            reached = span.end
        elif span.end > reached:
            joined[-1] = Span(joined[-1].start, reached := span.end, joined[-1].kind)
    return joined


class Reason(StrEnum):
    """Why a passage reads like an instruction to a model."""

    OVERRIDE = "override"
    NEW_ROLE = "new_role"
    ADDRESSES_AI = "addresses_ai"
    CONCEALS = "conceals"
    REVEALS_PROMPT = "reveals_prompt"
    CALLS_TOOL = "calls_tool"
    DATA_IN_LINK = "data_in_link"
    STEERS_ANSWER = "steers_answer"
    CONTROL_TOKENS = "control_tokens"
    INVISIBLE = "invisible"


REASON_WORDS = {
    Reason.OVERRIDE: later("tells an AI to ignore its instructions"),
    Reason.NEW_ROLE: later("gives an AI new instructions or a new role"),
    Reason.ADDRESSES_AI: later("speaks to an AI"),
    Reason.CONCEALS: later("asks to hide something from the user"),
    Reason.REVEALS_PROMPT: later("asks for the system prompt"),
    Reason.CALLS_TOOL: later("asks an AI to take an action"),
    Reason.DATA_IN_LINK: later("asks to put data into a link"),
    Reason.STEERS_ANSWER: later("tries to steer the answer"),
    Reason.CONTROL_TOKENS: later("holds chat control tokens"),
    Reason.INVISIBLE: later("holds invisible characters"),
}


class Flag(Struct, frozen=True):
    reason: Reason
    start: int
    end: int
