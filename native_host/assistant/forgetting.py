"""Takes a forgotten episode out of the conversations that it was given to. What was said in them stays."""

import re
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress

from msgspec.structs import replace

from native_host.assistant.conversation import Conversation
from native_host.assistant.history import Remembered
from native_host.assistant.remembering import line_of
from native_host.assistant.services import Services
from native_host.errors import SidekeepError
from native_host.guards.provenance import Outside
from native_host.privacy.arguments import change_arguments
from native_host.privacy.exchange import Exchange, Secrecy, Wording
from native_host.privacy.transcript import Message, ToolCall
from native_host.protocol.methods.conversation import ConversationEntry
from native_host.protocol.turns import EpisodeNote, Receipt, SavedNote

Gone = Callable[[EpisodeNote], bool]
_BLANK = "(forgotten)"
_EXCERPT = 150
_TELLING = re.compile(r"[\w.+-]+@[\w.-]*\w|\d{4,}|(?<=[\w,] )[A-ZÀ-ÖØ-Þ]\w{2,}")
"""The names, addresses and numbers that survive when a model puts an episode in its own words."""


def erase(services: Services, gone: Gone, text: str = "") -> list[ConversationEntry]:
    """Rewrites the stored conversations, and returns those whose messages or answers may still hold the text."""
    history, holding = services.history, []
    wanted = _folded(text).rstrip(".!")
    with services.vault.transaction():
        for id, head, turns in history.everything():
            given = [note for turn in turns for note in _notes(turn.receipt) if gone(note)]
            telling = {_folded(word) for note in given for word in _TELLING.findall(note.text)}
            said = next((turn for turn in turns if _holds(turn, gone, {wanted, *telling} - {""})), None)
            # Rewriting a running conversation would split it in two. Its turn looks for itself before it is stored.
            running = id in history.running
            if said or (given and running):
                excerpt = line_of(said.text[:_EXCERPT]) if said else ""
                holding.append(ConversationEntry(id, head.title, head.updated, excerpt, head.space))
            if given and not running:
                # A damaged conversation does not load, and is never sent again.
                with suppress(SidekeepError):
                    old = history.load(id)
                    history.save(old, without(old, gone))
                services.vault.scrub()
    return holding


def up_to_date(services: Services, conversation: Conversation) -> Conversation:
    """Without what was forgotten or undone while a turn was running, here or in another browser."""
    asked: dict[tuple[str, str], bool] = {}

    def gone(note: EpisodeNote) -> bool:
        # A long conversation has recalled the same few episodes again and again.
        if (key := (note.id, note.write if isinstance(note, SavedNote) else "")) not in asked:
            asked[key] = is_withdrawn(services, note)
        return asked[key]

    with suppress(SidekeepError):
        return without(conversation, gone)
    return conversation


def is_withdrawn(services: Services, note: EpisodeNote) -> bool:
    if isinstance(note, SavedNote) and note.write:
        return not services.memory.stands(note.write)
    return bool(note.id) and services.memory.store.get(note.id) is None


def without(conversation: Conversation, gone: Gone) -> Conversation:
    lost = [note for turn in conversation.turns for note in _notes(turn.receipt) if gone(note)]
    if not lost:
        return conversation
    turns = tuple(replace(turn, receipt=_receipt_without(turn.receipt, lost)) for turn in conversation.turns)
    # Undoing a repeat leaves the episode, so it stays wherever it was recalled.
    texts = {line_of(note.text) for note in lost if not (isinstance(note, SavedNote) and note.again)}
    sources = tuple(_source_without(source, texts) for source in conversation.sources)
    exchanges = tuple(_exchange_without(each, conversation.sources, sources, texts) for each in conversation.exchanges)
    left = [source.text for source in sources] + [text for each in exchanges for text in (each.text, each.answer)]
    secrecy = _secrecy_without(conversation.secrecy, "\n".join(texts), "\n".join(left).casefold())
    return replace(conversation, secrecy=secrecy, sources=sources, exchanges=exchanges, turns=turns)


