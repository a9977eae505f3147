"""Finds the names of people and companies in a text."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from native_host.detect.folding import Folded
from native_host.detect.names import network
from native_host.detect.names.features import describe
from native_host.detect.names.renown import stays_readable
from native_host.detect.names.tokens import Tokens
from native_host.detect.spans import Kind, Span
from native_host.guards.provenance import Exposure

_LIKELY = 0.35
# A word that is surely a name in one place needs less evidence elsewhere in the text, and next to a name.
_SURE, _POSSIBLE = 0.9, 0.1
# A long text is read in pieces, to bound memory, each with a margin that is read only for context.
_PIECE, _MARGIN = 1 << 17, 512
_WORD = np.dtype([("start", np.intp), ("end", np.intp), ("key", np.uint32), ("person", "f4"), ("company", "f4")])
_WITHIN_NAME = re.compile(
    rb"(?: ?[-'&] ?|(?<=\b[A-Z]) ?\. ?|(?<=\bCo)\. |[ ./]|, (?=(?i:inc|ltd|ll[cp]|jr|s\.[al])\b))(?=\w)"
)
_LIST_OF_PARTNERS = re.compile(rb", [A-Z]\w{1,30} (?:and|und|et|y|&) ")
_LINK = re.compile(rb"(?:and|of|for|the|und|fur|et|y|e|i|de|del|du|des|la|le|von|van|der|den|zu|d|l)\Z")


def _possible_words(cased: bytes) -> np.ndarray:
    found = [np.empty(0, _WORD)]
    for start in range(0, len(cased), _PIECE):
        offset = max(start - _MARGIN, 0)
        tokens = Tokens(cased[offset : start + _PIECE + _MARGIN])
        if not len(tokens) or not len((features := describe(tokens)).candidates):
            continue
        chances, at = network.shipped().chances(features), features.candidates
        words = np.empty(len(at), _WORD)
        words["start"], words["end"] = tokens.starts[at] + offset, tokens.ends[at] + offset
        words["key"], words["person"], words["company"] = tokens.keys[at], chances[:, 1], chances[:, 2]
        own = (words["start"] >= start) & (words["start"] < start + _PIECE)
        found.append(words[own & (chances[:, 0] < 1 - _POSSIBLE)])
    return np.concatenate(found)


def _name_words(cased: bytes) -> np.ndarray:
    words = _possible_words(cased)
    chance = words["person"] + words["company"]
    long = words["end"] - words["start"] > 3
    chosen = (chance > _LIKELY) | long & np.isin(words["key"], words["key"][chance > _SURE], kind="sort")
    touching = words["start"][1:] - words["end"][:-1] == 1
    chosen[1:] |= touching & chosen[:-1] & (chance[1:] > 2 * _POSSIBLE)
    chosen[:-1] |= touching & chosen[1:] & (chance[:-1] > 2 * _POSSIBLE)
    return np.asarray(words[chosen])


def _names(cased: bytes) -> Iterator[tuple[int, int, Kind]]:
    """Joins words into names. A name never ends with a linking word."""
    first = last = reached = -1
    lean = 0.0
    for start, end, _, person, company in _name_words(cased).tolist():
        joined = first >= 0 and (
            _joins(cased, reached, start) or (company > person and lean < 0 and _are_partners(cased, reached, start))
        )
        if not joined:
            if last > first:
                yield first, last, Kind.PERSON if lean > 0 else Kind.COMPANY
            first, lean = start, 0.0
        reached, lean = end, lean + person - company
        if not _LINK.match(cased, start, end):
            last = end
    if last > first:
        yield first, last, Kind.PERSON if lean > 0 else Kind.COMPANY


def _joins(cased: bytes, end: int, start: int) -> bool:
    gap = _WITHIN_NAME.match(cased, end)
    return gap is not None and gap.end() == start


def _are_partners(cased: bytes, end: int, start: int) -> bool:
    return start == end + 2 and _LIST_OF_PARTNERS.match(cased, end) is not None


def find(view: Folded, exposure: Exposure) -> Iterable[Span]:
    return [
        view.span(start, end, kind)
        for start, end, kind in _names(view.cased)
        if exposure == "private" or not stays_readable(view, start, end, kind, exposure)
    ]
