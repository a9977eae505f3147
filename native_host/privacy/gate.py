"""The one gate between a conversation and a model: redact, ask, fence."""

import asyncio
import hashlib
from bisect import bisect_right
from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import partial
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from native_host.detect.spans import REASON_WORDS, Kind, Reason, Span
from native_host.errors import Fault, SidekeepError
from native_host.guards.cleaning import clean
from native_host.guards.fence import fence, new_nonce
from native_host.guards.places import Places, without_labels
from native_host.guards.provenance import Outside
from native_host.language import say
from native_host.privacy.arguments import change_arguments
from native_host.privacy.cleared import GATE_SEAL, Cleared
from native_host.privacy.exchange import LOCAL, Excerpt, Exchange, Hidden, Secrecy, Summary, Tally, Window, Wording
from native_host.privacy.known import Known, Rules
from native_host.privacy.markers import MARKER_SHAPE
from native_host.privacy.passages import Passage, argument, dialogue_of, exposure_now, opening_of, passages_of
from native_host.privacy.redaction import hide, marked
from native_host.privacy.showing import Sighting, first_of, tally
from native_host.privacy.spelling import handle_of, identity
from native_host.privacy.studies import locate_in
from native_host.privacy.transcript import Destination, Message, Tool

GAP = "\n[…]\n"
CONTINUE = Message("user", "Continue your answer from exactly where it stopped. Repeat nothing and add no preamble.")
SHED = "This result is left out now, to make room."
SUMMARISED = "The turns that followed my first message are left out. This is a summary of them:"
_ELSEWHERE = "elsewhere"
_NEVER_A_STRANGERS = (Kind.SECRET, Kind.PERSON, Kind.COMPANY, Kind.AMOUNT)
"""A public page has a name or an amount hidden only if it is known from elsewhere."""

Choice = Literal["markers", "always", "cancel"]


class Question(NamedTuple):
    found: list[Hidden]
    counts: list[Tally]
    sites: list[str]
    pictures: int = 0
    """How many attached pictures are new to this model. A local model raises the question too, with nothing else."""


Ask = Callable[[Question], Awaitable[Choice]]


async def never_ask(_: Question) -> Choice:
    """For a side request, which the user is not waiting for: one that would need a question is not sent."""
    raise _unagreed()


def _unagreed() -> SidekeepError:
    return SidekeepError(
        Fault.REFUSED, say("This would send private values that you have not agreed to. Nothing was sent.")
    )


