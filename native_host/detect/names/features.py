"""Picks the tokens that could be part of a name, and describes them to the network. Training uses the same code."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from native_host.detect.folding import Indices
from native_host.detect.names.lexicon import TOP, Trait, tokens_of, traits_of
from native_host.detect.names.tokens import CAMEL, CODE, LOWER, MARK, MIXED, TITLE, UPPER, Tokens, scrambled

WINDOW = np.arange(-5, 5)
NEIGHBOURS = np.array([-2, -1, 1, 2])
AFFIXES = 1 << 13
NAMELIKE_COLUMN = -2
_NEAR = 4
_SURROUNDINGS = 14
_RARE, _EVERYDAY = 5, 11

# Lower-case words that stand inside a name or at its end, and those after which any listed name is worth a look.
_LINKS = tokens_of(
    "and of for the und für et y e i de del la las los le du des da das do dos di van von der den zu ten ter al el bin"
    " ibn d l inc ltd llc plc gmbh mbh ag co corp sa sl sarl sas bv"
).keys
_CUES = tokens_of(
    'is am m hi hey hello dear thanks regards cheers mr mrs ms dr name ask tell call cc : , = " < [ bin ist heiße herr'
    " frau hallo suis appelle bonjour madame monsieur soy llamo hola señor señora"
).keys


@dataclass(frozen=True, slots=True)
class Features:
    # For each distinct word.
    keys: NDArray[np.uint32]
    traits: NDArray[np.float32]
    affixes: Indices
    # For each token: its distinct word, and its shape together with the spacing on both sides.
    words: Indices
    forms: Indices
    # For each candidate. In `windows` and `neighbours`, one past the last index means that there is none.
    candidates: Indices
    windows: Indices
    neighbours: Indices
    surroundings: NDArray[np.float32]


def _moved(flags: NDArray[np.bool_], by: int) -> NDArray[np.bool_]:
    moved = np.roll(flags, by)
    moved[slice(by) if by > 0 else slice(by, None)] = False
    return moved


def _candidates(tokens: Tokens, words: Indices, keys: NDArray[np.uint32], traits: NDArray[np.uint8]) -> Indices:
    shapes = tokens.shapes
    frequency = np.maximum.reduce([traits[:, trait] for trait in range(Trait.ELSEWHERE)])
    namelike, rare = traits[:, Trait.NAMELIKE] > 0, frequency < _RARE
    listed = (traits[:, Trait.LISTED] & 3 > 0) & (frequency <= _EVERYDAY)
    lower = shapes == LOWER
    capital = (shapes >= TITLE) & (shapes <= MIXED)
    small = lower & (namelike | rare).take(words)
    cued = _moved(np.isin(keys, _CUES, kind="sort").take(words), 1)
    small |= lower & listed.take(words) & (cued | _moved(small, 1) | _moved(small, -1))
    small |= lower & _moved(small, 1) & (_moved(small, -1) | _moved(small, -2)) & (tokens.lengths == 1)
    # "The" or "Please" with no capital beside it.
    everyday = ((frequency >= _EVERYDAY) & (traits[:, Trait.LISTED] & 11 == 0)).take(words) & (shapes != UPPER)
    chosen = capital & (~everyday | _moved(capital, 1) | _moved(capital, -1) | _moved(shapes == MARK, -1)) | small
    chosen |= (shapes >= CAMEL) & namelike.take(words)
    chosen |= (shapes == CODE) & _moved(capital, -1)
    links = np.isin(keys, _LINKS, kind="sort").take(words)
    chosen |= links & (
        _moved(chosen, 1) | _moved(chosen, 2) & _moved(links | (shapes == MARK), 1) | _moved(capital, -1)
    )
    return np.flatnonzero(chosen)


def _affixes(heads: NDArray[np.uint64], tails: NDArray[np.uint64], widths: Indices) -> Indices:
    endings = [tails >> (8 * np.maximum(widths - size, 0)).astype(np.uint64) for size in (2, 3, 4)]
    pieces = np.stack([heads & np.uint64(0xFFFFFF), *endings]) + (
        np.arange(4, dtype=np.uint64)[:, None] << np.uint64(40)
    )
    return ((scrambled(pieces) >> np.uint64(40)) % np.uint64(AFFIXES)).astype(np.intp)


def _surroundings(
    shapes: NDArray[np.uint8], words: Indices, traits: NDArray[np.uint8], at: Indices
) -> NDArray[np.float32]:
    """The shares of each language, of capitals and of marks nearby: a capital means less in German or a heading."""
    english, german, french, spanish = traits[:, : Trait.ELSEWHERE].T
    romance = np.maximum(french, spanish)
    signs = (
        (english > np.maximum(german, romance)).take(words),
        (german > np.maximum(english, romance) + 1).take(words),
        (romance > np.maximum(english, german) + 1).take(words),
        (shapes >= TITLE) & (shapes <= MIXED),
        shapes == MARK,
    )
    sums = np.zeros((len(signs), len(shapes) + 1), np.int32)
    np.cumsum(signs, axis=1, out=sums[:, 1:])
    low, high = np.maximum(at - _SURROUNDINGS, 0), np.minimum(at + _SURROUNDINGS, len(shapes))
    return np.asarray((sums.take(high, axis=1) - sums.take(low, axis=1)) / (high - low), np.float32).T


def describe(tokens: Tokens, choose: Callable[[Indices], Indices] = np.asarray) -> Features:
    """`choose` may leave out some of the candidates, whose neighbours are then described without them."""
    # Sorting the key and the position as one number is several times quicker than `np.unique`.
    order = np.sort(tokens.keys.astype(np.uint64) << np.uint64(32) | np.arange(len(tokens), dtype=np.uint64))
    positions = (order & np.uint64(0xFFFFFFFF)).astype(np.intp)
    fresh = np.diff(tokens.keys.take(positions), prepend=-1) != 0
    words = np.empty(len(tokens), np.intp)
    words[positions] = fresh.cumsum() - 1
    firsts = positions[fresh]
    keys = tokens.keys.take(firsts)
    traits = traits_of(keys)
    levels = np.empty((len(keys), Trait.LISTED + 6), np.float32)
    levels[:, : Trait.LISTED] = traits[:, : Trait.LISTED] * np.float32(2 / TOP)
    levels[:, Trait.LISTED : NAMELIKE_COLUMN] = traits[:, Trait.LISTED, None] >> np.arange(4, dtype=np.uint8) & 1
    levels[:, NAMELIKE_COLUMN] = traits[:, Trait.NAMELIKE]
    levels[:, -1] = np.where(tokens.shapes.take(firsts) == MARK, 0, np.minimum(tokens.lengths.take(firsts), 20) / 10)

    at = choose(_candidates(tokens, words, keys, traits))
    windows = at[:, None] + WINDOW
    windows[(windows < 0) | (windows > len(tokens))] = len(tokens)
    neighbours = np.arange(len(at))[:, None] + NEIGHBOURS
    far = np.abs(at.take(neighbours, mode="clip") - at[:, None]) > _NEAR
    neighbours[far | (neighbours < 0) | (neighbours > len(at))] = len(at)
    return Features(
        keys=keys,
        traits=levels,
        affixes=_affixes(tokens.heads.take(firsts), tokens.tails.take(firsts), tokens.widths.take(firsts)),
        words=words,
        forms=tokens.shapes.astype(np.intp) * 4 + tokens.spaced * 2 + np.append(tokens.spaced[1:], True),
        candidates=at,
        windows=windows,
        neighbours=neighbours,
        surroundings=_surroundings(tokens.shapes, words, traits, at),
    )
