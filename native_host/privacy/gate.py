"""The one gate between a conversation and a model: redact, ask, fence."""

import asyncio
import re
from bisect import bisect_left, bisect_right
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal
from urllib.parse import urlsplit

from msgspec.structs import replace

from native_host.detect.spans import REASON_WORDS, Kind, Span
from native_host.errors import Fault, SidekeepError
from native_host.guards.cleaning import clean
from native_host.guards.fence import fence
from native_host.guards.provenance import Exposure, Outside
from native_host.privacy.cleared import GATE_SEAL, Cleared
from native_host.privacy.exchange import Excerpt, Exchange, Hidden, Secrecy, Wording
from native_host.privacy.redaction import hide, kind_of, locate, mask
from native_host.privacy.transcript import Destination, Message

GAP = "\n[…]\n"
CONTINUE = Message("user", "Continue your answer from exactly where it stopped. Repeat nothing and add no preamble.")

Choice = Literal["markers", "always", "cancel"]


@dataclass(frozen=True)
class _Text:
    """A text to redact, under the name that the user knows it by."""

    text: str
    exposure: Exposure
    where: str
    typed: bool = False
    borrowed: tuple[str, ...] = ()

    @cached_property
    def _breaks(self) -> list[int]:
        return [found.start() for found in re.finditer("\n", self.text)]

    def place(self, offset: int) -> str:
        return f"{self.where}, line {bisect_left(self._breaks, offset) + 1}" if self._breaks else self.where


class Gate:
    """Words a conversation for one destination. It changes copies only, so a refused request leaves no trace."""

    def __init__(
        self, sources: Sequence[Outside], exchanges: Sequence[Exchange], secrecy: Secrecy, local: bool
    ) -> None:
        self.exchanges = list(exchanges)
        self.secrecy = secrecy.copy()
        self.basis = "local" if local else "cloud"
        self.hidden: dict[str, Hidden] = {}
        """The values that this request is the first to carry, or carries again, by marker."""
        self._sources = sources
        self._local = local
        self._spans: dict[_Text, list[Span]] = {}
        self._unsettled: dict[str, Hidden] = {}

    def redact(self) -> None:
        """Words each turn in the window that has no wording for this basis yet."""
        unworded = [index for index, exchange in enumerate(self.exchanges) if self.basis not in exchange.sent]
        due = [index for index in unworded if index >= self.exchanges[-1].window.dialogue_from]
        if due and not self._local:
            # Turns that no longer fit are read too: one may hold the only cue for a value that a later answer repeats.
            texts = list(dict.fromkeys(text for index in unworded for text in self._texts(self.exchanges[index])))
            marked = {value: kind for marker, value in self.secrecy.markers.values.items() if (kind := kind_of(marker))}
            found = locate([(text.text, text.exposure) for text in texts], self.secrecy.unsent | marked)
            self._spans = dict(zip(texts, found, strict=True))
        for index in due:
            exchange = self.exchanges[index]
            self.exchanges[index] = replace(exchange, sent={**exchange.sent, self.basis: self._word(exchange)})
        for text, spans in self._spans.items():
            for span in spans:
                if (value := text.text[span.start : span.end]) not in self.secrecy.markers.markers:
                    self.secrecy.unsent[value] = span.kind

    async def clear(
        self, destination: Destination, system: str, ask: Callable[[list[Hidden]], Awaitable[Choice]]
    ) -> Cleared:
        """The request for the last turn; if that has an answer already, the request to continue it."""
        if destination.local != self._local:
            raise ValueError("the conversation was worded for another destination")
        await asyncio.to_thread(self.redact)
        questions = [hidden for key, hidden in self._unsettled.items() if key not in self.secrecy.settled]
        if questions and not self.secrecy.always:
            choice = await ask(questions)
            if choice == "cancel":
                raise SidekeepError(Fault.CANCELLED, "Nothing was sent.")
            self.secrecy.always = choice == "always"
        self.secrecy.settled.update(self._unsettled)
        self.exchanges[-1] = replace(self.exchanges[-1], basis=self.basis)
        messages = messages_of(self.exchanges)
        if messages[-1].role == "assistant":
            messages.append(CONTINUE)
        return Cleared(GATE_SEAL, destination, system, tuple(messages))

    def record(self, reply: Message) -> None:
        """Appends the model's reply to the last turn, whose wordings for any other basis are then out of date."""
        if not reply.text:
            return
        last = self.exchanges[-1]
        wording = last.sent[self.basis]
        dialogue = (*wording.dialogue, *([CONTINUE] if wording.dialogue[-1].role == "assistant" else []), reply)
        said = "".join(message.text for message in dialogue if message.role == "assistant")
        answer = clean(said if self._local else self.secrecy.markers.restore(said))
        self.exchanges[-1] = replace(last, answer=answer, sent={self.basis: Wording(wording.fenced, dialogue)})

    def _texts(self, exchange: Exchange) -> Iterator[_Text]:
        for excerpt in exchange.excerpts:
            yield from _texts_of(self._sources[excerpt.source])
        yield from _dialogue_of(exchange)

    def _word(self, exchange: Exchange) -> Wording:
        fenced = tuple(Message("user", self._fence(exchange.nonce, excerpt)) for excerpt in exchange.excerpts)
        question, answer = (self._hide(text, 0, len(text.text)) for text in _dialogue_of(exchange))
        return Wording(fenced, (Message("user", question), *([Message("assistant", answer)] if answer else [])))

    def _fence(self, nonce: str, excerpt: Excerpt) -> str:
        outside = self._sources[excerpt.source]
        title, url, body = _texts_of(outside)
        lines = [
            f"{label}: {self._hide(text, 0, len(text.text))}"
            for label, text in (("Title", title), ("Address", url))
            if text.text
        ]
        lines.append(GAP.join(self._hide(body, start, end) for start, end in excerpt.ranges))
        remarks = [f"warning: it {REASON_WORDS[reason]}" for reason in excerpt.reasons]
        if not excerpt.is_whole(outside):
            remarks.append("excerpts only")
        return fence(nonce, outside.source, "\n".join(lines), remarks)

    def _hide(self, text: _Text, start: int, end: int) -> str:
        if self._local:
            return text.text[start:end]
        spans = self._spans[text]
        inside = spans[
            bisect_right(spans, start, key=lambda span: span.end) : bisect_right(
                spans, end - 1, key=lambda span: span.start
            )
        ]
        if inside:
            # A cut through a value takes the whole value, which then goes as its marker.
            start, end = min(start, inside[0].start), max(end, inside[-1].end)
        shifted = (Span(span.start - start, span.end - start, span.kind) for span in inside)
        redacted = hide(text.text[start:end], shifted, self.secrecy.markers)
        self._note(text, inside)
        return redacted

    def _note(self, text: _Text, spans: list[Span]) -> None:
        for span in spans:
            value = text.text[span.start : span.end]
            marker = self.secrecy.markers.markers[value]
            if marker not in self.hidden:
                self.hidden[marker] = Hidden(marker, span.kind, mask(span.kind, value), text.place(span.start))
            key = "".join(filter(str.isalnum, value.casefold()))
            if text.typed and span.kind is not Kind.SECRET and not any(value in piece for piece in text.borrowed):
                self.secrecy.settled.add(key)
            else:
                self._unsettled.setdefault(key, self.hidden[marker])


