"""Cuts a folded text into words and marks, as arrays: Python never loops over them."""

import numpy as np
from numpy.typing import NDArray

from native_host.detect.folding import Indices

MARK, LOWER, TITLE, UPPER, INITIAL, MIXED, CAMEL, NUMBER, CODE = range(9)
SHAPES = 9
_SPACE, _MARK, _LOWER, _UPPER, _DIGIT = range(5)
_CLASSES = np.full(256, _MARK, np.uint8)
_CLASSES[list(b" \r")] = _SPACE
_CLASSES[ord("a") : ord("z") + 1] = _LOWER
_CLASSES[ord("A") : ord("Z") + 1] = _UPPER
_CLASSES[ord("0") : ord("9") + 1] = _DIGIT
_CLASS_TABLE = _CLASSES.tobytes()
_NO_DIGITS = bytes.maketrans(b"123456789", b"000000000")
_FIRST_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)
_MIX = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F], np.uint64)


def scrambled(values: NDArray[np.uint64]) -> NDArray[np.uint64]:
    mixed = values * _MIX[0]
    scrambled: NDArray[np.uint64] = (mixed ^ mixed >> np.uint64(29)) * _MIX[1]
    return scrambled


class Tokens:
    """Runs of letters and digits, and every other visible character or line break; a repeated mark counts once."""

    def __init__(self, cased: bytes) -> None:
        padded = b" " + cased + b" "
        data = np.frombuffer(padded, np.uint8)
        classes = np.frombuffer(padded.translate(_CLASS_TABLE), np.uint8)
        in_word, visible = classes >= _LOWER, classes != _SPACE
        edge = ~(in_word[1:] & in_word[:-1]) & (data[1:] != data[:-1])
        self.starts = np.flatnonzero(edge & visible[1:])
        self.ends = np.flatnonzero(edge & visible[:-1])
        self.lengths = self.ends - self.starts
        self.spaced = ~visible.take(self.starts)
        self.shapes = self._shapes(classes[1:], ~edge)

        spelling = cased.lower().translate(_NO_DIGITS) + bytes(8)
        eights = np.ndarray(len(cased) + 1, "<u8", spelling, strides=(1,))
        counted = np.where(self.shapes == MARK, 1, self.lengths)
        self.widths = np.minimum(counted, 8)
        mask = _FIRST_BYTES.take(self.widths)
        self.heads = eights[self.starts] & mask
        self.tails = eights[self.ends - self.widths] & mask
        # Case and the value of digits are left out, and so is the middle of a word of over 16 letters.
        both = scrambled(self.heads) + self.tails + counted.astype(np.uint64)
        self.keys = (scrambled(both) >> np.uint64(32)).astype(np.uint32)

    def __len__(self) -> int:
        return len(self.starts)

    def _shapes(self, classes: NDArray[np.uint8], inside: NDArray[np.bool_]) -> NDArray[np.uint8]:
        first, second = classes.take(self.starts), classes.take(self.starts + 1)
        shapes = np.array([MARK, MARK, LOWER, TITLE, NUMBER], np.uint8).take(first)
        shapes[(first == _UPPER) & (second == _UPPER)] = UPPER
        shapes[(first == _UPPER) & (self.lengths == 1)] = INITIAL
        left, right, within = classes[:-1], classes[1:], inside[1:]
        humps = self._holding(within & (left == _LOWER) & (right == _UPPER))
        shapes[humps] = np.where(first[humps] == _UPPER, MIXED, CAMEL)
        shapes[self._holding(within & ((left == _DIGIT) != (right == _DIGIT)))] = CODE
        return shapes

    def _holding(self, characters: NDArray[np.bool_]) -> Indices:
        return self.starts.searchsorted(np.flatnonzero(characters), "right") - 1