class Gate:
    """Words a conversation for one destination. It changes copies only, so a refused request leaves no trace."""

    def __init__(
        self, sources: Sequence[Outside], exchanges: Sequence[Exchange], secrecy: Secrecy, rules: Rules, local: bool
    ) -> None:
        self.exchanges = list(exchanges)
        self.secrecy = secrecy.copy()
        self.basis = LOCAL if local else _cloud_basis(sources, secrecy, rules)
        self.hidden: dict[str, Sighting] = {}
        """The values that this request is the first to carry, or carries again, by identity."""
        self.sources = list(sources)
        self.agreed_images: set[str] = set()
        """The screenshots that the user has agreed to send to a cloud model."""
        self._local = local
        self._sites = rules.choices.exposure_on
        self.known = Known(rules, secrecy.revealed, "" if local else self._published())
        self._spans: dict[Passage, list[Span]] = {}
        self._unsettled: dict[str, Sighting] = {}

    def redact(self) -> None:
        """Words each turn in the window that has no wording for this basis yet."""
        unworded = [index for index, exchange in enumerate(self.exchanges) if self.basis not in exchange.sent]
        due = [index for index in unworded if index >= self.exchanges[-1].window.dialogue_from]
        summary = _summary_in(self.exchanges)
        opening = (
            opening_of(self.exchanges[0], summary, self._local) if summary and self.basis not in summary.sent else ()
        )
        if (due or opening) and not self._local:
            # Turns that no longer fit are read too: one may hold the only cue for a value that a later answer repeats.
            read = (each for index in unworded for each in self._passages(self.exchanges[index]))
            passages = list(dict.fromkeys([*read, *opening]))
            self.known.learn(marked(self.secrecy.markers) | self.secrecy.unsent)
            self._spans, self.known = locate_in(passages, self.known, self.secrecy.revealed)
        if summary and opening:
            self._word_summary(summary, opening)
        for index in due:
            exchange = self.exchanges[index]
            self.exchanges[index] = replace(exchange, sent={**exchange.sent, self.basis: self._word(exchange)})
        if self._spans:
            self.secrecy.unsent = self.known.unmarked(self.secrecy.markers)

    async def clear(
        self,
        destination: Destination,
        system: str,
        ask: Ask,
        tools: Sequence[Tool] = (),
        *,
        plain: bool = False,
        brief: bool = False,
    ) -> Cleared:
        """The request for the last turn; if that has an answer already, the request to continue it.

        A `plain` request is for a model that takes no tools: it leaves out earlier calls and their results too.
        A `brief` one is a side request, for which a local model may be given a cloud model's wording.
        """
        if destination.local != self._local and not (brief and destination.local):
            raise ValueError("the conversation was worded for another destination")
        await asyncio.to_thread(self.redact)
        pictures = self._pictures(destination)
        if question := self._question(destination.provider, len(pictures.keys() - self.secrecy.pictures)):
            choice = await ask(question)
            if choice == "cancel":
                raise SidekeepError(Fault.CANCELLED, say("Nothing was sent."))
            self.secrecy.always |= choice == "always" and bool(question.counts)
        self.secrecy.pictures.update(pictures)
        self.secrecy.settled.update(self._unsettled)
        self.exchanges[-1] = replace(self.exchanges[-1], basis=self.basis)
        messages = messages_of(self.exchanges)
        agreed = {"", *self.agreed_images, *pictures.values()}
        if not self._local and any(each.image not in agreed for each in messages):
            raise SidekeepError(Fault.REFUSED, say("You have not agreed to send a picture to a cloud model."))
        if plain:
            tools = ()
            messages = [
                Message(each.role, each.text) if each.tool_calls else each
                for each in messages
                if each.text and each.role != "tool"
            ]
        if messages[-1].role == "assistant":
            messages.append(CONTINUE)
        return Cleared(GATE_SEAL, destination, system, tuple(messages), tuple(tools), brief)

    async def ensure_unasked(self, provider: str) -> None:
        """Refuses unless this provider could have had the whole conversation without a question.

        What the user agreed to was for another, and an answer may tell of anything that came before it.
        """
        unworded = [
            replace(each, basis=_ELSEWHERE, sent={_ELSEWHERE: each.sent[each.basis]})
            if each.went_to_cloud
            else replace(each, sent={})
            for each in self.exchanges
        ]
        unworded[-1] = replace(unworded[-1], window=Window())
        secrecy = replace(self.secrecy, settled=set(), always=False)
        gate = Gate(self.sources, unworded, secrecy, self.known.rules, local=False)
        await asyncio.to_thread(gate.redact)
        if secrecy.revealed or gate._question(provider, len(secrecy.pictures)):
            raise _unagreed()

    def aside(self, exchange: Exchange) -> "Gate":
        """For a side request about the same sources, which hides all that this one does and changes nothing in it."""
        return Gate(self.sources, [exchange], self.secrecy, self.known.rules, self._local)

    def remark(self, excerpts: tuple[Excerpt, ...]) -> None:
        """Changes what the fences of the last exchange say. It must not have been sent, and is to be cleared again."""
        self.exchanges[-1] = replace(self.exchanges[-1], excerpts=excerpts, sent={}, basis="")

    def record(self, reply: Message) -> None:
        """Appends the model's reply to the last turn, whose wordings for any other basis are then out of date."""
        if not reply.text and not reply.tool_calls:
            return
        last = self.exchanges[-1]
        wording = last.sent[self.basis]
        continued = [CONTINUE] if wording.dialogue and wording.dialogue[-1].role == "assistant" else []
        wording = Wording(wording.fenced, (*wording.dialogue, *continued, reply))
        restore = str if self._local else self.secrecy.markers.restore
        calls = tuple(
            replace(call, arguments=change_arguments(call.arguments, lambda _, text: restore(text)))
            for call in reply.tool_calls
        )
        self.exchanges[-1] = replace(last, answer=clean(restore(wording.said)), calls=calls, sent={self.basis: wording})

    def add_step(self, results: Sequence[Outside], excerpts: tuple[Excerpt, ...]) -> None:
        """Opens the next step of the turn, with a cleaned result for each call that was just recorded."""
        self.sources += results
        self.exchanges.append(Exchange(new_nonce(), excerpts, "", (), self.exchanges[-1].window))

    def _pictures(self, destination: Destination) -> dict[str, str]:
        """The attached pictures that the request carries, by a digest that holds for this destination alone."""
        window = self.exchanges[-1].window
        carried = self.exchanges[max(window.dialogue_from, window.fenced_from) :]
        images = (self.sources[each.source].image for exchange in carried for each in exchange.excerpts if each.image)
        named = destination.provider, destination.model, destination.local
        return {hashlib.sha256(msgspec.json.encode((named, image))).hexdigest(): image for image in images if image}

    def _question(self, provider: str, pictures: int) -> Question | None:
        trusted = {each.site for each in self.known.rules.choices.consents if each.provider == provider}
        settled = self.secrecy.settled
        open_ = [
            each
            for key, each in self._unsettled.items()
            # A surname may have been settled before the whole name was known.
            if key not in settled and each.site not in trusted and identity(each.kind, each.value) not in settled
        ]
        if self.secrecy.always or not open_:
            return Question([], [], [], pictures) if pictures else None
        sites = [site for site in dict.fromkeys(each.site for each in open_) if site]
        return Question([each.hidden() for each in first_of(open_)], tally(open_), sites, pictures)

    def _published(self) -> str:
        return "\n".join(
            message.text
            for exchange in self.exchanges
            if exchange.went_to_cloud
            for excerpt, message in zip(exchange.excerpts, exchange.sent[exchange.basis].fenced, strict=True)
            if exposure_now(self.sources[excerpt.source], self._sites) in ("public", "shop")
        )

    def _passages(self, exchange: Exchange) -> Iterator[Passage]:
        for excerpt in exchange.excerpts:
            yield from passages_of(self.sources[excerpt.source], self._sites)
        yield from dialogue_of(exchange, self._local)
        arguments: list[Passage] = []

        def collect(name: str, text: str) -> str:
            arguments.append(argument(name, text, exchange))
            return text

        for call in exchange.calls:
            change_arguments(call.arguments, collect)
        yield from arguments

    def _word(self, exchange: Exchange) -> Wording:
        fenced = tuple(
            Message("tool" if each.call else "user", self._fence(exchange.nonce, each), (), each.call, image=each.image)
            for each in exchange.excerpts
        )
        question, answer = (self._hide(each, 0, len(each.text)) for each in dialogue_of(exchange, self._local))
        calls = tuple(
            replace(call, arguments=change_arguments(call.arguments, partial(self._hide_argument, exchange)))
            for call in exchange.calls
        )
        asked = [Message("user", question)] if question or not any(each.call for each in exchange.excerpts) else []
        return Wording(fenced, (*asked, *([Message("assistant", answer, calls)] if answer or calls else [])))

    def _word_summary(self, summary: Summary, opening: Sequence[Passage]) -> None:
        goal, body = (self._hide(each, 0, len(each.text)) for each in opening)
        fenced = fence(summary.nonce, "summary", body, _remarks(summary.reasons, summary.failed_check))
        messages = Message("user", goal), Message("user", f"{SUMMARISED}\n{fenced}")
        index = self.exchanges[-1].window.summarised - 1
        worded = replace(summary, sent={**summary.sent, self.basis: messages})
        self.exchanges[index] = replace(self.exchanges[index], summary=worded)

    def _fence(self, nonce: str, excerpt: Excerpt) -> str:
        outside = self.sources[excerpt.source]
        title, url, body = passages_of(outside, self._sites)
        if excerpt.preface and not (title.text or url.text or body.text):
            return excerpt.preface
        lines = [
            f"{label}: {self._hide(passage, 0, len(passage.text))}"
            for label, passage in (("Title", title), ("Address", url))
            if passage.text
        ]
        places = Places(outside.text, outside.sections)
        lines.append(GAP.join(self._labelled(body, places, start, end) for start, end in excerpt.ranges))
        remarks = _remarks(excerpt.reasons, bool(excerpt.failed_check))
        if not excerpt.is_whole(outside):
            remarks.append("excerpts only")
        fenced = fence(nonce, outside.source, "\n".join(lines), remarks)
        return f"{excerpt.preface}\n{fenced}" if excerpt.preface else fenced

    def _labelled(self, body: Passage, places: Places, start: int, end: int) -> str:
        if not body.sections:
            return self._hide(body, start, end)
        lines = []
        for stretch in places.stretches(start, end):
            lines += [stretch.label, without_labels(self._hide(body, stretch.start, stretch.end))]
        return "\n".join(filter(None, lines))

    def _hide_argument(self, exchange: Exchange, name: str, text: str) -> str:
        passage = argument(name, text, exchange)
        return self._hide(passage, len(passage.text) - len(text), len(passage.text))

    def _hide(self, passage: Passage, start: int, end: int) -> str:
        if self._local:
            return passage.text[start:end]
        spans = self._spans[passage]
        first = bisect_right(spans, start, key=lambda span: span.end)
        inside = spans[first : bisect_right(spans, end - 1, key=lambda span: span.start)]
        if passage.exposure is None:
            taken = {at for found in MARKER_SHAPE.finditer(passage.text) for at in range(*found.span())}
            inside = [span for span in inside if taken.isdisjoint(range(span.start, span.end))]
        if inside:
            # A cut through a value takes the whole value, which then goes as its marker.
            start, end = min(start, inside[0].start), max(end, inside[-1].end)
        shifted = [Span(span.start - start, span.end - start, span.kind) for span in inside] if start else inside
        redacted = hide(passage.text[start:end], shifted, self.secrecy.markers, self.known, bool(passage.exposure))
        self._note(passage, inside)
        return redacted

    def _note(self, passage: Passage, spans: list[Span]) -> None:
        met: set[str] = set()
        for span in spans:
            if (value := passage.text[span.start : span.end]) in met:
                continue
            met.add(value)
            key = self.known.identity(span.kind, value)
            sighting = Sighting(self.secrecy.markers.markers[value], span.kind, value, key, passage, span.start)
            self.hidden.setdefault(key, sighting)
            typed = passage.typed and not any(value in piece for piece in passage.borrowed)
            # An own term is hidden on the user's own orders.
            if span.kind is Kind.TERM or passage.exposure is None or (typed and span.kind is not Kind.SECRET):
                self.secrecy.settled.add(key)
            elif not (passage.anyones and self._is_a_strangers(span.kind, value)):
                self._unsettled.setdefault(key, sighting)

    def _is_a_strangers(self, kind: Kind, value: str) -> bool:
        """Such a value is not settled either, so a private page that shows it later still raises the question."""
        others = (each for each in self.sources if each.source != "result")
        return kind not in _NEVER_A_STRANGERS and not any(value in each.text for each in others)


