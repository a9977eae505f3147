"""A run as the model is sent it: every result beside its call, and old results left out to make room."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from native_host.assistant import fitting
from native_host.assistant.intake import Taken
from native_host.errors import Fault, SidekeepError
from native_host.guards.fence import new_nonce
from native_host.guards.provenance import Outside
from native_host.language import say
from native_host.privacy.exchange import Excerpt, Exchange, Window
from native_host.privacy.gate import Gate
from native_host.privacy.transcript import Tool
from native_host.providers.adapter import function_tools

_MOST_TOKENS = 100_000
"""Each step sends the whole run again, so a larger window would only cost more."""
_CALL_TOKENS, _LEAST_ROOM = 50, 500
_LONGEST_RESULT = 16_000
_NOTHING = Taken(Outside("tool", "", "public"))
_RESTARTED = "The task is under way. Its earlier steps are left out, to make room; these were the latest."


@dataclass(frozen=True)
class Result:
    words: str
    """Ours. They are neither fenced nor redacted, so they hold nothing of a page's and no restored value."""
    taken: Taken = _NOTHING
    part: tuple[int, int] | None = None
    """The characters of `taken` to send, if not all."""
    image: str = ""


@dataclass(frozen=True)
class Said:
    """A message of the user's, taken in."""

    text: str
    borrowed: tuple[str, ...] = ()


class Transcript:
    def __init__(self, gate: Gate, system: str, tools: Sequence[Tool], context: int) -> None:
        self.said: list[Said] = []
        self.sheddings = 0
        """Grows whenever the model loses sight of something."""
        self._gate = gate
        context = min(context, _MOST_TOKENS)
        fixed = fitting.tokens(system) + fitting.tokens(json.dumps(function_tools(tuple(tools))))
        self._room = context - min(context // 8, 4096) - fixed

    @property
    def result_room(self) -> int:
        """In characters. Three results fit side by side."""
        return max(_LEAST_ROOM, min(self._room, _LONGEST_RESULT))

    def add(self, results: Sequence[tuple[str, Result]], said: Sequence[Said]) -> None:
        """Opens the next step, with a result for each call's id; one without an id stands alone."""
        gate = self._gate
        excerpts = [self._excerpt(call, result) for call, result in results]
        # No API takes an image in a result, so it follows in a message of its own.
        pictures = [replace(each, call="", preface="The screenshot:") for each in excerpts if each.image]
        excerpts = [replace(each, image="") for each in excerpts] + pictures
        self.said += said
        window = gate.exchanges[-1].window if gate.exchanges else Window()
        gate.exchanges.append(_exchange(excerpts, said, window))

    def tighten(self) -> None:
        """For when the server has counted more tokens than were estimated."""
        self._room = min(self._room, self._size(self._gate.exchanges[-1].window.fenced_from)) * 3 // 5

    def fit(self, diary: Sequence[str]) -> None:
        """Sheds down to half at once, since each shedding costs the provider's cache. `diary` has a line a step."""
        exchanges = self._gate.exchanges
        shed = exchanges[-1].window.fenced_from
        if self._size(shed) <= self._room:
            return
        self.sheddings += 1
        while shed < len(exchanges) - 1 and self._size(shed) > self._room // 2:
            shed += 1
        exchanges[-1] = replace(exchanges[-1], window=Window(0, shed))
        if self._size(len(exchanges)) > self._room // 2 and len(exchanges) > 1:
            self._restart(diary)
        if (excess := self._size(len(exchanges) - 1) - self._room) > 0:
            self._cut(excess)

    def _excerpt(self, call: str, result: Result) -> Excerpt:
        outside, sources = result.taken.outside, self._gate.sources
        if outside not in sources:
            sources.append(outside)
        excerpt = result.taken.checked.excerpt(sources.index(outside), (result.part or (0, len(outside.text)),), call)
        return replace(excerpt, preface=result.words, image=result.image)

    def _size(self, shed: int) -> int:
        exchanges, sources = self._gate.exchanges, self._gate.sources
        kept = [excerpt for exchange in exchanges[shed:] for excerpt in exchange.excerpts]
        size = sum(fitting.dialogue_tokens(each) + _CALL_TOKENS * len(each.excerpts) for each in exchanges)
        size += sum(fitting.tokens(each.preface) + fitting.IMAGE_TOKENS * bool(each.image) for each in kept)
        return size + fitting.fenced_tokens(sources, kept)

    def _restart(self, diary: Sequence[str]) -> None:
        """Begins again from the user's words, the latest steps in brief, and the last results without their calls."""
        last = self._gate.exchanges[-1]
        lines: list[str] = []
        for line in reversed(diary):
            if sum(map(len, lines)) + len(line) > self._room // 2:
                break
            lines.insert(0, line)
        brief = self._excerpt("", Result(_RESTARTED, Taken(Outside("tool", "\n".join(lines), "private"))))
        excerpts = [brief, *(replace(each, call="") for each in last.excerpts if each.preface != _RESTARTED)]
        self._gate.exchanges[:] = [_exchange(excerpts, self.said, Window())]

    def _cut(self, excess: int) -> None:
        last, sources = self._gate.exchanges[-1], self._gate.sources
        size = sum(fitting.tokens(piece) for each in last.excerpts for piece in each.pieces(sources[each.source]))
        if excess >= size:
            raise SidekeepError(
                Fault.CONTEXT_OVERFLOW,
                say("This model's context is too small for the task. Give it more, or pick another."),
            )
        excerpts = tuple(
            replace(each, ranges=tuple((at, at + (end - at) * (size - excess) // size) for at, end in each.ranges))
            for each in last.excerpts
        )
        self._gate.remark(excerpts)


def _exchange(excerpts: Sequence[Excerpt], said: Sequence[Said], window: Window) -> Exchange:
    borrowed = tuple(piece for each in said for piece in each.borrowed)
    return Exchange(new_nonce(), tuple(excerpts), "\n\n".join(each.text for each in said), borrowed, window)
