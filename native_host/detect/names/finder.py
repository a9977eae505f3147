"""Finds the names of people and companies in a text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from native_host.detect.folding import Folded, Indices
from native_host.detect.names import network
from native_host.detect.names.cells import HiddenCells
from native_host.detect.names.features import NAMELIKE_COLUMN, NEIGHBOURS, Features, describe
from native_host.detect.names.lexicon import Trait, word_list
from native_host.detect.names.renown import stays_readable
from native_host.detect.names.terms import is_defined_term
from native_host.detect.names.tokens import LOWER, TITLE, Tokens
from native_host.detect.recognisers.logs import WINDOWS_ACCOUNTS
from native_host.detect.scripts.letters import SMALL
from native_host.detect.spans import Kind, Span
from native_host.guards.provenance import Exposure

_LIKELY = 0.3
# A word that is surely a name in one place needs less evidence elsewhere in the text, and next to a name.
_SURE, _POSSIBLE = 0.9, 0.1
# The level from which a word is plainly a given name, and the odds against a word that is `_unheard_of`.
_PLAINLY, _DOUBT = 1.4, 8
# A long text is read in pieces, to bound memory, each with a margin that is read only for context.
_PIECE, _MARGIN = 1 << 17, 512
_WORD = np.dtype([("start", np.intp), ("end", np.intp), ("key", np.uint32), ("person", "f4"), ("company", "f4")])
_NO_KEYS = np.empty(0, np.uint32)
_WITHIN_NAME = re.compile(
    rb" (?:de la|del?|da|van der|van|bin) (?=[A-Z])| ?[-'&] ?|(?<=\b[A-Z]) ?\. ?|(?<=\bCo)\. |[./]"
    rb"|, (?=(?i:inc|ltd|ll[cp]|jr|s\.[al])\b)"
)
# Legal forms whose odd case keeps them from being candidates.
_UNREAD_FORM = re.compile(rb" (?:eG|gGmbH|mbH|gAG|e\. ?[VK])\b")
_SMALL_FOREIGN_WORD = re.compile(f"(?<![-'’ʼ])[{SMALL}]+")
_LONGEST_GAP = len(" van der ")
_LINKS = frozenset(b"and of for the und fur et y de del du des von van der den zu".split())


def _in_full_names(tokens: Tokens, features: Features) -> NDArray[np.bool_]:
    """A plain given name and then a listed surname are a person, however odd the words around them."""
    traits, at = features.traits.T, features.candidates
    given = (
        (traits[Trait.LISTED] > 0)
        & (traits[Trait.EN_GIVEN] > _PLAINLY)
        & (traits[Trait.EN_TITLE] > traits[Trait.EN_LOWER])
    )
    family = traits[Trait.LISTED + 1] > 0
    words, titled = features.words[at], tokens.shapes[at] == TITLE
    pairs = (titled & given[words])[:-1] & (titled & family[words])[1:] & (np.diff(at) == 1)
    return np.asarray(np.append(pairs, False) | np.append(False, pairs))


def _unheard_of(tokens: Tokens, features: Features) -> NDArray[np.bool_]:
    """Lower-case words not known as names. Jargon and typos are far commoner in real text than in training."""
    at = features.candidates
    namelike = features.traits[features.words[at], NAMELIKE_COLUMN] > 0
    return np.asarray((tokens.shapes[at] == LOWER) & (tokens.lengths[at] > 3) & ~namelike)


def _beside(flags: NDArray[np.bool_], reach: int) -> NDArray[np.bool_]:
    wider = flags.copy()
    for step in range(1, reach + 1):
        wider[step:] |= flags[:-step]
        wider[:-step] |= flags[step:]
    return wider


class _Piece:
    """The words that may be names in a piece of a text. Where hidden cells prevail, most of theirs are left unread."""

    def __init__(self, cased: bytes, start: int, cells: HiddenCells, doubtful: NDArray[np.uint32] = _NO_KEYS) -> None:
        self.start, self._cells, self._doubtful = start, cells, doubtful
        self.words, self.unread = np.empty(0, _WORD), _NO_KEYS
        self._offset = max(start - _MARGIN, 0)
        self._is_exact: NDArray[np.bool_] | bool = True
        tokens = Tokens(cased[self._offset : start + _PIECE + _MARGIN])
        if len(tokens) and len((features := describe(tokens, partial(self._to_read, tokens))).candidates):
            self.words = self._possible_words(tokens, features)

    def _to_read(self, tokens: Tokens, at: Indices) -> Indices:
        hidden = self._cells.hold(tokens.starts[at] + self._offset)
        if 2 * np.count_nonzero(hidden) <= len(at):
            return at
        # A name vouches for the word that it touches, and the network weighs each word's neighbours.
        wanted = _beside(~hidden, 1) | np.isin(tokens.keys[at], self._doubtful)
        read = _beside(wanted, NEIGHBOURS.max())
        if 2 * read.sum() > len(at):
            return at
        self._is_exact, self.unread = wanted[read], np.unique(tokens.keys[at[~wanted]])
        return at[read]

    def _possible_words(self, tokens: Tokens, features: Features) -> np.ndarray:
        chances, at = network.shipped().chances(features), features.candidates
        chances[_unheard_of(tokens, features), 0] *= _DOUBT
        chances /= chances.sum(axis=1, keepdims=True)
        chances[_in_full_names(tokens, features) & (chances[:, 0] > 0.5)] = 0.5, 0.5, 0
        words = np.empty(len(at), _WORD)
        words["start"], words["end"] = tokens.starts[at] + self._offset, tokens.ends[at] + self._offset
        words["key"], words["person"], words["company"] = tokens.keys[at], chances[:, 1], chances[:, 2]
        own = (words["start"] >= self.start) & (words["start"] < self.start + _PIECE)
        return np.asarray(words[own & self._is_exact & (chances[:, 0] < 1 - _POSSIBLE)])


def _words_in(pieces: Iterable[_Piece]) -> np.ndarray:
    return np.concatenate([np.empty(0, _WORD), *(piece.words for piece in pieces)])


def _possible_words(cased: bytes, cells: HiddenCells) -> np.ndarray:
    """A word in doubt may surely be a name in a hidden cell, so there it is read after all."""
    pieces = [_Piece(cased, start, cells) for start in range(0, len(cased), _PIECE)]
    words = _words_in(pieces)
    if not any(len(piece.unread) for piece in pieces):
        return words
    doubtful = np.unique(words["key"][words["person"] + words["company"] <= _LIKELY])
    return _words_in(
        _Piece(cased, each.start, cells, doubtful) if np.isin(each.unread, doubtful).any() else each for each in pieces
    )


def _name_words(cased: bytes, cells: HiddenCells) -> np.ndarray:
    words = _possible_words(cased, cells)
    chance = words["person"] + words["company"]
    sure = words[(chance > _SURE) & (words["end"] - words["start"] > 3)]
    ordinary = word_list("ordinary")
    doubtful = set(words["key"][chance <= _LIKELY].tolist())
    telling = {
        key
        for start, end, key in sure[["start", "end", "key"]].tolist()
        if key in doubtful and cased[start:end].lower().decode() not in ordinary
    }
    chosen = (chance > _LIKELY) | np.isin(words["key"], np.fromiter(telling, np.uint32), kind="sort")
    touching = words["start"][1:] - words["end"][:-1] == 1
    chosen[1:] |= touching & chosen[:-1]
    chosen[:-1] |= touching & chosen[1:]
    return np.asarray(words[chosen & ~cells.hold(words["start"])])


def _joins(cased: bytes, end: int, start: int) -> bool:
    if start == end + 1 and cased[end] == ord(" "):
        return True
    gap = _WITHIN_NAME.match(cased, end)
    return gap is not None and gap.end() == start


def _name(cased: bytes, start: int, end: int, lean: float) -> tuple[int, int, Kind]:
    if form := _UNREAD_FORM.match(cased, end):
        return start, form.end(), Kind.COMPANY
    return start, end, Kind.PERSON if lean > 0 else Kind.COMPANY


def _without_small_foreign_words(view: Folded, words: np.ndarray) -> np.ndarray:
    """Greek and Cyrillic fold to words that the network has never met, and it takes many of them for names."""
    if view.source.isascii():
        return words
    kept = np.frombuffer(view.cased, np.uint8)[words["start"]] < ord("a")
    kept[~kept] = [
        not _SMALL_FOREIGN_WORD.fullmatch(view.source, view.origin(start), view.origin(end))
        for start, end, *_ in words[~kept].tolist()
    ]
    return np.asarray(words[kept])


def _names(cased: bytes, words: np.ndarray) -> Iterator[tuple[int, int, Kind]]:
    """Joins words into names. A name never ends with a linking word."""
    first = last = reached = -_LONGEST_GAP - 1
    lean = 0.0
    for start, end, _, person, company in words.tolist():
        if not (start - reached <= _LONGEST_GAP and _joins(cased, reached, start)):
            if last > first:
                yield _name(cased, first, last, lean)
            first, lean = start, 0.0
        reached, lean = end, lean + person - company
        if end - start > 3 or cased[start:end] not in _LINKS:
            last = end
    if last > first:
        yield _name(cased, first, last, lean)


def find(view: Folded, exposure: Exposure, found: Sequence[Span] = ()) -> Iterable[Span]:
    """Names within the cells that were `found` already are left out."""
    words = _without_small_foreign_words(view, _name_words(view.cased, HiddenCells(view, found)))
    return [
        view.span(start, end, kind)
        for start, end, kind in _names(view.cased, words)
        if view.cased[start:end] not in WINDOWS_ACCOUNTS
        if kind is Kind.PERSON or not is_defined_term(view.cased[start:end])
        if exposure == "private" or not stays_readable(view, start, end, kind, exposure)
    ]
