"""What Sidekeep did and why, sealed and without content: an entry is two fixed words, a place and a number."""

import re
import time
from collections.abc import Mapping
from contextlib import suppress
from enum import StrEnum

from msgspec import Struct

from native_host.errors import SidekeepError
from native_host.language import later, say
from native_host.vault.store import Vault

KEPT = 10_000
"""The newest entries stay; each one past this many pushes the oldest out."""
_PLACE = re.compile(r"[a-z0-9._-]{1,253}|\[[0-9a-f:.]{2,45}\]")


class AuditEvent(StrEnum):
    WRITTEN = "written"
    REFUSED = "refused"
    RECALLED = "recalled"
    DELETED = "deleted"
    FLAGGED = "flagged"
    UNCHECKED = "unchecked"
    HIDDEN = "hidden"
    REVEALED = "revealed"
    APPROVED = "approved"
    STOPPED = "stopped"
    UNLINKED = "unlinked"
    ACTED = "acted"
    BLOCKED = "blocked"
    REWRITTEN = "rewritten"
    SERVED = "served"
    QUERIED = "queried"


class AuditReason(StrEnum):
    ASKED = "asked"
    STATED = "stated"
    REPEATED = "repeated"
    NOTED = "noted"
    ADDED = "added"
    EDITED = "edited"
    IMPORTED = "imported"
    OUTSIDE_TEXT = "outside_text"
    NOT_TYPED = "not_typed"
    SPACE = "space"
    CREDENTIAL = "credential"
    LENGTH = "length"
    RELEVANT = "relevant"
    PROFILE = "profile"
    TOOL = "tool"
    FORGOTTEN = "forgotten"
    UNDONE = "undone"
    CLEARED = "cleared"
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
    UNSEEN = "unseen"
    CHECK_FAILED = "check_failed"
    PERSONAL = "personal"
    OWN_TERM = "own_term"
    CHOSEN = "chosen"
    ONCE = "once"
    FOR_CONVERSATION = "for_conversation"
    FOR_SITE = "for_site"
    CANCELLED = "cancelled"
    WEB_CHAT = "web_chat"
    TOO_LARGE = "too_large"
    BAD_ADDRESS = "bad_address"
    UNREAD_ADDRESS = "unread_address"
    PASSED = "passed"
    THIS_STEP = "this_step"
    FOR_TASK = "for_task"
    DECLINED = "declined"
    OFF_LIMITS = "off_limits"
    LEFT_TO_USER = "left_to_user"
    WRITE_ASSIST = "write_assist"
    STYLE = "style"
    SEARCHED = "searched"
    FETCHED = "fetched"
    NOT_SHARED = "not_shared"
    OWN_WORDS = "own_words"