def _holds(turn: Remembered, gone: Gone, wanted: Collection[str]) -> bool:
    """An answer may repeat what was recalled for it in other words."""
    if any(map(gone, [*turn.receipt.saved, *turn.receipt.recalled])):
        return True
    words = _folded(f"{turn.text}\n{turn.answer}\n{turn.reasoning}") if wanted else ""
    return any(each in words and re.search(rf"(?<!\w){re.escape(each)}(?!\w)", words) for each in wanted)


def _folded(text: str) -> str:
    return " ".join(text.casefold().replace("’", "'").split())


def _notes(receipt: Receipt) -> list[EpisodeNote]:
    replaced = [note for saved in receipt.saved for note in saved.replaced] if receipt.saved else ()
    return [*receipt.recalled, *receipt.profile, *receipt.saved, *replaced]


def _receipt_without(receipt: Receipt, lost: Sequence[EpisodeNote]) -> Receipt:
    def kept(notes: Sequence[EpisodeNote]) -> list[EpisodeNote]:
        return [note for note in notes if note not in lost]

    saved = [replace(note, replaced=kept(note.replaced)) for note in receipt.saved if note not in lost]
    return replace(receipt, recalled=kept(receipt.recalled), profile=kept(receipt.profile), saved=saved)


def _source_without(source: Outside, texts: Collection[str]) -> Outside:
    if source.source != "memory":
        return source
    lines = (
        _BLANK if (line[2:] if line.startswith("- ") else line.partition(": ")[2]) in texts else line
        for line in source.text.split("\n")
    )
    return Outside("memory", "\n".join(lines), source.exposure)


def _exchange_without(
    exchange: Exchange, old: Sequence[Outside], new: Sequence[Outside], texts: Collection[str]
) -> Exchange:
    """Signed reasoning goes too: it may quote the episode, and no longer follows the messages that it signed.

    So does a summary, which may hold the episode in other words.
    """
    noted = {call.id for call in exchange.calls if _mentions(call, texts)}

    def calls(made: Sequence[ToolCall]) -> tuple[ToolCall, ...]:
        return tuple(replace(call, arguments="{}") if call.id in noted else call for call in made)

    sent = {
        basis: Wording(
            tuple(
                _fenced_without(
                    message, old[excerpt.source], new[excerpt.source], excerpt.is_whole(old[excerpt.source])
                )
                for excerpt, message in zip(exchange.excerpts, wording.fenced, strict=True)
            ),
            tuple(replace(message, tool_calls=calls(message.tool_calls), signed=None) for message in wording.dialogue),
        )
        for basis, wording in exchange.sent.items()
    }
    excerpts = tuple(
        each
        if (now := new[each.source]) == old[each.source]
        else replace(each, ranges=((0, len(now.text)),) if each.is_whole(old[each.source]) else ())
        for each in exchange.excerpts
    )
    return replace(exchange, excerpts=excerpts, sent=sent, calls=calls(exchange.calls), summary=None)


def _mentions(call: ToolCall, texts: Collection[str]) -> bool:
    blanked = change_arguments(call.arguments, lambda _, text: _BLANK if line_of(text) in texts else text)
    return _BLANK in blanked


def _fenced_without(message: Message, old: Outside, new: Outside, whole: bool) -> Message:
    """The sent lines hold markers, so they are matched by place. Where that cannot be done, they all go."""
    if old == new:
        return message
    (opening, *sent, closing), lines = message.text.split("\n"), new.text.split("\n")
    if whole and len(sent) == len(lines):
        kept = [_BLANK if line == _BLANK else each for each, line in zip(sent, lines, strict=True)]
    else:
        kept = [_BLANK]
    return replace(message, text="\n".join([opening, *kept, closing]))


def _secrecy_without(secrecy: Secrecy, lost: str, left: str) -> Secrecy:
    """Without the values that only the forgotten text held. Their markers are never given out again."""
    secrecy = secrecy.copy()
    markers = secrecy.markers
    for value in [each for each in [*markers.markers, *secrecy.unsent] if each in lost and each.casefold() not in left]:
        secrecy.unsent.pop(value, None)
        if marker := markers.markers.pop(value, None):
            del markers.values[marker]
            markers.taken.add(marker)
            for identity in [key for key, first in markers.firsts.items() if first == marker]:
                del markers.firsts[identity]
                secrecy.settled.discard(identity)
    return secrecy
