"""Renders an answer while it arrives. Finished blocks are frozen, and only the tail is parsed again."""

import re
import time
from collections.abc import Callable, Container

from native_host.assistant.answer.parser import References, Restore, parse
from native_host.assistant.answer.render import build_blocks, render
from native_host.assistant.sums.calculator import Calculator
from native_host.assistant.sums.notation import without_open_calculation
from native_host.guards.links import LONGEST_ADDRESS, find_addresses
from native_host.protocol.answer import Node

# A longer tail is parsed again once it has grown by a share of itself, or after a rest many times as long as the
# last parse took. Either keeps the total work linear, and the second keeps a slow model's long list moving.
_SHORT_TAIL = 4000
_GROWTH_SHARE = 8
_REST = 15
_OPEN_LINK = re.compile(r"!?\[[^\[\]\n]{0,200}\]\([^\s()]{0,500}\Z")
_ADDRESS_END = re.compile(r"[)>]|[^\x00-\x7f…’]")
_LINE_END = re.compile(r"\r\n?|\n")


class AnswerStream:
    """`hold_back` gives the number of characters at the end of a text that may be half a marker.

    Without a `calculator`, a calculation knows no marker's value.
    """

    def __init__(
        self,
        restore: Restore,
        allowed: Container[str],
        hold_back: Callable[[str], int],
        calculator: Calculator | None = None,
    ) -> None:
        self._calculator = calculator
        self._restore = restore
        self._allowed = allowed
        self._hold_back = hold_back
        self._pieces: list[str] = []
        self._pieces_read = 0
        self._tail = ""
        self._unparsed = 0
        self._references: References = {}
        self._frozen = 0
        self._rested_at = 0.0
        self._tail_blocks: list[Node] = []

    def feed(self, text: str) -> None:
        self._pieces.append(text)

    def flush(self) -> tuple[int, list[Node]] | None:
        """How many of the blocks shown so far stay, and the blocks after them; None if nothing changed."""
        fresh = self._pieces[self._pieces_read :]
        self._pieces_read += len(fresh)
        self._tail += "".join(fresh)
        self._unparsed += sum(map(len, fresh))
        grown = self._unparsed * _GROWTH_SHARE >= len(self._tail) - _SHORT_TAIL
        if not self._unparsed or not (grown or time.monotonic() >= self._rested_at):
            return None
        self._unparsed = 0
        frozen, before = self._frozen, self._tail_blocks
        began = time.thread_time()
        blocks = self._render_tail()
        self._rested_at = time.monotonic() + _REST * (time.thread_time() - began)
        if blocks == before:
            return None
        same = 0
        while same < min(len(before), len(blocks)) and before[same] == blocks[same]:
            same += 1
        return frozen + same, blocks[same:]

    def finish(self, broken: set[str] | None = None) -> list[Node]:
        """The whole answer. It replaces all that was shown, since a late definition can change an early link."""
        return render("".join(self._pieces), self._restore, self._allowed, self._calculator, broken)

    def _render_tail(self) -> list[Node]:
        text = self._tail[: len(self._tail) - self._hold_back(self._tail)]
        text = without_open_calculation(_without_open_link(text))
        references = dict(self._references)
        tokens = parse(text, self._restore, references)
        blocks = build_blocks(tokens, self._restore, self._allowed, self._calculator)
        line_ends = [found.end() for found in _LINE_END.finditer(text)]
        starts = [token.map[0] for token in tokens if token.level == 0 and token.map]
        # A block is over once two whole lines of the next are there: it takes two to tell a table from more text.
        over = sum(start + 2 <= len(line_ends) for start in starts[1:])
        if over:
            self._tail = self._tail[line_ends[starts[over] - 1] :]
            self._frozen += over
            for label, reference in references.items():
                if reference["map"][0] < starts[over]:
                    self._references[label] = reference
        self._tail_blocks = blocks[over:]
        return blocks


def _without_open_link(text: str) -> str:
    """Half an invented address can spell one that was read, so an address waits until it has ended."""
    offset = max(0, len(text) - LONGEST_ADDRESS)
    if link := _OPEN_LINK.search(text, offset):
        return text[: link.start()]
    last_word = text[offset:][-1:].strip() and text[offset:].rsplit(maxsplit=1)[-1]
    for start, end in find_addresses(last_word):
        if not _ADDRESS_END.search(last_word, end):
            return text[: len(text) - len(last_word) + start]
    return text