EVENT_WORDS = {
    AuditEvent.WRITTEN: later("Saved to memory"),
    AuditEvent.REFUSED: later("Not saved"),
    AuditEvent.RECALLED: later("Recalled"),
    AuditEvent.DELETED: later("Deleted from memory"),
    AuditEvent.FLAGGED: later("Flagged"),
    AuditEvent.UNCHECKED: later("Not checked"),
    AuditEvent.HIDDEN: later("Hidden from the model"),
    AuditEvent.REVEALED: later("Revealed to the model"),
    AuditEvent.APPROVED: later("Approved"),
    AuditEvent.STOPPED: later("Not sent"),
    AuditEvent.UNLINKED: later("Link broken up"),
    AuditEvent.ACTED: later("The agent acted"),
    AuditEvent.BLOCKED: later("The agent was stopped"),
    AuditEvent.REWRITTEN: later("Sent to be rewritten"),
    AuditEvent.SERVED: later("Given to another program"),
    AuditEvent.QUERIED: later("Searched the web"),
}
REASON_WORDS = {
    AuditReason.ASKED: later("You asked to remember it"),
    AuditReason.STATED: later("You said it about yourself"),
    AuditReason.REPEATED: later("You said it again"),
    AuditReason.NOTED: later("The assistant took a note"),
    AuditReason.ADDED: later("You added it"),
    AuditReason.EDITED: later("You edited it"),
    AuditReason.IMPORTED: later("You imported it"),
    AuditReason.OUTSIDE_TEXT: later("The conversation held text from a page, a file or a tool"),
    AuditReason.NOT_TYPED: later("It was pasted or suggested, not typed"),
    AuditReason.SPACE: later("This space may not do that"),
    AuditReason.CREDENTIAL: later("It held a password or a key"),
    AuditReason.LENGTH: later("It was empty or too long"),
    AuditReason.RELEVANT: later("It bore on your message"),
    AuditReason.PROFILE: later("Your profile began a conversation"),
    AuditReason.TOOL: later("The assistant looked it up"),
    AuditReason.FORGOTTEN: later("You deleted it"),
    AuditReason.UNDONE: later("You chose Undo"),
    AuditReason.CLEARED: later("You deleted everything"),
    AuditReason.OVERRIDE: later("It tells an AI to ignore its instructions"),
    AuditReason.NEW_ROLE: later("It gives an AI new instructions or a new role"),
    AuditReason.ADDRESSES_AI: later("It speaks to an AI"),
    AuditReason.CONCEALS: later("It asks to hide something from the user"),
    AuditReason.REVEALS_PROMPT: later("It asks for the system prompt"),
    AuditReason.CALLS_TOOL: later("It asks an AI to take an action"),
    AuditReason.DATA_IN_LINK: later("It asks to put data into a link"),
    AuditReason.STEERS_ANSWER: later("It tries to steer the answer"),
    AuditReason.CONTROL_TOKENS: later("It holds chat control tokens"),
    AuditReason.INVISIBLE: later("It holds invisible characters"),
    AuditReason.UNSEEN: later("Text that you could not see held instructions"),
    AuditReason.CHECK_FAILED: later("The check for instructions failed"),
    AuditReason.PERSONAL: later("It was a personal or financial detail"),
    AuditReason.OWN_TERM: later("It was one of your own terms"),
    AuditReason.CHOSEN: later("You chose to reveal it"),
    AuditReason.ONCE: later("You agreed to send it with markers"),
    AuditReason.FOR_CONVERSATION: later("You agreed to markers for the whole conversation"),
    AuditReason.FOR_SITE: later("You agreed to markers for this site"),
    AuditReason.CANCELLED: later("You cancelled, or did not reply"),
    AuditReason.WEB_CHAT: later("The attachment was a chat on an AI site"),
    AuditReason.TOO_LARGE: later("The attachments were too many or too long"),
    AuditReason.BAD_ADDRESS: later("An attachment's address could not be read"),
    AuditReason.UNREAD_ADDRESS: later("You did not type it and it was not read, or it held a hidden value"),
    AuditReason.PASSED: later("It needed no approval, or had yours"),
    AuditReason.THIS_STEP: later("You allowed one step of the agent"),
    AuditReason.FOR_TASK: later("You allowed it for the rest of the task"),
    AuditReason.DECLINED: later("You declined, or did not reply"),
    AuditReason.OFF_LIMITS: later("The address or the action is off limits"),
    AuditReason.LEFT_TO_USER: later("Only you may take that step"),
    AuditReason.WRITE_ASSIST: later("You used write-assist in a field"),
    AuditReason.STYLE: later("It says how you like to write"),
    AuditReason.SEARCHED: later("It searched your shared collections"),
    AuditReason.FETCHED: later("It read an item of a shared collection"),
    AuditReason.NOT_SHARED: later("Another program asked for something that is not shared"),
    AuditReason.OWN_WORDS: later("Web was on, and the query held only words that you typed"),
}


class _Stored(Struct, array_like=True):
    """Plain strings, so that what a newer host recorded does not read as damage."""

    at: float
    event: str
    reason: str
    where: str
    count: int


class AuditEntry(Struct):
    number: int
    """Higher is newer."""
    at: float
    """Seconds since 1970."""
    event: AuditEvent
    reason: AuditReason
    what: str
    """The event in words."""
    why: str
    """The reason in words."""
    where: str
    """A space, a host name, or nothing."""
    count: int


class AuditLog:
    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._table = vault.table("audit", _Stored)

    def record(self, event: AuditEvent, reason: AuditReason, *, where: str = "", count: int = 1) -> None:
        """Inside a transaction, the entry stands or falls with the work. A vault that cannot take it loses it."""
        if count < 1:
            return
        place = where if _PLACE.fullmatch(where) else ""
        entry = _Stored(time.time(), AuditEvent(event), AuditReason(reason), place, count)
        with suppress(SidekeepError, ValueError), self._vault.transaction():
            # Ids are not sealed, so they are a count and not the time.
            number = int(self._table.last_id() or 0) + 1
            self._table.put(_id(number), entry)
            self._table.delete(_id(number - KEPT))

    def record_all(self, counts: Mapping[tuple[AuditEvent, AuditReason, str], int]) -> None:
        """In one write. A key is the event, its reason and the place."""
        if counts:
            with suppress(SidekeepError), self._vault.transaction():
                for (event, reason, where), count in counts.items():
                    self.record(event, reason, where=where, count=count)

    def entries(self, event: AuditEvent | None = None, where: str | None = None) -> list[AuditEntry]:
        """Newest first."""
        if self._vault.state() == "missing":
            return []
        found = [
            _shown(int(id), each)
            for id, each in self._table.items()
            if each.event in EVENT_WORDS and each.reason in REASON_WORDS
            if event in (None, each.event) and where in (None, each.where)
        ]
        return found[::-1]


def _id(number: int) -> str:
    return f"{number:012}"


def _shown(number: int, stored: _Stored) -> AuditEntry:
    event, reason = AuditEvent(stored.event), AuditReason(stored.reason)
    words = say(EVENT_WORDS[event]), say(REASON_WORDS[reason])
    return AuditEntry(number, stored.at, event, reason, *words, stored.where, stored.count)