def _remarks(reasons: Sequence[Reason], failed_check: bool) -> list[str]:
    return [f"warning: it {REASON_WORDS[reason]}" for reason in reasons] + ["not checked"] * failed_check


def _summary_in(exchanges: Sequence[Exchange]) -> Summary | None:
    """The one that the last exchange follows, unless it has been dropped since."""
    count = exchanges[-1].window.summarised
    return exchanges[count - 1].summary if count else None


def messages_of(exchanges: Sequence[Exchange]) -> list[Message]:
    """The sent transcript as of the last of these turns."""
    last = exchanges[-1]
    summary = _summary_in(exchanges)
    messages = list(summary.sent.get(last.basis, ()) if summary else ())
    for index in range(last.window.dialogue_from, len(exchanges)):
        exchange = exchanges[index]
        wording = exchange.sent[last.basis]
        if index >= last.window.fenced_from:
            messages += wording.fenced
        elif index > last.window.dialogue_from:
            # A call without a result makes the request invalid.
            messages += [Message("tool", SHED, (), each.call) for each in exchange.excerpts if each.call]
        # Signed reasoning is valid only after the very messages that it followed.
        same_prefix = (exchange.basis, exchange.window) == (last.basis, last.window)
        for message in wording.dialogue:
            # A page can have the model spell a control token or a fence, which must not return as structure.
            text = clean(message.text) if message.role == "assistant" else message.text
            messages.append(replace(message, text=text, signed=message.signed if same_prefix else None))
    return messages


def _cloud_basis(sources: Sequence[Outside], secrecy: Secrecy, rules: Rules) -> str:
    """Changes with whatever changes what is hidden, and the past is then worded anew."""
    choices = rules.choices
    tightened = [
        index for index, source in enumerate(sources) if exposure_now(source, choices.exposure_on) != source.exposure
    ]
    decisive = sorted(choices.hide), sorted(choices.never_hide), sorted(secrecy.revealed), tightened
    return f"cloud-{handle_of(msgspec.json.encode(decisive).decode())}"
