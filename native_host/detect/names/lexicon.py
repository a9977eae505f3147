"""What is known about half a million words: how common each is, how it is capitalised, and what it tends to name."""

from enum import IntEnum, auto
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from native_host.detect.folding import Folded, Indices
from native_host.detect.names.tokens import Tokens

DATA = Path(__file__).with_name("data")
TOP = 15


class Trait(IntEnum):
    """Each is a level from 0 to TOP. `EN_` and `DE_` traits come from that language's word vectors."""

    # Twice the Zipf frequency, whatever the case.
    ENGLISH = 0
    GERMAN = auto()
    FRENCH = auto()
    SPANISH = auto()
    ELSEWHERE = auto()
    # How common each spelling is.
    EN_LOWER = auto()
    EN_TITLE = auto()
    EN_UPPER = auto()
    DE_LOWER = auto()
    DE_TITLE = auto()
    DE_UPPER = auto()
    # The log odds of each use.
    EN_GIVEN = auto()
    EN_FAMILY = auto()
    EN_COMPANY = auto()
    EN_PLACE = auto()
    EN_COMMON = auto()
    EN_PRODUCT = auto()
    DE_GIVEN = auto()
    DE_FAMILY = auto()
    DE_COMPANY = auto()
    DE_PLACE = auto()
    DE_COMMON = auto()
    # Bits: a given name, a family name, an English noun, a German noun.
    LISTED = auto()
    # Non-zero for a word that may be a name even in lower case.
    NAMELIKE = auto()


def rows_of(table: NDArray[np.uint32], keys: NDArray[np.uint32]) -> Indices:
    """Row 0 of every table stands for the keys that it lacks."""
    rows = np.minimum(table.searchsorted(keys), len(table) - 1)
    rows *= table.take(rows) == keys
    return rows


@cache
def _tables() -> tuple[NDArray[np.uint32], NDArray[np.uint8]]:
    return np.load(DATA / "words.npy"), np.load(DATA / "traits.npy")


def traits_of(keys: NDArray[np.uint32]) -> NDArray[np.uint8]:
    words, traits = _tables()
    packed = traits.take(rows_of(words, keys), axis=0)
    return np.concatenate([packed >> 4, packed & TOP], axis=1)


def tokens_of(text: str) -> Tokens:
    return Tokens(Folded(text).cased)


@cache
def word_list(name: str) -> frozenset[str]:
    return frozenset((DATA / f"{name}.txt").read_text().splitlines())
