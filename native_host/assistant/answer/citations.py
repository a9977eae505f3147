"""Citations as models write them, and as the filtered tree holds them."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from native_host.assistant.answer.markdown import text_of
from native_host.language import say
from native_host.protocol.answer import Node
from native_host.protocol.turns import Citation


class Cited(NamedTuple):
    """A place that an answer names, such as pages 3 to 4, or rows 12 to 30 of sheet 2."""

    unit: str
    first: int
    last: int
    within: str = ""


Resolve = Callable[[tuple[Cited, ...], str], list[int]]
"""Takes the places in one pair of brackets and the words before them. It gives their numbers, or none at all."""

PASSAGE = "passage"
_CLAIM_LENGTH = 300
_UNITS = dict.fromkeys(("p", "pp", "pg", "seite", "seiten", "página"), "page") | {"source": PASSAGE}
_BRACKETS = re.compile(r"\[([^\[\]\n]{1,80})\]|【([^【】\n]{1,80})】|\(([^\W\d][^()\[\]\n]{1,80})\)")
_PLACE = re.compile(
    r"\s*(?:([^\W\d_]{1,10})\.?\s?)?(\d{1,7})(?:\s?(?:[-‑–—]|to)\s?(\d{1,7}))?\s*(?:[,;]\s*(?:and\b)?|and\b|&|\Z)"
)
_OPEN = re.compile(r"(?:[\[【]|(?<!\])\((?!\d))(?:[^\W\d_]{0,10}\.?\s?)(?:\d[\w ,;.&‑–—-]{0,60})?\Z")
_VERBATIM = ("pre", "code", "a", "span")


def with_citations(node: Node, resolve: Resolve, before: str = "") -> Node:
    """A copy in which each place that resolves is a numbered span. Code and links stay as they are."""
    if node.tag in _VERBATIM:
        return node
    children: list[Node | str] = []
    for child in node.children:
        children += (
            _cited(child, resolve, before) if isinstance(child, str) else [with_citations(child, resolve, before)]
        )
        before = (before + " " + text_of([child]))[-_CLAIM_LENGTH:]
    return replace(node, children=children)


def open_citation(text: str) -> int:
    """How many characters at the end of a stream may be half a citation."""
    found = _OPEN.search(text, max(0, len(text) - 80))
    return len(found[0]) if found else 0


def numbers_in(content: Sequence[Node | str]) -> Iterator[int]:
    for child in content:
        if isinstance(child, Node):
            yield from [int(text_of([child]))] if child.style == "citation" else numbers_in(child.children)


def with_sources(blocks: Sequence[Node], citations: Sequence[Citation]) -> list[Node]:
    """The answer followed by what its numbers stand for, to copy or export."""
    if not citations:
        return list(blocks)
    lines = (f"[{each.number}] {', '.join(filter(None, (each.title, each.place, each.url)))}" for each in citations)
    return [*blocks, Node("p", [say("Sources:")]), Node("ul", [Node("li", [" ".join(line.split())]) for line in lines])]


def _cited(text: str, resolve: Resolve, before: str) -> Iterator[Node | str]:
    done = 0
    for found in _BRACKETS.finditer(text):
        if not (places := places_in(found[1] or found[2] or found[3])):
            continue
        claim = f"{before} {text[max(0, found.start() - _CLAIM_LENGTH) : found.start()]}"[-_CLAIM_LENGTH:]
        if numbers := resolve(tuple(places), claim):
            yield from filter(None, [text[done : found.start()]])
            yield from (Node("span", [str(number)], style="citation") for number in numbers)
            done = found.end()
    yield from filter(None, [text[done:]])


def places_in(written: str) -> list[Cited]:
    """Empty unless all of it reads as places. A bare number has the unit of the one before it."""
    places: list[Cited] = []
    at, unit, within = 0, PASSAGE, ""
    while at < len(written):
        if not (found := _PLACE.match(written, at)):
            return []
        if word := (found[1] or "").lower():
            unit = _UNITS.get(word) or _UNITS.get(word.removesuffix("s"), word.removesuffix("s"))
            if unit not in ("line", "row"):
                within = ""
            elif places and places[-1].unit not in ("line", "row"):
                section = places.pop()
                within = f"{section.unit} {section.first}"
        places.append(Cited(unit, int(found[2]), int(found[3] or found[2]), within))
        at = found.end()
    return places
