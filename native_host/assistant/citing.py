"""Checks an answer's citations against what the model was given, and finds the passage for each."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from msgspec.structs import replace

from native_host.assistant.answer.citations import PASSAGE, Cited, numbers_in, places_in, with_citations
from native_host.assistant.conversation import Conversation
from native_host.guards.places import Places, Stretch
from native_host.guards.provenance import Outside
from native_host.guards.spaces import SPACES
from native_host.protocol.answer import Node
from native_host.protocol.turns import Citation

_LONGEST_PASSAGE = 1500
_MOST_CITATIONS = 100
_WIDEST_RANGE = 12
_LINES_AFTER = 4
_COUNTED = ("line", "row")


class _Given(NamedTuple):
    """What the model was given of one place in one source."""

    source: int
    ranges: tuple[tuple[int, int], ...]


def numbered(conversation: Conversation) -> Conversation:
    """Puts each passage's number before its fence in the last exchange, where no text can forge it."""
    numbers = {source: number for number, source in enumerate(_passages(conversation.sources), 1)}
    *earlier, last = conversation.exchanges
    excerpts = tuple(
        replace(each, preface=f"Passage [{numbers[each.source]}]:") if each.source in numbers else each
        for each in last.excerpts
    )
    return replace(conversation, exchanges=(*earlier, replace(last, excerpts=excerpts)))


def _passages(sources: Sequence[Outside]) -> list[int]:
    """The sources that are cited by number. Each keeps its own for the whole conversation."""
    return [index for index, source in enumerate(sources) if source.source in ("library", "result")]


class Citer:
    """The citations of one answer. A number never changes while the answer streams."""

    def __init__(self, conversation: Conversation) -> None:
        self._sources, self._exchanges = conversation.sources, conversation.exchanges
        self._passages = _passages(self._sources)
        self.active = SPACES[conversation.head.space].cites and any(source.sections for source in self._sources)
        self._numbers: dict[tuple[int, str, str], int] = {}
        self._citations: dict[int, Citation] = {}
        self._resolve = cache(self._numbers_for)
        self._places = cache(lambda source: Places(self._sources[source].text, self._sources[source].sections))

    def cite(self, blocks: list[Node]) -> list[Node]:
        return [with_citations(block, self._resolve) for block in blocks] if self.active else blocks

    def citations_in(self, blocks: list[Node]) -> list[Citation]:
        return [self._citations[number] for number in sorted(set(numbers_in(blocks)))]

    def _numbers_for(self, places: tuple[Cited, ...], claim: str) -> list[int]:
        if any(not 0 <= each.last - each.first < _WIDEST_RANGE for each in places if each.unit not in _COUNTED):
            return []
        candidates = [self._candidates(single) for each in places for single in _singles(each)]
        if not all(candidates) or len(self._numbers) >= _MOST_CITATIONS:
            return []
        # Two files both have a page 3. The words before the citation tell which is meant, or else the later file is.
        chosen = (max(reversed(each), key=lambda given: _shared(claim, self._text(given))) for each in candidates)
        return list(dict.fromkeys(self._number(given, claim) for given in chosen))

    def _candidates(self, cited: Cited) -> list[_Given]:
        if cited.unit == PASSAGE:
            if not 1 <= cited.first <= len(self._passages):
                return []
            source = self._passages[cited.first - 1]
            return [_Given(source, ((0, len(self._sources[source].text)),))]
        found: dict[tuple[int, str], list[tuple[int, int]]] = {}
        name = f"{cited.unit} {cited.first}"
        for source, begins, stretch in self._stretches:
            if cited.unit not in _COUNTED:
                if name in (begins.within, f"{begins.unit} {begins.first}"):
                    found.setdefault((source, ""), []).append((stretch.start, stretch.end))
            elif lines := _lines(self._sources[source].text, stretch, begins, cited):
                found.setdefault((source, begins.within), []).append(lines)
        return [_Given(source, tuple(ranges)) for (source, _), ranges in found.items()]

    @cached_property
    def _stretches(self) -> list[tuple[int, Cited, Stretch]]:
        """Each labelled piece that a fence has held, with its source and the place at which it begins."""
        given: dict[int, list[tuple[int, int]]] = {}
        for excerpt in (each for exchange in self._exchanges for each in exchange.excerpts):
            given.setdefault(excerpt.source, []).extend(excerpt.ranges)
        return [
            (source, begins, stretch)
            for source, ranges in given.items()
            for start, end in _merged(ranges)
            for stretch in self._places(source).stretches(start, end)
            for begins in places_in(stretch.label[1:-1])
        ]

    def _text(self, given: _Given) -> str:
        return "\n…\n".join(self._sources[given.source].text[start:end].strip("\n") for start, end in given.ranges)

    def _number(self, given: _Given, claim: str) -> int:
        outside, text = self._sources[given.source], _bounded(self._text(given), claim)
        if given.source in self._passages:
            number, place = self._passages.index(given.source) + 1, outside.sections[0].name
        else:
            place = self._places(given.source).of(given.ranges[0][0], given.ranges[-1][1])
            number = self._numbers.setdefault((given.source, place, text), len(self._passages) + len(self._numbers) + 1)
        self._citations.setdefault(number, Citation(number, outside.title, outside.url, place, text))
        return number


def _singles(cited: Cited) -> list[Cited]:
    """Each page of a range is a citation of its own, while a range of lines is one."""
    if cited.unit in _COUNTED:
        return [cited]
    return [Cited(cited.unit, number, number) for number in range(cited.first, cited.last + 1)]


def _merged(ranges: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    start = end = 0
    for left, right in sorted(ranges):
        if left > end + 1:
            yield start, end
            start = left
        end = max(end, right)
    yield start, end


def _lines(text: str, stretch: Stretch, begins: Cited, cited: Cited) -> tuple[int, int] | None:
    """The cited lines, if the stretch holds the first."""
    number = begins.first
    if cited.unit != begins.unit or cited.within not in ("", begins.within):
        return None
    if not number <= cited.first <= min(cited.last, number + text.count("\n", stretch.start, stretch.end - 1)):
        return None
    lines = text[stretch.start : stretch.end].split("\n")
    first, last = cited.first - number, cited.last - number + 1
    if cited.first == cited.last:
        # A model that repeats a label may mean anything under it, and a line of code says little alone.
        last = len(lines) if not first else last + _LINES_AFTER * (cited.unit == "line")
    start = stretch.start + sum(map(len, lines[:first])) + first
    return start, start + len("\n".join(lines[first:last]))


def _shared(claim: str, text: str) -> int:
    from native_host.retrieval.keywords import terms

    folded = text.casefold()
    return sum(term in folded for term in set(terms(claim)))


def _bounded(text: str, claim: str) -> str:
    """Of a long passage, the part that shares most words with the claim."""
    if len(text) <= _LONGEST_PASSAGE:
        return text
    from native_host.retrieval.passages import best_match

    start, end, _ = best_match(text, claim)
    start = max(0, min((start + end - _LONGEST_PASSAGE) // 2, len(text) - _LONGEST_PASSAGE))
    end = start + _LONGEST_PASSAGE
    return "…" * (start > 0) + text[start:end] + "…" * (end < len(text))
