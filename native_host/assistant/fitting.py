"""Decides what of a conversation goes into a model's context, and says what was left out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from native_host.assistant.conversation import Conversation
from native_host.assistant.flagging import Checked
from native_host.assistant.intake import Taken, unchecked_in
from native_host.errors import Fault, SidekeepError
from native_host.guards.fence import new_nonce
from native_host.guards.places import Places
from native_host.guards.provenance import Outside
from native_host.language import say
from native_host.privacy.exchange import Excerpt, Exchange, Window
from native_host.protocol.turns import Read, Receipt

Ranges = tuple[tuple[int, int], ...]

_ANSWER_TOKENS = 4096
_FRAMING_TOKENS = 120
"""For the lines of one fence, whose nonce is costly."""
_LEAST_EXCERPT_TOKENS = 100
_LABEL_TOKENS = 10
IMAGE_TOKENS = 1600
_CELL_COMMA = re.compile(r",(?![\s\d])")
_LOOKED_UP = ("memory", "library", "result")
"""These are sought anew for each question. Nobody attached them."""


@dataclass(frozen=True)
class Request:
    """A message that has been taken in."""

    text: str
    borrowed: tuple[str, ...]
    material: tuple[Taken, ...]


def tokens(text: str) -> int:
    """On the high side for prose in any script. If a server disagrees, the turn is fitted again."""
    return len(text.encode()) * 10 // 34 + 1


def extend(
    conversation: Conversation, request: Request, context: int, receipt: Receipt
) -> tuple[Conversation, Receipt]:
    """The conversation with a last exchange, as yet unanswered, that fits the context."""
    room = room_in(context) - tokens(conversation.head.system) - tokens(request.text)
    if room < 0:
        raise SidekeepError(
            Fault.CONTEXT_OVERFLOW, say("The message is too long for this model. Shorten it or pick another.")
        )
    summarised = conversation.summarised
    if 2 * (opening := opening_tokens(conversation, summarised)) > room:
        summarised = opening = 0
    room -= opening
    dialogue = [dialogue_tokens(exchange) for exchange in conversation.exchanges[summarised:]]
    fenced = [fenced_tokens(conversation.sources, each.excerpts) for each in conversation.exchanges[summarised:]]
    material = list(request.material)
    remembered = [taken for taken in material if taken.outside.source == "memory"]
    if remembered and room < (len(material) + 1) * (_FRAMING_TOKENS + _LEAST_EXCERPT_TOKENS):
        material = [taken for taken in material if taken not in remembered]
        receipt = replace(
            receipt, recalled=[], profile=[], notes=[*receipt.notes, say("There was no room for memory.")]
        )
    if all(taken.outside.source in _LOOKED_UP for taken in material):
        spare = room - sum(tokens(taken.outside.text) + _FRAMING_TOKENS for taken in material)
        material += _to_read_again(conversation, _window(dialogue, fenced, spare, summarised))
    sources = list(conversation.sources)
    for_dialogue = min(sum(dialogue), room // 4)
    excerpts = _excerpts(sources, material, request.text, room - for_dialogue)
    window = _window(dialogue, fenced, max(for_dialogue, room - fenced_tokens(sources, excerpts)), summarised)
    exchange = Exchange(new_nonce(), excerpts, request.text, request.borrowed, window)
    extended = replace(conversation, sources=tuple(sources), exchanges=(*conversation.exchanges, exchange))
    by_text = {taken.outside: taken for taken in material}
    receipt = replace(
        receipt,
        read=[
            _read(by_text[sources[each.source]], each) for each in excerpts if sources[each.source].source != "memory"
        ],
        warnings=[*(warning for taken in material for warning in taken.checked.warnings), *receipt.warnings],
        unchecked=unchecked_in(material) + receipt.unchecked,
        notes=receipt.notes + _reader_notes(material) + _notes(conversation, window, excerpts),
        fullness=_fullness(extended, window, context),
    )
    return extended, receipt


def room_in(context: int) -> int:
    """What is left of a context once the answer has its share."""
    return context - min(context // 4, _ANSWER_TOKENS)


def fullness(conversation: Conversation, context: int) -> float:
    """How much of its room the conversation takes as it stands. At 1, something has to be left out."""
    window, summarised = conversation.exchanges[-1].window, conversation.summarised
    starts = max(window.dialogue_from, summarised), max(window.fenced_from, summarised)
    return _fullness(conversation, Window(*starts, summarised), context)


def _fullness(conversation: Conversation, window: Window, context: int) -> float:
    return round(min(1.0, _taken_by(conversation, window) / room_in(context)), 3)


def opening_tokens(conversation: Conversation, summarised: int) -> int:
    """Of the summary of so many exchanges, with the first message."""
    summary = conversation.exchanges[summarised - 1].summary if summarised else None
    return tokens(conversation.exchanges[0].text) + tokens(summary.text) + _FRAMING_TOKENS if summary else 0


def size_of(conversation: Conversation) -> int:
    """The context that the last exchange takes up, with room for its answer."""
    size = _taken_by(conversation, conversation.exchanges[-1].window)
    return size + min(size // 3, _ANSWER_TOKENS)


def _taken_by(conversation: Conversation, window: Window) -> int:
    sources, exchanges = conversation.sources, conversation.exchanges
    size = tokens(conversation.head.system) + opening_tokens(conversation, window.summarised)
    size += sum(map(dialogue_tokens, exchanges[window.dialogue_from :]))
    return size + sum(fenced_tokens(sources, each.excerpts) for each in exchanges[window.fenced_from :])


def attached_to(conversation: Conversation, index: int) -> list[Taken]:
    """What a turn had attached, ready to be attached again."""
    return _attached(conversation, conversation.exchange(index).excerpts, conversation.turns[index].receipt)


def _attached(conversation: Conversation, excerpts: Sequence[Excerpt], receipt: Receipt) -> list[Taken]:
    attached: list[Taken] = []
    listed = (each for each in excerpts if conversation.sources[each.source].source != "memory")
    for excerpt, read in zip(listed, receipt.read, strict=False):
        if (outside := conversation.sources[excerpt.source]).source not in _LOOKED_UP:
            warnings = () if attached else tuple(each for each in receipt.warnings if each.attachment is not None)
            checked = Checked(excerpt.reasons, warnings, excerpt.failed_check == "patterns")
            attached.append(Taken(outside, checked, read.exposed))
    return attached


def _to_read_again(conversation: Conversation, window: Window) -> list[Taken]:
    """The latest attachments, if the model would not have them whole: a new question needs other passages."""
    for turn, index in reversed(list(enumerate(conversation.starts))):
        exchange, receipt = conversation.exchanges[index], conversation.turns[turn].receipt
        if receipt.read and (attached := _attached(conversation, exchange.excerpts, receipt)):
            whole = all(each.is_whole(conversation.sources[each.source]) for each in exchange.excerpts)
            seen = whole and index >= window.fenced_from
            return [] if seen else attached
    return []


def _excerpts(sources: list[Outside], material: Sequence[Taken], query: str, room: int) -> tuple[Excerpt, ...]:
    """Shares the room out: short texts go whole, and the long ones split what is left. It adds to `sources`."""
    sizes = [_size(taken.outside) for taken in material]
    room -= sum(_framing(taken.outside) for taken in material)
    shares = {}
    for rank, index in enumerate(sorted(range(len(material)), key=sizes.__getitem__)):
        shares[index] = min(sizes[index], room // (len(material) - rank))
        room -= shares[index]
    excerpts = []
    for index, taken in enumerate(material):
        ranges: Ranges = ((0, len(taken.outside.text)),)
        if shares[index] < sizes[index]:
            if shares[index] < _LEAST_EXCERPT_TOKENS:
                raise SidekeepError(Fault.CONTEXT_OVERFLOW, say("This model has no room for so much. Attach less."))
            ranges = _cut(taken.outside, query, shares[index], sizes[index])
        if taken.outside not in sources:
            sources.append(taken.outside)
        excerpt = taken.checked.excerpt(sources.index(taken.outside), ranges)
        excerpts.append(replace(excerpt, image=taken.outside.image))
    return tuple(dict.fromkeys(excerpts))


def ranges_within(outside: Outside, query: str, context: int) -> Ranges:
    """About what a model would be given of a text that has its context to itself."""
    size = _size(outside)
    return ((0, len(outside.text)),) if size <= context else _cut(outside, query, context, size)


def _size(outside: Outside) -> int:
    return tokens(outside.text) + _LABEL_TOKENS * len(outside.sections)


def _cut(outside: Outside, query: str, share: int, size: int) -> Ranges:
    """The passages that matter, within a share of tokens that also pays for their labels and for header rows."""
    from native_host.retrieval.passages import fit

    text, places = outside.text, Places(outside.text, outside.sections)
    passages = fit(text, query, len(text) * share // size * (9 if outside.sections else 10) // 10)
    if not outside.sections:
        return tuple((each.start, each.end) for each in passages)
    # The least relevant go first, and of those the ones nearest the end.
    passages.sort(key=lambda each: (-each.score, each.start))
    while True:
        ranges = places.with_headers(sorted((each.start, each.end) for each in passages))
        cost = _cost(text, places, ranges)
        if cost <= share or len(passages) <= 1:
            return ranges
        del passages[max(1, len(passages) * share // cost) :]


def _cost(text: str, places: Places, ranges: Ranges) -> int:
    stretches = (each for start, end in ranges for each in places.stretches(start, end))
    return sum(tokens(text[start:end]) + _LABEL_TOKENS * bool(label) for label, start, end in stretches)


def _window(dialogue: list[int], fenced: list[int], room: int, summarised: int) -> Window:
    """Old outside text goes first, oldest first, and only then old questions and answers.

    The sizes are those of the exchanges that follow the summarised ones.
    """
    excess, fenced_from, dialogue_from = sum(dialogue) + sum(fenced) - room, 0, 0
    while excess > 0 and fenced_from < len(fenced):
        excess, fenced_from = excess - fenced[fenced_from], fenced_from + 1
    while excess > 0 and dialogue_from < len(dialogue):
        excess, dialogue_from = excess - dialogue[dialogue_from], dialogue_from + 1
    return Window(summarised + dialogue_from, summarised + fenced_from, summarised)


def _reader_notes(material: Sequence[Taken]) -> list[str]:
    return list(dict.fromkeys(f"{each.outside.title}: {note}" for each in material for note in each.outside.notes))


def _notes(conversation: Conversation, window: Window, excerpts: Sequence[Excerpt]) -> list[str]:
    notes = []
    kept = {each.source for exchange in conversation.exchanges[window.fenced_from :] for each in exchange.excerpts}
    kept |= {each.source for each in excerpts}
    if any(index not in kept and each.source not in _LOOKED_UP for index, each in enumerate(conversation.sources)):
        notes.append(say("Earlier attachments no longer fit this model and were left out."))
    if window.summarised and window.summarised != conversation.exchanges[-1].window.summarised:
        notes.append(say("From here on, the model has a summary in place of the earlier turns."))
    if window.dialogue_from > window.summarised:
        notes.append(say("The start of the conversation no longer fits this model and was left out."))
    return notes


def dialogue_tokens(exchange: Exchange) -> int:
    calls = sum(tokens(call.arguments) for call in exchange.calls)
    return tokens(exchange.text) + tokens(exchange.answer) + calls + 10


def _framing(outside: Outside) -> int:
    return _FRAMING_TOKENS + tokens(outside.title) + tokens(outside.url) + IMAGE_TOKENS * bool(outside.image)


def fenced_tokens(sources: Sequence[Outside], excerpts: Sequence[Excerpt]) -> int:
    if not excerpts:
        return 0
    fenced = ((sources[each.source], each.ranges) for each in excerpts)
    return sum(_framing(each) + _cost(each.text, Places(each.text, each.sections), ranges) for each, ranges in fenced)


def _count_words(text: str) -> int:
    """The cells of a table count too, which have no spaces between them."""
    return len(_CELL_COMMA.sub(" ", text.replace(";", " ")).split())


def _read(taken: Taken, excerpt: Excerpt) -> Read:
    outside = taken.outside
    of_words = _count_words(outside.text)
    words = of_words if excerpt.is_whole(outside) else sum(map(_count_words, excerpt.pieces(outside)))
    return Read(outside.source, outside.title, outside.url, words, of_words, taken.exposed)