def messages_of(exchanges: Sequence[Exchange]) -> list[Message]:
    """The sent transcript as of the last of these turns."""
    last = exchanges[-1]
    messages: list[Message] = []
    for index in range(last.window.dialogue_from, len(exchanges)):
        exchange = exchanges[index]
        wording = exchange.sent[last.basis]
        if index >= last.window.fenced_from:
            messages += wording.fenced
        # Signed reasoning is valid only after the very messages that it followed.
        same_prefix = (exchange.basis, exchange.window) == (last.basis, last.window)
        for message in wording.dialogue:
            # A page can have the model spell a control token or a fence, which must not return as structure.
            text = clean(message.text) if message.role == "assistant" else message.text
            messages.append(replace(message, text=text, signed=message.signed if same_prefix else None))
    return messages


def name_of(outside: Outside) -> str:
    """Names a source without its title, which may itself hold a value."""
    if outside.source == "memory":
        return "your memory"
    host = urlsplit(outside.url).hostname
    return f"the {'pasted text' if outside.source == 'paste' else outside.source}" + (f" at {host}" if host else "")


def _texts_of(outside: Outside) -> tuple[_Text, _Text, _Text]:
    name = name_of(outside)
    return (
        _Text(outside.title, outside.exposure, f"the title of {name}"),
        _Text(outside.url, outside.exposure, f"the address of {name}"),
        _Text(outside.text, outside.exposure, name, typed=outside.source == "memory"),
    )


def _dialogue_of(exchange: Exchange) -> tuple[_Text, _Text]:
    return (
        _Text(exchange.text, "private" if exchange.borrowed else "typed", "your message", True, exchange.borrowed),
        _Text(exchange.answer, "private", "an earlier answer"),
    )
